//! Keeps a search that reports very fast from flooding its caller.

use std::time::Duration;

use super::Event;
use crate::search::Progress;

/// The first lines of a search are never held back. An ordinary search has no more than this.
const FREE_LINES: usize = 64;
/// After those, the shortest time between two reports.
const INTERVAL: Duration = Duration::from_millis(100);

/// Passes progress on to the caller. A set of MultiPV lines that comes too soon is held back, and
/// is dropped if a newer set arrives.
pub struct InfoThrottle<F> {
    report: F,
    lines_seen: usize,
    last_set: Duration,
    last_move: Duration,
    /// The newest set, and how many of its lines have been passed on.
    set: Vec<Event>,
    passed: usize,
}

impl<F: FnMut(Event)> InfoThrottle<F> {
    /// A throttle for one search.
    pub fn new(report: F) -> Self {
        Self {
            report,
            lines_seen: 0,
            last_set: Duration::ZERO,
            last_move: Duration::ZERO,
            set: Vec::new(),
            passed: 0,
        }
    }

    /// Handles a report that the search made at time `now`.
    pub fn pass(&mut self, progress: Progress, now: Duration) {
        match progress {
            Progress::Line(line, statistics) => {
                let opens_set = line.rank == 1;
                let is_due = self.lines_seen < FREE_LINES || now >= self.last_set + INTERVAL;
                let passes = if opens_set { is_due } else { self.passed == self.set.len() };
                if opens_set {
                    self.set.clear();
                    self.passed = 0;
                }
                self.lines_seen += 1;
                self.set.push(Event::Line(line, statistics));
                if passes {
                    self.last_set = now;
                    self.flush();
                }
            }
            // The first move takes longest, so it is always worth showing.
            Progress::CurrentMove { depth, mv, number }
                if number == 1 || now >= self.last_move + INTERVAL =>
            {
                self.last_move = now;
                self.flush();
                (self.report)(Event::CurrentMove { depth, mv, number });
            }
            Progress::CurrentMove { .. } => {}
            Progress::NoMate { moves } => {
                self.flush();
                (self.report)(Event::NoMate { moves });
            }
        }
    }

    /// Passes on notices, which are never held back.
    pub fn notify(&mut self, notices: Vec<String>) {
        notices.into_iter().map(Event::Notice).for_each(&mut self.report);
    }

    /// Passes on the lines that are being held back.
    pub fn flush(&mut self) {
        self.set[self.passed..].iter().cloned().for_each(&mut self.report);
        self.passed = self.set.len();
    }

    /// Passes on the newest set once more.
    pub fn repeat(&mut self) {
        self.passed = 0;
        self.flush();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;
    use crate::search::{Bound, Line, Score, Statistics};

    #[test]
    fn fast_sets_are_thinned_but_never_split_and_the_last_arrives() {
        let mut seen = Vec::new();
        let mut throttle = InfoThrottle::new(|event| match event {
            Event::Line(line, _) => seen.push((line.depth, line.rank)),
            other => panic!("{other:?}"),
        });
        let set = |depth| (1..=40).map(move |rank| (depth, rank));
        for (depth, rank) in (1..=25).flat_map(set) {
            let line = Line {
                rank,
                depth,
                selective_depth: depth,
                score: Score::DRAW,
                bound: Bound::Exact,
                moves: vec![],
            };
            throttle.pass(Progress::Line(line, Statistics::default()), INTERVAL / 10 * depth);
        }
        throttle.flush();
        assert_eq!(seen, Vec::from_iter([1, 2, 12, 22, 25].into_iter().flat_map(set)));
    }

    #[test]
    fn current_moves_keep_their_distance() {
        let (mv, mut seen) = (Position::start().legal_moves()[0], Vec::new());
        let mut throttle = InfoThrottle::new(|event| seen.push(event));
        for number in 1..=6 {
            throttle
                .pass(Progress::CurrentMove { depth: 9, mv, number }, INTERVAL / 2 * number as u32);
        }
        assert_eq!(seen, [1, 3, 5].map(|number| Event::CurrentMove { depth: 9, mv, number }));
    }
}
