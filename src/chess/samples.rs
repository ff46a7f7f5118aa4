//! A few positions for the fuzzers.

use super::Position;

/// Between them, these have every kind of move.
pub const POSITIONS: [&str; 4] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r3k2r/1P6/8/5pP1/8/2p1p3/1P1P1Q2/RN2K2R w KQkq f6 0 30",
    "1r2k1r1/8/8/3N1N2/8/3N1N2/p7/1R2K1R1 b GBgb - bm O-O; id \"x\";",
    "QQQ5/Q2Q4/8/8/8/8/K5pp/6nk w - - 99 200",
];

/// The same as positions.
pub fn positions() -> [Position; 4] {
    POSITIONS.map(|fen| Position::from_fen(fen).expect("the FEN is valid"))
}
