//! When Rokade resigns, offers a draw and accepts one.
//!
//! The player's lead is in centipawns. It needs a search, so a rule that may do without it takes a
//! function.

use std::fmt;

use super::casual::CasualGame;
use crate::chess::Position;

/// Rokade takes a draw when the player leads by this many centipawns.
const CLEAR_LEAD: i32 = 100;
/// From this move on, or with this few pieces, Rokade also takes a draw in a level game.
const LATE_MOVE: u32 = 30;
const FEW_PIECES: u32 = 10;
/// A lead of fewer centipawns than this counts as level.
const LEVEL: i32 = 40;
/// A game that starts with this many pieces, and with more for the player, is a game at odds.
const PIECES_AT_ODDS: u32 = 24;

/// Beginners play on until mate, and do not offer draws. People from these ratings do.
const RESIGNING_LEVEL: usize = 1200;
const OFFERING_LEVEL: usize = 1400;
/// A game is hopeless when the player has been this many points of material ahead for so many
/// plies, and the search sees such a lead.
const HOPELESS_POINTS: i32 = 5;
const HOPELESS_PLIES: usize = 6;
const HOPELESS_LEAD: i32 = 500;
/// A late game is dead after this many plies without a capture or a pawn move, if the lead is less
/// than this.
const DEAD_PLIES: u32 = 12;
const DEAD_LEAD: i32 = 15;

/// Why Rokade declines a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decline {
    StandsBetter,
    TooEarly,
}

impl fmt::Display for Decline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reason = match self {
            Self::StandsBetter => "it likes its position",
            Self::TooEarly => "it is too early",
        };
        write!(f, "Rokade declines the draw: {reason}.")
    }
}

/// Rokade's answer to an offer of a draw: `Ok`, or its reason to decline.
pub fn answer_offer(game: &CasualGame, lead: i32) -> Result<(), Decline> {
    // Whoever gives odds has agreed to start from behind.
    let is_at_odds =
        game.start().occupied().count() >= PIECES_AT_ODDS && points_ahead(game, game.start()) > 0;
    let has_earned_it = !is_at_odds || points_won(game, game.position()) > 0;
    match lead {
        _ if lead <= -LEVEL => Err(Decline::StandsBetter),
        _ if is_late(game.position()) || lead >= CLEAR_LEAD && has_earned_it => Ok(()),
        _ => Err(Decline::TooEarly),
    }
}

/// Whether Rokade, which is to move, gives up. Material that it lacked from the start is no reason.
pub fn resigns(game: &CasualGame, lead: impl FnOnce() -> i32) -> bool {
    let is_far_behind = |position| {
        points_won(game, position) >= HOPELESS_POINTS
            && points_ahead(game, position) >= HOPELESS_POINTS
    };
    game.elo >= RESIGNING_LEVEL
        && game
            .plies()
            .last_chunk::<HOPELESS_PLIES>()
            .is_some_and(|plies| plies.iter().all(|ply| is_far_behind(&ply.0)))
        && lead() >= HOPELESS_LEAD
}

/// Whether Rokade, which has just moved, offers a draw.
pub fn offers_draw(game: &CasualGame, lead: impl FnOnce() -> i32) -> bool {
    game.elo >= OFFERING_LEVEL
        && is_late(game.position())
        && game.position().halfmove_clock() >= DEAD_PLIES
        && lead().abs() < DEAD_LEAD
}

fn is_late(position: &Position) -> bool {
    position.fullmove_number() >= LATE_MOVE || position.occupied().count() <= FEW_PIECES
}

/// The player's lead in material.
fn points_ahead(game: &CasualGame, position: &Position) -> i32 {
    position.points(game.player) as i32 - position.points(!game.player) as i32
}

/// How much that lead has grown since the start.
fn points_won(game: &CasualGame, position: &Position) -> i32 {
    points_ahead(game, position) - points_ahead(game, game.start())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::position;

    const QUEEN_ODDS: &str = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";
    const QUEEN_LOST: &str = "e4 e5 Nf3 Qh4 Nxh4 Nc6 Nf3 Nf6 Nc3 Bc5 Bc4";

    #[test]
    fn a_lost_queen_is_resigned_after_some_moves_but_not_by_a_beginner() {
        let mut game = CasualGame::with_moves(Position::start(), QUEEN_LOST);
        assert!(resigns(&game, || 900) && !resigns(&game, || 100));
        assert!(!resigns(&game.after(9), || 900));
        game.elo = 1000;
        assert!(!resigns(&game, || 900));
    }

    #[test]
    fn odds_are_no_reason_to_resign_or_to_take_a_draw() {
        let game =
            CasualGame::with_moves(position(QUEEN_ODDS), "e4 e5 Nf3 Nf6 Nc3 Nc6 Bc4 Nd4 Nxe5");
        assert!(!resigns(&game, || 900));
        assert_eq!(answer_offer(&game.after(0), 900), Err(Decline::TooEarly));
        assert_eq!(answer_offer(&game, 900), Ok(()));
    }

    #[test]
    fn only_a_level_game_without_progress_is_dead() {
        let game = |plies| {
            CasualGame::with_moves(position(&format!("r3k3/8/8/8/8/8/8/4K2R w - - {plies} 50")), "")
        };
        assert!(offers_draw(&game(20), || 0));
        assert!(!offers_draw(&game(20), || -80) && !offers_draw(&game(2), || 0));
    }
}
