//! Cutting PGN into tokens, each with its place in the text.

use std::ops::Range;

use crate::record::{GameResult, tags};

/// A UTF-8 byte order mark, as it reads on a line that is otherwise Latin-1.
const STRAY_MARK: &str = "\u{ef}\u{bb}\u{bf}";
const QUOTES: [char; 4] = ['"', '“', '”', '„'];
/// Results that are recognised by their start. People space a result out, and `1 - 0` must not be
/// read as two move numbers. A damaged file may also have a stray byte joined to its last result.
const RESULTS: [&str; 7] = ["1-0", "0-1", "1/2-1/2", "1 - 0", "0 - 1", "1/2 - 1/2", "½ - ½"];

/// A range of bytes in a file's text.
pub type Span = Range<usize>;

/// One piece of PGN.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    /// `[Name "value"]`. A tag that lacks its closing quote or bracket has no value.
    Tag { name: Span, value: Option<Span> },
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
    /// A move number, or its dots.
    Number,
    /// The game termination marker, such as `1-0` or `*`.
    Result,
    /// Anything else, which ought to be a move.
    Word,
}

/// The first token at or after `from`.
pub fn next(text: &str, from: usize) -> Option<(Token, Span)> {
    let rest = text[from..].trim_start_matches(is_space).trim_start_matches(STRAY_MARK);
    let rest = rest.trim_start_matches(is_space);
    let start = text.len() - rest.len();
    let (token, length) = match rest.chars().next()? {
        '[' => return Some(tag(text, start)),
        '{' => comment(rest),
        ';' => (Token::Comment, line_length(rest)),
        '%' => (Token::Escape, line_length(rest)),
        '(' => (Token::Open, 1),
        ')' => (Token::Close, 1),
        '*' => (Token::Result, 1),
        first => word(rest, first),
    };
    Some((token, start..start + length))
}

/// The bytes up to the end of the line.
pub fn line_length(text: &str) -> usize {
    text.find(['\r', '\n']).unwrap_or(text.len())
}

/// How many lines end in `text`, whether in LF, CRLF or CR.
pub fn line_ends(text: &str) -> usize {
    text.matches(['\r', '\n']).count() - text.matches("\r\n").count()
}

/// Whether `word` is a null move, which passes the turn.
pub fn is_null_move(word: &str) -> bool {
    matches!(word.trim_end_matches(['!', '?']), "--" | "Z0" | "z0" | "0000" | "@@@@")
}

/// DOS ends a file with Ctrl-Z, some exports pad it with NULs, and files that were joined bring
/// their byte order marks along.
fn is_space(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}' | '\u{1a}' | '\0')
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
        line.starts_with('[') && matches!(tag(line, 0).0, Token::Tag { .. })
    })
}

fn word(rest: &str, first: char) -> (Token, usize) {
    let is_end = |letter| is_space(letter) || "[{();*$".contains(letter);
    let after_digits = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let after_dots = after_digits.trim_start_matches(['.', '…']);
    // Numbers and results come before the search for the word's end. In `1.1.1.` that search would
    // run again for each number, and take quadratic time.
    if after_dots.len() < after_digits.len() && !rest.starts_with("0.5") {
        return (Token::Number, rest.len() - after_dots.len());
    }
    if let Some(after) = RESULTS.iter().find_map(|result| rest.strip_prefix(result))
        && !after.starts_with(|letter: char| letter.is_ascii_digit())
    {
        return (Token::Result, rest.len() - after.len());
    }
    let tail = &rest[first.len_utf8()..];
    let word = &rest[..first.len_utf8() + tail.find(is_end).unwrap_or(tail.len())];
    if GameResult::read(word) != GameResult::Unknown {
        (Token::Result, word.len())
    } else if first != '0' && word.bytes().all(|byte| byte.is_ascii_digit()) {
        (Token::Number, word.len())
    } else if first == '$' || is_glyph(word) {
        (Token::Glyph, word.len())
    } else {
        (Token::Word, word.len())
    }
}

/// Any run of signs counts as a glyph, and so do the `N` of a novelty and `e.p.`.
fn is_glyph(word: &str) -> bool {
    let is_sign =
        |letter: char| !letter.is_alphanumeric() && !letter.is_control() && !"}]".contains(letter);
    !is_null_move(word) && word.chars().all(is_sign) || matches!(word, "N" | "e.p." | "ep")
}

/// The tag whose `[` is at `start`. Brackets without a name and a quote are only a word.
fn tag(text: &str, start: usize) -> (Token, Span) {
    let place = |rest: &str| text.len() - rest.len();
    let at_name = text[start + 1..].trim_start();
    let after_name = at_name.trim_start_matches(tags::is_name_letter);
    let name = place(at_name)..place(after_name);
    let at_quote = after_name.trim_start();
    let Some(quoted) = at_quote.strip_prefix(QUOTES).filter(|_| !name.is_empty()) else {
        let rest = &text[start..];
        let end = rest.find([']', '\r', '\n']).unwrap_or(rest.len());
        return (Token::Word, start..start + end + usize::from(rest[end..].starts_with(']')));
    };
    let from = place(quoted);
    match value_end(quoted, at_quote.starts_with('"')) {
        Some((value, end)) => {
            (Token::Tag { name, value: Some(from..from + value) }, start..from + end)
        }
        None => (Token::Tag { name, value: None }, start..from + line_length(quoted)),
    }
}

/// Where a tag's value and the tag itself end in `text`, which starts after the opening quote.
///
/// Quotes within a value are often left unescaped, so only a quote before a `]` can end it. If that
/// quote is escaped, or curly after a straight one, it counts only when no better one follows on the
/// line. That way a value may end in the backslash of a Windows path.
fn value_end(text: &str, opened_straight: bool) -> Option<(usize, usize)> {
    let line = text.char_indices().take_while(|(_, letter)| !"\r\n".contains(*letter));
    let mut found = None;
    for (index, quote) in line.filter(|(_, letter)| QUOTES.contains(letter)) {
        if let Some(rest) = text[index + quote.len_utf8()..].trim_start().strip_prefix(']') {
            found = Some((index, text.len() - rest.len()));
            let backslashes = text[..index].bytes().rev().take_while(|&byte| byte == b'\\').count();
            if backslashes % 2 == 0 && (quote == '"' || !opened_straight) {
                break;
            }
        }
    }
    found
}
