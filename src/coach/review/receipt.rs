//! The record of what a review added to a move, by which a later review takes out just that.
//!
//! `[%rokade 4 Nf3 6 v2 k3x0 91ab]` has the glyph that was added or 0; the first move and the plies
//! of the variation, if one was added; and the version, with a checksum of each sentence. Version 1
//! ended before the `v2`, so its sentences are known by their wording.

use std::fmt;

use super::Grade;

/// How the command begins.
pub const COMMAND: &str = "[%rokade";
const VERSION: &str = "v2";
/// No sentence of a review has more words.
const LONGEST_SENTENCE: usize = 80;
/// No comment of a review has more sentences.
const MOST_SENTENCES: usize = 24;

/// How the sentences of version 1 begin, each as often as one comment can have it. `_` is a move.
const FIRST_OPENINGS: [&[&str]; 12] = [
    &["This allows", "This leaves", "This loses", "This misses", "This gives up", "This lets"],
    &["It wins", "It takes the", "The line is"],
    &["It wins", "It takes the", "The line is"],
    &["It also"],
    &["Here _"],
    &["Here _"],
    &["Here _"],
    &["Here _"],
    &["Then the game is", "Then White is", "Then Black is"],
    &["After _", "It is stalemate,", "It ends the game"],
    &["Better was _"],
    &["_ holds out longer,"],
];
/// All other words of version 1, apart from moves, squares and numbers.
const FIRST_WORDS: &str = "a after against allows and attack away back back-rank better bishop \
    Black by castle chase checks clearly discovered draw ends for fork from game go hanging in \
    insufficient is it king knight leaves level line loses lures mate material misses new of on \
    pawn pin promotes queen recapture right rook shielding skewer slightly stalemate still take \
    the though three to too trapped two up use when which White win winning";

/// What a review added to one move.
#[derive(Debug, PartialEq, Eq)]
pub struct Receipt {
    /// The glyph, or 0.
    pub glyph: u8,
    /// The variation's first move, and its plies.
    pub variation: Option<(String, usize)>,
    /// The sentences' checksums. Version 1 has none.
    checksums: Option<Vec<String>>,
}

impl Receipt {
    /// The receipt for a glyph, a variation and the sentences of `text`.
    pub fn new(glyph: u8, variation: Option<(String, usize)>, text: &str) -> Self {
        let words = Vec::from_iter(text.split_whitespace());
        let checksums = words.split_inclusive(|word| ends_sentence(word)).map(checksum);
        Self { glyph, variation, checksums: Some(checksums.collect()) }
    }

    /// Reads what stands between the command's name and its closing bracket.
    pub fn read(arguments: &str) -> Self {
        let words = Vec::from_iter(arguments.split_whitespace());
        let mut parts = words.splitn(2, |&word| word == VERSION);
        let additions = parts.next().unwrap_or_default();
        let variation = match additions {
            [_, first, plies] => plies.parse().ok().map(|plies| (first.to_string(), plies)),
            _ => None,
        };
        let checksums = parts
            .next()
            .map(|sums| sums.iter().take(MOST_SENTENCES).map(|&sum| sum.into()).collect());
        let glyph = additions.first().and_then(|glyph| glyph.parse().ok());
        Self { glyph: glyph.unwrap_or(0), variation, checksums }
    }

    /// `text`, which stood before the receipt, less the review's sentences. A sentence that the
    /// user has changed is the user's.
    pub fn strike(&self, text: &str) -> String {
        let mut words = Vec::from_iter(text.split_whitespace());
        match &self.checksums {
            // The user's own comment comes first, and may have the same sentence.
            Some(checksums) => checksums.iter().for_each(|sum| {
                let mut all =
                    (0..words.len()).rev().map(|start| (start, sentence(&words[start..])));
                if let Some((start, found)) = all.find(|(_, words)| checksum(words) == *sum) {
                    words.drain(start..start + found.len());
                }
            }),
            None => strike_first_version(&mut words),
        }
        words.join(" ")
    }
}

impl fmt::Display for Receipt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{COMMAND} {}", self.glyph)?;
        self.variation.iter().try_for_each(|(first, plies)| write!(f, " {first} {plies}"))?;
        self.checksums.iter().try_for_each(|sums| write!(f, " {VERSION} {}", sums.join(" ")))?;
        f.write_str("]")
    }
}

/// Whether a word ends in a full stop that is not part of a move's number.
fn ends_sentence(word: &str) -> bool {
    word.ends_with('.') && !word.chars().all(|letter| letter == '.' || letter.is_ascii_digit())
}

/// The sentence that `words` begin with.
fn sentence<'a>(words: &'a [&'a str]) -> &'a [&'a str] {
    let words = &words[..words.len().min(LONGEST_SENTENCE)];
    words.split_inclusive(|word| ends_sentence(word)).next().unwrap_or_default()
}

/// Four letters or digits.
fn checksum(words: &[&str]) -> String {
    let sum = crc32fast::hash(words.join(" ").as_bytes());
    (0..4).filter_map(|place| char::from_digit(sum / 36_u32.pow(place) % 36, 36)).collect()
}

fn strike_first_version(words: &mut Vec<&str>) {
    let is_grade = |word: &&str| Grade::ALL.iter().any(|grade| *word == format!("{grade}."));
    let grade = words.iter().rposition(is_grade).inspect(|&index| _ = words.remove(index));
    for openings in FIRST_OPENINGS {
        let found = (grade.unwrap_or(0)..words.len()).find_map(|start| {
            let sentence = sentence(&words[start..]);
            let is_ours = openings.iter().any(|opening| is_first_version(sentence, opening));
            is_ours.then_some(start..start + sentence.len())
        });
        words.drain(found.unwrap_or_default());
    }
}

/// Whether `sentence` begins with `opening`, and goes on in the words of version 1 alone.
fn is_first_version(sentence: &[&str], opening: &str) -> bool {
    let is_notation = |word: &str| {
        (word.contains(|letter: char| letter.is_ascii_digit()) || word.starts_with("O-O"))
            && word.chars().all(|letter| "0123456789abcdefghxKQRBNO=+#-.,:()".contains(letter))
    };
    let is_known = |word: &str| {
        let word = word.trim_matches(['.', ',', ':', '(', ')']);
        let mut known = FIRST_WORDS.split(' ');
        is_notation(word)
            || known.any(|known| word == known || word.strip_suffix('s') == Some(known))
    };
    let mut words = sentence.iter();
    let opens = opening.split(' ').all(|wanted| {
        words.next().is_some_and(|&word| word == wanted || wanted == "_" && is_notation(word))
    });
    opens
        && words.all(|word| is_known(word))
        && sentence.last().is_some_and(|last| ends_sentence(last))
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "Blunder. This allows Nc7+, a fork of king and rook. It wins a rook: \
        9. Nc7+ Kd7 10. Nxa8. Then White is winning (+5.4). Better was O-O.";

    #[test]
    fn words_that_are_put_between_any_two_sentences_stay() {
        let written = Receipt::new(4, Some(("O-O".into(), 6)), TEXT).to_string();
        let arguments = &written[COMMAND.len()..written.len() - 1];
        let words = Vec::from_iter(TEXT.split(' '));
        for receipt in [arguments, "4 O-O 6"].map(Receipt::read) {
            assert_eq!((receipt.glyph, &receipt.variation), (4, &Some(("O-O".into(), 6))));
            assert_eq!(receipt.strike(TEXT), "");
            for gap in (0..=words.len()).filter(|&gap| gap == 0 || ends_sentence(words[gap - 1])) {
                for own in ["Zeitnot.", "I saw 9. Nc7+ too late", "This loses my nerve.", "Ой!"] {
                    let text = [&words[..gap], &[own], &words[gap..]].concat().join("\n");
                    assert_eq!(receipt.strike(&text), own, "{text}");
                }
            }
        }
    }

    #[test]
    fn a_sentence_that_the_user_has_changed_stays() {
        let text = TEXT.replace("was O-O.", "was O-O, says Tom.");
        for receipt in [Receipt::new(0, None, TEXT), Receipt::read("0")] {
            assert_eq!(receipt.strike(&text), "Better was O-O, says Tom.");
        }
    }
}
