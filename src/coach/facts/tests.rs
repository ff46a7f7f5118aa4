use super::*;
use crate::chess::testing::random_game;
use crate::coach::analyst::Analysis;
use crate::coach::eval::Eval;
use crate::coach::tactics::English;
use crate::coach::tactics::testing::line;

const ITALIAN: &str = "r1bqr1k1/ppp2ppp/2np1n2/2b1p1B1/2B1P3/2NP1N2/PPP2PPP/R2Q1RK1";
const OPEN: &str = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/2N5/PPPP1PPP/R1BQKBNR w KQkq";

fn branch(line: Variation) -> Branch {
    Branch::of(Analysis { eval: Eval::Centipawns(0), line }, None)
}

/// What `detectors` say of the first of `moves`.
fn said(detectors: &[Detector], fen: &str, moves: &str) -> Vec<String> {
    branch(line(fen, moves)).facts(0, detectors).iter().map(|fact| fact.words(&English)).collect()
}

fn assert_found(detectors: &[Detector], cases: &[(&str, &str, &str)]) {
    for (fen, moves, words) in cases {
        let said = said(detectors, fen, moves);
        assert!(said.iter().any(|found| found == words), "{moves} in {fen}: {said:?}");
    }
}

#[test]
fn each_pattern_is_named() {
    assert_found(
        PATTERNS,
        &[
            ("r3k3/8/8/3N4/8/8/8/4K3 w", "Nc7+ Kd7 Nxa8 Kc6", "is a fork of king and rook"),
            (
                "4k3/8/4q3/8/8/8/5K2/R7 w",
                "Re1 Qxe1+ Kxe1 Kd7",
                "is a pin of the queen on e6 to the king",
            ),
            (
                "4k3/8/3p4/4n3/8/8/5P2/4RK2 w",
                "f4 Kd7 fxe5 dxe5",
                "uses the pin of the knight on e5 to the king",
            ),
            ("8/8/8/3k3q/8/8/8/R3K3 w", "Ra5+ Kd4 Rxh5 Ke4", "is a skewer of king and queen"),
            (
                "3q2k1/5pp1/7p/8/8/3B4/8/3R2K1 w",
                "Bh7+ Kxh7 Rxd8 Kg6",
                "is a discovered attack on the queen on d8",
            ),
            (
                "4k2r/7p/6p1/4N2Q/8/8/8/4K3 w",
                "Nxg6 hxg6 Qxh8+ Ke7",
                "lures the pawn on h7 away from shielding the rook on h8",
            ),
            ("4k3/8/8/8/8/6P1/5P1b/5K2 w", "Kg2 Bxg3 Kxg3 Ke7", "traps the bishop on h2"),
            (
                "rn1qkb1r/ppp2ppp/5n2/4p3/2B1P3/5Q2/PPP2PPP/RNB1K2R w KQkq",
                "Qb3 Qe7 Qxb7",
                "is a double attack on b7 and f7",
            ),
        ],
    );
}

#[test]
fn a_piece_that_is_simply_taken_forks_and_pins_nothing() {
    assert_eq!(said(PATTERNS, "r3k3/8/1b6/3N4/8/8/8/4K3 w", "Nc7+ Bxc7 Ke2"), [""; 0]);
    assert_eq!(said(FORCING, "3qk3/8/5n1p/8/8/8/8/2B1K3 w", "Bg5 hxg5"), [""; 0]);
}

#[test]
fn what_a_move_forces_is_named() {
    let [white, black] = ["w", "b"].map(|side| format!("{ITALIAN} {side}"));
    assert_found(
        &[FORCING, CONCESSIONS].concat(),
        &[
            (&white, "Nd5 a6", "attacks the pinned knight on f6"),
            (&black, "Bg4 a3", "is a pin of the knight on f3 to the queen"),
            (&black, "h6 Bh4", "kicks the bishop on g5"),
            (
                "r1b1k2r/ppppqp1p/5np1/8/2B5/8/PPP2PPP/R1BQ1RK1 w k",
                "Bh6 d6",
                "keeps the king from castling",
            ),
            ("7k/8/P7/8/8/8/8/4K3 w", "a7 Kg7 a8=Q Kf6", "gets the a-pawn through to promote"),
        ],
    );
}

#[test]
fn an_attack_is_uncovered_only_if_a_line_is_opened() {
    let attack = |fen, moves| said(&[tempo::attacks_a_pawn], fen, moves);
    assert_eq!(
        attack("6k1/8/8/3p4/8/3B4/8/3R2K1 w", "Be2 Kf8"),
        ["uncovers an attack on the pawn on d5"]
    );
    let doubled = attack("3r2k1/8/8/3p4/8/8/3R4/R5K1 w", "Rad1 Kf8");
    assert_eq!(doubled, ["backs up the attack on the pawn on d5"]);
}

#[test]
fn a_piece_that_is_paid_for_on_another_square_is_only_traded() {
    let takes = |moves| said(&[capture::takes], "1k6/8/8/8/4n1p1/3Q1N2/4B3/6K1 w", moves);
    assert_eq!(takes("Qxe4 Kc7 Nd4 Kd6"), ["takes the knight on e4"]);
    assert_eq!(takes("Qxe4 gxf3 Bxf3 Kc7"), ["only trades pieces"]);
}

#[test]
fn merits_are_named() {
    assert_found(
        &[MERITS, UPKEEP].concat(),
        &[
            (
                "rnbqkbnr/ppp2ppp/4p3/3p4/3P4/4P3/PPP2PPP/RNBQKBNR b KQkq",
                "c5 c3",
                "strikes at the centre",
            ),
            ("r4rk1/pp3ppp/2n5/8/8/2N5/PP3PPP/R4RK1 w", "Rad1 a6", "takes the open d-file"),
            ("6k1/pp3ppp/8/8/8/8/5PPP/2R3K1 w", "Rc7 b6", "invades the seventh rank"),
            ("1k6/1r6/8/1p6/7R/8/5PPK/8 w", "Rb4 Kc7", "blockades the passed pawn on b5"),
            ("8/5pk1/8/8/8/8/5P2/6K1 w", "Kg2 Kg6", "activates the king"),
            (OPEN, "Nf3 Nf6", "develops the knight"),
            ("6k1/8/8/8/4p3/3p4/5P2/6K1 w", "f3 Kf7", "undermines the pawns on e4 and d3"),
        ],
    );
}

#[test]
fn faults_are_named() {
    assert_found(
        FAULTS,
        &[
            (OPEN, "Nge2 Nf6 a3", "shuts in the bishop on f1"),
            (OPEN, "Ke2 Nf6 a3", "gives up the right to castle"),
            (OPEN, "Nh3 Nf6 a3", "puts the knight on the rim"),
            (OPEN, "a4 Nf6 d3", "spends time on a wing pawn"),
        ],
    );
}

#[test]
fn any_line_can_be_described_and_a_gain_is_on_the_board() {
    let mut gains = 0;
    for plies in (0..6).map(random_game) {
        for window in plies.windows(10) {
            let branch = branch(Variation::new(&window[0].0, window.iter().map(|ply| ply.1)));
            for fact in
                branch.facts(0, &[PATTERNS, FORCING, CONCESSIONS, MERITS, UPKEEP, FAULTS].concat())
            {
                assert!(!fact.words(&English).contains(['%', '&']));
            }
            let Some(gain) = material::Gain::soon(&branch) else { continue };
            assert_eq!(gain.trade.points(), branch.line.gain_at(gain.end));
            gains += 1;
        }
    }
    assert!(gains > 50, "{gains}");
}
