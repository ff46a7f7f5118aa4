//! The endings with mate tables.

use super::engine;
use crate::chess::testing::game;
use crate::engine::{Bound, Event, Limits, Signals};

#[test]
fn hard_endings_show_the_same_whole_mate_for_both_sides() {
    let mut engine = engine([]);
    let limits = Limits { nodes: Some(500), ..Limits::default() };
    for fen in ["8/8/8/3k4/8/8/8/KBN5 w", "kq6/8/2R5/8/3K4/8/8/8 b"] {
        let mut game = game(fen, "");
        let winning = engine.best_line(&game, &limits).unwrap();
        let moves = winning.score.mate_in_moves().unwrap();
        assert!(moves > 15 && winning.bound == Bound::Exact, "{fen}");
        game.play(winning.moves[0]);
        let losing = engine.best_line(&game, &limits).unwrap();
        assert_eq!((losing.score.mate_in_moves(), losing.bound), (Some(1 - moves), Bound::Exact));
    }
}

#[test]
fn the_count_decides_a_rook_ending_to_the_ply() {
    let (mut engine, limits) = (engine([]), Limits { nodes: Some(500), ..Limits::default() });
    for (side, last_clock, moves) in [("w", 71, 15), ("b", 70, -15)] {
        let [in_time, too_late] = [last_clock, last_clock + 1].map(|clock| {
            let game = game(&format!("8/8/8/4k3/8/8/8/KR6 {side} - - {clock} 90"), "");
            let score = engine.best_line(&game, &limits).unwrap().score;
            (score.mate_in_moves(), score.centipawns(game.position()))
        });
        assert_eq!((in_time.0, too_late), (Some(moves), (None, 0)), "{side}");
    }
}

#[test]
fn a_rook_that_wins_the_queen_gets_its_whole_mate() {
    let limits = Limits { depth: Some(1), ..Limits::default() };
    let line = engine([]).best_line(&game("8/8/8/8/q3k3/8/8/1K5R w - - 97 90", ""), &limits);
    let line = line.unwrap();
    assert!(line.score.mate_in_moves() > Some(3) && line.bound == Bound::Exact, "{line:?}");
    assert_eq!((line.moves[0].to().to_string(), line.moves[2].is_capture()), ("h4".into(), true));
}

#[test]
fn the_mate_tables_prove_and_deny_mates_without_the_solver() {
    let mut engine = engine([]);
    for (clock, moves, is_denied) in [(0, 14, true), (0, 15, false), (72, 127, true)] {
        let game = game(&format!("8/8/8/4k3/8/8/8/KR6 w - - {clock} 90"), "");
        let limits = Limits { mate: Some(moves), nodes: Some(10_000), ..Limits::default() };
        let mut denied = None;
        let line = engine.search(&game, &limits, &Signals::new(&limits), |event| {
            if let Event::NoMate { moves } = event {
                denied = Some(moves);
            }
        });
        assert_eq!(denied, is_denied.then_some(moves));
        assert_eq!(line.unwrap().is_mate_within(limits.mate), !is_denied);
    }
}
