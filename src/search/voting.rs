//! The helper threads of Lazy SMP: how their searches differ, and how they vote on the best move.

use std::sync::Mutex;

use super::{Bound, Line, parameters as tuned};
use crate::os::lock;

/// Each helper's best line from its last finished iteration. The main thread can count the votes
/// without waiting for the helpers to stop.
pub struct Ballot(Vec<Mutex<Option<Line>>>);

/// A thread other than the main one.
#[derive(Clone, Copy)]
pub struct Helper<'a> {
    thread: usize,
    ballot: &'a Ballot,
}

impl Ballot {
    /// An empty ballot for a search with so many threads.
    pub fn new(threads: usize) -> Self {
        Self((1..threads).map(|_| Mutex::default()).collect())
    }

    /// The helper on `thread`, which is not the main thread, 0.
    pub fn helper(&self, thread: usize) -> Helper<'_> {
        Helper { thread, ballot: self }
    }

    /// Thread voting: each thread votes for its move, with a weight that grows with its score and
    /// depth. Returns a helper's line if its move beats that of the main thread's `own` line.
    pub fn overrule(&self, own: &Line) -> Option<Line> {
        if own.score.is_proven() {
            return None;
        }
        let mut lines = vec![own.clone()];
        let cast = self.0.iter().filter_map(|line| lock(line).clone());
        lines.extend(cast.filter(|line| line.bound == Bound::Exact && !line.score.is_loss()));
        let lowest = lines.iter().map(|line| line.score).min()?;
        let weight =
            |line: &Line| (line.score - lowest + tuned::vote_base()) as u64 * u64::from(line.depth);
        let votes = |mv| lines.iter().filter(|line| line.moves[0] == mv).map(weight).sum::<u64>();
        // A proven win needs no votes. The main thread is counted last, so that it wins a tie.
        let winner = lines.iter().rev().max_by_key(|line| {
            (line.score.is_win().then_some(line.score), votes(line.moves[0]), line.depth)
        })?;
        (winner.moves[0] != own.moves[0] || winner.score.is_win()).then(|| winner.clone())
    }
}

impl Helper<'_> {
    /// Replaces this thread's vote.
    pub(super) fn vote_for(self, line: &Line) {
        *lock(&self.ballot.0[self.thread - 1]) = Some(line.clone());
    }

    /// How much wider this thread's aspiration window is. Threads that differ repeat less of each
    /// other's work.
    pub(super) fn extra_window(self) -> i32 {
        (self.thread % 8 / 2) as i32
    }

    /// A little noise for late move reductions, for the same reason.
    #[inline(always)]
    pub(super) fn reduction_noise(self, nodes: u64) -> i32 {
        ((nodes + 27 * self.thread as u64) % 128) as i32 - 64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;
    use crate::search::Score;

    /// A line that begins with the start position's move number `mv`.
    fn line(mv: usize, depth: u32, score: Score) -> Line {
        let moves = vec![Position::start().legal_moves()[mv]];
        Line { rank: 1, depth, selective_depth: depth, score, bound: Bound::Exact, moves }
    }

    fn overruling(own: &Line, others: &[&Line]) -> Option<Line> {
        let ballot = Ballot::new(others.len() + 1);
        (1..).zip(others).for_each(|(thread, line)| ballot.helper(thread).vote_for(line));
        ballot.overrule(own)
    }

    #[test]
    fn more_threads_a_greater_depth_or_a_higher_score_win_the_vote() {
        let at = |mv, depth, units| line(mv, depth, Score::estimate(units));
        let own = at(0, 10, 20);
        assert_eq!(overruling(&own, &[]), None);
        assert_eq!(overruling(&own, &[&at(1, 10, 20)]), None);
        assert_eq!(overruling(&own, &[&at(0, 14, 90)]), None);
        assert_eq!(overruling(&own, &[&at(1, 12, 0)]), None);
        for winner in [at(1, 11, 20), at(1, 9, 60)] {
            assert_eq!(overruling(&own, &[&winner]), Some(winner));
        }
        assert_eq!(overruling(&own, &[&at(1, 8, 20), &at(1, 9, 20)]), Some(at(1, 9, 20)));
    }

    #[test]
    fn a_proven_score_is_not_outvoted() {
        let (good, mate) = (line(0, 30, Score::estimate(29_000)), line(1, 5, Score::mate_at(9)));
        assert_eq!(overruling(&good, &[&good, &mate, &good]), Some(mate.clone()));
        assert_eq!(overruling(&mate, &[&good, &good]), None);
        assert_eq!(overruling(&good, &[&line(1, 40, Score::mated_at(8))]), None);
    }
}
