//! The move picker: moves in the order most likely to cut off, each class made only when needed.

use arrayvec::ArrayVec;

use super::history::{Contexts, History};
use super::parameters as tuned;
use crate::chess::{Bitboard, Kind, MAX_MOVES, Move, MoveList, NOISY, Position, QUIET, attacks};

/// A rank keeps its move's place in these low bits, so that one maximum finds both.
const PLACE_BITS: u32 = MAX_MOVES.ilog2() + 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    TableMove,
    GenerateNoisy,
    GoodNoisy,
    Quiet,
    BadNoisy,
}

/// Gives each legal move of one position once.
pub struct Picker {
    stage: Stage,
    table_move: Option<Move>,
    wants_quiets: bool,
    /// The moves of this stage that are still to come, and the rank of each.
    moves: MoveList,
    ranks: ArrayVec<i32, MAX_MOVES>,
    /// Captures that seem to lose material, best first, and how many of them were given.
    postponed: ArrayVec<Move, 32>,
    postponed_given: usize,
}

impl Picker {
    /// A picker that starts with `table_move`, which must be legal.
    #[inline(always)]
    pub fn new(table_move: Option<Move>) -> Self {
        Self {
            stage: Stage::TableMove,
            table_move,
            wants_quiets: true,
            moves: MoveList::new(),
            ranks: ArrayVec::new(),
            postponed: ArrayVec::new(),
            postponed_given: 0,
        }
    }

    /// From now on, gives no quiet move but the table's.
    #[inline(always)]
    pub fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    /// Whether only captures that seem to lose material are left.
    #[inline(always)]
    pub fn is_at_bad_noisy(&self) -> bool {
        self.stage == Stage::BadNoisy
    }

    /// The best move that has not been given yet.
    #[inline(always)]
    pub fn next(
        &mut self,
        position: &Position,
        history: &History,
        contexts: Contexts,
    ) -> Option<Move> {
        if self.stage == Stage::TableMove {
            self.stage = Stage::GenerateNoisy;
            if self.table_move.is_some() {
                return self.table_move;
            }
        }
        if self.stage == Stage::GenerateNoisy {
            self.stage = Stage::GoodNoisy;
            self.add_noisy(position, history);
        }
        if self.stage == Stage::GoodNoisy {
            while let Some((mv, rank)) = self.take_best() {
                let is_good = position.see(mv, -rank / tuned::good_noisy_divisor());
                if is_good || self.postponed.try_push(mv).is_err() {
                    return Some(mv);
                }
            }
            self.stage = Stage::Quiet;
            if self.wants_quiets {
                self.add_quiet(position, history, contexts);
            }
        }
        if self.stage == Stage::Quiet {
            if self.wants_quiets
                && let Some((mv, _)) = self.take_best()
            {
                return Some(mv);
            }
            self.stage = Stage::BadNoisy;
        }
        self.postponed_given += 1;
        self.postponed.get(self.postponed_given - 1).copied()
    }

    #[inline(always)]
    fn add_noisy(&mut self, position: &Position, history: &History) {
        position.generate::<NOISY>(&mut self.moves);
        for &mv in &self.moves {
            let rank = position.gain(mv) * tuned::victim_weight() + history.noisy(position, mv);
            self.ranks.push(rank << PLACE_BITS);
        }
    }

    #[inline(always)]
    fn add_quiet(&mut self, position: &Position, history: &History, contexts: Contexts) {
        position.generate::<QUIET>(&mut self.moves);
        let (checks, dangers) = (safe_checks(position), dangers(position));
        for &mv in &self.moves {
            let kind = position.piece_on(mv.from()).kind();
            let rescue = i32::from(dangers[kind].contains(mv.from()))
                - i32::from(dangers[kind].contains(mv.to()));
            let rank = history.quiet_order(position, contexts, mv)
                + rescue * [0, 2, 2, 3, 4, 0][kind] * tuned::threat_bonus() / 2
                + i32::from(checks[kind].contains(mv.to())) * tuned::check_bonus();
            self.ranks.push(rank << PLACE_BITS);
        }
    }

    /// Removes the move of the highest rank. A cutoff comes so early that sorting would not pay.
    #[inline(always)]
    fn take_best(&mut self) -> Option<(Move, i32)> {
        while !self.ranks.is_empty() {
            let mut best = i32::MIN;
            for (place, &rank) in self.ranks.iter().enumerate() {
                best = best.max(rank | place as i32);
            }
            let place = best as usize % (1 << PLACE_BITS);
            self.ranks.swap_remove(place);
            let mv = self.moves.swap_remove(place);
            if Some(mv) != self.table_move {
                return Some((mv, best >> PLACE_BITS));
            }
        }
        None
    }
}

/// For each kind, the squares where a cheaper piece would attack it.
#[inline(always)]
fn dangers(position: &Position) -> [Bitboard; 6] {
    let (threats, none) = (position.threats(), Bitboard::EMPTY);
    [none, threats.by_pawns, threats.by_pawns, threats.by_minors, threats.by_rooks, none]
}

/// For each kind, the unattacked squares from which it would give check.
#[inline(always)]
fn safe_checks(position: &Position) -> [Bitboard; 6] {
    let them = !position.side_to_move();
    let (king, safe) = (position.king(them), !position.threats().all);
    let mut checks = [Bitboard::EMPTY; 6];
    checks[Kind::Pawn] = attacks::pawn(them, king) & safe;
    checks[Kind::Knight] = attacks::knight(king) & safe;
    checks[Kind::Bishop] = attacks::bishop(king, position.occupied()) & safe;
    checks[Kind::Rook] = attacks::rook(king, position.occupied()) & safe;
    checks[Kind::Queen] = checks[Kind::Bishop] | checks[Kind::Rook];
    checks
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::{position, random_game};

    fn picked(position: &Position, table_move: Option<Move>, history: &History) -> Vec<Move> {
        let mut picker = Picker::new(table_move);
        std::iter::from_fn(|| picker.next(position, history, Contexts::default())).collect()
    }

    #[test]
    fn every_legal_move_comes_once_and_the_table_move_first() {
        let history = bytemuck::zeroed_box();
        for (position, played) in (0..20).flat_map(random_game) {
            let (mut moves, mut legal) =
                (picked(&position, Some(played), &history), position.legal_moves());
            assert_eq!(moves[0], played);
            moves.sort_by_key(|mv| mv.bits());
            legal.sort_by_key(|mv| mv.bits());
            assert_eq!(moves, legal.as_slice());
        }
    }

    #[test]
    fn winning_captures_come_first_and_losing_ones_last() {
        let position = position("6k1/8/2p5/1r1p3n/8/8/4Q3/4RK2 w");
        let moves = picked(&position, None, &bytemuck::zeroed_box());
        assert_eq!(position.san(moves[0]), "Qxh5");
        assert_eq!(position.san(moves[moves.len() - 1]), "Qxb5");
    }
}
