//! Move ordering: scoring moves as they are generated, and selecting the best.

use arrayvec::ArrayVec;

use super::history::{ContinuationKeys, History, QuietHistory};
use super::{parameters as tuned, when};
use crate::chess::{
    Bitboard, Kind, MAX_MOVES, Move, MoveSink, NOISY, Position, QUIET, Square, attacks,
};

const LANES: usize = 8;
/// The low bits that are dropped from a score, so that it fits in 16 bits.
const DROPPED_BITS: u32 = 2;
const SCORE_OFFSET: i32 = 1 << 15;

/// Moves with their ordering scores. They are not sorted, since a cutoff usually comes after the
/// first few.
#[derive(Default)]
pub struct ScoredMoves {
    /// Each entry has the score in its high half and the move in its low half, so no two are equal.
    /// Zeroes follow, to fill the last vector.
    entries: ArrayVec<u32, { MAX_MOVES + LANES }>,
    /// The entry that was returned last.
    last: u32,
    /// The one to return next.
    next: u32,
    /// Once the quiet moves are listed, the squares from which each kind gives check.
    checks: [Bitboard; 6],
    /// The squares on which a listed quiet move gives check.
    checking: Bitboard,
}

impl ScoredMoves {
    /// Generates captures and queen promotions, and scores them by the most valuable victim (MVV)
    /// and capture history.
    #[inline(always)]
    pub fn score_noisy(&mut self, position: &Position, history: &History) {
        self.entries.clear();
        position.generate::<NOISY>(&mut NoisyScorer { moves: self, position, history });
        self.close();
    }

    /// Generates quiet moves, and scores them by history. Escaping a threat, giving check and
    /// attacking a more valuable piece earn bonuses.
    #[inline(always)]
    pub fn score_quiet(
        &mut self,
        position: &Position,
        history: &History,
        continuations: ContinuationKeys,
        only_checks: bool,
    ) {
        self.entries.clear();
        let checks = position.check_squares();
        (self.checks, self.checking) = (checks, Bitboard::EMPTY);
        position.generate::<QUIET>(&mut QuietScorer {
            moves: self,
            position,
            history: history.quiet(position, continuations),
            wanted: if only_checks { checks } else { [Bitboard::FULL; 6] },
            checks: unattacked(position, checks),
            attack_squares: unattacked(position, attack_squares(position)),
            danger_squares: danger_squares(position),
        });
        self.close();
    }

    /// Whether one of the listed quiet moves gives a direct check.
    #[inline(always)]
    pub fn gives_check(&self, position: &Position, mv: Move) -> bool {
        self.checks[position.piece_on(mv.from()).kind()].contains(mv.to())
    }

    /// Drops the moves that give no direct check.
    #[inline(always)]
    pub fn keep_checks(&mut self, position: &Position) {
        let mut kept = 0;
        let listed = if self.checking.any() { self.entries.len() - LANES } else { 0 };
        for index in 0..listed {
            let entry = self.entries[index];
            if let Some(mv) = Move::from_bits(entry as u16)
                && self.checking.contains(mv.to())
                && self.gives_check(position, mv)
            {
                self.entries[kept] = entry;
                kept += 1;
            }
        }
        self.entries.truncate(kept);
        self.pad();
        self.select();
    }

    /// The best move that has not been returned yet, and its score.
    #[inline(always)]
    pub fn take_best(&mut self) -> Option<(Move, i32)> {
        let mv = self.upcoming()?;
        self.last = self.next;
        self.select();
        Some((mv, ((self.last >> 16) as i32 - SCORE_OFFSET) << DROPPED_BITS))
    }

    /// The move that will be returned next.
    #[inline(always)]
    pub fn upcoming(&self) -> Option<Move> {
        Move::from_bits(self.next as u16)
    }

    /// Finds the best entry below the last one.
    #[inline(always)]
    fn select(&mut self) {
        // Subtracting the last entry wraps all smaller entries around to the top of the range. The
        // maximum is then the next best move, and no entry has to be removed.
        let (mut best, last) = ([0; LANES], self.last);
        for entries in self.entries.as_chunks::<LANES>().0 {
            for lane in 0..LANES {
                best[lane] = entries[lane].wrapping_sub(last).max(best[lane]);
            }
            // Without this barrier, a profile-guided build vectorises across the chunks, with slow
            // gather instructions.
            std::hint::black_box(());
        }
        self.next = self.last.wrapping_add(best.into_iter().fold(0, u32::max));
    }

    #[inline(always)]
    fn add(&mut self, mv: Move, score: i32) {
        self.entries
            .push((((score >> DROPPED_BITS) + SCORE_OFFSET) as u32) << 16 | u32::from(mv.bits()));
    }

    #[inline(always)]
    fn close(&mut self) {
        self.pad();
        self.last = 0;
        self.select();
    }

    #[inline(always)]
    fn pad(&mut self) {
        self.entries.try_extend_from_slice(&[0; LANES]).expect("there is room for the zeroes");
    }
}

struct NoisyScorer<'a> {
    moves: &'a mut ScoredMoves,
    position: &'a Position,
    history: &'a History,
}

impl MoveSink for NoisyScorer<'_> {
    #[inline(always)]
    fn push(&mut self, mv: Move) {
        let gain = self.position.gain(mv) * tuned::victim_weight();
        self.moves.add(mv, gain + self.history.noisy(self.position, mv));
    }

    #[inline(always)]
    fn push_piece(&mut self, from: Square, targets: Bitboard, _: Bitboard) {
        for to in targets {
            self.push(Move::new(from, to, Move::CAPTURE));
        }
    }
}

struct QuietScorer<'a> {
    moves: &'a mut ScoredMoves,
    position: &'a Position,
    history: QuietHistory<'a>,
    /// For each kind, the target squares of the moves to list.
    wanted: [Bitboard; 6],
    checks: [Bitboard; 6],
    attack_squares: [Bitboard; 6],
    danger_squares: [Bitboard; 6],
}

impl QuietScorer<'_> {
    /// The bonus for what a piece of `kind` would threaten from `to`.
    #[inline(always)]
    fn attack_bonus(&self, kind: Kind, to: Square) -> i32 {
        when(self.checks[kind].contains(to), tuned::check_bonus())
            + when(self.attack_squares[kind].contains(to), tuned::attack_bonus())
    }
}

impl MoveSink for QuietScorer<'_> {
    /// Scores a pawn's move, or castling.
    #[inline(always)]
    fn push(&mut self, mv: Move) {
        if !self.wanted[Kind::Pawn].contains(mv.to()) {
            return;
        }
        self.moves.checking |=
            self.moves.checks[self.position.piece_on(mv.from()).kind()] & mv.to().bit();
        let history = self.history.get(self.position.piece_on(mv.from()), mv.from(), mv.to());
        self.moves.add(mv, history + self.attack_bonus(Kind::Pawn, mv.to()));
    }

    /// Scores all moves of one piece.
    #[inline(always)]
    fn push_piece(&mut self, from: Square, targets: Bitboard, _: Bitboard) {
        let (minor, rook, queen) =
            (tuned::threat_bonus(), tuned::rook_threat_bonus(), tuned::queen_threat_bonus());
        let piece = self.position.piece_on(from);
        let kind = piece.kind();
        let (danger_squares, stake) =
            (self.danger_squares[kind], [0, minor, minor, rook, queen, 0][kind]);
        let escape_bonus = when(danger_squares.contains(from), stake);
        self.moves.checking |= self.moves.checks[kind] & targets;
        for to in targets & self.wanted[kind] {
            let score = self.history.get(piece, from, to) + escape_bonus
                - when(danger_squares.contains(to), stake)
                + self.attack_bonus(kind, to);
            self.moves.add(Move::new(from, to, Move::PLAIN), score);
        }
    }
}

/// For each kind, the squares where a cheaper piece would attack it.
#[inline(always)]
fn danger_squares(position: &Position) -> [Bitboard; 6] {
    let (threats, none) = (position.threats(), Bitboard::EMPTY);
    [none, threats.by_pawns, threats.by_pawns, threats.by_minors, threats.by_rooks, none]
}

/// For each kind, the squares from which it would attack a more valuable piece. Attacks on the
/// queen count only for knights and pawns, which the queen cannot simply take.
#[inline(always)]
fn attack_squares(position: &Position) -> [Bitboard; 6] {
    let (them, occupied) = (!position.side_to_move(), position.occupied());
    let mut squares = [Bitboard::EMPTY; 6];
    squares[Kind::Pawn] =
        attacks::pawns(them, position.by_color(them) & !position.by_kind(Kind::Pawn));
    for rook in position.pieces(them, Kind::Rook) {
        squares[Kind::Knight] |= attacks::knight(rook);
        squares[Kind::Bishop] |= attacks::bishop(rook, occupied);
    }
    for queen in position.pieces(them, Kind::Queen) {
        squares[Kind::Knight] |= attacks::knight(queen);
    }
    squares
}

#[inline(always)]
fn unattacked(position: &Position, mut by_kind: [Bitboard; 6]) -> [Bitboard; 6] {
    for squares in &mut by_kind {
        *squares &= !position.threats().all;
    }
    by_kind
}
