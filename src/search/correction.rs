//! How far searches have found the network to be off, in positions like the present one.

use bytemuck::Zeroable;

use super::history::{ContinuationKey, ContinuationKeys, HistoryEntry};
use super::parameters as tuned;
use crate::chess::{Color, Position};
use crate::cpu::prefetch;

const LIMIT: i32 = 1024;
const SLOTS: usize = 16384;
const MOVE_PAIRS: usize = 1 << 16;

/// One thread's corrections, each for the side to move.
#[derive(Zeroable)]
pub struct CorrectionHistory {
    pawn: [[HistoryEntry<LIMIT>; 2]; SLOTS],
    non_pawn: [[[HistoryEntry<LIMIT>; 2]; SLOTS]; 2],
    /// By the last move and each of the mover's own last two.
    continuation: [[HistoryEntry<LIMIT>; MOVE_PAIRS]; 2],
}

impl CorrectionHistory {
    /// What to add to the network's score for `position`, reached by the moves of `continuations`.
    #[inline(always)]
    pub fn get(&self, position: &Position, continuations: ContinuationKeys) -> i32 {
        let (us, keys) = (position.side_to_move(), position.keys());
        let non_pawn = self.non_pawn[Color::White][slot(keys.non_pawn[Color::White])][us].get()
            + self.non_pawn[Color::Black][slot(keys.non_pawn[Color::Black])][us].get();
        let [near, far] = pairs(continuations);
        (self.pawn[slot(keys.pawns)][us].get() * tuned::pawn_correction()
            + non_pawn * tuned::officer_correction()
            + self.continuation[0][near].get() * tuned::move_correction()
            + self.continuation[1][far].get() * tuned::older_move_correction())
            / LIMIT
    }

    /// Starts to fetch what the last move is likely to have changed.
    #[inline(always)]
    pub fn prefetch(&self, position: &Position, continuations: ContinuationKeys) {
        let moved = !position.side_to_move();
        prefetch(&self.non_pawn[moved][slot(position.keys().non_pawn[moved])]);
        let [near, far] = pairs(continuations);
        prefetch(&self.continuation[0][near]);
        prefetch(&self.continuation[1][far]);
    }

    /// Learns that a search to `depth` found `error` more than the corrected score.
    #[inline(always)]
    pub fn update(
        &mut self,
        position: &Position,
        continuations: ContinuationKeys,
        error: i32,
        depth: i32,
    ) {
        let (us, keys) = (position.side_to_move(), position.keys());
        let bonus =
            (error * depth / 8 * tuned::correction_rate() / 128).clamp(-LIMIT / 4, LIMIT / 4);
        self.pawn[slot(keys.pawns)][us].add(bonus);
        for color in Color::ALL {
            self.non_pawn[color][slot(keys.non_pawn[color])][us].add(bonus);
        }
        for (index, pair) in pairs(continuations).into_iter().enumerate() {
            if continuations[0] != ContinuationKey::default()
                && continuations[index + 1] != ContinuationKey::default()
            {
                self.continuation[index][pair].add(bonus);
            }
        }
    }
}

#[inline(always)]
fn slot(key: u64) -> usize {
    key as usize % SLOTS
}

/// Few pairs occur, so they share a table that is small enough to stay in the cache.
#[inline(always)]
fn pairs([last, before, older]: ContinuationKeys) -> [usize; 2] {
    let pair = |earlier: ContinuationKey| {
        (earlier.index() * ContinuationKey::COUNT + last.index()) % MOVE_PAIRS
    };
    [pair(before), pair(older)]
}
