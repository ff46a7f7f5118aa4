//! How a line comes to a draw.

use std::fmt;

use super::{Fact, SHOWN_PLIES, Subject};
use crate::chess::{Game, Kind, Outcome};
use crate::coach::analyst::Analysis;
use crate::coach::tactics::Variation;

/// A score of up to this many centipawns bears out a draw that is seen on the board.
const DRAWN: i32 = 30;
/// A draw by rule counts within this many plies.
const HORIZON: usize = 10;
/// Any level line may end in shuffling, so a repetition without checks counts only this soon.
const REPETITION_HORIZON: usize = 6;
/// So many checks in a row are a perpetual check, if the score is that of a draw.
const CHECKS: usize = 4;

/// The cause of a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawKind {
    /// The side to move has no move.
    Stalemate,
    /// Neither side can mate.
    Material,
    /// The fifty-move rule.
    FiftyMoves,
    /// A position occurs for the third time.
    Repetition,
    /// One side checks without end.
    Perpetual,
}

impl fmt::Display for DrawKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Stalemate => "stalemate",
            Self::Material => "insufficient material",
            Self::FiftyMoves => "the fifty-move rule",
            Self::Repetition => "threefold repetition",
            Self::Perpetual => "perpetual check",
        })
    }
}

/// A draw, and the moves that show it.
#[derive(Clone, Debug)]
pub struct Draw {
    /// Its cause.
    pub kind: DrawKind,
    /// The moves.
    pub line: Variation,
}

impl Draw {
    /// Whether the side that starts the line holds the draw, and is not just granted it.
    pub fn is_own(&self) -> bool {
        self.kind != DrawKind::Perpetual || self.line.len() % 2 == 1
    }

    /// Whether that side gives the checks itself.
    pub fn is_own_perpetual(&self) -> bool {
        self.kind == DrawKind::Perpetual && self.is_own()
    }

    /// The draw as a fact about the move at the ply `first`, or about the last if there is none.
    pub fn fact(&self, first: usize) -> Fact {
        let (kind, shown) = (self.kind, self.line.from(first).cut(SHOWN_PLIES));
        match shown.is_empty() {
            true => Fact::fault(Subject::Draws, format!("ends the game in a draw by {kind}")),
            false => {
                let is_far = kind == DrawKind::FiftyMoves && self.line.end().halfmove_clock() < 100;
                let how =
                    if is_far { "the count runs out before a win can be forced" } else { "&" };
                let words = format!("a draw by {kind}: {how}");
                Fact::outcome(Subject::Draws, "You can force a draw.", words).citing(shown)
            }
        }
    }

    /// The draw that `analysis`, of the position of `game`, comes to.
    pub fn of(game: &Game, Analysis { eval, line }: &Analysis) -> Option<Self> {
        let lead = Some(eval.centipawns(line.attacker()).abs()).filter(|&lead| lead <= DRAWN)?;
        let mut game = game.clone();
        let ending = line.moves().enumerate().find_map(|(ply, mv)| {
            game.play(mv);
            Some((game.outcome()?, ply + 1))
        });
        let by_rule = |kind, plies| Some(Self { kind, line: line.cut(plies) });
        match ending {
            Some((Outcome::Stalemate, plies @ ..=HORIZON)) => by_rule(DrawKind::Stalemate, plies),
            Some((Outcome::InsufficientMaterial, plies @ ..=HORIZON)) => {
                by_rule(DrawKind::Material, plies)
            }
            Some((Outcome::FiftyMoves, plies @ ..=HORIZON)) => by_rule(DrawKind::FiftyMoves, plies),
            // A win that comes too late has a line to the end of the count, which is too long to show.
            Some((Outcome::FiftyMoves, _)) => by_rule(DrawKind::FiftyMoves, 2),
            Some((Outcome::Repetition, plies @ ..=REPETITION_HORIZON)) => {
                by_rule(DrawKind::Repetition, plies)
            }
            _ => perpetual(line).filter(|_| lead <= DRAWN / 3),
        }
    }
}

/// The checks begin within two moves, or five by force, and after the first they win no piece back.
fn perpetual(line: &Variation) -> Option<Draw> {
    let is_idle_check = |plies: usize, first: usize| {
        line.plies().get(plies - 1).is_some_and(|(position, mv)| {
            let takes_piece = position.victim(*mv).is_some_and(|kind| kind != Kind::Pawn);
            line.position(plies).in_check() && (plies == first || !takes_piece)
        })
    };
    let first = (1..=HORIZON)
        .find(|&first| (0..CHECKS).all(|count| is_idle_check(first + 2 * count, first)))?;
    let is_forced = first <= 4 || line.cut(first).quiet_plies() <= 1;
    is_forced.then(|| Draw { kind: DrawKind::Perpetual, line: line.cut(first + 4) })
}
