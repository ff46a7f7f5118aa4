//! What a review makes of each part of a file.

use std::io;

use super::annotate::remove_review;
use super::game::SECOND_LOOK;
use super::{Analyst, MainLine, Review, puzzles};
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
pub(super) fn game_to_review(part: Part) -> Result<Box<ReadGame>, Outcome> {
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
pub(super) fn review(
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

/// The sides that `name` plays. The whole name is preferred, then some of its words in any order,
/// and then a colour.
fn sides_of(name: &str, game: &GameTree) -> Vec<Color> {
    let words = |text: &str| -> Vec<String> {
        let words = text.split([' ', ',', '.']).filter(|word| !word.is_empty());
        words.map(str::to_lowercase).collect()
    };
    let wanted = words(name);
    let player = |side: Color| words(game.tag(&side.to_string()).unwrap_or_default());
    let tests: [&dyn Fn(&Color) -> bool; 3] = [
        &|&side| player(side) == wanted,
        &|&side| !wanted.is_empty() && wanted.iter().all(|word| player(side).contains(word)),
        &|&side| words(&side.to_string()) == wanted,
    ];
    let mut found =
        tests.into_iter().map(|test| Vec::from_iter(Color::ALL.into_iter().filter(test)));
    found.find(|sides| !sides.is_empty()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;

    #[test]
    fn a_player_is_found_by_name_or_by_colour() {
        let mut game = GameTree::new(Position::start());
        game.set_tag("White", "Polgár, Judit");
        game.set_tag("Black", "Polgár");
        for (name, sides) in [
            ("judit POLGÁR", &[Color::White][..]),
            ("Polgár", &[Color::Black]),
            ("black", &[Color::Black]),
            ("Jud", &[]),
        ] {
            assert_eq!(sides_of(name, &game), sides, "{name}");
        }
    }
}
