//! The limited player: it checks the moves that it likes with short searches, and chooses one.

use std::io;
use std::time::Duration;

use fastrand::Rng;

use super::preference::{Preference, preferences};
use super::repetition::allows_a_claim;
use super::{Level, Style};
use crate::chess::Move;
use crate::search::{
    Limits, Line, Score, Task, TimeBudget, TranspositionTable, Worker, playable_moves,
};

/// The size of the player's TT, which is enough for the nodes of the highest level.
const TABLE_MEBIBYTES: usize = 2;
/// A lead of this many of the network's units multiplies a person's odds of winning by e.
const ODDS_SCALE: f64 = 540.0;
/// The worth of each of the network's units by itself, in points. It keeps a player trying when the
/// result hardly seems in doubt.
const UNIT_WORTH: f64 = 0.00005;
/// A larger lead counts as this one. A mate gets a bonus, which is this large for a mate in one.
const LARGEST_LEAD: f64 = 8000.0;
const MATE_BONUS: f64 = 8000.0;
/// A move is plausible if it is liked no more than this below the favourite, which makes it about a
/// twelfth as likely.
const PLAUSIBLE: f64 = 2.5;
/// In a lapse, a move's liking rises by this for each point that it loses.
const LURE: f64 = 12.0;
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
        let chosen = match random.f64() < level.lapses {
            true => calculation.careless_choice(&liked),
            false => calculation.careful_choice(&wanted, &liked),
        };
        let Some(chosen) = chosen else { return Vec::new() };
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

    /// The line of the move whose liking is highest, after a deduction for what it loses.
    fn careful_choice(&mut self, moves: &[Move], liked: &[Preference]) -> Option<Line> {
        // Half of the limits is kept for checking the moves that the player likes better.
        let mut limits = self.limits(moves.to_vec(), 1);
        limits.nodes = limits.nodes.min(Some(self.nodes.div_ceil(2)));
        limits.move_time = Some(self.time / 2);
        let best = self.search(&limits, 1).pop()?;
        let (depth, best_worth) = (best.depth, worth(best.score));
        let liking = liked.iter().find(|preference| preference.mv == best.moves[0])?.liking;
        let (mut chosen, mut merit) = (best, liking);
        for &Preference { mv, liking } in liked {
            // No move gains on the best one, so one that is liked too little needs no search.
            if liking <= merit {
                break;
            }
            let Some(line) = self.check(mv, depth) else { break };
            let deduction = self.level.caution * (best_worth - worth(line.score)).max(0.0);
            if liking - deduction > merit {
                (chosen, merit) = (line, liking - deduction);
            }
        }
        Some(chosen)
    }

    /// A lapse: of the plausible moves, one that loses something is the likeliest.
    ///
    /// People agree on good moves and differ in their errors, so the policy's favourite is better than
    /// a person's average move. Lapses restore those errors, with moves that look natural.
    fn careless_choice(&mut self, liked: &[Preference]) -> Option<Line> {
        let least = liked.first()?.liking - PLAUSIBLE;
        let plausible = liked.iter().take_while(|preference| preference.liking >= least);
        let lines = plausible.filter_map(|&Preference { mv, liking }| {
            let line = self.search(&self.limits(vec![mv], 1), 1).pop()?;
            Some((liking - LURE * worth(line.score), line))
        });
        lines.max_by(|left, right| left.0.total_cmp(&right.0)).map(|(_, line)| line)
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

/// What a score is worth to a person, in points: mainly the expected result of the game.
fn worth(score: Score) -> f64 {
    let lead = f64::from(score.units()).clamp(-LARGEST_LEAD, LARGEST_LEAD);
    let bonus =
        score.plies_to_mate().map_or(0.0, |plies| MATE_BONUS / (plies.max(1) as f64).sqrt());
    1.0 / (1.0 + (-lead / ODDS_SCALE).exp()) + UNIT_WORTH * (lead + bonus.copysign(lead))
}
