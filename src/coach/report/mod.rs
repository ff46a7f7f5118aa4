//! The report on one player across many games. It keeps sums and a few positions, so its size does
//! not grow with the games.

#[cfg(test)]
mod tests;
mod wording;

use std::collections::BTreeMap;

use serde::Serialize;

use super::review::{Error, ErrorKind, Grade, Opening, Reviewed, accuracy, move_times};
use super::tactics::{English, Spelling};
use crate::chess::{Color, Kind, Position};
use crate::record::GameResult;

/// The positions that are kept for each kind of error.
const EXAMPLES: usize = 5;
/// The chance that stands in for that of a player without a rating.
const UNKNOWN_CHANCE: f64 = 0.3;
/// The upper ends of the ranges of time left, and of time taken, in seconds.
const TIME_LEFT: [f64; 4] = [30.0, 120.0, 300.0, f64::INFINITY];
const TIME_TAKEN: [f64; 4] = [3.0, 10.0, 30.0, f64::INFINITY];

/// What is known of a player so far.
#[derive(Default)]
pub struct Report {
    player: String,
    all: Results,
    by_colour: [Results; 2],
    /// By the opening's family, if that is known, and the colour.
    by_opening: BTreeMap<(Option<String>, usize), Results>,
    by_phase: [Phase; 3],
    kinds: BTreeMap<ErrorKind, Errors>,
    by_time_left: [Moves; 4],
    by_time_taken: [Moves; 4],
}

/// A mean that is being taken.
#[derive(Clone, Copy, Default, Serialize)]
#[serde(into = "Option<u32>")]
struct Mean(f64, usize);

#[derive(Clone, Copy, Default, Serialize)]
struct Results {
    games: usize,
    wins: usize,
    draws: usize,
    losses: usize,
    unfinished: usize,
    accuracy: Mean,
}

/// The count of the different games in which something was seen.
#[derive(Clone, Copy, Default, Serialize)]
#[serde(transparent)]
struct Games {
    count: usize,
    #[serde(skip)]
    last: usize,
}

#[derive(Clone, Copy, Default, Serialize)]
struct Moves {
    moves: usize,
    /// The mistakes and blunders among them.
    errors: usize,
    games_with_errors: Games,
}

#[derive(Clone, Copy, Default, Serialize)]
struct Phase {
    #[serde(flatten)]
    moves: Moves,
    accuracy: Mean,
}

#[derive(Clone, Default, Serialize)]
struct Errors {
    count: usize,
    games: Games,
    /// The expected percentages that they lost, added up.
    cost: u32,
    /// Those that cost most and that most people avoid.
    positions: Vec<Place>,
}

#[derive(Clone, Serialize)]
struct Place {
    game: usize,
    ply: usize,
    r#move: String,
    #[serde(skip)]
    weight: f64,
}

impl Report {
    /// A report without games.
    pub fn new(player: &str) -> Self {
        Self { player: player.into(), ..Self::default() }
    }

    /// Adds the file's game with this `number`, counted from 1, if the player has a side in it.
    pub fn add(&mut self, number: usize, reviewed: &Reviewed) {
        let Reviewed { game, review, sides, .. } = reviewed;
        for &side in sides {
            let opening = Opening::of(game).map(|opening| opening.family().into());
            let opening = self.by_opening.entry((opening, side as usize)).or_default();
            for results in [&mut self.all, &mut self.by_colour[side], opening] {
                results.add(game.result(), side, review.accuracy(side));
            }
            self.add_moves(number, reviewed, side);
            for (ply, error) in review.errors(side) {
                self.kinds.entry(error.kind()).or_default().add(number, ply + 1, error);
            }
        }
    }

    fn add_moves(&mut self, number: usize, Reviewed { game, review, .. }: &Reviewed, side: Color) {
        let mut accuracies = [Vec::new(), Vec::new(), Vec::new()];
        let moves = game.main_line().zip(&review.moves).zip(move_times(game));
        for ((node, mv), time) in moves.filter(|((_, mv), _)| mv.mover == side) {
            let is_error = mv.error.as_ref().is_some_and(|error| error.grade >= Grade::Mistake);
            let before = game.parent(node).expect("a move has a parent");
            let phase = phase(game.position(before));
            accuracies[phase].extend(mv.accuracy);
            self.by_phase[phase].moves.add(number, is_error);
            for (seconds, ends, ranges) in [
                (time.before, TIME_LEFT, &mut self.by_time_left),
                (time.taken, TIME_TAKEN, &mut self.by_time_taken),
            ] {
                if let Some(seconds) = seconds {
                    ranges[ends.partition_point(|&end| end <= seconds)].add(number, is_error);
                }
            }
        }
        for (phase, moves) in self.by_phase.iter_mut().zip(accuracies) {
            phase.accuracy.add(accuracy::mean(moves.into_iter()));
        }
    }
}

/// 0 for the opening, 1 for the middlegame and 2 for the ending.
fn phase(position: &Position) -> usize {
    let pieces = (position.occupied() & !position.by_kind(Kind::Pawn)).count() - 2;
    match (pieces, position.fullmove_number()) {
        (..=6, _) => 2,
        (11.., ..=12) => 0,
        _ => 1,
    }
}

impl Mean {
    fn add(&mut self, value: Option<f64>) {
        *self = Self(self.0 + value.unwrap_or(0.0), self.1 + usize::from(value.is_some()));
    }
}

impl From<Mean> for Option<u32> {
    fn from(Mean(sum, count): Mean) -> Self {
        (count > 0).then(|| (sum / count as f64).round() as u32)
    }
}

impl Results {
    fn add(&mut self, result: GameResult, side: Color, accuracy: Option<u32>) {
        self.games += 1;
        self.wins += usize::from(result == GameResult::Win(side));
        self.draws += usize::from(result == GameResult::Draw);
        self.losses += usize::from(result == GameResult::Win(!side));
        self.unfinished += usize::from(result == GameResult::Unknown);
        self.accuracy.add(accuracy.map(f64::from));
    }
}

impl Games {
    fn add(&mut self, number: usize) {
        *self = Self { count: self.count + usize::from(number != self.last), last: number };
    }
}

impl Moves {
    fn add(&mut self, number: usize, is_error: bool) {
        self.moves += 1;
        if is_error {
            self.errors += 1;
            self.games_with_errors.add(number);
        }
    }
}

impl Errors {
    fn add(&mut self, game: usize, ply: usize, error: &Error) {
        let Error { choice, grade, chance, .. } = error;
        self.count += 1;
        self.games.add(game);
        self.cost += choice.loss().round() as u32;
        let weight = choice.loss() * chance.map_or(UNKNOWN_CHANCE, |chance| chance.0.into());
        let r#move = English.numbered(choice.position(), choice.mv) + grade.mark();
        let rank = self.positions.partition_point(|place| place.weight >= weight);
        self.positions.insert(rank, Place { game, ply, r#move, weight });
        self.positions.truncate(EXAMPLES);
    }
}
