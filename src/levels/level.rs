//! What a player of each rating is like.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::flaws::{Flaws, Judgement};
use crate::chess::{Color, Kind, Move, Position};

/// The ratings that can be asked for.
pub const RATINGS: RangeInclusive<usize> = 600..=3000;

/// Players whose ratings were measured. Other ratings are interpolated from the nearest two.
///
/// When the network or the search changes, `scripts/calibrate` gives the new first column.
#[rustfmt::skip]
const ANCHORS: [(f64, Traits); 7] = [
    ( 600.0, Traits { nodes:     30.0, sight:  0.8, materialism: 0.70, bias: 80.0 }),
    (1020.0, Traits { nodes:     75.0, sight:  2.4, materialism: 0.55, bias: 55.0 }),
    (1440.0, Traits { nodes:    250.0, sight:  4.8, materialism: 0.42, bias: 38.0 }),
    (1740.0, Traits { nodes:    850.0, sight:  7.0, materialism: 0.28, bias: 27.0 }),
    (2020.0, Traits { nodes:   3500.0, sight: 10.0, materialism: 0.15, bias: 18.0 }),
    (2360.0, Traits { nodes:  14000.0, sight: 15.0, materialism: 0.08, bias: 10.0 }),
    (2660.0, Traits { nodes:  56000.0, sight: 25.0, materialism: 0.05, bias:  5.0 }),
];

/// How far a player's strength in one game may lie from its rating. Without good and bad days, a
/// level would beat one that is 400 lower far more often than people do.
const FORM: f64 = 250.0;
/// From this rating, no obvious move goes unnoticed.
const ALERT_RATING: f64 = 1200.0;
/// The fewest nodes that a player spends when there is an obvious move.
const SECOND_LOOK_NODES: f64 = 1000.0;
/// With this many nodes, a player can tell when it is better not to take a free piece at once.
const PATIENT_NODES: u64 = 10_000;
/// From this rating, a player gets at least `DRILL_NODES` against a bare king, which makes the mate
/// certain.
const DRILLED_RATING: f64 = 1600.0;
const DRILL_NODES: f64 = 10_000.0;

/// What sets a player's strength. All values are positive. [`Flaws`] and [`Judgement`] explain the
/// last three.
#[derive(Clone, Copy, Debug)]
struct Traits {
    nodes: f64,
    sight: f64,
    materialism: f64,
    bias: f64,
}

impl Traits {
    fn at(rating: f64) -> Self {
        let above = ANCHORS.partition_point(|anchor| anchor.0 < rating).clamp(1, ANCHORS.len() - 1);
        let ((start, weak), (end, strong)) = (ANCHORS[above - 1], ANCHORS[above]);
        // Strength grows with the logarithm of each trait.
        let blend =
            |weak: f64, strong: f64| weak * (strong / weak).powf((rating - start) / (end - start));
        Self {
            nodes: blend(weak.nodes, strong.nodes),
            sight: blend(weak.sight, strong.sight),
            materialism: blend(weak.materialism, strong.materialism).min(1.0),
            bias: blend(weak.bias, strong.bias),
        }
    }
}

/// How a player goes about one move.
#[derive(Debug)]
pub struct Approach {
    /// The nodes to spend.
    pub nodes: u64,
    /// The errors to make.
    pub flaws: Flaws,
}

impl Approach {
    /// The approach of a player with this rating. `per_game` decides its form and preferences,
    /// which last for a game, and `per_move` decides what it overlooks.
    pub fn new(rating: usize, position: &Position, mut per_game: Rng, mut per_move: Rng) -> Self {
        let rating = rating as f64;
        let (form, seed) = (FORM * (2.0 * per_game.f64() - 1.0), per_game.u64(..));
        let Traits { nodes, sight, materialism, bias } = Traits::at(rating + form);
        let player = position.side_to_move();
        let biased = |bias| Judgement::Biased { player, materialism, bias, seed };
        let (nodes, judgement, sight) = if let Some(attacker) = mating_side(position) {
            let drill_nodes = DRILL_NODES * (rating / DRILLED_RATING).min(1.0).powi(4);
            (nodes.max(drill_nodes), Judgement::MatingDrill { attacker }, f64::INFINITY)
        } else if has_obvious_move(position) && per_move.f64() < rating / ALERT_RATING {
            (nodes.max(SECOND_LOOK_NODES), biased(0.0), f64::INFINITY)
        } else {
            (nodes, biased(bias), sight)
        };
        Self {
            nodes: nodes as u64,
            flaws: Flaws { judgement, sight, sight_seed: per_move.u64(..) },
        }
    }

    /// The legal moves that the player thinks of.
    pub fn candidates(&self, position: &Position) -> Vec<Move> {
        let moves = position.legal_moves().into_iter();
        moves.filter(|&mv| !self.flaws.overlooks_at_root(position, mv)).collect()
    }

    /// If the player sees a free piece and is too impatient to leave it, the only moves that it
    /// considers: checks and winning captures.
    pub fn tempting_moves(&self, position: &Position) -> Option<Vec<Move>> {
        let mut moves = position.legal_moves().to_vec();
        let is_tempted = self.flaws.sight.is_infinite()
            && self.nodes < PATIENT_NODES
            && moves.iter().any(|&mv| position.see(mv, Kind::Knight.value()));
        moves.retain(|&mv| position.see(mv, 1) || position.play(mv).in_check());
        is_tempted.then_some(moves)
    }
}

/// The side that has a rook or a queen against a bare king.
fn mating_side(position: &Position) -> Option<Color> {
    Color::ALL.into_iter().find(|&side| {
        (position.pieces(side, Kind::Rook) | position.pieces(side, Kind::Queen)).any()
            && !position.by_color(!side).has_several()
    })
}

/// Whether a move mates, wins a piece, or takes back a pawn that may just have been lost.
fn has_obvious_move(position: &Position) -> bool {
    let pawns = if position.halfmove_clock() == 0 { 1 } else { 2 };
    position
        .legal_moves()
        .into_iter()
        .any(|mv| position.see(mv, pawns * Kind::Pawn.value()) || position.play(mv).is_checkmate())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_trait_improves_in_small_steps() {
        for rating in RATINGS.skip(1) {
            let [weak, strong] = [rating - 1, rating].map(|rating| Traits::at(rating as f64));
            for growth in [
                strong.nodes / weak.nodes,
                strong.sight / weak.sight,
                weak.materialism / strong.materialism,
                weak.bias / strong.bias,
            ] {
                assert!((1.0..1.02).contains(&growth), "{rating}: {weak:?} {strong:?}");
            }
        }
    }
}
