//! History heuristic: statistics on which moves have been good so far. They order the moves, and
//! guide pruning and reductions.

use bytemuck::Zeroable;

use super::parameters as tuned;
use crate::chess::{Bitboard, Color, Kind, Move, Piece, Position, Square};
use crate::cpu::prefetch_lines;

/// Continuation history pairs a move with the moves that were played this many plies earlier.
pub const CONTINUATION_PLIES: [usize; 4] = [1, 2, 4, 6];

/// The slots of the pawn history. Each pawn structure is hashed to one.
const PAWN_SLOTS: usize = 1024;

/// The largest size of a move's history score in one table.
const MOVE_LIMIT: i32 = 16384;

/// One history score, from `-LIMIT` to `LIMIT`.
#[derive(Clone, Copy, Zeroable)]
pub struct HistoryEntry<const LIMIT: i32 = MOVE_LIMIT>(i16);

impl<const LIMIT: i32> HistoryEntry<LIMIT> {
    #[inline(always)]
    pub fn get(self) -> i32 {
        self.0.into()
    }

    /// Adds `bonus`, with [`gravity`].
    #[inline(always)]
    pub fn add(&mut self, bonus: i32) {
        self.0 = gravity(self.0, bonus, LIMIT);
    }
}

/// History gravity: adds `bonus`, and moves the score towards 0 in proportion. So old results fade,
/// and the score stays within its limit.
#[inline(always)]
pub fn gravity(score: i16, bonus: i32, limit: i32) -> i16 {
    let bonus = bonus.clamp(-limit, limit);
    score + (bonus - i32::from(score) * bonus.abs() / limit) as i16
}

/// The key of an earlier move in the continuation history: its piece, its target square and whether
/// it was noisy. The default stands for a null move, or for no move.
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

/// The keys of the moves that were played `CONTINUATION_PLIES` earlier.
pub type ContinuationKeys = [ContinuationKey; CONTINUATION_PLIES.len()];

type ByPieceAndTarget<T = HistoryEntry> = [[T; 64]; 12];

/// One thread's move histories.
#[derive(Zeroable)]
pub struct History {
    /// Butterfly history, for quiet moves. Indexed by the side, the start square, whether the start
    /// is attacked, whether the target is attacked, and the target square.
    butterfly: [[[[[HistoryEntry; 64]; 2]; 2]; 64]; 2],
    /// Capture history, which also covers promotions. Indexed by the piece, the target square, the
    /// victim, and whether that is defended.
    noisy: ByPieceAndTarget<[[HistoryEntry; 2]; 6]>,
    /// Continuation history: how good a quiet move has been after a given earlier move.
    continuation: [ByPieceAndTarget; ContinuationKey::COUNT],
    /// Pawn history: how good a quiet move has been with a given pawn structure.
    pawn: [ByPieceAndTarget; PAWN_SLOTS],
}

/// The history tables for the quiet moves of one position.
pub struct QuietHistory<'h> {
    butterfly: &'h [[[[HistoryEntry; 64]; 2]; 2]; 64],
    continuation: [&'h ByPieceAndTarget; CONTINUATION_PLIES.len()],
    pawn: &'h ByPieceAndTarget,
    attacked: Bitboard,
}

impl QuietHistory<'_> {
    /// Starts to fetch the rows of `color`'s pieces that are the least likely to be in the cache.
    #[inline(always)]
    pub fn prefetch(&self, color: Color) {
        for kind in Kind::ALL {
            for table in [self.continuation[0], self.continuation[1], self.pawn] {
                prefetch_lines(table, Piece::new(color, kind) as usize, 2);
            }
        }
    }

    /// The combined history score of a move.
    #[inline(always)]
    pub fn get(&self, piece: Piece, from: Square, to: Square) -> i32 {
        let [last, before, older, oldest] = self.continuation;
        let attacked = |square| usize::from(self.attacked.contains(square));
        let place = 64 * piece as usize + to as usize;
        let get = |table: &ByPieceAndTarget| table.as_flattened()[place].get();
        let butterfly = self.butterfly[from][attacked(from)][attacked(to)][to].get();
        get(last)
            + butterfly * tuned::butterfly_weight() / 64
            + get(before) * tuned::two_ply_weight() / 64
            + ((get(older) * tuned::four_ply_weight()
                + get(self.pawn) * tuned::pawn_history_weight())
                >> 6)
            + get(oldest) * tuned::six_ply_weight() / 64
    }
}

impl History {
    /// The tables for the quiet moves of `position`.
    #[inline(always)]
    pub fn quiet(&self, position: &Position, continuations: ContinuationKeys) -> QuietHistory<'_> {
        let table = |index: usize| &self.continuation[continuations[index].index()];
        QuietHistory {
            butterfly: &self.butterfly[position.side_to_move()],
            continuation: [table(0), table(1), table(2), table(3)],
            pawn: &self.pawn[pawn_slot(position)],
            attacked: position.threats().all,
        }
    }

    /// The capture history score of a capture or promotion.
    #[inline(always)]
    pub fn noisy(&self, position: &Position, mv: Move) -> i32 {
        let (piece, victim, defended) = noisy_index(position, mv);
        self.noisy[piece][mv.to()][victim][defended].get()
    }

    /// Adds `bonus` to every history of a move. A negative bonus is a penalty.
    pub fn update(
        &mut self,
        position: &Position,
        continuations: ContinuationKeys,
        mv: Move,
        bonus: i32,
    ) {
        if mv.is_noisy() {
            let (piece, victim, defended) = noisy_index(position, mv);
            self.noisy[piece][mv.to()][victim][defended]
                .add(bonus * tuned::noisy_history_rate() / 64);
        } else {
            let piece = position.piece_on(mv.from());
            self.update_butterfly(position, mv, bonus * tuned::butterfly_rate() / 64);
            self.pawn[pawn_slot(position)][piece][mv.to()]
                .add(bonus * tuned::pawn_history_rate() / 64);
            self.update_continuation(continuations, piece, mv.to(), bonus);
        }
    }

    /// Updates only the butterfly history of a quiet move.
    #[inline(always)]
    pub fn update_butterfly(&mut self, position: &Position, mv: Move, bonus: i32) {
        let attacked = |square| usize::from(position.threats().all.contains(square));
        let (from, to) = (mv.from(), mv.to());
        self.butterfly[position.side_to_move()][from][attacked(from)][attacked(to)][to].add(bonus);
    }

    /// Updates only the continuation history of a quiet move.
    #[inline(always)]
    pub fn update_continuation(
        &mut self,
        continuations: ContinuationKeys,
        piece: Piece,
        to: Square,
        bonus: i32,
    ) {
        // Gravity acts on the entries' weighted sum, so they learn what the others do not yet know.
        let score = |index: usize| self.continuation[continuations[index].index()][piece][to].get();
        let sum = score(0) + score(1) + score(2) / 2 + score(3) / 4;
        let step = bonus - sum * bonus.abs() / MOVE_LIMIT;
        for key in continuations {
            if key != ContinuationKey::default() {
                let entry = &mut self.continuation[key.index()][piece][to];
                entry.0 = (entry.get() + step).clamp(-MOVE_LIMIT, MOVE_LIMIT) as i16;
            }
        }
    }

    /// Weakens the butterfly history before a new search, whose root is another position.
    #[inline(always)]
    pub fn age(&mut self) {
        let by_target = self.butterfly.as_flattened_mut().as_flattened_mut().as_flattened_mut();
        for entry in by_target.as_flattened_mut() {
            entry.0 = (entry.get() * tuned::butterfly_decay() / 256) as i16;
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
