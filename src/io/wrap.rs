//! Wrapping words into lines.

use textwrap::core::Word;
use textwrap::wrap_algorithms::wrap_first_fit;

/// The longest line that fits a terminal of 80 columns, and that PGN's export format allows.
pub const LINE_WIDTH: usize = 79;

/// Joins `words` into lines, with `indent` before all but the first. A word is never split, even if
/// it has spaces, so a move stays with its number.
pub fn wrap(words: impl IntoIterator<Item = impl AsRef<str>>, indent: &str) -> String {
    let spaced = Vec::from_iter(words.into_iter().map(|word| format!("{} ", word.as_ref())));
    let words = Vec::from_iter(spaced.iter().map(|word| Word::from(word)));
    let widths = [LINE_WIDTH, LINE_WIDTH - indent.len()].map(|width| width as f64);
    let lines = wrap_first_fit(&words, &widths).into_iter().map(|line| {
        let line = String::from_iter(line.iter().flat_map(|word| [word.word, word.whitespace]));
        line.trim_end_matches(' ').to_owned()
    });
    Vec::from_iter(lines).join(&format!("\n{indent}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_filled_and_words_stay_whole() {
        let long = "x".repeat(73);
        assert_eq!(wrap([&long, "1. e4", "e5"], "  "), format!("{long} 1. e4\n  e5"));
        assert_eq!(wrap([&long, "1. Nf3"], ""), format!("{long}\n1. Nf3"));
    }
}
