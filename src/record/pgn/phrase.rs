//! Reading a move that may be spread over several tokens, such as `N f3` or `e2 - e4`.

use super::shapes;
use super::style::{LoneN, Style};
use super::tokens::{self, Span, Token};
use crate::chess::{Dialect, Mismatch, Move, Position};

/// "pawn b7 to a8, taking a rook, becoming a queen" has twelve.
const MAX_TOKENS: usize = 16;

/// The move that starts with the token `first`, and where it ends.
///
/// Where an `N` may be the novelty of the move before, `N f6` is a knight's move only if the game's
/// style or the position shows that. A novelty is reported as unreadable.
pub fn read(
    text: &str,
    first: Span,
    position: &Position,
    style: Style,
    may_be_novelty: bool,
) -> (Result<Move, Mismatch>, usize) {
    let (outcome, end) = longest(text, first.clone(), position, style.dialect);
    if may_be_novelty
        && style.lone_n != LoneN::Knight
        && &text[first.clone()] == "N"
        && let Ok(other) = position.resolve(&text[first.end..end], style.dialect)
    {
        return match outcome {
            Ok(mv) if mv != other && style.lone_n == LoneN::Either => {
                (Err(Mismatch::Ambiguous(vec![mv, other])), end)
            }
            _ => (Err(Mismatch::Unreadable), first.end),
        };
    }
    (outcome, end)
}

/// The longest run of tokens from `first` that is a legal move, and where it ends. If none is, this
/// is the longest that reads as a move at all, or else `first` alone.
fn longest(
    text: &str,
    first: Span,
    position: &Position,
    dialect: Dialect,
) -> (Result<Move, Mismatch>, usize) {
    let mut best = (Err(Mismatch::Unreadable), first.end);
    for end in ends(text, first.clone()) {
        match position.resolve(&text[first.start..end], dialect) {
            Err(Mismatch::Unreadable) => {}
            Err(_) if best.0.is_ok() => {}
            outcome => best = (outcome, end),
        }
    }
    best
}

/// Where a move that starts with `first` might end. Two squares need a link between them, so that
/// two moves are never taken for one.
fn ends(text: &str, first: Span) -> Vec<usize> {
    let (mut ends, mut at) = (vec![first.end], first.end);
    let mut is_whole = ends_whole(&text[first]);
    for _ in 1..MAX_TOKENS {
        let Some((token, span)) = tokens::next_but_comment(text, at) else { break };
        let word = &text[span.clone()];
        let is_linked = !is_whole || word.starts_with(shapes::is_link_letter);
        match token {
            Token::Word | Token::Glyph if shapes::is_link(word) => is_whole = false,
            Token::Glyph if matches!(word, "," | "=") => {}
            // "mate" is left to be kept as a remark.
            Token::Word if shapes::is_remark(word) && !word.eq_ignore_ascii_case("on") => break,
            Token::Word if !ends_whole(word) && !shapes::is_move(word) && shapes::is_part(word) => {
                ends.push(span.end);
            }
            Token::Word if is_linked && !shapes::is_null_move(word) => {
                ends.push(span.end);
                is_whole = ends_whole(word);
            }
            _ => break,
        }
        at = span.end;
    }
    ends
}

/// Whether a move could end with `word`, rather than wait for its target.
fn ends_whole(word: &str) -> bool {
    let is_castling = matches!(shapes::without_signs(word), "O" | "o" | "0");
    (shapes::is_move(word) || is_castling) && !word.ends_with(shapes::is_link_letter)
}
