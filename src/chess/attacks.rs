//! What each piece attacks, and the lines between squares. Every table is built at compile time.

use super::magic::{DIAGONALS, STRAIGHTS, slide};
pub use super::magic::{bishop, rook};
use super::{Bitboard, Color, Kind, Piece, Square};

const JUMPS: [(i8, i8); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const STEPS: [(i8, i8); 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

static PAWN: [[Bitboard; 64]; 2] = [reach(&[(-1, 1), (1, 1)], !0), reach(&[(-1, -1), (1, -1)], !0)];
static KNIGHT: [Bitboard; 64] = reach(&JUMPS, !0);
static KING: [Bitboard; 64] = reach(&STEPS, !0);
static BISHOP_RAYS: [Bitboard; 64] = reach(&DIAGONALS, 0);
static ROOK_RAYS: [Bitboard; 64] = reach(&STRAIGHTS, 0);
static BETWEEN: [[Bitboard; 64]; 64] = rays(true);
static RAY: [[Bitboard; 64]; 64] = rays(false);

/// The squares that a pawn attacks.
#[inline(always)]
pub fn pawn(color: Color, square: Square) -> Bitboard {
    PAWN[color][square]
}

/// The squares that a set of pawns attacks.
#[inline(always)]
pub fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    pawns.forward(color).west() | pawns.forward(color).east()
}

/// The squares that a knight attacks.
#[inline(always)]
pub fn knight(square: Square) -> Bitboard {
    KNIGHT[square]
}

/// The squares that a king attacks.
#[inline(always)]
pub fn king(square: Square) -> Bitboard {
    KING[square]
}

/// The squares that any piece attacks.
#[inline(always)]
pub fn of(piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    match piece.kind() {
        Kind::Pawn => pawn(piece.color(), square),
        Kind::Knight => knight(square),
        Kind::Bishop => bishop(square, occupied),
        Kind::Rook => rook(square, occupied),
        Kind::Queen => bishop(square, occupied) | rook(square, occupied),
        Kind::King => king(square),
    }
}

/// The squares that a bishop attacks on an empty board.
#[inline(always)]
pub fn diagonals(square: Square) -> Bitboard {
    BISHOP_RAYS[square]
}

/// The squares that a rook attacks on an empty board.
#[inline(always)]
pub fn straights(square: Square) -> Bitboard {
    ROOK_RAYS[square]
}

/// The squares strictly between two on one line; none if they share no line.
#[inline(always)]
pub fn between(from: Square, to: Square) -> Bitboard {
    BETWEEN[from][to]
}

/// The squares from just past `from`, through `through`, to the edge; none if they share no line.
#[inline(always)]
pub fn ray(from: Square, through: Square) -> Bitboard {
    RAY[from][through]
}

/// The squares that `steps` reach from each square. With a full board as `occupied`, each step is
/// taken only once.
const fn reach(steps: &[(i8, i8)], occupied: u64) -> [Bitboard; 64] {
    let (mut table, mut square) = ([Bitboard::EMPTY; 64], 0);
    while square < 64 {
        table[square] = Bitboard(slide(square, steps, occupied));
        square += 1;
    }
    table
}

/// For each pair of squares on a line, the ray from the first through the second.
const fn rays(stop_short: bool) -> [[Bitboard; 64]; 64] {
    let (mut table, mut index) = ([[Bitboard::EMPTY; 64]; 64], 0);
    while index < 64 * STEPS.len() {
        let (from, step) = (index / STEPS.len(), [STEPS[index % STEPS.len()]]);
        let ray = slide(from, &step, 0);
        let mut rest = ray;
        while rest != 0 {
            let to = rest.trailing_zeros() as usize;
            let short = slide(from, &step, 1 << to) ^ 1 << to;
            table[from][to] = Bitboard(if stop_short { short } else { ray });
            rest &= rest - 1;
        }
        index += 1;
    }
    table
}
