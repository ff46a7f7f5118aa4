//! The phases of a game.

use serde::{Deserialize, Serialize};

use crate::chess::{Kind, Position};

/// A phase of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Opening,
    Middlegame,
    Ending,
}

impl Phase {
    /// The phase of `position`, by its move's number and its pieces other than kings and pawns.
    pub fn of(position: &Position) -> Self {
        let pieces = (position.occupied() & !position.by_kind(Kind::Pawn)).count() - 2;
        match (pieces, position.fullmove_number()) {
            (..=6, _) => Self::Ending,
            (11.., ..=12) => Self::Opening,
            _ => Self::Middlegame,
        }
    }
}
