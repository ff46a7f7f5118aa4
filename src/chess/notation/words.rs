//! Moves in plain English words, such as "bishop takes c6".

use super::SYMBOLS;

/// What [`notation`] gives for castling on either wing.
pub(super) const EITHER_WING: &str = "castle";

const CASTLING: [&str; 3] = ["castle", "castles", "castling"];
const SHORT: [&str; 3] = ["short", "kingside", "king"];
const LONG: [&str; 3] = ["long", "queenside", "queen"];
const TAKING: [&str; 3] = ["taking", "takes", "captures"];
const BECOMING: [&str; 2] = ["becoming", "promoting"];
const FILLERS: [&str; 10] =
    ["the", "side", "to", "from", "on", "en", "passant", "check", "mate", "checkmate"];
const KINDS: [&str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];

/// Whether `word`, in either case, can be a part of a move in words.
pub(crate) fn is_known(word: &str) -> bool {
    let lists: [&[&str]; 7] = [&CASTLING, &SHORT, &LONG, &TAKING, &BECOMING, &FILLERS, &KINDS];
    lists.into_iter().any(|list| is_in(list, word))
}

/// Whether `word` stands between a move's two squares, as in "e2 to e4".
pub(crate) fn is_link(word: &str) -> bool {
    is_in(&TAKING, word) || is_in(&["to"], word)
}

/// The notation for a move in words. It is `None` for any other text.
pub(super) fn notation(text: &str) -> Option<String> {
    // A move may be printed with its words in brackets, after the notation.
    let text = text.split_once('(').map_or(text, |(_, inside)| inside);
    let words = text.split(|letter: char| letter.is_whitespace() || ",.)+#!?".contains(letter));
    if !words.clone().any(is_known) {
        return None;
    }
    let words = Vec::from_iter(words.filter(|word| !word.is_empty() && !is_in(&FILLERS, word)));
    match words[..] {
        [verb] if is_in(&CASTLING, verb) => Some(EITHER_WING.into()),
        [verb, wing] | [wing, verb] if is_in(&CASTLING, verb) => {
            let long = is_in(&LONG, wing).then_some("O-O-O");
            is_in(&SHORT, wing).then_some("O-O").or(long).map(String::from)
        }
        _ => Some(step(&words)),
    }
}

/// A piece's name becomes its symbol, which means the same in every language.
fn step(words: &[&str]) -> String {
    let (mut notation, mut names_victim) = (String::new(), false);
    for (index, &word) in words.iter().enumerate() {
        let is_article =
            is_in(&["a"], word) && words.get(index + 1).is_some_and(|next| is_in(&KINDS, next));
        match KINDS.iter().position(|name| name.eq_ignore_ascii_case(word)) {
            Some(_) if names_victim => {}
            Some(kind) => notation.push(SYMBOLS[0][kind]),
            None if is_article => continue,
            None if is_in(&TAKING, word) || is_in(&BECOMING, word) => {}
            None => notation += word,
        }
        names_victim = is_in(&TAKING, word);
    }
    notation
}

fn is_in(list: &[&str], word: &str) -> bool {
    list.iter().any(|known| known.eq_ignore_ascii_case(word))
}
