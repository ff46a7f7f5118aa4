//! The sorted runs of a book. A sound book is one run, and each entry that is out of order begins
//! another. Searching every run finds every entry, wherever the disorder lies.

use std::io::Read;
use std::ops::Range;

use super::{BookError, ENTRY_BYTES, Entry};

/// Each run may cost a binary search on disk, and a look-up must stay quick.
const MOST_RUNS: usize = 1024;
/// In a file that is not a book, about every second entry is out of order. A book is accepted with
/// up to one in four.
const ENTRIES_FOR_EACH_BREAK: u64 = 4;

/// Consecutive entries whose keys never fall.
pub struct Run {
    pub entries: Range<u64>,
    pub first_key: u64,
    pub last_key: u64,
}

/// Reads `count` entries and splits them into runs, or refuses them if they are too disordered.
pub fn find(mut reader: impl Read, count: u64) -> Result<Vec<Run>, BookError> {
    let mut runs = Vec::<Run>::new();
    for index in 0..count {
        let key = Entry::read(&mut reader)?.key;
        match runs.last_mut().filter(|run| run.last_key <= key) {
            Some(run) => (run.entries.end, run.last_key) = (index + 1, key),
            None => runs.push(Run { entries: index..index + 1, first_key: key, last_key: key }),
        }
        if runs.len() > MOST_RUNS || (runs.len() as u64 - 1) * ENTRIES_FOR_EACH_BREAK > count {
            return Err(BookError::Unsorted(runs[0].entries.end * ENTRY_BYTES));
        }
    }
    Ok(runs)
}
