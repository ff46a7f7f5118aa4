//! The report in plain words, and as JSON.

use std::cmp::Reverse;
use std::fmt;

use serde::Serialize;
use serde_json::{Value, json};

use super::{Errors, Loss, Mean, Moves, Place, Report, Results, TIME_LEFT, TIME_TAKEN, games_of};
use crate::chess::Color;
use crate::coach::facts::ErrorKind;
use crate::coach::words::capitalised;

/// No pattern is claimed from fewer games of the player's.
const LEAST_GAMES: usize = 5;
/// A pattern must show in this many different games.
const LEAST_SIGHTINGS: usize = 3;
const THINGS_TO_TRAIN: usize = 3;
/// The positions that the key `errors` has for each kind. `sections` has all of them.
const EXAMPLES: usize = 5;
/// The columns of the report as text.
const WIDTH: usize = 100;
const PHASES: [&str; 3] = ["opening", "middlegame", "ending"];
const LEFT_WORDS: [&str; 4] =
    ["Under 30 seconds", "30 seconds to 2 minutes", "2 to 5 minutes", "5 minutes or more"];
const TAKEN_WORDS: [&str; 4] =
    ["Under 3 seconds", "3 to 10 seconds", "10 to 30 seconds", "30 seconds or more"];

#[derive(Serialize)]
struct Section {
    title: &'static str,
    rows: Vec<Row>,
    /// Whether the text names each position, and not just its game.
    #[serde(skip)]
    is_detailed: bool,
}

#[derive(Serialize)]
struct Row {
    text: String,
    positions: Vec<Place>,
    games: Vec<usize>,
    /// What a front end can let the player train.
    #[serde(skip_serializing_if = "Option::is_none")]
    training: Option<Value>,
}

impl Row {
    fn of_positions(text: String, positions: &[Place]) -> Self {
        Self { text, positions: positions.into(), games: games_of(positions), training: None }
    }

    fn of_games(label: &str, results: &Results) -> Self {
        Self { games: results.numbers.clone(), ..format!("{label}: {results}").into() }
    }
}

impl From<String> for Row {
    fn from(text: String) -> Self {
        Self::of_positions(text, &[])
    }
}

/// An opening's family if that is known, the player's colour, and the results.
type OpeningRow<'a> = (Option<&'a str>, Color, &'a Results);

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
        let opening = |(name, side, results): OpeningRow| {
            let colour = json!(side.to_string().to_lowercase());
            with(with(json!(results), "opening", json!(name)), "colour", colour)
        };
        let kinds = self.costliest().into_iter().map(|(kind, errors)| {
            let Errors { cost, positions } = errors;
            let (count, games) = (positions.len(), errors.games());
            let positions = &positions[..count.min(EXAMPLES)];
            json!({"kind": kind, "count": count, "games": games, "cost": cost, "positions": positions})
        });
        let losses = self.losses.iter();
        let losses =
            losses.map(|(way, all)| json!({"way": way, "games": all.len(), "positions": all}));
        let phases = PHASES
            .iter()
            .zip(&self.by_phase)
            .map(|(name, phase)| with(json!(phase), "phase", json!(name)));
        let report = json!({
            "player": self.player,
            "results": {"all": self.all, "white": self.by_colour[0], "black": self.by_colour[1]},
            "losses": Vec::from_iter(losses),
            "openings": Vec::from_iter(self.openings().into_iter().map(opening)),
            "worst_opening": self.worst_opening().map(opening),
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
        let brief = |title, rows| Section { title, rows, is_detailed: false };
        let detailed = |title, rows| Section { title, rows, is_detailed: true };
        let losses = self.losses.iter().map(|(way, all)| {
            let text = format!("{}: {}", way.words(), counted(all.len(), "game"));
            let training = (*way == Loss::WinLetSlip).then(|| json!({"way": way}));
            Row { training, ..Row::of_positions(text, all) }
        });
        let sides = Color::ALL.into_iter().filter(|&side| self.by_colour[side].games > 0);
        let sides = sides.map(|side| Row::of_games(&format!("As {side}"), &self.by_colour[side]));
        let openings = self.openings().into_iter().map(|(name, side, results)| {
            Row::of_games(&format!("{}, as {side}", name.unwrap_or("No known opening")), results)
        });
        let phases = PHASES.iter().zip(&self.by_phase).filter(|(_, phase)| phase.moves.moves > 0);
        let phases = phases.map(|(name, phase)| {
            let text = format!("{}: {}{}", capitalised(name), phase.moves, phase.accuracy);
            Row::of_positions(text, &phase.moves.positions)
        });
        let kinds = self.costliest().into_iter().map(|(kind, errors)| {
            let text = format!("{}: {errors}.", capitalised(&kind.to_string()));
            Row::of_positions(text, &errors.positions)
        });
        let all = [
            detailed("What to train", self.advice()),
            detailed("How the games were lost", losses.collect()),
            brief(
                "Results",
                [Row::of_games("In all", &self.all)].into_iter().chain(sides).collect(),
            ),
            brief("Openings", openings.collect()),
            brief("Phases", phases.collect()),
            detailed("The errors that cost most", kinds.collect()),
            brief("Time left", self.times(LEFT_WORDS, &self.by_time_left)),
            brief("Time taken", self.times(TAKEN_WORDS, &self.by_time_taken)),
        ];
        all.into_iter().filter(|section| !section.rows.is_empty()).collect()
    }

    /// The most played first, and among equals the worst.
    fn openings(&self) -> Vec<OpeningRow<'_>> {
        let all = self.by_opening.iter();
        let mut all = Vec::from_iter(
            all.map(|((name, side), results)| (name.as_deref(), Color::ALL[*side], results)),
        );
        all.sort_by_key(|(_, _, results)| (Reverse(results.games), results.rank()));
        all
    }

    /// The known opening that has lost most games more than it has won, if there are others.
    fn worst_opening(&self) -> Option<OpeningRow<'_>> {
        let known = self.openings().into_iter().filter(|row| row.0.is_some());
        let worst = known.min_by_key(|row| row.2.rank());
        worst.filter(|row| row.2.losses > row.2.wins && self.by_opening.len() > 1)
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
            let recurs = self.all.games >= LEAST_GAMES && errors.games() >= LEAST_SIGHTINGS;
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

    fn advice(&self) -> Vec<Row> {
        let mut rows = Vec::from_iter(self.to_train().into_iter().map(|(kind, errors)| {
            let (name, advice) =
                (capitalised(&kind.to_string()), kind.subject.words().1.unwrap_or_default());
            let text =
                format!("{name}, in {} of {} games. {advice}", errors.games(), self.all.games);
            let training = Some(json!({"subject": kind.subject}));
            Row { training, ..Row::of_positions(text, &errors.positions) }
        }));
        if self.all.games < LEAST_GAMES {
            let text =
                format!("These are too few games to show a pattern. It takes {LEAST_GAMES}.");
            rows.push(text.into());
        } else if rows.len() < THINGS_TO_TRAIN {
            let other = if rows.is_empty() { "" } else { "other " };
            rows.push(format!("No {other}kind of error recurs in {LEAST_SIGHTINGS} games.").into());
        }
        rows.extend(self.worst_opening().map(|(name, side, results)| {
            let name = name.unwrap_or_default();
            let training =
                Some(json!({"opening": name, "colour": side.to_string().to_lowercase()}));
            Row {
                training,
                ..Row::of_games(&format!("The worst opening is {name}, as {side}"), results)
            }
        }));
        rows
    }

    /// The player's moves that are in none of the `ranges`.
    fn untimed(&self, ranges: &[Moves; 4]) -> usize {
        let all: usize = self.by_phase.iter().map(|phase| phase.moves.moves).sum();
        all - ranges.iter().map(|range| range.moves).sum::<usize>()
    }

    /// A row for each range. The shortest is said to stand out only if chance would hardly do that.
    fn times(&self, labels: [&str; 4], ranges: &[Moves; 4]) -> Vec<Row> {
        let filled = labels.iter().zip(ranges).filter(|(_, moves)| moves.moves > 0);
        let row = |(label, moves): (_, &Moves)| {
            Row::of_positions(format!("{label}: {moves}"), &moves.positions)
        };
        let mut rows = Vec::from_iter(filled.map(row));
        let untimed = self.untimed(ranges);
        if untimed > 0 && !rows.is_empty() {
            rows.push(format!("Not known: {}", counted(untimed, "move")).into());
        }
        let total = |count: fn(&Moves) -> usize| ranges.iter().map(count).sum::<usize>() as f64;
        let share = ranges[0].moves as f64 / total(|range| range.moves);
        let expected = share * total(|range| range.errors);
        let stands_out =
            ranges[0].errors as f64 > expected + 2.0 * (expected * (1.0 - share)).sqrt();
        if stands_out
            && self.all.games >= LEAST_GAMES
            && ranges[0].games_with_errors >= LEAST_SIGHTINGS
        {
            rows.push(
                format!("Errors are clearly more frequent at {}.", labels[0].to_lowercase()).into(),
            );
        }
        rows
    }
}

/// The report as lines of text.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Report on {}", self.player)?;
        for Section { title, rows, is_detailed } in self.sections() {
            writeln!(f, "\n{title}")?;
            for Row { text, positions, games, .. } in rows {
                // An opening's name comes from the file, which must not steer the terminal.
                writeln!(f, "  {}", text.replace(char::is_control, " "))?;
                let name = |place: &Place| format!("{} in game {}", place.r#move, place.game);
                match games.len() {
                    0 => {}
                    _ if is_detailed && !positions.is_empty() => {
                        write_list(f, "See", positions.iter().map(name))?
                    }
                    1 => write_list(f, "See game", games.iter().map(usize::to_string))?,
                    _ => write_list(f, "See games", games.iter().map(usize::to_string))?,
                }
            }
        }
        Ok(())
    }
}

/// A sentence of `items`, in lines that break only between two of them.
fn write_list(
    f: &mut fmt::Formatter<'_>,
    start: &str,
    items: impl Iterator<Item = String>,
) -> fmt::Result {
    let mut line = format!("    {start}");
    for item in items {
        if line.len() + item.len() + 2 > WIDTH {
            writeln!(f, "{}", std::mem::replace(&mut line, "   ".into()))?;
        }
        line += &format!(" {item},");
    }
    writeln!(f, "{}.", line.trim_end_matches(','))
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
        let Self { games, wins, draws, losses, unfinished, accuracy, .. } = *self;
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
        let (errors, games) =
            (counted(self.positions.len(), "error"), counted(self.games(), "game"));
        write!(f, "{errors} in {games}, which cost {:.1} points", f64::from(self.cost) / 100.0)
    }
}
