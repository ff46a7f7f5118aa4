//! Positional flaws in plain words.

use super::{Contrast, Flaw, Theme};
use crate::chess::Kind;
use crate::coach::tactics::number;

impl Contrast {
    /// What the board shows at the end of its line, as a clause.
    pub fn clause(&self) -> String {
        let rival = if self.is_allowed() { "in the better line" } else { "after the move played" };
        let theme = self.flaw.theme;
        let other = self.other.map_or(0, |other| other.count);
        let comparison = match (theme, self.other) {
            (Theme::Development | Theme::Centre, _) | (Theme::KingAttack, Some(_)) => number(other),
            (Theme::Activity, _) => other.to_string(),
            (Theme::PassedPawn | Theme::PassiveKing, Some(other)) => other.square.to_string(),
            _ => return self.flaw.clause(),
        };
        format!("{}, against {comparison} {rival}", self.flaw.clause())
    }
}

impl Flaw {
    fn clause(self) -> String {
        let Self { side, square, count, .. } = self;
        let (other, file, kind) = (!side, square.file_letter(), self.kind.unwrap_or(Kind::Pawn));
        let (many, plural) = (number(count), if count == 1 { "" } else { "s" });
        match self.theme {
            Theme::LostCastling => format!("{side}'s king is on {square} and can no longer castle"),
            Theme::Uncastled => format!("{side}'s king has yet to castle"),
            Theme::Shelter => {
                format!("{side}'s king has no pawn close by to shelter it on the {file}-file")
            }
            Theme::ExposedKing => format!("{side}'s king is out in the open on {square}"),
            Theme::KingAttack => {
                format!("{side}'s king has {many} enemy pieces bearing down on it")
            }
            Theme::Development => format!("{side} has {many} minor piece{plural} undeveloped"),
            Theme::Centre => format!("{other} has {many} pawn{plural} in the centre"),
            Theme::PassedPawn => format!("{other} has a passed pawn on {square}"),
            Theme::IsolatedPawn => format!("{side} has an isolated pawn on {square}"),
            Theme::DoubledPawns => format!("{side} has doubled pawns on the {file}-file"),
            Theme::ShutIn => format!("{side}'s {kind} on {square} is shut in"),
            Theme::Pinned => format!("{side}'s {kind} on {square} is pinned"),
            Theme::OpenFile => format!("{other}'s rook holds the open {file}-file"),
            Theme::SeventhRank => {
                format!("{other}'s rook has reached the seventh rank, on {square}")
            }
            Theme::Outpost => format!("{other}'s knight has an outpost on {square}"),
            Theme::BishopPair => format!("only {other} has the bishop pair"),
            Theme::PassiveKing => format!("{side}'s king is further from the centre: on {square}"),
            Theme::Activity => format!("{side}'s pieces have less room: {count} moves"),
        }
    }
}
