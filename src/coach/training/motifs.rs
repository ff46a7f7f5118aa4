//! The built-in puzzles on tactical motifs, and how they are found in games.

use super::{Subject, read_listed};
use crate::chess::Game;
use crate::coach::analyst::Analyst;
use crate::coach::review::{DEFAULT_NODES, Grade, Solution};
use crate::coach::tactics::English;
use crate::coach::verify::Verifier;
use crate::record::GameTree;

/// Each line has a subject, a FEN, the solution and its reason, with tabs between them.
/// `rokade-train motifs` writes the list.
const LIST: &str = include_str!("motifs.tsv");
/// The nodes for the look that tells whether a position is worth a proof.
const GLANCE: u64 = 2500;
/// A solution must leave the solver this expected percentage.
const WINNING: f64 = 60.0;

/// The subjects that the list has puzzles on.
pub const MOTIFS: [Subject; 8] = [
    Subject::Mates,
    Subject::HangingPieces,
    Subject::Forks,
    Subject::Pins,
    Subject::Skewers,
    Subject::DiscoveredAttacks,
    Subject::TrappedPieces,
    Subject::Guards,
];

/// The puzzles on `subject`.
pub fn puzzles(subject: Subject) -> impl Iterator<Item = GameTree> {
    let start = subject.key() + "\t";
    let lines = LIST.lines().filter(move |line| line.starts_with(&start));
    lines.map(read_listed).map(|(_, mut puzzle, reason)| {
        puzzle.annotations_mut(GameTree::ROOT).comments.push("Find the one good move.".into());
        let last = puzzle.main_line().last().unwrap_or(GameTree::ROOT);
        puzzle.annotations_mut(last).comments.push(reason.into());
        puzzle
    })
}

/// Follows a game, and finds the moves that give the opponent a tactic.
pub struct Finder {
    pub analyst: Analyst,
    /// What the side to move could expect before the opponent's move.
    expected: f64,
}

impl Finder {
    /// One for a new game.
    pub fn new(mut analyst: Analyst) -> Self {
        analyst.new_game();
        Self { analyst, expected: 50.0 }
    }

    /// Is shown each position in turn. It returns a line for the list if the position has a wanted
    /// motif, and a solution that passes the tests of a review's puzzle.
    pub fn look(
        &mut self,
        game: &Game,
        is_wanted: impl Fn(Subject) -> bool,
    ) -> Option<(Subject, String)> {
        let (Self { analyst, expected }, position) = (self, game.position());
        let now = analyst.analyse(game, GLANCE).eval.expected(position.side_to_move());
        let gain = now - std::mem::replace(expected, 100.0 - now);
        (gain >= Grade::Blunder.least_loss() && now >= WINNING).then_some(())?;
        // A puzzle has no earlier moves, so its solution must not rest on them.
        let (previous, game) = (game.recent_moves()[0], &Game::new(*position));
        let first = analyst.analyse_fully(game, DEFAULT_NODES);
        let guess = Verifier::new(analyst, game, DEFAULT_NODES).purposes(&first, previous);
        let subject = guess.0.first().filter(|claim| claim.points() > 1)?.fact.subject;
        (MOTIFS.contains(&subject) && is_wanted(subject)).then_some(())?;
        let Solution { purposes, only, .. } =
            Solution::prove(analyst, game, first, previous, DEFAULT_NODES, |_| true)?;
        let claim = purposes.0.first().filter(|claim| claim.fact.subject == subject)?;
        let is_whole = subject != Subject::Mates || only.as_ref()?.end().is_checkmate();
        (is_whole && claim.points() > 1).then_some(())?;
        let moves = Vec::from_iter(only?.plies().iter().map(|(at, mv)| at.san(*mv))).join(" ");
        let fields = [subject.key(), position.fen(), moves, purposes.describe(&English)?];
        Some((subject, fields.join("\t")))
    }
}
