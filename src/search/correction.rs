//! How far searches have found the network to be off, in positions like the present one.

use bytemuck::Zeroable;

use super::history::{Context, Contexts, Tally};
use super::parameters as tuned;
use crate::chess::{Color, Position};
use crate::cpu::prefetch;

const LIMIT: i32 = 1024;
const SLOTS: usize = 16384;
const MOVE_PAIRS: usize = 1 << 16;

/// One thread's corrections, each for the side to move.
#[derive(Zeroable)]
pub struct Corrections {
    by_pawns: [[Tally<LIMIT>; 2]; SLOTS],
    by_officers: [[[Tally<LIMIT>; 2]; SLOTS]; 2],
    /// By the last move and each of the mover's own last two.
    by_moves: [[Tally<LIMIT>; MOVE_PAIRS]; 2],
}

impl Corrections {
    /// What to add to the network's score for `position`, reached by the moves of `contexts`.
    #[inline(always)]
    pub fn get(&self, position: &Position, contexts: Contexts) -> i32 {
        let (us, keys) = (position.side_to_move(), position.keys());
        let officers = self.by_officers[Color::White][slot(keys.officers[Color::White])][us].get()
            + self.by_officers[Color::Black][slot(keys.officers[Color::Black])][us].get();
        let [near, far] = pairs(contexts);
        (self.by_pawns[slot(keys.pawns)][us].get() * tuned::pawn_correction()
            + officers * tuned::officer_correction()
            + self.by_moves[0][near].get() * tuned::move_correction()
            + self.by_moves[1][far].get() * tuned::older_move_correction())
            / LIMIT
    }

    /// Starts to fetch what the last move is likely to have changed.
    #[inline(always)]
    pub fn prefetch(&self, position: &Position, contexts: Contexts) {
        let moved = !position.side_to_move();
        prefetch(&self.by_officers[moved][slot(position.keys().officers[moved])]);
        let [near, far] = pairs(contexts);
        prefetch(&self.by_moves[0][near]);
        prefetch(&self.by_moves[1][far]);
    }

    /// Learns that a search to `depth` found `error` more than the corrected score.
    #[inline(always)]
    pub fn learn(&mut self, position: &Position, contexts: Contexts, error: i32, depth: i32) {
        let (us, keys) = (position.side_to_move(), position.keys());
        let bonus =
            (error * depth / 8 * tuned::correction_rate() / 128).clamp(-LIMIT / 4, LIMIT / 4);
        self.by_pawns[slot(keys.pawns)][us].add(bonus);
        for color in Color::ALL {
            self.by_officers[color][slot(keys.officers[color])][us].add(bonus);
        }
        for (table, pair) in pairs(contexts).into_iter().enumerate() {
            if contexts[0] != Context::default() && contexts[table + 1] != Context::default() {
                self.by_moves[table][pair].add(bonus);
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
fn pairs([last, before, older]: Contexts) -> [usize; 2] {
    let pair = |earlier: Context| (earlier.index() * Context::COUNT + last.index()) % MOVE_PAIRS;
    [pair(before), pair(older)]
}
