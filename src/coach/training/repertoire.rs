//! The lines that a player has prepared with one colour. They are kept by position, so
//! transpositions fall together.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;

use super::popular_moves;
use crate::chess::{Color, Game, Move, Position};
use crate::coach::tactics::{English, Spelling, Variation};
use crate::record::GameTree;

/// The tag that names the colour of a repertoire, or of a puzzle that asks for one's moves.
pub const REPERTOIRE: &str = "RokadeRepertoire";

/// A move of a repertoire, by either side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prepared {
    pub position: Position,
    pub mv: Move,
    pub comment: String,
}

/// The prepared moves in each position, the main one first.
#[derive(Clone)]
pub struct Repertoire {
    pub side: Color,
    moves: HashMap<u64, Vec<Prepared>>,
}

impl Prepared {
    /// The moves of a game and its variations. A line ends at a null move.
    pub fn all(tree: &GameTree) -> Vec<Self> {
        let (mut all, mut waiting) = (Vec::new(), vec![GameTree::ROOT]);
        while let Some(node) = waiting.pop() {
            let first = waiting.len();
            for &child in tree.children(node) {
                let Some(mv) = tree.last_move(child) else { continue };
                let notes = tree.annotations(child);
                let comment = [&notes.comments_before[..], &notes.comments].concat().join(" ");
                all.push(Self { position: *tree.position(node), mv, comment });
                waiting.insert(first, child);
            }
        }
        all
    }
}

impl Extend<Prepared> for Repertoire {
    /// A move that is there already gains the comment if it lacks that.
    fn extend<T: IntoIterator<Item = Prepared>>(&mut self, moves: T) {
        for new in moves {
            let known = self.moves.entry(new.position.key()).or_default();
            match known.iter_mut().find(|old| old.mv == new.mv) {
                Some(old) if old.comment.contains(&new.comment) => {}
                Some(old) => old.comment = format!("{} {}", old.comment, new.comment).trim().into(),
                None => known.push(new),
            }
        }
    }
}

impl Repertoire {
    /// The repertoire of `side` with these moves.
    pub fn new(side: Color, moves: impl IntoIterator<Item = Prepared>) -> Self {
        let mut repertoire = Self { side, moves: HashMap::new() };
        repertoire.extend(moves);
        repertoire
    }

    /// The colour that a game's tag names, if it is a repertoire or a part of one.
    pub fn side_of(tree: &GameTree) -> Option<Color> {
        let name = tree.tag(REPERTOIRE)?;
        Color::ALL.into_iter().find(|side| side.to_string().eq_ignore_ascii_case(name))
    }

    /// The count of its moves.
    pub fn size(&self) -> usize {
        self.moves.values().map(Vec::len).sum()
    }

    /// Its moves in `position`.
    pub fn at(&self, position: &Position) -> &[Prepared] {
        self.moves.get(&position.key()).map_or(&[], Vec::as_slice)
    }

    /// Whether it has `mv` in `position`.
    pub fn has(&self, position: &Position, mv: Move) -> bool {
        self.at(position).iter().any(|prepared| prepared.mv == mv)
    }

    /// Takes a move out. It returns that one, and those that no line reaches any longer.
    pub fn remove(&mut self, position: &Position, mv: Move) -> Vec<Prepared> {
        let mut gone = Prepared::all(&self.to_tree());
        self.moves.entry(position.key()).or_default().retain(|prepared| prepared.mv != mv);
        *self = Self::new(self.side, Prepared::all(&self.to_tree()));
        gone.retain(|prepared| !self.has(&prepared.position, prepared.mv));
        gone
    }

    /// All that can be reached from the start, as one game. A line ends where it transposes into an
    /// earlier one.
    pub fn to_tree(&self) -> GameTree {
        let mut tree = self.tagged(Position::start());
        let (mut seen, mut waiting) = (HashSet::new(), vec![GameTree::ROOT]);
        while let Some(node) = waiting.pop() {
            let (position, first) = (*tree.position(node), waiting.len());
            let is_new = seen.insert(position.key());
            for Prepared { mv, comment, .. } in self.at(&position).iter().filter(|_| is_new) {
                let child = tree.add_move(node, *mv).expect("the move is of this position");
                let comment = Some(comment.clone()).filter(|text| !text.is_empty());
                tree.annotations_mut(child).comments.extend(comment);
                waiting.insert(first, child);
            }
        }
        tree
    }

    /// A puzzle that asks for one line from the end of `game` on, if any has a move of the player's.
    /// Each prepared reply comes as often as players of this `rating` make it.
    pub fn drill(&self, game: &Game, rating: usize, random: &mut Rng) -> Option<GameTree> {
        let (mut end, mut moves) = (game.clone(), Vec::new());
        while let Some(mv) = self.next_move(&end, rating, random).filter(|_| end.occurrences() < 2)
        {
            end.play(mv);
            moves.push(mv);
        }
        let whole = Variation::new(game.position(), moves);
        let is_own = |ply: &(Position, Move)| ply.0.side_to_move() == self.side;
        let first = whole.plies().iter().position(is_own)?;
        let plies = whole.plies().iter().rposition(is_own)? + 1;
        let mut puzzle = self.question(&whole.cut(plies).from(first));
        if first > 0 {
            let reply = format!("The last move was {}.", whole.cut(1).written(&English));
            puzzle.annotations_mut(GameTree::ROOT).comments.insert(0, reply);
        }
        let (end, last) = (whole.played_in(game, plies), puzzle.main_line().last()?);
        let open = popular_moves(&end, rating).into_iter().next().map(|(mv, share)| {
            let (name, share) = (English.numbered(end.position(), mv), 100.0 * share);
            format!("The line ends here. At {rating}, the likeliest reply is {name} ({share:.0}%).")
        });
        puzzle.annotations_mut(last).comments.extend(open);
        Some(puzzle)
    }

    /// A puzzle that asks for the moves of `line`. The player's other prepared moves are its variations.
    pub fn question(&self, line: &Variation) -> GameTree {
        let mut puzzle = self.tagged(*line.position(0));
        puzzle.annotations_mut(GameTree::ROOT).comments.push("Play your repertoire.".into());
        let mut node = GameTree::ROOT;
        for (position, mv) in line.plies() {
            let others = self.at(position).iter().map(|prepared| prepared.mv);
            let others = others.filter(|other| other != mv && position.side_to_move() == self.side);
            for mv in [*mv].into_iter().chain(others) {
                puzzle.add_move(node, mv).expect("the move is of this position");
            }
            node = puzzle.children(node)[0];
        }
        puzzle
    }

    /// Where the main line of `game` leaves the repertoire for good: the count of the plies up to and
    /// with that move, and a sentence. A game that never meets the repertoire has none.
    pub fn departure(&self, game: &GameTree, spelling: &dyn Spelling) -> Option<(usize, String)> {
        let ply = |node| Some((game.position(game.parent(node)?), game.last_move(node)?));
        let plies = game.main_line().map_while(ply).enumerate();
        let (index, (position, mv)) = plies.filter(|(_, ply)| !self.at(ply.0).is_empty()).last()?;
        let prepared = self.at(position).iter().map(|one| spelling.san(position, one.mv));
        let (name, prepared) = (spelling.numbered(position, mv), Vec::from_iter(prepared));
        let who = if position.side_to_move() == self.side { "You" } else { "Your opponent" };
        let text = match self.has(position, mv) {
            true => format!("The game follows your repertoire up to {name}."),
            false => {
                format!("{who} left your repertoire with {name}. It has {}.", prepared.join(", "))
            }
        };
        Some((index + 1, text))
    }

    fn next_move(&self, game: &Game, rating: usize, random: &mut Rng) -> Option<Move> {
        let position = game.position();
        if position.side_to_move() == self.side {
            return random.choice(self.at(position)).map(|prepared| prepared.mv);
        }
        let mut replies = popular_moves(game, rating);
        replies.retain(|&(mv, _)| self.has(position, mv));
        let mut lot = random.f32() * replies.iter().map(|reply| reply.1).sum::<f32>();
        let drawn = replies.iter().find(|(_, share)| {
            lot -= share;
            lot <= 0.0
        });
        drawn.or(replies.first()).map(|reply| reply.0)
    }

    fn tagged(&self, start: Position) -> GameTree {
        let mut tree = GameTree::new(start);
        tree.set_tag("Event", &format!("Repertoire for {}", self.side));
        tree.set_tag(REPERTOIRE, &self.side.to_string());
        tree
    }
}
