//! Something to tell the player, with what a board can show of it.

use crate::chess::{Move, Square};
use crate::coach::advice::{Hint, Step};
use crate::coach::notation::Notation;

/// Sentences, with the square or the move that they are about.
#[derive(Debug, PartialEq, Eq)]
pub struct Remark {
    pub text: String,
    pub tone: Tone,
    pub squares: Vec<Square>,
}

/// What kind of news a remark is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Bad,
    Idea,
}

impl Remark {
    /// A remark on no square.
    pub fn new(tone: Tone, text: impl Into<String>) -> Self {
        Self { text: text.into(), tone, squares: Vec::new() }
    }

    /// One without a tone.
    pub fn plain(text: impl Into<String>) -> Self {
        Self::new(Tone::Plain, text)
    }

    /// The same remark, with a move to show.
    pub fn about(self, mv: Option<Move>) -> Self {
        Self { squares: mv.into_iter().flat_map(shown_squares).collect(), ..self }
    }

    /// A hint, and how to get the next. The squares give away no more than the words do.
    pub fn of_hint(hint: &Hint, notation: Notation) -> Self {
        let (count, more) = match hint.step {
            Step::Idea => (0, " Ask again for the piece."),
            Step::Piece => (1, " Ask again for the move."),
            Step::Move => (2, ""),
        };
        let squares = shown_squares(hint.plan.ply().1)[..count].into();
        Self { squares, ..Self::new(Tone::Good, hint.describe(&notation) + more) }
    }
}

/// Where the piece that moves comes from, and where it lands.
pub fn shown_squares(mv: Move) -> [Square; 2] {
    [mv.from(), if mv.is_castling() { mv.castling_targets().0 } else { mv.to() }]
}
