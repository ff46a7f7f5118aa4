//! The tag that says how a review came by a game, and shows whether that has been changed since.
//!
//! In `[RokadeChecksum "v2 game 1c291ca3"]`, the kind is `game`, `edited` or `puzzle`. Version 1 had
//! no kind, and the first release had no seal.

use super::first_release;
use crate::chess::Color;
use crate::record::GameTree;

pub const TAG: &str = "RokadeChecksum";
const GAME: &str = "v2 game";
const EDITED: &str = "v2 edited";
const PUZZLE: &str = "v2 puzzle";

/// Where a game comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A review made it from a file that was no review.
    Reviewed,
    /// A review made it from an earlier one that somebody had changed or added games to.
    Edited,
    /// A review made it, but no seal shows from what, or whether it has been changed.
    Unsealed,
    /// It has been changed since it was sealed.
    Changed,
    /// A review made this puzzle.
    Puzzle,
    /// No review made it.
    Other,
}

impl Origin {
    pub fn of(game: &GameTree) -> Self {
        let Some(seal) = game.tag(TAG) else {
            return match has_scores(game) {
                true => Self::Unsealed,
                false if first_release::is_puzzle(game) => Self::Puzzle,
                false => Self::Other,
            };
        };
        match seal.rsplit_once(' ').filter(|(_, sum)| *sum == checksum(&mut game.clone())) {
            Some((GAME, _)) => Self::Reviewed,
            Some((EDITED, _)) => Self::Edited,
            Some((PUZZLE, _)) => Self::Puzzle,
            Some(("v1", _)) if has_scores(game) || game.main_line().next().is_none() => {
                Self::Reviewed
            }
            Some(("v1", _)) => Self::Puzzle,
            _ => Self::Changed,
        }
    }
}

/// Other programs write `[%eval]` too, but not after every move and together with these tags.
fn has_scores(game: &GameTree) -> bool {
    let has_eval =
        |node| game.annotations(node).comments.iter().any(|comment| comment.contains("[%eval"));
    Color::ALL.iter().any(|side| game.tag(&format!("{side}Accuracy")).is_some())
        && game.main_line().all(has_eval)
}

/// Whether an input has had reviewed games so far, and whether it has had others.
#[derive(Default)]
pub struct History {
    has_reviewed: bool,
    has_other: bool,
}

impl History {
    /// Takes the seal off the input's next game. If the input shows that somebody has edited a
    /// review, the tag keeps just that for [`sealed_game`].
    pub fn unseal(&mut self, game: &mut GameTree) {
        let origin = Origin::of(game);
        let is_other = matches!(origin, Origin::Other | Origin::Puzzle);
        self.has_other |= is_other;
        self.has_reviewed |= !is_other;
        game.remove_tag(TAG);
        if self.has_other && self.has_reviewed || !is_other && origin != Origin::Reviewed {
            game.set_tag(TAG, EDITED);
        }
    }
}

/// The text of a reviewed game, with its seal.
pub fn sealed_game(game: GameTree) -> String {
    let kind = if game.tag(TAG) == Some(EDITED) { EDITED } else { GAME };
    sealed(game, kind)
}

/// The text of a puzzle, with its seal.
pub fn sealed_puzzle(puzzle: GameTree) -> String {
    sealed(puzzle, PUZZLE)
}

fn sealed(mut game: GameTree, kind: &str) -> String {
    let seal = format!("{kind} {}", checksum(&mut game));
    game.set_tag(TAG, &seal);
    format!("{game}\n")
}

/// Takes any seal off `game`, and sums up the rest. Spaces, line ends and the marks round a comment
/// do not count.
fn checksum(game: &mut GameTree) -> String {
    game.remove_tag(TAG);
    let is_layout = |letter: char| letter.is_whitespace() || "{};".contains(letter);
    format!("{:08x}", crc32fast::hash(game.to_string().replace(is_layout, "").as_bytes()))
}
