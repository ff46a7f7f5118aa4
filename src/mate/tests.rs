//! The solver on its own, checked against brute force.

use super::short::SmallMemory;
use super::*;
use crate::chess::testing::{game, random_game};
use crate::cpu::Portable;

/// Solves in short turns, with little memory.
fn solve(game: &Game, moves: u32) -> Solution {
    let memory = SmallMemory::new(14);
    let first_moves = game.position().legal_moves().to_vec();
    let mut solver = Solver::new(Portable, memory, game, first_moves, moves);
    std::iter::repeat_with(|| solver.work(5000)).take(5000).flatten().next().unwrap()
}

/// The plies of the mate that is found.
fn mate(game: &Game, moves: u32) -> Option<usize> {
    match solve(game, moves) {
        Solution::Mate(line) => Some(line.len()),
        Solution::NoMate(_) => None,
    }
}

/// Whether there is a forced mate within `plies`, by brute force.
fn is_forced(game: &Game, plies: usize) -> bool {
    let mut moves = game.position().legal_moves().into_iter();
    let holds = |mv| {
        let mut next = game.clone();
        next.play(mv);
        match next.outcome() {
            Some(outcome) => matches!(outcome, Outcome::Checkmate { .. }) && plies % 2 == 1,
            None => plies > 1 && is_forced(&next, plies - 1),
        }
    };
    if plies % 2 == 1 { moves.any(holds) } else { moves.all(holds) }
}

#[test]
fn it_agrees_with_trying_everything() {
    let mut mates = 0;
    for (position, _) in (0..12).flat_map(random_game).step_by(3) {
        let game = Game::new(position);
        let found = mate(&game, 2);
        assert_eq!(found.is_some(), is_forced(&game, 3), "{position:?}");
        assert!(found.is_none_or(|plies| is_forced(&game, plies)), "{position:?}");
        mates += usize::from(found.is_some());
    }
    assert!(mates >= 10, "{mates}");
}

#[test]
fn a_line_is_never_shorter_than_the_best_defence() {
    for fen in ["7r/8/8/8/8/2k5/8/K7 b", "k7/8/8/2K5/8/8/8/7R w", "1k6/8/8/1K6/8/8/8/7R w"] {
        let game = game(fen, "");
        let shortest = (1..).step_by(2).find(|&plies| is_forced(&game, plies)).unwrap();
        for moves in 1..12 {
            let found = mate(&game, moves);
            assert_eq!(found.is_some(), shortest < 2 * moves as usize);
            assert!(found.is_none_or(|plies| (shortest..2 * moves as usize).contains(&plies)));
        }
    }
}

#[test]
fn a_sacrifice_into_zugzwang_is_found() {
    let game = game("kbK5/pp6/1P6/8/8/8/8/R7 w", "");
    let Solution::Mate(line) = solve(&game, 2) else { panic!("no mate") };
    assert_eq!((game.position().san(line[0]).as_str(), line.len()), ("Ra6", 3));
    assert_eq!(solve(&game, 1), Solution::NoMate(1));
}

#[test]
fn stalemate_is_no_mate() {
    assert_eq!(mate(&game("k7/P7/1K6/8/8/8/8/8 w", ""), 20), None);
}

#[test]
fn the_fifty_move_rule_stops_a_mate_that_is_one_ply_late() {
    let at_count = |count| mate(&game(&format!("k7/8/2K5/8/8/8/8/7R w - - {count} 90"), ""), 5);
    assert_eq!((at_count(97), at_count(98)), (Some(3), None));
}

#[test]
fn a_mate_may_not_pass_through_a_third_repetition() {
    let after = |moves| mate(&game("kbK5/pp6/RP6/8/8/8/8/8 b", moves), 2);
    let detour = "Bh2 Ra1 Bg3 Ra2 Bb8";
    assert_eq!(after(detour), Some(3));
    assert_eq!(after(&format!("{detour} Ra6 {detour}")), None);
}
