//! Whether a move is an error, how bad it is, and why.

use std::fmt;

use super::analyst::{LONGEST_MATE, QUICK_PLIES};
use super::{Analysis, Eval};
use crate::chess::{Color, Move, Position};
use crate::coach::tactics::{Placed, Tactic, Trade, Variation};

/// A mate in this many moves is an error to miss or allow even if it only changes the length of
/// another mate.
const SHORT_MATE: u32 = 3;
/// A loss of this many pawns is a lost piece, even if a pawn was had for it.
const PIECE: i32 = 2;
/// A loss of this many pawns is a blunder, whatever the score.
const ROOK: i32 = 5;

/// How bad an error is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    /// `?!`
    Inaccuracy,
    /// `?`
    Mistake,
    /// `??`
    Blunder,
}

impl Grade {
    /// From the mildest to the worst.
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// The mark that follows the move.
    pub fn mark(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    /// The mark's Numeric Annotation Glyph (NAG).
    pub fn glyph(self) -> u8 {
        [6, 2, 4][self as usize]
    }

    /// The loss of expected percentage that earns this grade.
    pub fn least_loss(self) -> f64 {
        [5.0, 10.0, 15.0][self as usize]
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Inaccuracy", "Mistake", "Blunder"][*self as usize])
    }
}

/// A move, with the engine's view before and after it.
#[derive(Clone, Debug)]
pub struct Choice {
    /// The move.
    pub mv: Move,
    /// The opponent's move before it.
    pub previous: Option<Move>,
    /// The analysis of the position that it is played in.
    pub before: Analysis,
    /// The analysis of the position that it leads to.
    pub after: Analysis,
}

/// Why a move is an error.
#[derive(Clone, Debug)]
pub enum Cause {
    /// The opponent now has this tactic.
    Allows(Tactic),
    /// The player had this tactic.
    Misses(Tactic),
    /// The player did not take back this piece, which had just captured.
    MissesRecapture(Placed),
    /// The position is worse, though no mate or material is at stake.
    Positional,
}

/// A bad move.
#[derive(Clone, Debug)]
pub struct Error {
    /// The move and its analyses.
    pub choice: Choice,
    /// How bad it is.
    pub grade: Grade,
    /// The main reason.
    pub cause: Cause,
}

impl Choice {
    /// The position that the move is played in.
    pub fn position(&self) -> &Position {
        self.before.line.position(0)
    }

    /// The side that makes the move.
    pub fn mover(&self) -> Color {
        self.position().side_to_move()
    }

    /// The expected percentage that the move loses. The engine's own choice loses none.
    pub fn loss(&self) -> f64 {
        let expected = |eval: Eval| eval.expected(self.mover());
        let loss = (expected(self.before.eval) - expected(self.after.eval)).max(0.0);
        if self.is_best() { 0.0 } else { loss }
    }

    /// The centipawns that the move loses.
    pub fn drop(&self) -> i32 {
        self.before.eval.centipawns(self.mover()) - self.after.eval.centipawns(self.mover())
    }

    /// How bad the move is, if it is an error.
    pub fn grade(&self) -> Option<Grade> {
        let by_score = Grade::ALL.into_iter().rfind(|grade| self.loss() >= grade.least_loss());
        let grades = [by_score, self.missed_mate(), self.allowed_mate(), self.lost_piece()];
        grades.into_iter().max().flatten().filter(|_| !self.is_best())
    }

    /// The move as an error, if it is one.
    pub fn judge(self) -> Option<Error> {
        Some(Error { grade: self.grade()?, cause: self.cause(), choice: self })
    }

    /// What the opponent wins by `tactic`, counting what the move itself took.
    pub fn net_loss(&self, tactic: &Tactic) -> Trade {
        Trade::between(self.position(), tactic.line.end(), !self.mover())
    }

    fn is_best(&self) -> bool {
        self.before.line.mv(0) == Some(self.mv)
    }

    /// The move and its refutation.
    fn played_line(&self) -> Variation {
        self.after.with_move(self.position(), self.mv).line
    }

    fn missed_mate(&self) -> Option<Grade> {
        let moves = self.before.eval.mate_by(self.mover())?;
        match self.after.eval.mate_by(self.mover()) {
            Some(left) => (moves <= SHORT_MATE && left >= moves).then_some(Grade::Inaccuracy),
            None => grade_of_mate(moves),
        }
    }

    fn allowed_mate(&self) -> Option<Grade> {
        let moves = self.after.eval.mate_by(!self.mover())?;
        match self.before.eval.mate_by(!self.mover()) {
            Some(best) => (moves <= SHORT_MATE && moves < best).then_some(Grade::Inaccuracy),
            None => grade_of_mate(moves),
        }
    }

    /// In a decided game both the score and the lines are rough, so two of three signs must agree
    /// that the best move would have kept the piece.
    fn lost_piece(&self) -> Option<Grade> {
        let (mover, played) = (self.mover(), self.played_line());
        let tactic =
            Tactic::gain(&self.after.line).filter(|gain| gain.line.len() <= QUICK_PLIES)?;
        let lost = Some(self.net_loss(&tactic)).filter(|net| !net.has_new_queen())?.points();
        let drop = self.drop();
        let signs = [
            drop >= 100,
            self.before.line.balance() + lost >= PIECE,
            first_exchange(&self.before.line) - first_exchange(&played) >= 100 * PIECE,
        ];
        let is_sacrifice =
            self.after.eval.mate_by(mover).is_some_and(|moves| moves < LONGEST_MATE || drop <= 0);
        let is_lost = lost >= PIECE && signs.into_iter().filter(|&sign| sign).count() >= 2;
        let grade = if lost >= ROOK { Grade::Blunder } else { Grade::Mistake };
        (is_lost && !is_sacrifice).then_some(grade)
    }

    fn cause(&self) -> Cause {
        match (self.allowed(), self.missed()) {
            (Some(allowed), Some(missed)) if self.outweighs(&missed, &allowed) => {
                self.name_miss(missed)
            }
            (Some(allowed), _) => Cause::Allows(allowed),
            (None, Some(missed)) => self.name_miss(missed),
            (None, None) => Cause::Positional,
        }
    }

    /// What a move allows is the more urgent lesson, unless it is little beside what it misses, or
    /// comes only after the escape of a piece that could have been taken.
    fn outweighs(&self, missed: &Tactic, allowed: &Tactic) -> bool {
        let is_little = self.net_loss(allowed).points() < missed.points().min(PIECE)
            && self.before.eval.centipawns(self.mover()) > 0;
        let first_moves = missed.line.mv(0).zip(allowed.line.mv(0));
        let is_escape = missed.points() >= PIECE
            && first_moves
                .is_some_and(|(best, reply)| reply.from() == best.to() && !reply.is_capture());
        !allowed.is_mate()
            && (missed.is_mate() || !allowed.has_pattern() && (is_little || is_escape))
    }

    /// The opponent's tactic, unless it only takes back what the move took, or puts off a mate.
    pub fn allowed(&self) -> Option<Tactic> {
        let is_mated =
            self.after.eval.mate_by(self.mover()).is_some_and(|moves| moves < LONGEST_MATE);
        self.after.tactic().filter(|tactic| {
            !is_mated
                && (tactic.is_mate() || tactic.has_pattern() || self.net_loss(tactic).points() > 0)
        })
    }

    /// The player's tactic, unless the move wins as much.
    pub fn missed(&self) -> Option<Tactic> {
        self.before.tactic().filter(|tactic| tactic.points() > self.played_line().balance())
    }

    fn name_miss(&self, tactic: Tactic) -> Cause {
        let square = self.previous.filter(|mv| mv.is_capture()).map(Move::to);
        let recaptures = |mv: Move| Some(mv.to()) == square;
        match tactic.line.mv(0) {
            Some(best) if recaptures(best) && !recaptures(self.mv) && !tactic.is_mate() => {
                Cause::MissesRecapture(Placed::at(self.position(), best.to()))
            }
            _ => Cause::Misses(tactic),
        }
    }
}

/// The grade for missing or allowing a mate, where the other move has none.
fn grade_of_mate(moves: u32) -> Option<Grade> {
    match moves {
        ..=1 => Some(Grade::Blunder),
        2..=SHORT_MATE => Some(Grade::Mistake),
        _ => (moves <= LONGEST_MATE).then_some(Grade::Inaccuracy),
    }
}

/// What the first move takes, less what the reply wins by static exchange evaluation.
fn first_exchange(line: &Variation) -> i32 {
    let reply = line.mv(1).map_or(0, |mv| line.position(1).exchange_value(mv).max(0));
    line.mv(0).map_or(0, |mv| line.position(0).gain(mv)) - reply
}
