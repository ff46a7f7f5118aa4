//! The game against Rokade.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use rokade::chess::Color;
use rokade::coach::advice::Danger;
use rokade::coach::notation::Notation;
use rokade::sparring::record::tree_of;
use rokade::sparring::{CasualGame, Ending, GameController, Reply, read_level, sentence};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::board::{self, Legal, Remark, Side, Step, Tone};
use super::cause;
use super::files::Entry;

/// The page keeps the player's time, since only it knows when the board can be seen.
#[derive(Deserialize, Tsify)]
pub struct Turn {
    action: GameAction,
    /// The milliseconds on the player's clock.
    left: Option<u64>,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
enum GameAction {
    /// Only runs the clock.
    Look,
    Reply,
    Hint,
    Why,
    Threats,
    Draw,
    Resign,
    Play(String),
    Consider(String),
    Undo(Option<usize>),
    Level(String),
}

pub struct Table {
    controller: GameController,
    /// The milliseconds that the player has been charged. They are added to the controller's time.
    charged: Arc<AtomicU64>,
    /// Whether an offer of a draw stands that was made before the game was stored.
    pub has_stored_offer: bool,
    date: String,
    repairs: Vec<String>,
    /// Whether the game's own record has all that the record which it came from had.
    is_whole: bool,
}

#[derive(Serialize, Tsify)]
pub struct GameView {
    steps: Vec<Step>,
    legal: Vec<Legal>,
    player: Side,
    level: usize,
    /// Each side's lead in material, and its milliseconds, from White.
    leads: [u32; 2],
    clocks: Option<[u128; 2]>,
    ending: Option<String>,
    offers_draw: bool,
    entry: Entry,
    is_whole: bool,
    remarks: Vec<Remark>,
}

impl Table {
    pub fn new(
        game: CasualGame,
        date: String,
        repairs: Vec<String>,
        is_whole: bool,
    ) -> Result<Self, String> {
        let charged = Arc::default();
        let controller = controller_of(game, &charged)?;
        Ok(Self { controller, charged, has_stored_offer: false, date, repairs, is_whole })
    }

    pub fn greet(&mut self, notation: Notation) -> GameView {
        let game = self.controller.game();
        let mut lines = std::mem::take(&mut self.repairs);
        lines.push(game.describe_sides());
        lines.extend(game.chess960_number().map(|number| {
            format!("This is Chess960 position {number}. To castle, move the king onto its rook.")
        }));
        lines.extend(game.describe_last_move(&notation));
        let remarks = lines.into_iter().map(Remark::plain).chain(self.standing()).collect();
        self.view(remarks, notation)
    }

    pub fn act(&mut self, Turn { action, left }: Turn, notation: Notation) -> GameView {
        let remarks = match self.run_clock(left) {
            Some(_) => Vec::from_iter(self.standing()),
            None => self.obey(action, notation).unwrap_or_else(|refusal| vec![refusal]),
        };
        self.view(remarks, notation)
    }

    /// Runs the player's clock down to `left`. Rokade pays only for its thinking.
    fn run_clock(&mut self, left: Option<u64>) -> Option<Ending> {
        let game = self.controller.game();
        let clocks = game.clocks.filter(|_| game.position().side_to_move() == game.player)?;
        let spent = clocks.remaining[game.player].saturating_sub(Duration::from_millis(left?));
        self.controller.start_turn();
        self.charged.fetch_add(spent.as_micros().div_ceil(1000) as u64, Ordering::Relaxed);
        self.controller.run_clock()
    }

    fn obey(&mut self, action: GameAction, notation: Notation) -> Result<Vec<Remark>, Remark> {
        let game = self.controller.game();
        let (position, is_over) = (*game.position(), game.ending().is_some());
        let is_waiting = position.side_to_move() != game.player;
        let remark = match action {
            GameAction::Look => return Ok(Vec::new()),
            GameAction::Reply => return Ok(self.reply(notation)),
            GameAction::Undo(count) => return self.undo(count.and_then(NonZero::new), notation),
            GameAction::Level(text) => self.set_level(&text),
            GameAction::Why => {
                let why = self.controller.why().map(|why| why.describe(&notation));
                Remark::plain(why.unwrap_or("Rokade has not moved yet.".into()))
            }
            _ if is_over => Remark::plain("The game is over."),
            GameAction::Resign => {
                self.controller.resign();
                return Ok(Vec::from_iter(self.standing()));
            }
            GameAction::Draw if self.has_stored_offer => return self.accept_stored_offer(),
            GameAction::Draw => match self.controller.offer_draw() {
                Ok(_) => return Ok(Vec::from_iter(self.standing())),
                Err(reason) => Remark::plain(reason.to_string()),
            },
            _ if is_waiting => Remark::plain("It is Rokade's move."),
            GameAction::Play(text) => {
                self.controller.play(board::read_move(&position, &text, notation)?);
                self.has_stored_offer = false;
                return Ok(self.report_move(notation));
            }
            GameAction::Consider(text) => {
                let mv = board::read_move(&position, &text, notation)?;
                let verdict = self.controller.consider(mv).describe_idea(&notation);
                Remark::new(Tone::Idea, verdict).about(Some(mv))
            }
            GameAction::Hint => Remark::of_hint(self.controller.hint(), notation),
            GameAction::Threats => self.threats(notation),
        };
        Ok(vec![remark])
    }

    fn accept_stored_offer(&mut self) -> Result<Vec<Remark>, Remark> {
        let mut game = self.controller.game().clone();
        game.decision = Some(Ending::Agreement);
        self.controller = controller_of(game, &self.charged).map_err(Remark::plain)?;
        Ok(Vec::from_iter(self.standing()))
    }

    fn offers_draw(&self) -> bool {
        self.controller.offers_draw()
            || self.has_stored_offer && self.controller.game().ending().is_none()
    }

    fn reply(&mut self, notation: Notation) -> Vec<Remark> {
        match self.controller.reply() {
            None => Vec::new(),
            Some(Reply::Ended(_)) => Vec::from_iter(self.standing()),
            Some(Reply::Moved { .. }) => self.report_move(notation),
        }
    }

    fn undo(
        &mut self,
        count: Option<NonZero<usize>>,
        notation: Notation,
    ) -> Result<Vec<Remark>, Remark> {
        let undone = self.controller.undo(count).map_err(|few| Remark::plain(few.describe()))?;
        self.has_stored_offer = false;
        Ok(undone.describe(&notation).into_iter().map(Remark::plain).collect())
    }

    /// A finished game keeps the level that it was played at.
    fn set_level(&mut self, text: &str) -> Remark {
        match read_level(text) {
            Ok(_) if self.controller.game().ending().is_some() => {
                Remark::plain("The game is over.")
            }
            Ok(level) => {
                self.controller.set_level(level);
                Remark::plain(format!("Rokade now plays at level {level}."))
            }
            Err(rule) => {
                let level = self.controller.game().elo;
                Remark::plain(format!("Rokade plays at level {level}. {}", sentence(rule)))
            }
        }
    }

    fn threats(&mut self, notation: Notation) -> Remark {
        let danger = self.controller.danger();
        let text = danger.describe(&notation);
        match danger {
            Danger::Threat(threat) => Remark::new(Tone::Bad, text).about(threat.mv()),
            _ => Remark::plain(text),
        }
    }

    fn report_move(&self, notation: Notation) -> Vec<Remark> {
        let last = self.controller.game().describe_last_move(&notation);
        last.map(Remark::plain).into_iter().chain(self.standing()).collect()
    }

    /// What the player must know before going on: an ending, a check or an offer.
    fn standing(&self) -> Option<Remark> {
        let game = self.controller.game();
        let is_checked =
            game.position().in_check() && game.position().side_to_move() == game.player;
        match game.ending() {
            Some(ending) => {
                let is_won = ending.winner() == Some(game.player);
                let tone = if is_won { Tone::Good } else { Tone::Idea };
                Some(Remark::new(tone, game.describe_ending(ending)))
            }
            None if self.offers_draw() => {
                Some(Remark::new(Tone::Idea, "Rokade offers a draw. Accept it, or make a move."))
            }
            None => is_checked.then(|| Remark::new(Tone::Bad, "You are in check.")),
        }
    }

    fn view(&self, remarks: Vec<Remark>, notation: Notation) -> GameView {
        let game = self.controller.game();
        let may_move = game.ending().is_none() && game.position().side_to_move() == game.player;
        GameView {
            steps: Step::line(game.start(), game.plies(), notation),
            legal: if may_move { Legal::all(game.position(), notation) } else { Vec::new() },
            player: game.player.into(),
            level: game.elo,
            leads: Color::ALL.map(|side| game.material_lead(side)),
            clocks: game.clocks.map(|clocks| clocks.remaining.map(|time| time.as_millis())),
            ending: game.ending().map(|ending| game.describe_ending(ending)),
            offers_draw: self.offers_draw(),
            entry: Entry::of(&tree_of(game, &self.date)),
            is_whole: self.is_whole,
            remarks,
        }
    }
}

fn controller_of(game: CasualGame, charged: &Arc<AtomicU64>) -> Result<GameController, String> {
    let charged = Arc::clone(charged);
    let now =
        move || Duration::from_millis(js_sys::Date::now() as u64 + charged.load(Ordering::Relaxed));
    GameController::new(game, now).map_err(cause)
}
