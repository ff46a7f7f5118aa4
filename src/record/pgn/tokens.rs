//! Cutting PGN into tokens, each with its place in the text.

use std::ops::Range;

use super::{shapes, tag_pair};
use crate::chess::Dialect;
use crate::record::GameResult;

/// No result that is joined to a move has more bytes.
const LONGEST_RESULT: usize = 9;

/// A range of bytes in a file's text.
pub type Span = Range<usize>;

/// One piece of PGN.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    /// `[Name "value"]`. It is not sound if it lacks a quote or its closing bracket.
    Tag { name: Span, value: Span, is_sound: bool },
    /// A comment in braces, or from a semicolon to the end of the line.
    Comment,
    /// A comment that lacks its closing brace. It runs to the next game.
    UnclosedComment,
    /// `$1`, `!?`, `±` and their like.
    Glyph,
    /// A line that starts with `%`, which readers ignore.
    Escape,
    /// The start of a variation.
    Open,
    /// The end of a variation.
    Close,
    /// A `}` or a `]` that closes nothing.
    Stray,
    /// A move number, or its dots.
    Number,
    /// The game termination marker, such as `1-0` or `*`.
    Result,
    /// Anything else, which ought to be a move or a part of one.
    Word,
}

/// The first token at or after `from`.
pub fn next(text: &str, from: usize) -> Option<(Token, Span)> {
    let start = start(text, from);
    let rest = &text[start..];
    let (token, length) = match rest.chars().next()? {
        '[' => return Some(tag_pair::token(text, start)),
        '{' => comment(rest),
        ';' => (Token::Comment, line_length(rest)),
        '%' if starts_line(&text[..start]) => (Token::Escape, line_length(rest)),
        '(' if promotion_length(rest) > 0 => (Token::Word, promotion_length(rest)),
        '(' => (Token::Open, 1),
        ')' => (Token::Close, 1),
        '}' | ']' => (Token::Stray, 1),
        ',' => (Token::Glyph, 1),
        '*' => (Token::Result, 1),
        first => word(rest, first),
    };
    Some((token, start..start + length))
}

/// That token, unless it is a comment, whose end may be far away.
pub fn next_but_comment(text: &str, from: usize) -> Option<(Token, Span)> {
    let start = start(text, from);
    if text[start..].starts_with(['{', ';']) { None } else { next(text, start) }
}

/// Where that token starts.
pub fn start(text: &str, from: usize) -> usize {
    text.len() - text[from..].trim_start_matches(is_space).len()
}

/// The bytes up to the end of the line.
pub fn line_length(text: &str) -> usize {
    text.find(['\r', '\n']).unwrap_or(text.len())
}

/// How many lines end in `text`, whether in LF, CRLF or CR.
pub fn line_ends(text: &str) -> usize {
    text.matches(['\r', '\n']).count() - text.matches("\r\n").count()
}

/// Whether the next line starts after `before`, but for white space.
pub fn starts_line(before: &str) -> bool {
    let blanks = &before[before.trim_end_matches(is_space).len()..];
    blanks.len() == before.len() || blanks.contains(['\r', '\n'])
}

/// DOS ends a file with Ctrl-Z, and some exports pad it with NULs.
pub fn is_space(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{1a}' | '\0')
}

/// The bytes of a piece in brackets, as in `a8(Q)`, if `text` starts with one.
fn promotion_length(text: &str) -> usize {
    let mut letters = text.chars();
    match [(); 3].map(|()| letters.next()) {
        [Some('('), Some(piece), Some(')')] if shapes::is_piece_letter(piece) => {
            piece.len_utf8() + 2
        }
        _ => 0,
    }
}

/// A comment runs to the next `}`. But if a line of tags comes first and no `}` comes before the
/// next `{`, the closing brace was forgotten, and the next game must not be swallowed.
fn comment(rest: &str) -> (Token, usize) {
    let mut from = 1;
    loop {
        let brace = rest[from..].find(['{', '}']).map_or(rest.len(), |index| from + index);
        if rest[brace..].starts_with('}') {
            return (Token::Comment, brace + 1);
        }
        let next_game = first_tag_line(&rest[from..brace]).map(|index| from + index);
        if let Some(end) = next_game.or((brace == rest.len()).then_some(brace)) {
            return (Token::UnclosedComment, rest[..end].trim_end().len());
        }
        from = brace + 1;
    }
}

/// Where the first line starts that begins with a tag. The rest of the present line does not count.
fn first_tag_line(text: &str) -> Option<usize> {
    text.match_indices(['\r', '\n']).map(|(end, _)| end + 1).find(|&start| {
        let line = text[start..][..line_length(&text[start..])].trim_start_matches(is_space);
        tag_pair::name(line).is_some()
    })
}

fn word(rest: &str, first: char) -> (Token, usize) {
    if let Some((_, after)) = GameResult::read_start(rest) {
        return (Token::Result, rest.len() - after.len());
    }
    // A number comes before the search for the word's end. In `1.1.1.` that search would run again
    // for each number, and take quadratic time.
    let after_digits = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let after_dots = after_digits.trim_start_matches(['.', '…']);
    if after_dots.len() < after_digits.len() && !rest.starts_with("0.5") {
        return (Token::Number, rest.len() - after_dots.len());
    }
    let word = &rest[..word_length(rest, first)];
    let digits = word.strip_suffix(':').unwrap_or(word);
    if GameResult::read(word) != GameResult::Unknown {
        (Token::Result, word.len())
    } else if first.is_ascii_digit()
        && first != '0'
        && digits.bytes().all(|byte| byte.is_ascii_digit())
    {
        (Token::Number, word.len())
    } else if first == '$' || is_glyph(word) {
        (Token::Glyph, word.len())
    } else {
        (Token::Word, word.len())
    }
}

/// A word takes in a promotion in brackets, and leaves out a result that is joined to it.
fn word_length(rest: &str, first: char) -> usize {
    let is_end = |letter| is_space(letter) || "[]{}();,*$".contains(letter);
    let end_from = |from: usize| rest[from..].find(is_end).map_or(rest.len(), |index| from + index);
    let end = end_from(first.len_utf8());
    let end = end_from(end + promotion_length(&rest[end..]));
    let is_whole = |word: &str| {
        shapes::is_move(word) || shapes::is_remark(word) || word.ends_with(['+', '#', '!', '?'])
    };
    let is_cut = |&cut: &usize| {
        rest.get(cut..).and_then(GameResult::read_start).is_some() && is_whole(&rest[..cut])
    };
    (end.saturating_sub(LONGEST_RESULT).max(1)..end).find(is_cut).unwrap_or(end)
}

/// Any run of signs counts as a glyph, and so does `e.p.`.
fn is_glyph(word: &str) -> bool {
    let is_sign = |letter: char| {
        !letter.is_alphanumeric() && !letter.is_control() && Dialect::File.kind_of(letter).is_none()
    };
    !shapes::is_null_move(word) && word.chars().all(is_sign) || shapes::is_en_passant(word)
}
