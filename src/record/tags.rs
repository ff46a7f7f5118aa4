//! What PGN's tags are called, how they are ordered, and how their values are quoted.

/// The Seven Tag Roster, which every exported game starts with, and each tag's value if unknown.
pub const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

/// The words that a `Variant` tag may be made of if the game is chess or Chess960.
const CHESS_WORDS: [&str; 22] = [
    "doublechess960",
    "doublefischer",
    "fischerandom",
    "fischer",
    "random",
    "freestyle",
    "chess",
    "960",
    "dfrc",
    "frc",
    "wildfr",
    "standard",
    "classical",
    "normal",
    "regular",
    "orthodox",
    "traditional",
    "from",
    "position",
    "odds",
    "handicap",
    "thematic",
];

/// Whether a tag's name may contain `letter`.
pub fn is_name_letter(letter: char) -> bool {
    letter.is_alphanumeric() || "_-+#=:".contains(letter)
}

/// `name` as it can be written. The tags that other programs depend on get their usual letter case.
pub fn clean_name(name: &str) -> String {
    let mut known = ROSTER.iter().map(|tag| tag.0).chain(["FEN", "SetUp", "Variant"]);
    match known.find(|known| known.eq_ignore_ascii_case(name)) {
        Some(known) => known.into(),
        None if name.is_empty() => "_".into(),
        None => name.replace(|letter| !is_name_letter(letter), "_"),
    }
}

/// The sort key of the export format: the roster comes first, and then the rest in ASCII order.
pub fn export_order(name: &str) -> (usize, &str) {
    let place = ROSTER.iter().position(|tag| tag.0.eq_ignore_ascii_case(name));
    (place.unwrap_or(ROSTER.len()), name)
}

/// Whether a game with this `Variant` tag is played by the rules of chess or Chess960.
pub fn is_chess(variant: &str) -> bool {
    let name = variant.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
    CHESS_WORDS.iter().fold(name, |rest, word| rest.replace(word, "")).is_empty()
}

/// A value as it stands between its quotes.
pub fn escape(value: &str) -> String {
    value.replace('\\', "\\\\").replace('"', "\\\"").replace(['\r', '\n'], " ")
}

/// The reverse of [`escape`]. A backslash that escapes nothing, as in a Windows path, stays.
pub fn unescape(text: &str) -> String {
    Vec::from_iter(text.split("\\\\").map(|part| part.replace("\\\"", "\""))).join("\\")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_variant_is_chess_only_if_its_whole_name_says_so() {
        for name in [
            "",
            "?",
            "Regular",
            "From Position",
            "Odds Chess",
            "Chess 960",
            "fischerandom",
            "Fischer Random Chess",
        ] {
            assert!(is_chess(name), "{name}");
        }
        for name in ["Atomic960", "crazyhouse 960", "Antichess", "Nonstandard", "Double chess"] {
            assert!(!is_chess(name), "{name}");
        }
    }
}
