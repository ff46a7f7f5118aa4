//! The review of a game's main line.

use super::accuracy::{self, Accuracy};
use super::people::{self, Avoided, Chance};
use super::survey::Survey;
use super::{BadMove, Grade, Praise};
use crate::chess::{Color, Game, Move, Position};
use crate::coach::analyst::{Analysis, Analyst};
use crate::coach::crew::Crew;
use crate::coach::eval::Eval;
use crate::engine::Mover;
use crate::record::GameTree;

/// The nodes for each position, unless the user asks for others.
pub const DEFAULT_NODES: u64 = 20_000;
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
    pub error: Option<Box<BadMove>>,
    /// What is good about it, if it is a feat.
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
    pub fn errors(&self, side: Color) -> impl Iterator<Item = (usize, &BadMove)> {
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

    pub(super) fn len(&self) -> usize {
        self.moves.len()
    }

    pub(super) fn mv(&self, ply: usize) -> Option<Move> {
        self.moves[ply]
    }

    /// The analysis of the position at `ply`. A draw that could be claimed counts only at the end.
    pub(super) fn analyse(&self, analyst: &mut Analyst, ply: usize, nodes: u64) -> Analysis {
        let ending = Analysis::of_ending(&self.games[ply]).filter(|_| ply == self.len());
        ending.unwrap_or_else(|| analyst.analyse(&self.games[ply], nodes))
    }

    /// Searches each position with `nodes`, and looks again at those around a doubtful move. The idle
    /// analysts of `crew` help.
    ///
    /// `goes_on` is told the positions that have had their first search so far. If it says no, the
    /// review ends without a result.
    pub fn review(
        &self,
        analyst: &mut Analyst,
        crew: &Crew,
        nodes: u64,
        mut goes_on: impl FnMut(usize) -> bool,
    ) -> Option<Review> {
        let (analyses, verdicts) = Default::default();
        let mut survey =
            Survey { line: self, analyst, crew, nodes, goes_on: &mut goes_on, analyses, verdicts };
        survey.run()?;
        let mut evals = Vec::from_iter(survey.analyses.iter().map(|analysis| analysis.eval));
        if *self.games[0].position() == Position::start() {
            evals[0] = START;
        }
        let accuracies = accuracy::of_moves(&evals, self.games[0].position().side_to_move());
        let mut moves =
            Vec::from_iter(accuracies.into_iter().enumerate().map(|(ply, accuracy)| {
                ReviewedMove {
                    mover: self.games[ply].position().side_to_move(),
                    eval: evals[ply + 1],
                    accuracy: self.moves[ply].map(|_| accuracy),
                    error: survey.verdicts[ply]
                        .take()
                        .and_then(|verdict| verdict.1)
                        .map(|error| self.rated(ply, error)),
                    praise: None,
                }
            }));
        self.praise(&mut survey, &mut moves)?;
        mark_turning_points(&mut moves);
        mark_repeats(&mut moves);
        Some(Review { start: evals[0], moves })
    }

    /// `error`, with what people of the player's rating do in its place.
    fn rated(&self, ply: usize, mut error: BadMove) -> Box<BadMove> {
        if let Some(person) = self.movers[error.choice.mover()] {
            let game = &self.games[ply];
            error.chance =
                error.choice.before.line.mv(0).map(|best| Chance::of(game, person, best));
            error.avoided = Avoided::of(game, person, &error);
        }
        Box::new(error)
    }

    fn praise(&self, survey: &mut Survey, moves: &mut [ReviewedMove]) -> Option<()> {
        let choices = Vec::from_iter((0..self.len()).map(|ply| survey.choice(ply)));
        let is_best = |&ply: &usize| choices[ply].as_ref().is_some_and(|choice| choice.is_best());
        let plies = Vec::from_iter(
            (0..self.len()).filter(|&ply| moves[ply].error.is_none()).filter(is_best),
        );
        let nodes = survey.nodes;
        let all = survey.each(&plies, |analyst, ply| {
            let choice = choices[ply].as_ref()?;
            analyst.praise(choice, self.movers[choice.mover()], nodes)
        })?;
        // The moves that carry a tactic out are not praised once more.
        let mut follow_up = [None; 2];
        for (ply, praise) in
            plies.into_iter().zip(all).filter_map(|(ply, praise)| Some((ply, praise?)))
        {
            let is_follow_up = follow_up[ply % 2] == Some(ply);
            follow_up[ply % 2] = (is_follow_up || praise.starts_a_tactic()).then_some(ply + 2);
            moves[ply].praise = (!is_follow_up).then(|| Box::new(praise));
        }
        Some(())
    }
}

fn mark_repeats(moves: &mut [ReviewedMove]) {
    for ply in 2..moves.len() {
        if let [
            ReviewedMove { error: Some(last), .. },
            _,
            ReviewedMove { error: Some(error), .. },
        ] = &mut moves[ply - 2..=ply]
        {
            error.is_repeat = error.is_like(last);
        }
    }
}

/// Marks the costliest mistakes and blunders that give a clear lead away, or give the opponent one.
fn mark_turning_points(moves: &mut [ReviewedMove]) {
    let lead = |eval: Eval| (eval.centipawns(Color::White) / Eval::CLEAR_LEAD).signum();
    let mut errors = Vec::from_iter(moves.iter_mut().filter_map(|mv| mv.error.as_deref_mut()));
    errors.retain(|BadMove { grade, choice, .. }| {
        *grade >= Grade::Mistake && lead(choice.before.eval) != lead(choice.after.eval)
    });
    errors.sort_by(|first, second| second.choice.loss().total_cmp(&first.choice.loss()));
    errors.into_iter().take(TURNING_POINTS).for_each(|error| error.is_turning_point = true);
}
