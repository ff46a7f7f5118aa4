//! Which recorded games count for the player's rating.

use skillratings::Outcomes;

use super::{players, tree_of};
use crate::chess::Position;
use crate::record::pgn::Entry;
use crate::record::{GameResult, GameTree};
use crate::sparring::{CasualGame, RatedGame, read_level};

/// The tag of a game that does not count, and its value.
pub(super) const UNRATED: (&str, &str) = ("Rated", "false");

/// A stored game, if it counts.
pub fn rated_entry(entry: Entry) -> Option<RatedGame> {
    entry.check_variant().ok()?;
    rated(&entry.start().ok()?, entry.result(), |name| entry.tag(name))
}

/// The same for a game that has been read whole.
pub fn rated_tree(tree: &GameTree) -> Option<RatedGame> {
    tree.main_line().next()?;
    rated(tree.position(GameTree::ROOT), tree.result(), |name| tree.tag(name))
}

impl CasualGame {
    /// This game, if it counts. One without a move is not saved, so it does not.
    pub fn rated(&self) -> Option<RatedGame> {
        rated_tree(&tree_of(self, ""))
    }
}

pub(super) fn is_unrated<'a>(tag: impl Fn(&str) -> Option<&'a str>) -> bool {
    tag(UNRATED.0).is_some_and(|value| value.eq_ignore_ascii_case(UNRATED.1))
}

fn rated<'a>(
    start: &Position,
    result: GameResult,
    tag: impl Fn(&str) -> Option<&'a str>,
) -> Option<RatedGame> {
    let rokade = players::rokade_side_by(&tag)?;
    let level = read_level(tag(&players::elo_tag(rokade))?).ok()?;
    let outcome = match result {
        GameResult::Unknown => return None,
        GameResult::Draw => Outcomes::DRAW,
        GameResult::Win(winner) if winner == rokade => Outcomes::LOSS,
        GameResult::Win(_) => Outcomes::WIN,
    };
    let counts = start.key() == Position::start().key() && !is_unrated(tag);
    counts.then_some(RatedGame { level, outcome })
}
