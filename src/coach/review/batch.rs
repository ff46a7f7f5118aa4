//! What a review makes of each part of a file.

use std::io;
use std::path::PathBuf;

use super::annotate::remove_review;
use super::game::SECOND_LOOK;
use super::{Analyst, MainLine, Review, puzzles, sides_of};
use crate::chess::Color;
use crate::record::GameTree;
use crate::record::pgn::{Note, Part, ReadGame};

/// A longer game is refused.
pub const MAX_PLIES: usize = 2000;

/// How games are reviewed.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The nodes for each position.
    pub nodes: u64,
    /// The games that are reviewed at the same time.
    pub threads: usize,
    /// Whether to make puzzles.
    pub puzzles: bool,
    /// Whose errors make puzzles. Without a name, both players' do.
    pub player: Option<String>,
    /// The folders of the Syzygy tablebases, if any are to be used.
    pub syzygy: Option<PathBuf>,
}

/// A game that has been reviewed.
pub struct Reviewed {
    /// The game as it was read, less any earlier review.
    pub game: GameTree,
    /// What was found.
    pub review: Review,
    /// The sides that the player of the settings has in this game.
    pub sides: Vec<Color>,
    /// The puzzles from that player's errors.
    pub puzzles: Vec<GameTree>,
}

/// What came of one part of the file.
pub enum Outcome {
    /// A game has been reviewed. The notes say what was wrong with its text, and why its moves end
    /// early, if they do.
    Reviewed { reviewed: Box<Reviewed>, blemishes: Vec<Note>, stop: Option<Note> },
    /// A game cannot be reviewed. Its text belongs in the output as it is.
    PassedOver(Note, String),
    /// So does this text.
    Text(String),
    /// The batch ends here.
    Failed(io::Error),
}

/// The game of `part`, or else what comes of a part that needs no review.
pub fn game_to_review(part: Part) -> Result<Box<ReadGame>, Outcome> {
    let game = match part {
        Part::Game(game) => game,
        Part::PassedOver(note, text) => return Err(Outcome::PassedOver(note, text)),
        Part::Text(text) => return Err(Outcome::Text(text)),
    };
    let refusal = match game.tree.main_line().count() {
        0 => game.stop.clone(),
        1..=MAX_PLIES => None,
        _ => Some(Note {
            line: game.line,
            cause: format!("the game has over {} moves", MAX_PLIES / 2),
        }),
    };
    match refusal {
        Some(note) => Err(Outcome::PassedOver(note, game.text)),
        None => Ok(game),
    }
}

/// Reviews one game. `progress` is told of each few plies that have been searched.
pub fn review(
    mut game: GameTree,
    analyst: &mut Analyst,
    settings: &Settings,
    progress: &dyn Fn(usize),
) -> Reviewed {
    let Settings { nodes, puzzles, ref player, .. } = *settings;
    remove_review(&mut game);
    let (line, mut told) = (MainLine::of(&game), 0);
    let review = line.review(analyst, nodes, |plies| {
        progress(plies - std::mem::replace(&mut told, plies));
        true
    });
    let review = review.expect("nothing cancels it");
    let sides = player.as_ref().map_or(Color::ALL.into(), |name| sides_of(name, &game));
    let mut errors = Vec::from_iter(sides.iter().flat_map(|&side| review.errors(side)));
    errors.sort_by_key(|error| error.0);
    let puzzles =
        Vec::from_iter(errors.into_iter().filter(|_| puzzles).filter_map(|(ply, error)| {
            puzzles::puzzle(analyst, &game, line.game(ply), error, SECOND_LOOK * nodes)
        }));
    Reviewed { game, review, sides, puzzles }
}
