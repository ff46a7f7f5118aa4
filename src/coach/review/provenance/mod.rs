//! What in a PGN file is a review's own, and what is a person's.
//!
//! A review lists what it adds to a move in a receipt, and [`remove_review`] takes just that out.
//! All that remains is a person's. So the next review keeps it, and the file is replaced only if
//! the input has it too. The one exception is a game's tags and moves, where its seal shows that
//! they came straight from a file that was no review.

mod first_release;
mod inventory;
mod receipt;
mod seal;
#[cfg(test)]
mod tests;

use std::io::BufRead;

use self::inventory::{Contents, Inventory};
pub use self::receipt::remove_review;
pub(super) use self::receipt::{EVAL, Receipt};
use self::seal::Origin;
pub(super) use self::seal::{History, sealed_game, sealed_puzzle};
use super::batch::{Outcome, game_to_review};
use crate::record::pgn::{Part, Parts, ReadGame};

/// Whether replacing a file would lose a person's work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    /// It would not.
    None,
    /// No review wrote the file.
    All,
    /// Something would be lost in the game or the text that starts on this line.
    At(usize),
}

/// What is lost if the review of `input` takes the place of the annotated games in `old`.
pub fn loss_of_games(old: impl BufRead, input: impl BufRead) -> Loss {
    let (mut wanted, mut records) = (Inventory::default(), Inventory::default());
    let (mut parts, mut has_review, mut is_edited) = (Parts::new(old), false, false);
    while let (line, Some(part)) = (parts.line(), parts.next()) {
        let Ok(part) = part else { return Loss::All };
        let game = match game_to_review(part) {
            Ok(game) => game,
            Err(outcome) => {
                wanted.add(copied(outcome), line);
                continue;
            }
        };
        let (origin, has_moves) = (Origin::of(&game.tree), game.tree.main_line().next().is_some());
        match origin {
            Origin::Other | Origin::Puzzle if has_moves && !has_review => return Loss::All,
            Origin::Other | Origin::Puzzle if has_moves => return Loss::At(game.line),
            _ if origin == Origin::Changed || has_escape(&game) => return Loss::At(game.line),
            _ => {}
        }
        has_review |= has_moves;
        is_edited |= origin == Origin::Edited;
        let Contents { notes, record, .. } = Contents::of(game.tree);
        wanted.add(notes, game.line);
        if origin == Origin::Reviewed { &mut records } else { &mut wanted }.add(record, game.line);
    }
    if !has_review {
        return Loss::All;
    } else if is_edited {
        wanted.merge(records);
    }
    first_missing(wanted, input).map_or(Loss::None, Loss::At)
}

/// The first line of which `input` lacks something. An input that breaks off counts up to there.
fn first_missing(mut wanted: Inventory, input: impl BufRead) -> Option<usize> {
    let mut parts = Parts::new(input).flatten();
    while !wanted.is_empty()
        && let Some(part) = parts.next()
    {
        let game = game_to_review(part);
        wanted.remove(game.map_or_else(copied, |game| Contents::of(game.tree).everything()));
    }
    wanted.first_line()
}

/// The items of a part that a review copies as it stands.
fn copied(outcome: Outcome) -> Vec<inventory::Item> {
    match outcome {
        Outcome::PassedOver(_, text) => inventory::unreadable(&text),
        Outcome::Text(text) => inventory::words(&text),
        _ => Vec::new(),
    }
}

/// What is lost if the puzzles in `old` are replaced.
pub fn loss_of_puzzles(old: impl BufRead) -> Loss {
    let (mut parts, mut loss) = (Parts::new(old), Loss::All);
    while let (line, Some(part)) = (parts.line(), parts.next()) {
        match part {
            Ok(Part::Game(game))
                if Origin::of(&game.tree) == Origin::Puzzle && !has_escape(&game) =>
            {
                loss = Loss::None
            }
            Ok(Part::CodePage(_)) => {}
            _ if loss == Loss::All => break,
            _ => return Loss::At(line),
        }
    }
    loss
}

/// Whether a line starts with `%`. The tree lacks such a line, so its seal cannot cover it.
fn has_escape(game: &ReadGame) -> bool {
    game.text.lines().any(|line| line.trim_start().starts_with('%'))
}
