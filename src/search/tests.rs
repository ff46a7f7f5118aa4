//! Whole searches on one thread.

use super::*;
use crate::chess::testing::{game, random_game};
use crate::chess::{Game, Outcome};
use crate::nnue::Network;

/// Every line that a fresh search reports, and its nodes.
fn search(game: &Game, limits: &Limits, multi_pv: usize) -> (Vec<Line>, u64) {
    let (tt, signals) = (&TranspositionTable::new(4).unwrap(), &Signals::new(limits));
    let network = &Network::embedded().unwrap();
    let task = Task { multi_pv, ..Task::new(game, limits, tt, signals, network) };
    let mut lines = Vec::new();
    let best = Worker::new().unwrap().search(&task, &mut |progress| {
        if let Progress::Line(line, _) = progress {
            lines.push(line);
        }
    });
    assert_eq!(best.first(), lines.iter().rfind(|line| line.rank == 1));
    (lines, signals.nodes())
}

fn to_depth(depth: u32) -> Limits {
    Limits { depth: Some(depth), ..Limits::default() }
}

fn to_nodes(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

fn best(game: &Game, limits: &Limits) -> (String, Line) {
    let line = search(game, limits, 1).0.pop().unwrap();
    (game.position().san(line.moves[0]), line)
}

#[test]
fn mates_are_found_with_their_whole_line() {
    for (fen, moves) in [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 90", 1),
        ("1r4k1/5ppp/8/8/8/8/3R4/3R2K1 w", 2),
        ("7k/8/6K1/8/8/8/8/R7 b", -1),
    ] {
        let (_, line) = best(&game(fen, ""), &to_depth(14));
        assert_eq!((line.score.mate_in_moves(), line.bound), (Some(moves), Bound::Exact), "{fen}");
    }
}

#[test]
fn a_lost_side_takes_a_draw_by_the_games_history() {
    let game = game("3qk1n1/8/8/8/8/8/4P3/4K1N1 w", "e4 Nf6 Nf3 Ng8 Ng1 Nf6 Nf3 Ng8");
    let (san, line) = best(&game, &to_depth(8));
    assert_eq!((san.as_str(), line.score, line.moves.len()), ("Ng1", Score::DRAW, 1));
}

#[test]
fn the_table_solves_fines_position_70() {
    let (san, _) = best(&game("8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w", ""), &to_nodes(400_000));
    assert_eq!(san, "Kb1");
}

#[test]
fn a_node_limit_is_kept_and_the_search_repeats_itself() {
    // With so many limits, some fall inside a null move, ProbCut or singular search.
    for limit in (5000..=20_000).step_by(500) {
        assert_eq!(search(&Game::default(), &to_nodes(limit), 1).1, limit);
    }
    let lines = || search(&Game::default(), &to_nodes(20_000), 1).0;
    assert_eq!(lines(), lines());
}

#[test]
fn a_stopped_search_keeps_the_exact_score_and_the_reply_that_it_knew() {
    let mut seen = 0;
    for nodes in (1000..12_000).step_by(250) {
        let (lines, _) = search(&Game::default(), &to_nodes(nodes), 1);
        let [.., earlier, last] = &lines[..] else { panic!("only {lines:?}") };
        if last.moves[0] == earlier.moves[0] {
            assert!(last.bound == Bound::Exact && last.moves.len() > 1, "after {nodes} nodes");
            seen += 1;
        }
    }
    assert!(seen > 0);
}

#[test]
fn several_lines_are_distinct_and_sorted() {
    let (lines, _) = search(&Game::default(), &to_nodes(30_000), 4);
    for set in lines.chunks(4) {
        assert!(set.iter().map(|line| line.rank).eq(1..=4));
        assert!(set.is_sorted_by(|better, worse| better.score >= worse.score));
        assert!(
            (1..4).all(|rank| set[..rank].iter().all(|line| line.moves[0] != set[rank].moves[0]))
        );
    }
}

#[test]
fn lines_are_legal_and_stop_where_the_game_ends() {
    for (position, _) in (0..6).flat_map(random_game).step_by(11) {
        for line in search(&Game::new(position), &to_nodes(3000), 1).0 {
            let mut game = Game::new(position);
            for &mv in &line.moves {
                assert!(game.outcome().is_none() && game.position().is_legal(mv));
                game.play(mv);
            }
            if line.bound == Bound::Exact && line.score.mate_in_moves().is_some() {
                assert!(matches!(game.outcome(), Some(Outcome::Checkmate { .. })));
            }
        }
    }
}

#[test]
fn only_the_first_iteration_may_pass_a_node_limit() {
    let game = game("k7/pp6/qrqrqrqr/RQRQRQRQ/nbnbnbnb/BNBNBNBN/6PP/7K w", "");
    let nodes = |limit| search(&game, &to_nodes(limit), 1).1;
    assert!((101..=4096).contains(&nodes(100)));
    assert_eq!(nodes(5000), 5000);
    assert_eq!(search(&Game::default(), &to_nodes(300), 1).1, 300);
}

#[test]
fn a_board_of_endless_captures_still_gets_a_move() {
    let game = game("k7/pp6/qqqqqqqq/QQQQQQQQ/qqqqqqqq/QQQQQQQQ/6PP/7K w", "");
    let (lines, nodes) = search(&game, &to_nodes(1), 1);
    assert!(nodes < 10_000 && game.position().is_legal(lines[0].moves[0]));
}
