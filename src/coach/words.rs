//! Plain words: moves for those who do not read notation yet, and capitals.

use crate::chess::{Move, Position, Wing};

/// A move in words.
pub fn in_words(position: &Position, mv: Move) -> String {
    if mv.is_castling() {
        let side = if mv.wing() == Wing::King { "short" } else { "long" };
        return format!("castling {side}");
    }
    let mut words = format!("{} {} to {}", position.piece_on(mv.from()).kind(), mv.from(), mv.to());
    if let Some(victim) = position.victim(mv) {
        words += &format!(", taking a {victim}");
    }
    if mv.is_en_passant() {
        words += " en passant";
    }
    if let Some(kind) = mv.promotion() {
        words += &format!(", becoming a {kind}");
    }
    words
}

/// `text` with a capital letter.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
