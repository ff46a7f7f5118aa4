mod reasons;

use super::annotate::annotate;
use super::*;
use crate::chess::Color;
use crate::chess::testing::game;
use crate::coach::analyst::{Analysis, Analyst};
use crate::coach::crew::Crew;
use crate::coach::eval::Eval;
use crate::coach::tactics::English;
use crate::coach::tactics::testing::line;
use crate::record::{GameTree, PgnReader};

const NODES: u64 = 4000;

fn read(pgn: &str) -> GameTree {
    PgnReader::new(pgn.as_bytes()).next().unwrap().unwrap()
}

fn review(game: &GameTree) -> Review {
    MainLine::of(game)
        .review(&mut Analyst::new().unwrap(), &Crew::default(), NODES, |_| true)
        .unwrap()
}

fn annotated(pgn: &str) -> String {
    let mut game = read(pgn);
    let review = review(&game);
    annotate(&mut game, &review);
    game.to_string()
}

/// The error in the last of `moves`.
fn last_error(fen: &str, moves: &str) -> Option<Box<BadMove>> {
    review(&read(&format!("[FEN \"{fen}\"]\n{moves} *"))).moves.pop().unwrap().error
}

#[test]
fn errors_are_graded_and_explained() {
    for (fen, moves, grade, words) in [
        (
            "2q1k3/5ppp/8/8/8/3B4/5PPP/3Q2K1 w",
            "Bc4",
            Grade::Mistake,
            "This leaves the bishop on c4 hanging: Qxc4 takes it.",
        ),
        (
            "r3k3/pp3ppp/1b6/3N4/8/8/PP3PPP/5RK1 b",
            "Bd4",
            Grade::Mistake,
            "This takes the guard off c7, allowing Nc7+, a fork of king and rook, winning a rook.",
        ),
        (
            "r1bqkbnr/pppp1ppp/2n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R w KQkq -",
            "Bxc6 h6",
            Grade::Blunder,
            "This misses the recapture: ",
        ),
        ("7k/8/6K1/8/8/8/8/5Q2 w", "Qf7", Grade::Blunder, "ends the game in a draw by stalemate."),
        // The rest happen in decided games, where the curve is flat.
        (
            "rr4k1/pppq1ppp/2nb1n2/8/8/8/5PPP/3Q2K1 w",
            "Qh5",
            Grade::Blunder,
            "leaves the queen on h5 hanging",
        ),
        (
            "6k1/5ppp/8/8/8/8/1Q6/R3K2R w",
            "Kd2",
            Grade::Inaccuracy,
            "This misses a back-rank mate in 1: ",
        ),
        ("1r4k1/p4ppp/2n5/q7/8/8/5PPP/2R3K1 w", "Rxc6", Grade::Inaccuracy, "mate in 1"),
    ] {
        let error = last_error(fen, moves).unwrap_or_else(|| panic!("{fen}: no error"));
        let text = error.explain(&English);
        assert!(text.contains(words) && error.grade >= grade, "{fen}: {}. {text}", error.grade);
    }
}

#[test]
fn a_queen_is_lost_although_the_winner_gives_a_knight_back() {
    let fen = "rr4k1/pppq1ppp/2nb1n2/8/8/8/5PPP/3Q2K1 w";
    let played = line(fen, "Qh5 Nxh5 h3 Nf4 g3 Qxh3 gxf4 Bxf4");
    let choice = Choice {
        game: game(fen, ""),
        mv: played.mv(0).unwrap(),
        previous: None,
        before: Analysis { eval: Eval::Centipawns(-1400), line: line(fen, "Kh1 h6") },
        after: Analysis { eval: Eval::Centipawns(-1900), line: played.from(1) },
    };
    assert_eq!(choice.grade(), Some(Grade::Blunder));
}

#[test]
fn a_won_game_that_stays_won_has_no_error() {
    // The mate takes one move longer.
    assert!(last_error("7R/1p4p1/p1p1Q2q/4P2k/1P1P4/2P5/P5PP/6K1 w", "Rxh6+").is_none());
    // A free knight is left where it is.
    assert!(last_error("6k1/5ppp/8/n7/8/8/3Q1PPP/2RR2K1 b", "h6 h3").is_none());
}

#[test]
fn the_costliest_changes_of_the_lead_are_the_turning_points() {
    // Each move from the third on leaves a queen to be taken, or fails to take one.
    let review = review(&read("1. e4 e5 2. Nf3 Qh4 3. a3 a6 4. b3 a5 5. c3 b6 *"));
    let errors = Vec::from_iter(review.moves.iter().filter_map(|mv| mv.error.as_deref()));
    let (turns, others): (Vec<_>, Vec<_>) = errors.iter().partition(|error| error.is_turning_point);
    assert!(turns.len() == 3 && others.len() > 2);
    assert!(turns.iter().all(|error: &&BadMove| error.grade == Grade::Blunder));
}

#[test]
fn a_rated_player_is_told_how_many_avoid_an_elementary_error() {
    let rated = |tags| annotated(&format!("{tags}1. e4 e5 2. Nf3 Qh4 3. a3 *")).replace('\n', " ");
    assert!(rated("[WhiteElo \"1500\"]\n").contains(" in 10 avoid this."));
    assert!(!rated("[WhiteElo \"?\"]\n").contains("avoid"));
}

#[test]
fn a_sound_sacrifice_is_praised() {
    let pgn = "[WhiteElo \"800\"]\n[FEN \"r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1 w - - 1 20\"]\n20. Qd8+ *";
    let once = annotated(pgn);
    let words = once.replace('\n', " ");
    assert!(words.contains("Qd8+ $1") && words.contains("Good move. The idea is"), "{once}");
    assert_eq!(annotated(&once), once);
}

#[test]
#[ignore = "needs ../shared and xz"]
fn shared_people_find_the_best_move_as_often_as_is_said() {
    // For a small, a middling and a large chance: the positions, the chances' sum, and the finds.
    let (mut groups, mut analyst) = ([[0.0_f32; 3]; 3], Analyst::new().unwrap());
    for (index, played) in crate::chess::testing::peoples_games().into_iter().enumerate() {
        let (ply, mut game) = (index * 7 % played.moves.len(), crate::chess::Game::default());
        played.moves[..ply].iter().for_each(|&mv| game.play(mv));
        let best = analyst.analyse(&game, NODES).line.mv(0).unwrap();
        let mover =
            crate::engine::Mover { rating: played.ratings[ply % 2], is_blitz: played.is_blitz };
        let chance = people::Chance::of(&game, mover, best);
        let group = &mut groups[usize::from(chance.0 >= 0.15) + usize::from(chance.0 >= 0.55)];
        let is_found = played.moves[ply] == best;
        *group = [group[0] + 1.0, group[1] + chance.0, group[2] + f32::from(is_found)];
    }
    for [count, said, found] in groups {
        println!("{count} positions: {:.3} said, {:.3} found", said / count, found / count);
        assert!(count > 200.0 && (said - found).abs() < 0.08 * count);
    }
}

#[test]
fn a_mating_sacrifice_and_a_forced_move_are_no_errors() {
    assert!(last_error("4r2k/6pp/7N/3Q4/8/8/8/7K w", "Qg8+").is_none());
    assert!(last_error("4r2k/6pp/7N/3Q4/8/8/8/7K w", "Qg8+ Rxg8").is_none());
}

#[test]
fn the_annotators_work_is_kept_and_a_second_review_changes_nothing() {
    let pgn = "{Intro} 1. e4 {[%eval 9.9] [%clk 0:05:00]} e5 2. Bc4 (2. f4 {bold}) Nc6 3. Qh5 $5 \
               Nf6 {Oops. Mistake.} 4. Qxf7# 1-0";
    let once = annotated(pgn);
    assert_eq!(annotated(&once), once);
    let words = Vec::from_iter(once.split_whitespace()).join(" ");
    assert!(words.contains(
        "Nf6 $4 { Oops. Mistake. } { [%eval #1] Blunder. This ignores the threat of mate"
    ));
    assert_eq!(words.matches("[%eval ").count(), 7, "{once}");

    let (mut cleared, mut original) = (read(&once), read(pgn));
    for game in [&mut cleared, &mut original] {
        remove_review(game);
        Color::ALL.iter().for_each(|side| game.remove_tag(&format!("{side}Accuracy")));
        ["ECO", "Opening"].iter().for_each(|name| game.remove_tag(name));
    }
    assert_eq!(cleared.to_string(), original.to_string());
    assert!(cleared.to_string().contains("[%clk 0:05:00]"));
}

#[test]
fn what_the_user_adds_to_a_review_outlives_the_next() {
    let pgn = "1. f3 $2 {mine [%eval -1] Mistake. Better was e4. [%rokade 2 e4 2] too} (1. e4 e5 {why?}) *";
    let mut game = read(pgn);
    remove_review(&mut game);
    assert!(game.to_string().ends_with("1. f3 { mine too } ( 1. e4 e5 { why? } ) *\n"), "{game}");
}

#[test]
fn the_mark_of_an_error_stands_before_any_praise() {
    for (mark, glyphs) in [("!?", "$4 $5"), ("!!", "$4 $3"), (" $7 $2", "$4 $7 $2"), ("?", "$2")] {
        let once = annotated(&format!("1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6{mark} 4. Qxf7# 1-0"));
        assert!(once.replace('\n', " ").contains(&format!("Nf6 {glyphs} {{")), "{once}");
        assert_eq!(annotated(&once), once);
    }
}

#[test]
fn a_null_move_gets_a_score_but_no_verdict() {
    let review = review(&read("1. e4 -- 2. d4 *"));
    assert_eq!(review.moves.len(), 3);
    assert_eq!(review.summary(Color::Black), "no moves");
}
