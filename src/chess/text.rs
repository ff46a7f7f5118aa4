//! `FromStr` for the plain types. Each reads what its `Display` writes, except that a position is
//! displayed as a diagram and read from a FEN.

use std::str::FromStr;

use super::{Color, FenError, Game, Kind, Piece, Position, Square, Wing};

/// A text that does not name a value of the wanted type.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not a {expected}")]
pub struct ParseError {
    text: String,
    expected: &'static str,
}

/// Applies `read` to the trimmed text, and names the `expected` type if that fails.
fn parse<T>(
    text: &str,
    expected: &'static str,
    read: impl FnOnce(&str) -> Option<T>,
) -> Result<T, ParseError> {
    read(text.trim()).ok_or_else(|| ParseError { text: text.into(), expected })
}

/// The one of `values` that is displayed as `name`, in either case.
fn by_name<T: ToString>(values: impl IntoIterator<Item = T>, name: &str) -> Option<T> {
    values.into_iter().find(|value| value.to_string().eq_ignore_ascii_case(name))
}

/// Reads a name such as `e4`.
impl FromStr for Square {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse(text, "square", Self::from_name)
    }
}

/// Reads `White` or `Black`, or `w` or `b` as in a FEN.
impl FromStr for Color {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse(text, "colour", |text| match text {
            "w" | "W" => Some(Self::White),
            "b" | "B" => Some(Self::Black),
            name => by_name(Self::ALL, name),
        })
    }
}

/// Reads a name such as `knight`, or a letter such as `N`.
impl FromStr for Kind {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse(text, "kind of piece", |text| {
            text.parse().map_or_else(|_| by_name(Self::ALL, text), Self::from_letter)
        })
    }
}

/// Reads a letter as in a FEN: a capital for White.
impl FromStr for Piece {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse(text, "piece's letter", |text| Self::from_letter(text.parse().ok()?))
    }
}

/// Reads `O-O` or `O-O-O`.
impl FromStr for Wing {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse(text, "way to castle", |text| by_name(Self::ALL, &text.replace('0', "O")))
    }
}

/// Reads a FEN, as [`Position::from_fen`] does.
impl FromStr for Position {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        Self::from_fen(text)
    }
}

/// Reads the FEN of the position that the game starts from.
impl FromStr for Game {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        Self::from_fen_repaired(text).map(|(game, _)| game)
    }
}
