//! The tree of the player's openings, with the repertoire laid over it.

use fastrand::Rng;
use rokade::chess::{Color, Game, Move, Position};
use rokade::coach::notation::Notation;
use rokade::coach::tactics::{Spelling, Variation};
use rokade::coach::training::{OpeningTree, Prepared, Tally, popular_moves};
use rokade::record::NamedOpening;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::board::{self, Legal, Step};
use super::cause;
use super::repertoire::{Book, KeptMove};

/// A move that the player has never met is listed if this share of people makes it.
const POPULAR: f32 = 0.04;

/// A place in the tree.
#[derive(Deserialize, Tsify)]
pub struct Walk {
    book: Book,
    moves: Vec<String>,
    /// An opening's name, whose moves take the place of `moves`.
    name: Option<String>,
    /// Whose moves are shown as popular: the chosen rating, or else the one to use if no game has any.
    rating: Option<usize>,
    level: usize,
}

#[derive(Serialize, Tsify)]
pub struct OpeningView {
    moves: Vec<String>,
    /// The same as a game's text.
    text: String,
    steps: Vec<Step>,
    legal: Vec<Legal>,
    name: Option<String>,
    rating: usize,
    branches: Vec<Branch>,
    /// The moves up to here that the repertoire lacks, and what goes if the last move is taken out.
    unkept: Vec<KeptMove>,
    dependent: Vec<KeptMove>,
}

#[derive(Serialize, Tsify)]
struct Branch {
    code: String,
    san: String,
    squares: Vec<String>,
    /// The games, and of them the wins, the draws and the losses.
    games: [usize; 4],
    accuracy: Option<u32>,
    trouble: Option<String>,
    /// The percentage of people who play it.
    people: u32,
    /// Its comment, if it is in the repertoire.
    kept: Option<String>,
}

impl Walk {
    pub fn view(
        &self,
        trees: &[OpeningTree; 2],
        notation: Notation,
    ) -> Result<OpeningView, String> {
        let (mut repertoire, tree) = (self.book.repertoire(), self.tree(trees));
        let (line, rating) = (self.line(tree, notation)?, self.rating(tree));
        let (position, side) = (line.end(), repertoire.side);
        let shares = popular_moves(&played(&line), rating);
        let mut own = tree.branches(position, &notation);
        let others = shares.iter().filter(|&&(mv, share)| {
            own.iter().all(|own| own.0 != mv) && (share >= POPULAR || repertoire.has(position, mv))
        });
        own.extend(Vec::from_iter(others.map(|&(mv, _)| (mv, Tally::default()))));
        let branch = |(mv, tally): (Move, Tally)| Branch {
            code: board::code(mv),
            san: notation.san(position, mv),
            squares: board::squares(mv),
            games: [tally.games, tally.wins, tally.draws, tally.losses],
            accuracy: tally.accuracy,
            trouble: tally.trouble,
            people: shares
                .iter()
                .find(|one| one.0 == mv)
                .map_or(0, |one| (100.0 * one.1).round() as u32),
            kept: repertoire
                .at(position)
                .iter()
                .find(|one| one.mv == mv)
                .map(|one| one.comment.clone()),
        };
        let branches = own.into_iter().map(branch).collect();
        let unkept = line.plies().iter().filter(|(at, mv)| !repertoire.has(at, *mv));
        let unkept =
            unkept.map(|&(position, mv)| Prepared { position, mv, comment: String::new() });
        let unkept = KeptMove::all(side, unkept);
        let dependent = line.plies().last().map(|(at, mv)| repertoire.remove(at, *mv));
        let named = (0..=line.len()).rev().find_map(|plies| NamedOpening::at(line.position(plies)));
        Ok(OpeningView {
            moves: line.moves().map(board::code).collect(),
            text: line.written(&Notation::English),
            steps: Step::line(line.position(0), line.plies(), notation),
            legal: Legal::all(position, notation),
            name: named.map(|opening| format!("{} ({})", opening.name, opening.eco)),
            rating,
            branches,
            unkept,
            dependent: KeptMove::all(side, dependent.unwrap_or_default()),
        })
    }

    /// A puzzle that asks for one line of the repertoire from here on.
    pub fn drill(&self, trees: &[OpeningTree; 2], notation: Notation) -> Result<String, String> {
        let tree = self.tree(trees);
        let game = played(&self.line(tree, notation)?);
        let puzzle = self.book.repertoire().drill(&game, self.rating(tree), &mut Rng::new());
        Ok(puzzle.ok_or("Your repertoire has no move of yours from here on.")?.to_string())
    }

    fn tree<'a>(&self, trees: &'a [OpeningTree; 2]) -> &'a OpeningTree {
        &trees[Color::from(self.book.side)]
    }

    fn rating(&self, tree: &OpeningTree) -> usize {
        self.rating.or(tree.rating).unwrap_or(self.level)
    }

    fn line(&self, tree: &OpeningTree, notation: Notation) -> Result<Variation, String> {
        let mut position = Position::start();
        let read = |text: &String| {
            let mv = board::read_move(&position, text, notation).map_err(|remark| remark.text)?;
            position = position.play(mv);
            Ok(mv)
        };
        let moves = match &self.name {
            None => self.moves.iter().map(read).collect::<Result<_, String>>()?,
            Some(name) => match tree.line_into(name) {
                Some(own) => own,
                None => named_moves(name)?,
            },
        };
        Ok(Variation::new(&Position::start(), moves))
    }
}

/// The moves of the opening with this name or code.
pub fn named_moves(name: &str) -> Result<Vec<Move>, String> {
    let refusal = |error| cause(error).replace(":\n  ", ": ").replace("\n  ", "; ");
    NamedOpening::find(name).map(|opening| opening.moves()).map_err(refusal)
}

fn played(line: &Variation) -> Game {
    line.played_in(&Game::default(), line.len())
}
