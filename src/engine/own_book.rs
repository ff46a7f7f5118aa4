//! When the opening book is used, and how its move is played.

use std::path::Path;

use super::OptionError;
use super::random::RandomNumbers;
use crate::book::Book;
use crate::chess::Game;
use crate::search::Limits;

/// A book move is searched this far, which takes no time and gives it a score and a reply.
const BOOK_DEPTH: u32 = 4;

/// The book, and the options that turn it on and off.
#[derive(Default)]
pub struct OwnBook {
    pub is_on: bool,
    pub is_analysing: bool,
    book: Option<Book>,
}

impl OwnBook {
    /// Changes to the book at `path`. If that fails there is none, not the one that was replaced.
    pub fn open(&mut self, path: Option<&Path>) -> Result<(), OptionError> {
        self.book = None;
        let open = |path: &Path| {
            Book::open(path).map_err(|cause| OptionError::NoBook {
                path: path.into(),
                cause: cause.to_string(),
            })
        };
        self.book = path.map(open).transpose()?;
        Ok(())
    }

    /// `limits` narrowed to a glance at one book move, if there is one and this is no analysis.
    pub fn narrow(
        &self,
        game: &Game,
        limits: &Limits,
        lines: usize,
        random: &RandomNumbers,
    ) -> Option<Limits> {
        let is_analysis = self.is_analysing
            || lines > 1
            || limits.infinite
            || limits.mate.is_some()
            || !limits.search_moves.is_empty();
        // A book may lead round in a circle, and so into a draw.
        let book =
            self.book.as_ref().filter(|_| self.is_on && !is_analysis && game.occurrences() == 1)?;
        let mv = book.choose(game.position(), &mut random.for_move(game.position()))?;
        let depth = limits.depth.map_or(BOOK_DEPTH, |depth| depth.min(BOOK_DEPTH));
        Some(Limits { depth: Some(depth), search_moves: vec![mv], ..limits.clone() })
    }
}
