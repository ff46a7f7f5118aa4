//! Sharing the main thread between the solver and the ordinary search.

use super::{Solution, Solver};
use crate::cpu::Tier;
use crate::search::root::playable_moves;
use crate::search::searcher::Searcher;
use crate::search::{Bound, Line, MAX_PLY, Progress, Score, Task};

/// The nodes in a turn of the ordinary search.
const SEARCH_TURN: u64 = 1024;
/// The nodes in a turn of the solver. They are far cheaper, and take some milliseconds in all.
const SOLVER_TURN: u64 = 48 * 1024;

/// The solver, and how its turns have gone.
pub struct Turns<'a, T> {
    solver: Solver<'a, T>,
    /// The ordinary search's nodes at which the solver is next due.
    next_turn: u64,
    solution: Option<Solution>,
}

impl<'a, T: Tier> Turns<'a, T> {
    /// The solver for `task`, if that asks for a mate and its table has lent the memory.
    pub fn new(tier: T, task: &Task<'a>) -> Option<Box<Self>> {
        let (moves, loan) = task.limits.mate.zip(task.table.loan())?;
        let first_moves = playable_moves(task.game.position(), &task.limits.search_moves);
        let solver = Solver::new(tier, loan, task.game, first_moves.to_vec(), moves);
        Some(Box::new(Self { solver, next_turn: SEARCH_TURN, solution: None }))
    }
}

impl<T: Tier> Searcher<'_, T> {
    /// Lets the solver work for up to `nodes_left` if it is due. A solution ends the search.
    pub(in crate::search) fn give_solver_its_turn(&mut self, nodes_left: u64) {
        let Some(turns) = &mut self.solver else { return };
        if self.aborted || self.nodes < turns.next_turn {
            return;
        }
        turns.next_turn = self.nodes + SEARCH_TURN;
        let nodes_before = turns.solver.prover.nodes;
        turns.solution = turns.solver.work(SOLVER_TURN.min(nodes_left));
        self.task.signals.add_nodes(turns.solver.prover.nodes - nodes_before);
        self.aborted = turns.solution.is_some();
        // The turn may have used up a limit.
        self.next_poll = self.nodes;
    }

    /// Reports the solver's result, after letting it go on alone if the search ran out of depth.
    pub(in crate::search) fn conclude_solving(&mut self, lines: &mut Vec<Line>) {
        let goes_on = self.root.depth == MAX_PLY as i32 - 1
            && self.task.limits.depth.is_none()
            && !lines.first().is_some_and(|best| best.is_mate_within(self.task.limits.mate));
        while goes_on
            && !self.aborted
            && let Some(turns) = &mut self.solver
        {
            turns.next_turn = 0;
            self.poll();
        }
        match self.solver.take().and_then(|turns| turns.solution) {
            None => {}
            Some(Solution::NoMate(moves)) => (self.report)(Progress::NoMate { moves }),
            Some(Solution::Mate(moves)) => {
                let (count, plies) = (lines.len(), moves.len());
                let (depth, selective_depth) = (self.root.depth as u32, plies as u32);
                let (score, bound) = (Score::mate_at(plies), Bound::Exact);
                lines.retain(|line| line.moves[0] != moves[0]);
                lines.insert(0, Line { rank: 1, depth, selective_depth, score, bound, moves });
                lines.truncate(count);
                // A shorter mate whose line is not known yet must not stand below this one.
                lines
                    .iter_mut()
                    .filter(|line| line.score > score)
                    .for_each(|line| line.score = score);
                self.announce(lines);
            }
        }
    }
}
