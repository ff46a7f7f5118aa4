//! The report on one player across many games. It keeps sums and the places of errors, and no games.

mod digest;
mod losses;
#[cfg(test)]
mod tests;
mod wording;

use std::collections::BTreeMap;

use serde::Serialize;

pub use self::digest::Digest;
use self::digest::Spot;
use self::losses::Loss;
use super::facts::ErrorKind;
use super::review::Reviewed;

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
        for &side in &reviewed.sides {
            self.add_digest(number, &Digest::of(reviewed, side));
        }
    }

    /// Adds one side of such a game.
    pub fn add_digest(&mut self, number: usize, digest: &Digest) {
        let place = |Spot(ply, name): &Spot| Place {
            game: number,
            ply: *ply,
            r#move: name.clone(),
            weight: 0.0,
        };
        let side = usize::from(digest.is_black);
        let opening = self.by_opening.entry((digest.opening.clone(), side)).or_default();
        for results in [&mut self.all, &mut self.by_colour[side], opening] {
            results.add(number, digest.half_points, digest.accuracy);
        }
        if let Some((loss, spot)) = &digest.loss {
            self.losses.entry(*loss).or_default().push(place(spot));
        }
        for mv in &digest.moves {
            let error = mv.error.as_ref().map(place);
            self.by_phase[mv.phase as usize].moves.add(&error);
            for (seconds, ends, ranges) in [
                (mv.left, TIME_LEFT, &mut self.by_time_left),
                (mv.taken, TIME_TAKEN, &mut self.by_time_taken),
            ] {
                if let Some(seconds) = seconds {
                    ranges[ends.partition_point(|&end| end <= seconds)].add(&error);
                }
            }
        }
        for (phase, accuracy) in self.by_phase.iter_mut().zip(digest.phase_accuracies) {
            phase.accuracy.add(accuracy);
        }
        for error in &digest.errors {
            let weight = error.cost * error.chance.unwrap_or(UNKNOWN_CHANCE);
            self.kinds
                .entry(error.kind)
                .or_default()
                .add(Place { weight, ..place(&error.spot) }, error.cost);
        }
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
    fn add(&mut self, number: usize, half_points: Option<u8>, accuracy: Option<u32>) {
        self.games += 1;
        self.wins += usize::from(half_points == Some(2));
        self.draws += usize::from(half_points == Some(1));
        self.losses += usize::from(half_points == Some(0));
        self.unfinished += usize::from(half_points.is_none());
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
    fn add(&mut self, place: Place, cost: f64) {
        self.cost += cost.round() as u32;
        let rank = self.positions.partition_point(|other| other.weight >= place.weight);
        self.positions.insert(rank, place);
    }

    fn games(&self) -> usize {
        games_of(&self.positions).len()
    }
}
