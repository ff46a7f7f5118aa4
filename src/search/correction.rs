//! Correction history: the average difference between search scores and the static evaluation, in
//! positions that share a feature with this one. It is added to the static evaluation.

use std::sync::Arc;
use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

use bytemuck::Zeroable;

use super::history::{ContinuationKey, ContinuationKeys, HistoryEntry, gravity};
use super::parameters as tuned;
use crate::chess::{Color, Position};
use crate::cpu::prefetch;

const LIMIT: i32 = 1024;
const SLOTS_PER_THREAD: usize = 16384;
const MOVE_PAIRS: usize = 1 << 16;

/// The corrections that depend only on the position, which threads share. If two threads update an
/// entry at once, one update is lost, and that does no harm.
pub struct SharedCorrections(Box<[Slot]>);

/// One entry of each shared table, for each side to move. Each table has its own key.
#[derive(Zeroable)]
struct Slot {
    /// Indexed by the pawn structure.
    pawn: [AtomicI16; 2],
    /// For each colour, indexed by the placement of its other pieces.
    non_pawn: [[AtomicI16; 2]; 2],
}

impl SharedCorrections {
    /// Empty tables with room for so many threads.
    pub fn new(threads: usize) -> Arc<Self> {
        Arc::new(Self(bytemuck::zeroed_slice_box(SLOTS_PER_THREAD * threads.next_power_of_two())))
    }

    /// Empties the tables.
    pub fn clear(&self) {
        for slot in &self.0 {
            for entry in slot.non_pawn.as_flattened().iter().chain(&slot.pawn) {
                entry.store(0, Relaxed);
            }
        }
    }

    /// The entries for the pawns, for White's other pieces and for Black's.
    #[inline(always)]
    fn entries(&self, position: &Position) -> [&AtomicI16; 3] {
        let (us, keys) = (position.side_to_move(), position.keys());
        let slot = |key: u64| &self.0[key as usize & (self.0.len() - 1)];
        let non_pawn = |color: Color| &slot(keys.non_pawn[color]).non_pawn[color][us];
        [&slot(keys.pawns).pawn[us], non_pawn(Color::White), non_pawn(Color::Black)]
    }
}

/// One thread's corrections. Each is from the point of view of the side to move.
pub struct CorrectionHistory {
    shared: Arc<SharedCorrections>,
    /// Indexed by the last move, paired with each of the mover's own last two moves.
    continuation: Box<[[HistoryEntry<LIMIT>; MOVE_PAIRS]; 2]>,
}

impl CorrectionHistory {
    pub fn new(shared: Arc<SharedCorrections>) -> Self {
        Self { shared, continuation: bytemuck::zeroed_box() }
    }

    /// Empties the tables that no one else holds.
    pub fn clear(&mut self) {
        bytemuck::write_zeroes(&mut *self.continuation);
        if Arc::strong_count(&self.shared) == 1 {
            self.shared.clear();
        }
    }

    /// The correction for `position`, which was reached by the moves in `continuations`.
    #[inline(always)]
    pub fn get(&self, position: &Position, continuations: ContinuationKeys) -> i32 {
        let [pawn, white, black] = self.shared.entries(position);
        let get = |entry: &AtomicI16| i32::from(entry.load(Relaxed));
        let [near, far] = pairs(continuations);
        (get(pawn) * tuned::pawn_correction()
            + (get(white) + get(black)) * tuned::non_pawn_correction()
            + self.continuation[0][near].get() * tuned::continuation_correction()
            + self.continuation[1][far].get() * tuned::older_continuation_correction())
            / LIMIT
    }

    /// Prefetches the entries of `position`.
    #[inline(always)]
    pub fn prefetch(&self, position: &Position, continuations: ContinuationKeys) {
        for entry in self.shared.entries(position) {
            prefetch(entry);
        }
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
        let bonus =
            (error * depth / 8 * tuned::correction_rate() / 128).clamp(-LIMIT / 4, LIMIT / 4);
        for shared in self.shared.entries(position) {
            shared.store(gravity(shared.load(Relaxed), bonus, LIMIT), Relaxed);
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

/// The slots of the two pairs of moves. Few of the possible pairs ever occur, so they share a table
/// that is small enough to stay in the cache.
#[inline(always)]
fn pairs([last, before, older, _]: ContinuationKeys) -> [usize; 2] {
    let pair = |earlier: ContinuationKey| {
        (earlier.index() * ContinuationKey::COUNT + last.index()) % MOVE_PAIRS
    };
    [pair(before), pair(older)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_thread_uses_what_another_has_learnt_until_the_tables_are_cleared() {
        let (shared, start, keys) = (SharedCorrections::new(3), Position::start(), <_>::default());
        let [mut one, other] = [(); 2].map(|()| CorrectionHistory::new(shared.clone()));
        one.update(&start, keys, 100, 10);
        assert!(other.get(&start, keys) > 0);
        shared.clear();
        assert_eq!(other.get(&start, keys), 0);
    }
}
