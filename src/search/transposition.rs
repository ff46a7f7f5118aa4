//! The transposition table (TT), shared by all threads without locks.
//!
//! A race between threads can pair one position's key with another position's data. That is no
//! worse than a collision of the 16-bit keys, which the search must survive anyway. So every stored
//! move is tested for legality before it is used.

mod transfer;

use std::io;
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU64, Ordering::Relaxed};

use bytemuck::Zeroable;

pub use self::transfer::BucketBytes;
use super::{Bound, Score};
use crate::chess::{Move, Position};
use crate::cpu::prefetch;
use crate::os::{self, HugeSlice};

const SLOTS: usize = 3;
const AGES: u8 = 32;
/// Stored depths are raised by this, so that 0 can mean an empty slot.
const DEPTH_OFFSET: i32 = 2;
const NO_EVAL: i16 = i16::MIN;

/// What the TT knows about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TtEntry {
    pub best_move: Option<Move>,
    /// It has a meaning only if there is a `bound`.
    pub score: Score,
    pub bound: Option<Bound>,
    /// The raw static evaluation, or `None` in check.
    pub eval: Option<i16>,
    pub depth: i32,
    /// Whether the position has been on a principal variation.
    pub was_pv: bool,
}

impl TtEntry {
    /// The entry for a position that is not in the TT.
    pub const UNKNOWN: Self = Self {
        best_move: None,
        score: Score::DRAW,
        bound: None,
        eval: None,
        depth: -1,
        was_pv: false,
    };

    /// Whether the score tells on which side of `threshold` the true one lies.
    #[inline(always)]
    pub fn settles(&self, threshold: Score) -> bool {
        self.bound.is_some_and(|bound| bound.settles(self.score, threshold))
    }
}

/// An entry in 64 bits. `flags` holds the bound in two bits, `was_pv` in one and the age in five.
#[derive(Clone, Copy, bytemuck::Pod, Zeroable)]
#[repr(C)]
struct Packed {
    best_move: u16,
    score: i16,
    eval: i16,
    depth: u8,
    flags: u8,
}

impl Packed {
    /// How many searches ago the entry was written.
    #[inline(always)]
    fn relative_age(self, age: u8) -> i32 {
        (age.wrapping_sub(self.flags >> 3) % AGES).into()
    }
}

#[derive(Zeroable)]
#[repr(C, align(32))]
struct Bucket {
    data: [AtomicU64; SLOTS],
    /// The low 16 bits of each entry's key. The high bits select the bucket.
    checks: [AtomicU16; SLOTS],
}

impl Bucket {
    #[inline(always)]
    fn read(&self, slot: usize) -> Packed {
        bytemuck::cast(self.data[slot].load(Relaxed))
    }

    #[inline(always)]
    fn find(&self, key: u64) -> Option<usize> {
        // Which slot matches cannot be predicted, so all are compared before the one branch.
        let matches = |slot: usize| u8::from(self.checks[slot].load(Relaxed) == key as u16) << slot;
        let slot = (matches(0) | matches(1) | matches(2)).trailing_zeros() as usize;
        (slot < SLOTS).then_some(slot)
    }

    /// Replacement scheme: overwrite the entry with the least depth, counting older entries as
    /// shallower.
    #[inline(always)]
    fn replacement_slot(&self, age: u8) -> usize {
        let worth = |slot| i32::from(self.read(slot).depth) - 4 * self.read(slot).relative_age(age);
        let first = usize::from(worth(1) < worth(0));
        if worth(2) < worth(first) { 2 } else { first }
    }
}

/// The results of earlier searches, by position.
pub struct TranspositionTable {
    buckets: HugeSlice<Bucket>,
    /// The number of buckets in use. The rest are lent out.
    kept: usize,
    age: AtomicU8,
    /// See [`TranspositionTable::set_bias`].
    salt: u64,
}

impl TranspositionTable {
    /// An empty table of at least one mebibyte, or why the system would not give the memory.
    pub fn new(mebibytes: usize) -> io::Result<Self> {
        let count = mebibytes.max(1).saturating_mul((1 << 20) / size_of::<Bucket>());
        Ok(Self { buckets: HugeSlice::new(count)?, kept: count, age: AtomicU8::new(0), salt: 0 })
    }

    /// Empties the TT, using all threads of the current pool.
    pub fn clear(&self) {
        self.age.store(0, Relaxed);
        os::for_each(&self.buckets, |bucket| {
            bucket.data.iter().for_each(|data| data.store(0, Relaxed));
            bucket.checks.iter().for_each(|check| check.store(0, Relaxed));
        });
    }

    /// Sets three quarters of the memory aside for the caller's use, until
    /// [`TranspositionTable::reclaim`].
    pub fn lend(&mut self) {
        self.kept = self.buckets.len() / 4;
    }

    /// The memory that is set aside, if any is.
    pub fn loan(&self) -> Option<Loan<'_>> {
        let rows = self.buckets[self.kept..].as_chunks().0;
        (!rows.is_empty()).then_some(Loan(rows))
    }

    /// Takes back what was lent, which leaves the table empty.
    pub fn reclaim(&mut self) {
        self.kept = self.buckets.len();
        self.clear();
    }

    /// Keeps apart the entries of searches whose scores have different biases. Each bias changes
    /// the check of a key and not its bucket, so a search finds only the entries of its own.
    pub fn set_bias(&mut self, units: i32) {
        self.salt = u64::from(units as u16);
    }

    /// Starts a new generation. Entries from earlier ones are replaced first.
    pub fn age(&self) {
        self.age.fetch_add(1, Relaxed);
    }

    /// UCI's `hashfull`: the thousandths of the TT that this search has written.
    pub fn hashfull(&self) -> u32 {
        let age = self.age.load(Relaxed);
        let sample =
            self.buckets[..1000].iter().flat_map(|bucket| (0..SLOTS).map(|slot| bucket.read(slot)));
        (sample.filter(|packed| packed.depth > 0 && packed.relative_age(age) == 0).count() / SLOTS)
            as u32
    }

    /// Prefetches the bucket of `key`.
    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key));
    }

    /// What is known about `position`, met at `ply`. Its move, if any, is legal.
    #[inline(always)]
    pub(super) fn probe(&self, position: &Position, ply: usize) -> TtEntry {
        let key = tt_key(position.key(), position.halfmove_clock()) ^ self.salt;
        let bucket = self.bucket(key);
        let Some(slot) = bucket.find(key) else { return TtEntry::UNKNOWN };
        let packed = bucket.read(slot);
        let best_move = Move::from_bits(packed.best_move);
        let is_ours = match best_move {
            // An illegal move shows that the entry is another position's.
            Some(mv) => position.is_legal(mv),
            None => packed.depth > 0,
        };
        if !is_ours {
            return TtEntry::UNKNOWN;
        }
        TtEntry {
            best_move,
            score: Score::from_tt(packed.score, ply, position.halfmove_clock()),
            bound: [None, Some(Bound::Lower), Some(Bound::Upper), Some(Bound::Exact)]
                [usize::from(packed.flags & 3)],
            eval: (packed.eval != NO_EVAL).then_some(packed.eval),
            depth: i32::from(packed.depth) - DEPTH_OFFSET,
            was_pv: packed.flags & 4 != 0,
        }
    }

    /// Stores `entry`, unless this search has already stored a much deeper one for the same
    /// position.
    #[inline(always)]
    pub(super) fn store(&self, position: &Position, ply: usize, entry: TtEntry) {
        let key = tt_key(position.key(), position.halfmove_clock()) ^ self.salt;
        let (bucket, age) = (self.bucket(key), self.age.load(Relaxed));
        let mut new = Packed {
            best_move: entry.best_move.map_or(0, Move::bits),
            score: entry.score.to_tt(ply),
            eval: entry.eval.unwrap_or(NO_EVAL),
            depth: (entry.depth + DEPTH_OFFSET).min(255) as u8,
            flags: entry.bound.map_or(0, |bound| bound as u8)
                | u8::from(entry.was_pv) << 2
                | age << 3,
        };
        let found = bucket.find(key);
        if let Some(slot) = found {
            let old = bucket.read(slot);
            let best_move = if new.best_move == 0 { old.best_move } else { new.best_move };
            let shallower =
                i32::from(old.depth) - i32::from(new.depth) >= 4 + 2 * i32::from(entry.was_pv);
            let keep = shallower && entry.bound != Some(Bound::Exact) && old.relative_age(age) == 0;
            new = Packed { best_move, ..if keep { old } else { new } };
        }
        let slot = match found {
            Some(slot) => slot,
            None => bucket.replacement_slot(age),
        };
        bucket.data[slot].store(bytemuck::cast(new), Relaxed);
        bucket.checks[slot].store(key as u16, Relaxed);
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[scale(key, self.kept)]
    }
}

/// Memory that the table has lent, as rows of one cache line.
#[derive(Clone, Copy)]
pub struct Loan<'a>(&'a [[Bucket; 2]]);

impl<'a> Loan<'a> {
    /// The pairs of words in the row of `key`. At first they hold what the table left there.
    #[inline(always)]
    pub fn row(self, key: u64) -> [[&'a AtomicU64; 2]; SLOTS] {
        let [first, second] = &self.0[scale(key, self.0.len())];
        std::array::from_fn(|slot| [&first.data[slot], &second.data[slot]])
    }
}

/// An index below `count`, from the high bits of `key`.
#[inline(always)]
fn scale(key: u64, count: usize) -> usize {
    if usize::BITS <= 32 {
        // The same number, without a call to multiply 128 bits.
        let carry = ((key & 0xffff_ffff) * count as u64) >> 32;
        return (((key >> 32) * count as u64 + carry) >> 32) as usize;
    }
    ((u128::from(key) * count as u128) >> 64) as usize
}

/// A position's key in the TT. Evaluations shrink as the halfmove clock rises, so the clock is
/// mixed into the key, in steps of eight plies.
#[inline(always)]
pub(super) fn tt_key(key: u64, halfmove_clock: u32) -> u64 {
    key ^ u64::from(halfmove_clock.saturating_sub(16) / 8).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(depth: i32, best_move: Option<Move>) -> TtEntry {
        let (score, bound) = (Score::mate_at(9), Some(Bound::Lower));
        TtEntry { best_move, score, bound, eval: Some(-7), depth, was_pv: false }
    }

    #[test]
    fn what_is_stored_is_found_until_the_table_is_cleared() {
        let (tt, position) = (TranspositionTable::new(1).unwrap(), Position::start());
        let stored = entry(5, position.parse_move("e4").ok());
        tt.store(&position, 2, stored);
        assert_eq!(tt.probe(&position, 2), stored);
        tt.clear();
        assert_eq!(tt.probe(&position, 2), TtEntry::UNKNOWN);
    }

    #[test]
    fn only_a_much_deeper_entry_of_this_search_stays_and_the_move_always_does() {
        let (tt, position) = (TranspositionTable::new(1).unwrap(), Position::start());
        let e4 = position.parse_move("e4").ok();
        let depth_after = |stored| {
            tt.store(&position, 0, stored);
            assert_eq!(tt.probe(&position, 0).best_move, e4);
            tt.probe(&position, 0).depth
        };
        assert_eq!(depth_after(entry(10, e4)), 10);
        assert_eq!(depth_after(entry(9, None)), 9);
        assert_eq!(depth_after(entry(1, None)), 9);
        tt.age();
        assert_eq!(depth_after(entry(1, None)), 1);
    }
}
