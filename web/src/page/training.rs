//! The player's games across time, and the exercises that are built in.

use std::collections::HashSet;

use rokade::chess::Color;
use rokade::coach::training::{self, OpeningTree, OwnError, Subject, Verdict, motifs};
use rokade::coach::words::capitalised;
use rokade::record::{GameTree, PgnReader};
use rokade::sparring::Rating;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::board::Side;

/// A round of training has so many built-in puzzles.
const ROUND: usize = 10;

#[derive(Deserialize, Tsify)]
pub struct OwnGame {
    pgn: String,
    side: Side,
    review: Option<OwnReview>,
}

#[derive(Deserialize, Tsify)]
struct OwnReview {
    accuracy: Option<u32>,
    errors: Vec<SeriousError>,
}

#[derive(Deserialize, Tsify)]
struct SeriousError {
    /// The count of the plies before it.
    ply: usize,
    #[tsify(type = "string")]
    subject: Subject,
    is_blunder: bool,
}

#[derive(Serialize, Tsify)]
pub struct Series {
    title: String,
    points: Vec<f64>,
    summary: String,
}

/// A subject, and the FENs of the puzzles that the player has had.
#[derive(Deserialize, Tsify)]
pub struct Wish {
    #[tsify(type = "string")]
    subject: Subject,
    #[tsify(type = "string[]")]
    seen: HashSet<String>,
}

#[derive(Serialize, Tsify)]
pub struct Exercise {
    title: String,
    fen: String,
    pgn: String,
}

/// Each motif's key and name, and the endings.
#[derive(Serialize, Tsify)]
pub struct Topics {
    motifs: Vec<[String; 2]>,
    endings: Vec<Exercise>,
}

#[derive(Serialize, Tsify)]
pub struct RatingView {
    text: String,
    /// The level `auto`.
    level: usize,
    history: Vec<i32>,
    margins: Vec<i32>,
}

/// The trees of both colours, and the progress. The latest of the `games` must come last.
pub fn survey(games: Vec<OwnGame>) -> ([OpeningTree; 2], Vec<Series>) {
    let error = |SeriousError { ply, subject, is_blunder }| OwnError { ply, subject, is_blunder };
    let verdict = |OwnReview { accuracy, errors }| Verdict {
        accuracy,
        errors: errors.into_iter().map(error).collect(),
    };
    let read = |OwnGame { pgn, side, review }| {
        let tree = super::files::readable_start(pgn.as_bytes())?;
        Some(training::OwnGame { tree, side: side.into(), verdict: review.map(verdict) })
    };
    let games = training::OwnGame::in_order(games.into_iter().filter_map(read).collect());
    let series = training::progress(&games).into_iter();
    let series =
        series.map(|training::Series { title, points, summary }| Series { title, points, summary });
    (Color::ALL.map(|side| OpeningTree::new(side, &games)), series.collect())
}

impl Exercise {
    pub fn new(title: &str, puzzle: &GameTree) -> Self {
        Self {
            title: title.into(),
            fen: puzzle.position(GameTree::ROOT).fen(),
            pgn: puzzle.to_string(),
        }
    }
}

impl Wish {
    /// The next built-in puzzles on the subject.
    pub fn exercises(&self) -> Vec<Exercise> {
        let title = name_of(self.subject);
        let is_ending = matches!(self.subject, Subject::Endings | Subject::PassedPawns);
        let puzzles = motifs::puzzles(self.subject).map(|puzzle| Exercise::new(&title, &puzzle));
        let all = puzzles.chain(endings().filter(|_| is_ending));
        all.filter(|exercise| !self.seen.contains(&exercise.fen)).take(ROUND).collect()
    }
}

pub fn topics() -> Topics {
    let motifs = motifs::MOTIFS.map(|subject| [subject.key(), name_of(subject)]);
    Topics { motifs: motifs.into(), endings: endings().collect() }
}

fn endings() -> impl Iterator<Item = Exercise> {
    training::endings().map(|(title, puzzle)| Exercise::new(title, &puzzle))
}

fn name_of(subject: Subject) -> String {
    capitalised(subject.words().0)
}

/// The player's rating, with the PGN that it comes from. The first games take long to judge, and
/// the next request mostly has the same ones or one more.
#[derive(Default)]
pub struct KnownRating {
    file: Vec<u8>,
    rating: Rating,
}

impl KnownRating {
    /// The player's rating after the games of `file`.
    pub fn after(&mut self, file: &[u8]) -> RatingView {
        if !file.starts_with(&self.file) {
            *self = Self::default();
        }
        let (added, rating) = (&file[self.file.len()..], &mut self.rating);
        PgnReader::new(added).flatten().for_each(|game| rating.add_tree(&game));
        self.file.extend(added);
        let (text, level) = (rating.to_string(), rating.level());
        RatingView { text, level, history: rating.history(), margins: rating.margins() }
    }
}
