//! The player's own games as a tree of positions, and what other people play there.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::OwnGame;
use crate::chess::{Color, Game, Move, Position};
use crate::coach::review::{Opening, mover};
use crate::coach::tactics::Spelling;
use crate::engine::{HumanPolicy, Mover};
use crate::record::{GameResult, GameTree, NamedOpening};

/// The tree ends after so many plies of each game.
const PLIES: usize = 40;

/// The games with one colour.
pub struct OpeningTree {
    side: Color,
    games: Vec<Opened>,
    /// Each game that has reached a position, with the count of its plies up to there.
    visits: HashMap<u64, Vec<(usize, usize)>>,
    /// The player's rating in the latest game that has one.
    pub rating: Option<usize>,
}

/// What the tree keeps of a game.
struct Opened {
    moves: Vec<Move>,
    result: GameResult,
    accuracy: Option<u32>,
    /// The player's errors, each with the count of the plies before it, if it has been reviewed.
    errors: Option<Vec<(usize, Position, Move)>>,
    /// The family of its opening, if it began in the usual position.
    family: Option<String>,
}

/// How the games have gone in which one move was played.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub games: usize,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    pub accuracy: Option<u32>,
    /// Where the player first goes wrong from that move on, as a sentence.
    pub trouble: Option<String>,
}

impl OpeningTree {
    /// The tree of those `games` in which the player had `side`. The latest must come last.
    pub fn new(side: Color, games: &[OwnGame]) -> Self {
        let mut tree = Self { side, games: Vec::new(), visits: HashMap::new(), rating: None };
        for game in games {
            tree.rating = mover(&game.tree, game.side).map(|mover| mover.rating).or(tree.rating);
            if game.side == side {
                tree.add(game);
            }
        }
        tree
    }

    fn add(&mut self, OwnGame { tree, verdict, .. }: &OwnGame) {
        let ply = |node| Some((*tree.position(tree.parent(node)?), tree.last_move(node)?));
        let (plies, index) = (Vec::from_iter(tree.main_line().map_while(ply)), self.games.len());
        for (count, (position, _)) in plies.iter().enumerate().take(PLIES) {
            let visits = self.visits.entry(position.key()).or_default();
            if visits.last().is_none_or(|visit| visit.0 != index) {
                visits.push((index, count));
            }
        }
        let placed = |count| plies.get(count).map(|&(position, mv)| (count, position, mv));
        let is_usual = *tree.position(GameTree::ROOT) == Position::start();
        self.games.push(Opened {
            moves: plies.iter().take(PLIES).map(|ply| ply.1).collect(),
            result: tree.result(),
            accuracy: verdict.as_ref().and_then(|verdict| verdict.accuracy),
            errors: verdict
                .as_ref()
                .map(|found| found.errors.iter().filter_map(|error| placed(error.ply)).collect()),
            family: Opening::reached(tree).filter(|_| is_usual).map(|found| found.family().into()),
        });
    }

    /// The moves that have been played in `position`, the most frequent first.
    pub fn branches(&self, position: &Position, spelling: &dyn Spelling) -> Vec<(Move, Tally)> {
        let visits = self.visits.get(&position.key()).map_or(&[][..], Vec::as_slice);
        let tally = |mv| {
            let all = visits.iter().map(|&(index, count)| (&self.games[index], count));
            let games = Vec::from_iter(all.filter(|(game, count)| game.moves[*count] == mv));
            (!games.is_empty()).then(|| (mv, self.tally(&games, spelling)))
        };
        let mut branches = Vec::from_iter(position.legal_moves().into_iter().filter_map(tally));
        branches.sort_by_key(|branch| Reverse(branch.1.games));
        branches
    }

    fn tally(&self, games: &[(&Opened, usize)], spelling: &dyn Spelling) -> Tally {
        let count = |result| games.iter().filter(|(game, _)| game.result == result).count();
        let accuracies = Vec::from_iter(games.iter().filter_map(|(game, _)| game.accuracy));
        let (sum, known) = (accuracies.iter().sum::<u32>(), accuracies.len() as u32);
        Tally {
            games: games.len(),
            wins: count(GameResult::Win(self.side)),
            draws: count(GameResult::Draw),
            losses: count(GameResult::Win(!self.side)),
            accuracy: (sum + known / 2).checked_div(known),
            trouble: trouble(games, spelling),
        }
    }

    /// The moves that lead most of the player's games into the opening of this `family`.
    pub fn line_into(&self, family: &str) -> Option<Vec<Move>> {
        let games = self.games.iter().filter(|game| game.family.as_deref() == Some(family));
        let lines = games.filter_map(|game| {
            let mut position = Position::start();
            let last = game.moves.iter().position(|&mv| {
                position = position.play(mv);
                NamedOpening::at(&position).is_some_and(|one| Opening::from(one).family() == family)
            });
            Some(&game.moves[..=last?])
        });
        commonest(&Vec::from_iter(lines)).map(|(line, _)| line.to_vec())
    }
}

/// An error that most of the reviewed `games` share is named. Otherwise it is the median move number.
fn trouble(games: &[(&Opened, usize)], spelling: &dyn Spelling) -> Option<String> {
    let firsts = Vec::from_iter(games.iter().filter_map(|(game, count)| {
        Some(game.errors.as_ref()?.iter().find(|error| error.0 >= *count))
    }));
    let mut errors = Vec::from_iter(firsts.iter().flatten());
    let places = Vec::from_iter(errors.iter().map(|(_, position, mv)| (position.key(), *mv)));
    let (usual, times) = commonest(&places)?;
    if 2 * times > firsts.len() {
        let (_, position, mv) = errors[places.iter().position(|&place| place == usual)?];
        return Some(format!("It goes wrong with {}.", spelling.numbered(position, *mv)));
    }
    errors.sort_by_key(|error| error.1.fullmove_number());
    let (_, median, _) = errors.get(firsts.len() / 2)?;
    Some(format!("It usually goes wrong by move {}.", median.fullmove_number()))
}

/// The item that stands most often, and how often.
fn commonest<T: Copy + Eq + std::hash::Hash>(items: &[T]) -> Option<(T, usize)> {
    let mut counts = HashMap::new();
    items.iter().for_each(|&item| *counts.entry(item).or_insert(0) += 1);
    items.iter().map(|item| (*item, counts[item])).max_by_key(|pair| pair.1)
}

/// Each legal move with the share of players of this `rating` who make it, the most popular first.
pub fn popular_moves(game: &Game, rating: usize) -> Vec<(Move, f32)> {
    if game.position().legal_moves().is_empty() {
        return Vec::new();
    }
    let mut shares = HumanPolicy::embedded().chances(game, Mover { rating, is_blitz: false });
    shares.sort_by(|left, right| right.1.total_cmp(&left.1));
    shares
}
