//! First numbers for a move that has not been examined. They order the search and prune nothing.
//!
//! Costs are logarithms, in sixteenths of a doubling.

use super::node::Node;
use super::numbers::{Finding, ProofNumbers};
use crate::chess::{Move, MoveList, Position, attacks};

const DOUBLING: i32 = 16;

/// An attack that leaves one reply. Each doubling of the replies doubles it.
const ATTACK: i32 = 64;
/// For each square that the defending king can step to.
const FLIGHT: i32 = 18;
/// The saving for the move that mated after the same attack and another reply: that is its threat.
const THREAT: i32 = 24;
/// The saving for moving the same piece again.
const SAME_PIECE: i32 = 8;
/// The material, in hundredths of a pawn, whose capture saves one unit.
const ATTACK_MATERIAL: i32 = 125;

/// The proof after a middling defence.
const DEFENCE_PROOF: i32 = 72;
/// Its disproof. It is so great that the search stays with one defence for as long as that holds.
const DEFENCE_DISPROOF: i32 = 200;
const DEFENCE_MATERIAL: i32 = 22;
/// The attacker's moves after a middling defence.
const USUAL_MOVES: u32 = 32;

/// The record of a move that always succeeds, which is worth one doubling.
const MAX_SCORE: i16 = 1024;

/// One slot for each pair of squares.
type ByMove<T> = Box<[T; 4096]>;

/// What has worked so far in this search.
pub struct History {
    /// How often each move has succeeded of late, for the defender and for the attacker.
    scores: [ByMove<i16>; 2],
    /// For each attack, the next one that last led to mate.
    threats: ByMove<Option<Move>>,
}

impl History {
    pub fn new() -> Self {
        Self { scores: [(); 2].map(|()| bytemuck::zeroed_box()), threats: Box::new([None; 4096]) }
    }

    /// Takes in what became of `mv`. A defence succeeds for as long as no mate is shown.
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

    /// The numbers of `child`, which `mv` leads to and which has `replies` legal moves.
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

    /// Moves the likeliest defence to the front of `replies`, which are not none.
    #[inline(always)]
    pub fn put_best_defence_first(&self, node: Node, replies: &mut MoveList) {
        let mut best = (i32::MIN, 0);
        for (index, &mv) in replies.iter().enumerate() {
            best = best.max((self.defence_bonus(node, mv), index));
        }
        replies.swap(0, best.1);
    }

    /// What speaks for an attack, apart from how little room it leaves.
    #[inline(always)]
    fn attack_bonus(&self, node: Node, mv: Move) -> i32 {
        let mut attack_bonus = self.score(node, mv) + node.position.gain(mv) / ATTACK_MATERIAL;
        if let Some(attack) = node.last_moves[1] {
            attack_bonus += THREAT * i32::from(self.threats[slot(attack)] == Some(mv));
            attack_bonus += SAME_PIECE * i32::from(attack.to() == mv.from());
        }
        attack_bonus
    }

    /// What speaks for a defence.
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

/// The cost of a count that is not 0, linear between powers of two.
#[inline(always)]
fn logarithm(count: u32) -> i32 {
    let doublings = count.ilog2();
    DOUBLING * (doublings as i32 - 1) + ((count * DOUBLING as u32) >> doublings) as i32
}

/// The inverse of [`logarithm`], kept well within a number's limit.
#[inline(always)]
fn power(cost: i32) -> u32 {
    let cost = cost.clamp(0, 18 * DOUBLING);
    (((DOUBLING + cost % DOUBLING) << (cost / DOUBLING)) / DOUBLING) as u32
}
