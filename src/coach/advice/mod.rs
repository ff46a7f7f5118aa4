//! Advice during a game: hints, why a move was played, and what is threatened.

mod wording;

use std::io;

use super::analyst::{Analysis, Analyst};
use super::explain::Purposes;
use super::review::{BadMove, Grade};
use super::tactics::{PIECE, Placed, Variation};
use super::verify::{Claim, Verifier};
use crate::chess::{Color, Game, Move, Position};

/// The nodes for each search that a piece of advice needs.
const NODES: u64 = 150_000;

/// The engine at full strength, on the player's side. It shares nothing with the opponent.
pub struct Coach {
    /// Its engine.
    pub analyst: Analyst,
    /// The hint that was last given.
    hint: Option<Hint>,
}

/// A move with its reasons.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The line that starts with the move, and its value.
    pub analysis: Analysis,
    /// What the move does, the most important first.
    pub purposes: Purposes,
}

/// A move to find, and how much of it is given away.
#[derive(Clone, Debug)]
pub struct Hint {
    pub plan: Plan,
    pub step: Step,
}

/// What a hint gives away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Idea,
    Piece,
    Move,
}

/// What there is to say of a move.
pub enum Why {
    /// It is an error.
    Error(Box<BadMove>),
    /// It has these reasons.
    Plan(Box<Plan>),
}

/// What the side to move has to fear.
pub enum Danger {
    /// This piece gives check.
    Check(Placed),
    /// The other side would win this if it could move again.
    Threat(Box<Claim>),
    /// There is no threat to mate or to win material.
    Nothing,
}

impl Plan {
    /// The move, and the position that it is played in.
    pub fn ply(&self) -> (Position, Move) {
        self.analysis.line.plies()[0]
    }
}

impl Coach {
    /// Starts the engine.
    pub fn new() -> io::Result<Self> {
        Ok(Self { analyst: Analyst::new()?, hint: None })
    }

    /// The lead of `side` in centipawns.
    pub fn lead(&mut self, game: &Game, side: Color) -> i32 {
        self.analyst.analyse(game, NODES).eval.centipawns(side)
    }

    /// The next step towards `solution`, or towards the best move: the idea, the piece, the move.
    /// The game must not be over.
    pub fn hint(&mut self, game: &Game, solution: Option<Move>) -> &Hint {
        let hint = match self.hint.take().filter(|hint| hint.plan.ply().0 == *game.position()) {
            Some(Hint { plan, step: Step::Idea }) => Hint { plan, step: Step::Piece },
            Some(Hint { plan, .. }) => Hint { plan, step: Step::Move },
            None => {
                self.analyst.new_game();
                let analysis = solution.map(|mv| self.analyst.analyse_move(game, mv, NODES));
                let plan = analysis.map(|analysis| self.plan(game, analysis));
                Hint { plan: plan.unwrap_or_else(|| self.best_plan(game)), step: Step::Idea }
            }
        };
        self.hint.insert(hint)
    }

    /// What the move `mv` does in `game`. It is explained as an error from the grade `least` on.
    pub fn why(&mut self, game: &Game, mv: Move, least: Grade) -> Why {
        let mut choice = self.analyst.weigh(game, game.recent_moves()[0], mv, NODES);
        match self.analyst.judge(&mut choice, NODES).filter(|error| error.grade >= least) {
            Some(error) => Why::Error(Box::new(error)),
            None => Why::Plan(Box::new(self.plan(game, choice.played()))),
        }
    }

    /// What the side to move has to fear. Clears the TT first, so the answer is always the same.
    pub fn danger(&mut self, game: &Game) -> Danger {
        if let Some(checker) = game.position().checkers().first() {
            return Danger::Check(Placed::at(game.position(), checker));
        }
        self.analyst.new_game();
        let (eval, start) =
            (self.analyst.analyse(game, NODES / 3).eval, Variation::new(game.position(), []));
        let mut verifier = Verifier { analyst: &mut self.analyst, game, nodes: NODES };
        let Some(threat) = verifier.threat(&start, 0, eval) else { return Danger::Nothing };
        Danger::Threat(Box::new(match threat.fact.is_capture() {
            false if threat.is_parried_attack() => return Danger::Nothing,
            false => threat,
            // What would follow the capture of a piece is of no use to its owner.
            true if threat.points() >= PIECE => Claim { later: Vec::new(), ..threat },
            true => {
                let mut passed = game.clone();
                passed.pass().expect("the player is not in check");
                Verifier::new(&mut self.analyst, &passed, NODES).with_more(threat)
            }
        }))
    }

    /// The best move, or one about as good if only that has a purpose to tell.
    fn best_plan(&mut self, game: &Game) -> Plan {
        let best = self.analyst.analyse_fully(game, NODES);
        let best = self.analyst.plainest(game, best, NODES / 3);
        let plan = self.plan(game, best);
        let other = plan
            .purposes
            .0
            .is_empty()
            .then(|| self.analyst.with_a_merit(game, &plan.analysis, NODES));
        other.flatten().map_or(plan, |other| self.plan(game, other))
    }

    fn plan(&mut self, game: &Game, analysis: Analysis) -> Plan {
        let purposes = Verifier::new(&mut self.analyst, game, NODES)
            .purposes(&analysis, game.recent_moves()[0]);
        Plan { analysis, purposes }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::game;
    use crate::coach::tactics::English;

    #[test]
    fn a_capture_is_a_threat_by_what_it_takes_and_none_if_it_allows_mate() {
        let mut coach = Coach::new().unwrap();
        let mut threat = |fen| coach.danger(&game(fen, "")).describe(&English);
        let mated = threat("3rk3/3q1p2/1p3QN1/p1p1p3/PnPpP1P1/1P1P1RNP/6B1/7K w - - 1 39");
        assert!(!mated.contains("fxg6"), "{mated}");
        let queen = threat("r4rk1/3nnppp/2p1p3/q2pP3/1Q1P1b1P/7B/1PP2P2/3K2RR w - - 2 21");
        assert!(queen.contains("Qxb4") && queen.contains("queen"), "{queen}");
    }

    #[test]
    fn a_man_that_can_be_won_is_a_threat_in_a_decided_game_too() {
        let mut coach = Coach::new().unwrap();
        for (fen, capture) in [
            ("6r1/1kp2r2/p1p5/4Rp2/2P2N1P/1P4P1/P4R2/6K1 w", "Rxg3+"),
            ("Nn1r4/pb3k1p/4p3/3n4/6Q1/8/PBP2PPP/R3KB1R b KQ", "Qg7+"),
            ("3r2nr/Bpk2Bp1/1Nqp1b1p/2p5/4P3/5Q1P/P1P2PP1/1R1R2K1 b", "Nd5+"),
        ] {
            let text = coach.danger(&game(fen, "")).describe(&English);
            assert!(text.contains(capture), "{text}");
        }
    }

    #[test]
    fn a_mate_that_the_move_has_made_possible_was_no_threat() {
        let game = game("1r4k1/p4ppp/2p1b3/q2p4/3B4/5QP1/P1P2P1P/4R1K1 w - - 5 20", "");
        let mv = game.position().parse_move("Qg4").unwrap();
        let text = Coach::new().unwrap().why(&game, mv, Grade::Mistake).describe(&English);
        assert!(text.contains("blunder") && !text.contains("ignores the threat of mate"), "{text}");
    }
}
