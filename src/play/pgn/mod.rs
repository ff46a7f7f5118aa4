//! The PGN file that games are saved in and resumed from.
//!
//! A save changes only the moves and the result of one game, in the file's own text, so all else
//! stays byte for byte. That needs the place of every token, and a refusal of any that cannot be
//! read. The crate `pgn-reader` gives neither, which is why the reader is our own.

mod disk;
mod encoding;
mod entry;
#[cfg(any(test, feature = "fuzz"))]
pub mod fuzz;
mod resume;
#[cfg(test)]
mod tests;
mod tokens;
mod write;

use std::io;
use std::path::{Path, PathBuf};

use self::encoding::Encoding;
use self::entry::Entry;
use super::record::Record;
use crate::chess::{Move, Position};

/// The name that marks Rokade's side in a game's tags.
const ROKADE: &str = "Rokade";

/// Why a file cannot be read or saved.
#[derive(Debug, thiserror::Error)]
#[error("{}{}: {cause}", path.display(), line.map_or(String::new(), |line| format!(", line {line}")))]
pub struct Error {
    path: PathBuf,
    line: Option<usize>,
    cause: String,
}

/// Something wrong at a byte of a file's text.
#[derive(Debug)]
struct Fault {
    at: usize,
    cause: String,
}

impl Fault {
    fn new(at: usize, cause: impl Into<String>) -> Self {
        Self { at, cause: cause.into() }
    }
}

/// Where a save has put the game.
#[derive(Debug, PartialEq, Eq)]
pub enum Saved {
    /// Where it belongs.
    InPlace,
    /// At the end of the file, because its old place holds text that would have been lost.
    AsCopy,
}

/// The present game as the file had it last. The file is read anew for each save, since another
/// program may have changed it, and this is how the game is found again.
#[derive(Debug)]
struct Stored {
    index: usize,
    text: String,
    moves: Vec<Move>,
}

impl Stored {
    fn new(text: &str, entries: &[Entry], index: usize, record: &Record) -> Self {
        let moves = record.plies().iter().map(|ply| ply.1).collect();
        Self { index, text: text[entries[index].span.clone()].into(), moves }
    }

    fn find(&self, text: &str, entries: &[Entry]) -> Option<usize> {
        let copies =
            (0..entries.len()).filter(|&index| text[entries[index].span.clone()] == self.text);
        copies.min_by_key(|index| index.abs_diff(self.index))
    }

    /// How many of the stored moves `record` still has.
    fn kept(&self, record: &Record) -> usize {
        self.moves.iter().zip(record.plies()).take_while(|(mv, ply)| **mv == ply.1).count()
    }
}

/// A PGN file, and the game in it that is being played.
#[derive(Debug)]
pub struct Archive {
    path: PathBuf,
    stored: Option<Stored>,
    /// Whether the last save failed.
    behind: bool,
}

impl Archive {
    /// Opens a file, which need not exist, and gives its last unfinished game. With `start`, only a
    /// game from that position will do.
    pub fn open(path: &Path, start: Option<&Position>) -> Result<(Self, Option<Record>), Error> {
        let mut archive = Self { path: path.into(), stored: None, behind: false };
        let (_, text, entries) = archive.load()?;
        let mut resumed = None;
        for (index, entry) in entries.iter().enumerate().rev() {
            resumed =
                resume::resume(&text, entry, start).map_err(|fault| archive.fault(&text, fault))?;
            if let Some(record) = &resumed {
                archive.stored = Some(Stored::new(&text, &entries, index, record));
                break;
            }
        }
        disk::check_writable(path).map_err(|error| archive.failure(&error))?;
        Ok((archive, resumed))
    }

    /// The file's name as the player gave it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Brings the file up to date with `record`. A game is not added before it has a move.
    pub fn save(&mut self, record: &Record) -> Result<Saved, Error> {
        if self.stored.is_none() && record.plies().is_empty() {
            return Ok(Saved::InPlace);
        }
        self.behind = true;
        let _lock = disk::lock(&self.path);
        let (encoding, mut text, entries) = self.load()?;
        let index = self.stored.as_ref().and_then(|stored| {
            let index = stored.find(&text, &entries)?;
            write::revise(&mut text, &entries[index], stored.kept(record), record).then_some(index)
        });
        if index.is_none() {
            write::append(&mut text, record);
        }
        // What cannot be read back is never written.
        let entries = entry::read(&text).map_err(|fault| self.fault(&text, fault))?;
        disk::replace(&self.path, &encoding.encode(&text)).map_err(|error| self.failure(&error))?;
        let saved =
            if index.is_none() && self.stored.is_some() { Saved::AsCopy } else { Saved::InPlace };
        self.stored =
            Some(Stored::new(&text, &entries, index.unwrap_or(entries.len() - 1), record));
        self.behind = false;
        Ok(saved)
    }

    /// Saves if the last save failed.
    pub fn catch_up(&mut self, record: &Record) -> Result<(), Error> {
        if self.behind { self.save(record).map(drop) } else { Ok(()) }
    }

    /// Makes way for a new game. An unfinished one against Rokade is marked, never to be resumed.
    pub fn close_game(&mut self, record: &Record) -> Result<(), Error> {
        let caught_up = self.catch_up(record);
        let stored = self.stored.take().filter(|_| record.ending().is_none());
        self.behind = false;
        caught_up?;
        let Some(stored) = stored else { return Ok(()) };
        let _lock = disk::lock(&self.path);
        let (encoding, mut text, entries) = self.load()?;
        if stored
            .find(&text, &entries)
            .is_some_and(|index| write::abandon(&mut text, &entries[index]))
        {
            disk::replace(&self.path, &encoding.encode(&text))
                .map_err(|error| self.failure(&error))?;
        }
        Ok(())
    }

    fn load(&self) -> Result<(Encoding, String, Vec<Entry>), Error> {
        let bytes = disk::read(&self.path).map_err(|error| self.failure(&error))?;
        let (encoding, text) = Encoding::decode(bytes);
        let entries = entry::read(&text).map_err(|fault| self.fault(&text, fault))?;
        Ok((encoding, text, entries))
    }

    fn fault(&self, text: &str, fault: Fault) -> Error {
        let before = &text[..fault.at];
        let line = 1 + before.matches(['\r', '\n']).count() - before.matches("\r\n").count();
        Error { path: self.path.clone(), line: Some(line), cause: fault.cause }
    }

    fn failure(&self, error: &io::Error) -> Error {
        Error { path: self.path.clone(), line: None, cause: error.to_string() }
    }
}
