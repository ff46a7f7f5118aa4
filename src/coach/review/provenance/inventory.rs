//! A file's contents as a list of small items, to be ticked off against another file.
//!
//! An item is the hash of a word, a glyph, a tag or a line of moves. A note's hash includes the moves
//! that lead to it. So layout does not count, and neither does what the other file has in addition.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use super::receipt::{cut_commands, remove_review};
use super::seal;
use crate::coach::review::annotate::name_opening;
use crate::coach::review::known;
use crate::record::{Annotations, GameTree, NodeId};

/// The commands that a clock or an engine writes. Others, such as arrows, are a person's.
const MEASUREMENTS: [&str; 7] =
    ["[%clk", "[%emt", "[%egt", "[%mct", "[%timestamp", "[%eval", "[%evp"];
/// The tags that a review sets, and those that follow from the starting position.
const DERIVED_TAGS: [&str; 6] =
    [seal::TAG, "WhiteAccuracy", "BlackAccuracy", "FEN", "SetUp", "Variant"];

pub type Item = u64;

/// How often each item is wanted, and the last line that has it.
#[derive(Default)]
pub struct Inventory(HashMap<Item, (usize, usize)>);

impl Inventory {
    pub fn add(&mut self, items: Vec<Item>, line: usize) {
        for item in items {
            let entry = self.0.entry(item).or_default();
            *entry = (entry.0 + 1, line);
        }
    }

    pub fn merge(&mut self, other: Self) {
        for (item, (count, line)) in other.0 {
            self.add(vec![item; count], line);
        }
    }

    /// Ticks off each of `items` once.
    pub fn remove(&mut self, items: Vec<Item>) {
        for item in items {
            match self.0.get_mut(&item) {
                Some((count @ 2.., _)) => *count -= 1,
                _ => _ = self.0.remove(&item),
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn first_line(&self) -> Option<usize> {
        self.0.values().map(|&(_, line)| line).min()
    }
}

/// The words of a text that is no game.
pub fn words(text: &str) -> Vec<Item> {
    words_at(0, text)
}

/// A game that cannot be read. Nothing shows what its parts mean, so it counts only as a whole.
pub fn unreadable(text: &str) -> Vec<Item> {
    vec![hash(words(text))]
}

/// What a game holds.
#[derive(Default)]
pub struct Contents {
    /// The comments, glyphs and variations.
    pub notes: Vec<Item>,
    /// The tags, the main line and the clock times.
    pub record: Vec<Item>,
    /// The lines of moves that go on. Each may be a whole variation of another file.
    beginnings: Vec<Item>,
}

impl Contents {
    /// What `game` holds apart from a review.
    pub fn of(mut game: GameTree) -> Self {
        remove_review(&mut game);
        name_opening(&mut game);
        let end = game.main_line().last().unwrap_or(GameTree::ROOT);
        let mut contents = Self::default();
        for (node, path) in paths(&game) {
            contents.add_notes(game.annotations(node), path);
            if node == end {
                contents.add_tags(&game, path);
            }
            let ends_variation = game.children(node).is_empty() && node != end;
            if ends_variation { &mut contents.notes } else { &mut contents.beginnings }.push(path);
        }
        contents
    }

    /// All that another file could be found to share with it.
    pub fn everything(self) -> Vec<Item> {
        [self.notes, self.record, self.beginnings].concat()
    }

    fn add_notes(&mut self, notes: &Annotations, path: Item) {
        for comment in notes.comments_before.iter().chain(&notes.comments) {
            let prose = MEASUREMENTS.into_iter().fold(comment.clone(), |text, name| {
                cut_commands(&text, name, |before, value| {
                    self.record.push(hash((name, words_at(path, value))));
                    before.into()
                })
            });
            self.notes.extend(words_at(path, &prose));
        }
        self.notes.extend(notes.glyphs.iter().map(|glyph| hash((path, "glyph", glyph))));
    }

    /// The games of a tournament share most tags, so each counts only with its players and moves.
    fn add_tags(&mut self, game: &GameTree, main_line: Item) {
        let key = hash((main_line, known(game, "White"), known(game, "Black")));
        let is_own = |&(name, value): &(&str, &str)| {
            !value.trim_matches(['?', '.', '*', ' ']).is_empty() && !DERIVED_TAGS.contains(&name)
        };
        let tags = game.tags().filter(is_own);
        self.record.push(key);
        self.record.extend(tags.map(|(name, value)| hash((key, name.to_lowercase(), value))));
    }
}

/// Each node, with the hash of the moves that lead to it.
fn paths(game: &GameTree) -> Vec<(NodeId, Item)> {
    let start = hash(game.position(GameTree::ROOT).fen());
    let (mut paths, mut next) = (vec![(GameTree::ROOT, start)], 0);
    while let Some(&(node, path)) = paths.get(next) {
        let step = |&child| (child, hash((path, game.last_move(child))));
        paths.extend(game.children(node).iter().map(step));
        next += 1;
    }
    paths
}

/// A review changes the marks around a comment, and the braces within one.
fn words_at(path: Item, text: &str) -> Vec<Item> {
    let words = text.split(|letter: char| letter.is_whitespace() || "{}();".contains(letter));
    words.filter(|word| !word.is_empty()).map(|word| hash((path, word))).collect()
}

fn hash(value: impl Hash) -> Item {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
