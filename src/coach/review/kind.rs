//! The kinds that errors are counted under, and how to train each.

use std::fmt;

use serde::Serialize;

use super::Error;
use super::reason::Reason;
use super::threat::Aim;
use crate::coach::positional::{Idea, Slip, Theme};
use crate::coach::tactics::{Motif, Tactic};

/// What an error is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Mates,
    HangingPieces,
    Recaptures,
    Forks,
    Pins,
    Skewers,
    DiscoveredAttacks,
    TrappedPieces,
    Combinations,
    Threats,
    Draws,
    KingSafety,
    Development,
    PassedPawns,
    WeakPawns,
    PawnBreaks,
    PiecePlay,
    Endings,
    Unexplained,
}

/// A subject, and whether the player missed a chance of that kind or allowed the opponent one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct ErrorKind {
    /// What the error is about.
    pub subject: Subject,
    /// Whether its reason lies in the better line.
    pub missed: bool,
}

impl Error {
    /// The kind of its main reason.
    pub fn kind(&self) -> ErrorKind {
        let Some(reason) = self.reasons.list.first() else {
            return ErrorKind { subject: Subject::Unexplained, missed: false };
        };
        let misses_mate =
            matches!(reason, Reason::LongMate(side, _) if *side == self.choice.mover());
        ErrorKind {
            subject: reason.subject(),
            missed: misses_mate || reason.names_the_better_move(),
        }
    }
}

impl Reason {
    pub(super) fn subject(&self) -> Subject {
        match self {
            Self::Allows(tactic, _) | Self::Misses(tactic) => subject_of(tactic),
            Self::MissesRecapture(_) => Subject::Recaptures,
            Self::AllowsDraw(_) | Self::MissesDraw(_) => Subject::Draws,
            Self::AllowsThreat(threat) | Self::MissesThreat(threat) => match threat.aim {
                Aim::Trap(_) => Subject::TrappedPieces,
                Aim::Tactic(_) => Subject::Threats,
            },
            Self::AllowsReply => Subject::Threats,
            Self::LongMate(..) => Subject::Mates,
            Self::Material(_)
            | Self::TakenWithCheck(_)
            | Self::MissesInBetween(_)
            | Self::TooSoon(_)
            | Self::AllowsInBetween(_) => Subject::Combinations,
            Self::Checks(_) => Subject::KingSafety,
            Self::AllowsEnding(_) | Self::MissesEnding(_) => Subject::Endings,
            Self::AllowsIdeas(_, ideas) | Self::MissesIdeas(_, ideas) => subject_of_idea(ideas[0]),
            Self::Slip(
                Slip::Returns(_)
                | Slip::Detour(_)
                | Slip::PutsOff(_)
                | Slip::WingPawn(_)
                | Slip::GivesUpCentre,
            ) => Subject::Development,
            Self::Slip(Slip::BaresKing) => Subject::KingSafety,
            Self::Slip(Slip::SelfPin(..)) => Subject::Pins,
            Self::Slip(Slip::TradesWhenBehind | Slip::PoorTrade(..) | Slip::HelpsByTrade(_)) => {
                Subject::Endings
            }
            Self::Slip(_) => Subject::PiecePlay,
            Self::Positional(contrast) => subject_of_theme(contrast.flaw.theme),
        }
    }
}

fn subject_of_theme(theme: Theme) -> Subject {
    match theme {
        Theme::LostCastling | Theme::Shelter | Theme::ExposedKing | Theme::KingAttack => {
            Subject::KingSafety
        }
        Theme::Development => Subject::Development,
        Theme::PassedPawn => Subject::PassedPawns,
        Theme::IsolatedPawn | Theme::DoubledPawns => Subject::WeakPawns,
        Theme::PassiveKing => Subject::Endings,
        Theme::ShutIn | Theme::BishopPair | Theme::Passivity => Subject::PiecePlay,
    }
}

fn subject_of_idea(idea: Idea) -> Subject {
    match idea {
        Idea::Chases(_) | Idea::Attacks(_) => Subject::Threats,
        Idea::Pins(..) | Idea::PilesOn(_) | Idea::Unpins(_) => Subject::Pins,
        Idea::Forks(..) => Subject::Forks,
        Idea::Break(_) => Subject::PawnBreaks,
        Idea::Centre | Idea::ClearsCentre(_) | Idea::Develops(_) => Subject::Development,
        Idea::Castles | Idea::CatchesKing | Idea::StopsCastling | Idea::Aims(..) | Idea::Storm => {
            Subject::KingSafety
        }
        Idea::KingForward => Subject::Endings,
        Idea::Blockades(_) | Idea::RookBehind(_) | Idea::PushesPassedPawn => Subject::PassedPawns,
        Idea::Frees(_)
        | Idea::Restrains(_)
        | Idea::DoublesRooks(_)
        | Idea::Centralises(_)
        | Idea::Activates(..)
        | Idea::OpenFile(_)
        | Idea::ContestsFile(_)
        | Idea::SeventhRank
        | Idea::Outpost => Subject::PiecePlay,
    }
}

fn subject_of(tactic: &Tactic) -> Subject {
    match tactic.motifs.first().map(|motif| motif.1) {
        _ if tactic.is_mate() => Subject::Mates,
        Some(Motif::Hanging(_)) => Subject::HangingPieces,
        None if tactic.only_capture().is_some() => Subject::HangingPieces,
        Some(Motif::Fork(..)) => Subject::Forks,
        Some(Motif::Pin(..) | Motif::UsesPin(..)) => Subject::Pins,
        Some(Motif::Skewer(..)) => Subject::Skewers,
        Some(Motif::DiscoveredAttack(..)) => Subject::DiscoveredAttacks,
        Some(Motif::Trap(_)) => Subject::TrappedPieces,
        Some(Motif::Promotion(_)) => Subject::PassedPawns,
        Some(Motif::Deflection(..) | Motif::MateThreat(_)) | None => Subject::Combinations,
    }
}

impl Subject {
    /// Its name, and how to train it. There is no way to train what has no reason.
    pub fn words(self) -> (&'static str, Option<&'static str>) {
        let (name, advice) = match self {
            Self::Mates => {
                ("mates", "Solve mates in two and three, and look at every check for both sides.")
            }
            Self::HangingPieces => (
                "hanging pieces and pawns",
                "Before each move, look at every capture for both sides.",
            ),
            Self::Recaptures => {
                ("recaptures", "When a piece is taken, first look at each way to take back.")
            }
            Self::Forks => ("forks", "Solve puzzles on forks, and notice undefended pieces."),
            Self::Pins => (
                "pins",
                "Solve puzzles on pins, and notice what stands in line with a king or queen.",
            ),
            Self::Skewers => {
                ("skewers", "Solve puzzles on skewers, and notice two pieces on one line.")
            }
            Self::DiscoveredAttacks => (
                "discovered attacks",
                "Solve puzzles on discovered attacks, and look through each piece to the one behind.",
            ),
            Self::TrappedPieces => {
                ("trapped pieces", "Count a piece's safe squares before it goes forward.")
            }
            Self::Combinations => (
                "longer combinations",
                "Calculate each series of captures and checks until it is quiet.",
            ),
            Self::Threats => ("threats", "Look for the moves that make a threat, for both sides."),
            Self::Draws => (
                "forced draws",
                "Look for perpetual check, repetition and stalemate when one side is winning.",
            ),
            Self::KingSafety => {
                ("king safety", "Castle early, and think twice before moving the king's pawns.")
            }
            Self::Development => {
                ("development", "Bring out each piece once, and fight for the centre.")
            }
            Self::PassedPawns => {
                ("passed pawns", "Practise endings with passed pawns, on both sides.")
            }
            Self::WeakPawns => ("weak pawns", "Before a trade, picture the pawns that it leaves."),
            Self::PawnBreaks => {
                ("pawn breaks", "Look for the pawn moves that attack a pawn, for both sides.")
            }
            Self::PiecePlay => ("piece play", "When nothing is urgent, improve the worst piece."),
            Self::Endings => (
                "trades and endings",
                "Judge the ending before trading into it, and use the king there.",
            ),
            Self::Unexplained => return ("no simple reason", None),
        };
        (name, Some(advice))
    }
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.subject.words(), self.missed) {
            ((name, None), _) => f.write_str(name),
            ((name, _), true) => write!(f, "{name}, missed"),
            ((name, _), false) => write!(f, "{name}, allowed"),
        }
    }
}
