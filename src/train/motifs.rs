//! Makes the built-in puzzles on motifs, from games between Rokade's levels.

use std::collections::{BTreeMap, HashSet};
use std::error::Error;
use std::io::{self, Write};

use clap::Args;

use crate::chess::Game;
use crate::coach::analyst::Analyst;
use crate::coach::training::motifs::Finder;
use crate::engine::{Engine, Limits, Setting};

/// The games go through these levels in turn.
const LEVELS: [usize; 6] = [800, 1000, 1200, 1400, 1600, 1800];
const MOST_PLIES: usize = 120;

#[derive(Args)]
pub struct Options {
    /// The puzzles to write to standard output
    #[arg(long, default_value_t = 2000)]
    puzzles: usize,
    /// The most puzzles on one motif. It must be at least an eighth of all
    #[arg(long, default_value_t = 320)]
    most: usize,
}

pub fn run(options: &Options) -> Result<(), Box<dyn Error>> {
    let (mut engine, mut finder) = (Engine::new()?, Finder::new(Analyst::new()?));
    let (mut counts, mut seen) = (BTreeMap::new(), HashSet::new());
    engine.set(Setting::LimitStrength(true))?;
    for (seed, level) in (1..).zip(LEVELS.into_iter().cycle()) {
        engine.set(Setting::Seed(Some(seed)))?;
        engine.set(Setting::Elo(level))?;
        // A tactic often stands for several moves, so a game gives one puzzle on each motif at most.
        let (mut game, mut found) = (Game::default(), Vec::new());
        finder = Finder::new(finder.analyst);
        for _ in 0..MOST_PLIES {
            let Some(line) = engine.best_line(&game, &Limits::default()) else { break };
            game.play(line.moves[0]);
            if game.outcome().is_some() {
                break;
            }
            let is_wanted = |subject| {
                !found.contains(&subject)
                    && counts.get(&subject).is_none_or(|&count| count < options.most)
            };
            let Some((subject, row)) = finder.look(&game, is_wanted) else { continue };
            if seen.insert(game.position().key()) {
                found.push(subject);
                *counts.entry(subject).or_insert(0) += 1;
                writeln!(io::stdout(), "{row}")?;
            }
            if seen.len() >= options.puzzles {
                return Ok(());
            }
        }
    }
    Ok(())
}
