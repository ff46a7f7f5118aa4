use super::*;
use crate::chess::Color;
use crate::chess::testing::{position, random_game};
use crate::coach::tactics::English;
use crate::coach::tactics::testing::line;

#[test]
fn each_flaw_is_found_on_its_square() {
    let attack = "r4rk1/ppp2p1p/8/6NQ/8/8/PBP2PPP/3RR1K1 b";
    for (theme, fen, squares) in [
        (Theme::LostCastling, "rnbq1k1r/pppppppp/8/8/8/8/PPPPPPPP/RNBQK2R w KQ", "f8"),
        (Theme::LostCastling, "rnbqk2r/pppppppp/8/8/8/8/PPPPPPPP/RNBQK2R w KQk", ""),
        (Theme::Shelter, attack, "g7"),
        (Theme::KingAttack, attack, "g8"),
        (Theme::IsolatedPawn, attack, "f7 h7"),
        (Theme::Shelter, "r4rk1/ppp2p1p/8/8/8/8/PPP2PPP/3RR1K1 b", ""),
        (Theme::ExposedKing, "r6r/pp6/4k3/8/8/8/PP6/KQR5 w", "e6"),
        (Theme::PassedPawn, "4k3/p7/8/1P1P4/3P4/8/8/4K3 w", "d5"),
        (Theme::DoubledPawns, "4k3/2p5/2p5/8/8/8/8/4K3 w", "c7"),
        (Theme::ShutIn, "5k1r/6pp/8/8/8/8/8/4K3 w", "h8"),
        (Theme::BishopPair, "1nb1k3/8/8/8/8/8/8/2B1KB2 w", "e8"),
    ] {
        let flaws = theme.flaws(&position(fen), Color::Black);
        let found = Vec::from_iter(flaws.iter().map(|flaw| flaw.square.to_string()));
        assert_eq!(found.join(" "), squares, "{theme:?} in {fen}");
    }
}

#[test]
fn a_flaw_is_a_reason_only_if_the_other_line_lacks_it() {
    let fen = "r2q1rk1/ppp2ppp/5B2/8/8/8/PPP2PPP/R2Q1RK1 b";
    let [pawn, queen] =
        ["gxf6 a3 a6 b3 b6 h3 h6 Kh1 Kh8 Kg1", "Qxf6 a3 a6 b3 b6 h3 h6 Kh1 Kh8 Kg1"]
            .map(|moves| line(fen, moves));
    let clauses = |played, better| {
        Vec::from_iter(contrasts(played, better).iter().map(|found| found.clause("")))
    };
    assert!(
        clauses(&pawn, &queen).contains(&"Black has doubled, isolated pawns on the f-file".into())
    );
    assert_eq!(clauses(&queen, &pawn), [""; 0]);
    assert_eq!(clauses(&pawn, &pawn), [""; 0]);
}

#[test]
fn only_a_king_that_could_castle_loses_the_right() {
    for (rank, count) in [("RN1QK2R w K", 1), ("RN1Q2KR w -", 0)] {
        let fen = format!("r2q1rk1/ppp2ppp/8/2b5/8/8/PPP2PPP/{rank}");
        let [walk, stay] =
            ["Kf1", "Nd2"].map(|first| line(&fen, &format!("{first} a6 a3 b6 c3 h6 h3 a5 a4 c6")));
        let found = contrasts(&walk, &stay).into_iter();
        assert_eq!(found.filter(|found| found.flaw.theme == Theme::LostCastling).count(), count);
    }
}

#[test]
fn what_a_move_does_is_named() {
    let italian = "r1bqr1k1/ppp2ppp/2np1n2/2b1p1B1/2B1P3/2NP1N2/PPP2PPP/R2Q1RK1 w";
    let french = "rnbqkbnr/ppp2ppp/4p3/3pP3/3P4/8/PPP2PPP/RNBQKBNR b KQkq";
    let castled = "rnbq1rk1/ppp1bppp/4p3/4P3/3P4/2P2N2/P3BPPP/R1BQK2R w KQ";
    let rooks = "r4rk1/pp3ppp/2n5/8/8/2N5/PP3PPP/R4RK1 w";
    for (fen, moves, words) in [
        (italian, "Nd5 a6", "puts more pressure on the pinned knight on f6"),
        (&italian.replace(" w", " b"), "Bg4 a3", "pins the knight on f3 to the queen"),
        (&italian.replace(" w", " b"), "h6 Bh4", "gains time by driving away the bishop on g5"),
        (french, "c5 c3", "strikes at the pawn on d4"),
        (rooks, "Rad1 a6", "takes the open d-file"),
        ("6k1/pp3ppp/8/8/8/8/5PPP/2R3K1 w", "Rc7 b6", "brings the rook to the seventh rank"),
        ("1k6/1r6/8/1p6/7R/8/5PPK/8 w", "Rb4 Kc7", "blockades the passed pawn on b5"),
        ("8/5pk1/8/8/8/8/5P2/6K1 w", "Kg2 Kg6", "brings the king nearer the centre"),
        ("3r2k1/pp3ppp/8/8/8/8/PP3PPP/R3R1K1 w", "Rad1 Kf8", "contests the open d-file"),
        (castled, "Bd3 a6", "aims the bishop at h7, beside the king"),
        (
            "6k1/p4ppp/7n/8/8/7P/P5P1/5BK1 w",
            "g4 a6",
            "leaves the knight on h6 without a safe square",
        ),
        ("4k3/3p4/8/6q1/8/7P/3P4/2B1K3 w", "d4 Qg6", "gains time by driving away the queen on g5"),
        (castled, "h4 a6", "advances a pawn against the king"),
        (
            "r1b1k2r/ppppqp1p/5np1/8/2B5/8/PPP2PPP/R1BQ1RK1 w k",
            "Bh6 d6",
            "keeps the king from castling",
        ),
        (
            &italian.replace(" w", " b"),
            "Nxe4 Nxe4 Qd7 a3 a6",
            "removes the pawn on e4 from the centre",
        ),
        // A rook that offers a trade drives nothing away, and a piece that is taken pins nothing.
        ("4r1k1/p4ppp/8/8/8/8/P4PPP/R4K2 w", "Re1 Rd8", "contests the open e-file"),
        ("3qk3/8/5n1p/8/8/8/8/2B1K3 w", "Bg5 hxg5", ""),
    ] {
        let found = Vec::from_iter(ideas(&line(fen, moves), 0).into_iter().map(|found| found.0));
        assert_eq!(Idea::list(&found[..found.len().min(1)]), words, "{moves} in {fen}");
    }
}

#[test]
fn a_slip_is_named_unless_the_better_move_shares_it() {
    let open = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/2N5/PPPP1PPP/R1BQKBNR w KQkq";
    for (played, words) in [
        (
            "Qg4 Nf6 Qd1 a6",
            "loses time, as the piece does best to go straight back: 1... Nf6 2. Qd1",
        ),
        (
            "Qg4 Nf6 Qf3 a6",
            "loses time, as the piece then goes where it could have gone at once: 1... Nf6 2. Qf3",
        ),
        ("Nge2 Nf6 a3", "blocks the bishop on f1"),
        ("Rb1 Nf6 Nf3", "loses time, as the better move follows anyway: 1... Nf6 2. Nf3"),
        ("h3 Nf6 d3", "spends a move on a wing pawn, while three minor pieces are undeveloped"),
        ("Bd3 Nf6 a3", "blocks the pawn on d2"),
        ("f3 Nf6 a3", "opens the diagonals round a king that has yet to castle"),
        ("Na4 Nf6 a3", "puts the knight on the edge, where it has fewer squares"),
    ] {
        let [played, better] = [played, "Nf3 Nf6 a3"].map(|moves| line(open, moves));
        let found =
            Vec::from_iter(slips(&played, &better).iter().map(|slip| slip.0.predicate(&English)));
        assert_eq!(found, [words]);
        assert!(slips(&played, &played).is_empty());
    }
}

#[test]
fn two_squares_of_one_piece_are_compared() {
    let fen = "r4rk1/ppp2ppp/5n2/4P3/8/8/PPP2PPP/R4RK1 b";
    let [back, forward] = ["Ne8 a3 a6", "Nd5 a3 a6"].map(|moves| line(fen, moves));
    let words = |played, better| {
        Vec::from_iter(slips(played, better).iter().map(|slip| slip.0.predicate(&English)))
    };
    assert!(
        words(&back, &forward)
            .contains(&"gives the knight 0 safe squares on e8, against 4 on d5".into()),
        "{:?}",
        words(&back, &forward)
    );
    assert_eq!(words(&forward, &back), [""; 0]);
}

#[test]
fn the_squares_of_all_pieces_are_compared_while_both_lines_have_the_same_pieces() {
    let fen = "6k1/ppp2ppp/8/8/8/8/PPP2PPP/RN4K1 w";
    let [idle, active] =
        ["Kh1", "Nc3"].map(|first| line(fen, &format!("{first} h6 h3 a6 g3 g6 h4 h5 Kg2 Kg7")));
    let found =
        contrasts(&idle, &active).into_iter().find(|found| found.flaw.theme == Theme::Passivity);
    let words = "White's pieces are less active, with 3 safe squares in all, against 12 there";
    assert_eq!(found.unwrap().clause("there"), words);
}

#[test]
fn a_trade_is_a_reason_only_if_the_other_line_keeps_the_pieces() {
    let fen = "r2q2k1/5ppp/8/8/8/8/5PPP/1R1Q2K1 w";
    let [trade, kept] = ["Qxd8+ Rxd8 h3 h6 g3 g6 Kg2 Kg7", "Qe2 h6 h3 g6 g3 Kg7 Kg2 Kg8"]
        .map(|moves| line(fen, moves));
    let ending = Ending::of(&trade, &kept, Color::White).unwrap();
    assert_eq!(
        (ending.to_string().as_str(), ending.line.len()),
        ("a trade of queens into a rook ending", 2)
    );
    assert!([&trade, &kept].iter().all(|line| Ending::of(line, &trade, Color::White).is_none()));
}

#[test]
fn in_a_middlegame_a_trade_of_queens_harms_only_the_side_with_less() {
    let fen = "rnbqrbk1/pp3ppp/8/8/8/8/5PPP/RNBQRBK1 w";
    let [trade, kept] = ["Qxd8 Rxd8 h3 h6 g3 g6 Kg2 Kg7", "Qd2 Nc6 h3 g6 g3 Kg7 Kg2 Kg8"]
        .map(|moves| line(fen, moves));
    assert_eq!(Color::ALL.map(|loser| Ending::of(&trade, &kept, loser).is_some()), [true, false]);
}

#[test]
fn both_colours_are_measured_alike() {
    for (board, _) in (0..4).flat_map(random_game).filter(|ply| !ply.0.in_check()) {
        let fen = board.fen();
        let ranks = Vec::from_iter(fen.split(' ').next().unwrap().split('/'));
        let swap = |letter: char| {
            if letter.is_uppercase() {
                letter.to_ascii_lowercase()
            } else {
                letter.to_ascii_uppercase()
            }
        };
        let mirrored = Vec::from_iter(ranks.iter().rev().copied()).join("/");
        let [plain, mirrored] = [ranks.join("/"), mirrored.chars().map(swap).collect()]
            .map(|placement| position(&format!("{placement} w - -")));
        for theme in Theme::ALL {
            let total = |at, side| theme.flaws(at, side).iter().map(|flaw| flaw.size).sum::<i32>();
            assert_eq!(
                total(&plain, Color::White),
                total(&mirrored, Color::Black),
                "{theme:?} {fen}"
            );
        }
    }
}
