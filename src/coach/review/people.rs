//! How often people of a rating find a move, by the policy network of the playing levels.

use super::BadMove;
use super::time_control::TimeControl;
use super::verdict::exposure;
use crate::chess::{Color, Game, Move};
use crate::coach::facts::Subject;
use crate::coach::tactics::PIECE;
use crate::engine::{HumanPolicy, Mover};
use crate::record::GameTree;

/// Lichess calls a game blitz or faster if 40 moves give each side fewer seconds than this.
const RAPID_SECONDS: f64 = 480.0;

/// People also calculate, so this share of them finds the engine's move whatever it looks like.
const CALCULATED: f32 = 0.06;

/// An error is elementary only if this share of people avoids it.
const MOST: f32 = 0.65;

/// How often people find the engine's move.
#[derive(Clone, Copy, Debug)]
pub struct Chance(pub f32);

impl Chance {
    /// The chance that `mover` finds `mv`, the best move in `game`.
    pub fn of(game: &Game, mover: Mover, mv: Move) -> Self {
        let chances = HumanPolicy::embedded().chances(game, mover);
        let liked =
            chances.into_iter().find(|chance| chance.0 == mv).map_or(0.0, |chance| chance.1);
        Self(CALCULATED + (1.0 - CALCULATED) * liked)
    }
}

/// The share of people who avoid an elementary error.
#[derive(Clone, Copy, Debug)]
pub struct Avoided(f32);

impl Avoided {
    /// For `error` by `mover`, if it is about a mate in one or a plain capture of a piece, and most
    /// people avoid it.
    pub fn of(game: &Game, mover: Mover, error: &BadMove) -> Option<Self> {
        let claim = error.reasons.main()?;
        let is_mate = claim.branch.eval.mate_by(claim.branch.side()) == Some(1);
        let is_capture = claim.fact.subject == Subject::HangingPieces && claim.points() > PIECE;
        (is_mate || is_capture).then_some(())?;
        let position = game.position();
        let is_safe = |&(mv, _): &(Move, f32)| {
            let after = position.play(mv);
            mv != error.choice.mv
                && exposure(position, mv) < 100 * PIECE
                && after.legal_moves().iter().all(|&reply| !after.play(reply).is_checkmate())
        };
        let share = match error.reasons.is_missed {
            true => error.chance?.0,
            false => HumanPolicy::embedded()
                .chances(game, mover)
                .into_iter()
                .filter(is_safe)
                .map(|found| found.1)
                .sum(),
        };
        (share >= MOST).then_some(Self(share))
    }

    /// A sentence, which is no more exact than the network is.
    pub fn describe(self) -> String {
        format!("At this rating, {} in 10 avoid this.", (10.0 * self.0).round().min(9.0))
    }
}

/// The player of `side`, if the game's tags give a rating.
pub fn mover(game: &GameTree, side: Color) -> Option<Mover> {
    let rating = game.tag(&format!("{side}Elo"))?.trim().trim_end_matches('?').parse().ok();
    let control = TimeControl::tag(game, side).and_then(TimeControl::read);
    let is_blitz = control.is_some_and(|control| control.budget(40) < RAPID_SECONDS);
    rating.filter(|rating| (100..4000).contains(rating)).map(|rating| Mover { rating, is_blitz })
}
