//! The report in plain words, and as JSON.

use std::cmp::Reverse;
use std::fmt;

use serde::Serialize;
use serde_json::{Value, json};

use super::{Errors, Mean, Moves, Place, Report, Results, TIME_LEFT, TIME_TAKEN};
use crate::chess::Color;
use crate::coach::review::{ErrorKind, capitalised};

/// No pattern is claimed from fewer games of the player's.
const LEAST_GAMES: usize = 5;
/// A pattern must show in this many different games.
const LEAST_SIGHTINGS: usize = 3;
const THINGS_TO_TRAIN: usize = 3;
const PHASES: [&str; 3] = ["opening", "middlegame", "ending"];
const LEFT_WORDS: [&str; 4] =
    ["Under 30 seconds", "30 seconds to 2 minutes", "2 to 5 minutes", "5 minutes or more"];
const TAKEN_WORDS: [&str; 4] =
    ["Under 3 seconds", "3 to 10 seconds", "10 to 30 seconds", "30 seconds or more"];

#[derive(Serialize)]
struct Section {
    title: &'static str,
    rows: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    text: String,
    positions: Vec<Place>,
}

impl From<String> for Row {
    fn from(text: String) -> Self {
        Self { text, positions: Vec::new() }
    }
}

impl Report {
    /// The figures, and under `sections` the words.
    pub fn to_json(&self) -> String {
        let with = |mut value: Value, key: &str, label: Value| {
            value[key] = label;
            value
        };
        let ranges = |ends: [f64; 4], ranges: &[Moves; 4]| {
            Vec::from_iter(
                ends.iter().zip(ranges).map(|(end, moves)| with(json!(moves), "under", json!(end))),
            )
        };
        let openings = self.openings().into_iter().map(|(name, side, results)| {
            with(
                with(json!(results), "opening", json!(name)),
                "colour",
                json!(side.to_string().to_lowercase()),
            )
        });
        let kinds = self
            .costliest()
            .into_iter()
            .map(|(kind, errors)| with(json!(errors), "kind", json!(kind)));
        let phases = PHASES
            .iter()
            .zip(&self.by_phase)
            .map(|(name, phase)| with(json!(phase), "phase", json!(name)));
        let report = json!({
            "player": self.player,
            "results": {"all": self.all, "white": self.by_colour[0], "black": self.by_colour[1]},
            "openings": Vec::from_iter(openings),
            "phases": Vec::from_iter(phases),
            "errors": Vec::from_iter(kinds),
            "time_left": ranges(TIME_LEFT, &self.by_time_left),
            "time_taken": ranges(TIME_TAKEN, &self.by_time_taken),
            "moves_without": {
                "time_left": self.untimed(&self.by_time_left),
                "time_taken": self.untimed(&self.by_time_taken),
            },
            "train": Vec::from_iter(self.to_train().into_iter().map(|pair| pair.0)),
            "sections": self.sections(),
        });
        report.to_string()
    }

    fn sections(&self) -> Vec<Section> {
        let section = |title, texts: Vec<String>| Section {
            title,
            rows: texts.into_iter().map(Row::from).collect(),
        };
        let sides = Color::ALL.into_iter().filter(|&side| self.by_colour[side].games > 0);
        let sides = sides.map(|side| format!("As {side}: {}", self.by_colour[side]));
        let openings = self.openings().into_iter().map(|(name, side, results)| {
            format!("{}, as {side}: {results}", name.unwrap_or("No known opening"))
        });
        let phases = PHASES.iter().zip(&self.by_phase).filter(|(_, phase)| phase.moves.moves > 0);
        let phases = phases.map(|(name, phase)| {
            format!("{}: {}{}", capitalised(name), phase.moves, phase.accuracy)
        });
        let kinds = self.costliest().into_iter().map(|(kind, errors)| Row {
            text: format!("{}: {errors}.", capitalised(&kind.to_string())),
            positions: errors.positions.clone(),
        });
        let all = [
            section(
                "Results",
                [format!("In all: {}", self.all)].into_iter().chain(sides).collect(),
            ),
            section("Openings", openings.collect()),
            section("Phases", phases.collect()),
            Section { title: "The errors that cost most", rows: kinds.collect() },
            section("Time left", self.times(LEFT_WORDS, &self.by_time_left)),
            section("Time taken", self.times(TAKEN_WORDS, &self.by_time_taken)),
            section("What to train", self.advice()),
        ];
        all.into_iter().filter(|section| !section.rows.is_empty()).collect()
    }

    /// The most played first, and among equals the worst.
    fn openings(&self) -> Vec<(Option<&str>, Color, Results)> {
        let all = self.by_opening.iter();
        let mut all = Vec::from_iter(
            all.map(|((name, side), &results)| (name.as_deref(), Color::ALL[*side], results)),
        );
        all.sort_by_key(|&(_, _, Results { games, wins, losses, .. })| {
            (Reverse(games), wins as isize - losses as isize)
        });
        all
    }

    fn costliest(&self) -> Vec<(ErrorKind, &Errors)> {
        let mut all = Vec::from_iter(self.kinds.iter().map(|(&kind, errors)| (kind, errors)));
        all.sort_by_key(|(_, errors)| Reverse(errors.cost));
        all
    }

    /// The costliest kinds that recur, each subject once.
    fn to_train(&self) -> Vec<(ErrorKind, &Errors)> {
        let mut chosen: Vec<(ErrorKind, &Errors)> = Vec::new();
        for (kind, errors) in self.costliest() {
            let recurs = self.all.games >= LEAST_GAMES && errors.games.count >= LEAST_SIGHTINGS;
            let is_new = chosen.iter().all(|other| other.0.subject != kind.subject);
            if recurs
                && is_new
                && kind.subject.words().1.is_some()
                && chosen.len() < THINGS_TO_TRAIN
            {
                chosen.push((kind, errors));
            }
        }
        chosen
    }

    fn advice(&self) -> Vec<String> {
        let mut rows = Vec::from_iter(self.to_train().into_iter().map(|(kind, errors)| {
            let (name, advice) =
                (capitalised(&kind.to_string()), kind.subject.words().1.unwrap_or_default());
            format!("{name}, in {} of {} games. {advice}", errors.games.count, self.all.games)
        }));
        if self.all.games < LEAST_GAMES {
            rows.push(format!(
                "These are too few games to show a pattern. It takes {LEAST_GAMES}."
            ));
        } else if rows.len() < THINGS_TO_TRAIN {
            let other = if rows.is_empty() { "" } else { "other " };
            rows.push(format!("No {other}kind of error recurs in {LEAST_SIGHTINGS} games."));
        }
        rows
    }

    /// The player's moves that are in none of the `ranges`.
    fn untimed(&self, ranges: &[Moves; 4]) -> usize {
        let all: usize = self.by_phase.iter().map(|phase| phase.moves.moves).sum();
        all - ranges.iter().map(|range| range.moves).sum::<usize>()
    }

    /// A row for each range. The shortest is said to stand out only if chance would hardly do that.
    fn times(&self, labels: [&str; 4], ranges: &[Moves; 4]) -> Vec<String> {
        let filled = labels.iter().zip(ranges).filter(|(_, moves)| moves.moves > 0);
        let mut rows = Vec::from_iter(filled.map(|(label, moves)| format!("{label}: {moves}")));
        let untimed = self.untimed(ranges);
        if untimed > 0 && !rows.is_empty() {
            rows.push(format!("Not known: {}", counted(untimed, "move")));
        }
        let total = |count: fn(&Moves) -> usize| ranges.iter().map(count).sum::<usize>() as f64;
        let share = ranges[0].moves as f64 / total(|range| range.moves);
        let expected = share * total(|range| range.errors);
        let stands_out =
            ranges[0].errors as f64 > expected + 2.0 * (expected * (1.0 - share)).sqrt();
        if stands_out
            && self.all.games >= LEAST_GAMES
            && ranges[0].games_with_errors.count >= LEAST_SIGHTINGS
        {
            rows.push(format!("Errors are clearly more frequent at {}.", labels[0].to_lowercase()));
        }
        rows
    }
}

/// The report as lines of text.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Report on {}", self.player)?;
        for Section { title, rows } in self.sections() {
            writeln!(f, "\n{title}")?;
            for Row { text, positions } in rows {
                // An opening's name comes from the file, which must not steer the terminal.
                writeln!(f, "  {}", text.replace(char::is_control, " "))?;
                let places = positions
                    .iter()
                    .take(3)
                    .map(|place| format!("{} in game {}", place.r#move, place.game));
                if !positions.is_empty() {
                    writeln!(f, "    See {}.", Vec::from_iter(places).join(", "))?;
                }
            }
        }
        Ok(())
    }
}

fn counted(count: usize, name: &str) -> String {
    format!("{count} {name}{}", if count == 1 { "" } else { "s" })
}

/// To end a list: `, accuracy 71%`.
impl fmt::Display for Mean {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Option::<u32>::from(*self).map_or(Ok(()), |mean| write!(f, ", accuracy {mean}%"))
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { games, wins, draws, losses, unfinished, accuracy } = *self;
        write!(f, "{}, {wins} won, {draws} drawn, {losses} lost", counted(games, "game"))?;
        if unfinished > 0 {
            write!(f, ", {unfinished} unfinished")?;
        }
        write!(f, "{accuracy}")
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let share = 100.0 * self.errors as f64 / self.moves as f64;
        write!(f, "{}, {share:.0}% of them mistakes or blunders", counted(self.moves, "move"))
    }
}

impl fmt::Display for Errors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (errors, games) = (counted(self.count, "error"), counted(self.games.count, "game"));
        write!(f, "{errors} in {games}, which cost {:.1} points", f64::from(self.cost) / 100.0)
    }
}
