//! Commands that arrive while the engine is busy.

use std::thread;
use std::time::Duration;

use crate::process::{Rokade, assert_says, best_moves, run, starting_with};

#[test]
fn nothing_in_the_queue_blocks_isready_or_stop() {
    for job in ["go depth 200", "go infinite", "go perft 20", "bench 200"] {
        let mut engine = Rokade::start();
        let waiting = "setoption name Hash value 2\nucinewgame\nposition startpos\ngo depth 200\ngo perft 20\nbench 200";
        let mut output = engine.ask(format!("{job}\n{waiting}\nisready"), "readyok");
        engine.send("stop");
        output.extend(engine.finish());
        assert_eq!(
            best_moves(&output).len(),
            1 + usize::from(!job.contains("perft") && !job.contains("bench"))
        );
        assert_says(&output, "perft was stopped");
        assert_says(&output, "bench was stopped");
    }
}

#[test]
fn quit_ends_every_job_and_ignores_what_follows() {
    let output = run("uci\ngo depth 200\ngo perft 20\nbench 200\ngo infinite\nquit\ngo depth 1");
    assert_says(&output, "uciok");
    assert_eq!(best_moves(&output).len(), 2);
}

#[test]
fn at_the_end_of_input_a_finite_search_finishes_and_an_endless_one_stops() {
    assert_says(&run("go depth 9"), "info depth 9 ");
    assert_says(&run("go ponder depth 9\nponderhit"), "info depth 9 ");
    for go in ["go", "go infinite", "go ponder wtime 100000000", "go ponder\nponderhit"] {
        assert_eq!(best_moves(&run(go)).len(), 1, "{go}");
    }
}

#[test]
fn a_new_go_ends_an_endless_search() {
    let mut engine = Rokade::start();
    engine.ask("go infinite\ngo depth 2 searchmoves h2h3", "bestmove");
    assert_eq!(best_moves(&engine.ask("", "bestmove")), ["h2h3"]);
}

#[test]
fn the_answer_is_held_until_it_is_released() {
    for position in ["startpos", "startpos moves f3 e5 g4 Qh4", "fen refused"] {
        for (mode, release) in [("infinite", "stop"), ("ponder", "ponderhit"), ("ponder", "stop")] {
            let mut engine = Rokade::start();
            let mut held = engine.ask(format!("position {position}\ngo {mode} depth 1"), "info");
            thread::sleep(Duration::from_millis(20));
            held.extend(engine.ask("isready", "readyok"));
            assert!(best_moves(&held).is_empty(), "{position}, {mode}");
            engine.ask(release, "bestmove");
        }
    }
}

#[test]
fn a_move_found_while_pondering_comes_with_its_score() {
    let mut engine = Rokade::start();
    let last = engine.ask("go ponder depth 3", "info depth 3 ").pop().unwrap();
    assert_eq!(engine.ask("ponderhit", "bestmove")[0], last);
}

#[test]
fn in_a_storm_every_go_gets_one_bestmove_and_every_isready_its_readyok() {
    const COMMANDS: [&str; 24] = [
        "go depth 3",
        "go nodes 500",
        "go movetime 2",
        "go wtime 40 btime 40 movestogo 3",
        "go infinite",
        "go ponder wtime 40 btime 40",
        "go mate 1 nodes 2000",
        "go",
        "perft 3",
        "stop",
        "stop",
        "ponderhit",
        "isready",
        "isready",
        "ucinewgame",
        "uci",
        "position startpos moves e2e4 c7c5",
        "position startpos moves f3 e5 g4 Qh4",
        "position fen 8/8/8/4k3/8/8/8/R3K3 w - - 96 90",
        "setoption name Threads value 1",
        "setoption name Threads value 3",
        "setoption name Hash value 1",
        "setoption name MultiPV value 3",
        "setoption name Clear Hash",
    ];
    for seed in 0..4 {
        let mut random = fastrand::Rng::with_seed(seed);
        let storm: Vec<_> =
            (0..400).map(|_| COMMANDS[random.usize(..COMMANDS.len())].to_owned()).collect();
        let mut engine = Rokade::start();
        for command in &storm {
            engine.send(command);
            if random.u8(..3) == 0 {
                thread::sleep(Duration::from_micros(random.u64(..3000)));
            }
        }
        let output = engine.finish();
        for (question, answer) in [("go", "bestmove"), ("isready", "readyok")] {
            assert_eq!(
                starting_with(answer, &output).len(),
                starting_with(question, &storm).len(),
                "seed {seed}"
            );
        }
        let mut complaints = starting_with("info string", &output);
        complaints.retain(|line| !line.ends_with("there is no mate in 1"));
        assert_eq!(complaints, [""; 0], "seed {seed}");
    }
}
