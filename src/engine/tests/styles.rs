//! The styles' openings and moves.

use super::{engine, nodes, reply, search};
use crate::chess::Position;
use crate::chess::testing::game;
use crate::engine::{Setting, Style};

#[test]
fn a_style_plays_its_openings_at_any_strength_but_never_in_analysis() {
    let evans = game(&Position::start().fen(), "e4 e5 Nf3 Nc6 Bc4 Bc5");
    let gambit = evans.position().parse_move("b4").unwrap();
    let mut styled = engine([Setting::Style(Style::Gambit)]);
    assert_eq!(search(&mut styled, &evans, &nodes(3000)).0[0].moves[0], gambit);
    assert_eq!(reply(&mut styled, &evans, 1500, 1), gambit);
    let analysis = |style| {
        search(&mut engine([Setting::Style(style), Setting::MultiPv(2)]), &evans, &nodes(3000))
    };
    assert_eq!(analysis(Style::Gambit), analysis(Style::Normal));
}

#[test]
fn at_full_strength_a_style_chooses_among_equal_moves_and_shows_the_true_score() {
    // With opposite bishops and no pawns every move draws, and only Ba4 checks.
    let drawn = game("4k3/8/8/8/8/1B4b1/8/7K w", "");
    let mut attacker = engine([Setting::Style(Style::Attacking)]);
    let line = search(&mut attacker, &drawn, &nodes(20_000)).0.remove(0);
    assert!(drawn.position().play(line.moves[0]).in_check());
    assert!(line.score.units().abs() < 12, "{line:?}");
    // It keeps the queens on, but not at the price of a free one.
    let free = game("3qk3/5ppp/8/8/8/8/5PPP/3QR1K1 b", "Kf8");
    let line = search(&mut attacker, &free, &nodes(20_000)).0.remove(0);
    assert_eq!(free.position().san(line.moves[0]), "Qxd8#");
}
