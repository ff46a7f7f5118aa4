//! `go mate`: the mate solver and the alpha-beta search take turns on the main thread.

use std::ops::ControlFlow::{Break, Continue};

use crate::chess::Move;
use crate::cpu::{Processor, Tier, Work};
use crate::mate::{Memory, Row, Solution, Solver};
use crate::search::{
    Bound, Interlude, Line, Loan, MAX_PLY, Progress, Score, SearchResult, Task, Worker,
    playable_moves,
};

/// The nodes in one turn of the alpha-beta search.
const SEARCH_TURN: u64 = 1024;
/// The nodes in one turn of the solver. They are far cheaper, so this takes a few milliseconds.
const SOLVER_TURN: u64 = 48 * 1024;

impl Memory for Loan<'_> {
    #[inline(always)]
    fn row(&self, key: u64) -> Row<'_> {
        Loan::row(*self, key)
    }
}

/// Searches as the main thread. If `task` asks for a mate and the TT has lent its memory, the
/// solver runs too.
pub fn search(worker: &mut Worker, task: &Task, report: &mut dyn FnMut(Progress)) -> Option<Line> {
    let Some((moves, memory)) = task.limits.mate.zip(task.tt.loan()) else {
        return worker.search(task, report);
    };
    let (mut result, solution) =
        Processor::best().run(Turns { worker, task: *task, report, memory, moves });
    match solution {
        None => {}
        Some(Solution::NoMate(moves)) => report(Progress::NoMate { moves }),
        Some(Solution::Mate(line)) => {
            put_mate_first(&mut result, line);
            task.announce(&mut result.lines, report);
        }
    }
    result.lines.into_iter().next()
}

/// Both searches for one mate, before the processor's tier is known.
struct Turns<'a> {
    worker: &'a mut Worker,
    task: Task<'a>,
    report: &'a mut dyn FnMut(Progress),
    memory: Loan<'a>,
    /// The most moves that the mate may take.
    moves: u32,
}

impl Work for Turns<'_> {
    type Output = (SearchResult, Option<Solution>);

    fn run<T: Tier>(self, tier: T) -> Self::Output {
        let Self { worker, task, report, memory, moves } = self;
        let first_moves = playable_moves(task.game.position(), &task.limits.search_moves).to_vec();
        let mut solver = Solver::new(tier, memory, task.game, first_moves, moves);
        let mut solution = None;
        let run = &mut || {
            solution = take_turn(&mut solver, &task);
            if solution.is_some() { Break(()) } else { Continue(()) }
        };
        let result =
            worker.search_in_turns(&task, report, Interlude { interval: SEARCH_TURN, run });
        while solution.is_none() && may_go_on_alone(&result, &task) {
            solution = take_turn(&mut solver, &task);
        }
        (result, solution)
    }
}

fn take_turn<T: Tier>(solver: &mut Solver<T, Loan>, task: &Task) -> Option<Solution> {
    let nodes_before = solver.nodes();
    let solution = solver.work(SOLVER_TURN.min(task.nodes_left()));
    task.signals.add_nodes(solver.nodes() - nodes_before);
    solution
}

/// Whether alpha-beta ended at its greatest depth without the mate, and no limit has been reached.
fn may_go_on_alone(result: &SearchResult, task: &Task) -> bool {
    result.depth as usize == MAX_PLY - 1
        && task.limits.depth.is_none()
        && !result.lines.first().is_some_and(|best| best.is_mate_within(task.limits.mate))
        && !result.budget.has_run_out(task.signals)
        && !task.signals.is_halted()
        && task.nodes_left() > 0
}

/// Makes the solver's mate the first of the search's lines, whose number stays the same.
fn put_mate_first(SearchResult { lines, depth, .. }: &mut SearchResult, moves: Vec<Move>) {
    let (count, score) = (lines.len(), Score::mate_at(moves.len()));
    let (depth, selective_depth) = (*depth, moves.len() as u32);
    lines.retain(|line| line.moves[0] != moves[0]);
    lines.insert(0, Line { rank: 1, depth, selective_depth, score, bound: Bound::Exact, moves });
    lines.truncate(count);
    // Scores must not rise down the list, even where alpha-beta suspects a shorter mate.
    lines.iter_mut().for_each(|line| line.score = line.score.min(score));
}
