//! Which moves have proved good, in several contexts. They order moves and steer the pruning.

use bytemuck::Zeroable;

use crate::chess::{Bitboard, Kind, Move, Piece, Position, Square};

/// How many plies back lie the moves that a move's history depends on.
pub const CONTINUATION_PLIES: [usize; 3] = [1, 2, 4];

/// Pawn structures share this many histories.
const PAWN_SLOTS: usize = 512;

/// A running record within `±LIMIT`.
#[derive(Clone, Copy, Zeroable)]
pub struct HistoryEntry<const LIMIT: i32 = 16384>(i16);

impl<const LIMIT: i32> HistoryEntry<LIMIT> {
    #[inline(always)]
    pub fn get(self) -> i32 {
        self.0.into()
    }

    /// Adds `bonus`, less so near the limit, so that old results fade.
    #[inline(always)]
    pub fn add(&mut self, bonus: i32) {
        let bonus = bonus.clamp(-LIMIT, LIMIT);
        self.0 += (bonus - self.get() * bonus.abs() / LIMIT) as i16;
    }
}

/// An earlier move, as an index by its piece, its target and whether it was noisy.
/// The default stands for a pass, or for no move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ContinuationKey(u16);

impl ContinuationKey {
    pub const COUNT: usize = 1 + 2 * 12 * 64;

    #[inline(always)]
    pub fn new(piece: Piece, mv: Move) -> Self {
        Self(1 + (u16::from(mv.is_noisy()) * 12 + piece as u16) * 64 + mv.to() as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The contexts of the moves `CONTINUATION_PLIES` back.
pub type ContinuationKeys = [ContinuationKey; CONTINUATION_PLIES.len()];

type ByPieceAndTarget<T = HistoryEntry> = [[T; 64]; 12];

/// One thread's move histories.
#[derive(Zeroable)]
pub struct History {
    /// By side and start, by whether the start and the target are attacked, and by target.
    butterfly: [[[[[HistoryEntry; 64]; 2]; 2]; 64]; 2],
    /// By the victim, and by whether it is defended.
    noisy: ByPieceAndTarget<[[HistoryEntry; 2]; 6]>,
    continuation: [ByPieceAndTarget; ContinuationKey::COUNT],
    pawn: [ByPieceAndTarget; PAWN_SLOTS],
}

/// The histories of one piece's quiet moves, by target.
pub struct QuietHistory<'h> {
    butterfly: &'h [[HistoryEntry; 64]; 2],
    continuation: [&'h [HistoryEntry; 64]; CONTINUATION_PLIES.len()],
    pawn: &'h [HistoryEntry; 64],
    attacked: Bitboard,
}

impl QuietHistory<'_> {
    /// How good the move to `to` has been.
    #[inline(always)]
    pub fn to(&self, to: Square) -> i32 {
        let [last, before, older] = self.continuation;
        self.butterfly[usize::from(self.attacked.contains(to))][to].get()
            + last[to].get()
            + before[to].get()
            + ((older[to].get() + self.pawn[to].get()) >> 1)
    }
}

impl History {
    /// How good the quiet moves from `from` have been.
    #[inline(always)]
    pub fn quiet(
        &self,
        position: &Position,
        continuations: ContinuationKeys,
        from: Square,
    ) -> QuietHistory<'_> {
        let (piece, attacked) = (position.piece_on(from), position.threats().all);
        let row = |index: usize| &self.continuation[continuations[index].index()][piece];
        QuietHistory {
            butterfly: &self.butterfly[position.side_to_move()][from]
                [usize::from(attacked.contains(from))],
            continuation: [row(0), row(1), row(2)],
            pawn: &self.pawn[pawn_slot(position)][piece],
            attacked,
        }
    }

    /// How good a capture or promotion has been.
    #[inline(always)]
    pub fn noisy(&self, position: &Position, mv: Move) -> i32 {
        let (piece, victim, defended) = noisy_index(position, mv);
        self.noisy[piece][mv.to()][victim][defended].get()
    }

    /// Rewards or, with a negative `bonus`, punishes any move.
    pub fn update(
        &mut self,
        position: &Position,
        continuations: ContinuationKeys,
        mv: Move,
        bonus: i32,
    ) {
        if mv.is_noisy() {
            let (piece, victim, defended) = noisy_index(position, mv);
            self.noisy[piece][mv.to()][victim][defended].add(bonus);
        } else {
            let piece = position.piece_on(mv.from());
            self.update_butterfly(position, mv, bonus);
            self.pawn[pawn_slot(position)][piece][mv.to()].add(bonus);
            self.update_continuation(continuations, piece, mv.to(), bonus);
        }
    }

    /// Rewards a quiet move whatever came before it.
    #[inline(always)]
    pub fn update_butterfly(&mut self, position: &Position, mv: Move, bonus: i32) {
        let attacked = |square| usize::from(position.threats().all.contains(square));
        let (from, to) = (mv.from(), mv.to());
        self.butterfly[position.side_to_move()][from][attacked(from)][attacked(to)][to].add(bonus);
    }

    /// Rewards a quiet move as a sequel to the moves before it.
    #[inline(always)]
    pub fn update_continuation(
        &mut self,
        continuations: ContinuationKeys,
        piece: Piece,
        to: Square,
        bonus: i32,
    ) {
        for key in continuations {
            if key != ContinuationKey::default() {
                self.continuation[key.index()][piece][to].add(bonus);
            }
        }
    }
}

#[inline(always)]
fn pawn_slot(position: &Position) -> usize {
    position.keys().pawns as usize % PAWN_SLOTS
}

#[inline(always)]
fn noisy_index(position: &Position, mv: Move) -> (Piece, Kind, usize) {
    // No king is ever taken, so that slot is free for promotions.
    let victim = position.victim(mv).unwrap_or(Kind::King);
    (position.piece_on(mv.from()), victim, position.threats().all.contains(mv.to()).into())
}
