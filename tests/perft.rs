//! The move generator against published counts, and against a peer's.

use std::fs;

use rayon::prelude::*;
use rokade::chess::{Position, perft};

fn check(file: &str) {
    let text = fs::read_to_string(format!("../shared/perft/{file}")).unwrap();
    assert!(text.lines().count() > 500);
    text.par_lines().for_each(|line| {
        let position = Position::from_fen(line).unwrap();
        for depth in 1..=4 {
            let (_, rest) = line.split_once(&format!(";D{depth} ")).unwrap();
            let expected: u64 = rest.split([' ', ';']).next().unwrap().parse().unwrap();
            assert_eq!(perft(&position, depth), expected, "depth {depth} of {line}");
        }
    });
}

/// Stockfish 15.1 gives these counts for depths 1 to 4, and python-chess agrees up to depth 3.
#[test]
fn every_kind_of_chess960_castling_is_counted_exactly() {
    for (fen, counts) in [
        // The sides start with different back ranks.
        ("rkrnnqbb/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFca - 0 1", [20, 400, 9014, 202_136]),
        // Only the rook moves, or only the king.
        ("r1k2r2/pp4pp/8/8/8/8/PP4PP/3R2KR w HDfa - 0 1", [21, 453, 9150, 196_856]),
        // The king and the rook change places.
        ("2rk3r/2p3p1/8/8/8/8/1P3P2/R4KR1 w GAhc - 0 1", [27, 517, 13_559, 271_292]),
        // The castling rook is all that shields the king.
        ("4k3/7p/8/8/8/8/P7/qRK4R w HB - 0 1", [17, 241, 4407, 87_517]),
        // Each king crosses most of the board, past pieces and attacks.
        ("r5kr/1p3pp1/5n2/2b5/5B2/2N5/PP4P1/RK5R w HAha - 0 1", [38, 1552, 53_525, 2_029_876]),
        // The outer rooks have no right, and stand in the way.
        ("rr2k1rr/2p2p2/8/8/8/8/2P2P2/RR2K1RR b GBgb - 0 1", [40, 1412, 54_647, 1_993_537]),
        // Promotions take castling rooks, and en passant is possible.
        ("1r1k2r1/P6P/8/3pP3/8/8/p6p/1R3KR1 w GBgb d6 0 9", [41, 1278, 37_825, 1_083_949]),
    ] {
        let position = Position::from_fen(fen).unwrap();
        assert_eq!([1, 2, 3, 4].map(|depth| perft(&position, depth)), counts, "{fen}");
    }
}

#[test]
#[ignore = "reads ../shared"]
fn shared_standard_chess_is_exact_to_depth_4() {
    check("standard.epd");
}

#[test]
#[ignore = "reads ../shared"]
fn shared_chess960_is_exact_to_depth_4() {
    check("chess960.epd");
}
