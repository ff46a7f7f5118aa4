//! Portable Game Notation (PGN).
//!
//! Reading has three steps: the text is cut into tokens, the tokens are grouped into an outline of
//! each game, and one walk over an outline's moves builds the tree. A save uses both to edit the file's own
//! text, so that everything else stays byte for byte. That needs the place of every token, which the
//! crate `pgn-reader` does not give.

mod between;
mod document;
mod edit;
mod entry;
mod glyphs;
mod outline;
mod parts;
mod phrase;
mod reader;
mod reading;
mod shapes;
mod style;
mod tag_pair;
#[cfg(test)]
mod tests;
mod tokens;
mod verdict;
mod walk;
mod write;

pub use self::document::Document;
pub use self::edit::TagChange;
pub use self::entry::Entry;
pub use self::glyphs::symbol as glyph_symbol;
pub use self::parts::{Note, Part, Parts, ReadGame};
pub use self::reader::PgnReader;

/// Something wrong at an offset in a file's text.
#[derive(Clone, Debug)]
pub struct Fault {
    at: usize,
    /// What is wrong.
    pub cause: String,
}

impl Fault {
    fn new(at: usize, cause: impl Into<String>) -> Self {
        Self { at, cause: cause.into() }
    }
}
