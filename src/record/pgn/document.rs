//! A whole PGN file in memory, to be edited and saved.

use std::io::{self, ErrorKind, Read};
use std::iter::successors;
use std::path::Path;

use super::outline::{self, Outline};
use super::{Entry, Fault, edit, tokens};
use crate::io::{CodePage, Edit, Text};
use crate::record::GameTree;

/// Each save reads and writes the whole file, so its size has a limit.
const MAX_MEBIBYTES: usize = 16;
const MAX_BYTES: usize = MAX_MEBIBYTES << 20;
/// The largest file holds fewer real games than this. The limit bounds the memory for the outlines,
/// which for tiny games is far more than their text.
const MAX_GAMES: usize = 200_000;

/// A file's text, and where its games are.
#[derive(Debug)]
pub struct Document {
    text: Text,
    outlines: Vec<Outline>,
}

impl Document {
    /// Reads a file. One that does not exist yet is empty.
    pub fn open(path: &Path) -> io::Result<Self> {
        let mut bytes = Vec::new();
        match crate::io::open(path) {
            Ok(file) => _ = file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?,
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
        Self::new(bytes)
    }

    /// Finds the games in `bytes`. It fails only for an archive, and past a limit.
    pub fn new(bytes: Vec<u8>) -> io::Result<Self> {
        if bytes.len() > MAX_BYTES {
            return Err(io::Error::other(format!(
                "games are saved only in files of up to {MAX_MEBIBYTES} MiB; choose another"
            )));
        }
        crate::io::refuse_archive(&bytes)?;
        let text = Text::new(bytes);
        let next = |from| outline::next(text.as_str(), from);
        let outlines =
            Vec::from_iter(successors(next(0), |last| next(last.end)).take(MAX_GAMES + 1));
        if outlines.len() > MAX_GAMES {
            return Err(io::Error::other(format!("there are over {MAX_GAMES} games")));
        }
        Ok(Self { text, outlines })
    }

    /// The file's bytes.
    pub fn as_bytes(&self) -> &[u8] {
        self.text.as_bytes()
    }

    /// The code page that the file is read in, if any.
    pub fn code_page(&self) -> Option<CodePage> {
        self.text.code_page()
    }

    /// The games in their order, with the broken ones and any text that is no game.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = Entry<'_>> + ExactSizeIterator {
        self.outlines.iter().map(|outline| Entry { text: self.text.as_str(), outline })
    }

    /// The line of a fault that was found in this document.
    pub fn line_of(&self, fault: &Fault) -> usize {
        1 + tokens::line_ends(&self.text.as_str()[..fault.at])
    }

    /// The document after `edits`. Every other byte stays.
    pub fn edited(&self, edits: Vec<Edit>) -> io::Result<Self> {
        Self::new(self.text.edited(edits))
    }

    /// The document with `game` added at the end.
    pub fn with_game(&self, game: &GameTree) -> io::Result<Self> {
        self.edited(vec![edit::append(self.text.as_str(), self.entries().next_back(), game)])
    }
}
