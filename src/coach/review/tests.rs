use super::*;
use crate::chess::Color;
use crate::coach::tactics::English;
use crate::record::{GameTree, PgnReader};

const NODES: u64 = 4000;

fn read(pgn: &str) -> GameTree {
    PgnReader::new(pgn.as_bytes()).next().unwrap().unwrap()
}

fn review(game: &GameTree) -> Review {
    MainLine::of(game).review(&mut Analyst::new().unwrap(), NODES, |_| true).unwrap()
}

fn annotated(pgn: &str) -> String {
    let mut game = read(pgn);
    let review = review(&game);
    annotate(&mut game, &review);
    game.to_string()
}

/// The error in the last of `moves`.
fn last_error(fen: &str, moves: &str) -> Option<Box<Error>> {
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
            "This allows Nc7+, a fork of king and rook.",
        ),
        (
            "r1bqkbnr/pppp1ppp/2n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R w KQkq -",
            "Bxc6 h6",
            Grade::Blunder,
            "This misses the recapture: ",
        ),
        ("7k/8/6K1/8/8/8/8/5Q2 w", "Qf7", Grade::Blunder, "It is stalemate, a draw."),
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
    assert!(
        words.contains("Nf6 $4 { Oops. Mistake. } { [%eval #1] Blunder. This allows mate in 1")
    );
    assert_eq!(words.matches("[%eval ").count(), 7, "{once}");

    let (mut cleared, mut original) = (read(&once), read(pgn));
    for game in [&mut cleared, &mut original] {
        remove_review(game);
        Color::ALL.iter().for_each(|side| game.remove_tag(&format!("{side}Accuracy")));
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
