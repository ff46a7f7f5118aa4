//! Telling the player of moves, endings and what is taken back.

use std::io;

use super::Session;
use crate::chess::Move;
use crate::sparring::{CasualGame, Ending, Reply, Undone};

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

    /// Offers Rokade a draw, or accepts its offer.
    pub(super) fn offer_draw(&mut self) -> io::Result<()> {
        match self.controller.offer_draw() {
            Ok(ending) => self.report_ending(ending),
            Err(reason) => self.console.say(&reason.to_string()),
        }
    }

    pub(super) fn resign(&mut self) -> io::Result<()> {
        let ending = self.controller.resign();
        self.report_ending(ending)
    }

    pub(super) fn undo(&mut self, argument: &str) -> io::Result<()> {
        let Ok(count) = (!argument.is_empty()).then(|| argument.parse()).transpose() else {
            return self
                .console
                .say("After \"undo\" may come a number of moves, as in \"undo 3\".");
        };
        match self.controller.undo(count) {
            Ok(undone) => self.report_undone(&undone).and_then(|()| self.go_on()),
            Err(refusal) => self.console.say(&refusal.describe()),
        }
    }

    pub(super) fn announce(&self, ending: Ending) -> io::Result<()> {
        announcement(self.game(), ending).iter().try_for_each(|line| self.console.say(line))
    }

    fn report_undone(&mut self, undone: &Undone) -> io::Result<()> {
        self.save()?;
        undone.describe(&self.view.notation).iter().try_for_each(|line| self.console.say(line))
    }

    fn report_ending(&mut self, ending: Ending) -> io::Result<()> {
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
    [game.describe_ending(ending), "Type \"review\", \"undo\", \"new\" or \"quit\".".into()]
}
