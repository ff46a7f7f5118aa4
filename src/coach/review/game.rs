//! Searching every position of a game, and judging its moves.

use super::eval::accuracy;
use super::verdict::{Choice, Error, Grade};
use super::{Analysis, Analyst, Eval};
use crate::chess::{Color, Game, Move, Position};
use crate::record::GameTree;

/// The nodes for each position, unless the user asks for others.
pub const DEFAULT_NODES: u64 = 30_000;
/// The positions before and after a doubtful move get this many times the nodes.
pub const SECOND_LOOK: u64 = 3;

/// What the review found out about one move.
#[derive(Clone, Debug)]
pub struct ReviewedMove {
    /// The side that made it.
    pub mover: Color,
    /// The value of the position after it.
    pub eval: Eval,
    /// The expected percentage that it lost. A null move is not judged, and has none.
    pub loss: Option<f64>,
    /// What is wrong with it, if anything is.
    pub error: Option<Box<Error>>,
}

/// What the review found out about a game's main line.
#[derive(Clone, Debug)]
pub struct Review {
    /// The value of the starting position.
    pub start: Eval,
    /// The moves, in order.
    pub moves: Vec<ReviewedMove>,
}

impl Review {
    /// The accuracy of `side` from 0 to 100, if it has made a move.
    pub fn accuracy(&self, side: Color) -> Option<u32> {
        let moves = self.moves.iter().filter(|reviewed| reviewed.mover == side);
        accuracy(&Vec::from_iter(moves.filter_map(|reviewed| reviewed.loss)))
    }

    /// The errors of `side`, each with its ply.
    pub fn errors(&self, side: Color) -> impl Iterator<Item = (usize, &Error)> {
        let moves = self.moves.iter().enumerate().filter(move |(_, mv)| mv.mover == side);
        moves.filter_map(|(ply, reviewed)| Some((ply, reviewed.error.as_deref()?)))
    }

    /// How `side` played: `accuracy 81%, 1 blunder, 2 inaccuracies`.
    pub fn summary(&self, side: Color) -> String {
        let Some(accuracy) = self.accuracy(side) else { return "no moves".into() };
        let counts = Grade::ALL.into_iter().rev().map(|grade| {
            let name = grade.to_string().to_lowercase();
            match self.errors(side).filter(|(_, error)| error.grade == grade).count() {
                0 => String::new(),
                1 => format!(", 1 {name}"),
                count => format!(", {count} {}s", name.replace("cy", "cie")),
            }
        });
        format!("accuracy {accuracy}%{}", String::from_iter(counts))
    }
}

/// A game's main line. A move is `None` where a side passes.
pub struct MainLine {
    /// The position before each move and after the last, with its history.
    games: Vec<Game>,
    moves: Vec<Option<Move>>,
}

impl MainLine {
    /// The line of `moves`, which must be legal, from `start`.
    pub fn new(start: Position, moves: impl IntoIterator<Item = Option<Move>>) -> Self {
        let (mut game, moves) = (Game::new(start), Vec::from_iter(moves));
        let mut games = vec![game.clone()];
        for mv in &moves {
            match *mv {
                Some(mv) => game.play(mv),
                None => game.pass().expect("a side that passes is not in check"),
            }
            games.push(game.clone());
        }
        Self { games, moves }
    }

    /// The main line of `tree`.
    pub fn of(tree: &GameTree) -> Self {
        Self::new(*tree.position(GameTree::ROOT), tree.main_line().map(|node| tree.last_move(node)))
    }

    /// The game after this many plies.
    pub fn game(&self, plies: usize) -> &Game {
        &self.games[plies]
    }

    /// Searches each position with `nodes`, and looks again at those around a doubtful move.
    ///
    /// `goes_on` is told the positions that have had their first search so far. If it says no, the
    /// review ends without a result.
    pub fn review(
        &self,
        analyst: &mut Analyst,
        nodes: u64,
        mut goes_on: impl FnMut(usize) -> bool,
    ) -> Option<Review> {
        analyst.new_game();
        let last = self.moves.len();
        let ending = Analysis::of_ending(&self.games[last]);
        let mut has_second_look = vec![false; last + 1];
        has_second_look[last] = ending.is_some();
        // Going backwards lets each search profit from what the game went on to show.
        let mut analyses = Vec::from_iter(ending);
        for game in self.games.iter().rev().skip(analyses.len()) {
            goes_on(analyses.len()).then_some(())?;
            analyses.push(analyst.analyse(game, nodes));
        }
        analyses.reverse();
        // A second look changes a score, which can cast doubt on the move next to it.
        let mut plies = Vec::from_iter(0..last);
        while let Some(ply) = plies.pop() {
            if !self.choice(&analyses, ply).is_some_and(|choice| is_doubtful(&choice)) {
                continue;
            }
            for index in [ply + 1, ply] {
                if !std::mem::replace(&mut has_second_look[index], true) {
                    goes_on(last + 1).then_some(())?;
                    analyses[index] =
                        analyst.analyse_fully(&self.games[index], SECOND_LOOK * nodes);
                    plies.extend((index > ply && index < last).then_some(index));
                }
            }
        }
        let moves = (0..last).map(|ply| self.judge(&analyses, ply)).collect();
        Some(Review { start: analyses[0].eval, moves })
    }

    fn choice(&self, analyses: &[Analysis], ply: usize) -> Option<Choice> {
        Some(Choice {
            mv: self.moves[ply]?,
            previous: ply.checked_sub(1).and_then(|previous| self.moves[previous]),
            before: analyses[ply].clone(),
            after: analyses[ply + 1].clone(),
        })
    }

    fn judge(&self, analyses: &[Analysis], ply: usize) -> ReviewedMove {
        let choice = self.choice(analyses, ply);
        // In a decided game the curve is flat, yet a lost piece should show in the accuracy.
        let loss =
            |choice: &Choice| choice.loss().max(choice.grade().map_or(0.0, Grade::least_loss));
        ReviewedMove {
            mover: self.games[ply].position().side_to_move(),
            eval: analyses[ply + 1].eval,
            loss: choice.as_ref().map(loss),
            error: choice.and_then(Choice::judge).map(Box::new),
        }
    }
}

/// Whether a move is an error, or so near to one that a deeper search might show it to be.
fn is_doubtful(choice: &Choice) -> bool {
    choice.grade().is_some() || choice.loss() >= 0.8 * Grade::Inaccuracy.least_loss()
}
