//! The limited player: it checks the moves that it likes with short searches, and chooses one.

use std::io;
use std::time::Duration;

use fastrand::Rng;

use super::preference::{Preference, preferences};
use super::repetition::allows_a_claim;
use super::worth::{expected, worth};
use super::{Level, Style};
use crate::chess::Move;
use crate::search::{
    Limits, Line, Score, Task, TimeBudget, TranspositionTable, Worker, playable_moves,
};

/// The size of the player's TT, which is enough for the nodes of the highest level.
const TABLE_MEBIBYTES: usize = 2;
/// A larger lead counts as this one. A mate gets a bonus, which is this large for a mate in one.
const LARGEST_LEAD: f64 = 8000.0;
const MATE_BONUS: f64 = 8000.0;
/// A move is plausible if it is liked no more than this below the favourite, which makes it about a
/// twelfth as likely.
const PLAUSIBLE: f64 = 2.5;
/// No further move is checked after so many nodes, which keeps the mate of a bare king quick.
const MOST_NODES: u64 = 90_000;
/// A player does not let a lead of this many of the network's units, about two pawns, end in a claim
/// of a draw. It spends at least this many nodes to find out whether it has one.
const CLEAR_LEAD: i32 = 350;
const LEAD_NODES: u64 = 500;

/// The player behind every level.
///
/// It has one thread, and its own TT and histories, which are cleared before each move. So no
/// option or earlier search changes a level.
pub struct LimitedPlayer {
    worker: Worker,
    tt: TranspositionTable,
}

/// The searches for one move, which share the task's limits.
struct Calculation<'a> {
    worker: &'a mut Worker,
    task: Task<'a>,
    level: &'a Level,
    /// The nodes and the time that the limits allow for all searches together.
    nodes: u64,
    time: Duration,
}

/// A move that has been checked.
struct Candidate {
    line: Line,
    /// The expected points that it loses against the best move.
    loss: f64,
    /// Its liking, less a deduction for the worth that it loses.
    merit: f64,
}

impl LimitedPlayer {
    /// Fails only if the system refuses the memory.
    pub fn new() -> io::Result<Self> {
        Ok(Self { worker: Worker::new()?, tt: TranspositionTable::new(TABLE_MEBIBYTES)? })
    }

    /// The line of the move that `level` chooses. With MultiPV, the best other lines follow it.
    pub fn choose(
        &mut self,
        level: &Level,
        style: Style,
        task: &Task,
        random: &mut Rng,
    ) -> Vec<Line> {
        let position = task.game.position();
        let mut moves = playable_moves(position, &task.limits.search_moves).to_vec();
        self.tt.clear();
        self.worker.clear();
        let budget = TimeBudget::new(task.limits, task.move_overhead, position.fullmove_number());
        let mut calculation = Calculation {
            worker: &mut self.worker,
            task: Task { tt: &self.tt, tablebases: None, move_overhead: Duration::ZERO, ..*task },
            level,
            nodes: task.limits.nodes.unwrap_or(u64::MAX),
            time: budget.usual(),
        };
        let wanted = calculation.without_needless_draws(&moves);
        let liked = preferences(level, style, task.game, &wanted, random);
        let candidates = calculation.candidates(&wanted, &liked);
        let can_hold = candidates.iter().any(|one| !one.line.score.is_loss());
        let Some(mut chosen) = pick(candidates, level.lure) else { return Vec::new() };
        // The position is not lost, only this move. Match runners check a mate against the other side's.
        if can_hold && chosen.score.is_loss() {
            chosen.score = Score::estimate(-LARGEST_LEAD as i32);
        }
        moves.retain(|&mv| mv != chosen.moves[0]);
        let more = task.multi_pv.saturating_sub(1).min(moves.len());
        let mut lines = vec![chosen];
        lines.extend(calculation.other_lines(moves, more));
        // GUIs take lines of one depth for a set, so each shows the depth that all have reached.
        let depth = lines.iter().map(|line| line.depth).min().unwrap_or_default();
        lines.iter_mut().for_each(|line| line.depth = depth);
        lines
    }
}

impl Calculation<'_> {
    /// `moves`, less those that allow a claim of a draw if another keeps a clear lead.
    ///
    /// A level forgives errors, but people who are winning notice that they are repeating.
    fn without_needless_draws(&mut self, moves: &[Move]) -> Vec<Move> {
        let mut others = moves.to_vec();
        others.retain(|&mv| !allows_a_claim(self.task.game, mv));
        if others.is_empty() || others.len() == moves.len() {
            return moves.to_vec();
        }
        let mut limits = self.limits(others, 1);
        limits.nodes = limits.nodes.max(Some(LEAD_NODES)).min(Some(self.nodes.div_ceil(4)));
        limits.move_time = Some(self.time / 4);
        let best = self.search(&limits, 1).pop();
        let is_ahead = best.is_some_and(|line| line.score.units() >= CLEAR_LEAD);
        if is_ahead { limits.search_moves } else { moves.to_vec() }
    }

    /// The best `count` lines that start with one of `moves`.
    fn other_lines(&mut self, moves: Vec<Move>, count: usize) -> Vec<Line> {
        if count == 0 {
            return Vec::new();
        }
        let limits = self.limits(moves, count);
        let lines = self.search(&limits, count);
        if lines.len() == count {
            return lines;
        }
        // A low level's nodes may not be enough for the first iteration.
        let whole =
            self.search(&Limits { depth: Some(1), nodes: Some(self.nodes), ..limits }, count);
        if whole.len() > lines.len() { whole } else { lines }
    }

    /// The best move, and those that are liked well enough to be plausible.
    fn candidates(&mut self, moves: &[Move], liked: &[Preference]) -> Vec<Candidate> {
        // Half of the limits is kept for checking the moves that the player likes.
        let mut limits = self.limits(moves.to_vec(), 1);
        limits.nodes = limits.nodes.min(Some(self.nodes.div_ceil(2)));
        limits.move_time = Some(self.time / 2);
        let Some(best) = self.search(&limits, 1).pop() else { return Vec::new() };
        let (depth, best_lead, best_move) = (best.depth, lead(best.score), best.moves[0]);
        let liking = liked.iter().find(|preference| preference.mv == best_move);
        let mut top = liking.map_or(0.0, |preference| preference.liking);
        let mut candidates = vec![Candidate { line: best, loss: 0.0, merit: top }];
        for &Preference { mv, liking } in liked.iter().filter(|other| other.mv != best_move) {
            // Without a lure, only a move that is liked best can be chosen.
            if liking < top - if self.level.lure > 0.0 { PLAUSIBLE } else { 0.0 } {
                break;
            }
            if self.task.signals.nodes() >= MOST_NODES {
                break;
            }
            let Some(line) = self.check(mv, depth) else { break };
            let own = lead(line.score).min(best_lead);
            let merit = liking - self.level.caution * (worth(best_lead) - worth(own));
            let loss = expected(best_lead) - expected(own);
            top = top.max(merit);
            candidates.push(Candidate { line, loss, merit });
        }
        candidates
    }

    /// Searches one move to `depth`, or for the level's nodes. Returns `None` if the task's limits
    /// cut that short.
    fn check(&mut self, mv: Move, depth: u32) -> Option<Line> {
        let enough = self.task.signals.nodes() + self.level.nodes as u64;
        let limits = Limits { depth: Some(depth), ..self.limits(vec![mv], 1) };
        let line = self.search(&limits, 1).pop()?;
        (line.depth >= depth || self.task.signals.nodes() >= enough).then_some(line)
    }

    /// The limits for the next search, which gets the level's nodes for each of its `lines`.
    fn limits(&self, search_moves: Vec<Move>, lines: usize) -> Limits {
        let nodes = self.task.signals.nodes() + self.level.nodes as u64 * lines as u64;
        Limits {
            depth: self.task.limits.depth,
            nodes: Some(nodes.min(self.nodes)),
            move_time: Some(self.time),
            search_moves,
            ..Limits::default()
        }
    }

    fn search(&mut self, limits: &Limits, multi_pv: usize) -> Vec<Line> {
        self.worker.search(&Task { limits, multi_pv, ..self.task }, &mut |_| {})
    }
}

/// The line of the plausible move whose chance is highest, once each point of loss has added `lure`.
///
/// People agree on good moves and differ in their errors, so the favourite is better than a person's
/// average move. This rule restores the errors where they cost the fewest matched moves.
fn pick(mut candidates: Vec<Candidate>, lure: f64) -> Option<Line> {
    let top = candidates.iter().map(|one| one.merit).max_by(f64::total_cmp)?;
    candidates.retain(|one| one.merit >= top - PLAUSIBLE);
    let total: f64 = candidates.iter().map(|one| (one.merit - top).exp()).sum();
    let value = |one: &Candidate| (one.merit - top).exp() / total + lure * one.loss;
    candidates
        .into_iter()
        .max_by(|left, right| value(left).total_cmp(&value(right)))
        .map(|one| one.line)
}

/// A score as a lead, in which a quicker mate counts for more.
fn lead(score: Score) -> f64 {
    let lead = f64::from(score.units()).clamp(-LARGEST_LEAD, LARGEST_LEAD);
    let bonus =
        score.plies_to_mate().map_or(0.0, |plies| MATE_BONUS / (plies.max(1) as f64).sqrt());
    lead + bonus.copysign(lead)
}
