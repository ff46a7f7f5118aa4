//! How far searches have found the network to be off, in positions like the present one.

use bytemuck::Zeroable;

use super::history::{Context, Tally};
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
    by_last_moves: [Tally<LIMIT>; MOVE_PAIRS],
}

impl Corrections {
    /// What to add to the network's score for `position`, reached by `last_moves`.
    #[inline(always)]
    pub fn get(&self, position: &Position, last_moves: [Context; 2]) -> i32 {
        let (us, keys) = (position.side_to_move(), position.keys());
        let officers = self.by_officers[Color::White][slot(keys.officers[Color::White])][us].get()
            + self.by_officers[Color::Black][slot(keys.officers[Color::Black])][us].get();
        (self.by_pawns[slot(keys.pawns)][us].get() * tuned::pawn_correction()
            + officers * tuned::officer_correction()
            + self.by_last_moves[pair(last_moves)].get() * tuned::move_correction())
            / LIMIT
    }

    /// Starts to fetch what the last move is likely to have changed.
    #[inline(always)]
    pub fn prefetch(&self, position: &Position, last_moves: [Context; 2]) {
        let moved = !position.side_to_move();
        prefetch(&self.by_officers[moved][slot(position.keys().officers[moved])]);
        prefetch(&self.by_last_moves[pair(last_moves)]);
    }

    /// Learns that a search to `depth` found `error` more than the corrected score.
    #[inline(always)]
    pub fn learn(&mut self, position: &Position, last_moves: [Context; 2], error: i32, depth: i32) {
        let (us, keys) = (position.side_to_move(), position.keys());
        let bonus =
            (error * depth / 8 * tuned::correction_rate() / 128).clamp(-LIMIT / 4, LIMIT / 4);
        self.by_pawns[slot(keys.pawns)][us].add(bonus);
        for color in Color::ALL {
            self.by_officers[color][slot(keys.officers[color])][us].add(bonus);
        }
        if !last_moves.contains(&Context::default()) {
            self.by_last_moves[pair(last_moves)].add(bonus);
        }
    }
}

#[inline(always)]
fn slot(key: u64) -> usize {
    key as usize % SLOTS
}

/// Few pairs occur, so they share a table that is small enough to stay in the cache.
#[inline(always)]
fn pair([last, before]: [Context; 2]) -> usize {
    (before.index() * Context::COUNT + last.index()) % MOVE_PAIRS
}
