//! `genfens`: random openings for games that make training data.

use std::io;
use std::path::Path;

use fastrand::Rng;

use crate::chess::{Game, Position};
use crate::engine::{Engine, Limits};
use crate::record::{CodePage, read_openings};

/// The number of random plies from the start position, and from a book position. Half of the
/// openings get one more.
const PLIES: (u32, u32) = (8, 4);
/// If a book has more positions, a random sample of this size is used.
const MOST_STARTS: usize = 1 << 16;
/// The nodes of the search that judges whether an opening is balanced.
const NODES: u64 = 600;
/// The largest advantage that still counts as balanced, in the network's units.
const GREATEST_EDGE: i32 = 400;
/// After this many tries an unbalanced opening is accepted, since the book may have no balanced
/// one.
const BALANCED_TRIES: usize = 20;
const TRIES: usize = 1000;

/// An endless series of openings, which the seed decides. It ends only if no game from the book can
/// be played on.
pub struct Openings {
    engine: Engine,
    starts: Vec<Position>,
    plies: u32,
    random: Rng,
    /// The code page that the book was read in, if any.
    pub code_page: Option<CodePage>,
}

impl Openings {
    /// Openings from the start position, or from those in the file `book`, after `plies` moves.
    pub fn new(seed: u64, book: Option<&Path>, plies: Option<u32>) -> io::Result<Self> {
        let mut random = Rng::with_seed(seed);
        let ((starts, code_page), usual_plies) = match book {
            None => ((vec![Position::start()], None), PLIES.0),
            Some(path) => {
                let name = |cause| io::Error::other(format!("{}: {cause}", path.display()));
                (sample(path, &mut random).map_err(name)?, PLIES.1)
            }
        };
        Ok(Self {
            engine: Engine::new()?,
            starts,
            plies: plies.unwrap_or(usual_plies),
            random,
            code_page,
        })
    }

    fn random_game(&mut self) -> Option<Game> {
        let mut position = *self.random.choice(&self.starts)?;
        for _ in 0..self.plies + u32::from(self.plies > 0 && self.random.bool()) {
            position = position.play(self.random.choice(position.legal_moves())?);
        }
        Some(Game::new(position)).filter(|game| game.outcome().is_none())
    }

    fn is_balanced(&mut self, game: &Game) -> bool {
        let limits = Limits { nodes: Some(NODES), ..Limits::default() };
        let line = self.engine.best_line(game, &limits);
        line.is_some_and(|line| line.score.units().abs() <= GREATEST_EDGE)
    }
}

impl Iterator for Openings {
    type Item = Position;

    fn next(&mut self) -> Option<Position> {
        (0..TRIES).find_map(|tries| {
            let game = self.random_game()?;
            (tries >= BALANCED_TRIES || self.is_balanced(&game)).then(|| *game.position())
        })
    }
}

/// Reservoir sampling: keeps up to `MOST_STARTS` of the book's positions, each with the same
/// probability.
fn sample(book: &Path, random: &mut Rng) -> io::Result<(Vec<Position>, Option<CodePage>)> {
    let (mut kept, mut seen) = (Vec::new(), 0);
    let code_page = read_openings(book, |position| {
        seen += 1;
        if kept.len() < MOST_STARTS {
            kept.push(position);
        } else if let Some(place) = kept.get_mut(random.usize(..seen)) {
            *place = position;
        }
    })?;
    Ok((kept, code_page))
}
