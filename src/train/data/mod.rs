//! Making training data: games are played on all cores, and their positions labelled and stored.

pub mod distil;
pub mod openings;
mod output;
mod player;
pub mod record;
pub mod selfplay;
pub mod stream;
#[cfg(test)]
mod tests;
pub mod trade;
pub mod trees;
mod vary;

use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use fastrand::Rng;
use indicatif::{ProgressBar, ProgressStyle};

use super::fit::{Record, count};
use crate::cpu::{Processor, Tier, Work};
use crate::nnue::Network;
use crate::search::STACK_MEBIBYTES;
use openings::Openings;
use output::Output;

/// One round in so many is held out of training, starting with the first.
const HELD_OUT_EVERY: u64 = 200;

/// The options that both ways of making data have.
#[derive(clap::Args)]
pub struct Options {
    /// The folder that gets `train-*.bin` and `held-out-*.bin`; files already there are kept
    #[arg(long, short, visible_alias = "output", value_name = "FOLDER")]
    out: PathBuf,
    /// How many training positions to add; takes k, M and G
    #[arg(long, value_parser = count)]
    positions: u64,
    #[command(flatten)]
    games: Games,
    /// Positions in each file, which is the most that stopping the run loses
    #[arg(long, default_value = "4M", value_parser = count)]
    shard: u64,
    /// Threads to play on [default: one for each core]
    #[arg(long)]
    threads: Option<NonZero<u16>>,
    /// Seeds the games, which still differ for each run into one folder [default: by chance]
    #[arg(long)]
    seed: Option<u64>,
}

/// Who plays the games, and from where.
#[derive(clap::Args)]
pub struct Games {
    /// The network that plays the games [default: the embedded one]
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Files with a FEN or EPD on each line, from which half of the openings are then taken
    #[arg(long, value_name = "FILE", num_args = 1..)]
    book: Vec<PathBuf>,
}

impl Games {
    fn network(&self) -> Result<Arc<Network>, DataError> {
        match &self.network {
            Some(path) => {
                Network::load(path).map(Arc::new).map_err(|cause| DataError::file(path, cause))
            }
            None => Network::embedded().map_err(DataError::Search),
        }
    }
}

/// So many threads that can search, or with 0 one for each core.
fn search_threads(threads: usize) -> Result<rayon::ThreadPool, DataError> {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads);
    Ok(builder.stack_size(STACK_MEBIBYTES << 20).build()?)
}

/// Why no data, or no more, can be made.
#[derive(Debug, thiserror::Error)]
pub enum DataError {
    /// An input cannot be read, or the output cannot be written.
    #[error("cannot use {}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
    /// The system refused memory, or the embedded file is no network.
    #[error("cannot start a search: {0}")]
    Search(io::Error),
    /// Searching only the books gives no more.
    #[error("the trees of the books' positions have no more quiet positions that are new")]
    Exhausted,
    /// The system refused threads.
    #[error("cannot start the threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

impl DataError {
    /// The file at `path` is of no use, for this `cause`.
    pub fn file(path: &Path, cause: impl ToString) -> Self {
        Self::File { path: path.to_owned(), cause: cause.to_string() }
    }
}

/// One thread's way of turning games into records.
trait Source {
    /// Plays a round of whole games, appends what can be learned from them to `records`, and
    /// returns their number.
    fn play<T: Tier>(
        &mut self,
        tier: T,
        openings: &Openings,
        random: &mut Rng,
        records: &mut Vec<Record>,
    ) -> Result<u64, DataError>;
}

/// What the threads of a run share.
struct Run {
    openings: Openings,
    output: Output,
    first_seed: u64,
    rounds: AtomicU64,
    games: AtomicU64,
    failed: AtomicBool,
    bar: ProgressBar,
}

/// Plays games until there are enough positions, each thread with a source of its own.
fn run<S: Source>(
    options: &Options,
    new_source: impl Fn(Arc<Network>) -> Result<S, DataError> + Sync,
) -> Result<(), DataError> {
    let network = options.games.network()?;
    let pool = search_threads(options.threads.map_or(0, |threads| threads.get().into()))?;
    let run = Run::new(options)?;
    let results = pool.broadcast(|_| {
        new_source(Arc::clone(&network))
            .and_then(|source| Processor::best().run(Worker { run: &run, source }))
            .inspect_err(|_| run.failed.store(true, Relaxed))
    });
    let closed = run.close();
    results.into_iter().chain([closed]).collect()
}

impl Run {
    fn new(options: &Options) -> Result<Self, DataError> {
        let openings = Openings::load(&options.games.book)?;
        let seed = options.seed.unwrap_or_else(|| fastrand::u64(..));
        let output = Output::new(&options.out, options.positions, options.shard, seed)?;
        let first_seed = Rng::with_seed(seed).u64(..) ^ u64::from(output.run()) << 40;
        let template = "{wide_bar} {human_pos} of {human_len}, {per_sec:0}, {eta} left";
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::new(options.positions).with_style(style);
        let (rounds, games, failed) = Default::default();
        Ok(Self { openings, output, first_seed, rounds, games, failed, bar })
    }

    /// Names the file that was just written, if any, for a log that shows no bar.
    fn report(&self, written: Option<PathBuf>) {
        let Some(path) = written else { return };
        let (positions, games) = (self.bar.position(), self.games.load(Relaxed));
        let rate = positions as f64 / self.bar.elapsed().as_secs_f64();
        let line = format!("{positions} positions from {games} games, {rate:.0} a second");
        // A closed terminal or pipe is no reason to end a long run.
        let _ = self.bar.suspend(|| writeln!(io::stderr(), "wrote {}: {line}", path.display()));
    }

    fn close(&self) -> Result<(), DataError> {
        let closed = self.output.close().map(|written| self.report(written));
        self.bar.finish_and_clear();
        closed
    }
}

/// One thread's part of a run.
struct Worker<'a, S> {
    run: &'a Run,
    source: S,
}

impl<S: Source> Work for Worker<'_, S> {
    type Output = Result<(), DataError>;

    fn run<T: Tier>(mut self, tier: T) -> Self::Output {
        let (run, mut records) = (self.run, Vec::new());
        while run.output.wants_more() && !run.failed.load(Relaxed) {
            let round = run.rounds.fetch_add(1, Relaxed);
            let mut random = Rng::with_seed(run.first_seed ^ round).fork();
            records.clear();
            let games = self.source.play(tier, &run.openings, &mut random, &mut records)?;
            run.games.fetch_add(games, Relaxed);
            if round.is_multiple_of(HELD_OUT_EVERY) {
                run.output.hold_out(&records);
            } else {
                let written = run.output.add(&records)?;
                run.bar.set_position(run.output.kept());
                run.report(written);
            }
        }
        Ok(())
    }
}
