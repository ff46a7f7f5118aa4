//! Properties of the rules, over seeded random games.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::testing::{position, random_game};
use super::{CastlingStyle, Move, MoveList, NOISY, Position, QUIET, perft};

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// Positions are compared with their keys, so this also checks the incremental keys against
    /// fresh ones.
    #[test]
    fn fens_round_trip(seed: u64) {
        for (played, _) in random_game(seed) {
            for played in [played].into_iter().chain(played.pass()) {
                prop_assert_eq!(position(&played.fen()), played);
                prop_assert_eq!(position(&played.shredder_fen()), played);
            }
        }
    }

    #[test]
    fn moves_round_trip(seed: u64) {
        use CastlingStyle::{KingTakesRook, Letters, TwoSquares};
        for (position, _) in random_game(seed) {
            for mv in position.legal_moves() {
                for text in [position.san(mv), mv.uci(TwoSquares), mv.uci(KingTakesRook), mv.uci(Letters)] {
                    prop_assert_eq!(position.parse_move(&text), Ok(mv), "{} in {:?}", text, position);
                }
            }
        }
    }

    #[test]
    fn is_legal_agrees_with_the_generator_on_every_bit_pattern(seed: u64) {
        for (ply, (position, played)) in random_game(seed).into_iter().enumerate() {
            if ply % 8 == 0 || position.in_check() || played.is_castling() || played.is_en_passant() {
                let every_move = (0..=u16::MAX).filter_map(Move::from_bits);
                let legal: HashSet<_> = every_move.filter(|&mv| position.is_legal(mv)).collect();
                prop_assert_eq!(legal, position.legal_moves().into_iter().collect(), "{:?}", position);
            }
        }
    }

    #[test]
    fn noisy_and_quiet_moves_part_the_legal_ones(seed: u64) {
        for (position, _) in random_game(seed) {
            let (mut noisy, mut quiet) = (MoveList::new(), MoveList::new());
            position.generate::<NOISY>(&mut noisy);
            position.generate::<QUIET>(&mut quiet);
            let parted: (MoveList, MoveList) = position.legal_moves().into_iter().partition(|mv| mv.is_noisy());
            prop_assert_eq!((noisy, quiet), parted);
        }
    }

    #[test]
    fn no_text_panics_the_readers(text in "[1-8a-hKQRPkqnpw/ =xO0ø-]{0,40}|\\PC{0,12}") {
        let accepted = Position::from_fen(&format!("r3k2r/8/8/3pP3/8/8/8/R3K2R {text}")).ok();
        for read in accepted.into_iter().chain(Position::from_fen(&text)) {
            prop_assert_eq!(position(&read.fen()), read);
        }
        if let Ok(mv) = Position::start().parse_move(&text) {
            prop_assert!(Position::start().is_legal(mv));
        }
    }
}

#[test]
fn well_known_trees_have_their_sizes() {
    for (fen, depth, leaves) in [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 4, 197_281),
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4, 4_085_603),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674_624),
    ] {
        assert_eq!(perft(&position(fen), depth), leaves, "{fen}");
    }
}

#[test]
fn a_board_full_of_queens_fits_the_move_list() {
    let position = position("QQQQQQBk/Q5RB/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w");
    assert!(position.legal_moves().len() > 256);
}
