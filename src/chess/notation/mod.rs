//! Written moves: the one resolver that reads them in any dialect, and SAN to write them.

mod description;
mod dialect;
mod readings;
mod san;
pub(crate) mod words;

use thiserror::Error;

pub(crate) use self::description::Description;
pub(crate) use self::dialect::{Dialect, LANGUAGES, Language, NORWEGIAN_LETTERS, SYMBOLS};
use super::{Move, Position};

/// An error shows no more of a text than this many characters.
const LONGEST: usize = 24;

/// Why a text names no move of a position. Each variant holds the text.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveError {
    /// The text is not in any known notation.
    #[error("{0:?} is not a move")]
    Unreadable(String),
    /// No legal move fits.
    #[error("{0} is not legal here")]
    Illegal(String),
    /// Several legal moves fit; they are given in SAN.
    #[error("{} could be {}", .0, .1.join(" or "))]
    Ambiguous(String, Vec<String>),
}

/// The same causes as values, for a caller that words them itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Mismatch {
    Unreadable,
    /// The text may mean these, the likeliest first, and none is legal.
    Illegal(Vec<Description>),
    Ambiguous(Vec<Move>),
}

impl Mismatch {
    /// The error about `text` in `position`.
    pub(crate) fn error(self, position: &Position, text: &str) -> MoveError {
        let shown = text.trim().chars().take(LONGEST).collect();
        match self {
            Self::Unreadable => MoveError::Unreadable(shown),
            Self::Illegal(_) => MoveError::Illegal(shown),
            Self::Ambiguous(moves) => {
                MoveError::Ambiguous(shown, moves.iter().map(|&mv| position.san(mv)).collect())
            }
        }
    }
}

impl Position {
    /// Finds the legal move that `text` names, in SAN or coordinates, in either case.
    ///
    /// Castling may be written `O-O`, `0-0`, `e1g1` or `e1h1`.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        self.resolve(text, Dialect::Program).map_err(|mismatch| mismatch.error(self, text))
    }

    /// The one resolver: finds the legal move that `text` names in `dialect`.
    pub(crate) fn resolve(&self, text: &str, dialect: Dialect) -> Result<Move, Mismatch> {
        let (readings, all_count) = readings::of(self, text, dialect);
        let mut moves = Vec::new();
        for &reading in &readings {
            let found = reading.moves(self);
            // The writer meant this move, so another with the same spelling must not be played.
            if !all_count && found.is_empty() && reading.attackers(self) > 0 {
                return Err(Mismatch::Illegal(vec![reading]));
            }
            moves.extend(found);
            if !all_count && !moves.is_empty() {
                break;
            }
        }
        moves.dedup();
        match *moves {
            [] if readings.is_empty() => Err(Mismatch::Unreadable),
            [] => Err(Mismatch::Illegal(readings)),
            [mv] => Ok(mv),
            _ => Err(Mismatch::Ambiguous(moves)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::position;

    const FEN: &str = "4k3/P7/8/8/8/2p5/1P1B4/RN2K2R w K";

    #[test]
    fn every_usual_spelling_is_read() {
        let position = position(FEN);
        for (san, spellings) in [
            ("O-O", &["0-0", "o-o", "OO", "e1g1", "e1h1", "Ke1-g1"][..]),
            ("a8=Q+", &["a8Q", "a7a8q", "A7-A8=Q", "a8(Q)", " a8 = q "]),
            ("a8=B", &["a7a8b", "a8B"]),
            ("bxc3", &["bc3", "b2c3", "B2C3", "b2xc3!?"]),
            ("Bxc3", &["Bc3", "d2c3", "Bd2xc3"]),
            ("Be3", &["be3", "BE3"]),
            ("b3", &["B3", "Pb3"]),
            ("Na3", &["na3", "Nba3", "N1a3", "b1a3"]),
        ] {
            for text in spellings.iter().chain([&san]) {
                assert_eq!(
                    position.parse_move(text).map(|mv| position.san(mv)),
                    Ok(san.into()),
                    "{text}"
                );
            }
        }
    }

    #[test]
    fn refusals_say_what_is_wrong() {
        let message = |text| position(FEN).parse_move(text).unwrap_err().to_string();
        assert_eq!(message("e2e4"), "e2e4 is not legal here");
        assert_eq!(message("O-O-O"), "O-O-O is not legal here");
        assert_eq!(message("a7a8"), "a7a8 could be a8=Q+ or a8=N or a8=R+ or a8=B");
        for text in ["", "ø", "éq", "Né4", "e9", "hello"] {
            assert!(message(text).ends_with("is not a move"), "{text}");
        }
    }

    #[test]
    fn a_plain_king_move_wins_over_castling_to_the_same_square() {
        let position = position("4k3/8/8/8/8/8/8/5K1R w H");
        assert!(!position.parse_move("f1g1").unwrap().is_castling());
        assert!(position.parse_move("f1h1").unwrap().is_castling());
    }

    #[test]
    fn only_a_file_leaves_a_doubt_about_p() {
        let (start, dutch) = (Position::start(), Dialect::Foreign(&LANGUAGES[0]));
        let read = |text, dialect| {
            let mv = start.resolve(text, dialect).map_err(|mismatch| mismatch.error(&start, text));
            mv.map_or_else(|error| error.to_string(), |mv| start.san(mv))
        };
        assert_eq!(read("Pf3", Dialect::Typed), "f3");
        assert_eq!(read("Pf3", dutch), "Nf3");
        assert_eq!(read("Pf3", Dialect::Lone), "Pf3 could be f3 or Nf3");
        assert_eq!(read("Pe4", Dialect::Lone), "e4");
        assert_eq!(read("Sf3", Dialect::Program), "\"Sf3\" is not a move");
    }
}
