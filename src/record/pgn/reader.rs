//! Reading the games of a stream one at a time.

use std::io::BufRead;

use super::outline::{self, Outline};
use super::tokens::line_ends;
use super::{Entry, parse};
use crate::io::{Lines, lines};
use crate::record::{Error, GameTree};

/// The most text in a line or in a game.
const MAX_BYTES: usize = 16 << 20;
/// Where a game ends can depend on what follows it, so this much is read beyond each game.
const LOOKAHEAD: usize = 64 << 10;

/// Reads the games of a PGN file, in any common encoding. Only one game at a time is in memory.
///
/// A game that is broken, or is not chess or Chess960, is reported as [`Error::Unreadable`], and the
/// next is read as usual. A move that cannot be played in a variation does not break the game: that
/// move and the rest of its variation become a comment. Headings and comments that stand before a
/// game's tags belong to no game, and are skipped.
///
/// A game may have up to 250,000 moves with its variations. A game or a line of more than 16 MiB
/// may end the reading.
pub struct PgnReader<R> {
    /// The input, until it ends.
    lines: Option<Lines<R>>,
    buffer: String,
    /// Where the unread part of the buffer starts, and the number of the line there.
    at: usize,
    line_at: usize,
    line: usize,
}

impl<R: BufRead> PgnReader<R> {
    /// A reader at the start of `input`.
    pub fn new(input: R) -> Self {
        let lines = Some(lines(input, MAX_BYTES));
        Self { lines, buffer: String::new(), at: 0, line_at: 1, line: 0 }
    }

    /// The first line of the game that was read last, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    fn read(&mut self) -> Result<Option<GameTree>, Error> {
        let Some(outline) = self.next_outline()? else { return Ok(None) };
        let (text, from, first_line) = (&self.buffer, self.at, self.line_at);
        let line_of = |offset| first_line + line_ends(&text[from..offset]);
        (self.line, self.line_at) = (line_of(outline.span.start), line_of(outline.end));
        self.at = outline.end;
        parse::tree(Entry { text, outline: &outline }).map(Some).map_err(|fault| {
            Error::Unreadable {
                line: line_of(fault.at),
                cause: fault.cause,
                text: text[outline.span.start..outline.end].trim().into(),
            }
        })
    }

    fn next_outline(&mut self) -> Result<Option<Outline>, Error> {
        loop {
            let outline = outline::next(&self.buffer, self.at);
            let is_whole = |outline: &Outline| outline.end + LOOKAHEAD <= self.buffer.len();
            if self.lines.is_none() || outline.as_ref().is_some_and(is_whole) {
                return Ok(outline);
            }
            self.fill_buffer().inspect_err(|_| self.buffer.clear())?;
        }
    }

    /// Doubles the unread text, so that a long game is scanned only a few times.
    fn fill_buffer(&mut self) -> Result<(), Error> {
        self.buffer.drain(..std::mem::take(&mut self.at));
        let Some(mut lines) = self.lines.take() else { return Ok(()) };
        if self.buffer.len() > MAX_BYTES + LOOKAHEAD {
            return Err(Error::too_long(self.line_at));
        }
        let wanted = 2 * self.buffer.len().max(LOOKAHEAD);
        while self.buffer.len() < wanted {
            let Some(line) = lines.next().transpose()? else { return Ok(()) };
            if line.too_long {
                return Err(Error::too_long(line.number));
            }
            self.buffer.extend([&line.text, "\n"]);
        }
        self.lines = Some(lines);
        Ok(())
    }
}

impl<R: BufRead> Iterator for PgnReader<R> {
    type Item = Result<GameTree, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}
