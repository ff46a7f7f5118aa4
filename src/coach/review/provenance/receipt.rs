//! The record of what a review added to a move, by which a later review takes out just that.
//!
//! `[%rokade 4 Nf3 6 v3 7hq2 k3x0 91ab]` has the glyph that was added or 0; the first move and the
//! plies of the variation, if one was added; the version; and checksums of that variation and of each
//! sentence. Version 2 had no checksum of the variation, and version 1 ended before the version.

use std::fmt;
use std::iter::successors;

use super::first_release;
use crate::record::{Annotations, GameTree, NodeId};

/// How the command with a move's score begins.
pub const EVAL: &str = "[%eval";
/// How a receipt begins.
const COMMAND: &str = "[%rokade";
/// A sentence with more words counts as several. The limits bound the work on a forged receipt.
const LONGEST_SENTENCE: usize = 80;
const MOST_SENTENCES: usize = 64;

/// What a review added to one move.
#[derive(Debug)]
pub struct Receipt {
    /// The glyph, or 0.
    glyph: u8,
    variation: Option<Variation>,
    /// The sentences' checksums. Version 1 has none.
    sentences: Option<Vec<String>>,
}

#[derive(Debug)]
struct Variation {
    first_move: String,
    plies: usize,
    checksum: Option<String>,
}

impl Receipt {
    /// The receipt for a glyph, for the variation of `game` that starts at a node, and for `text`.
    pub fn new(game: &GameTree, glyph: u8, variation: Option<NodeId>, text: &str) -> Self {
        let (words, mut sentences) = (Vec::from_iter(text.split_whitespace()), Vec::new());
        let mut rest = &words[..];
        while let first @ [_, ..] = sentence(rest) {
            sentences.push(checksum(first));
            rest = &rest[first.len()..];
        }
        let variation = variation.and_then(|first| Variation::at(game, first));
        Self { glyph, variation, sentences: Some(sentences) }
    }

    /// Reads what stands between the command's name and its closing bracket.
    fn read(arguments: &str) -> Self {
        let words = Vec::from_iter(arguments.split_whitespace());
        let version = words.iter().position(|word| ["v2", "v3"].contains(word));
        let (additions, rest) = words.split_at(version.unwrap_or(words.len()));
        let mut sums = rest.iter().skip(1).map(|&sum| String::from(sum));
        let variation = match additions {
            [_, first_move, plies] => plies.parse().ok().map(|plies| {
                let checksum = if rest.first() == Some(&"v3") { sums.next() } else { None };
                Variation { first_move: first_move.to_string(), plies, checksum }
            }),
            _ => None,
        };
        let glyph = additions.first().and_then(|glyph| glyph.parse().ok()).unwrap_or(0);
        Self { glyph, variation, sentences: version.map(|_| sums.take(MOST_SENTENCES).collect()) }
    }

    /// `text`, which stood before the receipt, less the review's sentences. A sentence that the
    /// user has changed is the user's.
    fn strike(&self, text: &str) -> String {
        let mut words = Vec::from_iter(text.split_whitespace());
        match &self.sentences {
            // From the end, since a sentence may also stand in the user's comment, or end another.
            Some(checksums) => checksums.iter().rev().for_each(|sum| {
                let mut all =
                    (0..words.len()).rev().map(|start| (start, sentence(&words[start..])));
                if let Some((start, found)) = all.find(|(_, words)| checksum(words) == *sum) {
                    words.drain(start..start + found.len());
                }
            }),
            None => first_release::strike(&mut words),
        }
        words.join(" ")
    }

    /// Removes the glyph and the variation. A variation that the user has changed stays.
    fn redeem(&self, game: &mut GameTree, node: NodeId) -> Option<()> {
        let glyphs = &mut game.annotations_mut(node).glyphs;
        if let Some(index) = glyphs.iter().position(|&glyph| glyph == self.glyph && glyph != 0) {
            glyphs.remove(index);
        }
        let (parent, ours) = (game.parent(node)?, self.variation.as_ref()?);
        let is_ours = |found: Variation| {
            (&found.first_move, found.plies) == (&ours.first_move, ours.plies)
                && (ours.checksum.is_none() || ours.checksum == found.checksum)
        };
        let mut others = game.children(parent)[1..].iter().copied();
        game.remove(others.find(|&first| Variation::at(game, first).is_some_and(is_ours))?);
        Some(())
    }
}

impl Variation {
    /// The variation that starts at `first`, if it has no notes and no branches.
    fn at(game: &GameTree, first: NodeId) -> Option<Self> {
        let nodes = successors(Some(first), |&node| game.children(node).first().copied());
        let san = |node| {
            let is_bare =
                game.children(node).len() <= 1 && *game.annotations(node) == Annotations::default();
            let mv = game.last_move(node).filter(|_| is_bare)?;
            Some(game.position(game.parent(node)?).san(mv))
        };
        let moves = nodes.map(san).collect::<Option<Vec<_>>>()?;
        let checksum = Some(checksum(&[&moves.join(" ")]));
        Some(Self { first_move: moves[0].clone(), plies: moves.len(), checksum })
    }
}

impl fmt::Display for Receipt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{COMMAND} {}", self.glyph)?;
        self.variation
            .iter()
            .try_for_each(|line| write!(f, " {} {}", line.first_move, line.plies))?;
        let line = self.variation.iter().flat_map(|line| &line.checksum);
        f.write_str(" v3")?;
        line.chain(self.sentences.iter().flatten()).try_for_each(|sum| write!(f, " {sum}"))?;
        f.write_str("]")
    }
}

/// Takes out of the main line all that a review adds to it.
pub fn remove_review(game: &mut GameTree) {
    for node in Vec::from_iter(game.main_line()) {
        for comment in std::mem::take(&mut game.annotations_mut(node).comments) {
            let unscored = cut_commands(&comment, EVAL, |text, _| text.into());
            // Other programs join a move's comments, so the user's may stand on either side.
            let rest = cut_commands(&unscored, COMMAND, |text, arguments| {
                let receipt = Receipt::read(arguments);
                receipt.redeem(game, node);
                receipt.strike(text)
            });
            if comment.trim().is_empty() || !rest.trim().is_empty() {
                game.annotations_mut(node).comments.push(rest);
            }
        }
    }
}

/// `comment` without the commands that begin with `name`. `keep` gets the text before each and its
/// arguments, and returns what is to stay of that text.
pub fn cut_commands(
    comment: &str,
    name: &str,
    mut keep: impl FnMut(&str, &str) -> String,
) -> String {
    let (mut kept, mut done) = (String::new(), 0);
    for (start, _) in comment.match_indices(name) {
        let rest = &comment[start + name.len()..];
        if start >= done && rest.starts_with(char::is_whitespace) {
            let Some((arguments, after)) = rest.split_once(']') else { break };
            kept += &(keep(&comment[done..start], arguments) + " ");
            done = comment.len() - after.len();
        }
    }
    kept + &comment[done..]
}

/// Whether a word ends in a full stop that is not part of a move's number.
pub fn ends_sentence(word: &str) -> bool {
    word.ends_with('.') && !word.chars().all(|letter| letter == '.' || letter.is_ascii_digit())
}

/// The sentence that `words` begin with.
pub fn sentence<'a>(words: &'a [&'a str]) -> &'a [&'a str] {
    let words = &words[..words.len().min(LONGEST_SENTENCE)];
    words.split_inclusive(|word| ends_sentence(word)).next().unwrap_or_default()
}

/// Four letters or digits.
fn checksum(words: &[&str]) -> String {
    let sum = crc32fast::hash(words.join(" ").as_bytes());
    (0..4).filter_map(|place| char::from_digit(sum / 36_u32.pow(place) % 36, 36)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;

    const TEXT: &str = "Blunder. This allows Nc7+, a fork of king and rook. It wins a rook: \
        9. Nc7+ Kd7 10. Nxa8. Then White is winning (+5.4). Better was O-O.";

    /// The receipt for `text`, after it has been written and read.
    fn receipt(text: &str) -> Receipt {
        let written = Receipt::new(&GameTree::new(Position::start()), 4, None, text).to_string();
        Receipt::read(&written[COMMAND.len()..written.len() - 1])
    }

    #[test]
    fn words_that_are_put_between_any_two_sentences_stay() {
        let words = Vec::from_iter(TEXT.split(' '));
        for receipt in [receipt(TEXT), Receipt::read("4 O-O 6")] {
            assert_eq!((receipt.glyph, receipt.strike(TEXT).as_str()), (4, ""));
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
        for receipt in [receipt(TEXT), Receipt::read("0")] {
            assert_eq!(receipt.strike(&text), "Better was O-O, says Tom.");
        }
    }

    #[test]
    fn any_wording_comes_out_again() {
        let (long, many) = ("so long ".repeat(100) + "ago.", "Again. Why? ".repeat(40));
        for text in ["Ouch! Why not 9... O-O?", "No full stop", "Ход 3. Nf3…", &long, &many] {
            assert_eq!(receipt(text).strike(&format!("Mine. {text}")), "Mine.");
        }
    }
}
