//! `rokade-train rating`: lets a level play the part of a new player, and sees what rating it gets.

use std::error::Error;
use std::io::{self, Write};
use std::num::NonZero;
use std::time::Duration;

use clap::Args;
use rayon::prelude::*;

use crate::chess::{Color, Position};
use crate::engine::{Engine, Limits, Setting};
use crate::sparring::{CasualGame, GameController, LEVELS, LevelChoice, Rating, read_level};

/// A rating counts as right if it is this near.
const NEAR: i32 = 100;

#[derive(Args)]
pub struct Options {
    /// The players' levels [default: from 600 to 3000 in steps of 200]
    #[arg(value_parser = read_level)]
    levels: Vec<usize>,
    /// How many new players of each level there are
    #[arg(long, default_value = "10")]
    runs: NonZero<usize>,
    /// The games of each player
    #[arg(long, default_value = "20")]
    games: NonZero<usize>,
}

pub fn run(options: &Options) -> Result<(), Box<dyn Error>> {
    let all = Vec::from_iter(LEVELS.step_by(200));
    writeln!(io::stdout(), "level  mean mark  within {NEAR}  in the interval  errors")?;
    for &level in if options.levels.is_empty() { &all } else { &options.levels } {
        let runs = (0..options.runs.get()).into_par_iter().map(|_| play(level, options.games));
        let ratings = runs.collect::<Result<Vec<_>, _>>().map_err(|error| error.to_string())?;
        writeln!(io::stdout(), "{}", row(level, &ratings))?;
    }
    Ok(())
}

/// The rating of a player of this `level` after so many `games`, with each colour in turn.
fn play(level: usize, games: NonZero<usize>) -> Result<Rating, Box<dyn Error + Send + Sync>> {
    let (mut player, mut rating) = (Engine::new()?, Rating::default());
    player.set(Setting::LimitStrength(true))?;
    player.set(Setting::Elo(level))?;
    for side in Color::ALL.into_iter().cycle().take(games.get()) {
        let game = CasualGame::new(Position::start(), side, LevelChoice::Auto.resolve(&rating));
        let mut controller = GameController::new(game, || Duration::ZERO)?;
        while controller.game().ending().is_none() {
            if controller.reply().is_none() {
                let line = player.best_line(controller.game().history(), &Limits::default());
                controller.play(line.ok_or("the player has no move")?.moves[0]);
            }
        }
        rating.add_casual(controller.game());
    }
    Ok(rating)
}

fn row(level: usize, ratings: &[Rating]) -> String {
    let last = |values: Vec<i32>| values.last().copied().unwrap_or_default();
    let errors = Vec::from_iter(ratings.iter().map(|one| last(one.history()) - level as i32));
    let near = errors.iter().filter(|error| error.abs() <= NEAR).count();
    let pairs = errors.iter().zip(ratings);
    let held = pairs.filter(|(error, one)| error.abs() <= last(one.margins())).count();
    let marks = ratings.iter().filter_map(|one| one.evidence().mean());
    let mark = marks.sum::<f64>() / ratings.len() as f64;
    format!("{level:5} {mark:10.3} {near:11} {held:16}  {errors:?}")
}
