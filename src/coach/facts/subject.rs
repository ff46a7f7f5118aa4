//! The kinds that errors are counted under, and how to train each.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What an error is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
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
    Guards,
    Exchanges,
    Combinations,
    Threats,
    Tempo,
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub struct ErrorKind {
    /// What the error is about.
    pub subject: Subject,
    /// Whether its reason lies in the better line.
    pub missed: bool,
}

impl Subject {
    /// Its key in a review's JSON.
    pub fn key(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().into()
    }

    /// Its name, and how to train it. A catch-all has no advice.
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
            Self::Guards => (
                "removed and overloaded guards",
                "Ask what each guard has to do, and whether it can be taken or lured away.",
            ),
            Self::Exchanges => {
                ("counting captures", "Before a capture, count the attackers and the guards.")
            }
            Self::Threats => ("threats", "After each move, ask what it threatens."),
            Self::Tempo => (
                "attacks that gain time",
                "Put pieces where they cannot be chased, and look for moves that chase.",
            ),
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
            Self::Combinations => return ("longer combinations", None),
            Self::Unexplained => return ("no simple reason", None),
        };
        (name, Some(advice))
    }
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.subject.words().0;
        match (self.subject, self.missed) {
            (Subject::Unexplained, _) => f.write_str(name),
            (_, true) => write!(f, "{name}, missed"),
            (_, false) => write!(f, "{name}, allowed"),
        }
    }
}
