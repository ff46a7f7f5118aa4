//! Moves and material in plain words.

use std::fmt;

use super::{Trade, Variation};
use crate::chess::{Color, Kind, Move, Position};

/// How moves are written for a reader.
pub trait Spelling {
    /// A move in algebraic notation: `Nf3`.
    fn san(&self, position: &Position, mv: Move) -> String;

    /// A move with its number: `1. Nf3` or `1... Nf6`.
    fn numbered(&self, position: &Position, mv: Move) -> String {
        let dots = [".", "..."][position.side_to_move()];
        format!("{}{dots} {}", position.fullmove_number(), self.san(position, mv))
    }

    /// A sequence of moves. A move of Black's gets its number only if it comes first.
    fn run(&self, plies: &[(Position, Move)]) -> Vec<String> {
        let write = |(index, (position, mv)): (usize, &(Position, Move))| {
            if index == 0 || position.side_to_move() == Color::White {
                self.numbered(position, *mv)
            } else {
                self.san(position, *mv)
            }
        };
        plies.iter().enumerate().map(write).collect()
    }
}

/// The piece letters of PGN.
pub struct English;

impl Spelling for English {
    fn san(&self, position: &Position, mv: Move) -> String {
        position.san(mv)
    }
}

impl Variation {
    /// The move at `ply`, which must be in the line.
    pub fn san(&self, ply: usize, spelling: &dyn Spelling) -> String {
        let (position, mv) = &self.plies()[ply];
        spelling.san(position, *mv)
    }

    /// Its moves, with their numbers.
    pub fn written(&self, spelling: &dyn Spelling) -> String {
        spelling.run(self.plies()).join(" ")
    }
}

/// As after "wins" or "loses": `a rook and two pawns for a knight`.
impl fmt::Display for Trade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let [[(Kind::Rook, 1)], [(Kind::Knight | Kind::Bishop, 1)]] =
            self.pieces().each_ref().map(Vec::as_slice)
            && !self.has_new_queen()
        {
            return f.write_str("the exchange");
        }
        let name = |(kind, count)| {
            let is_unnamed = self.has_mixed_minors() && matches!(kind, Kind::Knight | Kind::Bishop);
            counted(if is_unnamed { "piece".into() } else { kind.to_string() }, count)
        };
        let [won, given] = self.pieces().map(|pieces| Vec::from_iter(pieces.into_iter().map(name)));
        let new_queen = self.has_new_queen().then(|| "a new queen".into());
        write!(f, "{}", list(&Vec::from_iter(new_queen.into_iter().chain(won))))?;
        if given.is_empty() { Ok(()) } else { write!(f, " for {}", list(&given)) }
    }
}

fn counted(name: String, count: i32) -> String {
    match count {
        1 => format!("a {name}"),
        2 => format!("two {name}s"),
        3 => format!("three {name}s"),
        _ => format!("{count} {name}s"),
    }
}

fn list(names: &[String]) -> String {
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
