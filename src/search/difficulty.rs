//! How hard a move is: the signs that more thought would change it.
//!
//! `rokade-train timing` records these signs along games, and `scripts/timing` fits their weights.

use super::{Bound, parameters as tuned};

/// What the search has shown up to the end of a pass, which is one search of the root in one
/// aspiration window. The counts are halved after each iteration, so recent events weigh most.
#[derive(Clone, Copy, Debug, Default)]
pub struct Difficulty {
    best_move_share: f64,
    best_move_changes: f64,
    fail_lows: f64,
    is_failing_low: bool,
}

impl Difficulty {
    /// Notes a pass in which the best move changed so often. That move now has this share of all
    /// nodes.
    pub(super) fn note_pass(&mut self, bound: Bound, best_move_changes: u32, best_move_share: f64) {
        self.best_move_share = best_move_share;
        self.best_move_changes += f64::from(best_move_changes);
        self.is_failing_low = bound == Bound::Upper;
        self.fail_lows += f64::from(self.is_failing_low);
    }

    pub(super) fn start_iteration(&mut self) {
        self.best_move_changes /= 2.0;
        self.fail_lows /= 2.0;
    }

    /// Each sign's name, value and weight. The weight is the parameter `time_` and that name.
    pub fn signs(&self) -> [(&'static str, f64, i32); 5] {
        [
            ("base", 1.0, tuned::time_base()),
            ("other_moves", (1.02 - self.best_move_share).ln(), tuned::time_other_moves()),
            ("changes", self.best_move_changes.ln_1p(), tuned::time_changes()),
            ("fail_lows", self.fail_lows.ln_1p(), tuned::time_fail_lows()),
            ("failing_low", self.is_failing_low.into(), tuned::time_failing_low()),
        ]
    }

    /// The factor for the soft limit.
    pub fn factor(&self) -> f64 {
        let terms = self.signs().map(|(_, value, weight)| value * f64::from(weight) / 1000.0);
        terms.iter().sum::<f64>().exp()
    }
}

/// The end of a pass, as it is recorded.
#[cfg(feature = "train")]
#[derive(Clone, Copy, Debug)]
pub struct Pass {
    pub nodes: u64,
    pub best_move: crate::chess::Move,
    pub difficulty: Difficulty,
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(bound: Bound, changes: u32, share: f64) -> Difficulty {
        let mut difficulty = Difficulty::default();
        difficulty.note_pass(bound, changes, share);
        difficulty
    }

    #[test]
    fn a_fail_low_a_new_best_move_or_a_close_rival_earns_more_time() {
        let calm = after(Bound::Exact, 0, 0.8).factor();
        for hard in
            [after(Bound::Upper, 0, 0.8), after(Bound::Exact, 1, 0.8), after(Bound::Exact, 0, 0.4)]
        {
            assert!(hard.factor() > 1.5 * calm, "{hard:?}");
        }
    }

    #[test]
    fn trouble_is_forgotten_over_calm_iterations() {
        let (mut difficulty, calm) = (after(Bound::Upper, 3, 0.8), after(Bound::Exact, 0, 0.8));
        for _ in 0..8 {
            let before = difficulty.factor();
            difficulty.start_iteration();
            difficulty.note_pass(Bound::Exact, 0, 0.8);
            assert!(difficulty.factor() < before);
        }
        assert!(difficulty.factor() < 1.05 * calm.factor());
    }
}
