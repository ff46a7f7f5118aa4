//! The conversation with the player.

mod saving;
mod turns;
mod waiting;

use std::cmp::Reverse;
use std::io;
use std::time::Instant;

use fastrand::Rng;

use super::archive::Archive;
use super::board::View;
use super::console::Console;
use super::signals::SignalGuard;
use super::{Error, Options, progress, review, texts};
use crate::chess::{CastlingStyle, Kind, Move, Position};
use crate::coach::tactics::Spelling;
use crate::coach::typed::{self, Refusal};
use crate::sparring::record::Wanted;
use crate::sparring::{
    CasualGame, Clocks, Command, DEFAULT_LEVEL, GAME_IS_OVER, GameController, LevelChoice, Rating,
    Response, Side, Start, USUAL_ARRAY, not_understood, sentence,
};

/// One run of `rokade play`, which may hold any number of games.
pub struct Session {
    console: Console,
    view: View,
    controller: GameController,
    archive: Option<Archive>,
    signals: SignalGuard,
    /// Where a new game starts.
    start: Start,
    side: Option<Side>,
    /// The promotions that the player has been asked to choose from.
    promotions: Vec<Move>,
}

impl Session {
    /// Sets up a new game, or the one that the file has left unfinished.
    pub fn open(options: &Options) -> Result<Self, Error> {
        let console = Console::open()?;
        let Options { odds, opening, .. } = *options;
        let start = Start { array: chosen_array(options, &console)?, odds, opening };
        let is_chosen = !options.fen.is_empty()
            || options.chess960.is_some()
            || odds.is_some()
            || opening.is_some();
        let side = options.side.filter(|&side| side != Side::Random).map(Side::color);
        let wanted = if is_chosen { Wanted::new(start, side) } else { Wanted::default() };
        let signals = SignalGuard::install(console.is_interactive())?;
        let open = |path| signals.protect(|| Archive::open(path, &wanted));
        let (archive, resumed) = options.pgn.as_deref().map(open).transpose()?.unzip();
        archive.iter().flat_map(Archive::warnings).try_for_each(|warning| console.say(warning))?;
        let rating = archive.as_ref().map(Archive::rating).unwrap_or_default();
        let game = first_game(options, start, resumed.flatten(), &rating);
        let opened = Instant::now();
        let mut controller = GameController::new(game, move || opened.elapsed())?;
        controller.carry_over(rating, options.elo);
        Ok(Self {
            view: View { look: console.look(), notation: options.notation, flipped: false },
            console,
            controller,
            archive,
            signals,
            start,
            side: options.side,
            promotions: Vec::new(),
        })
    }

    /// Answers line after line until the player leaves.
    pub fn run(mut self) -> Result<(), Error> {
        // A signal must not give time back, so in a timed game it waits until the clocks are saved.
        match self.controller.is_timed() && self.archive.is_some() {
            true => self.signals.clone().protect(|| self.converse_and_leave()),
            false => self.converse_and_leave(),
        }
    }

    fn game(&self) -> &CasualGame {
        self.controller.game()
    }

    fn converse_and_leave(&mut self) -> Result<(), Error> {
        let conversation = self.converse().and(self.run_clock());
        // Even if the output is closed, a game that is not saved must show in the exit status.
        if let Some(Err(error)) = self.with_archive(Archive::catch_up) {
            let _ = self.show_unsaved_games();
            return Err(Error::Unsaved(error));
        }
        conversation?;
        Ok(self.say_goodbye()?)
    }

    fn converse(&mut self) -> io::Result<()> {
        self.begin()?;
        while let Some(line) = self.run_clock().and_then(|_| self.read(self.prompt()))? {
            let mut promotions = std::mem::take(&mut self.promotions);
            if self.run_clock()? && Command::parse(&line).is_none() {
                continue;
            }
            promotions.retain(|_| self.game().ending().is_none());
            let kind = if line.is_empty() { Some(Kind::Queen) } else { typed::read_kind(&line) };
            if let Some(&mv) = promotions.iter().find(|mv| mv.promotion() == kind) {
                self.play(mv)?;
                continue;
            }
            match Command::parse(&line) {
                Some((Command::Quit, "")) => break,
                Some((command, argument)) => {
                    let was_unrated = self.game().is_unrated;
                    let answer = self.obey(command, argument);
                    if self.game().is_unrated && !was_unrated {
                        self.save()?;
                    }
                    answer?
                }
                None if line.is_empty() => {}
                None => self.try_move(&line)?,
            }
        }
        Ok(())
    }

    fn prompt(&self) -> &'static str {
        match self.game().ending() {
            Some(_) => "Game over> ",
            None if self.promotions.is_empty() => "Your move> ",
            None => "Promote to> ",
        }
    }

    fn obey(&mut self, command: Command, argument: &str) -> io::Result<()> {
        let notation = self.view.notation;
        match self.controller.obey(command, argument, notation) {
            Response::Remark(remark) => self.console.say(&remark.text),
            Response::GameIsOver => self.say_game_is_over(),
            // A finished game keeps the tags that it was played with.
            Response::Opponent(text) if self.game().ending().is_some() => self.console.say(&text),
            Response::Opponent(text) => self.save().and_then(|()| self.console.say(&text)),
            Response::Undone(lines) => self.report_undone(&lines),
            Response::Ended(ending) => self.report_ending(ending),
            Response::Moves(rows) => self.console.show(&texts::moves(rows)),
            Response::Rating => self.show_rating(),
            Response::Board => self.show_board(),
            Response::Flip => {
                self.view.flipped ^= true;
                self.show_board()
            }
            Response::Review => {
                let (game, analyst) = self.controller.for_review();
                review::review(game, analyst, &self.console, &self.signals, self.view)
            }
            Response::New(side) => self.new_game(side),
            Response::Rules(topic) => self.page(&texts::rules(&topic)),
            Response::Fen => self.console.show(&self.game().position().fen()),
            Response::Help => self.console.show(&texts::help(notation)),
            Response::Quit => Ok(()),
        }
    }

    fn begin(&mut self) -> io::Result<()> {
        let is_new = self.game().plies().len() == self.start.moves().len();
        if let Some(opening) = self.start.opening.filter(|_| is_new) {
            let moves = Vec::from_iter(self.view.notation.run(self.game().plies())).join(" ");
            self.console.say(&format!("{} ({}): {moves}.", opening.name, opening.eco))?;
            self.save()?;
        } else if let Some((position, mv)) = self.game().plies().last() {
            let last = self.view.notation.numbered(position, *mv);
            self.console.say(&format!(
                "The unfinished game goes on after {last}. Type \"new\" for another."
            ))?;
        }
        self.console.say(&self.game().describe_sides())?;
        self.say_conditions()?;
        self.controller.start_turn();
        self.go_on()?;
        let moves = self.game().position().legal_moves();
        // The most familiar example of a move is a central pawn's double step.
        let example = moves.iter().min_by_key(|mv| {
            let is_pawn = self.game().position().piece_on(mv.from()).kind() == Kind::Pawn;
            (
                !is_pawn,
                mv.from().file().abs_diff(4),
                Reverse(mv.from().rank().abs_diff(mv.to().rank())),
            )
        });
        let Some(example) = example.filter(|_| self.game().ending().is_none()) else {
            return Ok(());
        };
        let example = example.uci(CastlingStyle::Letters);
        self.console.say(&format!(
            "Type a move such as {example}, or \"help\". New to chess? Type \"rules\"."
        ))
    }

    fn say_conditions(&self) -> io::Result<()> {
        if let Some(number) = self.game().chess960_number() {
            self.console
                .say(&format!("This is Chess960 position {number}. See \"rules castling\"."))?;
        }
        self.game().clocks.map_or(Ok(()), |clocks| {
            self.console
                .say(&format!("The time control is {}, and your clock is running.", clocks.control))
        })
    }

    fn try_move(&mut self, text: &str) -> io::Result<()> {
        let position = *self.game().position();
        match typed::read_move(&position, text) {
            Err(Refusal::Unreadable) => self.console.say(&not_understood(text)),
            _ if self.game().ending().is_some() => self.say_game_is_over(),
            Ok(mv) => self.play(mv),
            Err(Refusal::Ambiguous(moves))
                if moves.iter().all(|mv| mv.from() == moves[0].from()) =>
            {
                self.promotions = moves;
                self.console.say("Choose queen, rook, bishop or knight. Enter alone takes a queen.")
            }
            Err(refusal) => self.console.say(&refusal.describe(&position, &self.view.notation)),
        }
    }

    fn show_board(&self) -> io::Result<()> {
        self.console.show(&format!("\n{}\n", self.view.draw(self.game())))?;
        match self.game().ending() {
            Some(ending) => self.announce(ending),
            None if self.game().position().in_check() => self.console.say("You are in check."),
            None => Ok(()),
        }
    }

    fn show_rating(&self) -> io::Result<()> {
        let rating = self.controller.rating();
        self.console.say(&rating.to_string())?;
        progress::chart(&rating.history()).map_or(Ok(()), |chart| self.console.show(&chart))
    }

    fn say_game_is_over(&self) -> io::Result<()> {
        self.console.say(&format!("{GAME_IS_OVER} {}", turns::WAYS_ON))
    }

    fn new_game(&mut self, side: Option<Side>) -> io::Result<()> {
        self.side = side.or(self.side);
        if let Some(Err(error)) = self.with_archive(Archive::close_game) {
            self.console
                .say(&format!("The last game was not saved: {error}. Rokade will keep trying."))?;
        }
        let player = self.side.map_or(self.game().player, Side::color);
        self.controller.new_game(self.start, player);
        self.view.flipped = false;
        self.begin()
    }
}

/// The position that `--fen` or `--chess960` asks for, unless it is a random one.
fn chosen_array(options: &Options, console: &Console) -> Result<Option<Position>, Error> {
    if options.fen.is_empty() {
        let number = options.chess960.unwrap_or(Some(USUAL_ARRAY));
        return Ok(number.map(|number| Position::chess960(number, number)));
    }
    let (position, repairs) = Position::from_fen_repaired(&options.fen.join(" "))?;
    repairs.iter().try_for_each(|repair| console.say(&sentence(repair)))?;
    Ok(Some(position))
}

/// The `resumed` game or a new one, with the conditions that the flags ask for.
fn first_game(
    options: &Options,
    start: Start,
    resumed: Option<CasualGame>,
    rating: &Rating,
) -> CasualGame {
    // A random side is ignored in a resumed game, where it could make the players change sides.
    let side = options.side.filter(|&side| side != Side::Random || resumed.is_none());
    let side = side.map(Side::color);
    // The level `auto` is set at the start of a game.
    let level = options.elo.filter(|&level| level != LevelChoice::Auto || resumed.is_none());
    let mut game = resumed.unwrap_or_else(|| {
        start.game(side.unwrap_or(start.first_mover()), DEFAULT_LEVEL, &mut Rng::new())
    });
    game.reseat(side.unwrap_or(game.player), level.map_or(game.elo, |level| level.resolve(rating)));
    game.style = options.style.unwrap_or(game.style);
    if let Some(control) = options.clock {
        let running = game.clocks.filter(|clocks| clocks.control == control);
        game.clocks = running.or(Some(Clocks::new(control)));
    }
    game
}
