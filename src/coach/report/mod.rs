//! The report on one player across many games. It keeps sums and the places of errors, and no games.

mod losses;
#[cfg(test)]
mod tests;
mod wording;

use std::collections::BTreeMap;

use serde::Serialize;

use self::losses::Loss;
use super::facts::ErrorKind;
use super::phase::Phase;
use super::review::{BadMove, Grade, Opening, Reviewed, accuracy, move_times};
use super::tactics::{English, Spelling};
use crate::chess::Color;
use crate::record::GameResult;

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
    by_phase: [PhaseMoves; 3],
    kinds: BTreeMap<ErrorKind, Errors>,
    losses: BTreeMap<Loss, Vec<Place>>,
    by_time_left: [Moves; 4],
    by_time_taken: [Moves; 4],
}

/// A mean that is being taken.
#[derive(Clone, Copy, Default, Serialize)]
#[serde(into = "Option<u32>")]
struct Mean(f64, usize);

#[derive(Default, Serialize)]
struct Results {
    games: usize,
    wins: usize,
    draws: usize,
    losses: usize,
    unfinished: usize,
    accuracy: Mean,
    #[serde(skip)]
    numbers: Vec<usize>,
}

#[derive(Default, Serialize)]
struct Moves {
    moves: usize,
    /// The mistakes and blunders among them.
    errors: usize,
    games_with_errors: usize,
    #[serde(skip)]
    positions: Vec<Place>,
}

#[derive(Default, Serialize)]
struct PhaseMoves {
    #[serde(flatten)]
    moves: Moves,
    accuracy: Mean,
}

/// The errors of one kind. An idea that is missed or allowed on moves running is one error.
#[derive(Default)]
struct Errors {
    /// The expected percentages that they lost, added up.
    cost: u32,
    /// First those that cost most and that most people avoid.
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
            // Sites name one position differently, and a tag may name only the first moves.
            let opening = Opening::reached(game).or_else(|| Opening::of(game));
            let key = (opening.map(|opening| opening.family().into()), side as usize);
            let opening = self.by_opening.entry(key).or_default();
            for results in [&mut self.all, &mut self.by_colour[side], opening] {
                results.add(number, game.result(), side, review.accuracy(side));
            }
            if game.result() == GameResult::Win(!side) {
                let (loss, ply) = Loss::of(reviewed, side);
                self.losses.entry(loss).or_default().push(Place::new(number, reviewed, ply));
            }
            self.add_moves(number, reviewed, side);
            let errors = Vec::from_iter(review.errors(side));
            for run in errors.chunk_by(|_, next| next.1.is_repeat) {
                let (ply, first) = run[0];
                let cost = run.iter().map(|(_, error)| error.choice.loss()).fold(0.0, f64::max);
                let place = Place::new(number, reviewed, ply + 1);
                self.kinds.entry(first.kind()).or_default().add(place, first, cost);
            }
        }
    }

    fn add_moves(&mut self, number: usize, reviewed: &Reviewed, side: Color) {
        let Reviewed { game, review, .. } = reviewed;
        let mut accuracies = [Vec::new(), Vec::new(), Vec::new()];
        let moves = game.main_line().zip(&review.moves).zip(move_times(game)).enumerate();
        for (ply, ((node, mv), time)) in moves.filter(|(_, ((_, mv), _))| mv.mover == side) {
            let is_error = mv.error.as_ref().is_some_and(|error| error.grade >= Grade::Mistake);
            let error = is_error.then(|| Place::new(number, reviewed, ply + 1));
            let before = game.parent(node).expect("a move has a parent");
            let phase = Phase::of(game.position(before)) as usize;
            accuracies[phase].extend(mv.accuracy);
            self.by_phase[phase].moves.add(&error);
            for (seconds, ends, ranges) in [
                (time.before, TIME_LEFT, &mut self.by_time_left),
                (time.taken, TIME_TAKEN, &mut self.by_time_taken),
            ] {
                if let Some(seconds) = seconds {
                    ranges[ends.partition_point(|&end| end <= seconds)].add(&error);
                }
            }
        }
        for (phase, moves) in self.by_phase.iter_mut().zip(accuracies) {
            phase.accuracy.add(accuracy::mean(moves.into_iter()));
        }
    }
}

impl Place {
    /// The position after so many plies of the game with this `number`.
    fn new(number: usize, Reviewed { game, review, .. }: &Reviewed, ply: usize) -> Self {
        let name = || {
            let node = game.main_line().nth(ply.checked_sub(1)?)?;
            let mark = review.moves[ply - 1].error.as_ref().map_or("", |error| error.grade.mark());
            Some(English.numbered(game.position(game.parent(node)?), game.last_move(node)?) + mark)
        };
        let nameless = || if ply == 0 { "Start" } else { "--" }.into();
        Self { game: number, ply, r#move: name().unwrap_or_else(nameless), weight: 0.0 }
    }
}

/// The numbers of the games that `positions` are from, in order.
fn games_of(positions: &[Place]) -> Vec<usize> {
    let mut numbers = Vec::from_iter(positions.iter().map(|place| place.game));
    numbers.sort_unstable();
    numbers.dedup();
    numbers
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
    fn add(&mut self, number: usize, result: GameResult, side: Color, accuracy: Option<u32>) {
        self.games += 1;
        self.wins += usize::from(result == GameResult::Win(side));
        self.draws += usize::from(result == GameResult::Draw);
        self.losses += usize::from(result == GameResult::Win(!side));
        self.unfinished += usize::from(result == GameResult::Unknown);
        self.accuracy.add(accuracy.map(f64::from));
        self.numbers.push(number);
    }

    /// The lower, the worse: wins less losses, and then the accuracy.
    fn rank(&self) -> (isize, Option<u32>) {
        (self.wins as isize - self.losses as isize, self.accuracy.into())
    }
}

impl Moves {
    fn add(&mut self, error: &Option<Place>) {
        self.moves += 1;
        if let Some(place) = error {
            self.errors += 1;
            let last = self.positions.last().map(|last| last.game);
            self.games_with_errors += usize::from(last != Some(place.game));
            self.positions.push(place.clone());
        }
    }
}

impl Errors {
    fn add(&mut self, place: Place, error: &BadMove, cost: f64) {
        self.cost += cost.round() as u32;
        let weight = cost * error.chance.map_or(UNKNOWN_CHANCE, |chance| chance.0.into());
        let rank = self.positions.partition_point(|place| place.weight >= weight);
        self.positions.insert(rank, Place { weight, ..place });
    }

    fn games(&self) -> usize {
        games_of(&self.positions).len()
    }
}
