//! Numeric Annotation Glyphs (NAGs), and the symbols that people write for them.

const SYMBOLS: [(u8, &[&str]); 15] = [
    (1, &["!"]),
    (2, &["?"]),
    (3, &["!!", "‼"]),
    (4, &["??", "⁇"]),
    (5, &["!?", "⁉"]),
    (6, &["?!", "⁈"]),
    (7, &["□"]),
    (10, &["="]),
    (13, &["∞"]),
    (14, &["+=", "+/=", "⩲"]),
    (15, &["=+", "=/+", "⩱"]),
    (16, &["+/-", "±"]),
    (17, &["-/+", "∓"]),
    (18, &["+-", "+−", "+–"]),
    (19, &["-+", "−+", "–+"]),
];
/// The glyph that is written `N`.
const NOVELTY: u8 = 146;

/// The glyph that `text` stands for, as a number after `$` or as a symbol.
pub fn read(text: &str) -> Option<u8> {
    match text.strip_prefix('$') {
        Some(number) => number.parse().ok(),
        None if matches!(text, "N" | "(N)") => Some(NOVELTY),
        None => SYMBOLS.iter().find(|(_, symbols)| symbols.contains(&text)).map(|glyph| glyph.0),
    }
}

/// A glyph as people write it, or else as its number after `$`.
pub fn symbol(glyph: u8) -> String {
    match SYMBOLS.iter().find(|entry| entry.0 == glyph) {
        Some((_, symbols)) => symbols[0].into(),
        None if glyph == NOVELTY => "N".into(),
        None => format!("${glyph}"),
    }
}

/// The glyph that is joined to the end of a move, as in `Qh5+!?`.
pub fn suffix(word: &str) -> Option<u8> {
    let is_sign = |letter: char| !letter.is_alphanumeric() && letter != ')';
    let signs = &word[word.trim_end_matches(is_sign).len()..];
    read(signs).or_else(|| read(signs.trim_start_matches(['+', '#'])))
}
