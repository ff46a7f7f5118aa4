//! The ranking of root moves, against made-up tables.

use shakmaty_syzygy::AmbiguousWdl::{BlessedLoss, CursedWin, Draw, Loss, MaybeLoss, MaybeWin, Win};
use shakmaty_syzygy::MaybeRounded::{Precise, Rounded};
use shakmaty_syzygy::{Dtz, MaybeRounded};

use super::ranking::rank_moves;
use super::{AmbiguousWdl, Policy, Probe};
use crate::chess::testing::game;
use crate::chess::{Color, Game, Kind, Position};

const ROOK_ENDING: &str = "8/8/8/3k4/8/8/8/R3K3";

/// Tables in which White wins as long as it has a rook, always at the same distance.
struct RookWins(Option<MaybeRounded<Dtz>>);

impl Probe for RookWins {
    fn wdl(&self, position: &Position) -> Option<AmbiguousWdl> {
        let for_white = if position.by_kind(Kind::Rook).any() { Win } else { Draw };
        Some(if position.side_to_move() == Color::White { for_white } else { -for_white })
    }

    fn dtz(&self, position: &Position) -> Option<MaybeRounded<Dtz>> {
        self.0.map(|dtz| if position.side_to_move() == Color::White { dtz } else { -dtz })
    }
}

fn prospect(
    dtz: Option<MaybeRounded<Dtz>>,
    game: &Game,
    text: &str,
) -> (AmbiguousWdl, Option<u32>) {
    let ranking = rank_moves(&RookWins(dtz), Policy::DEFAULT, game).unwrap();
    assert_eq!(ranking.has_distances, dtz.is_some());
    assert_eq!(ranking.moves.len(), game.position().legal_moves().len());
    let mv = game.position().parse_move(text).unwrap();
    let (_, prospect) = ranking.moves.into_iter().find(|ranked| ranked.0 == mv).unwrap();
    (prospect.wdl, prospect.urgent_plies)
}

#[test]
fn the_halfmove_clock_makes_a_result_urgent_then_doubtful_then_drawn() {
    for (clock, dtz, results, urgent_plies) in [
        (59, Precise(Dtz(20)), [Win, Loss], None),
        (60, Precise(Dtz(20)), [Win, Loss], Some(21)),
        (78, Rounded(Dtz(20)), [Win, Loss], Some(21)),
        (79, Precise(Dtz(20)), [Win, Loss], Some(21)),
        (79, Rounded(Dtz(20)), [MaybeWin, MaybeLoss], None),
        (80, Precise(Dtz(20)), [CursedWin, BlessedLoss], None),
        (80, Rounded(Dtz(20)), [CursedWin, BlessedLoss], None),
    ] {
        for ((side, text), wdl) in [("w", "Ra2"), ("b", "Kd4")].into_iter().zip(results) {
            let game = game(&format!("{ROOK_ENDING} {side} - - {clock} 90"), "");
            assert_eq!(prospect(Some(dtz), &game, text), (wdl, urgent_plies), "{game:?} {dtz:?}");
        }
    }
}

#[test]
fn without_the_fifty_move_rule_a_late_win_is_a_win() {
    let policy = Policy { fifty_move_rule: false, ..Policy::DEFAULT };
    for (clock, dtz) in [(0, 130), (79, 20), (99, 20), (120, 20)] {
        for (side, wdl) in [("w", Win), ("b", Loss)] {
            let game = game(&format!("{ROOK_ENDING} {side} - - {clock} 90"), "");
            let ranking = rank_moves(&RookWins(Some(Rounded(Dtz(dtz)))), policy, &game).unwrap();
            for (_, prospect) in ranking.moves {
                assert_eq!((prospect.wdl, prospect.urgent_plies), (wdl, Some(1 + dtz as u32)));
            }
        }
    }
}

#[test]
fn the_rules_and_a_reset_clock_outrank_the_distance() {
    let far = Some(Rounded(Dtz(50)));
    for (fen, text, expected) in [
        ("k7/8/1K6/8/8/8/8/7R w - - 98 90", "Rh8", (Win, None)),
        ("k7/8/K7/8/8/8/8/1R6 w - - 98 90", "Rb7", (Draw, None)),
        ("8/8/8/3k4/8/8/n7/R3K3 w - - 98 90", "Rxa2", (Win, Some(1))),
        ("8/8/8/3k4/3R4/8/8/4K3 b - - 10 90", "Kxd4", (Draw, None)),
    ] {
        assert_eq!(prospect(far, &game(fen, ""), text), expected, "{fen}");
    }
}

#[test]
fn a_repetition_makes_a_win_urgent_and_a_second_one_spoils_it() {
    let after = |moves, text| {
        prospect(Some(Precise(Dtz(20))), &game(&format!("{ROOK_ENDING} w"), moves), text)
    };
    assert_eq!(after("Ra2 Kd4 Ra1 Kd5", "Ra3"), (Win, Some(21)));
    assert_eq!(after("Ra2 Kd4 Ra1 Kd5 Ra2 Kd4", "Ra1"), (Draw, None));
}

#[test]
fn without_distances_the_results_alone_rank_the_moves() {
    assert_eq!(
        prospect(None, &game(&format!("{ROOK_ENDING} w - - 70 90"), ""), "Ra2"),
        (Win, None)
    );
}
