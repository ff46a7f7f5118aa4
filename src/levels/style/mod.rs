//! Styles of play. Each has its own openings and its own kind of move.

mod appeal;
mod repertoire;

use std::fmt;
use std::str::FromStr;

use crate::chess::{Move, Position};

/// At full strength, a move gains this many of the network's units for an appeal of 1. That is about
/// a tenth of a pawn.
const ROOT_BONUS: f64 = 24.0;

/// The openings and the kind of move that the engine prefers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// It has no preference.
    #[default]
    Normal,
    /// It checks, aims its pieces at the king, and keeps the queens on.
    Attacking,
    /// It castles, keeps its pieces defended, and leaves its king's pawns at home.
    Solid,
    /// It gives pawns for development.
    Gambit,
    /// It trades pieces, the queens above all.
    Endgame,
}

impl Style {
    /// Every style.
    pub const ALL: [Self; 5] =
        [Self::Normal, Self::Attacking, Self::Solid, Self::Gambit, Self::Endgame];
    /// Their names, in the same order.
    pub const NAMES: [&str; 5] = ["Normal", "Attacking", "Solid", "Gambit", "Endgame"];

    /// What a search at full strength adds to each move's score, in the network's units.
    pub(crate) fn root_bonuses(self, position: &Position) -> Vec<(Move, i32)> {
        let units = |mv| (ROOT_BONUS * self.appeal(position, mv)) as i32;
        let moves = (self != Self::Normal).then(|| position.legal_moves());
        moves.into_iter().flatten().map(|mv| (mv, units(mv))).collect()
    }
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::NAMES[*self as usize])
    }
}

impl FromStr for Style {
    type Err = String;

    /// Reads a name in any case.
    fn from_str(text: &str) -> Result<Self, String> {
        let index = Self::NAMES.iter().position(|name| name.eq_ignore_ascii_case(text.trim()));
        let index = index.ok_or_else(|| format!("a style is one of {}", Self::NAMES.join(", ")))?;
        Ok(Self::ALL[index])
    }
}
