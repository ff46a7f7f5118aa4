//! The solver's own transposition table, kept in memory that the caller lends.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::numbers::{Finding, LIMIT, ProofNumbers};
use crate::cpu::prefetch;

/// Three slots of two words each: a tag made from the key, and a record.
pub type Row<'a> = [[&'a AtomicU64; 2]; 3];

/// A block of memory that the solver is lent. It may hold old data at the start.
pub trait Memory {
    /// The row that the high bits of `key` select.
    fn row(&self, key: u64) -> Row<'_>;
}

/// The low bits of every tag, which tell the solver's entries from old data. They push out only
/// high bits of the key, which have already selected the row.
const MARK: u64 = 0xA5B;
const MARK_BITS: u32 = 12;

/// A finding in 64 bits. A proof number of 0 means mate, and a disproof number of 0 means no mate.
#[derive(Clone, Copy)]
struct Record(u64);

impl Record {
    #[inline(always)]
    fn new(finding: Finding, plies: u8, work: u8) -> Self {
        let (proof, disproof, plies) = match finding {
            Finding::Mate(length) => (0, 1, length),
            Finding::NoMate => (1, 0, plies),
            Finding::Open(numbers) => (numbers.proof, numbers.disproof, plies),
        };
        let numbers = u64::from(proof) << 24 | u64::from(disproof);
        Self(numbers << 16 | u64::from(plies) << 8 | u64::from(work))
    }

    #[inline(always)]
    fn plies(self) -> u8 {
        (self.0 >> 8) as u8
    }

    /// The logarithm of the nodes that were spent on it.
    #[inline(always)]
    fn work(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    fn finding(self) -> Finding {
        match ((self.0 >> 40) as u32, (self.0 >> 16) as u32 & LIMIT) {
            (0, _) => Finding::Mate(self.plies()),
            (_, 0) => Finding::NoMate,
            (proof, disproof) => Finding::Open(ProofNumbers { proof, disproof }),
        }
    }
}

/// Findings by position and plies. The whole key is compared.
pub struct Store<M>(pub M);

impl<M: Memory> Store<M> {
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.0.row(key)[0][0]);
    }

    /// What is stored about a mate within `plies`. If nothing is, the node is unsolved and has the
    /// numbers `guess`.
    #[inline(always)]
    pub fn get(&self, key: u64, plies: u8, mut guess: ProofNumbers) -> Finding {
        let (mut exact, mut shortest) = (None, None);
        for [tag, record] in self.0.row(key) {
            if tag.load(Relaxed) != tag_of(key) {
                continue;
            }
            let record = Record(record.load(Relaxed));
            match record.finding() {
                Finding::Mate(length) if length <= plies => {
                    shortest = Some(length.min(shortest.unwrap_or(length)));
                }
                Finding::NoMate if record.plies() >= plies => return Finding::NoMate,
                Finding::Open(numbers) if record.plies() == plies => exact = Some(numbers),
                // A mate that is hard to prove with more plies is no easier with fewer.
                Finding::Open(numbers) if record.plies() > plies => {
                    guess.proof = guess.proof.max(numbers.proof);
                }
                _ => {}
            }
        }
        shortest.map_or(Finding::Open(exact.unwrap_or(guess)), Finding::Mate)
    }

    /// Stores a finding that took `nodes`. It replaces the same node's entry, or else the one that
    /// took the least work.
    #[inline(always)]
    pub fn put(&self, key: u64, plies: u8, finding: Finding, nodes: u64) {
        let row = self.0.row(key);
        let (mut victim, mut least, mut work) = (row[0], u8::MAX, (nodes + 2).ilog2() as u8);
        for slot @ [tag, record] in row {
            let (tag, record) = (tag.load(Relaxed), Record(record.load(Relaxed)));
            if tag == tag_of(key) && record.plies() == plies {
                (victim, work) = (slot, work.max(record.work()));
                break;
            }
            let worth = if tag % (1 << MARK_BITS) == MARK { record.work() } else { 0 };
            if worth < least {
                (victim, least) = (slot, worth);
            }
        }
        victim[0].store(tag_of(key), Relaxed);
        victim[1].store(Record::new(finding, plies, work).0, Relaxed);
    }
}

#[inline(always)]
fn tag_of(key: u64) -> u64 {
    key << MARK_BITS | MARK
}
