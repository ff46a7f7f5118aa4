//! The move picker: staged move generation, with the moves most likely to cause a cutoff first.
//!
//! The order is the TT move, good captures, quiet moves, and bad captures. A stage's moves are
//! generated only when it is reached.

use arrayvec::ArrayVec;

use super::history::{ContinuationKeys, History};
use super::ordering::ScoredMoves;
use super::parameters as tuned;
use crate::chess::{Move, Position};
use crate::cpu::Tier;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    TtMove,
    GenerateNoisy,
    GoodNoisy,
    Quiet,
    BadNoisy,
}

/// Which of the remaining quiet moves are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Quiets {
    All,
    Checks,
    None,
}

/// Yields each legal move of one position once.
pub struct MovePicker<T> {
    tier: T,
    stage: Stage,
    tt_move: Option<Move>,
    quiets: Quiets,
    /// The moves of the present stage.
    moves: ScoredMoves,
    /// Captures that lose material by SEE, best first. They wait for the last stage.
    bad_noisy: ArrayVec<Move, 32>,
    bad_noisy_given: usize,
}

impl<T: Tier> MovePicker<T> {
    /// A picker that starts with `tt_move`, which must be legal.
    #[inline(always)]
    pub fn new(tier: T, tt_move: Option<Move>) -> Self {
        Self {
            tier,
            stage: Stage::TtMove,
            tt_move,
            quiets: Quiets::All,
            moves: ScoredMoves::default(),
            bad_noisy: ArrayVec::new(),
            bad_noisy_given: 0,
        }
    }

    /// Skips all remaining quiet moves, except for the TT move.
    #[inline(always)]
    pub fn skip_quiets(&mut self) {
        self.quiets = Quiets::None;
    }

    /// Skips the remaining quiet moves that give no check. A sacrifice often needs a quiet check to
    /// follow it, and by then the evaluation is so low that every other quiet move is pruned.
    #[inline(always)]
    pub fn skip_quiets_but_checks(&mut self, position: &Position) {
        if self.quiets == Quiets::All {
            self.quiets = Quiets::Checks;
            if self.stage == Stage::Quiet {
                self.moves.keep_checks(position);
            }
        }
    }

    /// Whether a quiet move that was just returned, other than the TT move, gives a direct check.
    #[inline(always)]
    pub fn gives_check(&self, position: &Position, mv: Move) -> bool {
        self.moves.gives_check(position, mv)
    }

    /// The next move of the present stage, if it is known yet.
    #[inline(always)]
    pub fn upcoming(&self) -> Option<Move> {
        self.moves.upcoming()
    }

    /// Whether only captures that seem to lose material are left.
    #[inline(always)]
    pub fn is_at_bad_noisy(&self) -> bool {
        self.stage == Stage::BadNoisy
    }

    /// The best move that has not been returned yet.
    #[inline(always)]
    pub fn next(
        &mut self,
        position: &Position,
        history: &History,
        continuations: ContinuationKeys,
    ) -> Option<Move> {
        if self.stage == Stage::TtMove {
            self.stage = Stage::GenerateNoisy;
            if self.tt_move.is_some() {
                return self.tt_move;
            }
        }
        if self.stage == Stage::GenerateNoisy {
            self.stage = Stage::GoodNoisy;
            if self.quiets == Quiets::All {
                history.quiet(position, continuations).prefetch(position.side_to_move());
            }
            self.tier.enter(
                #[inline(always)]
                || self.moves.score_noisy(position, history),
            );
        }
        if self.stage == Stage::GoodNoisy {
            while let Some((mv, score)) = self.take_best() {
                let is_good = position.see(mv, -score / tuned::good_noisy_divisor());
                if is_good || self.bad_noisy.try_push(mv).is_err() {
                    return Some(mv);
                }
            }
            self.stage = Stage::Quiet;
            if self.quiets != Quiets::None {
                let only_checks = self.quiets == Quiets::Checks;
                self.tier.enter(
                    #[inline(always)]
                    || self.moves.score_quiet(position, history, continuations, only_checks),
                );
            }
        }
        if self.stage == Stage::Quiet {
            if self.quiets != Quiets::None
                && let Some((mv, _)) = self.take_best()
            {
                return Some(mv);
            }
            self.stage = Stage::BadNoisy;
        }
        self.bad_noisy_given += 1;
        self.bad_noisy.get(self.bad_noisy_given - 1).copied()
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<(Move, i32)> {
        loop {
            let (mv, score) = self.moves.take_best()?;
            if Some(mv) != self.tt_move {
                return Some((mv, score));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::{position, random_game};
    use crate::cpu::Portable;

    fn picked(position: &Position, tt_move: Option<Move>, history: &History) -> Vec<Move> {
        let mut picker = MovePicker::new(Portable, tt_move);
        std::iter::from_fn(|| picker.next(position, history, ContinuationKeys::default())).collect()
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
    fn quiet_checks_outlast_the_other_quiet_moves() {
        let (position, history) = (position("6k1/8/8/8/4N3/8/8/R3K3 w"), bytemuck::zeroed_box());
        for moves_before in [0, 1] {
            let (mut picker, mut moves) = (MovePicker::new(Portable, None), Vec::new());
            loop {
                if moves.len() == moves_before {
                    picker.skip_quiets_but_checks(&position);
                }
                let Some(mv) = picker.next(&position, &history, <_>::default()) else { break };
                moves.push(position.san(mv));
            }
            moves.sort();
            assert_eq!(moves, ["Nf6+", "Ra8+"]);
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
