//! Finding a tag's name and value, also where a quote or a bracket is missing.

use super::tokens::{Span, Token};
use crate::record::tags;

const QUOTES: [char; 4] = ['"', '“', '”', '„'];

/// The name of the tag that `text` starts with, if a quote follows that name.
pub fn name(text: &str) -> Option<&str> {
    let at_name = text.strip_prefix('[')?.trim_start();
    let after_name = at_name.trim_start_matches(tags::is_name_letter);
    let name = &at_name[..at_name.len() - after_name.len()];
    (!name.is_empty() && after_name.trim_start().starts_with(QUOTES)).then_some(name)
}

/// The tag whose `[` is at `start`. Brackets without a quote are only a word, unless they have a name
/// and a value and stand next to other brackets.
pub fn token(text: &str, start: usize) -> (Token, Span) {
    let place = |rest: &str| text.len() - rest.len();
    let at_name = text[start + 1..].trim_start();
    let after_name = at_name.trim_start_matches(tags::is_name_letter);
    let name = place(at_name)..place(after_name);
    let at_value = after_name.trim_start();
    if let Some(quoted) = at_value.strip_prefix(QUOTES).filter(|_| !name.is_empty()) {
        let (from, opening) = (place(quoted), &at_value[..at_value.len() - quoted.len()]);
        let sound = value_end(quoted, opening);
        let (value, end) = sound.unwrap_or_else(|| loose_end(quoted));
        let token = Token::Tag { name, value: from..from + value, is_sound: sound.is_some() };
        return (token, start..from + end);
    }
    let (value_end, end) = loose_end(&text[start..]);
    let (value, span) = (place(at_value)..start + value_end, start..start + end);
    let has_neighbour = || {
        text[..start].trim_end().ends_with("\"]")
            || self::name(text[span.end..].trim_start()).is_some()
    };
    let is_tag = at_name.starts_with(char::is_uppercase)
        && after_name.starts_with(char::is_whitespace)
        && !value.is_empty()
        && has_neighbour();
    (if is_tag { Token::Tag { name, value, is_sound: false } } else { Token::Word }, span)
}

/// Where the value and the tag end without a closing quote: at a `]`, or else with the line.
fn loose_end(text: &str) -> (usize, usize) {
    let end = text.find([']', '\r', '\n']).unwrap_or(text.len());
    let value = text[..end].trim_end();
    let value = value.strip_suffix(QUOTES).unwrap_or(value);
    (value.len(), end + usize::from(text[end..].starts_with(']')))
}

/// Where a tag's value and the tag itself end in `text`, which starts after the `opening` quote.
///
/// Quotes within a value are often left unescaped, so only a quote before a `]` can end it. If that
/// quote is escaped, or curly after a straight one, it counts only when no better one comes before
/// the next tag or line. That way a value may end in the backslash of a Windows path.
fn value_end(text: &str, opening: &str) -> Option<(usize, usize)> {
    let line = text.char_indices().take_while(|(_, letter)| !"\r\n".contains(*letter));
    let (mut found, mut has_bracket) = (None, false);
    for (index, letter) in line {
        has_bracket |= letter == ']';
        if letter == '[' && has_bracket && opens_value(&text[index + 1..], opening) {
            break;
        }
        if QUOTES.contains(&letter)
            && let Some(rest) = text[index + letter.len_utf8()..].trim_start().strip_prefix(']')
        {
            found = Some((index, text.len() - rest.len()));
            let backslashes = text[..index].bytes().rev().take_while(|&byte| byte == b'\\').count();
            if backslashes % 2 == 0 && (letter == '"' || opening != "\"") {
                break;
            }
        }
    }
    found
}

/// Whether `text` starts with a name and a `quote` that begins a value rather than ends one.
fn opens_value(text: &str, quote: &str) -> bool {
    let value =
        text.trim_start().trim_start_matches(tags::is_name_letter).trim_start().strip_prefix(quote);
    value.is_some_and(|value| !value.starts_with(']'))
}
