//! Opening books in the Polyglot format: entries of 16 bytes, sorted by the key of their position.

mod key;
#[cfg(test)]
pub mod tests;

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use fastrand::Rng;

pub use self::key::key;
use crate::chess::{Kind, Move, Position, Square};

const ENTRY_BYTES: u64 = 16;
/// The whole book is checked when it is opened, which must not keep a GUI waiting for long.
const MOST_GIBIBYTES: u64 = 2;
/// A look-up must be quick even in a damaged book. No position has nearly so many moves.
const MOST_ENTRIES_OF_ONE_POSITION: usize = 4096;

/// Why a file cannot serve as a book.
#[derive(Debug, thiserror::Error)]
pub enum BookError {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("it is larger than {MOST_GIBIBYTES} GiB")]
    TooLarge,
    #[error("it holds no moves")]
    Empty,
    #[error("it is cut short or not a Polyglot book: {0} bytes are no whole number of entries")]
    Ragged(u64),
    #[error("it is damaged or not a Polyglot book: the entry at byte {0} is out of order")]
    Unsorted(u64),
}

/// An open book. It stays on disk, since books can be far larger than the hash table.
pub struct Book {
    file: File,
    entries: u64,
}

impl Book {
    /// Opens the book at `path`, and checks all that the format allows to be checked.
    pub fn open(path: &Path) -> Result<Self, BookError> {
        let file = crate::io::open(path)?;
        let bytes = file.metadata()?.len();
        if bytes > MOST_GIBIBYTES << 30 {
            return Err(BookError::TooLarge);
        } else if bytes % ENTRY_BYTES != 0 {
            return Err(BookError::Ragged(bytes));
        }
        let book = Self { file, entries: bytes / ENTRY_BYTES };
        let (mut reader, mut last_key) = (BufReader::new(&book.file), 0);
        for index in 0..book.entries {
            let key = Entry::read(&mut reader)?.key;
            if key < std::mem::replace(&mut last_key, key) {
                return Err(BookError::Unsorted(index * ENTRY_BYTES));
            }
        }
        // Key 0 marks a header.
        if last_key == 0 { Err(BookError::Empty) } else { Ok(book) }
    }

    /// One of the book's legal moves, each as often as its weight says.
    pub fn choose(&self, position: &Position, random: &mut Rng) -> Option<Move> {
        // A file that has become unreadable knows no more moves.
        let moves = self.moves(position).ok()?;
        let total: u64 = moves.iter().map(|&(_, weight)| weight).sum();
        let mut lot = random.u64(..total.max(1));
        for (mv, weight) in moves {
            match lot.checked_sub(weight) {
                Some(rest) => lot = rest,
                None => return Some(mv),
            }
        }
        None
    }

    /// The legal moves that are filed under `position`, with their weights.
    fn moves(&self, position: &Position) -> io::Result<Vec<(Move, u64)>> {
        let (key, mut moves) = (key(position), Vec::new());
        for index in (self.first_not_below(key)?..self.entries).take(MOST_ENTRIES_OF_ONE_POSITION) {
            let entry = self.entry(index)?;
            if entry.key != key {
                break;
            }
            moves.extend(entry.legal_move(position).map(|mv| (mv, entry.weight.into())));
        }
        Ok(moves)
    }

    fn first_not_below(&self, key: u64) -> io::Result<u64> {
        let (mut low, mut high) = (0, self.entries);
        while low < high {
            let middle = low.midpoint(high);
            if self.entry(middle)?.key < key {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        Ok(low)
    }

    fn entry(&self, index: u64) -> io::Result<Entry> {
        (&self.file).seek(SeekFrom::Start(index * ENTRY_BYTES))?;
        Entry::read(&self.file)
    }
}

struct Entry {
    key: u64,
    /// From the lowest bit: six for the target, six for the origin, and the kind promoted to.
    mv: u16,
    weight: u16,
}

impl Entry {
    fn read(mut reader: impl Read) -> io::Result<Self> {
        let mut bytes = [0; ENTRY_BYTES as usize];
        reader.read_exact(&mut bytes)?;
        let bits = u128::from_be_bytes(bytes);
        Ok(Self { key: (bits >> 64) as u64, mv: (bits >> 48) as u16, weight: (bits >> 32) as u16 })
    }

    fn legal_move(&self, position: &Position) -> Option<Move> {
        let [to, from] = [self.mv, self.mv >> 6].map(|bits| Square::ALL[usize::from(bits & 63)]);
        let promotion = match usize::from(self.mv >> 12) {
            0 => None,
            kind => Some(*Kind::ALL.get(kind)?),
        };
        let legal = position.legal_moves();
        let moves = || legal.iter().filter(|mv| mv.from() == from && mv.promotion() == promotion);
        // The format castles onto the rook, as `Move` does, but some books name the king's target.
        let castling = || moves().find(|mv| mv.is_castling() && mv.castling_targets().0 == to);
        moves().find(|mv| mv.to() == to).or_else(castling).copied()
    }
}
