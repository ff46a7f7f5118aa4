//! The text between games.

use super::tag_pair;
use super::tokens::{self, Token};
use crate::record::GameResult;

/// Enough of the text before a game to hold the result of the one before.
pub const CONTEXT_BYTES: usize = 64;

/// `text` as it can stand between written games. Comments stay as they are, and any other line that
/// shows something becomes a comment, so that no program takes a heading for a game.
pub fn as_comments(text: &str) -> String {
    let (mut kept, mut at) = (String::new(), 0);
    while let Some((token, span)) = tokens::next(text, at) {
        if matches!(token, Token::Comment | Token::Escape) {
            at = span.end;
            kept.extend([&text[span], "\n"]);
            continue;
        }
        at = span.end + tokens::line_length(&text[span.end..]);
        for line in text[span.start..at].lines().filter(|line| line.contains(is_visible)) {
            kept.extend(["; ", line.trim(), "\n"]);
        }
    }
    if kept.is_empty() { kept } else { kept + "\n" }
}

/// Files that have been joined have byte order marks between their games.
fn is_visible(letter: char) -> bool {
    !tokens::is_space(letter) && !letter.is_control() && letter != '\u{feff}'
}

/// Where a game seems to start in `text`, from `from` on. This is for text whose own start is gone,
/// so that it cannot be cut into tokens.
pub fn next_game(text: &str, from: usize) -> Option<usize> {
    text[from..].match_indices(['[', '1']).map(|(index, _)| from + index).find(|&at| {
        let (before, rest) = (text[..at].trim_end(), &text[at..]);
        let follows_result = || {
            let last = before[before.floor_char_boundary(before.len().saturating_sub(8))..]
                .split_whitespace()
                .next_back();
            before.ends_with('*')
                || last.is_some_and(|last| GameResult::read(last) != GameResult::Unknown)
        };
        let starts_line = || tokens::starts_line(&text[..at]);
        match tag_pair::name(rest) {
            Some(_) => starts_line() && !before.ends_with(']') || follows_result(),
            None => rest.starts_with("1.") && starts_line() && follows_result(),
        }
    })
}
