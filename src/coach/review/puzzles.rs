//! Puzzles from a player's errors.

use super::survey::SECOND_LOOK;
use super::{BadMove, Choice, Grade, Reviewed};
use crate::chess::{Game, Move};
use crate::coach::analyst::{Analysis, Analyst};
use crate::coach::attempt::AVOID;
use crate::coach::explain::Purposes;
use crate::coach::facts::Subject;
use crate::coach::tactics::{English, Spelling, Variation};
use crate::coach::verify::Verifier;
use crate::record::GameTree;

/// The solver has to find this many moves at most.
const MOST_MOVES: usize = 3;
/// There is no puzzle where the best move leaves less than this expected percentage.
const PLAYABLE: f64 = 30.0;
/// The position after a solution is searched with this many times the nodes.
const PROOF: u64 = 15;
/// The tags that tell the solver which game a puzzle is from.
const TAGS: [&str; 7] = ["Event", "Site", "Date", "Round", "White", "Black", "Variant"];

impl BadMove {
    /// Whether it is serious, or misses a mate, and is not the last error once more.
    pub(super) fn deserves_a_puzzle(&self) -> bool {
        let misses_mate = self.kind().subject == Subject::Mates && self.kind().missed;
        (self.grade >= Grade::Mistake || misses_mate)
            && !self.is_repeat
            && is_playable(&self.choice.before)
    }

    fn name(&self) -> String {
        English.numbered(self.choice.position(), self.choice.mv) + self.grade.mark()
    }
}

impl Reviewed {
    /// `error` as something to try again: its puzzle, or else one that any sound move solves.
    pub fn retry(&self, error: &BadMove) -> Option<GameTree> {
        let Choice { before, .. } = &error.choice;
        let is_its =
            |puzzle: &&GameTree| puzzle.position(GameTree::ROOT) == error.choice.position();
        let has_failed = self.sides.contains(&error.choice.mover()) && error.deserves_a_puzzle();
        let open =
            || (is_playable(before) && !has_failed).then(|| set(&self.game, error, before, None));
        let mut puzzle = self.puzzles.iter().find(is_its).cloned().or_else(open)?;
        let (last, grade) = (puzzle.main_line().last()?, error.grade.to_string().to_lowercase());
        let lesson = format!("The game's {grade} was {} {}", error.name(), error.explain(&English));
        puzzle.annotations_mut(last).comments.push(lesson);
        Some(puzzle)
    }
}

/// A best move that a far deeper search has borne out.
pub struct Solution {
    pub best: Analysis,
    pub purposes: Purposes,
    /// The start of its line in which each of the solver's moves is the only good one.
    pub only: Option<Variation>,
}

impl Solution {
    /// Tests the `first` analysis of `game`, which took `nodes`. `is_wanted` judges the deeper one.
    pub fn prove(
        analyst: &mut Analyst,
        game: &Game,
        first: Analysis,
        previous: Option<Move>,
        nodes: u64,
        is_wanted: impl FnOnce(&Analysis) -> bool,
    ) -> Option<Self> {
        let best = analyst.confirm(game, first, PROOF * nodes);
        if !is_wanted(&best)
            || !is_playable(&best)
            || has_a_defence(analyst, game, &best, PROOF * nodes)
        {
            return None;
        }
        let purposes = Verifier::new(analyst, game, SECOND_LOOK * nodes).purposes(&best, previous);
        let plies = match purposes.0.first() {
            Some(claim) if claim.fact.subject == Subject::Mates => best.line.len(),
            claim => claim.and_then(|claim| claim.gain).map_or(1, |gain| gain.end),
        };
        let only =
            only_moves(analyst, game, &best, plies.min(2 * MOST_MOVES - 1), SECOND_LOOK * nodes);
        Some(Self { best, purposes, only })
    }
}

/// The puzzle that `error` makes, if a far deeper search bears its solution out.
pub fn puzzle(
    analyst: &mut Analyst,
    source: &GameTree,
    error: &BadMove,
    nodes: u64,
) -> Option<GameTree> {
    let Choice { game, previous, before, .. } = &error.choice;
    let is_error =
        |best: &Analysis| Choice { before: best.clone(), ..error.choice.clone() }.grade().is_some();
    let Solution { best, purposes, only } =
        Solution::prove(analyst, game, before.clone(), *previous, nodes, is_error)?;
    let mut puzzle = set(source, error, &best, only);
    let last = puzzle.main_line().last()?;
    puzzle.annotations_mut(last).comments.extend(purposes.describe(&English));
    Some(puzzle)
}

/// The main line is the solution: the `only` good moves, or else the first of `best`.
fn set(source: &GameTree, error: &BadMove, best: &Analysis, only: Option<Variation>) -> GameTree {
    let position = error.choice.position();
    let mut puzzle = GameTree::new(*position);
    for name in TAGS {
        source.tag(name).inspect(|value| puzzle.set_tag(name, value));
    }
    if only.is_none() {
        puzzle.set_tag(AVOID, &position.san(error.choice.mv));
    }
    let task = if only.is_some() { "the one good move" } else { "a better move" };
    let comment = format!("The game went {} Find {task}.", error.name());
    puzzle.annotations_mut(GameTree::ROOT).comments.push(comment);
    let add = |node, mv| puzzle.add_move(node, mv).expect("the line is legal");
    only.unwrap_or_else(|| best.line.cut(1)).moves().fold(GameTree::ROOT, add);
    puzzle
}

/// Whether another reply refutes the move of `best`. A search spends little on the replies that look
/// bad at first, so they get one of their own.
fn has_a_defence(analyst: &mut Analyst, game: &Game, best: &Analysis, nodes: u64) -> bool {
    let (side, next) = (best.line.attacker(), best.line.played_in(game, 1));
    let other = analyst.analyse_among(&next, nodes, |mv| Some(mv) != best.line.mv(1));
    other.is_some_and(|other| {
        best.eval.expected(side) - other.eval.expected(side) >= Grade::Mistake.least_loss()
    })
}

fn is_playable(best: &Analysis) -> bool {
    best.eval.expected(best.line.attacker()) >= PLAYABLE
}

/// The start of the best line, within `plies`, in which each of the solver's moves is the only one.
fn only_moves(
    analyst: &mut Analyst,
    game: &Game,
    best: &Analysis,
    plies: usize,
    nodes: u64,
) -> Option<Variation> {
    let line = best.line.cut(plies);
    let last = (0..line.len()).step_by(2).take_while(|&ply| {
        // Any mate solves a puzzle, so the last move of a longer one need not be the only one.
        let mates = ply > 0 && line.position(ply + 1).is_checkmate();
        let mut second = || {
            analyst.analyse_among(&line.played_in(game, ply), nodes, |mv| Some(mv) != line.mv(ply))
        };
        mates || second().is_none_or(|second| is_far_better(best, &second))
    });
    last.last().map(|ply| line.cut(ply + 1))
}

fn is_far_better(best: &Analysis, second: &Analysis) -> bool {
    let side = best.line.attacker();
    let is_only_mate = best.eval.mate_by(side).is_some_and(|moves| moves as usize <= MOST_MOVES)
        && second.eval.mate_by(side).is_none();
    is_only_mate
        || best.eval.expected(side) - second.eval.expected(side) >= Grade::Blunder.least_loss()
}
