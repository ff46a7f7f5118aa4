//! Carries out commands, one after another.

use std::sync::Arc;

use vampirc_uci::UciMessage;

use super::command::{Command, Go, Subject};
use super::console::Console;
use super::openbench::{self, Genfens};
use super::options::UciSetting;
use super::queue::{CommandQueue, Ticket};
use super::{output, request};
use crate::analysis::bench::{self, Bench, Total};
use crate::analysis::genfens::Openings;
use crate::analysis::perft;
use crate::chess::{CastlingStyle, Game, Move, Position};
use crate::engine::{Engine, Event};

/// Scripts send `quit` straight after `genfens`, so it takes effect only after each batch of this
/// many openings.
const OPENINGS_IN_A_BATCH: u64 = 1000;
const STOPPED: &str = "it was stopped";

/// The engine, and what the GUI has told it so far.
pub struct Session {
    engine: Engine,
    queue: Arc<CommandQueue>,
    console: Arc<Console>,
    /// `None` after a refused position, so that no move is ever given for another one.
    game: Option<Game>,
    chess960: bool,
    castling_letters: bool,
    shows_wdl: bool,
    /// Whether `genfens` has had a book that it could not use.
    pub has_failed: bool,
}

impl Session {
    /// A session at the start position.
    pub fn new(engine: Engine, queue: Arc<CommandQueue>, console: Arc<Console>) -> Self {
        Self {
            engine,
            queue,
            console,
            game: Some(Game::default()),
            chess960: false,
            castling_letters: false,
            shows_wdl: false,
            has_failed: false,
        }
    }

    /// Carries out one command to its end.
    pub fn carry_out(&mut self, ticket: Ticket, command: Command) {
        match command {
            Command::Uci => self.console.send(output::handshake()),
            Command::IsReady => self.console.send(UciMessage::ReadyOk),
            Command::NewGame => self.engine.new_game(),
            Command::SetOption { name, value } => self.set_option(&name, &value),
            Command::Position { fen, moves } => self.set_position(fen.as_deref(), &moves),
            Command::Go(go) => self.go(ticket, &go),
            Command::Perft { depth } => self.perft(ticket, depth),
            Command::Bench { depth } => self.bench(ticket, depth.unwrap_or(bench::DEPTH)),
            Command::Genfens(request) => self.genfens(ticket, &request),
            Command::Spsa => match openbench::spsa_list() {
                Ok(list) => self.console.send(list),
                Err(cause) => self.console.notify(cause),
            },
            Command::Diagram => self.describe(|game| output::diagram(game, self.chess960)),
            Command::Evaluate => self
                .describe(|game| output::evaluation(game, self.engine.evaluate(game.position()))),
            Command::Help => self.console.send(output::HELP),
            Command::Refused { subject, cause } => self.refuse(subject, &cause),
            Command::Stop | Command::PonderHit | Command::Quit | Command::Nothing => {}
        }
    }

    fn refuse(&mut self, subject: Subject, cause: &str) {
        match subject {
            Subject::Position => {
                self.game = None;
                self.console.notify(format_args!("the position is refused: {cause}"));
            }
            Subject::Go => {
                self.console.notify(format_args!("go is refused: {cause}"));
                self.console.send(output::NO_MOVE);
            }
            Subject::Other => self.console.notify(cause),
        }
    }

    fn set_option(&mut self, name: &str, value: &str) {
        let result = UciSetting::parse(name, value).and_then(|setting| {
            match setting {
                UciSetting::Engine(setting) => self.engine.set(setting)?,
                UciSetting::ShowWdl(on) => self.shows_wdl = on,
                UciSetting::Chess960(on) => self.chess960 = on,
                UciSetting::CastlingLetters(on) => self.castling_letters = on,
                // The log has been opened when its line was read.
                UciSetting::Ponder | UciSetting::LogFile(_) => {}
            }
            Ok(())
        });
        if let Err(error) = result {
            self.console.notify(error);
        }
        self.engine.take_notices().iter().for_each(|notice| self.console.notify(notice));
    }

    fn set_position(&mut self, fen: Option<&str>, moves: &[String]) {
        match request::game(fen, moves) {
            Ok((game, repairs)) => {
                repairs.iter().for_each(|repair| self.console.notify(repair));
                self.game = Some(game);
            }
            Err(cause) => self.refuse(Subject::Position, &cause),
        }
    }

    fn castling_style(&self) -> CastlingStyle {
        match (self.chess960, self.castling_letters) {
            (false, _) => CastlingStyle::TwoSquares,
            (true, false) => CastlingStyle::KingTakesRook,
            (true, true) => CastlingStyle::Letters,
        }
    }

    /// The game. If there is none, this tells the GUI why.
    fn game(&self) -> Option<&Game> {
        if self.game.is_none() {
            self.console.notify("there is no position, since the last one was refused");
        }
        self.game.as_ref()
    }

    fn describe(&self, description: impl FnOnce(&Game) -> String) {
        if let Some(game) = self.game() {
            self.console.send(description(game));
        }
    }

    /// Answers the `isready` commands that were waiting when a job began.
    fn answer_ready(&self, requests: usize) {
        (0..requests).for_each(|_| self.console.send(UciMessage::ReadyOk));
    }

    /// Runs `job` so that `isready` does not wait for it.
    fn run_job<T>(&self, ticket: Ticket, job: impl FnOnce() -> T) -> T {
        self.answer_ready(self.queue.begin(ticket));
        let result = job();
        self.queue.end();
        result
    }

    fn go(&mut self, ticket: Ticket, go: &Go) {
        let (limits, fault) =
            request::limits(go, self.game().map(Game::position), ticket.received.elapsed());
        if let Some(fault) = fault {
            self.console.notify(fault);
        }
        let (signals, ready_requests) = self.queue.begin_search(ticket, &limits);
        self.answer_ready(ready_requests);
        let (queue, console, style) = (&self.queue, &self.console, self.castling_style());
        let root = &self.game.as_ref().map_or_else(Position::start, |game| *game.position());
        let format = output::Format { root, style, shows_wdl: self.shows_wdl };
        let report = |event: Event| {
            if matches!(event, Event::Finished { .. }) {
                queue.end();
            }
            console.send(output::event(&event, format));
        };
        if let Some(game) = &self.game {
            self.engine.search(game, &limits, &signals, report);
        } else {
            signals.wait_for_release();
            report(Event::Finished { best: None, ponder: None });
        }
    }

    fn perft(&self, ticket: Ticket, depth: u32) {
        let Some(position) = self.game().map(Game::position) else { return };
        let stopped = || self.queue.is_stopped(ticket);
        let report = |mv: Move, paths| {
            self.console.send(format_args!("{}: {paths}", mv.uci(self.castling_style())));
        };
        match self.run_job(ticket, || perft::divide(position, depth, stopped, report)) {
            Some(total) => self.console.send(format_args!("\nNodes searched: {total}")),
            None => self.console.notify("perft was stopped"),
        }
    }

    fn genfens(&mut self, ticket: Ticket, request: &Genfens) {
        if let Err(cause) = self.run_job(ticket, || self.send_openings(ticket, request)) {
            // OpenBench takes every notice that starts with the command's name for a position.
            self.console.notify(format_args!("no more openings: {cause}"));
            self.has_failed |= cause != STOPPED;
        }
    }

    fn send_openings(&self, ticket: Ticket, request: &Genfens) -> Result<(), String> {
        let mut openings = Openings::new(request.seed, request.book.as_deref(), request.plies)
            .map_err(|error| error.to_string())?;
        if let Some(code_page) = openings.code_page {
            self.console.notify(format_args!("in the book, {code_page}"));
        }
        for made in 0..request.count {
            if made > 0 && made % OPENINGS_IN_A_BATCH == 0 && self.queue.is_stopped(ticket) {
                return Err(STOPPED.into());
            }
            let opening = openings.next().ok_or("every game from the book is over")?;
            self.console.notify(format_args!("genfens {}", opening.fen()));
        }
        Ok(())
    }

    fn bench(&self, ticket: Ticket, depth: u32) {
        let bench = match Bench::new() {
            Ok(bench) => bench,
            Err(error) => return self.console.notify(format_args!("bench cannot start: {error}")),
        };
        self.console.send(format_args!("tier {}", bench::tier()));
        let watch = |signals| self.queue.watch(signals);
        let report = |position: &Position, nodes| {
            self.console.send(format_args!("{nodes:>10}  {}", position.fen()));
        };
        match self.run_job(ticket, || bench.run(depth, watch, report)) {
            Some(Total { nodes, elapsed }) => {
                let speed = output::per_second(nodes, elapsed);
                self.console.send(format_args!("{nodes} nodes {speed} nps"));
            }
            None => self.console.notify("bench was stopped"),
        }
    }
}
