//! Scores. Mates and proven wins have ranges of their own, above all estimates.

use std::ops::{Add, Neg, Sub};

use super::MAX_PLY;

/// The value of a position for the side to move. [`Score::centipawns`] and [`Score::mate_in_moves`]
/// convert it for display.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(i32);

const MATE: i32 = 32_000;
/// The lowest score that means a mate.
const SLOWEST_MATE: i32 = MATE - 1000;
/// The lowest score that means a proven win. From here to `SLOWEST_MATE`, the distance to mate is
/// unknown.
const WIN: i32 = 30_000;
/// A win that the tablebases show at the root.
const TABLEBASE_WIN: i32 = SLOWEST_MATE - 1 - MAX_PLY as i32;

impl Score {
    /// Neither side is better.
    pub const DRAW: Self = Self(0);
    pub(crate) const INFINITE: Self = Self(MATE + 1);

    /// The moves to mate: negative when the mover is mated, and 0 when it already is.
    pub fn mate_in_moves(self) -> Option<i32> {
        self.plies_to_mate().map(|plies| self.0.signum() * plies.div_ceil(2) as i32)
    }

    /// An estimate in the network's units. It is clamped so that it cannot be taken for a proven
    /// score.
    #[inline(always)]
    pub(crate) fn estimate(units: i32) -> Self {
        Self(units.clamp(1 - WIN, WIN - 1))
    }

    /// The score in the network's units.
    #[inline(always)]
    pub(crate) fn units(self) -> i32 {
        self.0
    }

    /// The mover mates at `ply`.
    #[inline(always)]
    pub(crate) fn mate_at(ply: usize) -> Self {
        Self(MATE - ply as i32)
    }

    /// The mover is mated at `ply`.
    #[inline(always)]
    pub(crate) fn mated_at(ply: usize) -> Self {
        -Self::mate_at(ply)
    }

    /// The tablebases show at `ply` that the mover wins.
    pub(crate) fn tablebase_win_at(ply: usize) -> Self {
        Self(TABLEBASE_WIN - ply as i32)
    }

    #[inline(always)]
    pub(crate) fn plies_to_mate(self) -> Option<usize> {
        (SLOWEST_MATE..=MATE).contains(&self.0.abs()).then(|| (MATE - self.0.abs()) as usize)
    }

    #[inline(always)]
    pub(crate) fn is_win(self) -> bool {
        self.0 >= WIN
    }

    #[inline(always)]
    pub(crate) fn is_loss(self) -> bool {
        self.0 <= -WIN
    }

    #[inline(always)]
    pub(crate) fn is_proven(self) -> bool {
        self.0.abs() >= WIN
    }

    /// Moves an estimate the fraction `share / of` of the way to `other`. If either score is
    /// proven, it stays as it is.
    #[inline(always)]
    pub(crate) fn towards(self, other: Self, share: i32, of: i32) -> Self {
        if self.is_proven() || other.is_proven() {
            self
        } else {
            self + (other - self) * share / of
        }
    }

    /// An estimate that is higher by `units`. A proven score stays as it is.
    #[inline(always)]
    pub(super) fn raised(self, units: i32) -> Self {
        if self.is_proven() { self } else { Self::estimate(self.0 + units) }
    }

    /// The form that the TT stores. There, the distance of a win counts from the node and not from
    /// the root.
    #[inline(always)]
    pub(super) fn to_tt(self, ply: usize) -> i16 {
        (self.0 + if self.is_proven() { self.0.signum() * ply as i32 } else { 0 }) as i16
    }

    /// The inverse of [`Score::to_tt`]. A mate that the fifty-move rule might prevent becomes an
    /// estimate.
    #[inline(always)]
    pub(super) fn from_tt(stored: i16, ply: usize, halfmove_clock: u32) -> Self {
        let score = Self(stored.into());
        if !score.is_proven() {
            return score;
        }
        let too_late = |plies| plies + halfmove_clock as usize > 100 || plies + ply > MAX_PLY;
        if score.plies_to_mate().is_some_and(too_late) {
            return Self::estimate(score.0);
        }
        score - score.0.signum() * ply as i32
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn add(self, margin: i32) -> Self {
        Self(self.0 + margin)
    }
}

impl Sub<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn sub(self, margin: i32) -> Self {
        Self(self.0 - margin)
    }
}

impl Sub for Score {
    type Output = i32;

    #[inline(always)]
    fn sub(self, other: Self) -> i32 {
        self.0 - other.0
    }
}

/// How a score that a search found relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The true score is at least this.
    Lower = 1,
    /// The true score is at most this.
    Upper = 2,
    /// It is the true score.
    Exact = 3,
}

impl Bound {
    /// Whether `score`, with this bound, tells on which side of `threshold` the true one lies.
    #[inline(always)]
    pub(super) fn settles(self, score: Score, threshold: Score) -> bool {
        self != if score >= threshold { Self::Upper } else { Self::Lower }
    }
}

/// Converts the network's units to those of static exchange evaluation, where a pawn is 100.
#[inline(always)]
pub fn to_material(units: i32) -> i32 {
    units * 4 / 7
}

/// Converts the units of static exchange evaluation to the network's.
#[inline(always)]
pub fn from_material(material: i32) -> i32 {
    material * 7 / 4
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mates_are_counted_in_moves() {
        assert_eq!(Score::mate_at(1).mate_in_moves(), Some(1));
        assert_eq!(Score::mate_at(5).mate_in_moves(), Some(3));
        assert_eq!(Score::mated_at(4).mate_in_moves(), Some(-2));
        assert_eq!(Score::mated_at(0).mate_in_moves(), Some(0));
        assert_eq!(Score::estimate(i32::MAX).mate_in_moves(), None);
    }

    #[test]
    fn a_stored_mate_keeps_its_distance_from_the_node() {
        let stored = Score::mated_at(10).to_tt(6);
        assert_eq!(Score::from_tt(stored, 2, 0), Score::mated_at(6));
        assert_eq!(Score::from_tt(stored, 2, 96), Score::mated_at(6));
        assert!(!Score::from_tt(stored, 2, 97).is_proven());
    }
}
