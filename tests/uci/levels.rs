//! Limited strength and the book, as a GUI sees them.

use crate::process::{Rokade, assert_says, best_moves, field, run, starting_with};

const LEVEL: &str = "setoption name Skill Level value 3\nsetoption name Threads value 2";

#[test]
fn a_level_holds_its_move_until_it_is_released() {
    for (go, release) in [("go infinite", "stop"), ("go ponder wtime 9000 btime 9000", "ponderhit")]
    {
        let mut engine = Rokade::start();
        let mut output = engine.ask(format!("{LEVEL}\n{go}"), "info depth");
        output.extend(engine.ask("isready", "readyok"));
        assert!(best_moves(&output).is_empty());
        output.extend(engine.ask(release, "bestmove"));
        let head = output.iter().rev().find_map(|line| field(line, "pv"));
        assert_eq!(best_moves(&output), [head.unwrap()]);
    }
}

#[test]
fn a_level_ends_a_search_that_other_limits_would_not() {
    let output = run(format!("{LEVEL}\ngo depth 200\ngo mate 3\ngo movetime 999999999"));
    assert_eq!(best_moves(&output).len(), 3);
}

#[test]
fn a_level_at_a_human_pace_waits_for_its_move_until_it_is_stopped() {
    let mut engine = Rokade::start();
    let go = "setoption name Human Pace value true\ngo wtime 99000000 btime 99000000";
    let mut output = engine.ask(format!("{LEVEL}\n{go}\nisready"), "readyok");
    std::thread::sleep(std::time::Duration::from_millis(200));
    output.extend(engine.ask("isready", "readyok"));
    assert!(best_moves(&output).is_empty());
    assert_eq!(best_moves(&engine.ask("stop", "bestmove")).len(), 1);
}

#[test]
fn a_missing_or_damaged_book_is_named_and_the_engine_searches() {
    for path in ["no such book.bin", concat!(env!("CARGO_MANIFEST_DIR"), "/LICENSE")] {
        let options =
            format!("setoption name OwnBook value true\nsetoption name BookFile value {path}");
        let output = run(format!("{options}\ngo depth 5"));
        assert_says(&output, &format!("there is no book, so every move is searched: {path}: "));
        assert_eq!(starting_with("info depth 5 ", &output).len(), 1);
    }
}
