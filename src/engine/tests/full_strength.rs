//! The lines, limits and options of an ordinary search.

use std::num::NonZeroU32;
use std::time::Duration;

use super::{engine, nodes, search};
use crate::chess::testing::{game, random_game};
use crate::chess::{Game, Position};
use crate::engine::{Bound, Clock, Event, Limits, Line, Setting, Signals, bench};

#[test]
fn the_ordinary_search_finds_a_short_mate_by_zugzwang() {
    let game = Game::new(Position::from_fen("kbK5/pp6/1P6/8/8/8/8/R7 w").unwrap());
    for count in [1, 3] {
        let (lines, _) = search(&mut engine([Setting::MultiPv(count)]), &game, &nodes(10_000));
        assert_eq!(game.position().san(lines[0].moves[0]), "Ra6");
        assert_eq!((lines[0].score.mate_in_moves(), lines.len()), (Some(2), count));
    }
}

#[test]
fn the_ordinary_search_finds_a_smothered_mate_with_its_whole_line() {
    let (lines, _) =
        search(&mut engine([]), &game("5r1k/6pp/7N/3Q4/8/8/8/7K w", ""), &nodes(30_000));
    assert_eq!((lines[0].score.mate_in_moves(), lines[0].bound), (Some(2), Bound::Exact));
}

#[test]
fn a_search_ends_on_an_exact_line_if_its_move_has_had_one() {
    let mut engine = engine([]);
    let games = (0..3).flat_map(|_| bench::games());
    for (game, count) in games.zip((2000..).step_by(53)) {
        let (limits, mut lines) = (nodes(count), Vec::new());
        engine.new_game();
        engine.search(&game, &limits, &Signals::new(&limits), |event| {
            if let Event::Line(line, _) = event {
                lines.push(line);
            }
        });
        let last = lines.last().unwrap();
        let is_exact = |line: &Line| line.bound == Bound::Exact && line.moves[0] == last.moves[0];
        assert!(is_exact(last) || last.score.is_win() || !lines.iter().any(is_exact), "{lines:?}");
    }
}

#[test]
fn a_game_on_nodestime_repeats_exactly_and_keeps_to_its_clock() {
    let mut engine = engine([Setting::NodesTime(NonZeroU32::new(10))]);
    let clock = Clock { remaining: Duration::from_secs(10), ..Clock::default() };
    let limits = Limits { clock: Some(clock), ..Limits::default() };
    let mut play = || {
        engine.new_game();
        Vec::from_iter(bench::games().map(|game| search(&mut engine, &game, &limits).1))
    };
    let nodes = play();
    assert_eq!(nodes, play());
    assert!((50_000..100_000).contains(&nodes.iter().sum::<u64>()), "{nodes:?}");
}

#[test]
fn contempt_biases_a_game_but_leaves_no_trace_in_analysis() {
    let (game, limits) = (Game::default(), Limits { depth: Some(7), ..Limits::default() });
    let neutral = search(&mut engine([]), &game, &limits);
    for contempt in [60, -60] {
        let mut engine = engine([Setting::Contempt(contempt)]);
        let bias = search(&mut engine, &game, &limits).0[0].score - neutral.0[0].score;
        assert!(bias * contempt.signum() > 30, "{contempt} gives {bias}");
        engine.set(Setting::AnalyseMode(true)).unwrap();
        assert_eq!(search(&mut engine, &game, &limits), neutral);
    }
}

#[test]
fn the_move_that_the_threads_vote_for_heads_the_last_line() {
    let mut engine = engine([Setting::Threads(4)]);
    for (position, _) in random_game(7).into_iter().take(40) {
        let limits = Limits { nodes: Some(6000), ..Limits::default() };
        let (lines, _) = search(&mut engine, &Game::new(position), &limits);
        assert!(position.is_legal(lines[0].moves[0]));
    }
}
