//! The options that limit strength, and the rating that they ask for.

use super::RATINGS;

/// The skill level that is full strength.
pub const FULL_SKILL: usize = 20;
/// The rating that `UCI_LimitStrength` limits to until another is set.
pub const DEFAULT_RATING: usize = 1500;

/// The options that limit strength.
pub struct Strength {
    pub is_limited: bool,
    pub rating: usize,
    pub skill: usize,
    /// Whether a level takes as long over a move as a person would.
    pub takes_time: bool,
}

impl Strength {
    /// No limit.
    pub const FULL: Self =
        Self { is_limited: false, rating: DEFAULT_RATING, skill: FULL_SKILL, takes_time: false };

    /// The rating to play at, unless it is full strength.
    pub fn level(&self) -> Option<usize> {
        let (lowest, highest) = RATINGS.into_inner();
        if self.is_limited {
            return Some(self.rating.clamp(lowest, highest));
        }
        (self.skill < FULL_SKILL).then(|| lowest + (highest - lowest) * self.skill / FULL_SKILL)
    }
}
