//! What a game's text says, as far as that can be told without building its tree.

use super::Fault;
use super::outline::Outline;
use crate::chess::Position;
use crate::record::{GameResult, tags};

/// One game in a text.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    /// All of the text, which the outline's spans refer to.
    pub(super) text: &'a str,
    pub(super) outline: &'a Outline,
}

impl<'a> Entry<'a> {
    /// The game's own text.
    pub fn source(self) -> &'a str {
        &self.text[self.outline.span.clone()]
    }

    /// Fails if the game's syntax is too broken to read. Its moves may still be illegal.
    pub fn check(self) -> Result<(), Fault> {
        self.outline.fault.clone().map_or(Ok(()), Err)
    }

    /// Whether the game has any tag.
    pub fn has_tags(self) -> bool {
        !self.outline.tags.is_empty()
    }

    /// Whether the game ends in a termination marker.
    pub fn has_marker(self) -> bool {
        self.outline.marker.is_some()
    }

    /// The value of a tag, trimmed but not unescaped.
    pub fn tag(self, name: &str) -> Option<&'a str> {
        self.outline.tag(self.text, name).map(|tag| self.text[tag.value.clone()].trim())
    }

    /// The result that the `Result` tag gives, or else the termination marker.
    pub fn result(self) -> GameResult {
        let marker = self.outline.marker.clone().map(|marker| &self.text[marker]);
        let mut results = [self.tag("Result"), marker].into_iter().flatten().map(GameResult::read);
        results.find(|&result| result != GameResult::Unknown).unwrap_or(GameResult::Unknown)
    }

    /// Fails unless the game is chess or Chess960.
    pub fn check_variant(self) -> Result<(), Fault> {
        let Some(tag) = self.outline.tag(self.text, "Variant") else { return Ok(()) };
        let name = &self.text[tag.value.clone()];
        if tags::is_chess(name) {
            return Ok(());
        }
        let shown: String = name.chars().take(40).collect();
        Err(Fault::new(tag.span.start, format!("the variant {shown:?} is not chess or Chess960")))
    }

    /// The position before the first move.
    pub fn start(self) -> Result<Position, Fault> {
        match self.outline.tag(self.text, "FEN").filter(|tag| !tag.value.is_empty()) {
            None => Ok(Position::start()),
            Some(tag) => Position::from_fen(&self.text[tag.value.clone()])
                .map_err(|error| Fault::new(tag.value.start, format!("the FEN is wrong: {error}"))),
        }
    }
}
