//! Reading the games of a stream one at a time.

use std::io::BufRead;

use super::{Note, Part, Parts};
use crate::record::{CodePage, Error, GameTree};

/// Reads the games of a PGN file, in any common encoding, plain or compressed with gzip or zstd.
/// Only one game at a time is in memory.
///
/// A game that is broken, has a move in its main line that cannot be played, or is not chess or
/// Chess960, is reported as [`Error::Unreadable`], and the next is read as usual. A blemish that
/// leaves the moves in no doubt, such as a stray `)`, does not break the game. Nor does a move that
/// cannot be played in a variation: that move and the rest of its variation become a comment.
/// Headings and comments that stand before a game's tags belong to no game, and are skipped.
///
/// A game may have up to 4 MiB of text, 1 MiB in a comment, and 250,000 moves with its variations.
pub struct PgnReader<R> {
    parts: Parts<R>,
    line: usize,
    code_page: Option<CodePage>,
}

impl<R: BufRead> PgnReader<R> {
    /// A reader at the start of `input`.
    pub fn new(input: R) -> Self {
        Self { parts: Parts::new(input), line: 0, code_page: None }
    }

    /// The first line of the game that was read last, or that of its fault, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The code page, once the file has turned out not to be UTF-8. Only the first call gives it.
    pub fn take_code_page(&mut self) -> Option<CodePage> {
        self.code_page.take()
    }
}

impl<R: BufRead> Iterator for PgnReader<R> {
    type Item = Result<GameTree, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let (Note { line, cause }, text) = loop {
            match self.parts.next()? {
                Err(error) => return Some(Err(error.into())),
                Ok(Part::Text(_)) => {}
                Ok(Part::CodePage(code_page)) => self.code_page = Some(code_page),
                Ok(Part::PassedOver(note, text)) => {
                    self.line = note.line;
                    break (note, text);
                }
                Ok(Part::Game(game)) => {
                    self.line = game.line;
                    let Some(stop) = game.stop else { return Some(Ok(game.tree)) };
                    break (stop, game.text);
                }
            }
        };
        Some(Err(Error::Unreadable { line, cause, text: text.trim_end().into() }))
    }
}
