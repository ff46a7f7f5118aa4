//! The text that is copied from the input, while it is unknown whether any game can be reviewed.

use std::mem::take;

use super::outputs::Outputs;
use super::progress::Progress;
use super::{Error, Options};
use crate::record::pgn::Note;

/// Up to this much waits. A file that is no PGN at all is then refused without being poured onto
/// the terminal.
const MAX_BYTES: usize = 1 << 20;

/// Text that waits to be copied, and the messages on its games.
pub struct Held<'a> {
    options: &'a Options,
    progress: &'a Progress,
    text: String,
    /// The number of each game that is passed over, and why it is.
    notes: Vec<(usize, Note)>,
    /// Whether any of the text so far has a tag or a move number.
    has_pgn: bool,
}

impl<'a> Held<'a> {
    pub fn new(options: &'a Options, progress: &'a Progress) -> Self {
        Self { options, progress, text: String::new(), notes: Vec::new(), has_pgn: false }
    }

    /// Adds the text of a game that is passed over, or without a `note` that between games.
    pub fn add(&mut self, note: Option<(usize, Note)>, text: &str) {
        let start = text.trim_start();
        let is_pgn = start.starts_with("1.") || start.starts_with('[') && start.contains("\"]");
        self.has_pgn |= note.is_some() && is_pgn;
        self.notes.extend(note);
        self.text += text;
    }

    pub fn is_full(&self) -> bool {
        self.text.len() > MAX_BYTES
    }

    /// Copies all that waits to the annotated games.
    pub fn release(&mut self, outputs: &mut Outputs<'_>) -> Result<(), Error> {
        self.tell("passed over and copied as it is");
        let text = take(&mut self.text);
        if text.is_empty() { Ok(()) } else { self.progress.suspend(|| outputs.add_to_games(&text)) }
    }

    /// Copies the games of a run that could review none. It has failed, so it replaces no file.
    pub fn end_without_review(mut self, mut outputs: Outputs<'_>) -> Result<(), Error> {
        if !self.has_pgn || outputs.would_replace_games() {
            self.tell("passed over, and nothing is written");
            return Ok(());
        }
        self.release(&mut outputs)?;
        outputs.commit_games()
    }

    fn tell(&mut self, fate: &str) {
        for (number, note) in take(&mut self.notes) {
            self.progress.warn(&self.options.fate(number, note, fate));
        }
    }
}
