use super::*;
use crate::chess::testing::{position, random_game};
use crate::coach::tactics::testing::line;

#[test]
fn each_flaw_is_found_on_its_square() {
    let attack = "r4rk1/ppp2p1p/8/6NQ/8/8/PBP2PPP/3RR1K1 b";
    for (theme, fen, squares) in [
        (Theme::LostCastling, "rnbq1k1r/pppppppp/8/8/8/8/PPPPPPPP/RNBQK2R w KQ", "f8"),
        (Theme::LostCastling, "rnbqk2r/pppppppp/8/8/8/8/PPPPPPPP/RNBQK2R w KQk", ""),
        (Theme::Uncastled, "rnbqk2r/pppppppp/8/8/8/8/PPPPPPPP/RNBQK2R w KQk", "e8"),
        (Theme::Shelter, attack, "g7"),
        (Theme::KingAttack, attack, "g8"),
        (Theme::OpenFile, attack, "d1 e1"),
        (Theme::IsolatedPawn, attack, "f7 h7"),
        (Theme::Shelter, "r4rk1/ppp2p1p/8/8/8/8/PPP2PPP/3RR1K1 b", ""),
        (Theme::ExposedKing, "r6r/pp6/4k3/8/8/8/PP6/KQR5 w", "e6"),
        (Theme::PassedPawn, "4k3/p7/8/1P1P4/3P4/8/8/4K3 w", "d5"),
        (Theme::DoubledPawns, "4k3/2p5/2p5/8/8/8/8/4K3 w", "c7"),
        (Theme::ShutIn, "5k1r/6pp/8/8/8/8/8/4K3 w", "h8"),
        (Theme::Pinned, "3qk3/8/5n2/6B1/8/8/8/4K3 w", "f6"),
        (Theme::SeventhRank, "4k3/R7/8/8/8/8/8/4K3 w", "a7"),
        (Theme::Outpost, "4k3/8/3p4/3N4/4P3/8/8/4K3 w", "d5"),
        (Theme::Outpost, "4k3/2p5/3p4/3N4/4P3/8/8/4K3 w", ""),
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
    let clauses =
        |played, better| Vec::from_iter(contrasts(played, better).iter().map(Contrast::clause));
    assert!(clauses(&pawn, &queen).contains(&"Black has doubled pawns on the f-file".into()));
    assert_eq!(clauses(&queen, &pawn), [""; 0]);
    assert_eq!(clauses(&pawn, &pawn), [""; 0]);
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
