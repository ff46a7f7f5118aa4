//! Reviewing the games of a file side by side, with only a few of them in memory.

use std::io::{self, BufRead};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;

use super::annotate::remove_review;
use super::game::SECOND_LOOK;
use super::{Analyst, MainLine, Review, puzzles};
use crate::chess::Color;
use crate::record::GameTree;
use crate::record::pgn::{Note, Part, Parts, ReadGame};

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

/// Starts to review the games of `input` in the background. Each game's outcome arrives through a
/// channel of its own, and the channels arrive in the order of the file.
///
/// `progress` is told of each few plies that have been searched.
pub fn start(
    input: impl BufRead + Send + 'static,
    settings: Settings,
    progress: impl Fn(usize) + Send + Sync + 'static,
) -> io::Result<Receiver<Receiver<Outcome>>> {
    // Room for a few finished games lets the others go on while a long one holds up the output.
    let (outcomes, receiver) = mpsc::sync_channel(4 * settings.threads);
    let shared = Arc::new(Shared { settings, progress: Box::new(progress) });
    thread::Builder::new().spawn(move || distribute(input, &shared, &outcomes))?;
    Ok(receiver)
}

struct Shared {
    settings: Settings,
    progress: Box<dyn Fn(usize) + Send + Sync>,
}

type Job = (Box<ReadGame>, SyncSender<Outcome>);

/// Hands each game to a worker. There is a new worker for each of the first games, so a short file
/// does not start an engine for every core.
fn distribute(input: impl BufRead, shared: &Arc<Shared>, outcomes: &SyncSender<Receiver<Outcome>>) {
    let (jobs, queue) = mpsc::sync_channel::<Job>(0);
    let (queue, mut workers) = (Arc::new(Mutex::new(queue)), 0);
    for part in Parts::new(input) {
        let (sender, receiver) = mpsc::sync_channel(1);
        let game = part.map_err(Outcome::Failed).and_then(game_to_review).and_then(|game| {
            if workers < shared.settings.threads {
                workers += 1;
                start_worker(Arc::clone(shared), Arc::clone(&queue)).map_err(Outcome::Failed)?;
            }
            Ok(game)
        });
        let is_wanted = outcomes.send(receiver).is_ok()
            && match game {
                Ok(game) => jobs.send((game, sender)).is_ok(),
                Err(outcome) => sender.send(outcome).is_ok(),
            };
        if !is_wanted {
            return;
        }
    }
}

/// The game of `part`, or else what comes of a part that needs no review.
fn game_to_review(part: Part) -> Result<Box<ReadGame>, Outcome> {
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

fn start_worker(shared: Arc<Shared>, queue: Arc<Mutex<Receiver<Job>>>) -> io::Result<()> {
    let mut analyst = Analyst::new()?;
    let next = move || queue.lock().ok()?.recv().ok();
    let work = move || {
        while let Some((game, sender)) = next() {
            let ReadGame { tree, blemishes, stop, .. } = *game;
            let reviewed = Box::new(review(tree, &mut analyst, &shared));
            // Nobody listens any more if the batch has been given up.
            let _ = sender.send(Outcome::Reviewed { reviewed, blemishes, stop });
        }
    };
    thread::Builder::new().spawn(work).map(drop)
}

fn review(mut game: GameTree, analyst: &mut Analyst, shared: &Shared) -> Reviewed {
    let Settings { nodes, puzzles, ref player, .. } = shared.settings;
    remove_review(&mut game);
    let (line, mut told) = (MainLine::of(&game), 0);
    let review = line.review(analyst, nodes, |plies| {
        (shared.progress)(plies - std::mem::replace(&mut told, plies));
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
