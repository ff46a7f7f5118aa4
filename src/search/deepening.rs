//! Iterative deepening (ID): search the root to depth 1, then 2, and so on until a limit is
//! reached.

use std::cmp::Reverse;
use std::time::Duration;

use super::node::{Request, RootNode};
use super::searcher::Searcher;
use super::voting::Helper;
use super::{Bound, Line, MAX_PLY, Progress, Score, SearchResult, parameters as tuned};
use crate::chess::Move;
use crate::cpu::Tier;

/// Until a search has run this long, it reports only finished iterations.
const LONG_SEARCH: Duration = Duration::from_secs(3);

impl<T: Tier> Searcher<'_, T> {
    /// Searches ever deeper until a limit is reached.
    pub fn iterative_deepening(mut self) -> SearchResult {
        let wanted = self.task.multi_pv.max(1).min(self.root.moves().len());
        let last_depth = self.task.limits.depth.unwrap_or(u32::MAX).clamp(1, MAX_PLY as u32 - 1);
        let mut lines = Vec::new();
        while wanted > 0 && !self.aborted && self.root.depth < last_depth as i32 {
            self.root.depth += 1;
            self.iterate(&mut lines, wanted);
            self.announce(&mut lines);
            if let Some(helper) = self.helper.filter(|_| !self.aborted) {
                helper.vote_for(&lines[0]);
            }
            if self.is_main() && !self.aborted && self.is_done(&lines) {
                break;
            }
        }
        self.share_nodes();
        SearchResult { lines, depth: self.root.depth as u32, budget: self.budget }
    }

    /// Searches one depth. With MultiPV it finds the `wanted` best lines one after another. They
    /// replace `lines`, unless the iteration is aborted before it knows better.
    fn iterate(&mut self, lines: &mut Vec<Line>, wanted: usize) {
        self.checkpoint();
        self.difficulty.start_iteration();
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
        let centre = earlier
            .map_or(Score::DRAW, |line| line.score.raised(self.task.root_bonus(line.moves[0])));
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
            let bound = match (score <= alpha, score >= beta) {
                (true, _) => Bound::Upper,
                (_, true) => Bound::Lower,
                _ => Bound::Exact,
            };
            self.note_pass(bound);
            if self.aborted || bound == Bound::Exact {
                return;
            }
            if bound == Bound::Upper {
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

    /// Tells time management of a search of the root for the first line. If that has failed high
    /// or low and the soft limit has passed, the iteration is given up.
    fn note_pass(&mut self, bound: Bound) {
        let is_first_line = self.is_main() && !self.aborted && self.root.finished.is_empty();
        let Some(best_move) = self.root.pv_move.filter(|_| is_first_line) else { return };
        let changes = std::mem::take(&mut self.root.best_move_changes);
        self.difficulty.note_pass(bound, changes, self.root.share_of(best_move));
        #[cfg(feature = "train")]
        if let Some(passes) = self.passes {
            passes.push(super::Pass { nodes: self.nodes, best_move, difficulty: self.difficulty });
        }
        if bound != Bound::Exact && self.task.multi_pv == 1 {
            self.aborted = self.is_time_up(false);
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
    fn is_done(&mut self, lines: &[Line]) -> bool {
        let (limits, best) = (self.task.limits, &lines[0]);
        if lines.iter().all(|line| line.is_mate_within(limits.mate)) {
            return true;
        }
        let is_settled = self.root.moves().len() == 1 && best.depth >= 6
            || best.score.plies_to_mate().is_some_and(|plies| best.depth as usize > 2 * plies + 8);
        self.is_time_up(limits.clock.is_some() && is_settled)
    }

    /// Whether to stop because the move is settled or the soft limit has passed. While pondering,
    /// that is put off until `ponderhit`.
    fn is_time_up(&mut self, is_settled: bool) -> bool {
        let signals = self.task.signals;
        self.budget.is_overdue = is_settled || self.budget.is_spent(signals, &self.difficulty);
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
