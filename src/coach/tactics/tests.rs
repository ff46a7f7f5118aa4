use super::testing::line;
use super::*;
use crate::chess::Color;
use crate::chess::testing::random_game;

fn describe(fen: &str, moves: &str) -> Option<String> {
    let line = line(fen, moves);
    Tactic::mate(&line).or_else(|| Tactic::gain(&line)).map(|tactic| tactic.describe(&English))
}

#[test]
fn each_motif_is_named() {
    for (fen, moves, words) in [
        ("4k3/8/8/8/2b5/8/8/2Q1K3 w", "Qxc4 Ke7", "Qxc4, which takes the hanging bishop on c4."),
        (
            "r3k3/8/8/3N4/8/8/8/4K3 w",
            "Nc7+ Kd7 Nxa8 Kc6",
            "Nc7+, a fork of king and rook. It wins a rook: 1. Nc7+ Kd7 2. Nxa8.",
        ),
        (
            "4k3/4p3/4q3/8/8/8/5K2/R6R w",
            "Ra8+ Kd7 Ra7+ Kd6 Ra6+ Kd5 Rxe6 Kxe6",
            "Ra8+, which wins a queen for a rook: 1. Ra8+ Kd7 2. Ra7+ Kd6 3. Ra6+ Kd5 4. Rxe6 Kxe6.",
        ),
        (
            "4k3/8/4q3/8/8/8/5K2/R7 w",
            "Re1 Qxe1+ Kxe1 Kd7",
            "Re1, a pin of the queen on e6 to the king. It wins a queen for a rook",
        ),
        (
            "4k3/8/3p4/4n3/8/8/5P2/4RK2 w",
            "f4 Kd7 fxe5 dxe5",
            "f4, which uses the pin of the knight on e5 to the king. It wins a knight for a pawn",
        ),
        ("8/8/8/3k3q/8/8/8/R3K3 w", "Ra5+ Kd4 Rxh5 Ke4", "Ra5+, a skewer of king and queen."),
        (
            "3q2k1/5pp1/7p/8/8/3B4/8/3R2K1 w",
            "Bh7+ Kxh7 Rxd8 Kg6",
            "Bh7+, a discovered attack by the rook on d1 against the queen on d8.",
        ),
        (
            "4k2r/7p/6p1/4N2Q/8/8/8/4K3 w",
            "Nxg6 hxg6 Qxh8+ Ke7",
            "Nxg6, which lures the pawn on h7 away from shielding the rook on h8.",
        ),
        (
            "4k3/8/8/8/8/6P1/5P1b/5K2 w",
            "Kg2 Bxg3 Kxg3 Ke7",
            "Kg2, which leaves the bishop on h2 trapped. It wins a bishop for a pawn",
        ),
        (
            "6k1/5ppp/8/n7/8/3B4/5PPP/3Q2K1 w",
            "Qe1 g6 Qxa5 Kg7",
            "Qe1, which threatens mate on e8. It wins a knight",
        ),
        ("7k/8/P7/8/8/8/8/4K3 w", "a7 Kg7 a8=Q Kf6", "a7, after which a pawn promotes: 1. a7"),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w", "Ra8#", "a back-rank mate in 1: 1. Ra8#."),
        ("6k1/8/6K1/8/8/8/8/R7 w", "Ra8#", "mate in 1: 1. Ra8#."),
    ] {
        let text = describe(fen, moves).unwrap_or_default();
        assert!(text.starts_with(words), "{fen}: {text}");
    }
}

#[test]
fn two_motifs_of_one_move_share_a_sentence() {
    let fen = "r1b1kr2/ppp3Qp/2nbpn2/1B3p2/3P4/2N2N2/PqPB1PPP/R4RK1 w";
    let text = describe(fen, "d5 Rf7 dxc6 Rxg7 cxb7+ Qxb5 bxc8=Q+ Rxc8 Nxb5 a6").unwrap();
    assert!(text.ends_with("against the king, and is a fork of rook and bishop."), "{text}");
}

#[test]
fn a_pattern_that_wins_nothing_is_not_named() {
    for (fen, moves) in [
        // The forking knight is taken.
        ("r3k3/8/1b6/3N4/8/8/8/4K3 w", "Nc7+ Bxc7 Ke2"),
        // The skewer only trades rooks.
        ("8/8/8/3kr3/8/8/8/R4K2 w", "Ra5+ Kd4 Rxe5 Kxe5 Ke2"),
        // The line stops before the recapture.
        ("4k3/8/4p3/3n4/8/2N5/8/4K3 w", "Nxd5"),
    ] {
        assert_eq!(describe(fen, moves), None, "{fen}");
    }
}

#[test]
fn what_a_tactic_claims_is_on_the_board() {
    let mut found = 0;
    for plies in (0..8).map(random_game) {
        for window in plies.windows(10) {
            let line = Variation::new(&window[0].0, window.iter().map(|ply| ply.1));
            let Some(tactic) = Tactic::gain(&line) else { continue };
            let (side, end) = (line.attacker(), tactic.line.end());
            let lead =
                |at: &crate::chess::Position| at.points(side) as i32 - at.points(!side) as i32;
            assert!(tactic.points() > 0);
            assert_eq!(tactic.points(), lead(end) - lead(line.position(0)));
            assert!(tactic.describe(&English).starts_with(&tactic.san(&English, 0)));
            found += 1;
        }
    }
    assert!(found > 100, "{found}");
}

#[test]
fn a_pawn_that_is_offered_is_a_gambit() {
    let italian = "r1bqkb1r/pppp1ppp/2n2n2/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq";
    assert!(line(italian, "Ng5 d5 exd5 Na5").has_gambit(Color::Black));
    // The pawn is under attack before the other side moves.
    assert!(!line("4k3/p7/8/4p3/8/8/8/4K1N1 w", "Nf3 a6 Nxe5 Ke7").has_gambit(Color::Black));
}

#[test]
fn a_piece_that_was_safe_and_is_offered_is_a_sacrifice() {
    let fen = "4k3/8/8/8/2np4/8/4KP2/4R3 w";
    assert!(line(fen, "Kf1+ Ne3+ fxe3").has_sacrifice(Color::Black, 1));
    assert!(!line(fen, "Kf1+ Ne3+ fxe3").has_sacrifice(Color::Black, 2));
    // A piece that is attacked may as well sell itself dearly.
    assert!(!line(fen, "Rc1 Ne3 fxe3").has_sacrifice(Color::Black, 1));
}

#[test]
fn a_rook_is_not_won_while_the_knight_that_took_it_still_hangs() {
    let is_won = |moves| line("r4rk1/p1N3pp/8/8/8/8/6PP/7K w", moves).winning_part().is_some();
    let stays = "Nxa8 h6 h3 g6 g3 Kg7 Kg2 Kg8 Kh2 Kg7 h4 Kg8 Kh3 Kg7";
    assert_eq!([stays, "Nxa8 h6 Nc7 g6 Nb5 Kg7"].map(is_won), [false, true]);
}
