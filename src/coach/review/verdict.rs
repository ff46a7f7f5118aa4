//! Whether a move is an error, and how bad it is.

use std::fmt;

use super::people::{Avoided, Chance};
use crate::chess::{Color, Game, Kind, Move, Position};
use crate::coach::analyst::Analysis;
use crate::coach::eval::Eval;
use crate::coach::explain::{Reasons, best_capture};
use crate::coach::facts::draw::Draw;
use crate::coach::facts::mate;
use crate::coach::tactics::{PIECE, Trade};

/// A mate in this many moves is an error to miss or allow even in a decided game.
pub(super) const SHORT_MATE: u32 = 3;
/// A mate may take this many moves more than the shortest one without being an error.
pub(super) const MATE_LEEWAY: u32 = 2;
/// A loss within this many plies is one that anybody can see.
const QUICK_PLIES: usize = 3;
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

    /// Its name in a sentence: `an inaccuracy`.
    pub fn with_article(self) -> &'static str {
        ["an inaccuracy", "a mistake", "a blunder"][self as usize]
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
    /// The game up to the move.
    pub game: Game,
    /// The move.
    pub mv: Move,
    /// The opponent's move before it.
    pub previous: Option<Move>,
    /// The analysis of the position that it is played in.
    pub before: Analysis,
    /// The analysis of the position that it leads to.
    pub after: Analysis,
}

/// An error.
#[derive(Clone, Debug)]
pub struct BadMove {
    /// The move and its analyses.
    pub choice: Choice,
    /// How bad it is.
    pub grade: Grade,
    /// Why.
    pub reasons: Reasons,
    /// How often people of the player's rating find the better move, if the rating is known.
    pub chance: Option<Chance>,
    /// How many of them avoid it, if it is elementary.
    pub avoided: Option<Avoided>,
    /// Whether it is one of the game's turning points.
    pub is_turning_point: bool,
    /// Whether the player's last move missed or allowed the same.
    pub is_repeat: bool,
}

impl BadMove {
    pub(super) fn new(choice: Choice, grade: Grade, reasons: Reasons) -> Self {
        Self {
            choice,
            grade,
            reasons,
            chance: None,
            avoided: None,
            is_turning_point: false,
            is_repeat: false,
        }
    }

    /// Whether it misses or allows the same move as `other`, or the same kind of mate.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let idea = |error: &Self| {
            let claim = error.reasons.main().filter(|claim| !claim.fact.is_fault)?;
            let mates = claim.branch.eval.mate_by(claim.branch.side()).is_some();
            Some((error.reasons.is_missed, claim.mv().filter(|_| !mates)))
        };
        let better =
            |error: &Self| error.choice.before.line.mv(0).filter(|_| error.reasons.is_missed);
        let misses_the_same = [(self, other), (other, self)].iter().any(|(one, another)| {
            better(one).is_some() && better(one) == another.choice.before.line.mv(0)
        });
        misses_the_same || idea(self).is_some() && idea(self) == idea(other)
    }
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
        let by_score = by_score.filter(|_| !self.is_decided());
        let grades = [
            by_score,
            self.missed_mate(),
            self.allowed_mate(),
            self.lost_piece(),
            self.thrown_win(),
        ];
        grades.into_iter().max().flatten().filter(|_| !self.is_best())
    }

    /// Whether it is the engine's own choice.
    pub(super) fn is_best(&self) -> bool {
        self.before.line.mv(0) == Some(self.mv)
    }

    /// The move and its refutation.
    pub fn played(&self) -> Analysis {
        self.after.with_move(self.position(), self.mv)
    }

    /// Whether one side has a won game both before the move and after it.
    pub(super) fn is_decided(&self) -> bool {
        let evals = [self.before.eval, self.after.eval];
        Color::ALL.iter().any(|&side| evals.iter().all(|eval| eval.centipawns(side) >= Eval::WON))
    }

    /// A clear lead that ends in a draw by force is always a blunder.
    fn thrown_win(&self) -> Option<Grade> {
        let was_ahead = self.before.eval.centipawns(self.mover()) >= Eval::CLEAR_LEAD;
        was_ahead.then(|| Draw::of(&self.game, &self.played()))?.map(|_| Grade::Blunder)
    }

    /// A mate that only takes a move or two longer is hardly an error, unless it was a mate in one.
    fn missed_mate(&self) -> Option<Grade> {
        let moves = self.before.eval.mate_by(self.mover())?;
        match self.after.eval.mate_by(self.mover()) {
            Some(left) => {
                let is_slow = left >= moves + MATE_LEEWAY || moves == 1 && left > 0;
                (moves <= SHORT_MATE && is_slow).then_some(Grade::Inaccuracy)
            }
            None => self.grade_of_mate(moves),
        }
    }

    /// Where mate comes in any case, only a mate in one or a much sooner one counts.
    fn allowed_mate(&self) -> Option<Grade> {
        let moves = self.after.eval.mate_by(!self.mover())?;
        match self.before.eval.mate_by(!self.mover()) {
            Some(best) => {
                let is_hasty =
                    moves < SHORT_MATE && best > moves + SHORT_MATE || moves == 1 && best > 1;
                is_hasty.then_some(Grade::Inaccuracy)
            }
            None => self.grade_of_mate(moves),
        }
    }

    /// The grade for missing or allowing a mate, where the other move has none.
    fn grade_of_mate(&self, moves: u32) -> Option<Grade> {
        match moves {
            ..=1 => Some(Grade::Blunder),
            2..=SHORT_MATE => Some(Grade::Mistake),
            _ => (moves <= mate::SHORT && !self.is_decided()).then_some(Grade::Inaccuracy),
        }
    }

    /// A piece that is given away counts even in a decided game, where the curve is flat.
    fn lost_piece(&self) -> Option<Grade> {
        let (position, mover, best) = (self.position(), self.mover(), self.before.line.mv(0)?);
        let exposed = exposure(position, self.mv);
        let is_exposed = exposed - exposure(position, best).max(0) >= 100 * PIECE;
        let taken = self.after.line.winning_part().filter(|part| part.len() <= QUICK_PLIES);
        let lost = match taken.map(|part| Trade::between(position, part.end(), !mover)) {
            Some(net) => {
                let is_for_nothing = net.pieces()[1].iter().all(|&(kind, _)| kind == Kind::Pawn);
                // Trading down is a way to win a won game, and to fight on in a lost one.
                let is_trade = !is_for_nothing
                    && (self.after.eval.lead(mover) >= Eval::WON || net.points() < ROOK);
                let is_kept = self.before.line.balance() + net.points() >= PIECE;
                // Scores and lines are rough in a decided game, so two signs must agree.
                let signs =
                    [self.drop() >= if is_exposed { 100 } else { 200 }, is_kept, is_exposed]
                        .into_iter()
                        .filter(|&sign| sign)
                        .count();
                (net.wins_a_piece() && !net.has_new_queen() && !is_trade && signs >= 2)
                    .then_some(net.points())?
            }
            // The opponent may prefer a mate to the piece, or give some of it back for an attack.
            None => {
                let Analysis { eval, line, .. } = &self.after;
                let stays_lost = self.drop() >= 100
                    && eval.lead(!mover) >= Eval::WON
                    && line.gain_at(line.len()) >= PIECE;
                (is_exposed && (stays_lost || eval.mate_by(!mover).is_some()))
                    .then_some(exposed / 100)?
            }
        };
        let is_excused = self.after.eval.mate_by(mover).is_some()
            || self.before.eval.mate_by(!mover).is_some_and(|moves| moves <= SHORT_MATE)
            || self.drop() < 0 && self.after.eval.lead(mover) > -Eval::WON;
        (lost >= PIECE && !is_excused).then_some(if lost >= ROOK {
            Grade::Blunder
        } else {
            Grade::Mistake
        })
    }
}

/// The most that a reply to `mv` wins by static exchange evaluation, less what the move takes.
pub(super) fn exposure(position: &Position, mv: Move) -> i32 {
    best_capture(&position.play(mv)) - position.gain(mv)
}
