//! Positional reasons in plain words.

use std::fmt;

use super::{Contrast, Ending, Flaw, Idea, Slip, Theme};
use crate::chess::Kind;
use crate::coach::tactics::{Placed, Spelling, number};

/// What the move does, without a subject: `pins the knight on f3 to the queen`.
impl fmt::Display for Idea {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Chases(piece) => write!(f, "gains time by driving away {piece}"),
            Self::Pins(front, back) => write!(f, "pins {front} to the {}", back.kind),
            Self::PilesOn(piece) => {
                write!(f, "puts more pressure on the pinned {} on {}", piece.kind, piece.square)
            }
            Self::Unpins(piece) => write!(f, "unpins {piece}"),
            Self::Attacks(piece) => write!(f, "attacks {piece}"),
            Self::Forks(first, second) => write!(f, "attacks both {first} and {second}"),
            Self::CatchesKing => write!(f, "catches the king in the middle"),
            Self::StopsCastling => write!(f, "keeps the king from castling"),
            Self::Aims(kind, square) => write!(f, "aims the {kind} at {square}, beside the king"),
            Self::ContestsFile(square) => {
                write!(f, "contests the open {}-file", square.file_letter())
            }
            Self::Storm => write!(f, "advances a pawn against the king"),
            Self::DoublesRooks(square) => {
                write!(f, "doubles rooks on the {}-file", square.file_letter())
            }
            Self::Centralises(kind) => write!(f, "brings the {kind} to the centre"),
            Self::Break(square) => write!(f, "strikes at the pawn on {square}"),
            Self::Centre => write!(f, "takes space in the centre"),
            Self::ClearsCentre(square) => write!(f, "removes the pawn on {square} from the centre"),
            Self::Develops(kind) => write!(f, "develops the {kind}"),
            Self::Castles => write!(f, "moves the king aside and brings the rook out"),
            Self::Restrains(piece) => write!(f, "leaves {piece} without a safe square"),
            Self::Frees(piece) => write!(f, "opens a diagonal for {piece}"),
            Self::Activates(kind, had, has) => {
                write!(f, "makes the {kind} more active, with {has} squares in place of {had}")
            }
            Self::OpenFile(square) => write!(f, "takes the open {}-file", square.file_letter()),
            Self::SeventhRank => write!(f, "brings the rook to the seventh rank"),
            Self::Outpost => write!(f, "puts the knight where no pawn can drive it off"),
            Self::KingForward => write!(f, "brings the king nearer the centre"),
            Self::Blockades(square) => write!(f, "blockades the passed pawn on {square}"),
            Self::RookBehind(square) => {
                write!(f, "puts the rook behind the passed pawn on {square}")
            }
            Self::PushesPassedPawn => write!(f, "advances the passed pawn"),
        }
    }
}

impl Idea {
    /// All of `ideas`, without a subject.
    pub fn list(ideas: &[Self]) -> String {
        Vec::from_iter(ideas.iter().map(Self::to_string)).join(", and ")
    }
}

impl Slip {
    /// What the move does, without a subject.
    pub fn predicate(&self, spelling: &dyn Spelling) -> String {
        match self {
            Self::Returns(line) => {
                let replies = line.rest().written(spelling);
                format!("loses time, as the piece does best to go straight back: {replies}")
            }
            Self::Detour(line) => {
                let replies = line.rest().written(spelling);
                format!(
                    "loses time, as the piece then goes where it could have gone at once: {replies}"
                )
            }
            Self::PutsOff(line) => {
                let replies = line.rest().written(spelling);
                format!("loses time, as the better move follows anyway: {replies}")
            }
            Self::WingPawn(count) => {
                let count = number(*count as i32);
                format!("spends a move on a wing pawn, while {count} minor pieces are undeveloped")
            }
            Self::PoorSquare([Placed { kind, square }, other], [has, could]) => {
                let plural = if *has == 1 { "" } else { "s" };
                format!(
                    "gives the {kind} {has} safe square{plural} on {square}, against {could} on {}",
                    other.square
                )
            }
            Self::HelpsByTrade(piece) => {
                format!(
                    "brings the opponent's {} to {}, where it has more squares",
                    piece.kind, piece.square
                )
            }
            Self::SelfPin(front, back) => format!("leaves {front} pinned to the {}", back.kind),
            Self::Blocks(piece) => format!("blocks {piece}"),
            Self::Opens(bishop) => {
                format!("opens a diagonal for the opponent's bishop on {}", bishop.square)
            }
            Self::Sidelines(kind, had, has) => {
                format!("makes the {kind} passive: its squares fall from {had} to {has}")
            }
            Self::KnightOnTheEdge => {
                "puts the knight on the edge, where it has fewer squares".into()
            }
            Self::BaresKing => "opens the diagonals round a king that has yet to castle".into(),
            Self::GivesUpCentre => {
                "gives up the centre, where only the opponent keeps pawns".into()
            }
            Self::PoorTrade(own, other) => {
                format!("trades {own} for {other}, which has fewer squares")
            }
            Self::CedesFile(square) => {
                format!("leaves the open {}-file to the rook that takes back", square.file_letter())
            }
            Self::TradesWhenBehind => {
                "trades pieces, which helps the side with more material".into()
            }
        }
    }
}

/// As a noun: `a trade into a pawn ending`.
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = self.line.end();
        let has_only = |kind| {
            (end.occupied() & !end.by_kind(Kind::King) & !end.by_kind(Kind::Pawn))
                == end.by_kind(kind)
        };
        let ending = match () {
            _ if self.is_of_pawns() => "a pawn ending",
            _ if has_only(Kind::Rook) && end.by_kind(Kind::Rook).count() == 2 => "a rook ending",
            _ if self.trades_queens() => return f.write_str("a trade of queens"),
            _ => "a simpler ending",
        };
        write!(f, "a trade {}into {ending}", if self.trades_queens() { "of queens " } else { "" })
    }
}

impl Contrast {
    /// Its moves from the ply `first` on, and what the board then shows. It begins in lower case.
    /// `rival` stands for the other line: `in the better line`.
    pub fn describe(&self, first: usize, rival: &str, spelling: &dyn Spelling) -> String {
        let moves = spelling.run(&self.line.plies()[first.min(self.line.len() - 1)..]).join(" ");
        format!("after {moves}, {}", self.clause(rival))
    }

    pub(super) fn clause(&self, rival: &str) -> String {
        let other = self.other.map_or(0, |other| other.count);
        let comparison = match (self.flaw.theme, self.other) {
            (Theme::Development, _) | (Theme::KingAttack, Some(_)) => number(other),
            (Theme::Passivity, _) => other.to_string(),
            (Theme::PassedPawn | Theme::PassiveKing, Some(other)) => other.square.to_string(),
            _ if self.is_old() => return format!("{}, unlike {rival}", self.flaw.clause()),
            _ => return self.flaw.clause(),
        };
        format!("{}, against {comparison} {rival}", self.flaw.clause())
    }
}

impl Flaw {
    /// What it is, as a clause.
    pub fn clause(self) -> String {
        let Self { side, square, count, .. } = self;
        let (other, file, kind) = (!side, square.file_letter(), self.kind.unwrap_or(Kind::Pawn));
        let (many, plural) = (number(count), if count == 1 { "" } else { "s" });
        match self.theme {
            Theme::LostCastling => format!("{side}'s king is on {square} and can no longer castle"),
            Theme::Shelter => {
                format!("{side}'s king has no pawn close by to shelter it on the {file}-file")
            }
            Theme::ExposedKing => format!("{side}'s king is out in the open on {square}"),
            Theme::KingAttack => {
                format!("{side}'s king has {many} enemy pieces bearing down on it")
            }
            Theme::Development => format!("{side} has {many} minor piece{plural} undeveloped"),
            Theme::PassedPawn => format!("{other} has a passed pawn on {square}"),
            Theme::IsolatedPawn => format!("{side} has an isolated pawn on {square}"),
            Theme::DoubledPawns if count > 1 => {
                format!("{side} has doubled, isolated pawns on the {file}-file")
            }
            Theme::DoubledPawns => format!("{side} has doubled pawns on the {file}-file"),
            Theme::ShutIn => format!("{side}'s {kind} on {square} is shut in"),
            Theme::BishopPair => format!("only {other} has the bishop pair"),
            Theme::Passivity => {
                format!("{side}'s pieces are less active, with {count} safe square{plural} in all")
            }
            Theme::PassiveKing => format!("{side}'s king is further from the centre: on {square}"),
        }
    }
}
