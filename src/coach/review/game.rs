//! Searching every position of a game, and judging its moves.

use super::accuracy::{self, Accuracy};
use super::people::{self, Chance};
use super::verdict::{Choice, Error, Grade};
use super::{Analysis, Analyst, Eval, Praise};
use crate::chess::{Color, Game, Move, Position};
use crate::engine::Mover;
use crate::record::GameTree;

/// The nodes for each position, unless the user asks for others.
pub const DEFAULT_NODES: u64 = 20_000;
/// The positions before and after a doubtful move get this many times the nodes.
pub const SECOND_LOOK: u64 = 4;
/// The most turning points in one game.
const TURNING_POINTS: usize = 3;
/// The score that Lichess gives the usual starting position.
const START: Eval = Eval::Centipawns(15);

/// What the review found out about one move.
#[derive(Clone, Debug)]
pub struct ReviewedMove {
    /// The side that made it.
    pub mover: Color,
    /// The value of the position after it.
    pub eval: Eval,
    /// How accurate it is. A null move is not judged.
    pub accuracy: Option<Accuracy>,
    /// What is wrong with it, if anything is.
    pub error: Option<Box<Error>>,
    /// What is good about it, if few people find it.
    pub praise: Option<Box<Praise>>,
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
        accuracy::mean(moves.filter_map(|reviewed| reviewed.accuracy))
            .map(|mean| mean.round() as u32)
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
    /// The players, where their ratings are known.
    movers: [Option<Mover>; 2],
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
        Self { games, moves, movers: [None; 2] }
    }

    /// The main line of `tree`.
    pub fn of(tree: &GameTree) -> Self {
        let moves = tree.main_line().map(|node| tree.last_move(node));
        let movers = Color::ALL.map(|side| people::mover(tree, side));
        Self { movers, ..Self::new(*tree.position(GameTree::ROOT), moves) }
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
        // Going backwards lets each search profit from what the game went on to show.
        let mut analyses = Vec::from_iter(ending);
        for game in self.games.iter().rev().skip(analyses.len()) {
            goes_on(analyses.len()).then_some(())?;
            analyses.push(analyst.analyse(game, nodes));
        }
        analyses.reverse();
        let errors =
            self.errors(analyst, &mut analyses, SECOND_LOOK * nodes, || goes_on(last + 1))?;
        let mut evals = Vec::from_iter(analyses.iter().map(|analysis| analysis.eval));
        if *self.games[0].position() == Position::start() {
            evals[0] = START;
        }
        let accuracies = accuracy::of_moves(&evals, self.games[0].position().side_to_move());
        let mut moves = Vec::with_capacity(last);
        for (ply, (mut error, accuracy)) in errors.into_iter().zip(accuracies).enumerate() {
            goes_on(last + 1).then_some(())?;
            let (game, choice) = (&self.games[ply], self.choice(&analyses, ply));
            let (mover, accuracy) =
                (game.position().side_to_move(), self.moves[ply].map(|_| accuracy));
            let mut praise = None;
            match (self.movers[mover], &mut error, choice) {
                (Some(person), Some(error), _) => {
                    error.chance =
                        error.choice.before.line.mv(0).map(|best| Chance::of(game, person, best));
                }
                (Some(person), None, Some(choice)) => {
                    praise = analyst.praise(&choice, person, nodes)
                }
                _ => {}
            }
            moves.push(ReviewedMove { mover, eval: evals[ply + 1], accuracy, error, praise });
        }
        mark_turning_points(&mut moves);
        Some(Review { start: evals[0], moves })
    }

    /// The error in each move. The doubtful ones are searched again, which mends `analyses`.
    fn errors(
        &self,
        analyst: &mut Analyst,
        analyses: &mut [Analysis],
        nodes: u64,
        mut goes_on: impl FnMut() -> bool,
    ) -> Option<Vec<Option<Box<Error>>>> {
        let last = self.moves.len();
        let (mut errors, mut is_weighed) = (vec![None; last], vec![false; last]);
        let mut plies = Vec::from_iter(0..last);
        while let Some(ply) = plies.pop() {
            let Some(rough) = self.choice(analyses, ply).filter(is_doubtful) else { continue };
            if std::mem::replace(&mut is_weighed[ply], true) {
                continue;
            }
            goes_on().then_some(())?;
            let mut choice = analyst.weigh(&rough.game, rough.previous, rough.mv, nodes);
            errors[ply] = analyst.judge(&mut choice, nodes).map(Box::new);
            // The score after an error stays the one that its comment gives.
            if ply == 0 || errors[ply - 1].is_none() {
                analyses[ply] = choice.before;
            }
            analyses[ply + 1] = choice.after;
            // The new score can cast doubt on the next move.
            plies.extend((ply + 1 < last).then_some(ply + 1));
        }
        Some(errors)
    }

    fn choice(&self, analyses: &[Analysis], ply: usize) -> Option<Choice> {
        Some(Choice {
            mv: self.moves[ply]?,
            game: self.games[ply].clone(),
            previous: ply.checked_sub(1).and_then(|previous| self.moves[previous]),
            before: analyses[ply].clone(),
            after: analyses[ply + 1].clone(),
        })
    }
}

/// Marks the costliest mistakes and blunders that give a clear lead away, or give the opponent one.
fn mark_turning_points(moves: &mut [ReviewedMove]) {
    let lead = |eval: Eval| (eval.centipawns(Color::White) / Eval::CLEAR_LEAD).signum();
    let mut errors = Vec::from_iter(moves.iter_mut().filter_map(|mv| mv.error.as_deref_mut()));
    errors.retain(|Error { grade, choice, .. }| {
        *grade >= Grade::Mistake && lead(choice.before.eval) != lead(choice.after.eval)
    });
    errors.sort_by(|first, second| second.choice.loss().total_cmp(&first.choice.loss()));
    errors.into_iter().take(TURNING_POINTS).for_each(|error| error.is_turning_point = true);
}

/// Whether a move is an error, or so near to one that a deeper search might show it to be.
fn is_doubtful(choice: &Choice) -> bool {
    let is_near = choice.loss() >= 0.8 * Grade::Inaccuracy.least_loss() && !choice.is_decided();
    is_near || choice.grade().is_some()
}
