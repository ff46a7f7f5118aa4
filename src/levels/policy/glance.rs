//! What the evaluation makes of each move at a glance. A person finds a move that looks good early.
//!
//! It uses no part of the search, so tuning that leaves the policy network as it is.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use crate::chess::Position;
use crate::cpu::{Processor, Tier, Work};
use crate::levels::worth::worth;
use crate::nnue::{Evaluator, Network};

/// Captures are followed for so many plies, and so many of them in each position.
const PLIES: u32 = 4;
const CAPTURES: usize = 3;
/// A mate, and the largest score, in the network's units.
const MATE: i32 = 12_000;

/// A move's worth to the mover, in thousandths of a point.
#[derive(Clone, Copy, Debug, Default)]
pub struct Worths {
    /// The position after it as it stands, and once the captures have been played out.
    pub standing: i16,
    pub settled: i16,
    /// The same if the opponent passes, as a hopeful player assumes.
    pub hoped: i16,
}

/// The worths of a position's moves.
pub struct Glance {
    /// They are in the order of the legal moves.
    pub moves: Box<[Worths]>,
    /// The worth of a pass, once the opponent's captures have been played out.
    pub pass: i16,
}

/// Takes glances with the embedded evaluation.
pub struct Eye(Evaluator);

struct Look<'a>(&'a mut Evaluator, &'a Position);

impl Eye {
    /// Panics if the embedded network is damaged, with which no engine starts.
    pub fn new() -> Self {
        Self(Evaluator::new(Network::embedded().expect("the engine has loaded the network")))
    }

    pub fn glance(&mut self, position: &Position) -> Glance {
        Processor::best().run(Look(&mut self.0, position))
    }
}

impl Work for Look<'_> {
    type Output = Glance;

    fn run<T: Tier>(self, tier: T) -> Glance {
        let Self(evaluator, position) = self;
        let settle = |evaluator: &mut _, at: &_| quiesce(tier, evaluator, at, (-MATE, MATE), PLIES);
        evaluator.reset(position);
        let pass = position.pass().map_or(-MATE, |passed| -settle(evaluator, &passed));
        let judge = |mv| {
            let after = position.play(mv);
            evaluator.push(position, mv);
            let (standing, settled) =
                (-evaluator.evaluate(tier, &after), -settle(evaluator, &after));
            let hoped = after.pass().map_or(settled, |passed| settle(evaluator, &passed));
            evaluator.pop();
            let [standing, settled, hoped] = [standing, settled, hoped].map(thousandths);
            Worths { standing, settled, hoped }
        };
        Glance {
            moves: position.legal_moves().into_iter().map(judge).collect(),
            pass: thousandths(pass),
        }
    }
}

/// A plain quiescence search: the most valuable captures that lose nothing, or the answers to a check.
fn quiesce<T: Tier>(
    tier: T,
    evaluator: &mut Evaluator,
    position: &Position,
    (alpha, beta): (i32, i32),
    plies: u32,
) -> i32 {
    let must_move = position.in_check() && plies > 0;
    let mut best =
        if must_move { -MATE } else { evaluator.evaluate(tier, position).clamp(-MATE, MATE) };
    if best >= beta || plies == 0 {
        return best;
    }
    let moves = position.legal_moves().into_iter();
    let mut moves = ArrayVec::<_, 64>::from_iter(
        moves.filter(|&mv| must_move || mv.is_noisy() && position.see(mv, 0)).take(64),
    );
    moves
        .sort_by_key(|&mv| (Reverse(position.gain(mv)), position.piece_on(mv.from()).kind() as u8));
    for mv in moves.into_iter().take(CAPTURES) {
        evaluator.push(position, mv);
        let window = (-beta, -alpha.max(best));
        best = best.max(-quiesce(tier, evaluator, &position.play(mv), window, plies - 1));
        evaluator.pop();
        if best >= beta {
            break;
        }
    }
    best
}

fn thousandths(units: i32) -> i16 {
    (1000.0 * worth(units.clamp(-MATE, MATE).into())) as i16
}
