//! Initial proof and disproof numbers for a move that has not been searched. They only order the
//! search, and prune nothing.
//!
//! The constants are costs on a logarithmic scale: adding 16 to a cost doubles the number.

use super::node::Node;
use super::numbers::{Finding, ProofNumbers};
use crate::chess::{Move, MoveList, Position, attacks};

const DOUBLING: i32 = 16;

/// The cost of an attacking move that leaves one reply. The proof number grows in proportion to the
/// replies.
const ATTACK: i32 = 64;
/// The added cost for each square that the defending king can flee to.
const FLIGHT: i32 = 18;
/// The saving for carrying out a threat: the move that led to mate after the same attacking move
/// and a different reply.
const THREAT: i32 = 24;
/// The saving for moving the same piece again.
const SAME_PIECE: i32 = 8;
/// Capturing this much material, in hundredths of a pawn, lowers an attacking move's cost by 1.
const ATTACK_MATERIAL: i32 = 125;

/// The cost of proving a mate after an average defence.
const DEFENCE_PROOF: i32 = 72;
/// The cost of disproving it. This is so high that the search stays with one defence until that is
/// refuted.
const DEFENCE_DISPROOF: i32 = 200;
/// Capturing this much material adds 1 to a defence's bonus.
const DEFENCE_MATERIAL: i32 = 22;
/// The number of moves that the attacker has after an average defence.
const USUAL_MOVES: u32 = 32;

/// The history score of a move that always succeeds. It is worth one doubling.
const MAX_SCORE: i16 = 1024;

/// One slot for each pair of squares.
type ByMove<T> = Box<[T; 4096]>;

/// The solver's history heuristic: which moves have worked so far.
pub struct History {
    /// How often each move has succeeded recently, for the defender and for the attacker.
    scores: [ByMove<i16>; 2],
    /// For each attacking move, the attacker's next move that last led to mate.
    threats: ByMove<Option<Move>>,
}

impl History {
    pub fn new() -> Self {
        Self { scores: [(); 2].map(|()| bytemuck::zeroed_box()), threats: Box::new([None; 4096]) }
    }

    /// Records the result of searching `mv`. A defence counts as a success as long as no mate is
    /// proved.
    #[inline(always)]
    pub fn update(&mut self, node: Node, mv: Move, finding: Finding) {
        let is_mate = matches!(finding, Finding::Mate(_));
        let score = &mut self.scores[usize::from(node.attacker_to_move())][slot(mv)];
        let target = if is_mate == node.attacker_to_move() { MAX_SCORE } else { -MAX_SCORE };
        *score += (target - *score) / 16;
        if is_mate
            && node.attacker_to_move()
            && let Some(attack) = node.last_moves[1]
        {
            self.threats[slot(attack)] = Some(mv);
        }
    }

    /// The initial numbers of `child`, the position after `mv`, which has `replies` legal moves.
    #[inline(always)]
    pub fn guess(&self, node: Node, mv: Move, child: &Position, replies: u32) -> ProofNumbers {
        if node.attacker_to_move() {
            let cost = ATTACK + logarithm(replies) + FLIGHT * flights(child);
            return ProofNumbers { proof: power(cost - self.attack_bonus(node, mv)), disproof: 2 };
        }
        let defence_bonus =
            self.defence_bonus(node, mv) + (logarithm(USUAL_MOVES) - logarithm(replies)) / 2;
        ProofNumbers {
            proof: power(DEFENCE_PROOF + defence_bonus / 2),
            disproof: power(DEFENCE_DISPROOF - defence_bonus),
        }
    }

    /// Moves the most promising defence to the front of `replies`, which must not be empty.
    #[inline(always)]
    pub fn put_best_defence_first(&self, node: Node, replies: &mut MoveList) {
        let mut best = (i32::MIN, 0);
        for (index, &mv) in replies.iter().enumerate() {
            best = best.max((self.defence_bonus(node, mv), index));
        }
        replies.swap(0, best.1);
    }

    /// The bonus of an attacking move, from its history, its capture and the threat that it carries
    /// out.
    #[inline(always)]
    fn attack_bonus(&self, node: Node, mv: Move) -> i32 {
        let mut attack_bonus = self.score(node, mv) + node.position.gain(mv) / ATTACK_MATERIAL;
        if let Some(attack) = node.last_moves[1] {
            attack_bonus += THREAT * i32::from(self.threats[slot(attack)] == Some(mv));
            attack_bonus += SAME_PIECE * i32::from(attack.to() == mv.from());
        }
        attack_bonus
    }

    /// The bonus of a defending move, from its history and its capture.
    #[inline(always)]
    fn defence_bonus(&self, node: Node, mv: Move) -> i32 {
        self.score(node, mv) + node.position.gain(mv) / DEFENCE_MATERIAL
    }

    #[inline(always)]
    fn score(&self, node: Node, mv: Move) -> i32 {
        let score = self.scores[usize::from(node.attacker_to_move())][slot(mv)];
        i32::from(score) * DOUBLING / i32::from(MAX_SCORE)
    }
}

#[inline(always)]
fn slot(mv: Move) -> usize {
    mv.from() as usize + 64 * mv.to() as usize
}

/// The squares that the mover's king can step to.
#[inline(always)]
fn flights(position: &Position) -> i32 {
    let us = position.side_to_move();
    let closed = position.by_color(us) | position.threats().all;
    (attacks::king(position.king(us)) & !closed).count() as i32
}

/// The cost of a positive count: 16 times its binary logarithm, interpolated linearly between
/// powers of two.
#[inline(always)]
fn logarithm(count: u32) -> i32 {
    let doublings = count.ilog2();
    DOUBLING * (doublings as i32 - 1) + ((count * DOUBLING as u32) >> doublings) as i32
}

/// The inverse of [`logarithm`], capped well below the largest proof number.
#[inline(always)]
fn power(cost: i32) -> u32 {
    let cost = cost.clamp(0, 18 * DOUBLING);
    (((DOUBLING + cost % DOUBLING) << (cost / DOUBLING)) / DOUBLING) as u32
}
