//! Writing standard algebraic notation (SAN).

use crate::chess::{Kind, Move, Position};

impl Position {
    /// A legal move in standard algebraic notation, such as `Nbd7` or `exd8=Q#`.
    pub fn san(&self, mv: Move) -> String {
        let capture = if mv.is_capture() { "x" } else { "" };
        let mut text = match self.piece_on(mv.from()).kind() {
            _ if mv.is_castling() => mv.wing().letters().into(),
            Kind::Pawn if mv.is_capture() => format!("{}x{}", mv.from().file_letter(), mv.to()),
            Kind::Pawn => mv.to().to_string(),
            kind => format!("{}{}{capture}{}", kind.letter(), self.disambiguation(mv), mv.to()),
        };
        if let Some(kind) = mv.promotion() {
            text.extend(['=', kind.letter()]);
        }
        let next = self.play(mv);
        if next.in_check() {
            text.push(if next.is_checkmate() { '#' } else { '+' });
        }
        text
    }

    /// The shortest part of the start square that tells `mv` apart from moves of the same kind of
    /// piece to the same square.
    fn disambiguation(&self, mv: Move) -> String {
        let from = mv.from();
        let mut rivals = self.legal_moves();
        rivals.retain(|other| {
            *other != mv && other.to() == mv.to() && self.board[other.from()] == self.board[from]
        });
        if rivals.is_empty() {
            String::new()
        } else if rivals.iter().all(|other| other.from().file() != from.file()) {
            from.file_letter().to_string()
        } else if rivals.iter().all(|other| other.from().rank() != from.rank()) {
            (from.rank() + 1).to_string()
        } else {
            from.to_string()
        }
    }
}
