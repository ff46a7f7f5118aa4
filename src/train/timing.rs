//! Recording searches for time management. At each move of a self-play game, a second search starts
//! from the same memory and runs much longer. Any rule for stopping can be replayed on its passes.

use std::collections::{BTreeMap, HashMap};
use std::error::Error;
use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use serde_json::{Value, json};

use super::data::openings::Openings;
use crate::chess::{Game, Move, Position};
use crate::nnue::Network;
use crate::search::{
    Clock, Limits, Line, Pass, STACK_MEBIBYTES, Signals, Task, TimeBudget, TranspositionTable,
    Worker, nodes_as_time,
};

const FORMAT_VERSION: u32 = 1;
const CLOCK: Clock = Clock {
    remaining: Duration::from_secs(4),
    increment: Duration::from_millis(40),
    moves_to_go: None,
};
const TT_MEBIBYTES: usize = 4;
/// The nodes of a recorded search, in multiples of the move's usual time.
const RECORDED: u64 = 6;
/// The nodes that judge each move that was ever best, in the same multiples.
const JUDGED: u64 = 4;
/// A game ends once one result has had this many thousandths of the chances for so many plies.
const DECIDED: (u32, usize) = (985, 8);

/// What to record.
#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// Files with a FEN or EPD on each line, which the games start from
    #[arg(long, value_name = "FILE", num_args = 1.., required = true)]
    book: Vec<PathBuf>,
    /// The games to play; each is printed as one line of JSON
    #[arg(long, default_value = "200")]
    games: u32,
    /// The nodes that count as a millisecond of the clock, which is 4+0.04
    #[arg(long, default_value = "330")]
    nodestime: NonZero<u32>,
    /// Seeds the choice of openings [default: by chance]
    #[arg(long)]
    seed: Option<u64>,
}

/// Plays the games on one thread, and prints them.
pub fn run(options: &Options) -> Result<(), Box<dyn Error>> {
    let openings = Openings::load(&options.book)?;
    let mut random = options.seed.map_or_else(Rng::new, Rng::with_seed);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1);
    let pool = pool.stack_size(STACK_MEBIBYTES << 20).build()?;
    for _ in 0..options.games {
        let start = openings.draw_from_book(&mut random).ok_or("the book has no positions")?;
        let searches = pool.install(|| record_game(start, options.nodestime))?;
        let increment = nodes_in(CLOCK.increment, options.nodestime);
        let game = json!({"version": FORMAT_VERSION, "increment": increment, "searches": searches});
        writeln!(io::stdout(), "{game}")?;
    }
    Ok(())
}

fn record_game(start: Position, rate: NonZero<u32>) -> io::Result<Vec<Value>> {
    let (mut players, mut recorder) =
        ([Player::new(rate)?, Player::new(rate)?], Player::new(rate)?);
    let (mut game, mut searches, mut decided_plies) = (Game::new(start), Vec::new(), 0);
    while game.outcome().is_none() && decided_plies < DECIDED.1 {
        let player = &mut players[game.position().side_to_move()];
        searches.push(recorder.record(&game, player));
        let line = player.play(&game);
        let wdl = line.score.wdl(game.position());
        let is_decided = wdl.win.max(wdl.draw).max(wdl.loss) >= DECIDED.0;
        decided_plies = if is_decided { decided_plies + 1 } else { 0 };
        game.play(line.moves[0]);
    }
    Ok(searches)
}

fn nodes_in(time: Duration, rate: NonZero<u32>) -> u64 {
    (time * rate.get()).as_millis() as u64
}

/// One thread's search, with a clock that runs on nodes.
struct Player {
    worker: Worker,
    tt: TranspositionTable,
    network: Arc<Network>,
    clock: Clock,
    rate: NonZero<u32>,
}

impl Player {
    fn new(rate: NonZero<u32>) -> io::Result<Self> {
        let (worker, tt) = (Worker::new()?, TranspositionTable::new(TT_MEBIBYTES)?);
        Ok(Self { worker, tt, network: Network::embedded()?, clock: CLOCK, rate })
    }

    /// The best line and the nodes that it took.
    fn search(&mut self, game: &Game, limits: &Limits) -> (Line, u64) {
        let signals = Signals::new(limits);
        let task = Task::new(game, limits, &self.tt, &signals, &self.network);
        let task = Task { node_rate: Some(self.rate), ..task };
        (self.worker.search(&task, &mut |_| {}).swap_remove(0), signals.nodes())
    }

    /// Searches on the clock.
    fn play(&mut self, game: &Game) -> Line {
        self.tt.age();
        let (line, nodes) = self.search(game, &on(self.clock));
        let left = self.clock.remaining.saturating_sub(nodes_as_time(nodes, self.rate));
        self.clock.remaining = left + self.clock.increment;
        line
    }

    /// The search that `player` is about to make, drawn out, with a verdict on each of its moves.
    fn record(&mut self, game: &Game, player: &Player) -> Value {
        let (rate, number) = (self.rate, game.position().fullmove_number());
        let usual_with = |remaining| {
            let clock = on(Clock { remaining, ..CLOCK });
            nodes_in(TimeBudget::new(&clock, Duration::ZERO, number).usual(), rate)
        };
        let (remaining, more) = (player.clock.remaining, Duration::from_secs(1));
        let usual = usual_with(remaining);
        self.tt.copy_from(&player.tt);
        let passes = self.passes(game, usual);
        let has_choice = passes.iter().any(|pass| pass.best_move != passes[0].best_move);
        let mut verdicts = HashMap::new();
        let passes = passes.iter().map(|&Pass { nodes, best_move, difficulty }| {
            let expected = *verdicts.entry(best_move.bits()).or_insert_with(|| {
                if has_choice { self.judge(game, best_move, JUDGED * usual) } else { 0.0 }
            });
            let signs = BTreeMap::from(difficulty.signs().map(|(name, value, _)| (name, value)));
            let factor = difficulty.factor();
            json!({"nodes": nodes, "expected": expected, "factor": factor, "signs": signs})
        });
        json!({
            "clock": nodes_in(remaining, rate),
            "usual": usual,
            "share": (usual_with(remaining + more) - usual) as f64 / nodes_in(more, rate) as f64,
            "passes": Vec::from_iter(passes),
        })
    }

    /// The places where a long search could have stopped. The last is its end.
    fn passes(&mut self, game: &Game, usual: u64) -> Vec<Pass> {
        self.tt.age();
        self.worker.passes = Some(Vec::new());
        // With a clock, a search of the only move or of a short mate ends early, as in a game.
        let endless = on(Clock { remaining: Duration::MAX, ..CLOCK });
        let (line, nodes) = self.search(game, &Limits { nodes: Some(RECORDED * usual), ..endless });
        let mut passes = self.worker.passes.take().unwrap_or_default();
        let difficulty = passes.last().map(|last| last.difficulty).unwrap_or_default();
        passes.push(Pass { nodes, best_move: line.moves[0], difficulty });
        // No rule would stop before the last pass of this first stretch.
        passes.split_off(passes.partition_point(|pass| pass.nodes < usual / 16).saturating_sub(1))
    }

    /// The expected score after `mv`, from 0 to 1.
    fn judge(&mut self, game: &Game, mv: Move, nodes: u64) -> f64 {
        let limits = Limits { nodes: Some(nodes), search_moves: vec![mv], ..Limits::default() };
        let wdl = self.search(game, &limits).0.score.wdl(game.position());
        f64::from(2 * wdl.win + wdl.draw) / 2000.0
    }
}

fn on(clock: Clock) -> Limits {
    Limits { clock: Some(clock), ..Limits::default() }
}
