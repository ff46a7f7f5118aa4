//! Taking turns: moves, the clock, undo, resignations and offers of a draw.

use std::io;
use std::num::NonZero;
use std::time::Duration;

use fastrand::Rng;

use super::etiquette::{self, Decline};
use super::opponent::Opponent;
use super::{CasualGame, Clocks, Ending, LevelChoice, Rating, Start, TimeControl};
use crate::chess::{Color, Move, Position};
use crate::coach::advice::{Coach, Danger, Hint, Why};
use crate::coach::analyst::Analyst;
use crate::coach::review::Grade;
use crate::engine::Style;

/// Rokade offers no other draw for this many plies.
const PLIES_BETWEEN_OFFERS: usize = 30;

/// A person's games against Rokade, one after another.
///
/// A front end calls [`GameController::run_clock`] before it passes on anything that the player does, and
/// when [`GameController::time_left`] has passed. After each change it calls [`GameController::reply`].
pub struct GameController {
    game: CasualGame,
    opponent: Opponent,
    coach: Coach,
    /// The time control of a new game.
    control: Option<TimeControl>,
    /// The level of a new game, and its style.
    level: LevelChoice,
    style: Style,
    /// The player's rating before the present game.
    rating: Rating,
    now: Box<dyn Fn() -> Duration + Send>,
    /// When the side to move was last charged for its time.
    turn_started: Duration,
    proposals: Proposals,
}

/// What Rokade has proposed in this game.
#[derive(Default)]
struct Proposals {
    /// The ply of its last offer of a draw. The offer stands until the next move.
    draw_offer: Option<usize>,
    /// It resigns only once, so a player who takes that back may go on to mate.
    has_resigned: bool,
}

/// What Rokade has done with its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// It has made the game's last move.
    Moved { offers_draw: bool },
    /// It has resigned, or run out of time.
    Ended(Ending),
}

/// What [`GameController::undo`] has taken back.
#[derive(Debug)]
pub struct Undone {
    /// The player's moves in the order of the game, each with the position that it was played in.
    pub moves: Vec<(Position, Move)>,
    /// Whether a fallen flag was taken back, so that the game goes on without a clock.
    pub has_stopped_the_clock: bool,
}

/// The player has not made as many moves as were to be taken back.
#[derive(Debug, PartialEq, Eq)]
pub struct TooFewMoves {
    pub made: usize,
    pub wanted: usize,
}

impl GameController {
    /// Begins or resumes `game`. `now` tells the time since any fixed moment.
    pub fn new(game: CasualGame, now: impl Fn() -> Duration + Send + 'static) -> io::Result<Self> {
        Ok(Self {
            opponent: Opponent::new()?,
            coach: Coach::new()?,
            control: game.clocks.map(|clocks| clocks.control),
            level: LevelChoice::Fixed(game.elo),
            style: game.style,
            rating: Rating::default(),
            turn_started: now(),
            now: Box::new(now),
            proposals: Proposals::default(),
            game,
        })
    }

    /// The present game.
    pub fn game(&self) -> &CasualGame {
        &self.game
    }

    /// Whether new games have a clock.
    pub fn is_timed(&self) -> bool {
        self.control.is_some()
    }

    /// Begins another game, with the same choice of level, style and time control.
    pub fn new_game(&mut self, start: Start, player: Color) {
        self.rating = self.rating();
        self.game = start.game(player, self.level.resolve(&self.rating), &mut Rng::new());
        self.game.style = self.style;
        self.game.clocks = self.control.map(Clocks::new);
        self.opponent.new_game();
        self.proposals = Proposals::default();
        self.start_turn();
    }

    /// Sets Rokade's level. A finished game keeps its own.
    pub fn set_level(&mut self, level: LevelChoice) {
        self.level = level;
        if self.game.ending().is_none() {
            self.game.reseat(self.game.player, self.next_level());
        }
    }

    /// Sets Rokade's style. A finished game keeps its own.
    pub fn set_style(&mut self, style: Style) {
        self.style = style;
        if self.game.ending().is_none() {
            self.game.style = style;
        }
    }

    /// Takes over the player's rating from earlier games, and the level for the games after this one.
    pub fn carry_over(&mut self, rating: Rating, level: Option<LevelChoice>) {
        (self.rating, self.level) = (rating, level.unwrap_or(self.level));
    }

    /// The player's rating, with the present game if that counts.
    pub fn rating(&self) -> Rating {
        let mut rating = self.rating.clone();
        rating.add_casual(&self.game);
        rating
    }

    /// Rokade's level in this game or, once that is over, in the next.
    pub fn level(&self) -> usize {
        if self.game.ending().is_some() { self.next_level() } else { self.game.elo }
    }

    /// Rokade's style, likewise.
    pub fn style(&self) -> Style {
        self.style
    }

    fn next_level(&self) -> usize {
        self.level.resolve(&self.rating())
    }

    /// Lets the time of the side to move run from now, so that it does not pay for the front end's
    /// work since the last move.
    pub fn start_turn(&mut self) {
        self.turn_started = (self.now)();
    }

    /// The time until the flag of the side to move falls, if its clock is running.
    pub fn time_left(&self) -> Option<Duration> {
        let clocks = self.game.clocks.filter(|_| self.game.ending().is_none())?;
        let spent = (self.now)().saturating_sub(self.turn_started);
        Some(clocks.remaining[self.game.position().side_to_move()].saturating_sub(spent))
    }

    /// Charges the side to move for its time. Returns the ending if that makes its flag fall.
    pub fn run_clock(&mut self) -> Option<Ending> {
        let since = std::mem::replace(&mut self.turn_started, (self.now)());
        let forfeit = self.game.spend(self.turn_started.saturating_sub(since))?;
        Some(self.decide(forfeit))
    }

    /// Makes the player's move, which must be legal, in a game that is not over.
    pub fn play(&mut self, mv: Move) {
        self.game.play(mv);
    }

    /// Lets Rokade act, if it is its turn.
    pub fn reply(&mut self) -> Option<Reply> {
        let Self { game, coach, proposals, .. } = self;
        if !game.is_rokades_turn() {
            return None;
        }
        let lead = || coach.lead(game.history(), game.player);
        if !proposals.has_resigned && etiquette::resigns(game, lead) {
            proposals.has_resigned = true;
            return Some(Reply::Ended(self.decide(Ending::Resignation(!self.game.player))));
        }
        self.start_turn();
        let mv = self.opponent.reply(&self.game)?;
        if let Some(forfeit) = self.run_clock() {
            return Some(Reply::Ended(forfeit));
        }
        self.game.play(mv);
        let offers_draw = self.consider_a_draw();
        self.start_turn();
        Some(Reply::Moved { offers_draw })
    }

    /// Whether Rokade has offered a draw with its last move, in a game that goes on.
    pub fn offers_draw(&self) -> bool {
        self.proposals.draw_offer == Some(self.game.plies().len()) && self.game.ending().is_none()
    }

    /// Lets an offer stand that Rokade had made before the game was stored.
    pub fn renew_offer(&mut self) {
        self.proposals.draw_offer = Some(self.game.plies().len());
    }

    /// Offers Rokade a draw, or accepts its offer.
    pub fn offer_draw(&mut self) -> Result<Ending, Decline> {
        if !self.offers_draw() {
            let lead = self.coach.lead(self.game.history(), self.game.player);
            etiquette::answer_offer(&self.game, lead)?;
        }
        Ok(self.decide(Ending::Agreement))
    }

    /// The player gives up.
    pub fn resign(&mut self) -> Ending {
        self.decide(Ending::Resignation(self.game.player))
    }

    /// Takes back `count` of the player's moves, with the replies. Without a count it takes back a
    /// resignation, an agreed draw or a fallen flag, or else one move.
    pub fn undo(&mut self, count: Option<NonZero<usize>>) -> Result<Undone, TooFewMoves> {
        let count = count.map_or(usize::from(self.game.decision.is_none()), NonZero::get);
        let made = self.game.own_plies().len();
        if count > made {
            return Err(TooFewMoves { made, wanted: count });
        }
        (self.proposals.draw_offer, self.game.is_unrated) = (None, true);
        // A level or a style that was chosen after the end holds from now on.
        (self.game.elo, self.game.style) = (self.level(), self.style);
        let has_stopped_the_clock =
            matches!(self.game.decision.take(), Some(Ending::FlagFall { .. }));
        if has_stopped_the_clock {
            self.game.clocks = None;
        }
        let mut moves = Vec::from_iter((0..count).filter_map(|_| self.game.take_back()));
        moves.reverse();
        Ok(Undone { moves, has_stopped_the_clock })
    }

    /// The next step towards the best move, in a game that is not over.
    pub fn hint(&mut self) -> &Hint {
        self.note_advice();
        self.coach.hint(self.game.history(), None)
    }

    /// What Rokade's last move does, if it has made one.
    pub fn why(&mut self) -> Option<Why> {
        let is_rokades = |ply: &(Position, Move)| ply.0.side_to_move() != self.game.player;
        let ply = self.game.plies().iter().rposition(is_rokades)?;
        self.note_advice();
        let mv = self.game.plies()[ply].1;
        Some(self.coach.why(self.game.after(ply).history(), mv, Grade::Mistake))
    }

    /// What the player's move `mv` would do, in a game that is not over.
    pub fn consider(&mut self, mv: Move) -> Why {
        self.note_advice();
        self.coach.why(self.game.history(), mv, Grade::Inaccuracy)
    }

    /// What Rokade threatens, in a game that is not over.
    pub fn danger(&mut self) -> Danger {
        self.note_advice();
        self.coach.danger(self.game.history())
    }

    /// The game, and the coach's engine to review it with.
    pub fn for_review(&mut self) -> (&CasualGame, &mut Analyst) {
        self.note_advice();
        (&self.game, &mut self.coach.analyst)
    }

    /// Advice in a game that goes on makes it unrated.
    fn note_advice(&mut self) {
        self.game.is_unrated |= self.game.ending().is_none();
    }

    /// Ends the game in a way that the board does not show.
    fn decide(&mut self, ending: Ending) -> Ending {
        *self.game.decision.insert(ending)
    }

    fn consider_a_draw(&mut self) -> bool {
        let Self { game, coach, proposals, .. } = self;
        let ply = game.plies().len();
        let offers = game.ending().is_none()
            && proposals.draw_offer.is_none_or(|last| ply >= last + PLIES_BETWEEN_OFFERS)
            && etiquette::offers_draw(game, || coach.lead(game.history(), game.player));
        if offers {
            proposals.draw_offer = Some(ply);
        }
        offers
    }
}
