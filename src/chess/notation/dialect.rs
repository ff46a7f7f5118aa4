//! The ways in which programs, people and files spell moves.

use crate::chess::Kind;

/// The piece letters of Norwegian and German, which are the same, by kind.
pub(crate) const NORWEGIAN_LETTERS: [char; 6] = ['P', 'S', 'L', 'T', 'D', 'K'];
/// The chess symbols by colour and kind.
pub(crate) const SYMBOLS: [[char; 6]; 2] =
    [['♙', '♘', '♗', '♖', '♕', '♔'], ['♟', '♞', '♝', '♜', '♛', '♚']];

/// Piece letters that clash with the usual ones, so that only a whole game can be read in them.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Language {
    pub name: &'static str,
    /// From the knight to the king.
    pub letters: [char; 5],
}

pub(crate) static LANGUAGES: [Language; 6] = [
    Language { name: "Dutch", letters: ['P', 'L', 'T', 'D', 'K'] },
    Language { name: "French", letters: ['C', 'F', 'T', 'D', 'R'] },
    Language { name: "Spanish or Italian", letters: ['C', 'A', 'T', 'D', 'R'] },
    Language { name: "Portuguese", letters: ['C', 'B', 'T', 'D', 'R'] },
    Language { name: "Polish", letters: ['S', 'G', 'W', 'H', 'K'] },
    Language { name: "Czech", letters: ['J', 'S', 'V', 'D', 'K'] },
];

/// Who wrote a move. That decides its letters, and what happens if it can be read in two ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// A program, in English letters. The likeliest reading wins.
    Program,
    /// A person at the prompt, who can be asked again: English, Norwegian or German letters,
    /// symbols or words.
    Typed,
    /// The same spellings in a game of a file.
    File,
    /// The same without a game around it, which would have shown whether `P` is a Dutch knight.
    Lone,
    /// A game of a file in this language.
    Foreign(&'static Language),
}

impl Dialect {
    /// The piece that a letter, in either case, or a symbol stands for.
    pub(crate) fn kind_of(self, letter: char) -> Option<Kind> {
        let letter = letter.to_ascii_uppercase();
        let place = |letters: &[char]| letters.iter().position(|&known| known == letter);
        let index = match self {
            Self::Program => return Kind::from_letter(letter),
            Self::Foreign(language) => place(&language.letters).map(|index| index + 1),
            _ => place(&Kind::ALL.map(Kind::letter)).or_else(|| place(&NORWEGIAN_LETTERS)),
        };
        index.or_else(|| SYMBOLS.iter().find_map(|set| place(set))).map(|index| Kind::ALL[index])
    }

    /// Whether a move in capitals that starts with `first` is in doubt if both a pawn and a piece
    /// fit it. In a file `D` is the pawn if it can be, since the standards prescribe English letters.
    pub(super) fn doubts_capital(self, first: char) -> bool {
        match self {
            Self::Program => false,
            Self::File | Self::Lone => first == 'B',
            Self::Typed | Self::Foreign(_) => true,
        }
    }
}
