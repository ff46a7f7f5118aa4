//! What a word of the movetext looks like, as far as that can be told without a position.

use crate::chess::{Dialect, LANGUAGES, words};
use crate::record::result::DASHES;

/// Words that people put after a move or a game, and that cannot be a mistyped move.
const REMARKS: [&str; 20] = [
    "mate",
    "checkmate",
    "mates",
    "check",
    "ch",
    "stalemate",
    "white",
    "black",
    "resigns",
    "resigned",
    "wins",
    "won",
    "lost",
    "and",
    "on",
    "time",
    "draw",
    "drawn",
    "agreed",
    "adjourned",
];

/// Whether `word` is a null move, which passes the turn.
pub fn is_null_move(word: &str) -> bool {
    matches!(word.trim_end_matches(['!', '?']), "--" | "Z0" | "z0" | "0000" | "@@@@")
}

/// Whether `word` only says that a capture was en passant.
pub fn is_en_passant(word: &str) -> bool {
    ["e.p.", "e.p", "ep"].iter().any(|mark| mark.eq_ignore_ascii_case(word))
}

/// Whether `word` may be a whole move. The test is loose enough for other languages' letters and for
/// the moves of chess variants.
pub fn is_move(word: &str) -> bool {
    let is_square = |pair: &[u8]| matches!(pair, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']);
    let is_castling = || {
        word.chars().filter(|letter| "Oo0".contains(*letter)).count() >= 2
            && word.chars().all(|letter| "Oo0".contains(letter) || !letter.is_alphanumeric())
    };
    let is_short = word.chars().nth(12).is_none() && !word.contains(char::is_control);
    is_short && (word.as_bytes().windows(2).any(is_square) || is_castling() || is_null_move(word))
}

/// Whether `word` may be a part of a move that is spread over several words, as `N` is in `N f3`.
pub fn is_part(word: &str) -> bool {
    let is_fragment =
        |letter: char| is_piece_letter(letter) || "abcdefghxABCDEFGHXOo0".contains(letter);
    let bare = without_signs(word);
    !bare.is_empty() && bare.chars().count() <= 3 && bare.chars().all(is_fragment)
        || words::is_known(bare)
}

/// Whether `word` ties the squares on its two sides into one move, as in `e2 - e4` and `e4 x d5`.
pub fn is_link(word: &str) -> bool {
    word.parse().is_ok_and(is_link_letter) || words::is_link(word)
}

/// Whether `letter` does that.
pub fn is_link_letter(letter: char) -> bool {
    DASHES.contains(&letter) || "xX×".contains(letter)
}

/// Whether `letter`, in either case, names a piece in any language.
pub fn is_piece_letter(letter: char) -> bool {
    let mut dialects = LANGUAGES.iter().map(Dialect::Foreign).chain([Dialect::File]);
    dialects.any(|dialect| dialect.kind_of(letter).is_some())
}

/// Whether `word` is one such as "mate" or "resigns".
pub fn is_remark(word: &str) -> bool {
    REMARKS.iter().any(|remark| remark.eq_ignore_ascii_case(without_signs(word)))
}

/// `word` without the signs around it.
pub fn without_signs(word: &str) -> &str {
    word.trim_matches(|letter: char| !letter.is_alphanumeric() && !is_piece_letter(letter))
}
