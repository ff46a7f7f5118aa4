//! What OpenBench asks of the program.

use std::collections::HashSet;
use std::io::Write;
use std::process::Command;

use rokade::chess::{Game, Position};

use crate::process::{PROGRAM, Rokade, assert_says, run};

fn with_arguments(arguments: &[&str]) -> Vec<String> {
    Rokade::start_with(Command::new(PROGRAM).args(arguments)).finish()
}

fn fens(output: &[String]) -> Vec<&str> {
    output.iter().map(|line| line.strip_prefix("info string genfens ").expect(line)).collect()
}

#[test]
fn genfens_makes_distinct_open_games_that_the_seed_decides() {
    let output = with_arguments(&["genfens 30 seed 7 book None ", "quit"]);
    assert_eq!(HashSet::<_>::from_iter(fens(&output)).len(), 30);
    for fen in fens(&output) {
        assert_eq!(fen.split(' ').count(), 6);
        assert_eq!(Game::new(Position::from_fen(fen).unwrap()).outcome(), None);
    }
    assert_eq!(run("genfens 30 seed 7\nquit"), output);
    assert_ne!(run("genfens 30 seed 8"), output);
}

#[test]
fn genfens_starts_from_a_book_or_says_why_not() {
    let from = |contents: &str| {
        let mut book = tempfile::NamedTempFile::new().unwrap();
        book.write_all(contents.as_bytes()).unwrap();
        run(format!("genfens 2 book {} plies 0", book.path().display()))
    };
    let lopsided = "4k3/8/8/8/8/8/8/Q3K3 w - - 0 1";
    assert_eq!(fens(&from(lopsided)), [lopsided; 2]);
    assert_says(&from("7k/6Q1/6K1/8/8/8/8/8 b"), "every game from the book is over");
    assert_says(&from("\n1. e4 e5"), "line 2: ");
    assert_says(&run("genfens 1 book absent.epd"), "absent.epd: there is no such file");
}

#[test]
fn genfens_takes_a_pgn_book_and_fails_on_a_bad_one() {
    let folder = tempfile::tempdir().unwrap();
    let from = |name: &str, contents: &str| {
        let path = folder.path().join(name);
        std::fs::write(&path, contents).unwrap();
        let request = format!("genfens 1 book {} plies 0", path.display());
        let output = Command::new(PROGRAM).args([&request, "quit"]).output().unwrap();
        (output.status.code(), String::from_utf8(output.stdout).unwrap())
    };
    let sicilian =
        "info string genfens rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2\n";
    assert_eq!(from("a.PGN", "1. e4 c5 *"), (Some(0), sicilian.into()));
    assert_eq!(from("b", "[Event \"?\"]\n\n1. e4 c5 *"), (Some(0), sicilian.into()));
    let (status, output) = from("c.pgn", "1. e4 c5 *\n1. e4 Ke3 *");
    assert!(status == Some(1) && output.contains("line 2: Ke3 is not legal"), "{output}");
}

#[test]
fn quit_ends_a_long_genfens_after_a_batch() {
    let output = run("genfens 1000000000 plies 0\nquit");
    assert_eq!(fens(&output[..output.len() - 1]).len(), 1000);
    assert_says(&output, "it was stopped");
}

#[test]
fn an_argument_that_is_no_command_is_a_usage_error() {
    let output = Command::new(PROGRAM).arg("paly").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("'paly'"));
}

#[cfg(not(feature = "tune"))]
#[test]
fn spsa_names_the_feature_that_it_needs() {
    assert_says(&with_arguments(&["spsa"]), "--features tune");
}

#[cfg(feature = "tune")]
#[test]
fn spsa_lists_options_as_the_handshake_declares_them() {
    let (list, handshake) = (with_arguments(&["spsa"]), run("uci"));
    assert!(list.len() > 50);
    for line in list {
        let [name, "int", value, min, max, step, "0.002"] = Vec::from_iter(line.split(", "))[..]
        else {
            panic!("{line}")
        };
        let [least, now, most, step] = [min, value, max, step].map(|x| x.parse::<f64>().unwrap());
        assert!((least..=most).contains(&now) && step >= 0.5, "{line}");
        assert_says(&handshake, &format!("{name} type spin default {value} min {min} max {max}"));
    }
}
