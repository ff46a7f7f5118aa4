//! Telling the games that a review wrote from those to which somebody has added since.

use crate::record::GameTree;

/// The tag that holds the version of the seal, and a checksum of the game as it was written.
const TAG: &str = "RokadeChecksum";

/// The text of `game`, with its seal.
pub(super) fn sealed(mut game: GameTree) -> String {
    let seal = seal_of(&mut game);
    game.set_tag(TAG, &seal);
    format!("{game}\n")
}

/// Whether `game` is as it was sealed, if it has a seal.
pub fn is_intact(game: &GameTree) -> Option<bool> {
    Some(game.tag(TAG)? == seal_of(&mut game.clone()))
}

/// Takes any earlier seal off `game`, and returns the one that it should have.
fn seal_of(game: &mut GameTree) -> String {
    game.remove_tag(TAG);
    format!("v1 {:08x}", checksum(&game.to_string()))
}

/// A checksum of `text`. Spaces, line ends and the marks round a comment do not count.
pub fn checksum(text: &str) -> u32 {
    let kept = text.replace(|letter: char| letter.is_whitespace() || "{};".contains(letter), "");
    crc32fast::hash(kept.as_bytes())
}
