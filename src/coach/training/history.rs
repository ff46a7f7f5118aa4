//! One of the player's own games, with what its review has found.

use std::collections::HashSet;
use std::hash::Hash;

use super::Subject;
use crate::chess::Color;
use crate::coach::review::known;
use crate::record::GameTree;

/// A game in which the player has had `side`.
pub struct OwnGame {
    pub tree: GameTree,
    pub side: Color,
    /// It is missing if the game has not been reviewed.
    pub verdict: Option<Verdict>,
}

/// What a review says of the player's side.
pub struct Verdict {
    pub accuracy: Option<u32>,
    /// The mistakes and blunders, in their order.
    pub errors: Vec<OwnError>,
}

/// A mistake or a blunder.
pub struct OwnError {
    /// The count of the plies before it.
    pub ply: usize,
    pub subject: Subject,
    pub is_blunder: bool,
}

impl OwnGame {
    /// `games` without those that stand twice, from the oldest to the latest. Of two copies, one with
    /// a review stays. Games of one time keep their order.
    pub fn in_order(mut games: Vec<Self>) -> Vec<Self> {
        let reviewed = games.iter().filter(|game| game.verdict.is_some()).map(Self::identity);
        let reviewed = HashSet::<_>::from_iter(reviewed);
        let mut seen = HashSet::new();
        games.retain(|game| {
            let identity = game.identity();
            (game.verdict.is_some() || !reviewed.contains(&identity)) && seen.insert(identity)
        });
        games.sort_by_cached_key(|game| game.tags(["Date", "UTCTime", "EndTime"]));
        games
    }

    fn identity(&self) -> impl Eq + Hash + use<> {
        let keys = self.tree.main_line().map(|node| self.tree.position(node).key());
        let moves = keys.fold(0, |hash: u64, key| hash.rotate_left(1) ^ key);
        (self.tags(["White", "Black", "Date", "Round", "UTCTime"]), moves, self.side as usize)
    }

    fn tags<const N: usize>(&self, names: [&str; N]) -> [Option<String>; N] {
        names.map(|name| known(&self.tree, name).map(String::from))
    }
}
