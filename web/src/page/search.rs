//! The engine's best lines for a position.

use std::time::Duration;

use rokade::chess::{Color, Game, Move, Position};
use rokade::coach::analyst::Analysis;
use rokade::coach::eval::{Eval, signed, standing};
use rokade::coach::notation::Notation;
use rokade::coach::tactics::{Spelling, Variation};
use rokade::engine::{self, Bound, Engine, Event, Limits, Setting, Signals};
use rokade::sparring::sentence;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{board, cause};
use crate::job;

/// The plies that are shown of each line.
const SHOWN_PLIES: usize = 12;

/// A position with its history. A move is missing where a side passes.
#[derive(Deserialize, Serialize, Tsify)]
pub struct Line {
    fen: String,
    moves: Vec<Option<String>>,
}

#[derive(Deserialize, Tsify)]
pub struct Task {
    line: Line,
    count: usize,
    seconds: u64,
}

/// The engine, which starts when it is first needed.
#[derive(Default)]
pub struct Searcher(Option<Engine>);

#[derive(Serialize, Tsify)]
struct Found {
    rank: usize,
    depth: u32,
    score: String,
    standing: String,
    /// White's expected percentage.
    white: f64,
    squares: Vec<String>,
    names: Vec<String>,
    moves: Vec<String>,
}

impl Line {
    pub fn new(start: &Position, moves: impl Iterator<Item = Option<Move>>) -> Self {
        Self { fen: start.fen(), moves: moves.map(|mv| mv.map(board::code)).collect() }
    }

    pub fn game(&self) -> Result<Game, String> {
        let mut game = Game::new(Position::from_fen(&self.fen).map_err(cause)?);
        for text in &self.moves {
            match text {
                Some(text) => game.play(game.position().parse_move(text).map_err(cause)?),
                None => game.pass().map_err(cause)?,
            }
        }
        Ok(game)
    }
}

impl Searcher {
    /// Reports each line as it is found, until the time is up or the job is cancelled.
    pub fn search(&mut self, task: &Task, notation: Notation) -> Result<(), String> {
        let game = task.line.game()?;
        if let Some(ending) = Analysis::of_ending(&game) {
            job::report(&Found::new(ending, 1, 0, notation));
            return Ok(());
        }
        let engine = self.0.take().map_or_else(Engine::new, Ok).map_err(cause)?;
        let engine = self.0.insert(engine);
        for setting in [Setting::AnalyseMode(true), Setting::MultiPv(task.count.max(1))] {
            engine.set(setting).map_err(cause)?;
        }
        let mut limits = Limits::default();
        limits.move_time = Some(Duration::from_secs(task.seconds));
        engine.search(&game, &limits, &Signals::new(&limits), |event| {
            if let Event::Line(
                engine::Line { rank, depth, score, bound: Bound::Exact, moves, .. },
                _,
            ) = event
            {
                let eval = Eval::new(score, game.position());
                let line = Variation::new(game.position(), moves).cut(SHOWN_PLIES);
                job::report(&Found::new(Analysis { eval, line }, rank, depth, notation));
            }
        });
        Ok(())
    }
}

impl Found {
    fn new(Analysis { eval, line }: Analysis, rank: usize, depth: u32, notation: Notation) -> Self {
        Self {
            rank,
            depth,
            score: signed(eval),
            standing: sentence(standing(eval)),
            white: eval.expected(Color::White),
            squares: line.mv(0).map(board::squares).unwrap_or_default(),
            names: notation.run(line.plies()),
            moves: line.moves().map(board::code).collect(),
        }
    }
}
