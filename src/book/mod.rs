//! Opening books in the Polyglot format: entries of 16 bytes, sorted by the key of their position.

mod key;
mod runs;
#[cfg(test)]
pub mod tests;

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use fastrand::Rng;

use self::key::game_key;
use self::runs::Run;
use crate::chess::{Game, Kind, Move, Position, Square};

const ENTRY_BYTES: u64 = 16;
/// The whole book is checked when it is opened, which must not keep a GUI waiting for long.
const MOST_GIBIBYTES: u64 = 2;
/// A cap that keeps look-ups quick in a damaged book. No real position has nearly so many moves.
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
    #[error(
        "it is damaged or not a Polyglot book: too many entries are out of order, the first at byte {0}"
    )]
    Unsorted(u64),
}

/// An open book. It stays on disk, since books can be far larger than the hash table.
pub struct Book {
    file: File,
    runs: Vec<Run>,
}

impl Book {
    /// Opens the book at `path`, and reads it once to check its size and order.
    pub fn open(path: &Path) -> Result<Self, BookError> {
        let file = crate::io::open(path)?;
        let bytes = file.metadata()?.len();
        if bytes > MOST_GIBIBYTES << 30 {
            return Err(BookError::TooLarge);
        } else if bytes % ENTRY_BYTES != 0 {
            return Err(BookError::Ragged(bytes));
        }
        let runs = runs::find(BufReader::new(&file), bytes / ENTRY_BYTES)?;
        // Key 0 marks a header.
        if runs.iter().all(|run| run.last_key == 0) {
            Err(BookError::Empty)
        } else {
            Ok(Self { file, runs })
        }
    }

    /// Chooses one of the book's legal moves at random, in proportion to their weights.
    pub fn choose_in(&self, game: &Game, random: &mut Rng) -> Option<Move> {
        // If the file can no longer be read, the engine is simply out of book.
        let moves = self.moves(game).ok()?;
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

    /// As [`Book::choose_in`], for a position without a history.
    #[cfg(any(test, feature = "fuzz"))]
    pub fn choose(&self, position: &Position, random: &mut Rng) -> Option<Move> {
        self.choose_in(&Game::new(*position), random)
    }

    /// The legal moves that the book has for the game's position, with their weights.
    fn moves(&self, game: &Game) -> io::Result<Vec<(Move, u64)>> {
        let weighted =
            |entry: Entry| Some((entry.legal_move(game.position())?, entry.weight.into()));
        Ok(self.entries_with(game_key(game))?.into_iter().filter_map(weighted).collect())
    }

    fn entries_with(&self, key: u64) -> io::Result<Vec<Entry>> {
        let mut found = Vec::new();
        for run in self.runs.iter().filter(|run| (run.first_key..=run.last_key).contains(&key)) {
            let rest = self.first_not_below(key, run.entries.clone())?..run.entries.end;
            for index in rest.take(MOST_ENTRIES_OF_ONE_POSITION - found.len()) {
                match self.entry(index)? {
                    entry if entry.key == key => found.push(entry),
                    _ => break,
                }
            }
        }
        Ok(found)
    }

    /// Binary search for the first of `entries` whose key is at least `key`.
    fn first_not_below(&self, key: u64, entries: Range<u64>) -> io::Result<u64> {
        let Range { start: mut low, end: mut high } = entries;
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

/// The Polyglot key of a position without a history.
#[cfg(any(test, feature = "fuzz"))]
pub fn key(position: &Position) -> u64 {
    game_key(&Game::new(*position))
}

struct Entry {
    key: u64,
    /// From the lowest bit up: six bits for the target square, six for the start square, and three
    /// for the promotion.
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
        // The format writes castling as the king taking its rook, as `Move` does. Some books give
        // the king's target square instead.
        let castling = || moves().find(|mv| mv.is_castling() && mv.castling_targets().0 == to);
        moves().find(|mv| mv.to() == to).or_else(castling).copied()
    }
}
