//! What a game's text says, as far as that can be told without building its tree.

use super::outline::Outline;
use super::{Fault, tokens};
use crate::chess::{Move, MoveError, Position};
use crate::record::{GameResult, spelling, tags};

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

    /// Fails if the game's syntax is broken. Its moves may still be illegal.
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

    /// The length of the main line.
    pub fn ply_count(self) -> usize {
        self.outline.plies.len()
    }

    /// Whether a side passes its turn in the main line.
    pub fn has_null_move(self) -> bool {
        self.outline.plies.iter().any(|ply| tokens::is_null_move(&self.text[ply.span.clone()]))
    }

    /// The main line. It fails at a move that is illegal or null, and after `max_plies`.
    pub fn moves(self, max_plies: usize) -> Result<Vec<Move>, Fault> {
        if let Some(ply) = self.outline.plies.get(max_plies) {
            return Err(Fault::new(ply.span.start, format!("the game has over {max_plies} plies")));
        }
        let (mut position, mut moves) = (self.start()?, Vec::new());
        for ply in &self.outline.plies {
            let word = &self.text[ply.span.clone()];
            if tokens::is_null_move(word) {
                return Err(Fault::new(ply.span.start, format!("{word} is a null move")));
            }
            let mv = spelling::read_move(&position, word)
                .map_err(|error| move_fault(ply.span.start, &position, error))?;
            position = position.play(mv);
            moves.push(mv);
        }
        Ok(moves)
    }
}

/// The fault of a move that cannot be played in `position`.
pub fn move_fault(at: usize, position: &Position, error: MoveError) -> Fault {
    match error {
        MoveError::Illegal(word) => {
            Fault::new(at, format!("{word} is not legal for {}", position.side_to_move()))
        }
        error => Fault::new(at, error.to_string()),
    }
}
