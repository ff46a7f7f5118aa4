//! Cutting a stream into its games and the text between them, in bounded memory.

use std::fmt;
use std::io::{self, BufRead};

use super::outline::{self, Outline};
use super::{Entry, Fault, between};
use crate::io::{Chunks, CodePage};
use crate::record::GameTree;

/// The most text in a game. A line has no limit of its own.
const MAX_GAME_MEBIBYTES: usize = 4;
const MAX_GAME_BYTES: usize = MAX_GAME_MEBIBYTES << 20;
/// Input with no game in this much text is taken to be endless.
const MAX_SKIPPED_GIBIBYTES: usize = 1;
/// Where a game ends can depend on what follows it, so this much is read beyond each game.
const LOOKAHEAD: usize = 64 << 10;

/// A part of a PGN file. The texts of all parts are the file, but for the white space between games.
pub enum Part {
    Game(Box<ReadGame>),
    /// A game that cannot be read, and its text. Of one that is too long, the rest follows as `Text`.
    PassedOver(Note, String),
    /// Other text, ready to be written between games.
    Text(String),
    /// The file is read in this code page. It comes once, before any text that depends on it.
    CodePage(CodePage),
}

/// A game that has been read, as far as its moves can be played.
pub struct ReadGame {
    pub tree: GameTree,
    /// Its first line.
    pub line: usize,
    /// Its text, and the blank line that ends it.
    pub text: String,
    /// Why the main line stops early. The rest of the text is then a comment on its last move.
    pub stop: Option<Note>,
    /// What is wrong with the text, but leaves the moves in no doubt.
    pub blemishes: Vec<Note>,
}

/// Something wrong on a line, which is counted from 1.
#[derive(Clone, Debug)]
pub struct Note {
    pub line: usize,
    pub cause: String,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

/// The parts of a PGN file. Nothing follows an error.
pub struct Parts<R> {
    input: Chunks<R>,
    /// Text whose lines all end in LF.
    buffer: String,
    /// Where the unread part of the buffer starts, and the number of the line there.
    at: usize,
    line: usize,
    /// While a game that is too long is being passed over, its bytes so far.
    skipped: Option<usize>,
}

impl<R: BufRead> Parts<R> {
    pub fn new(input: R) -> Self {
        Self { input: Chunks::new(input), buffer: String::new(), at: 0, line: 1, skipped: None }
    }

    /// The line that the next part starts on, as far as the file has been read.
    pub fn line(&self) -> usize {
        let rest = &self.buffer[self.at..];
        self.line + line_ends(&rest[..rest.len() - rest.trim_start().len()])
    }

    fn read(&mut self) -> io::Result<Option<Part>> {
        loop {
            if let Some(code_page) = self.input.code_page.take() {
                return Ok(Some(Part::CodePage(code_page)));
            } else if let Some(skipped) = self.skipped {
                return self.skip(skipped).map(|text| Some(Part::Text(text)));
            }
            let outline = outline::next(&self.buffer, self.at);
            let has_ended = self.input.has_ended();
            let is_whole = |game: &Outline| {
                has_ended
                    || game.end + LOOKAHEAD <= self.buffer.len()
                    || self.input.has_failed() && game.marker.is_some()
            };
            match outline {
                Some(outline) if is_whole(&outline) => return Ok(Some(self.part(&outline))),
                None if has_ended => return Ok(self.text_before(self.buffer.len())),
                _ if self.buffer.len() - self.at > MAX_GAME_BYTES + LOOKAHEAD => {
                    let start = outline.map_or(self.at, |outline| outline.span.start);
                    // The text before a game does not count towards its length.
                    if start == self.at {
                        return Ok(Some(self.start_to_skip()));
                    } else if let Some(text) = self.text_before(start) {
                        return Ok(Some(text));
                    }
                }
                _ => self.fill_buffer()?,
            }
        }
    }

    /// The game of `outline`, or first any text before it.
    fn part(&mut self, outline: &Outline) -> Part {
        if let Some(text) = self.text_before(outline.span.start) {
            return text;
        }
        let (line, start) = (self.line, outline.span.start);
        let text = self.take(outline.end).trim().to_owned() + "\n\n";
        if outline.end - start > MAX_GAME_BYTES {
            return Part::PassedOver(too_long(line), text);
        }
        let note =
            |Fault { at, cause }| Note { line: line + line_ends(&self.buffer[start..at]), cause };
        match (Entry { text: &self.buffer, outline }).read() {
            Err(fault) => Part::PassedOver(note(fault), text),
            Ok(reading) => Part::Game(Box::new(ReadGame {
                tree: reading.tree,
                line,
                text,
                stop: reading.stop.map(note),
                blemishes: reading.blemishes.into_iter().map(note).collect(),
            })),
        }
    }

    /// Reads on to `end`, and returns what is worth keeping of that text.
    fn text_before(&mut self, end: usize) -> Option<Part> {
        Some(between::as_comments(self.take(end))).filter(|text| !text.is_empty()).map(Part::Text)
    }

    fn take(&mut self, end: usize) -> &str {
        let text = &self.buffer[std::mem::replace(&mut self.at, end)..end];
        self.line += line_ends(text);
        text
    }

    fn start_to_skip(&mut self) -> Part {
        let note = too_long(self.line);
        // The game's own tags, and its first move, must not pass for the start of the next.
        let start = self.take(self.buffer.floor_char_boundary(self.at + MAX_GAME_BYTES)).to_owned();
        self.skipped = Some(start.len());
        Part::PassedOver(note, start)
    }

    /// More of a game that is too long.
    fn skip(&mut self, skipped: usize) -> io::Result<String> {
        if skipped > MAX_SKIPPED_GIBIBYTES << 30 {
            return Err(io::Error::other(format!(
                "it has no game in {MAX_SKIPPED_GIBIBYTES} GiB of text"
            )));
        }
        self.fill_buffer()?;
        let has_ended = self.input.has_ended();
        let end =
            between::next_game(&self.buffer, self.at).or(has_ended.then_some(self.buffer.len()));
        if let Some(end) = end {
            self.skipped = None;
            let gap = if self.buffer[..end].ends_with("\n\n") { "" } else { "\n\n" };
            return Ok(self.take(end).to_owned() + gap);
        }
        // The next game's first tag may lie across the end of the buffer.
        let end = self
            .buffer
            .floor_char_boundary(self.buffer.len().saturating_sub(between::CONTEXT_BYTES));
        let text = self.take(end.max(self.at)).to_owned();
        self.skipped = Some(skipped + text.len());
        Ok(text)
    }

    /// Doubles the unread text, so that a long game is scanned only a few times.
    fn fill_buffer(&mut self) -> io::Result<()> {
        let unneeded =
            self.buffer.floor_char_boundary(self.at.saturating_sub(between::CONTEXT_BYTES));
        self.buffer.drain(..unneeded);
        self.at -= unneeded;
        let wanted = (self.buffer.len() - self.at).max(2 * LOOKAHEAD);
        self.buffer += &self.input.read(wanted)?;
        Ok(())
    }
}

impl<R: BufRead> Iterator for Parts<R> {
    type Item = io::Result<Part>;

    fn next(&mut self) -> Option<Self::Item> {
        let part = self.read();
        if part.is_err() {
            self.input.close();
            (self.buffer, self.at, self.skipped) = (String::new(), 0, None);
        }
        part.transpose()
    }
}

fn too_long(line: usize) -> Note {
    Note { line, cause: format!("the game has over {MAX_GAME_MEBIBYTES} MiB of text") }
}

fn line_ends(text: &str) -> usize {
    text.bytes().filter(|&byte| byte == b'\n').count()
}
