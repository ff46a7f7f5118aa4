//! Telling the player of moves, endings and what is taken back.

use std::io;

use super::Session;
use crate::chess::Move;
use crate::sparring::{CasualGame, Ending, Reply};

/// What the player can do after a game.
pub const WAYS_ON: &str = "Type \"review\", \"undo\", \"new\" or \"quit\".";

impl Session {
    /// Makes the player's move.
    pub(super) fn play(&mut self, mv: Move) -> io::Result<()> {
        self.controller.play(mv);
        self.report_move()?;
        self.go_on()
    }

    /// Lets Rokade move if it is its turn, and shows how things stand.
    pub(super) fn go_on(&mut self) -> io::Result<()> {
        match self.controller.reply() {
            None => self.show_board(),
            Some(Reply::Ended(ending)) => self.report_ending(ending),
            Some(Reply::Moved { offers_draw }) => {
                let shown = self.report_reply(offers_draw);
                self.controller.start_turn();
                shown
            }
        }
    }

    /// Charges the side to move for its time. Returns whether that has ended the game.
    pub(super) fn run_clock(&mut self) -> io::Result<bool> {
        let forfeit = self.controller.run_clock();
        forfeit.map_or(Ok(false), |ending| self.report_ending(ending).map(|()| true))
    }

    pub(super) fn announce(&self, ending: Ending) -> io::Result<()> {
        let [result, next] = announcement(self.game(), ending);
        let rating = self.game().is_rated().then(|| self.controller.rating().to_string());
        [Some(result), rating, Some(next)]
            .iter()
            .flatten()
            .try_for_each(|line| self.console.say(line))
    }

    pub(super) fn report_undone(&mut self, lines: &[String]) -> io::Result<()> {
        self.save()?;
        lines.iter().try_for_each(|line| self.console.say(line))?;
        self.go_on()
    }

    pub(super) fn report_ending(&mut self, ending: Ending) -> io::Result<()> {
        self.save()?;
        self.announce(ending)
    }

    fn report_reply(&mut self, offers_draw: bool) -> io::Result<()> {
        self.report_move()?;
        self.show_board()?;
        if offers_draw {
            self.console.say("Rokade offers a draw. Type \"draw\" to accept, or make a move.")?;
        }
        Ok(())
    }

    /// Saves before it prints, so that a closed output loses no move.
    fn report_move(&mut self) -> io::Result<()> {
        self.save()?;
        let report = self.game().describe_last_move(&self.view.notation);
        self.console.say(&report.expect("a move has just been made"))
    }
}

/// How the game has ended, and what the player can do now.
pub fn announcement(game: &CasualGame, ending: Ending) -> [String; 2] {
    [game.describe_ending(ending), WAYS_ON.into()]
}
