//! Which moves have proved good, in several contexts. They order moves and steer the pruning.

use bytemuck::Zeroable;

use crate::chess::{Kind, Move, Piece, Position, Square};

const PAWN_STRUCTURES: usize = 512;

/// How many plies back lie the moves that a move's history depends on.
pub const CONTEXT_PLIES: [usize; 3] = [1, 2, 4];

/// A running record within `±LIMIT`.
#[derive(Clone, Copy, Zeroable)]
pub struct Tally<const LIMIT: i32 = 16384>(i16);

impl<const LIMIT: i32> Tally<LIMIT> {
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

/// An earlier move, as an index. The default stands for a pass, or for no move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Context(u16);

impl Context {
    pub const COUNT: usize = 1 + 12 * 64 * 2;

    #[inline(always)]
    pub fn new(piece: Piece, mv: Move) -> Self {
        Self(1 + (u16::from(mv.is_noisy()) * 12 + piece as u16) * 64 + mv.to() as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The contexts of the moves `CONTEXT_PLIES` back.
pub type Contexts = [Context; CONTEXT_PLIES.len()];

type ByPieceAndTarget<T = Tally> = [[T; 64]; 12];

/// One thread's move histories.
#[derive(Zeroable)]
pub struct History {
    /// By side, start and target, and then by which of those two squares are attacked.
    quiet: [[[[Tally; 4]; 64]; 64]; 2],
    /// By the victim, and by whether it is defended.
    noisy: ByPieceAndTarget<[[Tally; 2]; 6]>,
    by_pawns: [ByPieceAndTarget; PAWN_STRUCTURES],
    by_context: [ByPieceAndTarget; Context::COUNT],
}

impl History {
    /// How good a quiet move has been, for ordering.
    #[inline(always)]
    pub fn quiet_order(&self, position: &Position, contexts: Contexts, mv: Move) -> i32 {
        let (piece, to) = (position.piece_on(mv.from()), mv.to());
        self.quiet(position, contexts, mv)
            + self.by_pawns[pawn_structure(position)][piece][to].get()
            + self.by_context[contexts[2].index()][piece][to].get() / 2
    }

    /// How good a quiet move has been, by the surest of the histories.
    #[inline(always)]
    pub fn quiet(&self, position: &Position, contexts: Contexts, mv: Move) -> i32 {
        let (piece, to) = (position.piece_on(mv.from()), mv.to());
        self.quiet[position.side_to_move()][mv.from()][to][danger(position, mv)].get()
            + self.by_context[contexts[0].index()][piece][to].get()
            + self.by_context[contexts[1].index()][piece][to].get()
    }

    /// How good a capture or promotion has been.
    #[inline(always)]
    pub fn noisy(&self, position: &Position, mv: Move) -> i32 {
        let (piece, victim, defended) = noisy_index(position, mv);
        self.noisy[piece][mv.to()][victim][defended].get()
    }

    /// Rewards or, with a negative `bonus`, punishes any move.
    #[inline(always)]
    pub fn reward(&mut self, position: &Position, contexts: Contexts, mv: Move, bonus: i32) {
        if mv.is_noisy() {
            let (piece, victim, defended) = noisy_index(position, mv);
            self.noisy[piece][mv.to()][victim][defended].add(bonus);
        } else {
            let piece = position.piece_on(mv.from());
            self.reward_alone(position, mv, bonus);
            self.by_pawns[pawn_structure(position)][piece][mv.to()].add(bonus);
            self.reward_in_context(contexts, piece, mv.to(), bonus);
        }
    }

    /// Rewards a quiet move whatever came before it.
    #[inline(always)]
    pub fn reward_alone(&mut self, position: &Position, mv: Move, bonus: i32) {
        self.quiet[position.side_to_move()][mv.from()][mv.to()][danger(position, mv)].add(bonus);
    }

    /// Rewards a quiet move as a sequel to the moves before it.
    #[inline(always)]
    pub fn reward_in_context(&mut self, contexts: Contexts, piece: Piece, to: Square, bonus: i32) {
        for context in contexts {
            if context != Context::default() {
                self.by_context[context.index()][piece][to].add(bonus);
            }
        }
    }
}

#[inline(always)]
fn danger(position: &Position, mv: Move) -> usize {
    let attacked = position.threats().all;
    2 * usize::from(attacked.contains(mv.from())) + usize::from(attacked.contains(mv.to()))
}

#[inline(always)]
fn noisy_index(position: &Position, mv: Move) -> (Piece, Kind, usize) {
    // No king is ever taken, so that slot is free for promotions.
    let victim = position.victim(mv).unwrap_or(Kind::King);
    (position.piece_on(mv.from()), victim, position.threats().all.contains(mv.to()).into())
}

#[inline(always)]
fn pawn_structure(position: &Position) -> usize {
    position.keys().pawns as usize % PAWN_STRUCTURES
}
