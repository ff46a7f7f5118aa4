//! The state of one thread's search, and the ways to walk its tree.

use super::correction::Corrections;
use super::endgame::Endgame;
use super::history::{Context, History};
use super::mate::Turns;
use super::path::Path;
use super::reduction::Logarithms;
use super::root::Root;
use super::table::table_key;
use super::time::Budget;
use super::worker::Job;
use super::{Flaws, Progress, Score, Task, parameters as tuned};
use crate::chess::{Kind, Move, Position};
use crate::cpu::Tier;
use crate::nnue::Evaluator;

/// The nodes between two looks at the clock and the other threads.
const POLL_INTERVAL: u64 = 512;
/// The first iteration may take this many nodes whatever the limits, to find a sane move.
const FIRST_ITERATION_NODES: u64 = 4096;

/// One thread's search, compiled for one tier.
pub struct Searcher<'a, T> {
    pub tier: T,
    pub task: Task<'a>,
    pub is_main: bool,
    pub report: &'a mut dyn FnMut(Progress),
    pub budget: Budget,
    pub history: &'a mut History,
    pub corrections: &'a mut Corrections,
    pub path: &'a mut Path,
    pub logarithms: &'static Logarithms,
    pub root: Root,
    pub endgame: Endgame,
    /// Only the main thread has one, and only when a mate is asked for.
    pub solver: Option<Box<Turns<'a, T>>>,
    /// This thread's nodes.
    pub nodes: u64,
    /// Once set, every score is void and the recursion unwinds.
    pub aborted: bool,
    /// No pass is tried nearer the root than this, while a pass's result is being verified.
    pub first_null_ply: usize,
    /// None at full strength.
    pub flaws: Option<&'a Flaws>,
    evaluator: &'a mut Evaluator,
    #[cfg(feature = "train")]
    evaluated: &'a mut Option<Vec<Position>>,
    shared_nodes: u64,
    /// The nodes at which the limits are next looked at.
    pub next_poll: u64,
}

impl<'a, T: Tier> Searcher<'a, T> {
    pub fn new(tier: T, Job { task, worker, evaluator, is_main, report }: Job<'a>) -> Self {
        let position = task.game.position();
        worker.path.arrive(0, position, task.game.earlier_keys().len());
        worker.path[1].cutoffs = 0;
        let (endgame, known_scores) = Endgame::new(&task);
        Self {
            tier,
            task,
            is_main,
            report,
            budget: Budget::new(task.limits, task.move_overhead, position.fullmove_number()),
            history: &mut worker.history,
            corrections: &mut worker.corrections,
            path: &mut worker.path,
            logarithms: Logarithms::get(),
            root: Root::new(position, &task.limits.search_moves, &known_scores),
            endgame,
            solver: if is_main { Turns::new(tier, &task) } else { None },
            nodes: 0,
            aborted: false,
            first_null_ply: 0,
            flaws: worker.flaws.as_ref(),
            evaluator,
            #[cfg(feature = "train")]
            evaluated: &mut worker.evaluated,
            shared_nodes: 0,
            next_poll: 0,
        }
    }

    /// Steps from the node at `ply` to a child. [`Searcher::take_back`] must follow.
    #[inline(always)]
    pub fn play(&mut self, position: &Position, ply: usize, mv: Move) -> Position {
        let mut child = *position;
        self.tier.enter(
            #[inline(always)]
            || self.advance(&mut child, ply, mv),
        );
        child
    }

    #[inline(always)]
    fn advance(&mut self, position: &mut Position, ply: usize, mv: Move) {
        let (key, halfmove_clock) = position.foresee(mv);
        self.task.table.prefetch(table_key(key, halfmove_clock));
        self.evaluator.push(position, mv);
        self.path[ply].played = Some(mv);
        self.path[ply].context = Context::new(position.piece_on(mv.from()), mv);
        position.apply(mv);
        self.corrections.prefetch(position, self.path.contexts(ply + 1));
        let reversible_plies =
            (self.path[ply].reversible_plies + 1).min(position.halfmove_clock() as usize);
        self.path.arrive(ply + 1, position, reversible_plies);
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll();
        }
    }

    #[inline(always)]
    pub fn take_back(&mut self) {
        self.evaluator.pop();
    }

    /// Steps from the node at `ply` to the child in which the mover has passed.
    #[inline(always)]
    pub fn pass(&mut self, position: &Position, ply: usize) -> Option<Position> {
        let child = position.pass()?;
        self.task.table.prefetch(table_key(child.key(), child.halfmove_clock()));
        self.path[ply].played = None;
        self.path[ply].context = Context::default();
        self.path.arrive(ply + 1, &child, 0);
        Some(child)
    }

    /// The network's score, which is worth more with more pieces on the board.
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
        let mut score = score.clamp(-20_000, 20_000) * weight / 16384;
        if let Some(flaws) = self.flaws {
            score = flaws.judgement.apply(position, score);
        }
        Score::estimate(score).units() as i16
    }

    /// Adds this thread's latest nodes to the task's, and gives the total.
    pub fn share_nodes(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.shared_nodes, self.nodes);
        self.task.signals.add_nodes(fresh)
    }

    /// Aborts the search if it has been halted, or has reached a hard limit.
    #[cold]
    pub fn poll(&mut self) {
        let (signals, total) = (self.task.signals, self.share_nodes());
        let nodes_left =
            self.task.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(total));
        self.next_poll = self.nodes + nodes_left.min(POLL_INTERVAL);
        if self.is_main && self.root.depth <= 1 && self.nodes < FIRST_ITERATION_NODES {
            return;
        }
        let is_late = self.is_main && !signals.is_pondering() && {
            self.root.is_overdue || signals.elapsed() >= self.budget.hard
        };
        self.aborted |= is_late || nodes_left == 0 || signals.is_halted();
        self.give_solver_its_turn(nodes_left);
    }
}
