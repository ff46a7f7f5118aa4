//! What each command does.

use std::collections::HashSet;
use std::process::Command;

use crate::process::{PROGRAM, Rokade, assert_says, best_moves, field, run, starting_with};

const MATE_IN_ONE: &str = "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";

#[test]
fn every_default_of_the_handshake_is_accepted_in_silence() {
    let mut engine = Rokade::start();
    let handshake = engine.ask("uci", "uciok");
    assert_eq!(handshake[0], concat!("id name Rokade ", env!("CARGO_PKG_VERSION")));
    assert!(handshake[1].starts_with("id author "));
    // These two buttons have no default, and they answer that they have no file.
    let needs_no_file = |line: &&str| !line.contains("Save Hash") && !line.contains("Load Hash");
    for line in starting_with("option name ", &handshake).into_iter().filter(needs_no_file) {
        let name = line["option name ".len()..].split(" type ").next().unwrap();
        engine
            .send(format!("setoption name {name} value {}", field(line, "default").unwrap_or("")));
    }
    assert_eq!(engine.ask("isready", "readyok"), ["readyok"]);
}

#[test]
fn a_search_reports_every_field_and_plays_the_head_of_its_line() {
    let output = run("position startpos moves e2e4\ngo depth 6");
    let [.., last, best] = &output[..] else { panic!("{output:?}") };
    for name in ["seldepth", "multipv", "cp", "nodes", "nps", "hashfull", "time"] {
        assert!(
            field(last, name).is_some_and(|value| value.parse::<i64>().is_ok()),
            "{name} in {last}"
        );
    }
    assert_eq!(field(last, "depth"), Some("6"));
    let pv: Vec<_> = last.split(" pv ").nth(1).unwrap().split(' ').collect();
    assert_eq!(*best, format!("bestmove {} ponder {}", pv[0], pv[1]));
}

#[test]
fn a_search_repeats_exactly_after_ucinewgame() {
    let mut engine = Rokade::start();
    let mut search = |before: &str| {
        let output = engine
            .ask(format!("{before}\nposition startpos moves d2d4 g8f6\ngo depth 9"), "bestmove");
        let last = &output[output.len() - 2];
        (field(last, "nodes").unwrap().to_owned(), last.split(" pv ").nth(1).unwrap().to_owned())
    };
    let first = search("");
    assert_ne!(search(""), first, "the table should be kept between searches");
    assert_eq!(search("ucinewgame"), first);
    assert_eq!(search("setoption name Clear Hash"), first);
    assert_eq!(
        search("setoption name Threads value 3\nsetoption name Threads value 1\nucinewgame"),
        first
    );
}

#[test]
fn multipv_lines_are_complete_distinct_and_sorted() {
    let output =
        run("setoption name MultiPV value 256\nsetoption name Threads value 2\ngo depth 7");
    let lines = &output[output.len() - 21..output.len() - 1];
    for (index, line) in lines.iter().enumerate() {
        assert_eq!(
            (field(line, "depth"), field(line, "multipv")),
            (Some("7"), Some(&*(index + 1).to_string()))
        );
    }
    assert_eq!(lines.iter().map(|line| field(line, "pv")).collect::<HashSet<_>>().len(), 20);
    assert!(
        lines
            .iter()
            .rev()
            .is_sorted_by_key(|line| field(line, "cp").unwrap().parse::<i32>().unwrap())
    );
    assert_eq!(best_moves(&output), [field(&lines[0], "pv").unwrap()]);
}

#[test]
fn mates_and_finished_games() {
    let output = run(format!("{MATE_IN_ONE}\ngo mate 1"));
    assert_says(&output, "score mate 1 ");
    assert_eq!(output.last().unwrap(), "bestmove a1a8");
    assert_eq!(
        run(format!("{MATE_IN_ONE} moves a1a8\ngo")),
        ["info depth 0 score mate 0", "bestmove (none)"]
    );
    assert_eq!(
        run("position fen 7k/5Q2/6K1/8/8/8/8/8 b\ngo"),
        ["info depth 0 score cp 0", "bestmove (none)"]
    );
}

#[test]
fn castling_is_read_in_any_spelling_and_written_as_the_options_say() {
    let search = "position fen 4k3/8/8/8/8/8/8/4K2R w K\ngo depth 1 searchmoves";
    let output = run(format!(
        "setoption name O-O Castling value true\n{search} O-O\n\
         setoption name UCI_Chess960 value true\n{search} e1h1\n\
         setoption name O-O Castling value false\n{search} e1g1"
    ));
    assert_eq!(best_moves(&output), ["e1g1", "O-O", "e1h1"]);
    assert_says(&output, " pv O-O");
}

#[test]
fn perft_divides_by_move() {
    let output = run("go perft 0\ngo perft 6");
    assert_eq!(starting_with("Nodes", &output), ["Nodes searched: 1", "Nodes searched: 119060324"]);
    assert_eq!(starting_with("e2e4", &output), ["e2e4: 9771632"]);
    assert!(best_moves(&output).is_empty());
}

#[test]
fn d_eval_and_help() {
    let output =
        run("position startpos moves e4 0000\nd\nposition fen 4k3/8/8/8/8/8/8/QQ2K3 b\neval\nhelp");
    assert_says(&output, "Fen: rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq -");
    assert!(starting_with("Evaluation: +", &output).len() == 1, "{output:#?}");
    assert_says(&output, "go perft");
}

#[test]
fn the_counters_of_an_epd_record_are_the_positions() {
    let output = run("position fen 7k/8/8/8/8/8/8/KQ6 b - - fmvn 61; hmvc 42;\nd");
    assert_says(&output, "KQ6 b - - 42 61");
}

#[test]
fn bench_counts_the_same_whatever_the_options() {
    let from_shell = Rokade::start_with(Command::new(PROGRAM).args(["bench", "4"])).finish();
    let from_gui = run("setoption name Threads value 2\nsetoption name MultiPV value 3\nbench 4");
    assert!(from_shell[0].starts_with("tier "));
    let words: Vec<_> = from_shell.last().unwrap().split(' ').collect();
    let [nodes, "nodes", _, "nps"] = words[..] else { panic!("{words:?}") };
    assert!(nodes.parse::<u64>().unwrap() > 1000);
    assert!(from_gui.last().unwrap().starts_with(&format!("{nodes} nodes ")));
}

#[cfg(feature = "tune")]
#[test]
fn a_tuning_build_searches_with_the_numbers_that_it_is_given() {
    let nodes = |before: &str| {
        let output = run(format!("{before}\nposition startpos moves e4 d5 exd5 Qxd5\ngo depth 9"));
        field(&output[output.len() - 2], "nodes").unwrap().to_owned()
    };
    assert_ne!(nodes("setoption name futility_base value 260"), nodes(""));
}

#[test]
fn version_and_help_on_the_command_line() {
    let with = |flag| Rokade::start_with(Command::new(PROGRAM).arg(flag)).finish();
    assert_eq!(with("--version"), [concat!("rokade ", env!("CARGO_PKG_VERSION"))]);
    assert_says(&with("--help"), "bench");
}

#[test]
fn the_log_holds_both_directions_until_it_is_closed() {
    let path = format!("{}/log {}.txt", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    let mut engine = Rokade::start();
    engine.ask(format!("setoption name Debug Log File value {path}\nisready"), "readyok");
    engine.ask("setoption name Debug Log File value <empty>\nuci", "uciok");
    let log = std::fs::read_to_string(&path).unwrap();
    std::fs::remove_file(path).unwrap();
    let entries: Vec<_> = log.lines().map(|line| line.split_once(' ').unwrap().1).collect();
    assert_eq!(
        entries,
        ["> isready", "< readyok", "> setoption name Debug Log File value <empty>"]
    );
}
