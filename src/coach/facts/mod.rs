//! The kinds of fact that can explain a move. Each file has the detectors of one kind, with their
//! words and the [`Trial`] that tests them.
//!
//! A detector only proposes. It does not search, and it has no weight: `verify` measures that. A new
//! kind is a file, and its place in one of the lists below.

mod activity;
mod bishops;
pub mod capture;
mod castling;
pub mod centre;
pub mod defence;
mod development;
mod discovery;
pub mod draw;
pub mod fork;
mod guard;
mod king_activity;
pub mod king_attack;
pub mod mate;
pub mod material;
pub mod passed_pawn;
mod pin;
mod rooks;
pub mod sacrifice;
mod shelter;
mod skewer;
mod step;
mod structure;
mod subject;
pub mod tempo;
#[cfg(test)]
mod tests;
pub mod threat;
mod trade;
pub mod trap;

pub use step::{Branch, Step};
pub use subject::{ErrorKind, Subject};

use super::tactics::{English, Placed, Spelling, Variation};
use crate::chess::Bitboard;

/// A sentence shows no more plies than this. The variation has the rest.
pub const SHOWN_PLIES: usize = 4;

/// Finds one kind of fact about a move.
pub type Detector = fn(&Step) -> Option<Fact>;

/// The patterns by which material is won. In each list the plainest kind is first.
pub const PATTERNS: &[Detector] = &[
    discovery::find,
    fork::find,
    skewer::find,
    pin::wins_the_piece,
    pin::disarms_a_guard,
    fork::double_attack,
    trap::find,
    guard::overloads,
    guard::removes,
    fork::second_threat,
];

/// What a move forces on the opponent, even if it wins no material.
pub const FORCING: &[Detector] = &[
    trade::into_a_pawn_ending,
    passed_pawn::promotes,
    fork::find,
    king_attack::checks,
    pin::piles_on,
    fork::double_attack,
    trap::find,
    guard::overloads,
    guard::removes,
    pin::find,
    shelter::breaks,
    bishops::forces_the_trade,
    tempo::chases,
    passed_pawn::advances,
];

/// The small concessions that it forces.
pub const CONCESSIONS: &[Detector] = &[
    castling::denies,
    tempo::in_between,
    structure::damages,
    bishops::wins_the_pair,
    trade::when_ahead,
];

/// The ground that it gains.
pub const MERITS: &[Detector] = &[
    sacrifice::is_sound,
    castling::find,
    capture::takes_a_pawn,
    trade::of_queens,
    centre::closes,
    centre::strikes,
    centre::takes,
    centre::occupies,
    passed_pawn::stops,
    passed_pawn::supports,
    king_activity::find,
    king_attack::joins,
    rooks::find,
    activity::outpost,
    tempo::attacks_a_pawn,
    king_attack::storms,
    centre::gains_space,
];

/// How it looks after its own men. That is worth a word of a better move, but not of a reply.
pub const UPKEEP: &[Detector] = &[
    defence::saves,
    pin::unpins,
    development::find,
    defence::prevents,
    trade::of_a_strong_piece,
    bishops::keeps,
    trade::declines,
    tempo::prepares,
    defence::guards,
    defence::keeps_out,
    activity::improves,
    bishops::frees,
    shelter::makes_room,
    defence::steps_away,
];

/// What a move does to harm its own side.
pub const FAULTS: &[Detector] = &[
    trade::into_a_bad_ending,
    trade::two_pieces_for_a_rook,
    castling::forfeits,
    shelter::loosens,
    trade::when_behind,
    bishops::gives_up_the_pair,
    structure::spoils,
    trade::helps,
    tempo::idle_check,
    pin::walks_into,
    bishops::blocks,
    development::neglects,
    centre::gives_up,
    activity::worsens,
    king_activity::strays,
];

/// How a fact is tested.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trial {
    /// It is the end of the game, which accounts for any loss.
    Outcome,
    /// The moves that make this very threat are forbidden.
    ForbidMove,
    /// All moves with this kind of merit are forbidden.
    ForbidKind,
    /// Only moves with this fault are allowed.
    Require,
    /// The side passes in place of the move, which puts a pawn back.
    Pass,
    /// So many plies later, the pawn that has just captured is put back.
    PutBack(usize),
}

/// One thing that is true of a move.
#[derive(Clone, Debug)]
pub struct Fact {
    pub subject: Subject,
    pub trial: Trial,
    /// What to look for. It names neither the piece nor its move.
    pub hint: &'static str,
    /// A pattern's name: `a fork`.
    pub name: Option<&'static str>,
    /// A pattern explains a gain only if one of these pieces falls, or if there are none.
    pub victims: Bitboard,
    /// Whether it harms the side that moves.
    pub is_fault: bool,
    /// Whether its words say what is won.
    pub tells_gain: bool,
    /// A predicate of the move, or a noun for an outcome. `&` is the cited line, `%` its first move
    /// and `$` its second.
    words: String,
    cited: Option<Variation>,
}

impl Fact {
    fn new(trial: Trial, subject: Subject, hint: &'static str, words: String) -> Self {
        let (name, victims, cited) = (None, Bitboard::EMPTY, None);
        Self {
            subject,
            trial,
            hint,
            name,
            victims,
            is_fault: false,
            tells_gain: false,
            words,
            cited,
        }
    }

    fn outcome(subject: Subject, hint: &'static str, words: String) -> Self {
        Self::new(Trial::Outcome, subject, hint, words)
    }

    fn forcing(subject: Subject, hint: &'static str, words: impl Into<String>) -> Self {
        Self::new(Trial::ForbidMove, subject, hint, words.into())
    }

    fn merit(subject: Subject, hint: &'static str, words: impl Into<String>) -> Self {
        Self::new(Trial::ForbidKind, subject, hint, words.into())
    }

    fn fault(subject: Subject, words: impl Into<String>) -> Self {
        Self { is_fault: true, ..Self::new(Trial::Require, subject, "", words.into()) }
    }

    fn tested_by(self, trial: Trial) -> Self {
        Self { trial, ..self }
    }

    fn telling_gain(self) -> Self {
        Self { tells_gain: true, ..self }
    }

    fn named(self, name: &'static str) -> Self {
        Self { name: Some(name), ..self }
    }

    fn against(self, pieces: &[Placed]) -> Self {
        let victims = pieces.iter().fold(Bitboard::EMPTY, |all, piece| all | piece.square.bit());
        Self { victims, ..self }
    }

    fn citing(self, line: Variation) -> Self {
        Self { cited: Some(line), ..self }
    }

    /// Whether it is about a threat, material or the game's end, and not about a merit or a fault.
    pub fn is_forcing(&self) -> bool {
        matches!(self.trial, Trial::Outcome | Trial::ForbidMove) || self.subject == Subject::Draws
    }

    /// Whether its words give moves of their own.
    pub fn cites_moves(&self) -> bool {
        self.cited.is_some()
    }

    /// Whether it is a plain capture that wins.
    pub fn is_capture(&self) -> bool {
        self.tells_gain && self.victims.any()
    }

    /// Whether `other` says the same, attacks the same piece or is the same kind of merit.
    pub fn is_like(&self, other: &Self) -> bool {
        self.words == other.words
            || self.subject == Subject::Tempo
                && other.subject == Subject::Tempo
                && self.victims == other.victims
            || self.trial == Trial::ForbidKind && self.hint == other.hint
    }

    /// What the move does: `is a fork of king and rook`.
    pub fn words(&self, spelling: &dyn Spelling) -> String {
        let Some(line) = &self.cited else { return self.words.clone() };
        let moves = ['%', '$'].into_iter().zip(0..line.len());
        let words = self.words.replace('&', &line.written(spelling));
        moves.fold(words, |words, (mark, ply)| words.replace(mark, &line.san(ply, spelling)))
    }

    /// The same, to follow a comma: `a fork of king and rook`, or `which traps the queen`.
    pub fn apposition(&self, spelling: &dyn Spelling) -> String {
        let words = self.words(spelling);
        words.strip_prefix("is ").map_or_else(|| format!("which {words}"), String::from)
    }

    /// The same for use within another fact, if it cites no move.
    fn plain_apposition(&self) -> Option<String> {
        (!self.cites_moves()).then(|| self.apposition(&English))
    }
}
