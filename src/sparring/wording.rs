//! What every front end tells the player about the game.

use super::controller::{TooFewMoves, Undone};
use super::{CasualGame, Ending, USUAL_ARRAY, chess960_number};
use crate::coach::tactics::Spelling;
use crate::coach::words::{capitalised, in_words};
use crate::engine::Style;

/// `words` with a capital and a full stop.
pub fn sentence(words: impl ToString) -> String {
    capitalised(&words.to_string()) + "."
}

impl CasualGame {
    /// Who plays whom.
    pub fn describe_sides(&self) -> String {
        let style = match self.style {
            Style::Normal => String::new(),
            style => format!(", in the style {style}"),
        };
        format!("You play {} against Rokade at level {}{style}.", self.player, self.elo)
    }

    /// The number of its Chess960 position, unless it starts as chess does or from somewhere else.
    pub fn chess960_number(&self) -> Option<u32> {
        chess960_number(self.start(), self.player).filter(|&number| number != USUAL_ARRAY)
    }

    /// Who has made the last move, and that move in notation and in words.
    pub fn describe_last_move(&self, spelling: &impl Spelling) -> Option<String> {
        let (position, mv) = self.plies().last()?;
        let who = if position.side_to_move() == self.player { "You play" } else { "Rokade plays" };
        Some(format!("{who} {} ({}).", spelling.numbered(position, *mv), in_words(position, *mv)))
    }

    /// How it has ended, and who wins.
    pub fn describe_ending(&self, ending: Ending) -> String {
        let verdict = match ending.winner() {
            Some(winner) if winner == self.player => " You win!",
            Some(_) => " Rokade wins.",
            None => "",
        };
        format!("{}{verdict} {}", sentence(ending), self.result())
    }
}

impl Undone {
    /// Sentences on what has been taken back.
    pub fn describe(&self, spelling: &impl Spelling) -> Vec<String> {
        let clock = "The clock is off for the rest of this game.";
        let moves = self.moves.iter().map(|ply| spelling.numbered(&ply.0, ply.1));
        let moves = match Vec::from_iter(moves).join(", ") {
            moves if moves.is_empty() => "The game goes on.".into(),
            moves => format!("You take back {moves}."),
        };
        self.has_stopped_the_clock.then(|| clock.into()).into_iter().chain([moves]).collect()
    }
}

impl TooFewMoves {
    /// Why nothing has been taken back.
    pub fn describe(&self) -> String {
        match *self {
            Self { made: 0, .. } => "You have no move to take back.".into(),
            Self { made, wanted } => {
                format!("You cannot take back {wanted} moves: you have made only {made}.")
            }
        }
    }
}
