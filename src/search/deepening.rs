//! Iterative deepening: ever deeper searches of the root, each in a window around the last score.

use std::cmp::Reverse;
use std::time::Duration;

use super::node::{Request, RootNode};
use super::searcher::Searcher;
use super::time::Difficulty;
use super::{Bound, Line, MAX_PLY, Progress, Score, SearchResult, parameters as tuned};
use crate::chess::Move;
use crate::cpu::Tier;

/// Before this, only finished iterations are reported.
const LONG_SEARCH: Duration = Duration::from_secs(3);

/// How the best line has behaved over the iterations.
#[derive(Default)]
struct Trend {
    best_move: Option<Move>,
    stable_iterations: u32,
    average: Option<Score>,
}

impl Trend {
    /// Takes in an iteration's best line, and gives how far its score is below the average.
    fn follow(&mut self, best: &Line) -> i32 {
        let is_same = self.best_move.replace(best.moves[0]) == Some(best.moves[0]);
        self.stable_iterations = if is_same { self.stable_iterations + 1 } else { 0 };
        let average = self.average.unwrap_or(best.score);
        self.average = Some(best.score.towards(average, 2, 3));
        average - best.score
    }
}

impl<T: Tier> Searcher<'_, T> {
    /// Searches until a limit is reached, and gives the best line.
    pub fn iterative_deepening(mut self) -> SearchResult {
        let wanted = self.task.multi_pv.max(1).min(self.root.moves().len());
        let last_depth = self.task.limits.depth.unwrap_or(u32::MAX).clamp(1, MAX_PLY as u32 - 1);
        let (mut lines, mut trend) = (Vec::new(), Trend::default());
        while wanted > 0 && !self.aborted && self.root.depth < last_depth as i32 {
            self.root.depth += 1;
            self.iterate(&mut lines, wanted);
            self.announce(&mut lines);
            if self.is_main() && !self.aborted && self.is_done(&lines[0], &mut trend) {
                break;
            }
        }
        self.share_nodes();
        SearchResult { lines, depth: self.root.depth as u32, budget: self.budget }
    }

    /// Searches one depth, and replaces `lines` with what it finds.
    fn iterate(&mut self, lines: &mut Vec<Line>, wanted: usize) {
        self.checkpoint();
        while self.root.finished.len() < wanted && !self.aborted {
            self.aspiration_search(lines.iter().find(|line| self.root.allows(line.moves[0])));
            if !self.aborted {
                self.root.finished.extend(self.root.candidate.take());
            }
        }
        let mut found = std::mem::take(&mut self.root.finished);
        let candidate = self.root.candidate.take();
        if !self.aborted || lines.is_empty() {
            found.extend(candidate);
            *lines = if found.is_empty() { vec![self.fallback_line()] } else { found };
            lines.sort_by_key(|line| Reverse(line.score));
        } else if wanted == 1 {
            // Until every move has been tried, a loss is not proven.
            if let Some(newer) = candidate.filter(|line| !line.score.is_loss()) {
                lines[0].replace_with(newer);
            }
        }
    }

    /// Finds one line, in a narrow window that widens until the score falls inside it.
    fn aspiration_search(&mut self, earlier: Option<&Line>) {
        (self.root.pv_move, self.root.selective_depth) = (earlier.map(|line| line.moves[0]), 0);
        let centre = earlier.map_or(Score::DRAW, |line| line.score);
        let mut width = tuned::window() + centre.units().pow(2) / tuned::window_score_divisor();
        // Scores swing too much in the first iterations for a window to help.
        if self.root.depth < tuned::window_depth() {
            width = 2 * Score::INFINITE.units();
        }
        let within = |score: Score| score.clamp(-Score::INFINITE, Score::INFINITE);
        let (mut alpha, mut beta) = (within(centre - width), within(centre + width));
        let mut depth = self.root.depth;
        loop {
            let request = Request { ply: 0, depth, alpha, beta, cut_node: false, excluded: None };
            let position = self.task.game.position();
            let score = self.search::<RootNode>(position, position, request);
            if self.aborted || alpha < score && score < beta {
                return;
            }
            if score <= alpha {
                (alpha, beta) = (within(score - width), alpha.towards(beta, 1, 2).max(alpha + 1));
                depth = self.root.depth;
            } else {
                // A move that is better than hoped needs less proof.
                beta = within(score + width);
                depth = (depth - i32::from(!score.is_proven())).max(1);
                self.announce_fail_high();
            }
            width += width * tuned::window_growth() / 128;
        }
    }

    /// Some legal move, for a search that was stopped before it had scored any.
    fn fallback_line(&mut self) -> Line {
        let score = Score::estimate(self.evaluate(self.task.game.position()).into());
        let moves = self.root.moves().take(1).collect();
        Line { rank: 1, depth: 1, selective_depth: 1, score, bound: Bound::Exact, moves }
    }

    /// Whether the limits leave no room for another iteration.
    fn is_done(&mut self, best: &Line, trend: &mut Trend) -> bool {
        let (limits, signals) = (self.task.limits, self.task.signals);
        if best.is_mate_within(limits.mate) {
            return true;
        }
        let difficulty = Difficulty {
            score_drop: trend.follow(best),
            stable_iterations: trend.stable_iterations,
            best_move_share: self.root.share_of(best.moves[0]),
        };
        let is_settled = self.root.moves().len() == 1 && best.depth >= 6
            || best.score.plies_to_mate().is_some_and(|plies| best.depth as usize > 2 * plies + 8);
        self.budget.is_overdue = limits.clock.is_some() && is_settled
            || self.budget.is_spent(signals.elapsed(), difficulty);
        self.budget.is_overdue && !signals.is_pondering()
    }

    fn announce(&mut self, lines: &mut [Line]) {
        self.share_nodes();
        if let Some(report) = &mut self.report {
            self.task.announce(lines, report);
        }
    }

    fn announce_fail_high(&mut self) {
        if self.task.multi_pv == 1 && self.is_long() {
            self.announce(self.root.candidate.clone().as_mut_slice());
        }
    }

    /// Tells, in a long search, which of the root's moves is next.
    pub(super) fn announce_move(&mut self, mv: Move, number: usize) {
        if self.is_long()
            && let Some(report) = &mut self.report
        {
            let (depth, number) = (self.root.depth as u32, number + self.root.finished.len());
            report(Progress::CurrentMove { depth, mv, number });
        }
    }

    fn is_long(&self) -> bool {
        // Counting nodes first spares short searches a look at the clock for each move.
        self.is_main() && self.nodes > 100_000 && self.task.signals.elapsed() > LONG_SEARCH
    }
}
