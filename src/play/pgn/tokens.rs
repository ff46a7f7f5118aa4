//! Cutting PGN into tokens, each with its place in the text.

use std::ops::Range;

use super::Fault;

/// A UTF-8 byte-order mark in a file that is otherwise Latin-1.
const STRAY_MARK: &str = "\u{ef}\u{bb}\u{bf}";

/// A range of bytes in a file's text.
pub type Span = Range<usize>;

/// One piece of PGN.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    /// `[Name "value"]`.
    Tag { name: Span, value: Span },
    /// A comment, a glyph or an escaped line.
    Note,
    /// The start of a variation.
    Open,
    /// The end of a variation.
    Close,
    /// A move number, or its dots.
    Number,
    /// The mark that ends a game.
    Result,
    /// Anything else, which ought to be a move.
    Word,
}

/// The first token at or after `from`.
pub fn next(text: &str, from: usize) -> Result<Option<(Token, Span)>, Fault> {
    let rest = text[from..].trim_start_matches(is_space).trim_start_matches(STRAY_MARK);
    let rest = rest.trim_start_matches(is_space);
    let start = text.len() - rest.len();
    let (token, length) = match rest.chars().next() {
        None => return Ok(None),
        Some('[') => return tag(text, start).map(Some),
        Some('{') => match rest.find('}') {
            Some(end) => (Token::Note, end + 1),
            None => return Err(Fault::new(start, "a comment has no closing }")),
        },
        Some(';' | '%') => (Token::Note, line_length(rest)),
        Some('(') => (Token::Open, 1),
        Some(')') => (Token::Close, 1),
        Some('*') => (Token::Result, 1),
        Some(first) => word(rest, first),
    };
    Ok(Some((token, start..start + length)))
}

/// The bytes up to the end of the line.
pub fn line_length(text: &str) -> usize {
    text.find(['\r', '\n']).unwrap_or(text.len())
}

/// Whether `text` says that a game was won or drawn.
pub fn is_decided(text: &str) -> bool {
    let half = |side| matches!(side, "1/2" | "½" | "0.5" | "0,5");
    match text
        .split_once(['-', '–', '—', '−', ':'])
        .map(|(white, black)| (white.trim(), black.trim()))
    {
        Some(("1", "0") | ("0", "1")) => true,
        Some((white, black)) => half(white) && half(black),
        None => half(text),
    }
}

/// DOS ends a file with Ctrl-Z, and files that are joined bring their byte-order marks along.
fn is_space(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

fn word(rest: &str, first: char) -> (Token, usize) {
    let is_end = |letter| is_space(letter) || "[{();*$".contains(letter);
    let after_digits = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let after_dots = after_digits.trim_start_matches(['.', '…']);
    // Settled without a search for the word's end, which in `1.1.1.` would be made over and over.
    if after_dots.len() < after_digits.len() && !rest.starts_with("0.5") {
        return (Token::Number, rest.len() - after_dots.len());
    }
    let tail = &rest[first.len_utf8()..];
    let word = &rest[..first.len_utf8() + tail.find(is_end).unwrap_or(tail.len())];
    // People space a result out, and `1 - 0` must not pass for two move numbers.
    if let Some(spaced) =
        ["1 - 0", "0 - 1", "1/2 - 1/2", "½ - ½"].iter().find(|&mark| rest.starts_with(mark))
    {
        return (Token::Result, spaced.len());
    }
    if is_decided(word) {
        (Token::Result, word.len())
    } else if first != '0' && word.bytes().all(|byte| byte.is_ascii_digit()) {
        (Token::Number, word.len())
    } else if first == '$' || is_glyph(word) {
        (Token::Note, word.len())
    } else {
        (Token::Word, word.len())
    }
}

/// `!?`, `+-`, `±` and their like, the `N` of a novelty, and `e.p.`. `--` is a null move.
fn is_glyph(word: &str) -> bool {
    let is_sign =
        |letter: char| !letter.is_alphanumeric() && !letter.is_control() && !"}]".contains(letter);
    word != "--" && word.chars().all(is_sign) || matches!(word, "N" | "e.p." | "ep")
}

/// Quotes within a value are often left unescaped, so a value ends at a quote before a `]`.
fn tag(text: &str, start: usize) -> Result<(Token, Span), Fault> {
    let is_quote = |letter| matches!(letter, '"' | '“' | '”' | '„');
    let malformed = || Fault::new(start, "a tag should look like [Name \"value\"]");
    let place = |rest: &str| text.len() - rest.len();
    let at_name = text[start + 1..].trim_start();
    let after_name = at_name
        .trim_start_matches(|letter: char| letter.is_alphanumeric() || "_-+#=:".contains(letter));
    let name = place(at_name)..place(after_name);
    let quoted = after_name.trim_start().strip_prefix(is_quote).filter(|_| !name.is_empty());
    let value_start = place(quoted.ok_or_else(malformed)?);
    let mut found = None;
    let line =
        text[value_start..].char_indices().take_while(|(_, letter)| !"\r\n".contains(*letter));
    for (index, quote) in line.filter(|&(_, letter)| is_quote(letter)) {
        let value = value_start..value_start + index;
        if let Some(rest) = text[value.end + quote.len_utf8()..].trim_start().strip_prefix(']') {
            // A backslash escapes the quote, unless no other follows: then it ends a Windows path.
            let is_escaped =
                text[value.clone()].bytes().rev().take_while(|&byte| byte == b'\\').count() % 2
                    == 1;
            found = Some((Token::Tag { name: name.clone(), value }, start..place(rest)));
            if !is_escaped {
                break;
            }
        }
    }
    found.ok_or_else(malformed)
}
