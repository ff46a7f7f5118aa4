//! Scores as they matter between people.

use std::fmt;

use crate::chess::{Color, Position};
use crate::engine::{Pawns, Score};

/// The slope of Lichess's curve from centipawns to the results of people's games. The engine's own
/// win, draw and loss (WDL) model would call +3 certain, and see no error after that.
const SLOPE: f64 = 0.003_682_08;
/// A mate counts as this many centipawns, less a pawn for each move.
const MATE: i32 = 30_000;
/// Leads beyond this many centipawns are alike.
const CEILING: i32 = 1000;
/// A score of up to this many centipawns is the engine's score for a draw.
const DRAWN: i32 = 4;
/// From this many centipawns, a score is a tablebase's win.
const TABLEBASE_WIN: i32 = 19_000;
/// The words for a lead, each with the centipawns from which it applies.
const LEADS: [(i32, &str); 3] =
    [(Eval::WON, "winning"), (Eval::CLEAR_LEAD, "clearly better"), (Eval::EDGE, "slightly better")];

/// The value of a position, whoever is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Eval {
    /// White's lead.
    Centipawns(i32),
    /// This side mates in this many moves, or has mated if there are none.
    Mate(Color, u32),
}

impl Eval {
    /// A lead of this many centipawns is a won game.
    pub const WON: i32 = 350;
    /// With this many, a side is clearly better.
    pub const CLEAR_LEAD: i32 = 150;
    /// With this many, it is slightly better.
    pub const EDGE: i32 = 50;

    /// The value of `position`, where the side to move has `score`.
    pub fn new(score: Score, position: &Position) -> Self {
        let mover = position.side_to_move();
        match score.mate_in_moves() {
            Some(moves) => Self::Mate(if moves > 0 { mover } else { !mover }, moves.unsigned_abs()),
            None => Self::Centipawns([1, -1][mover] * score.centipawns(position)),
        }
    }

    /// The moves in which `side` mates, if it does.
    pub fn mate_by(self, side: Color) -> Option<u32> {
        match self {
            Self::Mate(winner, moves) if winner == side => Some(moves),
            _ => None,
        }
    }

    /// The lead of `side`.
    pub fn centipawns(self, side: Color) -> i32 {
        match self {
            Self::Centipawns(lead) => [1, -1][side] * lead,
            Self::Mate(winner, moves) if winner == side => MATE - 100 * moves.min(99) as i32,
            Self::Mate(..) => -self.centipawns(!side),
        }
    }

    /// The lead of `side`, up to the size beyond which a score says no more.
    pub fn lead(self, side: Color) -> i32 {
        self.centipawns(side).clamp(-CEILING, CEILING)
    }

    /// The percentage that `side` can expect to score in a game between people.
    pub fn expected(self, side: Color) -> f64 {
        100.0 / (1.0 + (-SLOPE * f64::from(self.centipawns(side))).exp())
    }
}

/// As in PGN's `[%eval]`: `-0.35` or `#-3`, from White's side.
impl fmt::Display for Eval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Centipawns(lead) => write!(f, "{}", Pawns(lead)),
            Self::Mate(Color::Black, moves @ 1..) => write!(f, "#-{moves}"),
            Self::Mate(_, moves) => write!(f, "#{moves}"),
        }
    }
}

/// Who stands better: `White is clearly better`.
pub fn standing(eval: Eval) -> String {
    let leader = if eval.centipawns(Color::White) > 0 { Color::White } else { Color::Black };
    match LEADS.iter().find(|lead| eval.centipawns(leader) >= lead.0) {
        Some((_, words)) => format!("{leader} is {words}"),
        None => "the game is level".into(),
    }
}

/// The score as books print it, from White's side: `+1.2` or `mate in 3`.
pub fn signed(eval: Eval) -> String {
    match eval {
        Eval::Centipawns(lead) if lead.abs() <= DRAWN => "0.0".into(),
        Eval::Centipawns(TABLEBASE_WIN..) => "a win for White".into(),
        Eval::Centipawns(lead) if lead <= -TABLEBASE_WIN => "a win for Black".into(),
        Eval::Centipawns(lead) => format!("{:+.1}", Pawns(lead)),
        Eval::Mate(_, 0) => "mate".into(),
        Eval::Mate(_, moves) => format!("mate in {moves}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_pawns_are_far_from_certain_between_people() {
        assert_eq!(Eval::Centipawns(-300).expected(Color::Black).round(), 75.0);
        assert_eq!(Eval::Mate(Color::Black, 9).expected(Color::White).round(), 0.0);
    }

    #[test]
    fn evals_are_written_from_whites_side() {
        let evals =
            [Eval::Centipawns(-5), Eval::Mate(Color::Black, 3), Eval::Mate(Color::Black, 0)];
        assert_eq!(evals.map(|eval| eval.to_string()), ["-0.05", "#-3", "#0"]);
    }
}
