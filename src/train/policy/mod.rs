//! `rokade-train policy`: trains the levels' policy network on people's games.

pub(super) mod games;
mod learner;
#[cfg(test)]
mod tests;

use std::error::Error;
use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;

use fastrand::Rng;
use rayon::prelude::*;

use self::games::RatedGame;
use self::learner::Learner;
use crate::chess::{Game, Move};
use crate::levels::policy::{Eye, Glance, Policy, Scene};

/// One game in this many is held out of training, starting with the first.
const HELD_OUT_EVERY: usize = 50;
/// An epoch has this many passes over the games, and each takes other plies. A game's positions are
/// so alike that they should not be learnt together.
const PASSES: usize = 11;
/// This share of positions is shown without the moves that led to it, as one from a FEN is.
const WITHOUT_HISTORY: f32 = 0.04;
/// A teacher's share of the target, at the start and at the end. It knows rare patterns from far more
/// games, but the people must have the last word, since it cannot calculate.
const FIRST_TRUST: f32 = 0.8;
const LAST_TRUST: f32 = 0.2;
/// The held-out games are measured from this ply, since openings are easy to predict.
const FIRST_MEASURED_PLY: usize = 10;
/// The most games of a file that are named when they are left out.
const MAX_NAMED: usize = 5;

/// How to train the policy network.
#[derive(clap::Args)]
pub struct Options {
    /// Rated games: PGN if the name ends in .pgn, or else one game on each line; either may be
    /// compressed as .xz or .zst
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The file to write; the program embeds networks/policy.bin
    #[arg(short, long, value_name = "FILE")]
    out: PathBuf,
    /// How often each position is learnt
    #[arg(long, default_value = "3")]
    epochs: NonZero<u16>,
    /// The first learning rate, which falls in a straight line to 0
    #[arg(long, default_value_t = 0.03, value_parser = read_rate)]
    learning_rate: f32,
    /// Seeds the first weights and the order of the games
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// A game, with a glance at the position before each move.
struct Studied {
    rated: RatedGame,
    glances: Vec<Glance>,
    /// For each ply, the chances of its moves at the last visit.
    known: Vec<Box<[u8]>>,
}

impl Studied {
    fn new(rated: RatedGame, glances: Vec<Glance>) -> Self {
        let known = glances.iter().map(|glance| vec![u8::MAX; glance.moves.len()].into()).collect();
        Self { rated, glances, known }
    }
}

/// Trains the network and writes it.
pub fn run(options: &Options) -> Result<(), Box<dyn Error>> {
    let unwritable = |cause| format!("cannot write {}: {cause}", options.out.display());
    crate::io::check_writable(&options.out).map_err(unwritable)?;
    if options.games.iter().any(|path| same_file::is_same_file(path, &options.out).unwrap_or(false))
    {
        return Err(
            format!("{} holds games, so it cannot be the output", options.out.display()).into()
        );
    }
    let (mut held_out, mut training) = (Vec::new(), Vec::new());
    for (index, game) in study(read_games(&options.games)?).into_iter().enumerate() {
        if index % HELD_OUT_EVERY == 0 { &mut held_out } else { &mut training }.push(game);
    }
    if training.is_empty() {
        return Err("there must be at least two rated games, since one is held out".into());
    }
    writeln!(io::stdout(), "{} games to train on, {} held out", training.len(), held_out.len())?;
    let policy = train(options, &mut training, &held_out)?;
    Ok(crate::io::replace(&options.out, &[&policy.to_bytes()]).map_err(unwritable)?)
}

fn read_rate(text: &str) -> Result<f32, &'static str> {
    let rate = text.parse().ok().filter(|&rate| rate > 0.0 && rate <= 1.0);
    rate.ok_or("a learning rate is above 0 and at most 1")
}

/// The usable games of all files. The others are reported.
fn read_games(paths: &[PathBuf]) -> Result<Vec<RatedGame>, Box<dyn Error>> {
    let mut games = Vec::new();
    for path in paths {
        let name = path.display();
        let readings = games::read_file(path).map_err(|cause| format!("{name}: {cause}"))?;
        let faults = Vec::from_iter(readings.iter().filter_map(|game| game.as_ref().err()));
        for fault in faults.iter().take(MAX_NAMED) {
            writeln!(io::stderr(), "warning: {name}, {fault}; the game is left out")?;
        }
        if faults.len() > MAX_NAMED {
            writeln!(io::stderr(), "warning: {name}: in all, {} games are left out", faults.len())?;
        }
        games.extend(readings.into_iter().flatten());
    }
    Ok(games)
}

/// The glances take longer than an epoch, so they are taken once, on all cores.
fn study(games: Vec<RatedGame>) -> Vec<Studied> {
    let study = |eye: &mut Eye, rated: RatedGame| {
        let mut position = rated.start;
        let glance = |&mv| {
            let glance = eye.glance(&position);
            position = position.play(mv);
            glance
        };
        let glances = rated.moves.iter().map(glance).collect();
        Studied::new(rated, glances)
    };
    games.into_par_iter().map_init(Eye::new, study).collect()
}

fn train(options: &Options, games: &mut [Studied], held_out: &[Studied]) -> io::Result<Policy> {
    let mut random = Rng::with_seed(options.seed);
    let mut learner = Learner::new(random.fork());
    let passes = usize::from(options.epochs.get()) * PASSES;
    for pass in 0..passes {
        random.shuffle(games);
        let count = games.len();
        for (index, Studied { rated, glances, known }) in games.iter_mut().enumerate() {
            let progress = (pass as f32 + index as f32 / count as f32) / passes as f32;
            let rate = options.learning_rate * (1.0 - progress);
            let trust = FIRST_TRUST + (LAST_TRUST - FIRST_TRUST) * progress;
            // The game's length staggers its plies, so that no pass has only first moves.
            let is_due = |ply| (ply + glances.len()) % PASSES == pass % PASSES;
            visit(rated, is_due, |game, ply| {
                let bare = (random.f32() < WITHOUT_HISTORY).then(|| Game::new(*game.position()));
                let scene = scene(rated, glances, bare.as_ref().unwrap_or(game), ply);
                let wanted = target(&scene.legal, rated.moves[ply], &rated.labels[ply], trust);
                learner.learn(&scene, &mut known[ply], &wanted, rate);
            });
        }
        if (pass + 1) % PASSES == 0 {
            let (epoch, (loss, matched)) =
                ((pass + 1) / PASSES, measure(&learner.policy, held_out));
            let percent = 100.0 * matched;
            writeln!(
                io::stdout(),
                "epoch {epoch}: held-out loss {loss:.4}, {percent:.1}% matched"
            )?;
        }
    }
    Ok(learner.policy)
}

/// The chance to learn for each `legal` move. A teacher's `label` gets the share `trust`, and the
/// move that was `played` the rest.
fn target(legal: &[Move], played: Move, label: &[u8], trust: f32) -> Vec<f32> {
    let total: f32 = label.iter().copied().map(f32::from).sum();
    let own = if label.is_empty() { 1.0 } else { 1.0 - trust };
    let taught = |index| label.get(index).map_or(0.0, |&weight| trust * f32::from(weight) / total);
    (0..legal.len()).map(|index| own * f32::from(legal[index] == played) + taught(index)).collect()
}

/// The mean cross-entropy, and the share of moves that were the network's favourite.
fn measure(policy: &Policy, games: &[Studied]) -> (f64, f64) {
    let (mut loss, mut matched, mut count) = (0.0, 0_u32, 0_u32);
    for Studied { rated, glances, .. } in games {
        visit(
            rated,
            |ply| ply >= FIRST_MEASURED_PLY,
            |game, ply| {
                let (chances, played) =
                    (policy.chances_in(&scene(rated, glances, game, ply)), rated.moves[ply]);
                let own = chances.iter().find(|chance| chance.0 == played).map_or(0.0, |own| own.1);
                loss -= f64::from(own.max(f32::MIN_POSITIVE)).ln();
                matched +=
                    u32::from(chances.iter().all(|other| other.0 == played || other.1 < own));
                count += 1;
            },
        );
    }
    let count = f64::from(count.max(1));
    (loss / count, f64::from(matched) / count)
}

/// What the mover sees in `game`, which is `rated` at `ply`.
fn scene<'a>(rated: &RatedGame, glances: &'a [Glance], game: &'a Game, ply: usize) -> Scene<'a> {
    let (mover, earlier) = (rated.movers[game.position().side_to_move()], ply.checked_sub(2));
    Scene::new(game, mover, &glances[ply], earlier.map(|ply| &glances[ply]))
}

/// Replays a game, and calls `work` before the move at each ply that `is_wanted`.
fn visit(rated: &RatedGame, is_wanted: impl Fn(usize) -> bool, mut work: impl FnMut(&Game, usize)) {
    let mut game = Game::new(rated.start);
    for (ply, &mv) in rated.moves.iter().enumerate() {
        if is_wanted(ply) {
            work(&game, ply);
        }
        game.play(mv);
    }
}
