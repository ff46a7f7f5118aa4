//! The state of one thread's search, and making and unmaking moves in its tree.

use super::correction::CorrectionHistory;
use super::difficulty::Difficulty;
use super::history::{ContinuationKey, History};
use super::reduction::Logarithms;
use super::root::Root;
use super::stack::Stack;
use super::tablebases::TreeProbes;
use super::time::TimeBudget;
use super::transposition::tt_key;
use super::voting::Helper;
use super::worker::Job;
use super::{PollCallback, Progress, Score, Task, parameters as tuned};
use crate::chess::{Kind, Move, Position};
use crate::cpu::{PREFETCH_WAITS, Tier};
use crate::endgame;
use crate::nnue::Evaluator;

/// The nodes between two checks of the clock and the other limits.
const POLL_INTERVAL: u64 = 512;
/// The main thread's first iteration may take this many nodes whatever the limits, so that it finds
/// a sensible move.
const FIRST_ITERATION_NODES: u64 = 4096;

/// One thread's search, compiled for one tier.
pub struct Searcher<'a, T> {
    pub tier: T,
    pub task: Task<'a>,
    /// Only the main thread reports.
    pub report: Option<&'a mut dyn FnMut(Progress)>,
    /// Set for the helper threads of a search with several.
    pub helper: Option<Helper<'a>>,
    pub budget: TimeBudget,
    pub difficulty: Difficulty,
    #[cfg(feature = "train")]
    pub passes: &'a mut Option<Vec<super::Pass>>,
    pub history: &'a mut History,
    pub corrections: &'a mut CorrectionHistory,
    pub stack: &'a mut Stack,
    pub logarithms: &'static Logarithms,
    pub root: Root,
    pub probes: TreeProbes,
    /// This thread's nodes.
    pub nodes: u64,
    /// Once this is set, all scores are meaningless and the recursion unwinds.
    pub aborted: bool,
    /// During the verification search of null move pruning, no null move is tried before this ply.
    pub nmp_min_ply: usize,
    callback: Option<PollCallback<'a>>,
    /// The node count at the last callback.
    last_callback: u64,
    evaluator: &'a mut Evaluator,
    #[cfg(feature = "train")]
    evaluated: &'a mut Option<Vec<Position>>,
    shared_nodes: u64,
    /// The node count at which the limits are next checked.
    next_poll: u64,
}

impl<'a, T: Tier> Searcher<'a, T> {
    pub fn new(
        tier: T,
        Job { task, worker, evaluator, report, callback, helper }: Job<'a>,
    ) -> Self {
        let position = task.game.position();
        worker.stack.arrive(0, position, task.game.earlier_keys().len());
        worker.stack[1].cutoffs = 0;
        tier.enter(
            #[inline(always)]
            || worker.history[0].age(),
        );
        let (probes, known_scores) = TreeProbes::new(&task);
        Self {
            tier,
            task,
            report,
            helper,
            difficulty: Difficulty::default(),
            #[cfg(feature = "train")]
            passes: &mut worker.passes,
            budget: TimeBudget::new(task.limits, task.move_overhead, position.fullmove_number())
                .in_nodes(task.node_rate),
            history: &mut worker.history[0],
            corrections: &mut worker.corrections,
            stack: &mut worker.stack,
            logarithms: Logarithms::get(),
            root: Root::new(position, &task.limits.search_moves, &known_scores),
            probes,
            nodes: 0,
            aborted: false,
            nmp_min_ply: 0,
            callback,
            last_callback: 0,
            evaluator,
            #[cfg(feature = "train")]
            evaluated: &mut worker.evaluated,
            shared_nodes: 0,
            next_poll: 0,
        }
    }

    /// Whether this thread keeps the time and reports.
    pub fn is_main(&self) -> bool {
        self.report.is_some()
    }

    /// Makes a move in the node at `ply`, and returns the child. [`Searcher::unmake_move`] must
    /// follow.
    #[inline(always)]
    pub fn make_move(&mut self, position: &Position, ply: usize, mv: Move) -> Position {
        let mut child = *position;
        self.tier.enter(
            #[inline(always)]
            || self.advance(&mut child, ply, mv),
        );
        // A node may make another move before it notices the abort, but that move is not searched.
        self.nodes += u64::from(!self.aborted);
        // In WebAssembly a checkpoint may pause, which would slow all of `advance` if it were there.
        if self.nodes >= self.next_poll {
            self.checkpoint();
        }
        child
    }

    #[inline(always)]
    fn advance(&mut self, position: &mut Position, ply: usize, mv: Move) {
        self.prefetch_child(position, mv);
        self.evaluator.push(position, mv);
        self.stack[ply].played = Some(mv);
        self.stack[ply].continuation = ContinuationKey::new(position.piece_on(mv.from()), mv);
        position.apply(mv);
        if PREFETCH_WAITS {
            self.task.tt.prefetch(tt_key(position.key(), position.halfmove_clock()));
        }
        self.corrections.prefetch(position, self.stack.continuations(ply + 1));
        let reversible_plies =
            (self.stack[ply].reversible_plies + 1).min(position.halfmove_clock() as usize);
        self.stack.arrive(ply + 1, position, reversible_plies);
    }

    /// Starts to fetch the TT's entry for the position after `mv`. That takes longer than making the
    /// move, so it is done as soon as the move is known to be coming.
    #[inline(always)]
    pub fn prefetch_child(&self, position: &Position, mv: Move) {
        if !PREFETCH_WAITS {
            let (key, halfmove_clock) = position.key_after(mv);
            self.task.tt.prefetch(tt_key(key, halfmove_clock));
        }
    }

    #[inline(always)]
    pub fn unmake_move(&mut self) {
        self.evaluator.pop();
    }

    /// Makes a null move in the node at `ply`. It needs no unmaking, since the accumulators do not
    /// change.
    #[inline(always)]
    pub fn make_null_move(&mut self, position: &Position, ply: usize) -> Option<Position> {
        let child = position.pass()?;
        self.task.tt.prefetch(tt_key(child.key(), child.halfmove_clock()));
        self.stack[ply].played = None;
        self.stack[ply].continuation = ContinuationKey::default();
        self.stack.arrive(ply + 1, &child, 0);
        Some(child)
    }

    /// The raw static evaluation: the network's score with material scaling, which makes it count
    /// for more with more pieces on the board, and with what is known about endings.
    #[inline(always)]
    pub fn evaluate(&mut self, position: &Position) -> i16 {
        #[cfg(feature = "train")]
        if let Some(evaluated) = self.evaluated {
            evaluated.push(*position);
        }
        let score = self.evaluator.evaluate(self.tier, position);
        let mut weight = tuned::material_base();
        for kind in [Kind::Knight, Kind::Bishop, Kind::Rook, Kind::Queen] {
            weight += position.by_kind(kind).count() as i32 * kind.value() / 2;
        }
        let scaled = score.clamp(-20_000, 20_000) * weight / 16384;
        Score::estimate(endgame::adjust(position, scaled)).units() as i16
    }

    /// Adds this thread's latest nodes to the total of all threads.
    pub fn share_nodes(&mut self) {
        let fresh = self.nodes - std::mem::replace(&mut self.shared_nodes, self.nodes);
        self.task.signals.add_nodes(fresh);
    }

    /// Checks the limits, and hands the thread back to the caller if a callback is due.
    #[cold]
    pub fn checkpoint(&mut self) {
        self.share_nodes();
        self.next_poll = self.nodes + self.task.nodes_left().min(POLL_INTERVAL);
        if self.is_main() && self.root.depth <= 1 && self.nodes < FIRST_ITERATION_NODES {
            return;
        }
        self.poll();
        if !self.aborted {
            self.run_callback();
        }
    }

    /// Aborts the search if it has been halted, or has reached a hard limit.
    fn poll(&mut self) {
        let is_late = self.is_main() && self.budget.has_run_out(self.task.signals);
        self.aborted |= is_late || self.task.nodes_left() == 0 || self.task.signals.is_halted();
    }

    fn run_callback(&mut self) {
        if let Some(callback) = &mut self.callback
            && self.nodes >= self.last_callback + callback.interval
        {
            self.aborted = (callback.run)().is_break();
            // The callback may have used up a limit, so check again at the next node.
            (self.last_callback, self.next_poll) = (self.nodes, self.nodes);
        }
    }
}
