//! Play below full strength: the same search, with few nodes and a person's flaws.

mod level;
#[cfg(test)]
mod tests;

use std::io;

use self::level::Approach;
pub use self::level::RATINGS;
use super::dice::Dice;
use crate::chess::Move;
use crate::search::{Limits, Line, Progress, Score, Signals, Table, Task, Worker};

/// The skill level that is full strength.
pub const FULL_SKILL: usize = 20;
/// The rating that `UCI_LimitStrength` limits to until another is set.
pub const DEFAULT_RATING: usize = 1500;
/// Enough for the nodes of the highest level.
const TABLE_MEBIBYTES: usize = 2;
/// The most that a level shows short of a mate, in the network's units.
const LARGEST_ADVANTAGE: i32 = 6400;
/// The nodes of a glance at whether a free piece is bait.
const GLANCE_NODES: u64 = 600;
/// A free piece is taken at once unless another move seems better by this, in the network's units.
const BIRD_IN_HAND: i32 = 400;

/// The options that limit strength.
pub struct Strength {
    pub is_limited: bool,
    pub rating: usize,
    pub skill: usize,
}

impl Strength {
    /// No limit.
    pub const FULL: Self = Self { is_limited: false, rating: DEFAULT_RATING, skill: FULL_SKILL };

    /// The rating to play at, unless it is full strength.
    pub fn level(&self) -> Option<usize> {
        let (lowest, highest) = RATINGS.into_inner();
        if self.is_limited {
            return Some(self.rating.clamp(lowest, highest));
        }
        (self.skill < FULL_SKILL).then(|| lowest + (highest - lowest) * self.skill / FULL_SKILL)
    }
}

/// The player of the levels.
///
/// It has one thread and a memory of its own, wiped before each move. So no option or earlier
/// search changes a level, and its errors never reach a search at full strength.
pub struct Amateur {
    worker: Worker,
    table: Table,
}

impl Amateur {
    /// It fails only if there is no memory to be had.
    pub fn new() -> io::Result<Self> {
        Ok(Self { worker: Worker::new(), table: Table::new(TABLE_MEBIBYTES)? })
    }

    /// Does `task` as a player with this rating would.
    pub fn search(
        &mut self,
        rating: usize,
        dice: &Dice,
        task: &Task,
        report: &mut dyn FnMut(Progress),
    ) -> Option<Line> {
        let position = task.game.position();
        let approach = Approach::new(rating, position, dice);
        let lines = task.multi_pv.clamp(1, position.legal_moves().len());
        let budget = approach.nodes * lines as u64;
        let nodes = task.limits.nodes.map_or(budget, |limit| limit.min(budget));
        let mut limits = Limits { nodes: Some(nodes), ..task.limits.clone() };
        self.table.clear();
        self.worker.clear();
        self.worker.flaws = Some(approach.flaws);
        if limits.search_moves.is_empty() {
            let taken = approach.temptations(position).filter(|moves| {
                lines == 1 && self.glance(task, moves) + BIRD_IN_HAND >= self.glance(task, &[])
            });
            let candidates = taken.unwrap_or_else(|| approach.candidates(position));
            if candidates.len() >= lines {
                limits.search_moves = candidates;
            }
        }
        let task = Task { limits: &limits, table: &self.table, tablebases: None, ..*task };
        let mut report = |progress| match progress {
            Progress::Line(line, statistics) => report(Progress::Line(modest(line), statistics)),
            other => report(other),
        };
        self.worker.search(&task, 0, &mut report).map(modest)
    }

    /// The score of a short, silent search of `moves`, or of all moves if there are none.
    fn glance(&mut self, task: &Task, moves: &[Move]) -> Score {
        let limits = &Limits {
            nodes: Some(GLANCE_NODES),
            search_moves: moves.to_vec(),
            ..Limits::default()
        };
        let signals = &Signals::new(limits);
        let task =
            Task { limits, signals, table: &self.table, tablebases: None, multi_pv: 1, ..*task };
        self.worker.search(&task, 0, &mut |_| {}).map_or(Score::DRAW, |line| line.score)
    }
}

/// A win that rests on an oversight is shown as no more than a large advantage.
fn modest(mut line: Line) -> Line {
    if line.score.mate_in_moves().is_none() {
        let most = Score::estimate(LARGEST_ADVANTAGE);
        line.score = line.score.clamp(-most, most);
    }
    line
}
