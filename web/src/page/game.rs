//! The game against Rokade.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use rokade::chess::Color;
use rokade::coach::notation::Notation;
use rokade::coach::typed::{self, Refusal};
use rokade::sparring::record::tree_of;
use rokade::sparring::{
    CasualGame, Command, Ending, GAME_IS_OVER, GameController, LevelChoice, Remark, Reply,
    Response, Tone, how_to_move, not_understood,
};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::board::{self, Legal, Side, Step};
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
    /// A move or a command.
    Type(String),
    /// The same, but a move is only explained.
    Ponder(String),
}

/// What a typed line leaves for the page to do.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", content = "text", rename_all = "camelCase")]
pub enum Errand {
    /// To type this again after Rokade's move.
    Wait(String),
    /// To show the rating, or to set the level by it.
    Rating,
    Auto,
    Board,
    Flip,
    Review,
    New(Option<String>),
    Rules(String),
    Next,
}

/// The answer to `quit`.
pub const HOW_TO_LEAVE: &str = "To leave, close the tab.";

pub struct Table {
    pub controller: GameController,
    /// The milliseconds that the player has been charged. They are added to the controller's time.
    charged: Arc<AtomicU64>,
    errand: Option<Errand>,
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
    style: String,
    /// Whether it has ended, and counts for the rating.
    is_rated: bool,
    /// Each side's lead in material, and its milliseconds, from White.
    leads: [u32; 2],
    clocks: Option<[u128; 2]>,
    ending: Option<String>,
    offers_draw: bool,
    entry: Entry,
    is_whole: bool,
    remarks: Vec<board::Remark>,
    errand: Option<Errand>,
}

impl Table {
    pub fn new(
        game: CasualGame,
        date: String,
        repairs: Vec<String>,
        is_whole: bool,
    ) -> Result<Self, String> {
        let charged = Arc::new(AtomicU64::new(0));
        let extra = Arc::clone(&charged);
        let now = move || js_sys::Date::now() as u64 + extra.load(Ordering::Relaxed);
        let controller =
            GameController::new(game, move || Duration::from_millis(now())).map_err(cause)?;
        Ok(Self { controller, charged, errand: None, date, repairs, is_whole })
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
        let remarks = match (self.run_clock(left), action) {
            (Some(_), _) => Vec::from_iter(self.standing()),
            (None, GameAction::Look) => Vec::new(),
            (None, GameAction::Reply) => self.reply(notation),
            (None, GameAction::Type(line)) => self.read(&line, false, notation),
            (None, GameAction::Ponder(line)) => self.read(&line, true, notation),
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

    fn read(&mut self, line: &str, is_pondering: bool, notation: Notation) -> Vec<Remark> {
        let game = self.controller.game();
        let remark = match (Command::parse(line), typed::read_move(game.position(), line)) {
            // A finished game keeps the level and the style that it was played with.
            (Some((Command::Level | Command::Style, _)), _) if game.ending().is_some() => {
                Remark::plain(GAME_IS_OVER)
            }
            // The page has the earlier games.
            (Some((Command::Level, level)), _) if level.parse() == Ok(LevelChoice::Auto) => {
                return self.leave(Errand::Auto);
            }
            (Some((command, argument)), _) => return self.obey(command, argument, notation),
            (_, Err(Refusal::Unreadable)) => Remark::new(Tone::Bad, not_understood(line)),
            _ if game.ending().is_some() => Remark::plain(GAME_IS_OVER),
            _ if game.is_rokades_turn() => return self.leave(Errand::Wait(line.into())),
            _ if is_pondering => return self.obey(Command::Why, line, notation),
            (_, Err(refusal)) => {
                Remark::new(Tone::Bad, refusal.describe(game.position(), &notation))
            }
            (_, Ok(mv)) => {
                self.controller.play(mv);
                return self.report_move(notation);
            }
        };
        vec![remark]
    }

    fn obey(&mut self, command: Command, argument: &str, notation: Notation) -> Vec<Remark> {
        let lines = match self.controller.obey(command, argument, notation) {
            Response::Remark(remark) => return vec![remark],
            Response::Ended(_) => return Vec::from_iter(self.standing()),
            Response::Board => return self.leave(Errand::Board),
            Response::Flip => return self.leave(Errand::Flip),
            Response::Review => return self.leave(Errand::Review),
            Response::Rules(topic) => return self.leave(Errand::Rules(topic)),
            Response::New(side) => {
                return self
                    .leave(Errand::New(side.map(|side| format!("{side:?}").to_lowercase())));
            }
            Response::GameIsOver => vec![GAME_IS_OVER.into()],
            Response::Opponent(text) => vec![text],
            Response::Rating => return self.leave(Errand::Rating),
            Response::Undone(lines) => lines,
            Response::Moves(rows) => {
                Vec::from_iter(rows.iter().map(|row| format!("{}: {}", row.0, row.1.join(" "))))
            }
            Response::Fen => vec![self.controller.game().position().fen()],
            Response::Help => {
                let rows = Command::usages().filter(|row| row.0 != Command::Quit);
                let rows = rows.map(|(_, usage, purpose)| format!("“{usage}” {purpose}."));
                [how_to_move(notation)].into_iter().chain(rows).collect()
            }
            Response::Quit => vec![HOW_TO_LEAVE.into()],
        };
        lines.into_iter().map(Remark::plain).collect()
    }

    fn leave(&mut self, errand: Errand) -> Vec<Remark> {
        self.errand = Some(errand);
        Vec::new()
    }

    fn reply(&mut self, notation: Notation) -> Vec<Remark> {
        match self.controller.reply() {
            None => Vec::new(),
            Some(Reply::Ended(_)) => Vec::from_iter(self.standing()),
            Some(Reply::Moved { .. }) => self.report_move(notation),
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
            None if self.controller.offers_draw() => {
                Some(Remark::new(Tone::Idea, "Rokade offers a draw. Accept it, or make a move."))
            }
            None => is_checked.then(|| Remark::new(Tone::Bad, "You are in check.")),
        }
    }

    fn view(&mut self, remarks: Vec<Remark>, notation: Notation) -> GameView {
        let game = self.controller.game();
        let may_move = game.ending().is_none() && !game.is_rokades_turn();
        GameView {
            steps: Step::line(game.start(), game.plies(), notation),
            legal: if may_move { Legal::all(game.position(), notation) } else { Vec::new() },
            player: game.player.into(),
            level: game.elo,
            style: game.style.to_string(),
            is_rated: game.ending().is_some() && game.is_rated(),
            leads: Color::ALL.map(|side| game.material_lead(side)),
            clocks: game.clocks.map(|clocks| clocks.remaining.map(|time| time.as_millis())),
            ending: game.ending().map(|ending| game.describe_ending(ending)),
            offers_draw: self.controller.offers_draw(),
            entry: Entry::of(&tree_of(game, &self.date)),
            is_whole: self.is_whole,
            remarks: board::remarks(remarks),
            errand: self.errand.take(),
        }
    }
}
