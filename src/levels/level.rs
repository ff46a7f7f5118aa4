//! What a player of each rating is like.

use std::ops::RangeInclusive;

use super::policy::Mover;
use crate::chess::{Color, Kind, Position};

/// The ratings that can be asked for.
pub const RATINGS: RangeInclusive<usize> = 600..=3000;

/// The levels that were fitted. Other ratings are interpolated from the nearest two.
///
/// docs/levels.md says how to check them after a change to a network or to the search.
#[rustfmt::skip]
const ANCHORS: [Level; 7] = [
    Level { rating:  600, nodes:   30.0, caution:   0.1, lure: 1.600, temperature: 0.8 },
    Level { rating: 1000, nodes:  100.0, caution:   0.1, lure: 0.720, temperature: 0.1 },
    Level { rating: 1400, nodes:  300.0, caution:   0.5, lure: 0.650, temperature: 0.1 },
    Level { rating: 1800, nodes:  800.0, caution:   1.2, lure: 0.660, temperature: 0.1 },
    Level { rating: 2200, nodes: 1500.0, caution:   4.0, lure: 0.420, temperature: 0.1 },
    Level { rating: 2600, nodes: 2900.0, caution:  20.0, lure: 0.020, temperature: 0.1 },
    Level { rating: 3000, nodes: 7000.0, caution: 120.0, lure: 0.001, temperature: 0.1 },
];

/// From this rating, the mate of a bare king with a rook or a queen is certain.
const DRILLED_RATING: f64 = 1600.0;
/// The least nodes and caution that this takes.
const DRILL_NODES: f64 = 30_000.0;
const DRILL_CAUTION: f64 = 1000.0;

/// A player's strength.
#[derive(Clone, Copy, Debug)]
pub struct Level {
    pub(super) rating: usize,
    /// The nodes for each search.
    pub(super) nodes: f64,
    /// The weight of the search's scores against the policy network. With a caution of 10, a move
    /// that loses a tenth of a point counts as e times less likely.
    pub(super) caution: f64,
    /// How much a plausible error tempts. With a lure of 1, a move that loses a tenth of a point is
    /// played if its chance is within a tenth of the favourite's.
    pub(super) lure: f64,
    /// At 0 the player always makes its favourite move. At 1 it makes each move as often as people
    /// do.
    pub(super) temperature: f64,
}

impl Level {
    /// The player of this rating, in `position`.
    pub fn new(rating: usize, position: &Position) -> Self {
        let mut level = Self::interpolated(rating);
        if is_basic_mate(position, position.side_to_move()) {
            let skill = (rating as f64 / DRILLED_RATING).min(1.0).powi(6);
            level.nodes = level.nodes.max(DRILL_NODES * skill);
            level.caution = level.caution.max(DRILL_CAUTION * skill);
            level.lure *= 1.0 - skill;
        }
        level
    }

    fn interpolated(rating: usize) -> Self {
        let above = ANCHORS.partition_point(|anchor| anchor.rating < rating);
        let above = above.clamp(1, ANCHORS.len() - 1);
        let (weak, strong) = (ANCHORS[above - 1], ANCHORS[above]);
        let share = (rating - weak.rating) as f64 / (strong.rating - weak.rating) as f64;
        // Strength grows with the logarithm of each number.
        let blend = |weak: f64, strong: f64| weak * (strong / weak).powf(share);
        Self {
            rating,
            nodes: blend(weak.nodes, strong.nodes),
            caution: blend(weak.caution, strong.caution),
            lure: blend(weak.lure, strong.lure),
            temperature: blend(weak.temperature, strong.temperature),
        }
    }

    /// The person that this level imitates.
    pub(super) fn mover(&self) -> Mover {
        Mover { rating: self.rating, is_blitz: false }
    }
}

/// Whether `side` has a rook or a queen against a bare king.
fn is_basic_mate(position: &Position, side: Color) -> bool {
    (position.pieces(side, Kind::Rook) | position.pieces(side, Kind::Queen)).any()
        && !position.by_color(!side).has_several()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_improves_in_small_steps() {
        for rating in RATINGS.skip(1) {
            let [weak, strong] = [rating - 1, rating].map(Level::interpolated);
            for growth in [
                strong.nodes / weak.nodes,
                strong.caution / weak.caution,
                weak.lure / strong.lure,
                weak.temperature / strong.temperature,
            ] {
                assert!((0.999..1.02).contains(&growth), "{weak:?} {strong:?}");
            }
        }
    }
}
