//! Which reason an error gets.

use super::*;
use crate::chess::Game;
use crate::coach::advice::Coach;
use crate::coach::analyst::Analysis;
use crate::coach::eval::Eval;
use crate::coach::facts::draw::{Draw, DrawKind};
use crate::coach::tactics::testing::line;

#[test]
fn a_reason_is_what_the_two_lines_do_not_share() {
    for (fen, mv, unwanted) in [
        // Both moves take the knight.
        ("1k1r3r/ppp2ppp/2nbpq2/1N3b2/1PNP3P/2P1n1P1/P3BP2/R2Q1RK1 w", "fxe3", "hanging knight"),
        // Both moves lose the queen.
        ("7k/5Q2/8/3p2pq/5K2/2P1P1P1/PP3P1r/3R1R2 w", "Kf5", "hanging"),
        // The bishop that takes the queen is taken back in the end.
        ("1k1r3r/ppp2ppp/2nbpq2/1N1n1b2/2NP3P/2P1B1P1/PP2BP2/R2Q1RK1 w", "b4", "wins a bishop."),
        // White gives the second bishop of its own accord.
        ("r1bq1rk1/2p2pp1/1p5p/p3P3/2Bnn3/P4N2/3B1PPP/R2Q1RK1 w", "Nxd4", "winning two bishops"),
        // The pawn that attacks a knight has no deeper idea.
        ("rnbqkbnr/pp1p1ppp/8/2p5/3P4/2P5/PP3PPP/RNBQKBNR b KQkq", "Nc6", "lures"),
    ] {
        let text = last_error(fen, mv).map(|error| error.explain(&English)).unwrap_or_default();
        assert!(!text.contains(unwanted), "{fen}: {text}");
    }
}

#[test]
fn a_threat_that_stood_is_told_from_a_guard_that_leaves() {
    for (fen, mv, words) in [
        ("3r2k1/5pp1/7p/8/3N4/8/5PPP/1R4K1 w", "h3", "ignores the threat to the knight on d4"),
        ("3r2k1/5pp1/7p/8/1R1N4/7P/5PP1/6K1 w", "Rb7", "takes the guard off the knight on d4"),
    ] {
        let text = last_error(fen, mv).unwrap().explain(&English);
        assert!(text.contains(words), "{fen}: {text}");
    }
}

#[test]
fn a_position_gets_the_same_reason_alone_and_in_its_game() {
    let review = review(&read("1. e4 e5 2. Nf3 f6 3. Nxe5 fxe5 4. Qh5+ g6 5. Qf3 Qh4 6. g4 Bc5 *"));
    let errors = Vec::from_iter(review.moves.iter().filter_map(|mv| mv.error.as_deref()));
    let with_a_past = |error: &&&BadMove| error.choice.previous.is_some_and(|mv| !mv.is_capture());
    let mut pairs = Vec::new();
    for error in errors.iter().filter(with_a_past) {
        let position = error.choice.position();
        let alone = last_error(&position.fen(), &position.san(error.choice.mv));
        pairs.extend(alone.map(|alone| [alone.explain(&English), error.explain(&English)]));
    }
    assert!(pairs.len() > 1 && pairs.iter().all(|[alone, in_game]| alone == in_game), "{pairs:#?}");
}

#[test]
fn a_draw_is_named_by_its_cause() {
    let checks = "Qe8+ Kh7 Qe4+ Kg8 Qe8+ Kh7 Qe4+";
    for (fen, moves, words) in [
        ("6k1/pp4p1/7p/8/4Q3/2N5/PP3PPP/r4BK1 w - - 0 30", checks, "threefold repetition"),
        ("8/8/8/3k4/8/8/1P6/R3K3 w - - 99 90", "Ra2", "the fifty-move rule"),
        ("8/8/8/4k3/8/8/8/KR6 w - - 71 90", "Ka2", "the fifty-move rule: the count runs out"),
        ("8/8/8/3k4/8/8/8/R3K3 w", "Ra5+ Kc4 Rb5", "insufficient material: 2... Kxb5."),
    ] {
        let text = last_error(fen, moves).unwrap().explain(&English);
        assert!(text.contains(&format!("a draw by {words}")), "{fen}: {text}");
    }
}

#[test]
fn checks_without_end_are_a_perpetual_only_at_a_drawn_score() {
    let line = line("6k1/6p1/8/8/8/qr6/8/4Q2K w", "Qe8+ Kh7 Qh5+ Kg8 Qe8+ Kh7 Qh5+");
    let game = Game::new(*line.position(0));
    let kind = |lead| {
        let analysis = Analysis { eval: Eval::Centipawns(lead), line: line.clone() };
        Draw::of(&game, &analysis).map(|draw| draw.kind)
    };
    assert_eq!([kind(0), kind(-300)], [Some(DrawKind::Perpetual), None]);
}

/// The choice between two lines, each with White's lead.
fn choice(fen: &str, played: (&str, i32), better: (&str, i32)) -> Choice {
    let [(moves, after), before] =
        [played, better].map(|(moves, lead)| (line(fen, moves), Eval::Centipawns(lead)));
    Choice {
        game: Game::new(*moves.position(0)),
        mv: moves.mv(0).unwrap(),
        previous: None,
        before: Analysis { eval: before.1, line: before.0 },
        after: Analysis { eval: after, line: moves.from(1) },
    }
}

/// The reason that stands for `choice`.
fn reason(choice: &Choice) -> String {
    let reasons = Analyst::new().unwrap().reasons(choice, 5 * NODES);
    reasons.main().map(|claim| claim.describe(&English)).unwrap_or_default()
}

#[test]
fn a_quiet_reason_must_be_of_the_size_of_the_loss() {
    let french = "rnbqkbnr/ppp2ppp/4p3/3pP3/3P4/8/PPP2PPP/RNBQKBNR b KQkq";
    let with_loss = |loss: i32| reason(&choice(french, ("Qd7 c3 h6 a3", loss), ("c5 c3 h6 a3", 0)));
    assert_eq!(
        [with_loss(100), with_loss(900)],
        ["c5, which undermines the pawns on d4 and e5", ""]
    );
}

#[test]
fn a_piece_that_the_defender_need_not_offer_is_not_won() {
    let fen = "rnbq1rk1/1p1p1pp1/p1p2n1p/8/1bBPP2B/2N2Q2/PP3PPP/R3K1NR b KQ";
    let (played, better) = ("Re8 Nge2 d6 O-O Be6", "g5 Bxg5 hxg5 Nge2 d6 O-O Be6 a3 Ba5");
    let text = reason(&choice(fen, (played, 40), (better, -40)));
    assert!(!text.contains("wins"), "{text}");
}

#[test]
fn a_piece_that_is_thrown_in_later_is_no_error_in_a_lost_game() {
    let fen = "2k1r3/2p2p2/p3r2p/1pQRP3/1P6/5NP1/1K6/6R1 b";
    let played = ("c6 Rd6 Rxd6 Qxd6 Re7 Qxe7 h5 Qxf7", 1490);
    assert_eq!(choice(fen, played, ("Kb7 Rc1 Rc8", 1200)).grade(), None);
}

#[test]
fn a_capture_that_both_lines_make_is_not_missed() {
    let fen = "r4n2/6pk/4R3/5nPp/7P/7B/8/2K4R b";
    let played = ("Nxe6 Bxf5+ g6 Bxe6 Rf8 Kb2 Kg7", 470);
    let text = reason(&choice(fen, played, ("Ng3 Rhe1 Nxe6 Bxe6 Rf8 Kb2 Kg6", -100)));
    assert!(text.starts_with("Bxf5+") && text.contains("a fork of king and knight"), "{text}");
}

#[test]
fn a_pawn_that_falls_after_the_better_move_too_is_not_the_reason() {
    let fen = "rnbqkb1r/ppp1pppp/5n2/8/2pPP3/2N5/PP3PPP/R1BQKBNR b KQkq";
    let played = ("e6 Bxc4 Be7 Nf3 O-O O-O a6 a4", 30);
    let text = reason(&choice(fen, played, ("e5 Nf3 exd4 Nxd4 Bc5 Be3 O-O Be2", -60)));
    assert!(!text.is_empty() && !text.contains("c4"), "{text}");
}

#[test]
fn later_moves_show_that_a_stalemate_sacrifice_was_sound() {
    let pgn =
        "[FEN \"k7/5r1r/1QP2P2/6K1/8/8/8/8 w\"] 1. Kf5 Rxf6+ 2. Kxf6 Rh6+ 3. Kg7 Rh7+ 4. Kxh7 *";
    let (line, mut analyst) = (MainLine::of(&read(pgn)), Analyst::new().unwrap());
    let moves = line.review(&mut analyst, &Crew::default(), DEFAULT_NODES, |_| true).unwrap().moves;
    assert!(moves[0].error.is_some() && moves[1].error.is_none());
}

#[test]
fn helpers_change_no_result() {
    let game = read(
        "1. e4 e5 2. Nf3 f6 3. Nxe5 fxe5 4. Qh5+ g6 5. Qf3 Qh4 6. g4 Bc5 7. d4 Bxd4 8. c3 Bb6 *",
    );
    let [alone, helped] = [0, 3].map(|helpers| {
        let (crew, mut game) = (Crew::new(helpers, None), game.clone());
        let review =
            MainLine::of(&game).review(&mut Analyst::new().unwrap(), &crew, NODES, |_| true);
        annotate(&mut game, &review.unwrap());
        game.to_string()
    });
    assert_eq!(alone, helped);
}

#[test]
fn a_hint_gives_a_positional_reason() {
    let start = line("rnbqkbnr/ppp2ppp/4p3/3pP3/3P4/8/PPP2PPP/RNBQKBNR b KQkq - 0 3", "c5");
    let (game, mut coach) = (Game::new(*start.position(0)), Coach::new().unwrap());
    let hints = [0; 3].map(|_| coach.hint(&game, start.mv(0)).describe(&English));
    assert!(hints[0].contains("pawn break") && hints[2].contains("undermines"), "{hints:?}");
}

#[test]
fn a_threat_is_the_plain_capture_and_the_same_when_asked_again() {
    let mut coach = Coach::new().unwrap();
    for (fen, words) in [
        ("4r1k1/3b1ppp/8/8/8/8/4QPPP/4K3 w", "threatens Rxe2+"),
        ("8/8/4k3/8/2n5/8/1Q6/K7 w", "threatens Nxb2"),
    ] {
        let game = Game::new(crate::chess::testing::position(fen));
        let [first, second] = [0; 2].map(|_| coach.danger(&game).describe(&English));
        assert!(first.contains(words) && first == second, "{first}");
    }
}

#[test]
fn an_error_makes_a_puzzle_unless_every_move_loses() {
    let solutions = |fen: &str, mv: &str| {
        let settings =
            batch::Settings { nodes: NODES, threads: 1, puzzles: true, player: None, syzygy: None };
        let (game, mut analyst) =
            (read(&format!("[FEN \"{fen}\"] {mv} *")), Analyst::new().unwrap());
        let reviewed = batch::review(game, &mut analyst, &Crew::default(), &settings, &|_| {});
        assert!(reviewed.review.moves[0].error.is_some(), "{fen}");
        Vec::from_iter(reviewed.puzzles.iter().map(|puzzle| puzzle.tag("Avoid").is_some()))
    };
    assert_eq!(solutions("r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 w", "h3"), [false]);
    assert_eq!(solutions("2q1k3/5ppp/8/8/8/3B4/5PPP/3Q2K1 w", "Bc4"), [true]);
    assert_eq!(solutions("rr4k1/pppq1ppp/2nb1n2/8/8/8/5PPP/3Q2K1 w", "Qh5"), [false; 0]);
}
