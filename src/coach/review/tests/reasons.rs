//! Which reason an error gets.

use super::*;
use crate::coach::review::reason::Reason;
use crate::coach::tactics::testing::line;

#[test]
fn a_reason_is_what_the_two_lines_do_not_share() {
    for (fen, mv, wanted, unwanted) in [
        // Both moves take the knight.
        (
            "1k1r3r/ppp2ppp/2nbpq2/1N3b2/1PNP3P/2P1n1P1/P3BP2/R2Q1RK1 w",
            "fxe3",
            "g3",
            "hanging knight",
        ),
        // Both moves lose the queen.
        ("7k/5Q2/8/3p2pq/5K2/2P1P1P1/PP3P1r/3R1R2 w", "Kf5", "", "hanging"),
        // The bishop that takes the queen is taken back in the end.
        (
            "1k1r3r/ppp2ppp/2nbpq2/1N1n1b2/2NP3P/2P1B1P1/PP2BP2/R2Q1RK1 w",
            "b4",
            "trapped",
            "wins a bishop:",
        ),
        // The pawn that attacks a knight has no deeper idea.
        ("rnbqkbnr/pp1p1ppp/8/2p5/3P4/2P5/PP3PPP/RNBQKBNR b KQkq", "Nc6", "", "lures"),
    ] {
        let game = read(&format!("[FEN \"{fen}\"]\n{mv} *"));
        let review =
            MainLine::of(&game).review(&mut Analyst::new().unwrap(), DEFAULT_NODES, |_| true);
        let error = review.unwrap().moves.remove(0).error;
        let text = error.map(|error| error.explain(&English)).unwrap_or_default();
        assert!(text.contains(wanted) && !text.contains(unwanted), "{fen}: {text}");
    }
}

#[test]
fn pawns_do_not_account_for_a_large_loss() {
    let fen = "rn1k2nr/ppp2Qpp/3p4/2b1p3/2B1P2q/2N4b/PPPP1PPP/R1B2RK1 b";
    let better = "Qg4 Qf8+ Kd7 Qf5+ Qxf5 exf5 Bxf5 d3 Nc6 a3 a6 b3 b6";
    let played = "Nh6 Qxg7 Qg4 Qxg4 Bxg4 h3 Bd7 a3 a6 b3 Nc6 Rb1 b6";
    for (before, after) in [(-640, 120), (-590, 30)] {
        let choice = choice(fen, (played, after), (better, before));
        let reasons = Analyst::new().unwrap().reasons(&choice, DEFAULT_NODES).list;
        let is_threat = |reason| matches!(reason, &Reason::MissesThreat(_));
        assert!(reasons.iter().any(is_threat), "{before}: {reasons:?}");
    }
}

#[test]
fn a_position_gets_the_same_reason_alone_and_in_its_game() {
    let review = review(&read("1. e4 e5 2. Nf3 f6 3. Nxe5 fxe5 4. Qh5+ g6 5. Qf3 Qh4 6. g4 Bc5 *"));
    let errors = Vec::from_iter(review.moves.iter().filter_map(|mv| mv.error.as_deref()));
    let with_a_past = |error: &&&Error| error.choice.previous.is_some_and(|mv| !mv.is_capture());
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
    let game = crate::chess::Game::new(*line.position(0));
    let kind = |lead| {
        let analysis = Analysis { eval: Eval::Centipawns(lead), line: line.clone() };
        draw::Draw::of(&game, &analysis).map(|draw| draw.kind)
    };
    assert_eq!([kind(0), kind(-300)], [Some(draw::DrawKind::Perpetual), None]);
}

/// The choice between two lines, each with White's lead. No search has a say in it.
fn choice(fen: &str, played: (&str, i32), better: (&str, i32)) -> Choice {
    let [(moves, after), before] =
        [played, better].map(|(moves, lead)| (line(fen, moves), Eval::Centipawns(lead)));
    Choice {
        game: crate::chess::Game::new(*moves.position(0)),
        mv: moves.mv(0).unwrap(),
        previous: None,
        before: Analysis { eval: before.1, line: before.0 },
        after: Analysis { eval: after, line: moves.rest() },
    }
}

/// The reasons that the lines of `choice` give by themselves.
fn reasons(choice: &Choice) -> String {
    let mut all = choice.forcing_reasons();
    all.extend(choice.slow_reasons(&all));
    all.extend(choice.quiet_reasons());
    choice.select(all).list.iter().map(|reason| choice.word(reason, "This", &English)).collect()
}

#[test]
fn a_quiet_reason_must_be_of_the_size_of_the_loss() {
    let french = "rnbqkbnr/ppp2ppp/4p3/3pP3/3P4/8/PPP2PPP/RNBQKBNR b KQkq";
    let with_loss = |loss| reasons(&choice(french, ("a6 c3 h6 a3", loss), ("c5 c3 h6 a3", 0)));
    assert_eq!(
        [with_loss(100), with_loss(600)],
        ["This misses c5, which strikes at the pawn on d4.", ""]
    );
}

#[test]
fn the_order_of_moves_and_a_prevented_reply_are_reasons() {
    let fen = "6k1/pp3ppp/5n2/8/4P3/5P2/PP4PP/4B1K1 w";
    for (played, better, words) in [
        ("e5 Nd5 a3 a6", "a3 a6 b3 b6", "This allows 1... Nd5, which the better move prevents."),
        (
            "b4 a6 h3 h6",
            "a4 a6 b4 h6",
            "This comes too soon, since a4 should be first: 1. a4 a6 2. b4.",
        ),
    ] {
        let choice = choice(fen, (played, -200), (better, 0));
        let all = choice.quiet_reasons().into_iter();
        let all = Vec::from_iter(all.map(|found| choice.word(&found.0, "This", &English)));
        assert!(all.contains(&words.into()), "{all:?}");
    }
}

#[test]
fn in_a_won_game_a_quiet_reason_accounts_for_a_larger_fall() {
    let french = "rnbqkbnr/ppp2ppp/4p3/3pP3/3P4/8/PPP2PPP/RNBQKBNR b KQkq";
    let is_given = |lead| {
        !reasons(&choice(french, ("a6 c3 h6 a3", lead + 400), ("c5 c3 h6 a3", lead))).is_empty()
    };
    assert_eq!([-200, 300].map(is_given), [false, true]);
}

#[test]
fn a_hanging_pawn_is_missed_even_if_the_better_line_gives_one_back() {
    let (fen, better) = ("7k/p7/3p4/8/1p6/8/P6P/3R3K w", "Rxd6 Kg7 Kg2 Kf7 a3 bxa3 Kf3 Ke7");
    let spared = |played| choice(fen, (played, 0), (better, 150)).spared_pawn().is_some();
    assert_eq!(["Rc1 Kg7 Kg2 Kf7", "Kg2 Kg7 Rxd6 Kf7"].map(spared), [true, false]);
}

#[test]
fn a_perpetual_check_is_a_reason_only_if_it_spoils_a_lead() {
    let (fen, played) = ("6k1/6p1/8/8/8/q7/1r6/4Q2K b", "Rb3 Qe8+ Kh7 Qh5+ Kg8 Qe8+ Kh7 Qh5+");
    let names_it =
        |lead| reasons(&choice(fen, (played, 0), ("Qf8 Kg1", lead))).contains("perpetual");
    assert_eq!([-60, -500].map(names_it), [false, true]);
}

#[test]
fn a_piece_that_the_defender_offers_is_won_only_if_the_scores_agree() {
    let fen = "rnbq1rk1/1p1p1pp1/p1p2n1p/8/1bBPP2B/2N2Q2/PP3PPP/R3K1NR b KQ";
    let (played, better) = ("Re8 Nge2 d6 O-O Be6", "g5 Bxg5 hxg5 Nge2 d6 O-O Be6 a3 Ba5");
    let is_won = |lead| reasons(&choice(fen, (played, 40), (better, lead))).contains("a bishop");
    assert_eq!([-40, -400].map(is_won), [false, true]);
}

#[test]
fn a_piece_that_is_thrown_in_later_is_no_error_in_a_lost_game() {
    let fen = "2k1r3/2p2p2/p3r2p/1pQRP3/1P6/5NP1/1K6/6R1 b";
    let played = ("c6 Rd6 Rxd6 Qxd6 Re7 Qxe7 h5 Qxf7", 1490);
    assert_eq!(choice(fen, played, ("Kb7 Rc1 Rc8", 1200)).grade(), None);
}

#[test]
fn a_missed_trade_does_not_explain_a_lost_game() {
    let fen = "r2q2k1/5ppp/8/8/8/8/5PPP/1R1Q2K1 w";
    let (kept, trade) = ("Qe2 h6 h3 g6 g3 Kg7 Kg2 Kg8", "Qxd8+ Rxd8 h3 h6 g3 g6 Kg2 Kg7");
    let names_it = |lead| reasons(&choice(fen, (kept, lead), (trade, 0))).contains("a trade of");
    assert_eq!([-250, -500].map(names_it), [true, false]);
}

#[test]
fn a_capture_that_both_lines_make_is_not_missed() {
    let fen = "r4n2/6pk/4R3/5nPp/7P/7B/8/2K4R b";
    let played = ("Nxe6 Bxf5+ g6 Bxe6 Rf8 Kb2 Kg7", 470);
    let text = reasons(&choice(fen, played, ("Ng3 Rhe1 Nxe6 Bxe6 Rf8 Kb2 Kg6", -100)));
    assert!(text.starts_with("This allows Bxf5+, a fork of king and knight."), "{text}");
}

#[test]
fn a_hint_and_a_puzzle_give_positional_reasons() {
    use crate::coach::advice::Coach;
    let fen = "rnbqkbnr/ppp2ppp/4p3/3pP3/3P4/8/PPP2PPP/RNBQKBNR b KQkq - 0 3";
    let (start, mut coach) = (line(fen, "c5"), Coach::new().unwrap());
    let game = crate::chess::Game::new(*start.position(0));
    let hints = [0; 3].map(|_| coach.hint(&game, start.mv(0)).describe(&English));
    assert!(hints[2].contains("strikes at the pawn on d4"), "{hints:?}");

    // Only the king's way forward wins, and no tactic is in sight.
    let source = read("[FEN \"8/8/4k3/8/8/3KP3/8/8 w\"]\n1. e4 *");
    let choice = choice("8/8/4k3/8/8/3KP3/8/8 w", ("e4 Ke5", 0), ("Ke4 Kd6", 900));
    let reasons = reason::Reasons { list: Vec::new(), suffice: false };
    let error =
        Error { choice, grade: Grade::Blunder, reasons, chance: None, is_turning_point: false };
    let puzzle = puzzles::puzzle(&mut coach.analyst, &source, &error.choice.game, &error, NODES);
    let text = puzzle.unwrap().to_string().replace('\n', " ");
    assert!(text.contains("It brings the king nearer the centre."), "{text}");
}
