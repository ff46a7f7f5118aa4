//! The answer to `moves`.

use crate::chess::{Kind, Move, Square};
use crate::coach::notation::Notation;
use crate::coach::tactics::Spelling;
use crate::coach::typed;
use crate::io::wrap;
use crate::sparring::CasualGame;

/// The moves so far and the legal ones, or only those of the square or the piece in `argument`.
pub fn moves(game: &CasualGame, notation: Notation, argument: &str) -> String {
    let position = game.position();
    let (square, wanted) = (Square::from_name(argument), typed::read_kind(argument));
    let mut lines = Vec::new();
    if argument.is_empty() {
        lines.extend(row("So far", notation.run(game.plies())));
    }
    for kind in Kind::ALL.into_iter().rev().filter(|_| game.ending().is_none()) {
        let is_wanted = |mv: &Move| {
            position.piece_on(mv.from()).kind() == kind
                && (argument.is_empty() || square == Some(mv.from()) || wanted == Some(kind))
        };
        let moves = position.legal_moves().into_iter().filter(is_wanted);
        let mut moves = Vec::from_iter(moves.map(|mv| notation.san(position, mv)));
        moves.sort();
        lines.extend(row(&kind.to_string(), moves));
    }
    if lines.is_empty() { "You have no such move.".into() } else { lines.join("\n") }
}

fn row(label: &str, moves: Vec<String>) -> Option<String> {
    let label = format!("{:7}", format!("{label}:"));
    (!moves.is_empty()).then(|| wrap([label].into_iter().chain(moves), &" ".repeat(8)))
}
