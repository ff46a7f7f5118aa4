//! Bad input, and a machine that will not give what is asked.

use std::io::{ErrorKind, Write};
use std::process::{Command, Stdio};

use crate::process::{PROGRAM, assert_says, best_moves, exits_cleanly, field, run, starting_with};

#[test]
fn a_refused_position_gets_no_move_until_the_next_one() {
    let too_long = format!("startpos moves{}", " g1f3 g8f6 f3g1 f6g8".repeat(60_000));
    for (position, cause) in [
        ("startpos moves e2e4 e7e4", "move 2 of the list: e7e4"),
        ("fen 4k3/8/8/8/8/8/8/R7 w", "king"),
        ("", "startpos"),
        (&too_long, "longer than 1 MiB"),
    ] {
        let output = run(format!(
            "position {position}\ngo depth 1\nd\nposition startpos\ngo depth 1 searchmoves a2a3"
        ));
        assert!(output[0].starts_with("info string ") && output[0].contains(cause), "{output:#?}");
        assert_eq!(best_moves(&output), ["(none)", "a2a3"]);
    }
}

#[test]
fn a_game_as_long_as_a_line_is_served() {
    let output = run(format!(
        "position startpos moves{}\ngo depth 2 searchmoves e2e4",
        " Nf3 Nf6 Ng1 Ng8".repeat(65_000)
    ));
    assert_eq!(best_moves(&output), ["e2e4"]);
}

#[test]
fn a_faulty_go_is_explained_and_answered() {
    for (parameters, cause) in
        [("depth x", "\"x\""), ("dept 5", "dept"), ("depth 1 searchmoves e2e5", "e2e5")]
    {
        let mut engine = crate::process::Rokade::start();
        let output = engine.ask(format!("go {parameters}"), "bestmove");
        assert!(output[0].starts_with("info string ") && output[0].contains(cause), "{output:#?}");
        assert_ne!(best_moves(&output), ["(none)"]);
    }
    assert_eq!(best_moves(&run(format!("go{}", " depth 1".repeat(200_000)))), ["(none)"]);
}

#[test]
fn a_refused_option_changes_nothing() {
    let nodes = |output: &[String]| field(&output[output.len() - 2], "nodes").unwrap().to_owned();
    let (before, search) = ("setoption name MultiPV value 2", "go depth 7");
    let expected = nodes(&run(format!("{before}\n{search}")));
    for (name, value, cause) in [
        ("MultiPV", "0", "from 1 to 256"),
        ("Hash", "33554432", "Hash stays as it was"),
        ("EvalFile", "no such.nnue", "no such.nnue"),
        ("EvalFile", "Cargo.toml", "not a Rokade network"),
        ("Debug Log File", "src", "cannot log to src"),
    ] {
        let output = run(format!("{before}\nsetoption name {name} value {value}\n{search}"));
        assert_says(&output[..1], cause);
        assert_eq!(nodes(&output), expected);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn hash_and_threads_past_a_memory_cap_are_refused() {
    let capped = ["-c", "ulimit -v 1048576 && exec \"$0\"", PROGRAM];
    let mut engine = crate::process::Rokade::start_with(Command::new("sh").args(capped));
    engine.send("setoption name Hash value 2048\nsetoption name Threads value 1024");
    engine.send("setoption name Hash value 64\nsetoption name Threads value 2\ngo depth 3");
    let output = engine.finish();
    let notices = starting_with("info string ", &output);
    assert!(
        matches!(notices[..], [hash, threads] if hash.contains("Hash") && threads.contains("Threads")),
        "{notices:?}"
    );
    assert_eq!(best_moves(&output).len(), 1);
}

/// The notices that `script` and a short search get under a `ulimit`. The search must give a move.
#[cfg(target_os = "linux")]
fn notices_under(limit: &str, script: &str) -> Vec<String> {
    let capped = ["-c", &format!("ulimit {limit} && exec \"$0\""), PROGRAM];
    let mut engine = crate::process::Rokade::start_with(Command::new("sh").args(capped));
    engine.send(format!("{script}\ngo depth 3"));
    let mut output = engine.finish();
    assert_eq!(best_moves(&output).len(), 1, "ulimit {limit}");
    output.retain(|line| line.starts_with("info string "));
    output
}

#[cfg(target_os = "linux")]
#[test]
fn hash_is_granted_if_it_fits_without_the_old_table() {
    let script = [200, 150, 210].map(|size| format!("setoption name Hash value {size}")).join("\n");
    for limit in ["-d 360000", "-v 640000"] {
        assert_eq!(notices_under(limit, &script), [""; 0], "ulimit {limit}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn threads_are_granted_or_refused_under_any_cap_on_data() {
    let is_refused = |mebibytes: usize| {
        let script = "setoption name Threads value 6\nsetoption name Threads value 5";
        let notices = notices_under(&format!("-d {}", mebibytes << 10), script);
        assert!(notices.iter().all(|line| line.contains("Threads stays as it was")), "{notices:?}");
        // Five threads are refused only if six were.
        assert!(notices.first().is_none_or(|line| line.contains("needs 144 MiB")), "{notices:?}");
        !notices.is_empty()
    };
    let refusals = Vec::from_iter((130..=350).step_by(20).map(is_refused));
    assert!(matches!(refusals[..], [true, .., false]), "{refusals:?}");
}

#[cfg(unix)]
#[test]
fn a_log_that_outgrows_the_limit_on_files_does_not_end_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let capped = ["-c", "ulimit -f 1 && exec \"$0\"", PROGRAM];
    let mut engine =
        crate::process::Rokade::start_with(Command::new("sh").args(capped).current_dir(&folder));
    engine.send("setoption name Debug Log File value log\nuci\ngo depth 2 searchmoves h2h3");
    assert_eq!(best_moves(&engine.finish()), ["h2h3"]);
}

#[test]
fn random_bytes_get_short_printable_notices() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut script = Vec::new();
    for start in [
        "",
        "position ",
        "position fen ",
        "position startpos moves ",
        "setoption name ",
        "go depth 1 ",
    ]
    .repeat(40)
    {
        script.extend(start.bytes().chain((0..random.usize(..2000)).map(|_| random.u8(14..))));
        script.push(b'\n');
    }
    let output = run(script);
    assert_eq!(best_moves(&output).len(), 40);
    assert!(
        output.iter().all(|line| line.chars().count() < 500 && !line.contains(char::is_control))
    );
}

#[test]
fn a_closed_output_ends_the_program_while_its_input_stays_open() {
    let mut child =
        Command::new(PROGRAM).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let mut input = child.stdin.take().unwrap();
    // The engine may have seen the closed output and exited already.
    let written = input.write_all(b"go infinite\n").map_err(|error| error.kind());
    assert!(exits_cleanly(child));
    assert!(matches!(written, Ok(()) | Err(ErrorKind::BrokenPipe)), "{written:?}");
}

#[cfg(unix)]
#[test]
fn a_job_that_writes_nothing_ends_with_its_gui() {
    let mut child =
        Command::new(PROGRAM).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"go perft 20\nisready\n").unwrap();
    let answer = crate::process::first_line(&mut child);
    assert!(exits_cleanly(child));
    assert_eq!(answer.unwrap(), "readyok");
}

#[test]
fn a_flood_behind_an_endless_search_loses_no_command() {
    let flood = format!("setoption name {}\n", "x".repeat(1 << 16)).repeat(200);
    let output = run(format!("go infinite\n{flood}stop\ngo depth 1 searchmoves h2h3"));
    assert_eq!(starting_with("info string there is no option", &output).len(), 200);
    assert!(matches!(best_moves(&output)[..], [_, "h2h3"]));
}

#[cfg(target_os = "linux")]
#[test]
fn memory_stays_within_96_mebibytes_of_the_hash() {
    let mut rokade = crate::process::Rokade::start();
    rokade.send("setoption name Hash value 16\nsetoption name Threads value 2");
    // Without a clock, an ending's tables are finished before the search. These are too many to keep.
    let endings = ["2r5/4k3/8/8/8/KQ6", "2b5/4k3/8/8/8/KR6", "2n5/4k3/8/8/8/KQ6"];
    let endings = endings.map(|men| format!("fen 8/8/{men} w - - 50 90"));
    for start in ["startpos".into()].into_iter().chain(endings) {
        rokade.ask(format!("position {start}\ngo depth 8"), "bestmove");
    }
    assert!(rokade.peak_mebibytes() <= 16 + 96, "{} MiB", rokade.peak_mebibytes());
}
