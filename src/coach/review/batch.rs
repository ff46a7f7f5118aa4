//! What a review makes of each part of a file.

use std::io::{self, BufRead};
use std::path::PathBuf;

use super::annotate::annotate;
use super::provenance::{History, remove_review, sealed_game, sealed_puzzle};
use super::{MainLine, Player, Review, puzzles};
use crate::chess::Color;
use crate::coach::analyst::Analyst;
use crate::coach::crew::Crew;
use crate::record::pgn::{Note, Part, Parts, ReadGame};
use crate::record::{CodePage, GameTree};

/// A longer game is refused.
pub const MAX_PLIES: usize = 2000;

/// How games are reviewed.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The nodes for each position.
    pub nodes: u64,
    /// The searches that run at the same time.
    pub threads: usize,
    /// Whether to make puzzles.
    pub puzzles: bool,
    /// Whose errors make puzzles. Without one, both players' do.
    pub player: Option<Player>,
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

impl Reviewed {
    /// The game with its review, as PGN.
    pub fn pgn(&self) -> String {
        let mut game = self.game.clone();
        annotate(&mut game, &self.review);
        sealed_game(game)
    }

    /// The puzzles, as PGN.
    pub fn puzzles_pgn(&self) -> String {
        self.puzzles.iter().cloned().map(sealed_puzzle).collect()
    }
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
    /// The file is read in a code page.
    CodePage(CodePage),
    /// The batch ends here.
    Failed(io::Error),
}

/// The game of `part`, or else what comes of a part that needs no review.
pub fn game_to_review(part: Part) -> Result<Box<ReadGame>, Outcome> {
    let game = match part {
        Part::Game(game) => game,
        Part::PassedOver(note, text) => return Err(Outcome::PassedOver(note, text)),
        Part::Text(text) => return Err(Outcome::Text(text)),
        Part::CodePage(code_page) => return Err(Outcome::CodePage(code_page)),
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

/// Each game of `input` that is to be reviewed, and what comes of the other parts.
pub(super) fn games_to_review(
    input: impl BufRead,
) -> impl Iterator<Item = Result<Box<ReadGame>, Outcome>> {
    let mut history = History::default();
    Parts::new(input).map(move |part| {
        let mut game = game_to_review(part.map_err(Outcome::Failed)?)?;
        history.unseal(&mut game.tree);
        Ok(game)
    })
}

/// Reviews the games of `input` one after another. For each game, `meter` gets the count of its plies
/// and returns what is to be told of its progress.
pub fn review_in_turn<P: Fn(usize)>(
    input: impl BufRead,
    settings: &Settings,
    mut meter: impl FnMut(usize) -> P,
) -> io::Result<impl Iterator<Item = Outcome>> {
    let mut analyst = Analyst::new()?;
    Ok(games_to_review(input).map(move |game| match game {
        Ok(game) => {
            let progress = meter(game.tree.main_line().count());
            outcome_of(*game, &mut analyst, &Crew::default(), settings, &progress)
        }
        Err(outcome) => outcome,
    }))
}

/// [`review`] of a game that has been read, with the notes on its text.
pub(super) fn outcome_of(
    ReadGame { tree, blemishes, stop, .. }: ReadGame,
    analyst: &mut Analyst,
    crew: &Crew,
    settings: &Settings,
    progress: &dyn Fn(usize),
) -> Outcome {
    let reviewed = Box::new(review(tree, analyst, crew, settings, progress));
    Outcome::Reviewed { reviewed, blemishes, stop }
}

/// Reviews one game. `progress` is told of each few plies that have been searched.
pub fn review(
    mut game: GameTree,
    analyst: &mut Analyst,
    crew: &Crew,
    settings: &Settings,
    progress: &dyn Fn(usize),
) -> Reviewed {
    let Settings { nodes, puzzles, ref player, .. } = *settings;
    remove_review(&mut game);
    let (line, mut told) = (MainLine::of(&game), 0);
    let review = line.review(analyst, crew, nodes, |plies| {
        progress(plies - std::mem::replace(&mut told, plies));
        true
    });
    let review = review.expect("nothing cancels it");
    let sides = player.as_ref().map_or(Color::ALL.into(), |player| player.sides(&game));
    let mut errors = Vec::from_iter(sides.iter().flat_map(|&side| review.errors(side)));
    errors.sort_by_key(|error| error.0);
    errors.retain(|(_, error)| puzzles && error.deserves_a_puzzle());
    let make = |analyst: &mut Analyst, &(_, error): &(usize, _)| {
        puzzles::puzzle(analyst, &game, error, nodes)
    };
    let puzzles =
        crew.map(analyst, &errors, make, |_| true).into_iter().flatten().flatten().collect();
    Reviewed { game, review, sides, puzzles }
}
