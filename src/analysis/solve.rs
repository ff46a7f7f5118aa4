//! Solving a mate problem: the shortest mate, and every key that gives it.

use std::time::Duration;

use crate::chess::{Game, Move};
use crate::engine::{Engine, Event, LONGEST_MATE, Limits, Signals, has_mate_tables};
use crate::os::Instant;

/// The nodes for each length of mate in the first round of the search for any mate.
const FIRST_ROUND_NODES: u64 = 500_000;

/// What is known about a problem.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    /// The shortest mates that were found, one line for each key. All are equally long.
    pub mates: Vec<Vec<Move>>,
    /// It is proved that there is no mate in this many moves.
    pub refuted: u32,
    /// Whether it is proved that no other key mates as quickly.
    pub has_every_key: bool,
}

impl Findings {
    /// The moves to mate, if a mate was found.
    pub fn mate_in(&self) -> Option<u32> {
        self.mates.first().map(|line| line.len().div_ceil(2) as u32)
    }

    /// Whether it is proved that no mate is shorter, or that there is none of any length.
    pub fn is_shortest(&self) -> bool {
        self.refuted + 1 >= self.mate_in().unwrap_or(LONGEST_MATE + 1)
    }
}

/// Finds a mate, shortens it until no shorter one exists, and then looks for other keys. It stops
/// after `time` with what it has.
pub fn solve(engine: &mut Engine, game: &Game, time: Duration) -> Findings {
    engine.new_game();
    let findings = Findings::default();
    let mut problem = Problem { engine, game, started: Instant::now(), time, findings };
    if game.position().legal_moves().is_empty() {
        problem.findings.refuted = LONGEST_MATE;
    }
    problem.find_any_mate();
    problem.shorten();
    problem.find_other_keys();
    problem.findings
}

enum Answer {
    Mate(Vec<Move>),
    NoMate,
    Unknown,
}

struct Problem<'a> {
    engine: &'a mut Engine,
    game: &'a Game,
    started: Instant,
    time: Duration,
    findings: Findings,
}

impl Problem<'_> {
    /// Asks for ever longer mates. Refuting a short one can take far longer than finding a long one,
    /// so each question gets a limited number of nodes, which grows from round to round.
    fn find_any_mate(&mut self) {
        // The mate tables answer any question at once, and with the shortest mate.
        let mut moves = if has_mate_tables(self.game) { LONGEST_MATE } else { 1 };
        let mut nodes = FIRST_ROUND_NODES;
        while self.findings.mates.is_empty() && !self.findings.is_shortest() && self.has_time() {
            self.improve(moves, Some(nodes));
            if self.findings.refuted == moves {
                moves += 1;
            } else if moves < LONGEST_MATE {
                moves = (moves + moves.div_ceil(2)).min(LONGEST_MATE);
            } else {
                (moves, nodes) = (self.findings.refuted + 1, nodes.saturating_mul(4));
            }
        }
    }

    fn shorten(&mut self) {
        while let Some(moves) = self.findings.mate_in()
            && !self.findings.is_shortest()
            && self.has_time()
        {
            self.improve(moves - 1, None);
        }
    }

    fn find_other_keys(&mut self) {
        let Some(moves) = self.findings.mate_in() else { return };
        let mut others = self.game.position().legal_moves().to_vec();
        while self.findings.is_shortest() && !self.findings.has_every_key && self.has_time() {
            others.retain(|&mv| self.findings.mates.iter().all(|line| line[0] != mv));
            match if others.is_empty() { Answer::NoMate } else { self.ask(moves, &others, None) } {
                Answer::Mate(line) => self.findings.mates.push(line),
                Answer::NoMate => self.findings.has_every_key = true,
                Answer::Unknown => {}
            }
        }
    }

    fn improve(&mut self, moves: u32, nodes: Option<u64>) {
        match self.ask(moves, &[], nodes) {
            Answer::Mate(line) => self.findings.mates = vec![line],
            Answer::NoMate => self.findings.refuted = moves,
            Answer::Unknown => {}
        }
    }

    /// Whether one of `keys` mates in `moves` or fewer. Without `keys`, any move may.
    fn ask(&mut self, moves: u32, keys: &[Move], nodes: Option<u64>) -> Answer {
        let limits = Limits {
            mate: Some(moves),
            nodes,
            move_time: Some(self.time.saturating_sub(self.started.elapsed())),
            search_moves: keys.to_vec(),
            ..Limits::default()
        };
        let mut is_refuted = false;
        let report = |event| is_refuted |= matches!(event, Event::NoMate { .. });
        match self.engine.search(self.game, &limits, &Signals::new(&limits), report) {
            _ if is_refuted => Answer::NoMate,
            Some(line) if line.is_mate_within(limits.mate) => Answer::Mate(line.moves),
            _ => Answer::Unknown,
        }
    }

    fn has_time(&self) -> bool {
        self.started.elapsed() < self.time
    }
}
