//! Writing moves for people, in their language's letters.

use crate::chess::{Kind, Move, NORWEGIAN_LETTERS, Position};
use crate::coach::tactics::Spelling;

/// The language of the piece letters that are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// English: K Q R B N
    English,
    /// Norwegian: K D T L S
    Norwegian,
    /// German: K D T L S
    German,
}

impl Notation {
    /// A piece's capital letter.
    pub fn letter(self, kind: Kind) -> char {
        match self {
            Self::English => kind.letter(),
            Self::Norwegian | Self::German => NORWEGIAN_LETTERS[kind],
        }
    }
}

impl Spelling for Notation {
    fn san(&self, position: &Position, mv: Move) -> String {
        let translate = |letter: char| match Kind::from_letter(letter) {
            Some(kind) if letter.is_ascii_uppercase() => self.letter(kind),
            _ => letter,
        };
        position.san(mv).chars().map(translate).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::position;
    use crate::coach::words::in_words;

    #[test]
    fn only_piece_letters_are_translated() {
        let position = position("r3k3/1P6/8/8/8/8/3B4/4K2R w K - 0 7");
        for (text, german, words) in [
            ("Bb4", "7. Lb4", "bishop d2 to b4"),
            ("bxa8=Q", "7. bxa8=D+", "pawn b7 to a8, taking a rook, becoming a queen"),
            ("O-O", "7. O-O", "castling short"),
        ] {
            let mv = position.parse_move(text).unwrap();
            assert_eq!(Notation::German.numbered(&position, mv), german);
            assert_eq!(in_words(&position, mv), words);
        }
    }
}
