//! Iterative deepening (ID): search the root to depth 1, then 2, and so on until a limit is
//! reached.

use std::cmp::Reverse;
use std::time::Duration;

use super::node::{Request, RootNode};
use super::searcher::Searcher;
use super::time::Difficulty;
use super::voting::Helper;
use super::{Bound, Line, MAX_PLY, Progress, Score, SearchResult, parameters as tuned};
use crate::chess::Move;
use crate::cpu::Tier;

/// Until a search has run this long, it reports only finished iterations.
const LONG_SEARCH: Duration = Duration::from_secs(3);

/// How the best line has behaved over the iterations.
#[derive(Default)]
struct Trend {
    best_move: Option<Move>,
    stable_iterations: u32,
    average: Option<Score>,
}

impl Trend {
    /// Records an iteration's best line, and returns how far its score is below the running
    /// average.
    fn follow(&mut self, best: &Line) -> i32 {
        let is_same = self.best_move.replace(best.moves[0]) == Some(best.moves[0]);
        self.stable_iterations = if is_same { self.stable_iterations + 1 } else { 0 };
        let average = self.average.unwrap_or(best.score);
        self.average = Some(best.score.towards(average, 2, 3));
        average - best.score
    }
}

impl<T: Tier> Searcher<'_, T> {
    /// Searches ever deeper until a limit is reached.
    pub fn iterative_deepening(mut self) -> SearchResult {
        let wanted = self.task.multi_pv.max(1).min(self.root.moves().len());
        let last_depth = self.task.limits.depth.unwrap_or(u32::MAX).clamp(1, MAX_PLY as u32 - 1);
        let (mut lines, mut trend) = (Vec::new(), Trend::default());
        while wanted > 0 && !self.aborted && self.root.depth < last_depth as i32 {
            self.root.depth += 1;
            self.iterate(&mut lines, wanted);
            self.announce(&mut lines);
            if let Some(helper) = self.helper.filter(|_| !self.aborted) {
                helper.vote_for(&lines[0]);
            }
            if self.is_main() && !self.aborted && self.is_done(&lines, &mut trend) {
                break;
            }
        }
        self.share_nodes();
        *self.last_score = lines.first().map(|line| line.score);
        SearchResult { lines, depth: self.root.depth as u32, budget: self.budget }
    }

    /// Searches one depth. With MultiPV it finds the `wanted` best lines one after another. They
    /// replace `lines`, unless the iteration is aborted before it knows better.
    fn iterate(&mut self, lines: &mut Vec<Line>, wanted: usize) {
        self.checkpoint();
        self.root.best_move_changes = 0;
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
            self.root.remember(&lines[0]);
        } else if wanted == 1 {
            // An unfinished iteration cannot prove a loss, since an untried move might avoid it.
            if let Some(newer) = candidate.filter(|line| !line.score.is_loss()) {
                lines[0].replace_with(self.root.exact_line_for(newer));
            }
        }
    }

    /// Aspiration windows: search in a narrow window around the `earlier` score, and widen it until
    /// the score falls inside.
    fn aspiration_search(&mut self, earlier: Option<&Line>) {
        (self.root.pv_move, self.root.selective_depth) = (earlier.map(|line| line.moves[0]), 0);
        let centre = earlier.map_or(Score::DRAW, |line| line.score);
        let mut width = tuned::aspiration_delta()
            + self.helper.map_or(0, Helper::extra_window)
            + centre.units().pow(2) / tuned::aspiration_score_divisor();
        // Scores swing too much in the first iterations for a window to help.
        if self.root.depth < tuned::aspiration_depth() {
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
                // After a fail high, search again a ply shallower: the move is already known to be
                // good.
                beta = within(score + width);
                depth = (depth - i32::from(!score.is_proven())).max(1);
                self.announce_fail_high();
            }
            width += width * tuned::aspiration_growth() / 128;
        }
    }

    /// A line of any legal move, for a search that was stopped before it had scored one.
    fn fallback_line(&mut self) -> Line {
        let score = Score::estimate(self.evaluate(self.task.game.position()).into());
        let moves = self.root.moves().take(1).collect();
        Line { rank: 1, depth: 1, selective_depth: 1, score, bound: Bound::Exact, moves }
    }

    /// Whether to stop after this iteration: each line has the wanted mate, or the soft time limit
    /// has passed.
    fn is_done(&mut self, lines: &[Line], trend: &mut Trend) -> bool {
        let (limits, signals, best) = (self.task.limits, self.task.signals, &lines[0]);
        if lines.iter().all(|line| line.is_mate_within(limits.mate)) {
            return true;
        }
        let difficulty = Difficulty {
            score_drop: trend.follow(best),
            drop_since_last_move: self.last_score.map_or(0, |last| last - best.score),
            best_move_changes: self.root.best_move_changes,
            stable_iterations: trend.stable_iterations,
            best_move_share: self.root.share_of(best.moves[0]),
        };
        let is_settled = self.root.moves().len() == 1 && best.depth >= 6
            || best.score.plies_to_mate().is_some_and(|plies| best.depth as usize > 2 * plies + 8);
        self.budget.is_overdue =
            limits.clock.is_some() && is_settled || self.budget.is_spent(signals, difficulty);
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

    /// In a long search, reports which root move is about to be searched.
    pub(super) fn announce_move(&mut self, mv: Move, number: usize) {
        if self.is_long()
            && let Some(report) = &mut self.report
        {
            let (depth, number) = (self.root.depth as u32, number + self.root.finished.len());
            report(Progress::CurrentMove { depth, mv, number });
        }
    }

    fn is_long(&self) -> bool {
        // The node count is tested first, so that short searches never read the clock here.
        self.is_main() && self.nodes > 100_000 && self.task.signals.elapsed() > LONG_SEARCH
    }
}
