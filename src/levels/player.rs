//! The limited player: it chooses a move by a short search with a handicap.

use std::io;

use super::Approach;
use crate::chess::Move;
use crate::search::{Limits, Line, Progress, Score, Signals, Task, TranspositionTable, Worker};

/// The size of the player's TT, which is enough for the nodes of the highest level.
const TABLE_MEBIBYTES: usize = 2;
/// The largest score that a level reports, other than a mate, in the network's units.
const LARGEST_ADVANTAGE: i32 = 6400;
/// The nodes of the search that tests whether a free piece is a trap.
const QUICK_SEARCH_NODES: u64 = 600;
/// A free piece is taken at once unless another move seems better by this, in the network's units.
const CAPTURE_MARGIN: i32 = 400;

/// The player behind every level.
///
/// It has one thread, and its own TT and histories, which are cleared before each move. So no
/// option or earlier search changes a level, and its errors never reach a search at full strength.
pub struct LimitedPlayer {
    worker: Worker,
    tt: TranspositionTable,
}

impl LimitedPlayer {
    /// Fails only if the system refuses the memory.
    pub fn new() -> io::Result<Self> {
        Ok(Self { worker: Worker::new(), tt: TranspositionTable::new(TABLE_MEBIBYTES)? })
    }

    /// Searches `task` with the nodes and flaws of `approach`.
    pub fn search(
        &mut self,
        approach: &Approach,
        task: &Task,
        report: &mut dyn FnMut(Progress),
    ) -> Option<Line> {
        let position = task.game.position();
        let lines = task.multi_pv.clamp(1, position.legal_moves().len());
        let budget = approach.nodes * lines as u64;
        let nodes = task.limits.nodes.map_or(budget, |limit| limit.min(budget));
        let mut limits = Limits { nodes: Some(nodes), ..task.limits.clone() };
        self.tt.clear();
        self.worker.clear();
        let task =
            Task { tt: &self.tt, tablebases: None, handicap: Some(&approach.flaws), ..*task };
        if limits.search_moves.is_empty() {
            let candidates = candidates(&mut self.worker, approach, &task, lines);
            if candidates.len() >= lines {
                limits.search_moves = candidates;
            }
        }
        let mut report = |progress| match progress {
            Progress::Line(line, statistics) => report(Progress::Line(cap_score(line), statistics)),
            other => report(other),
        };
        self.worker.search(&Task { limits: &limits, ..task }, &mut report).map(cap_score)
    }
}

/// The root moves that the player considers, in a search for so many `lines`.
fn candidates(worker: &mut Worker, approach: &Approach, task: &Task, lines: usize) -> Vec<Move> {
    let position = task.game.position();
    let tempting = approach.tempting_moves(position).filter(|moves| {
        lines == 1
            && quick_score(worker, task, moves) + CAPTURE_MARGIN >= quick_score(worker, task, &[])
    });
    tempting.unwrap_or_else(|| approach.candidates(position))
}

/// The score of a short, unreported search of `moves`, or of all moves if there are none.
fn quick_score(worker: &mut Worker, task: &Task, moves: &[Move]) -> Score {
    let limits = &Limits {
        nodes: Some(QUICK_SEARCH_NODES),
        search_moves: moves.to_vec(),
        ..Limits::default()
    };
    let task = Task { limits, signals: &Signals::new(limits), multi_pv: 1, ..*task };
    worker.search(&task, &mut |_| {}).map_or(Score::DRAW, |line| line.score)
}

/// Caps a score that is not a mate. A win that rests on an overlooked move is then shown only as a
/// large advantage.
fn cap_score(mut line: Line) -> Line {
    if line.score.mate_in_moves().is_none() {
        let most = Score::estimate(LARGEST_ADVANTAGE);
        line.score = line.score.clamp(-most, most);
    }
    line
}
