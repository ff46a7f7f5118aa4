//! Moving the TT's entries out as bytes, and back into a table of any size.

use std::sync::atomic::Ordering::Relaxed;

use super::{Bucket, NO_EVAL, Packed, SLOTS, TranspositionTable};
use crate::search::Score;

const ENTRY_BYTES: usize = 10;
/// The flags that are kept: the bound and `was_pv`. The age means nothing to another table.
const LASTING_FLAGS: u8 = 7;

/// One bucket in a form that is the same on every machine. Hash files hold these, so a change to
/// this form, or to the keys, needs a new version of that file.
pub type BucketBytes = [[u8; ENTRY_BYTES]; SLOTS];

impl TranspositionTable {
    /// The number of entries in use.
    pub fn entry_count(&self) -> usize {
        let depths = |bucket: &Bucket| [0, 1, 2].map(|slot| bucket.read(slot).depth);
        self.buckets.iter().flat_map(depths).filter(|&depth| depth > 0).count()
    }

    /// Makes this table the same as `other`, which has the same size.
    #[cfg(feature = "train")]
    pub fn copy_from(&self, other: &Self) {
        self.age.store(other.age.load(Relaxed), Relaxed);
        for (own, other) in self.buckets.iter().zip(&other.buckets[..]) {
            for slot in 0..SLOTS {
                own.data[slot].store(other.data[slot].load(Relaxed), Relaxed);
                own.checks[slot].store(other.checks[slot].load(Relaxed), Relaxed);
            }
        }
    }

    /// Every bucket, in order.
    pub fn export(&self) -> impl ExactSizeIterator<Item = BucketBytes> {
        self.buckets.iter().map(|bucket| {
            std::array::from_fn(|slot| encode(bucket.checks[slot].load(Relaxed), bucket.read(slot)))
        })
    }

    /// Adds the entries of bucket `index` of a table that had `count` buckets.
    ///
    /// An entry does not hold its whole key, but its bucket tells the range that the key lies in.
    /// So it is copied to each bucket of this table whose range overlaps that one.
    ///
    /// Static evaluations are dropped. They may be another network's, and are quick to make again.
    pub fn import(&self, index: u64, count: u64, bytes: &BucketBytes) {
        let [index, count, own] = [index, count, self.buckets.len() as u64].map(u128::from);
        let (first, end) = (index * own / count, ((index + 1) * own).div_ceil(count));
        for (check, entry) in bytes.iter().map(decode).filter(|(_, entry)| entry.is_sound()) {
            for bucket in &self.buckets[first as usize..end as usize] {
                bucket.keep_if_deeper(check, Packed { eval: NO_EVAL, ..entry });
            }
        }
    }
}

impl Bucket {
    fn keep_if_deeper(&self, check: u16, entry: Packed) {
        let slot = self.find(check.into()).unwrap_or_else(|| self.replacement_slot(0));
        if entry.depth > self.read(slot).depth {
            self.data[slot].store(bytemuck::cast(entry), Relaxed);
            self.checks[slot].store(check, Relaxed);
        }
    }
}

impl Packed {
    /// Whether a search could have written this. The search relies on these ranges.
    fn is_sound(self) -> bool {
        self.depth > 0 && i32::from(self.score).abs() < Score::INFINITE.units()
    }
}

fn encode(
    check: u16,
    Packed { best_move, score, eval, depth, flags }: Packed,
) -> [u8; ENTRY_BYTES] {
    let [check, best_move, score, eval] =
        [check, best_move, score as u16, eval as u16].map(u16::to_le_bytes);
    bytemuck::cast([check, best_move, score, eval, [depth, flags & LASTING_FLAGS]])
}

fn decode(bytes: &[u8; ENTRY_BYTES]) -> (u16, Packed) {
    let [words @ .., [depth, flags]]: [[u8; 2]; 5] = bytemuck::cast(*bytes);
    let [check, best_move, score, eval] = words.map(u16::from_le_bytes);
    let (score, eval, flags) = (score as i16, eval as i16, flags & LASTING_FLAGS);
    (check, Packed { best_move, score, eval, depth, flags })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;
    use crate::chess::testing::{game, random_game};
    use crate::search::Bound;
    use crate::search::transposition::TtEntry;

    fn copy(source: &TranspositionTable, mebibytes: usize) -> TranspositionTable {
        let (target, count) = (TranspositionTable::new(mebibytes).unwrap(), source.export().len());
        (0..).zip(source.export()).for_each(|(at, bytes)| target.import(at, count as u64, &bytes));
        target
    }

    #[test]
    fn every_entry_is_found_in_a_table_of_another_size() {
        let (source, plies) = (TranspositionTable::new(3).unwrap(), random_game(2));
        for (depth, (position, mv)) in (1..60).cycle().zip(&plies) {
            let (score, bound) = (Score::estimate(-depth), Some(Bound::Upper));
            let best_move = Some(*mv);
            source.age();
            let entry = TtEntry { best_move, score, bound, eval: Some(-7), depth, was_pv: true };
            source.store(position, 0, entry);
        }
        for target in [1, 2, 3, 7].map(|mebibytes| copy(&source, mebibytes)) {
            for (position, _) in &plies {
                assert_ne!(target.probe(position, 0), TtEntry::UNKNOWN);
                let expected = TtEntry { eval: None, ..source.probe(position, 0) };
                assert_eq!(target.probe(position, 0), expected);
            }
        }
    }

    #[test]
    fn the_entries_of_a_stored_file_are_found_by_their_positions() {
        let file = zstd::decode_all(&include_bytes!("../../../tests/stored/hash-1.zst")[..]);
        let (file, tt) = (file.unwrap(), TranspositionTable::new(2).unwrap());
        let buckets: &[BucketBytes] = bytemuck::cast_slice(&file[24..file.len() - 4]);
        (0..).zip(buckets).for_each(|(at, bytes)| tt.import(at, buckets.len() as u64, bytes));
        let found = ["e4 c5", "e4 c5 Nf3", "e4 c5 Nf3 Nc6 d4"].map(|moves| {
            let position = *game(&Position::start().fen(), moves).position();
            let TtEntry { best_move, score, depth, eval, .. } = tt.probe(&position, 0);
            format!("{} {} {depth} {eval:?}", position.san(best_move.unwrap()), score.units())
        });
        assert_eq!(found, ["Nf3 29 7 None", "Nc6 -29 5 None", "cxd4 -29 3 None"]);
    }

    #[test]
    fn a_crowded_bucket_keeps_the_deepest_sound_entries() {
        let tt = TranspositionTable::new(1).unwrap();
        for (check, depth, score) in [(1, 5, 0), (2, 9, 0), (3, 2, 0), (4, 7, 0), (5, 30, i16::MAX)]
        {
            let entry = Packed { best_move: 0, score, eval: 0, depth, flags: 0 };
            tt.import(0, 1 << 20, &[encode(check, entry); SLOTS]);
        }
        assert_eq!(tt.export().next().unwrap().map(|bytes| decode(&bytes).0), [1, 2, 4]);
        assert_eq!(tt.entry_count(), 3);
    }

    /// Files that users have saved depend on these bytes and on the keys.
    #[test]
    fn the_bytes_of_an_entry_stay_the_same() {
        let (tt, position) = (TranspositionTable::new(1).unwrap(), Position::start());
        let (best_move, score) = (position.parse_move("e4").ok(), Score::estimate(258));
        let bound = Some(Bound::Exact);
        let entry = TtEntry { best_move, score, bound, eval: Some(-2), depth: 9, was_pv: true };
        tt.store(&position, 0, entry);
        let found = tt.export().enumerate().find(|(_, bytes)| bytes[0] != [0; ENTRY_BYTES]);
        assert_eq!(
            found.map(|(at, bytes)| (at, bytes[0])),
            Some((18630, [48, 64, 12, 39, 2, 1, 254, 255, 11, 7]))
        );
    }
}
