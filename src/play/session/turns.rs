//! Taking turns: moves, the clock, resignations and offers of a draw.

use std::io;
use std::time::Instant;

use super::Session;
use crate::chess::Move;
use crate::coach::tactics::Spelling;
use crate::play::casual::Ending;
use crate::play::etiquette;
use crate::play::words::in_words;

/// Rokade offers no other draw for this many plies.
const PLIES_BETWEEN_OFFERS: usize = 30;

/// What Rokade has proposed in this game.
#[derive(Default)]
pub struct Proposals {
    /// The ply of its last offer of a draw. The offer stands until the next move.
    draw_offer: Option<usize>,
    /// It resigns only once, so a player who takes that back may go on to mate.
    has_resigned: bool,
}

impl Session {
    /// Makes the player's move.
    pub(super) fn play(&mut self, mv: Move) -> io::Result<()> {
        self.make("You play", mv)?;
        self.go_on()
    }

    /// Lets Rokade move if it is its turn, and shows how things stand.
    pub(super) fn go_on(&mut self) -> io::Result<()> {
        let is_our_turn = self.game.position().side_to_move() != self.game.player;
        if !is_our_turn || self.game.ending().is_some() {
            return self.show_board();
        }
        let lead = || self.coach.lead(&self.game);
        if !self.proposals.has_resigned && etiquette::resigns(&self.game, lead) {
            self.proposals.has_resigned = true;
            return self.decide(Ending::Resignation(!self.game.player));
        }
        self.turn_started = Instant::now();
        let reply = self.opponent.reply(&self.game);
        if self.run_clock()? {
            return Ok(());
        }
        reply.map_or(Ok(()), |mv| self.make("Rokade plays", mv))?;
        self.show_board()?;
        self.consider_a_draw()?;
        self.turn_started = Instant::now();
        Ok(())
    }

    /// Charges the side to move for its time. Returns whether that has ended the game.
    pub(super) fn run_clock(&mut self) -> io::Result<bool> {
        let time = std::mem::replace(&mut self.turn_started, Instant::now()).elapsed();
        let forfeit = self.game.spend(time);
        forfeit.map_or(Ok(()), |ending| self.decide(ending))?;
        Ok(forfeit.is_some())
    }

    /// Offers Rokade a draw, or accepts its offer.
    pub(super) fn offer_draw(&mut self) -> io::Result<()> {
        if self.proposals.draw_offer == Some(self.game.plies().len()) {
            return self.decide(Ending::Agreement);
        }
        match etiquette::answer_offer(&self.game, self.coach.lead(&self.game)) {
            Ok(()) => self.decide(Ending::Agreement),
            Err(reason) => self.console.say(&format!("Rokade declines the draw: {reason}.")),
        }
    }

    /// Ends the game in a way that the board does not show.
    pub(super) fn decide(&mut self, ending: Ending) -> io::Result<()> {
        self.game.decision = Some(ending);
        self.save()?;
        self.announce(ending)
    }

    /// Takes back a resignation, an agreed draw or a fallen flag, and an offer of a draw.
    pub(super) fn reopen(&mut self) -> io::Result<()> {
        self.proposals.draw_offer = None;
        if let Some(Ending::FlagFall { .. }) = self.game.decision.take() {
            self.game.clocks = None;
            self.console.say("The clock is off for the rest of this game.")?;
        }
        Ok(())
    }

    /// Saves before it prints, so that a closed output loses no move.
    fn make(&mut self, who: &str, mv: Move) -> io::Result<()> {
        let position = *self.game.position();
        self.game.play(mv);
        self.save()?;
        let numbered = self.view.notation.numbered(&position, mv);
        self.console.say(&format!("{who} {numbered} ({}).", in_words(&position, mv)))
    }

    fn consider_a_draw(&mut self) -> io::Result<()> {
        let ply = self.game.plies().len();
        let may_offer = self.game.ending().is_none()
            && self.proposals.draw_offer.is_none_or(|last| ply >= last + PLIES_BETWEEN_OFFERS);
        if may_offer && etiquette::offers_draw(&self.game, || self.coach.lead(&self.game)) {
            self.proposals.draw_offer = Some(ply);
            self.console.say("Rokade offers a draw. Type \"draw\" to accept, or make a move.")?;
        }
        Ok(())
    }
}
