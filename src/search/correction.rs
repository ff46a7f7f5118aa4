//! Correction history: the average difference between search scores and the static evaluation, in
//! positions that share a feature with this one. It is added to the static evaluation.

use bytemuck::Zeroable;

use super::history::{ContinuationKey, ContinuationKeys, HistoryEntry};
use super::parameters as tuned;
use crate::chess::{Color, Position};
use crate::cpu::prefetch;

const LIMIT: i32 = 1024;
const SLOTS: usize = 16384;
const MOVE_PAIRS: usize = 1 << 16;

/// One thread's corrections. Each is from the point of view of the side to move.
#[derive(Zeroable)]
pub struct CorrectionHistory {
    /// Indexed by the pawn structure and the side to move.
    pawn: [[HistoryEntry<LIMIT>; 2]; SLOTS],
    /// Indexed by a colour, the placement of its other pieces, and the side to move.
    non_pawn: [[[HistoryEntry<LIMIT>; 2]; SLOTS]; 2],
    /// Indexed by the last move, paired with each of the mover's own last two moves.
    continuation: [[HistoryEntry<LIMIT>; MOVE_PAIRS]; 2],
}

impl CorrectionHistory {
    /// The correction for `position`, which was reached by the moves in `continuations`.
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

    /// Prefetches the entries whose index the last move has probably changed.
    #[inline(always)]
    pub fn prefetch(&self, position: &Position, continuations: ContinuationKeys) {
        let moved = !position.side_to_move();
        prefetch(&self.non_pawn[moved][slot(position.keys().non_pawn[moved])]);
        let [near, far] = pairs(continuations);
        prefetch(&self.continuation[0][near]);
        prefetch(&self.continuation[1][far]);
    }

    /// Records that a search to `depth` scored `error` above the corrected evaluation.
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

/// The slots of the two pairs of moves. Few of the possible pairs ever occur, so they share a table
/// that is small enough to stay in the cache.
#[inline(always)]
fn pairs([last, before, older]: ContinuationKeys) -> [usize; 2] {
    let pair = |earlier: ContinuationKey| {
        (earlier.index() * ContinuationKey::COUNT + last.index()) % MOVE_PAIRS
    };
    [pair(before), pair(older)]
}
