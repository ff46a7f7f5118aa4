//! All that a report needs of one side of a reviewed game. The page stores it, so that a later
//! report searches nothing again.

use serde::{Deserialize, Serialize};

use super::losses::Loss;
use crate::chess::Color;
use crate::coach::facts::ErrorKind;
use crate::coach::phase::Phase;
use crate::coach::review::{BadMove, Grade, Opening, Reviewed, accuracy, move_times};
use crate::coach::tactics::{English, Spelling};
use crate::record::GameResult;

/// One side of a game. Its JSON is a stored format.
#[derive(Deserialize, Serialize)]
pub struct Digest {
    pub(super) is_black: bool,
    /// The opening's family.
    pub(super) opening: Option<String>,
    /// It is 2 for a win, and missing if the game is unfinished.
    pub(super) half_points: Option<u8>,
    pub(super) accuracy: Option<u32>,
    pub(super) phase_accuracies: [Option<f64>; 3],
    pub(super) loss: Option<(Loss, Spot)>,
    pub(super) moves: Vec<OwnMove>,
    /// An idea that is missed or allowed on moves running is one error, at its highest cost.
    pub(super) errors: Vec<Idea>,
}

/// The position after so many plies, and the move that has led to it.
#[derive(Deserialize, Serialize)]
pub(super) struct Spot(pub usize, pub String);

#[derive(Deserialize, Serialize)]
pub(super) struct OwnMove {
    pub phase: Phase,
    /// Its place, if it is a mistake or a blunder.
    pub error: Option<Spot>,
    /// The seconds on the clock before it, and those that it took.
    pub left: Option<f64>,
    pub taken: Option<f64>,
}

#[derive(Deserialize, Serialize)]
pub(super) struct Idea {
    pub kind: ErrorKind,
    pub spot: Spot,
    pub cost: f64,
    pub chance: Option<f64>,
}

impl Digest {
    /// What `side` did in the game.
    pub fn of(reviewed: &Reviewed, side: Color) -> Self {
        let Reviewed { game, review, .. } = reviewed;
        let (mut moves, mut accuracies) = (Vec::new(), [Vec::new(), Vec::new(), Vec::new()]);
        let all = game.main_line().zip(&review.moves).zip(move_times(game)).enumerate();
        for (ply, ((node, mv), time)) in all.filter(|(_, ((_, mv), _))| mv.mover == side) {
            let is_error = mv.error.as_ref().is_some_and(|error| error.grade >= Grade::Mistake);
            let phase = Phase::of(game.position(game.parent(node).expect("a move has a parent")));
            accuracies[phase as usize].extend(mv.accuracy);
            let error = is_error.then(|| Spot::new(reviewed, ply + 1));
            moves.push(OwnMove { phase, error, left: time.before, taken: time.taken });
        }
        let errors = Vec::from_iter(review.errors(side));
        let idea = |run: &[(usize, &BadMove)]| Idea {
            kind: run[0].1.kind(),
            spot: Spot::new(reviewed, run[0].0 + 1),
            cost: run.iter().map(|(_, error)| error.choice.loss()).fold(0.0, f64::max),
            chance: run[0].1.chance.map(|chance| chance.0.into()),
        };
        let loss = (game.result() == GameResult::Win(!side)).then(|| Loss::of(reviewed, side));
        // Sites name one position differently, and a tag may name only the first moves.
        let opening = Opening::reached(game).or_else(|| Opening::of(game));
        Self {
            is_black: side == Color::Black,
            opening: opening.map(|opening| opening.family().into()),
            half_points: match game.result() {
                GameResult::Win(winner) => Some(2 * u8::from(winner == side)),
                GameResult::Draw => Some(1),
                GameResult::Unknown => None,
            },
            accuracy: review.accuracy(side),
            phase_accuracies: accuracies.map(|moves| accuracy::mean(moves.into_iter())),
            loss: loss.map(|(loss, ply)| (loss, Spot::new(reviewed, ply))),
            moves,
            errors: errors.chunk_by(|_, next| next.1.is_repeat).map(idea).collect(),
        }
    }
}

impl Spot {
    fn new(Reviewed { game, review, .. }: &Reviewed, ply: usize) -> Self {
        let name = || {
            let node = game.main_line().nth(ply.checked_sub(1)?)?;
            let mark = review.moves[ply - 1].error.as_ref().map_or("", |error| error.grade.mark());
            Some(English.numbered(game.position(game.parent(node)?), game.last_move(node)?) + mark)
        };
        Self(ply, name().unwrap_or_else(|| if ply == 0 { "Start" } else { "--" }.into()))
    }
}
