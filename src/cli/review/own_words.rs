//! Finding the words that somebody has added to an earlier review, where no seal can tell.

use std::collections::HashSet;
use std::io::{self, BufReader};
use std::path::Path;

use crate::coach::review::remove_review;
use crate::coach::review::seal::{checksum, is_intact};
use crate::record::GameTree;
use crate::record::pgn::{Part, Parts};

/// Whether the reviewed games of `old` have words that no seal vouches for, and that `input` lacks.
/// Those are the text between games, and the comments in the games of a release without seals.
pub fn has_own_words(old: &Path, input: Option<&Path>) -> io::Result<bool> {
    let parts = |path| crate::io::open(path).map(|file| Parts::new(BufReader::new(file)));
    let is_sealed =
        |part: &Part| matches!(part, Part::Game(game) if is_intact(&game.tree).is_some());
    let mut own = HashSet::new();
    for part in parts(old)? {
        own.extend(Some(part?).filter(|part| !is_sealed(part)).into_iter().flat_map(words));
    }
    // A pipe could not be read a second time.
    if let Some(input) = input.filter(|input| input.is_file() && !own.is_empty()) {
        for part in parts(input)? {
            words(part?).iter().for_each(|word| _ = own.remove(word));
        }
    }
    Ok(!own.is_empty())
}

/// A checksum of each comment that is no review's, and of the text between games.
fn words(part: Part) -> Vec<u32> {
    let texts = match part {
        Part::Game(game) => comments(game.tree),
        Part::Text(text) => vec![text],
        Part::PassedOver(..) => Vec::new(),
    };
    // Commands such as `[%clk 0:05:00]` are a program's.
    let is_prose = |text: &&String| {
        let mut pieces = text.split(']').map(|piece| piece.split("[%").next().unwrap_or_default());
        pieces.any(|piece| piece.contains(char::is_alphanumeric))
    };
    texts.iter().filter(is_prose).map(|text| checksum(text)).collect()
}

fn comments(mut game: GameTree) -> Vec<String> {
    remove_review(&mut game);
    let (mut comments, mut nodes) = (Vec::new(), vec![GameTree::ROOT]);
    while let Some(node) = nodes.pop() {
        let notes = game.annotations(node);
        comments.extend(notes.comments_before.iter().chain(&notes.comments).cloned());
        nodes.extend(game.children(node));
    }
    comments
}
