//! Which recorded games count for the player's rating.

use skillratings::Outcomes;

use super::{players, tree_of};
use crate::chess::Position;
use crate::record::pgn::Entry;
use crate::record::{GameResult, GameTree};
use crate::sparring::rating::RatedGame;
use crate::sparring::{CasualGame, Rating, read_level};

/// The tag of a game that does not count, and its value.
pub(super) const UNRATED: (&str, &str) = ("Rated", "false");

impl Rating {
    /// Adds a stored game, if it counts.
    pub fn add_entry(&mut self, entry: Entry) {
        let start = entry.check_variant().and_then(|()| entry.start()).ok();
        let game = start.and_then(|start| rated(&start, entry.result(), |name| entry.tag(name)));
        if let Some(game) = game {
            self.add(game, || entry.read().map(|read| read.tree.moves()).unwrap_or_default());
        }
    }

    /// The same for a game that has been read whole.
    pub fn add_tree(&mut self, tree: &GameTree) {
        if let Some(game) = rated_tree(tree) {
            self.add(game, || tree.moves());
        }
    }

    /// The same for a game that has just been played.
    pub fn add_casual(&mut self, game: &CasualGame) {
        self.add_tree(&tree_of(game, ""));
    }
}

impl CasualGame {
    /// Whether this game counts. One without a move is not saved, so it does not.
    pub fn is_rated(&self) -> bool {
        rated_tree(&tree_of(self, "")).is_some()
    }
}

fn rated_tree(tree: &GameTree) -> Option<RatedGame> {
    tree.main_line().next()?;
    rated(tree.position(GameTree::ROOT), tree.result(), |name| tree.tag(name))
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
    counts.then_some(RatedGame { level, side: !rokade, outcome })
}
