//! Finding words in a line, without changing the text around them.

/// The text before the first wanted word, that word, and the text after it.
pub fn split_at_word(
    text: &str,
    mut wanted: impl FnMut(&str) -> bool,
) -> Option<(&str, &str, &str)> {
    let word = text.split_whitespace().find(|word| wanted(word))?;
    let start = word.as_ptr().addr() - text.as_ptr().addr();
    Some((&text[..start], word, &text[start + word.len()..]))
}

/// The text after its first word, if that word is `keyword`.
pub fn after<'a>(keyword: &str, text: &'a str) -> Option<&'a str> {
    split_at_word(text, |_| true)
        .filter(|(_, word, _)| word.eq_ignore_ascii_case(keyword))
        .map(|(_, _, rest)| rest)
}
