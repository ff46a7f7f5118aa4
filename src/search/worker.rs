//! One search thread, and what it remembers from move to move.

use std::sync::Arc;
use std::time::Duration;

use super::correction::Corrections;
use super::history::History;
use super::path::Path;
use super::searcher::Searcher;
use super::{Flaws, Limits, Line, Progress, Signals, Table};
use crate::chess::Game;
#[cfg(feature = "train")]
use crate::chess::Position;
use crate::cpu::{Processor, Tier, Work};
use crate::nnue::{Evaluator, Network};
use crate::tablebase::Tablebases;

/// One search, as all of its threads see it.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    pub table: &'a Table,
    pub signals: &'a Signals,
    pub network: &'a Arc<Network>,
    pub tablebases: Option<&'a Tablebases>,
    /// How many of the best lines to find.
    pub multi_pv: usize,
    /// The time that each move loses on its way to the clock.
    pub move_overhead: Duration,
}

/// The memory of one search thread.
pub struct Worker {
    pub(super) history: Box<History>,
    pub(super) corrections: Box<Corrections>,
    pub(super) path: Box<Path>,
    /// Made for the first search, and again whenever the network changes.
    evaluator: Option<Evaluator>,
    /// If set, it errs as a person would.
    pub flaws: Option<Flaws>,
    /// If set, every position that the network scores is added to it.
    #[cfg(feature = "train")]
    pub evaluated: Option<Vec<Position>>,
}

impl Worker {
    /// A worker that knows nothing yet.
    pub fn new() -> Self {
        Self {
            history: bytemuck::zeroed_box(),
            corrections: bytemuck::zeroed_box(),
            path: Box::default(),
            evaluator: None,
            flaws: None,
            #[cfg(feature = "train")]
            evaluated: None,
        }
    }

    /// Forgets what earlier searches taught.
    pub fn clear(&mut self) {
        bytemuck::write_zeroes(&mut *self.history);
        bytemuck::write_zeroes(&mut *self.corrections);
    }

    /// Searches as thread number `thread` of the task, and gives the best line if there is a move.
    ///
    /// Thread 0 keeps the time, reports, and halts the others when it ends. The line that it gives
    /// is the last that it reported with rank 1.
    pub fn search(
        &mut self,
        task: &Task,
        thread: usize,
        report: &mut dyn FnMut(Progress),
    ) -> Option<Line> {
        let kept = self.evaluator.take().filter(|kept| Arc::ptr_eq(kept.network(), task.network));
        let mut evaluator = kept.unwrap_or_else(|| Evaluator::new(task.network.clone()));
        evaluator.reset(task.game.position());
        let job = Job {
            task: *task,
            worker: self,
            evaluator: &mut evaluator,
            is_main: thread == 0,
            report,
        };
        let line = Processor::best().run(job);
        self.evaluator = Some(evaluator);
        line
    }
}

/// One thread's part in a task, before the tier is chosen.
pub(super) struct Job<'a> {
    pub task: Task<'a>,
    pub worker: &'a mut Worker,
    pub evaluator: &'a mut Evaluator,
    pub is_main: bool,
    pub report: &'a mut dyn FnMut(Progress),
}

impl Work for Job<'_> {
    type Output = Option<Line>;

    fn run<T: Tier>(self, tier: T) -> Option<Line> {
        Searcher::new(tier, self).deepen()
    }
}
