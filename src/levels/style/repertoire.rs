//! The openings of each style.

use std::collections::HashMap;

use fastrand::Rng;
use once_cell::sync::Lazy;

use super::Style;
use crate::chess::{Color, Game, Move, Position};

/// A heading such as `# Solid White` is followed by that player's lines of moves.
const LINES: &str = include_str!("repertoire.txt");

/// The moves of each style, by the position's key. A move is listed once for each line that has it.
static MOVES: Lazy<HashMap<(Style, u64), Vec<Move>>> = Lazy::new(|| {
    const CHECKED: &str = "a test checks the repertoire";
    let mut moves = HashMap::<_, Vec<_>>::new();
    for section in LINES.split("# ").skip(1) {
        let (heading, lines) = section.split_once('\n').expect(CHECKED);
        let (style, side) = heading.split_once(' ').expect(CHECKED);
        let (style, side): (Style, Color) =
            (style.parse().expect(CHECKED), side.trim().parse().expect(CHECKED));
        for line in lines.lines() {
            let mut position = Position::start();
            for san in line.split_whitespace() {
                let mv = position.parse_move(san).expect(CHECKED);
                if position.side_to_move() == side {
                    moves.entry((style, position.key())).or_default().push(mv);
                }
                position = position.play(mv);
            }
        }
    }
    moves
});

impl Style {
    /// A move from the style's openings, if the game is still in one.
    pub(crate) fn opening_move(self, game: &Game, random: &mut Rng) -> Option<Move> {
        let moves = (self != Self::Normal).then(|| MOVES.get(&(self, game.position().key())))??;
        random.choice(moves).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::game;

    #[test]
    fn each_style_has_a_first_move_and_a_reply_to_the_usual_ones() {
        for style in Style::ALL {
            for moves in ["", "e4", "d4", "c4", "Nf3"] {
                let game = game(&Position::start().fen(), moves);
                let mv = style.opening_move(&game, &mut Rng::with_seed(1));
                assert_eq!(mv.is_some(), style != Style::Normal, "{style} after {moves}");
            }
        }
    }
}
