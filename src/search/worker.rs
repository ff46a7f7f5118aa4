//! One search thread's memory, and the ways to start a search with it.

use std::io;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::correction::{CorrectionHistory, SharedCorrections};
use super::history::History;
use super::searcher::Searcher;
use super::stack::Stack;
use super::time::TimeBudget;
use super::voting::Helper;
use super::{Line, Progress, Task};
#[cfg(feature = "train")]
use crate::chess::Position;
use crate::cpu::{Processor, Tier, Work};
use crate::nnue::Evaluator;
use crate::os::HugeSlice;

/// What one search thread keeps from move to move.
pub struct Worker {
    /// A slice of one, since the search reads all over it and is faster with huge pages.
    pub(super) history: HugeSlice<History>,
    pub(super) corrections: CorrectionHistory,
    pub(super) stack: Box<Stack>,
    /// It is made for the first search, and again whenever the network changes.
    evaluator: Option<Evaluator>,
    /// If this is set, every position that the network evaluates is added to it.
    #[cfg(feature = "train")]
    pub evaluated: Option<Vec<Position>>,
    /// If this is set, the end of every search of the root is added to it.
    #[cfg(feature = "train")]
    pub passes: Option<Vec<super::Pass>>,
}

/// The caller's own work, for which a search hands back its thread at intervals.
pub struct PollCallback<'a> {
    /// The nodes to search between two calls of `run`.
    pub interval: u64,
    /// Does some of the work. `Break` ends the search.
    pub run: &'a mut dyn FnMut() -> ControlFlow<()>,
}

/// Where a search stood when it ended.
pub struct SearchResult {
    /// The last lines that it found, best first. There are none if there is no legal move.
    pub lines: Vec<Line>,
    /// The last iteration that it began.
    pub depth: u32,
    /// Its time limits, for a caller that goes on working within them.
    pub budget: TimeBudget,
}

impl Worker {
    /// A worker with empty histories. This fails only for want of memory.
    pub fn new() -> io::Result<Self> {
        Self::sharing(SharedCorrections::new(1))
    }

    /// A worker that shares `corrections` with others. Whoever made those also clears them.
    pub fn sharing(corrections: Arc<SharedCorrections>) -> io::Result<Self> {
        Ok(Self {
            history: HugeSlice::new(1)?,
            corrections: CorrectionHistory::new(corrections),
            stack: Box::default(),
            evaluator: None,
            #[cfg(feature = "train")]
            evaluated: None,
            #[cfg(feature = "train")]
            passes: None,
        })
    }

    /// Empties the histories.
    pub fn clear(&mut self) {
        bytemuck::fill_zeroes(&mut self.history);
        self.corrections.clear();
    }

    /// Searches as the main thread, which keeps the time and reports its progress.
    ///
    /// Returns the last lines that it reported, best first. There are none if there is no legal move.
    pub fn search(&mut self, task: &Task, report: &mut dyn FnMut(Progress)) -> Vec<Line> {
        self.run(task, Some(report), None, None).lines
    }

    /// As [`Worker::search`], but takes turns with `callback`.
    pub fn search_in_turns(
        &mut self,
        task: &Task,
        report: &mut dyn FnMut(Progress),
        callback: PollCallback,
    ) -> SearchResult {
        self.run(task, Some(report), Some(PollCallback { run: callback.run, ..callback }), None)
    }

    /// Searches without reporting or looking at the clock, and returns the best line.
    ///
    /// Only the depth limit, the node limit or a halt ends it.
    #[cfg(feature = "train")]
    pub fn search_silently(&mut self, task: &Task) -> Option<Line> {
        self.run(task, None, None, None).lines.into_iter().next()
    }

    /// Searches as a helper thread, until the depth limit, the node limit or a halt.
    pub fn help(&mut self, task: &Task, helper: Helper) {
        self.run(task, None, None, Some(helper));
    }

    fn run<'a>(
        &'a mut self,
        task: &Task<'a>,
        report: Option<&'a mut dyn FnMut(Progress)>,
        callback: Option<PollCallback<'a>>,
        helper: Option<Helper<'a>>,
    ) -> SearchResult {
        let kept = self.evaluator.take().filter(|kept| Arc::ptr_eq(kept.network(), task.network));
        let mut evaluator = kept.unwrap_or_else(|| Evaluator::new(task.network.clone()));
        evaluator.reset(task.game.position());
        let result = Processor::best().run(Job {
            task: *task,
            worker: self,
            evaluator: &mut evaluator,
            report: report.map(|report| report as _),
            callback: callback.map(|PollCallback { interval, run }| PollCallback { interval, run }),
            helper,
        });
        self.evaluator = Some(evaluator);
        result
    }
}

/// What a [`Searcher`] is made from, once the processor's tier is known.
pub(super) struct Job<'a> {
    pub task: Task<'a>,
    pub worker: &'a mut Worker,
    pub evaluator: &'a mut Evaluator,
    pub report: Option<&'a mut dyn FnMut(Progress)>,
    pub callback: Option<PollCallback<'a>>,
    pub helper: Option<Helper<'a>>,
}

impl Work for Job<'_> {
    type Output = SearchResult;

    fn run<T: Tier>(self, tier: T) -> SearchResult {
        Searcher::new(tier, self).iterative_deepening()
    }
}
