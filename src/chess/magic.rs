//! Magic bitboards: the index of a slider's attacks by one multiplication.
//!
//! Multiplying the pieces on a line by a factor gathers its six inner squares in the top bits, which
//! index a table. Each line is looked up by itself, as in kindergarten bitboards. The tables then
//! take 8 KiB, and stay in the cache while the network's rows stream through it.

use super::{Bitboard, Square};

/// A bishop's steps, in files and ranks.
pub const DIAGONALS: [(i8, i8); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
/// A rook's steps.
pub const STRAIGHTS: [(i8, i8); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

/// Gathers a rank or a diagonal, which has one square in each file at most.
const ACROSS_FACTOR: u64 = 0x0202_0202_0202_0202;
/// Gathers the a-file.
const UP_FACTOR: u64 = 0x0080_4020_1008_0400;

/// The lines through a square, without the square itself.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Lines {
    diagonal: u64,
    antidiagonal: u64,
    rank: u64,
    file: u64,
}

static LINES: [Lines; 64] = {
    let (mut table, mut square) =
        ([Lines { diagonal: 0, antidiagonal: 0, rank: 0, file: 0 }; 64], 0);
    while square < 64 {
        table[square] = Lines {
            diagonal: slide(square, &[(1, 1), (-1, -1)], 0),
            antidiagonal: slide(square, &[(1, -1), (-1, 1)], 0),
            rank: slide(square, &[(1, 0), (-1, 0)], 0),
            file: slide(square, &[(0, 1), (0, -1)], 0),
        };
        square += 1;
    }
    table
};

/// The whole files that a slider reaches, by its own file and the magic index.
static FILES_REACHED: [[u64; 64]; 8] = reached((1, 0), ACROSS_FACTOR, 0x0101_0101_0101_0101);
/// The whole ranks that it reaches along a file, by its own rank and the magic index.
static RANKS_REACHED: [[u64; 64]; 8] = reached((0, 1), UP_FACTOR, 0xFF);

/// The squares that a bishop attacks, up to and including the first piece on each ray.
#[inline(always)]
pub fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    let lines = &LINES[square];
    Bitboard(
        across(square, lines.diagonal, occupied) | across(square, lines.antidiagonal, occupied),
    )
}

/// The squares that a rook attacks, up to and including the first piece on each ray.
#[inline(always)]
pub fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    let Lines { rank, file, .. } = LINES[square];
    let index = index((occupied.0 & file) >> square.file(), UP_FACTOR);
    Bitboard(across(square, rank, occupied) | RANKS_REACHED[square as usize / 8][index] & file)
}

#[inline(always)]
fn across(square: Square, line: u64, occupied: Bitboard) -> u64 {
    FILES_REACHED[square as usize % 8][index(occupied.0 & line, ACROSS_FACTOR)] & line
}

#[inline(always)]
const fn index(blockers: u64, factor: u64) -> usize {
    (blockers.wrapping_mul(factor) >> 58) as usize
}

/// The attacks along the line that leaves a1 by `step`, from each of its squares and with every set
/// of blockers. Multiplying them by `spread` copies them to all parallel lines.
const fn reached(step: (i8, i8), factor: u64, spread: u64) -> [[u64; 64]; 8] {
    let (steps, line) = ([step, (-step.0, -step.1)], slide(0, &[step], 0) | 1);
    let (mut table, mut blockers) = ([[0; 64]; 8], line);
    while blockers != 0 {
        blockers = (blockers - 1) & line;
        let mut place = 0;
        while place < 8 {
            let square = place * (step.0 + 8 * step.1) as usize;
            table[place][index(blockers, factor)] = slide(square, &steps, blockers) * spread;
            place += 1;
        }
    }
    table
}

/// The squares reached by repeating each of `steps` until a piece or the edge is met.
pub const fn slide(square: usize, steps: &[(i8, i8)], occupied: u64) -> u64 {
    let (mut reached, mut index) = (0, 0);
    while index < steps.len() {
        let (files, ranks) = steps[index];
        let (mut file, mut rank) = (square as i8 % 8 + files, square as i8 / 8 + ranks);
        while (file | rank) & !7 == 0 {
            let bit = 1 << (8 * rank + file);
            reached |= bit;
            if occupied & bit != 0 {
                break;
            }
            (file, rank) = (file + files, rank + ranks);
        }
        index += 1;
    }
    reached
}
