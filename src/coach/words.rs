//! Moves in plain words, for those who do not read notation yet.

use crate::chess::{Kind, Move, Position, Wing};

/// The words that ask for castling.
pub const CASTLING: [&str; 3] = ["castle", "castles", "castling"];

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

/// The notation for a move in words, such as [`in_words`] writes. It is `None` for any other text.
pub fn from_words(text: &str) -> Option<String> {
    let text = text.to_lowercase();
    // Rokade prints the words in brackets, after the notation.
    let text = text.split_once('(').map_or(text.as_str(), |(_, inside)| inside);
    let words = Vec::from_iter(text.split([' ', ',', '.', ')']).filter(|word| !word.is_empty()));
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
    if has(&CASTLING) {
        return match (has(&["short", "kingside", "king"]), has(&["long", "queenside", "queen"])) {
            (true, false) => Some("O-O".into()),
            (false, true) => Some("O-O-O".into()),
            _ => None,
        };
    }
    let (mut notation, mut is_worded, mut names_victim) = (String::new(), false, false);
    for word in words {
        let kind = Kind::ALL.into_iter().find(|kind| kind.to_string() == word);
        match (word, kind) {
            (_, Some(_)) if names_victim => names_victim = false,
            (_, Some(kind)) => notation.push(kind.letter()),
            ("taking" | "takes" | "captures", _) => names_victim = true,
            ("a" | "the" | "to" | "from" | "on" | "en" | "passant" | "check", _) => {}
            ("becoming" | "promoting", _) => names_victim = false,
            _ => {
                notation += word;
                names_victim = false;
                continue;
            }
        }
        is_worded |= word != "a";
    }
    is_worded.then_some(notation)
}
