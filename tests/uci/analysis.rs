//! Mate problems, tablebases, chances and long analysis.

use std::fs;
use std::path::{Path, PathBuf};

use rokade::chess::{Game, Outcome, Position};

use crate::process::{Rokade, assert_says, best_moves, field, run, starting_with};

/// A mate in two by a sacrifice into zugzwang.
const ZUGZWANG: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w";
const ROOK_ENDING: &str = "8/8/8/3k4/8/8/8/R3K3 w";
/// Rokade computes no tables for these two, so only the Syzygy files can answer.
const ROOK_AND_BISHOP: &str = "8/8/8/3k4/8/8/8/R3KB2 w";
const PAWN_ENDING: &str = "8/8/8/8/8/k7/6P1/6K1 w";

fn game(fen: &str) -> Game {
    Game::new(Position::from_fen(fen).unwrap())
}

fn last_line(output: &[String]) -> &str {
    output.iter().rfind(|line| field(line, "multipv") == Some("1")).unwrap()
}

fn number(line: &str, name: &str) -> i64 {
    field(line, name).unwrap_or_else(|| panic!("no {name} in {line}")).parse().unwrap()
}

/// The last set of `count` lines, which must be in order and begin with different moves.
fn last_set(output: &[String], count: usize) -> Vec<&str> {
    let lines: Vec<_> = output.iter().filter(|line| line.contains(" pv ")).collect();
    let set: Vec<_> = lines[lines.len() - count..].iter().map(|line| line.as_str()).collect();
    for (index, line) in set.iter().enumerate() {
        assert_eq!(number(line, "multipv"), index as i64 + 1);
        assert!(set[..index].iter().all(|other| field(other, "pv") != field(line, "pv")));
    }
    set
}

#[track_caller]
fn assert_mates_within(fen: &str, moves: i64, output: &[String]) {
    let (line, mut game) = (last_line(output), game(fen));
    let pv: Vec<_> = line.split_once(" pv ").unwrap().1.split(' ').collect();
    pv.iter().for_each(|text| game.play(game.position().parse_move(text).unwrap()));
    assert!(matches!(game.outcome(), Some(Outcome::Checkmate { .. })), "{line}");
    assert_eq!(2 * number(line, "mate") - 1, pv.len() as i64);
    assert!(number(line, "mate") <= moves);
    assert_eq!(best_moves(output), [pv[0]]);
}

#[test]
fn a_mate_comes_with_its_whole_line_whatever_the_options() {
    let fen = "8/8/8/8/2k5/8/2K5/R7 w";
    for option in ["Hash value 1", "Threads value 2", "MultiPV value 3"] {
        let output = run(format!("setoption name {option}\nposition fen {fen}\ngo mate 14"));
        assert_mates_within(fen, 14, &output);
        last_set(&output, if option.starts_with("MultiPV") { 3 } else { 1 });
    }
}

#[test]
fn each_line_gets_its_own_key() {
    let fen = "7k/8/5K2/8/8/8/8/1Q4R1 w";
    for (lines, keys) in [(3, 3), (15, 15), (20, 15)] {
        let output =
            run(format!("setoption name MultiPV value {lines}\nposition fen {fen}\ngo mate 2"));
        assert_mates_within(fen, 2, &output);
        let is_key = |line: &str| field(line, "mate") == Some("2") && !line.contains("bound");
        let found = Vec::from_iter(last_set(&output, lines).into_iter().map(is_key));
        assert_eq!(found, Vec::from_iter((0..lines).map(|line| line < keys)), "{output:#?}");
        assert!(starting_with("info string", &output).is_empty());
    }
}

#[test]
fn an_analysis_is_saved_and_loaded_by_another_process() {
    let folder = tempfile::tempdir().unwrap();
    let name = format!("setoption name Hash File value {}", folder.path().join("a b").display());
    let load = format!("{name}\nsetoption name Load Hash");
    assert_says(&run(&load), "a b: there is no such file");
    assert_says(
        &run(format!("{name}\ngo depth 5\nsetoption name Save Hash")),
        "info string saved ",
    );
    assert_says(&run(&load), "info string loaded the hash table from ");
}

#[test]
fn the_lack_of_a_mate_is_told_and_ends_the_search() {
    for (fen, moves) in [(ROOK_ENDING, 4), ("k7/8/8/8/8/8/8/KN6 w", 100), (ZUGZWANG, 1)] {
        let output = run(format!("position fen {fen}\ngo mate {moves}"));
        assert_says(&output, &format!("info string there is no mate in {moves}"));
        assert_eq!(best_moves(&output), [field(last_line(&output), "pv").unwrap()]);
    }
    let output = run(format!("position fen {ZUGZWANG}\ngo mate 2 searchmoves a1a5 a1b1"));
    assert_says(&output, "there is no mate in 2");
}

#[test]
fn the_solver_obeys_every_other_limit() {
    let output = run("go mate 30 nodes 200000");
    assert!((200_000..201_000).contains(&number(last_line(&output), "nodes")));
    assert_eq!(number(last_line(&run("go mate 30 depth 6")), "depth"), 6);
    for limit in ["movetime 50", "wtime 200 btime 200"] {
        assert_eq!(best_moves(&run(format!("go mate 30 {limit}"))).len(), 1);
    }
    let mut engine = Rokade::start();
    engine.ask("go mate 30", "info depth 7");
    assert!(starting_with("info string", &engine.ask("stop", "bestmove")).is_empty());
}

#[test]
fn chances_are_shown_only_on_request() {
    assert_eq!(field(last_line(&run("go depth 1")), "wdl"), None);
    let show = "setoption name UCI_ShowWDL value true";
    assert_says(
        &run(format!("{show}\nposition fen {ZUGZWANG}\ngo mate 2")),
        "mate 2 wdl 1000 0 0 ",
    );
}

#[test]
fn analysis_waits_for_stop_even_at_the_depth_ceiling() {
    let mut engine = Rokade::start();
    engine.send("position fen k7/8/1K6/8/8/8/8/7R w\ngo infinite");
    let mut output = engine.ask("isready", "readyok");
    // Lines that come this fast are held back, but the last is sent when the search runs out.
    while !output.iter().any(|line| line.starts_with("info depth 239 ")) {
        output.extend(engine.ask("", "info depth"));
    }
    output.extend(engine.ask("isready", "readyok"));
    assert!(best_moves(&output).is_empty());
    assert_eq!(best_moves(&engine.ask("stop", "bestmove")), ["h1h8"]);
}

#[test]
fn stepping_back_and_forth_keeps_what_was_learnt() {
    let (mut first, mut again) = (0, 0);
    // The node count of a single search varies too much, so several games are added up.
    for game in ["e4 e5 Nf3", "d4 d5 c4", "e4 c5 Nf3", "d4 Nf6 c4", "c4 e5 Nc3", "e4 e6 d4"] {
        let (mut engine, moves) = (Rokade::start(), Vec::from_iter(game.split(' ')));
        let nodes = [2, 3, 1, 2].map(|plies| {
            let position = format!("position startpos moves {}", moves[..plies].join(" "));
            let output = engine.ask(format!("{position}\ngo depth 11"), "bestmove");
            number(last_line(&output), "nodes")
        });
        (first, again) = (first + nodes[0], again + nodes[3]);
    }
    assert!(again < first * 2 / 3, "{again} nodes after {first}");
}

#[test]
fn a_missing_folder_and_bad_files_are_named() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("KRvK.rtbw"), [0; 100]).unwrap();
    fs::write(folder.path().join("KQvK.rtbz"), [0; 80]).unwrap();
    let output = with_tables(&[folder.path(), &folder.path().join("gone")], ROOK_ENDING, "depth 3");
    for text in ["KRvK.rtbw is left out", "KQvK.rtbz is left out", "gone cannot", "found no Syzygy"]
    {
        assert_says(&output, text);
    }
    assert_eq!(best_moves(&output).len(), 1);
}

#[test]
fn tablebases_leave_the_mate_tables_on() {
    let folder = tempfile::tempdir().unwrap();
    // A file is read only when its ending is probed, so its size and first bytes make it a table.
    let table = [&[0x71, 0xE8, 0x23, 0x5D][..], &[0; 76]].concat();
    fs::write(folder.path().join("KNvKN.rtbw"), table).unwrap();
    let output = with_tables(&[folder.path()], ROOK_ENDING, "depth 1");
    assert_says(&output, "for up to 4 pieces");
    assert_mates_within(ROOK_ENDING, 16, &output);
}

fn tables() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/syzygy")
}

fn set_path(folders: &[&Path]) -> String {
    format!("setoption name SyzygyPath value {}", std::env::join_paths(folders).unwrap().display())
}

fn with_tables(folders: &[&Path], fen: &str, limits: &str) -> Vec<String> {
    run(format!("{}\nposition fen {fen}\ngo {limits}", set_path(folders)))
}

/// The score at depth 1 with all the tables, as a win, a draw or a loss.
fn result(fen: &str, limits: &str) -> i64 {
    let output = with_tables(&[&tables()], fen, &format!("depth 1 {limits}"));
    let score = number(last_line(&output), "cp");
    assert!(score.abs() <= 1 || score.abs() > 19_000, "{output:#?}");
    score / 19_000
}

#[test]
#[ignore = "reads ../shared"]
fn shared_tables_are_gathered_from_folders_with_any_names() {
    let root = tempfile::tempdir().unwrap();
    let folders = ["résultats 表", "two  spaces"].map(|name| root.path().join(name));
    for (folder, file) in folders.iter().zip(["KPvK.rtbw", "KPvK.rtbz"]) {
        fs::create_dir(folder).unwrap();
        fs::copy(tables().join(file), folder.join(file)).unwrap();
    }
    let [results, distances] = &folders;
    let output = with_tables(&[results, distances, results], PAWN_ENDING, "depth 1");
    assert_says(&output, "found 1 WDL and 1 DTZ Syzygy tables, for up to 3 pieces");
    assert_says(&output, "score cp 20000");
    assert_says(&with_tables(&[results], PAWN_ENDING, "depth 1"), "score cp 20000");
}

#[test]
#[ignore = "reads ../shared"]
fn shared_the_root_minds_the_count_repetitions_and_searchmoves() {
    assert_eq!(result(&format!("{ROOK_AND_BISHOP} - - 60 90"), ""), 1);
    assert_eq!(result(&format!("{ROOK_AND_BISHOP} - - 90 90"), ""), 0);
    assert_eq!(result("8/8/8/3k4/8/8/8/R3KB2 b - - 60 90", ""), -1);
    assert_eq!(result("8/8/8/3k4/8/8/8/R3KB2 b - - 90 90", ""), 0);
    assert_eq!(result("8/8/8/3k4/8/8/8/2R1K1B1 w", "searchmoves c1c4"), 0);
    let circle = "Ra2 Kd4 Ra1 Kd5";
    assert_eq!(
        result(&format!("{ROOK_AND_BISHOP} moves {circle} {circle}"), "searchmoves a1a2"),
        0
    );
    assert_eq!(result(&format!("{ROOK_AND_BISHOP} moves {circle} {circle}"), ""), 1);
}

#[test]
#[ignore = "reads ../shared"]
fn shared_a_rounded_distance_that_ends_on_the_hundredth_ply_claims_no_result() {
    // The rook falls on the third ply.
    let at_clock = |clock| result(&format!("8/8/8/8/r3k3/8/8/1K5R w - - {clock} 90"), "");
    assert_eq!([97, 98, 99].map(at_clock), [1, 0, 0]);
}

#[test]
#[ignore = "reads ../shared"]
fn shared_several_lines_follow_the_tables_order() {
    let fen = "8/8/8/3k4/8/8/8/2R1K1B1 w";
    let script = format!("setoption name MultiPV value 99\nposition fen {fen}\ngo depth 3");
    let output = run(format!("{}\n{script}", set_path(&[&tables()])));
    let scores: Vec<_> = last_set(&output, 22).iter().map(|line| number(line, "cp")).collect();
    assert_eq!(scores, [&[20_000; 20][..], &[0; 2]].concat());
}

#[test]
#[ignore = "reads ../shared"]
fn shared_the_search_probes_up_to_the_limit_and_still_sees_mates() {
    let capture = "8/8/4k3/8/7n/2r5/1Q6/K7 w";
    let output = with_tables(&[&tables()], capture, "depth 6");
    assert!(number(last_line(&output), "cp") > 19_000 && number(last_line(&output), "tbhits") > 0);
    let limit = format!("{}\nsetoption name SyzygyProbeLimit value 2", set_path(&[&tables()]));
    let output = run(format!("{limit}\nposition fen {capture}\ngo depth 6"));
    assert_eq!(number(last_line(&output), "tbhits"), 0);
    let mate = "k6r/8/1K6/8/8/8/p7/7R w";
    assert_mates_within(mate, 1, &with_tables(&[&tables()], mate, "depth 4"));
}

#[test]
#[ignore = "reads ../shared"]
fn shared_the_fifty_move_rule_can_be_ignored_and_probes_rationed() {
    let last = |option: &str, fen: &str| {
        let script = format!("setoption name {option}\nposition fen {fen}\ngo depth 6");
        last_line(&run(format!("{}\n{script}", set_path(&[&tables()])))).to_owned()
    };
    for late in [ROOK_AND_BISHOP, ROOK_ENDING].map(|fen| format!("{fen} - - 90 90")) {
        assert_eq!(number(&last("Syzygy50MoveRule value true", &late), "cp"), 0);
        assert!(number(&last("Syzygy50MoveRule value false", &late), "cp") > 19_000);
    }
    let hits = |depth| {
        let option = format!("SyzygyProbeDepth value {depth}");
        number(&last(&option, "8/8/4k3/8/7n/2r5/1Q6/K7 w"), "tbhits")
    };
    assert!(hits(100) < hits(1));
}

#[test]
#[ignore = "reads ../shared"]
fn shared_damage_that_only_a_probe_finds_is_named_once() {
    let folder = tempfile::tempdir().unwrap();
    let whole = fs::read(tables().join("KRvK.rtbz")).unwrap();
    fs::copy(tables().join("KRvK.rtbw"), folder.path().join("KRvK.rtbw")).unwrap();
    fs::write(folder.path().join("KRvK.rtbz"), &whole[..80]).unwrap();
    let output = with_tables(&[folder.path()], ROOK_ENDING, "depth 4\ngo depth 4");
    let named = output.iter().filter(|line| line.contains("KRvK.rtbz is left out"));
    assert_eq!((named.count(), best_moves(&output).len()), (1, 2));
}

#[test]
#[ignore = "reads ../shared"]
fn shared_hard_endings_are_won_at_depth_one() {
    let mut engine = Rokade::start();
    engine.send(set_path(&[&tables()]));
    for fen in ["8/8/8/3k4/8/8/8/KBN5 w", "8/8/2rk4/8/8/8/8/KQ6 w"] {
        let (mut game, mut command) = (game(fen), format!("position fen {fen} moves"));
        while game.outcome().is_none() {
            let output = engine.ask(format!("{command}\ngo depth 1"), "bestmove");
            game.play(game.position().parse_move(best_moves(&output)[0]).unwrap());
            command = format!("{command} {}", best_moves(&output)[0]);
        }
        assert!(matches!(game.outcome(), Some(Outcome::Checkmate { .. })), "{command}");
    }
}
