//! The mate solver and the alpha-beta search take turns on the main thread.
//!
//! Under `go mate` the solver gets most of the time. Otherwise it looks only for a short mate.

use std::cell::{OnceCell, RefCell};
use std::cmp::Reverse;
use std::ops::ControlFlow::{self, Break, Continue};

use super::endings::plies_of;
use crate::chess::Move;
use crate::cpu::{Processor, Tier, Work};
use crate::mate::{
    LONGEST_MATE, LONGEST_SHORT_MATE, Memory, Row, ShortMateFinder, Solution, Solver,
};
use crate::os::{self, Need};
use crate::search::{
    Bound, Line, Loan, MAX_PLY, PollCallback, Progress, Score, SearchResult, Task,
    TranspositionTable, Worker, playable_moves,
};

/// The nodes in one turn of the alpha-beta search.
const SEARCH_TURN: u64 = 1024;
/// The nodes in one turn of the solver. They are far cheaper, so this takes a few milliseconds.
const SOLVER_TURN: u64 = 48 * 1024;
/// The nodes of an ordinary search before each turn of the search for a short mate.
const ORDINARY_TURN: u64 = 4096;

impl Memory for Loan<'_> {
    #[inline(always)]
    fn row(&self, key: u64) -> Row<'_> {
        Loan::row(*self, key)
    }
}

/// A table that lends its memory in place of a TT that must be kept. It has `mebibytes`, or less if
/// the machine cannot give that much.
pub fn spare_table(mebibytes: usize) -> Option<TranspositionTable> {
    let mut table = (0..=mebibytes.ilog2()).find_map(|halvings| {
        let size = mebibytes >> halvings;
        let room = os::ensure_room(Need::table(size));
        room.and_then(|()| TranspositionTable::new(size)).ok()
    })?;
    table.lend();
    Some(table)
}

/// Searches as the main thread. If `task` asks for a mate, the solver uses `memory`.
pub fn search(
    worker: &mut Worker,
    task: &Task,
    memory: Option<Loan>,
    report: &mut dyn FnMut(Progress),
) -> Option<Line> {
    match task.limits.mate.zip(memory) {
        Some((moves, memory)) => {
            Processor::best().run(Turns { worker, task: *task, report, memory, moves })
        }
        None => search_with_short_mates(worker, task, report),
    }
}

/// The ordinary search. The solver's few nodes are not counted, so it changes nothing unless it
/// finds a mate.
fn search_with_short_mates(
    worker: &mut Worker,
    task: &Task,
    report: &mut dyn FnMut(Progress),
) -> Option<Line> {
    let first_moves = playable_moves(task.game.position(), &task.limits.search_moves);
    let (mut finder, found) = (ShortMateFinder::new(task.game, &first_moves), OnceCell::new());
    let mates = || found.get().map_or(&[][..], std::slice::from_ref);
    let mut merger = Merger::new(task, first_moves.len(), LONGEST_SHORT_MATE);
    let progress = &mut |progress| merger.pass(progress, mates(), report);
    let run = &mut || {
        if let Some(mate) = finder.take_turn() {
            found.get_or_init(|| mate);
        }
        Continue(())
    };
    let result =
        worker.search_in_turns(task, progress, PollCallback { interval: ORDINARY_TURN, run });
    let lines = match mates() {
        [] => result.lines,
        mates => with_mates(result.lines, mates, LONGEST_SHORT_MATE),
    };
    lines.into_iter().next()
}

/// Passes on the progress of alpha-beta. Once the solver has a mate, each set of lines is gathered
/// and shown with its mates.
struct Merger<'a> {
    task: &'a Task<'a>,
    /// The lines in a set.
    wanted: usize,
    /// The most moves that a wanted mate takes.
    moves: u32,
    set: Vec<Line>,
}

impl<'a> Merger<'a> {
    fn new(task: &'a Task<'a>, root_moves: usize, moves: u32) -> Self {
        Self { task, wanted: task.multi_pv.clamp(1, root_moves), moves, set: Vec::new() }
    }

    fn pass(&mut self, progress: Progress, mates: &[Vec<Move>], report: &mut dyn FnMut(Progress)) {
        match progress {
            Progress::Line(line, _) if !mates.is_empty() => {
                self.set.truncate(line.rank - 1);
                self.set.push(line);
                if self.set.len() == self.wanted {
                    self.task
                        .announce(&mut with_mates(self.set.clone(), mates, self.moves), report);
                }
            }
            progress => report(progress),
        }
    }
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
    type Output = Option<Line>;

    fn run<T: Tier>(self, tier: T) -> Self::Output {
        let Self { worker, task, report, memory, moves } = self;
        let first_moves = playable_moves(task.game.position(), &task.limits.search_moves).to_vec();
        let mut merger = Merger::new(&task, first_moves.len(), moves);
        let wanted = merger.wanted;
        let solver = Solver::new(tier, memory, task.game, first_moves, moves);
        let keys = RefCell::new(Keys::new(solver, wanted, &task, moves));
        let progress = &mut |progress| merger.pass(progress, &keys.borrow().mates, report);
        let run = &mut || keys.borrow_mut().take_turn(&task);
        let result =
            worker.search_in_turns(&task, progress, PollCallback { interval: SEARCH_TURN, run });

        let mut keys = keys.into_inner();
        while may_go_on_alone(&result, &task) && keys.take_turn(&task).is_continue() {}
        let mut lines = result.lines;
        if !keys.mates.is_empty() {
            lines = with_mates(lines, &keys.mates, moves);
            task.announce(&mut lines, report);
        } else if let Some(moves) = keys.refuted {
            report(Progress::NoMate { moves });
        }
        lines.into_iter().next()
    }
}

/// The solver's search for keys, which are the first moves of mates. It finds one for each line.
struct Keys<'a, T> {
    solver: Solver<'a, T, Loan<'a>>,
    wanted: usize,
    /// The mates so far, each with another key.
    mates: Vec<Vec<Move>>,
    /// Set when it is proved that no other key mates in this many moves.
    refuted: Option<u32>,
}

impl<'a, T: Tier> Keys<'a, T> {
    /// The search for mates in `moves`. Where the mate tables know the answer, it is done at once.
    fn new(solver: Solver<'a, T, Loan<'a>>, wanted: usize, task: &Task, moves: u32) -> Self {
        let known = task.verdicts.and_then(|known| known.mates_within(plies_of(moves)));
        let moves = moves.clamp(1, LONGEST_MATE);
        let refuted = known.as_ref().is_some_and(|mates| mates.len() < wanted).then_some(moves);
        let mates = known.into_iter().flatten().take(wanted).collect();
        Self { solver, wanted, mates, refuted }
    }

    /// Works for one turn, and breaks when there is nothing left to find.
    fn take_turn(&mut self, task: &Task) -> ControlFlow<()> {
        if !self.is_done() {
            let nodes_before = self.solver.nodes();
            match self.solver.work(SOLVER_TURN.min(task.nodes_left())) {
                Some(Solution::Mate(line)) => {
                    self.solver.exclude(line[0]);
                    self.mates.push(line);
                }
                Some(Solution::NoMate(moves)) => self.refuted = Some(moves),
                None => {}
            }
            task.signals.add_nodes(self.solver.nodes() - nodes_before);
        }
        if self.is_done() { Break(()) } else { Continue(()) }
    }

    fn is_done(&self) -> bool {
        self.refuted.is_some() || self.mates.len() == self.wanted
    }
}

/// Whether alpha-beta ended at its greatest depth without its mates, and no limit has been reached.
fn may_go_on_alone(result: &SearchResult, task: &Task) -> bool {
    result.depth as usize == MAX_PLY - 1
        && task.limits.depth.is_none()
        && !result.lines.iter().all(|line| line.is_mate_within(task.limits.mate))
        && !result.budget.has_run_out(task.signals)
        && !task.signals.is_halted()
        && task.nodes_left() > 0
}

/// Alpha-beta's `lines` with the solver's `mates` in place of the worst. Mates within `limit` moves
/// come first, and of two with the same key the shorter one stays.
fn with_mates(mut lines: Vec<Line>, mates: &[Vec<Move>], limit: u32) -> Vec<Line> {
    let (count, depth) = (lines.len().max(mates.len()), lines.first().map_or(1, |line| line.depth));
    lines.extend(mates.iter().map(|moves| Line {
        rank: 1,
        depth,
        selective_depth: moves.len() as u32,
        score: Score::mate_at(moves.len()),
        bound: Bound::Exact,
        moves: moves.clone(),
    }));
    lines.sort_by_key(|line| Reverse((line.is_mate_within(Some(limit)), line.score)));
    let mut merged = Vec::<Line>::new();
    for mut line in lines {
        if merged.len() < count && merged.iter().all(|better| better.moves[0] != line.moves[0]) {
            // Scores must not rise down the list, even where alpha-beta suspects a shorter mate.
            line.score = merged.last().map_or(line.score, |better| line.score.min(better.score));
            merged.push(line);
        }
    }
    merged
}
