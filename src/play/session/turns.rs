//! Telling the player of moves, endings and what is taken back.

use std::io;

use super::{Session, sentence};
use crate::chess::Move;
use crate::coach::tactics::Spelling;
use crate::coach::words::in_words;
use crate::sparring::{CasualGame, Ending, Reply, Undone};

impl Session {
    /// Makes the player's move.
    pub(super) fn play(&mut self, mv: Move) -> io::Result<()> {
        self.sitting.play(mv);
        self.report_move("You play")?;
        self.go_on()
    }

    /// Lets Rokade move if it is its turn, and shows how things stand.
    pub(super) fn go_on(&mut self) -> io::Result<()> {
        match self.sitting.reply() {
            None => self.show_board(),
            Some(Reply::Ended(ending)) => self.report_ending(ending),
            Some(Reply::Moved { offers_draw }) => {
                let shown = self.report_reply(offers_draw);
                self.sitting.start_turn();
                shown
            }
        }
    }

    /// Charges the side to move for its time. Returns whether that has ended the game.
    pub(super) fn run_clock(&mut self) -> io::Result<bool> {
        let forfeit = self.sitting.run_clock();
        forfeit.map_or(Ok(false), |ending| self.report_ending(ending).map(|()| true))
    }

    /// Offers Rokade a draw, or accepts its offer.
    pub(super) fn offer_draw(&mut self) -> io::Result<()> {
        match self.sitting.offer_draw() {
            Ok(ending) => self.report_ending(ending),
            Err(reason) => self.console.say(&format!("Rokade declines the draw: {reason}.")),
        }
    }

    pub(super) fn resign(&mut self) -> io::Result<()> {
        let ending = self.sitting.resign();
        self.report_ending(ending)
    }

    pub(super) fn undo(&mut self, argument: &str) -> io::Result<()> {
        let Ok(count) = (!argument.is_empty()).then(|| argument.parse()).transpose() else {
            return self
                .console
                .say("After \"undo\" may come a number of moves, as in \"undo 3\".");
        };
        match (self.sitting.undo(count).map_err(|refusal| refusal.made), count) {
            (Ok(undone), _) => self.report_undone(&undone).and_then(|()| self.go_on()),
            (Err(made @ 1..), Some(count)) => self
                .console
                .say(&format!("You cannot take back {count} moves: you have made only {made}.")),
            (Err(_), _) => self.console.say("You have no move to take back."),
        }
    }

    pub(super) fn announce(&self, ending: Ending) -> io::Result<()> {
        announcement(self.game(), ending).iter().try_for_each(|line| self.console.say(line))
    }

    fn report_undone(&mut self, undone: &Undone) -> io::Result<()> {
        self.save()?;
        if undone.has_stopped_the_clock {
            self.console.say("The clock is off for the rest of this game.")?;
        }
        let moves = undone.moves.iter().map(|ply| self.view.notation.numbered(&ply.0, ply.1));
        self.console.say(&match Vec::from_iter(moves).join(", ") {
            moves if moves.is_empty() => "The game goes on.".into(),
            moves => format!("You take back {moves}."),
        })
    }

    fn report_ending(&mut self, ending: Ending) -> io::Result<()> {
        self.save()?;
        self.announce(ending)
    }

    fn report_reply(&mut self, offers_draw: bool) -> io::Result<()> {
        self.report_move("Rokade plays")?;
        self.show_board()?;
        if offers_draw {
            self.console.say("Rokade offers a draw. Type \"draw\" to accept, or make a move.")?;
        }
        Ok(())
    }

    /// Saves before it prints, so that a closed output loses no move.
    fn report_move(&mut self, who: &str) -> io::Result<()> {
        self.save()?;
        let &(position, mv) = self.game().plies().last().expect("a move has just been made");
        let numbered = self.view.notation.numbered(&position, mv);
        self.console.say(&format!("{who} {numbered} ({}).", in_words(&position, mv)))
    }
}

/// How the game has ended, and what the player can do now.
pub fn announcement(game: &CasualGame, ending: Ending) -> [String; 2] {
    let verdict = match ending.winner() {
        Some(winner) if winner == game.player => " You win!",
        Some(_) => " Rokade wins.",
        None => "",
    };
    [
        format!("{}{verdict} {}", sentence(ending), game.result()),
        "Type \"review\", \"undo\", \"new\" or \"quit\".".into(),
    ]
}
