//! Going through a game: a chart of the score, and the player's worst moves.

use std::io;

use super::board::View;
use super::console::{Console, Look, wrap};
use super::notation::Notation;
use super::record::{Ending, Record};
use super::thinker::{Advice, Thinker};
use crate::chess::{Color, Game, Move};

/// The search of each position.
const NODES: u64 = 40_000;
/// A mate in more moves than this is not one that a player is blamed for.
const SHORT_MATE: i32 = 3;
/// The most moves that are named.
const WORST: usize = 3;
/// The least loss of [`Standing::chances`] that earns each name.
const FAULTS: [(f64, &str); 3] = [(0.22, "a blunder"), (0.12, "a mistake"), (0.06, "inaccurate")];
/// The chart's rows on each side of zero, from the top, by the centipawns that fill them.
const ROWS: [i32; 4] = [800, 400, 200, 100];
const COLUMNS: usize = 72;

/// How the player stands.
#[derive(Clone, Copy, Debug)]
struct Standing {
    centipawns: i32,
    /// The moves to mate, whoever gives it.
    mate: Option<i32>,
    /// The mover's best move, unless the game is over.
    best: Option<Move>,
}

impl Standing {
    fn of(game: &Game, advice: Option<Advice>, player: Color) -> Self {
        let sign = |color| if color == player { 1 } else { -1 };
        match advice {
            Some(Advice { best, score }) => Self {
                centipawns: sign(game.position().side_to_move())
                    * score.centipawns(game.position()),
                mate: score.mate_in_moves().map(i32::abs),
                best: Some(best),
            },
            None => {
                let winner = game.outcome().and_then(|outcome| Ending::OnBoard(outcome).winner());
                Self {
                    centipawns: winner.map_or(0, sign) * ROWS[0],
                    mate: winner.map(|_| 0),
                    best: None,
                }
            }
        }
    }

    /// From 0 to 1. A pawn counts for most in a level game, and a short mate beats any material.
    fn chances(self) -> f64 {
        if self.mate.is_some_and(|moves| moves <= SHORT_MATE) {
            return f64::from(self.centipawns > 0);
        }
        0.1 + 0.8 / (1.0 + (f64::from(-self.centipawns) / 250.0).exp())
    }

    fn describe(self) -> String {
        match self.mate {
            Some(moves) if self.centipawns > 0 => format!("mate in {moves}"),
            Some(moves) => format!("mated in {moves}"),
            None => format!("{:+.1}", f64::from(self.centipawns / 10) / 10.0),
        }
    }
}

/// Searches every position of the game and reports. Ctrl-C cancels it.
pub fn review(
    record: &Record,
    thinker: &mut Thinker,
    console: &Console,
    view: View,
) -> io::Result<()> {
    let plies = record.plies();
    if plies.is_empty() {
        return console.say("There are no moves to review yet.");
    }
    let (mut game, mut standings) = (Game::new(*record.start()), Vec::new());
    for index in 0..=plies.len() {
        if console.is_interrupted() {
            console.progress("")?;
            return console.say("The review is cancelled.");
        }
        console.progress(&format!("Reviewing: {}%", 100 * index / plies.len()))?;
        let is_over = index == plies.len() && game.outcome().is_some();
        let advice = if is_over { None } else { thinker.advise(&game, NODES) };
        standings.push(Standing::of(&game, advice, record.player));
        if let Some(&(_, mv)) = plies.get(index) {
            game.play(mv);
        }
    }
    console.progress("")?;
    console.say("The score in pawns, move by move. Above the line you stand better.")?;
    console.show(&chart(record, &standings, view.look))?;
    console.show(&worst_moves(record, &standings, view.notation))
}

fn chart(record: &Record, standings: &[Standing], look: Look) -> String {
    let plies = record.plies();
    // In a long game a column stands for several plies, and shows the last of them.
    let stride = plies.len().div_ceil(COLUMNS);
    let columns: Vec<_> = (0..plies.len().div_ceil(stride))
        .map(|column| ((column + 1) * stride).min(plies.len()))
        .collect();
    let (block, line) = if look == Look::Symbols { ('█', '─') } else { ('#', '-') };
    let row = |level: i32| {
        let cell = |&ply: &usize| match level {
            0 => line,
            _ if standings[ply].centipawns / level >= 1 => block,
            _ => ' ',
        };
        let label = if level == 0 { "0".into() } else { format!("{:+}", level / 100) };
        format!("{label:>4} {}", String::from_iter(columns.iter().map(cell))).trim_end().to_owned()
    };
    let levels = ROWS.into_iter().chain([0]).chain(ROWS.into_iter().rev().map(|level| -level));
    let number = |&ply: &usize| format!("{:<10}", plies[ply - 1].0.fullmove_number());
    let numbers: String = columns.iter().step_by(10).map(number).collect();
    format!("{}\nmove {}", Vec::from_iter(levels.map(row)).join("\n"), numbers.trim_end())
}

fn worst_moves(record: &Record, standings: &[Standing], notation: Notation) -> String {
    let mut faults = Vec::new();
    for (&(position, mv), pair) in record.plies().iter().zip(standings.windows(2)) {
        let (before, after) = (pair[0], pair[1]);
        let loss = before.chances() - after.chances();
        if position.side_to_move() == record.player
            && let Some(better) = before.best.filter(|&best| best != mv)
            && let Some((_, name)) = FAULTS.iter().find(|fault| loss >= fault.0)
        {
            let mut text = format!(
                "{} was {name} ({} to {}). Better was {}.",
                notation.numbered(&position, mv),
                before.describe(),
                after.describe(),
                notation.san(&position, better),
            );
            if let Some(answer) = after.best.filter(|_| after.centipawns < 0) {
                text += &format!(" It allowed {}.", notation.san(&position.play(mv), answer));
            }
            faults.push((loss, wrap(text.split(' '), "    ")));
        }
    }
    if faults.is_empty() {
        return "The review found no bad move of yours.".into();
    }
    faults.sort_by(|left, right| right.0.total_cmp(&left.0));
    let lines = faults.into_iter().take(WORST).map(|(_, text)| format!("\n{text}"));
    format!("Your worst moves:{}", String::from_iter(lines))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;

    fn standings(scores: &[i32]) -> Vec<Standing> {
        scores.iter().map(|&centipawns| Standing { centipawns, mate: None, best: None }).collect()
    }

    #[test]
    fn the_chart_has_a_column_for_each_ply() {
        let record = Record::with_moves(Position::start(), "e4 e5 Nf3 Nc6");
        let chart = chart(&record, &standings(&[0, 250, 99, -100, -900]), Look::Plain);
        let expected =
            "  +8\n  +4\n  +2 #\n  +1 #\n   0 ----\n  -1   ##\n  -2    #\n  -4    #\n  -8    #";
        assert_eq!(chart, format!("{expected}\nmove 1"));
    }

    #[test]
    fn a_long_game_fits_the_screen() {
        let record = Record::with_moves(Position::start(), &"Nf3 Nf6 Ng1 Ng8 ".repeat(54));
        let chart = chart(&record, &standings(&[300; 217]), Look::Plain);
        assert!(chart.lines().all(|line| line.len() < 80) && chart.contains(&"#".repeat(COLUMNS)));
    }
}
