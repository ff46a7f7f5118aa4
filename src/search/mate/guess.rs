//! First numbers for a move that has not been examined. They order the search and prune nothing.
//!
//! Costs are logarithms, in sixteenths of a doubling.

use super::numbers::{Finding, Numbers};
use super::question::Question;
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
const BEST_RECORD: i16 = 1024;

/// One slot for each pair of squares.
type ByMove<T> = Box<[T; 4096]>;

/// What has worked so far in this search.
pub struct Experience {
    /// How often each move has succeeded of late, for the defender and for the attacker.
    records: [ByMove<i16>; 2],
    /// For each attack, the next one that last led to mate.
    threats: ByMove<Option<Move>>,
}

impl Experience {
    pub fn new() -> Self {
        Self { records: [(); 2].map(|()| bytemuck::zeroed_box()), threats: Box::new([None; 4096]) }
    }

    /// Takes in what became of `mv`. A defence succeeds for as long as no mate is shown.
    #[inline(always)]
    pub fn learn(&mut self, question: Question, mv: Move, finding: Finding) {
        let is_mate = matches!(finding, Finding::Mate(_));
        let record = &mut self.records[usize::from(question.attacks())][slot(mv)];
        let target = if is_mate == question.attacks() { BEST_RECORD } else { -BEST_RECORD };
        *record += (target - *record) / 16;
        if is_mate
            && question.attacks()
            && let Some(attack) = question.last_moves[1]
        {
            self.threats[slot(attack)] = Some(mv);
        }
    }

    /// The numbers of `child`, which `mv` leads to and which has `replies` legal moves.
    #[inline(always)]
    pub fn guess(&self, question: Question, mv: Move, child: &Position, replies: u32) -> Numbers {
        if question.attacks() {
            let cost = ATTACK + logarithm(replies) + FLIGHT * flights(child);
            return Numbers { proof: power(cost - self.promise(question, mv)), disproof: 2 };
        }
        let strength =
            self.strength(question, mv) + (logarithm(USUAL_MOVES) - logarithm(replies)) / 2;
        Numbers {
            proof: power(DEFENCE_PROOF + strength / 2),
            disproof: power(DEFENCE_DISPROOF - strength),
        }
    }

    /// Moves the likeliest defence to the front of `replies`, which are not none.
    #[inline(always)]
    pub fn put_best_defence_first(&self, question: Question, replies: &mut MoveList) {
        let mut best = (i32::MIN, 0);
        for (index, &mv) in replies.iter().enumerate() {
            best = best.max((self.strength(question, mv), index));
        }
        replies.swap(0, best.1);
    }

    /// What speaks for an attack, apart from how little room it leaves.
    #[inline(always)]
    fn promise(&self, question: Question, mv: Move) -> i32 {
        let mut promise = self.record(question, mv) + question.position.gain(mv) / ATTACK_MATERIAL;
        if let Some(attack) = question.last_moves[1] {
            promise += THREAT * i32::from(self.threats[slot(attack)] == Some(mv));
            promise += SAME_PIECE * i32::from(attack.to() == mv.from());
        }
        promise
    }

    /// What speaks for a defence.
    #[inline(always)]
    fn strength(&self, question: Question, mv: Move) -> i32 {
        self.record(question, mv) + question.position.gain(mv) / DEFENCE_MATERIAL
    }

    #[inline(always)]
    fn record(&self, question: Question, mv: Move) -> i32 {
        let record = self.records[usize::from(question.attacks())][slot(mv)];
        i32::from(record) * DOUBLING / i32::from(BEST_RECORD)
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
