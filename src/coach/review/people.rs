//! How often people of a rating find a move, by the policy network of the playing levels.

use super::time_control::TimeControl;
use crate::chess::{Color, Game, Move};
use crate::engine::{HumanPolicy, Mover};
use crate::record::GameTree;

/// Lichess calls a game blitz or faster if 40 moves give each side fewer seconds than this.
const RAPID_SECONDS: f64 = 480.0;

/// People also calculate, so this share of them finds the engine's move whatever it looks like.
const CALCULATED: f32 = 0.06;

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

    /// Whether few of them play it.
    pub fn is_rare(self) -> bool {
        self.0 < 0.1
    }

    /// A sentence on the move `san`. It is no more exact than the network is.
    pub fn describe(self, san: &str) -> String {
        match (10.0 * self.0).round() {
            _ if self.is_rare() => format!("Few players of this rating find {san}."),
            tenths @ ..6.0 => format!("About {tenths} in 10 players of this rating find {san}."),
            _ => format!("Most players of this rating find {san}."),
        }
    }
}

/// The player of `side`, if the game's tags give a rating.
pub fn mover(game: &GameTree, side: Color) -> Option<Mover> {
    let rating = game.tag(&format!("{side}Elo"))?.trim().trim_end_matches('?').parse().ok();
    let control = TimeControl::tag(game, side).and_then(TimeControl::read);
    let is_blitz = control.is_some_and(|control| control.budget(40) < RAPID_SECONDS);
    rating.filter(|rating| (100..4000).contains(rating)).map(|rating| Mover { rating, is_blitz })
}
