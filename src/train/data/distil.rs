//! Data by distillation: positions from the trees of very shallow games, labelled by the teacher.
//!
//! The network will be asked about a search's leaves, so that is what it learns from. The games
//! only have to reach many kinds of position quickly; who wins them does not matter.

use std::iter::successors;
use std::num::NonZero;
use std::path::PathBuf;

use fastrand::Rng;

use super::openings::Openings;
use super::player::Player;
use super::record::{is_quiet, record};
use super::trade::trade;
use super::vary::vary;
use super::{DataError, Source};
use crate::chess::{Game, Move, Position};
use crate::cpu::Tier;
use crate::train::fit::Record;
use crate::train::teacher::{Labeller, Teacher};

/// A record must hold a game's result. We call it a win if the label is at least this high.
const WINNING: i32 = 256;
/// The further a label is beyond this, the less often its position is kept.
const LOPSIDED: i32 = 1000;
/// Even the most lopsided positions are kept this often.
const LEAST_KEPT: f32 = 0.2;
/// A position with a score within this is balanced enough to return to when its game is decided.
const BALANCED: i32 = 300;
/// A game with a score within this counts as level.
const LEVEL: i32 = 40;
/// After so many plies without a capture or pawn move, a level game ends, and then any other.
const STALE_PLIES: (u32, u32) = (10, 30);
/// Beyond this score, a game is decided.
const DECIDED: i32 = 750;
/// The chance at each ply that a decided game ends, with many pieces and with few.
const RESIGNATION: (f32, f32) = (0.5, 0.08);
/// With so few pieces, a won game is worth playing to the mate.
const FEW_PIECES: u32 = 6;
/// The chance of a random move, for any side and for one that is far ahead.
const RANDOM_MOVE_CHANCE: (f32, f32) = (0.03, 0.2);
/// A side with this score can afford a random move.
const FAR_AHEAD: i32 = 600;
/// How many recent positions a thread remembers, so as not to store them twice.
const REMEMBERED: usize = 1 << 14;
/// A round has at least so many positions, since the teacher is faster with many at once.
const ROUND: usize = 8000;
/// A game's later stages start with at most so many pieces. Most of a real search's positions have
/// 9 to 20, which shallow games seldom reach by themselves.
const LATER_PIECES: u32 = 22;

/// How to make data with a teacher.
#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// The network that labels the positions: what Stockfish 19 or 15.1 writes on `export_net FILE`
    #[arg(long, value_name = "FILE")]
    teacher: PathBuf,
    #[command(flatten)]
    common: super::Options,
    /// Nodes to search for each move
    #[arg(long, default_value = "100")]
    nodes: NonZero<u32>,
    /// The most positions to keep from each move's tree
    #[arg(long, default_value = "12")]
    samples: NonZero<u16>,
    /// The most random moves and trades to make in a position before it is labelled
    #[arg(long, default_value = "0", value_name = "CHANGES")]
    vary: u8,
    /// Start every game from a position of the books, and end it after so many plies. The positions
    /// of strong games give data that is like what the engine meets
    #[arg(long, requires = "book", value_name = "PLIES")]
    book_plies: Option<NonZero<u16>>,
}

/// Makes the data.
pub fn run(options: &Options) -> Result<(), DataError> {
    let teacher = Teacher::load(&options.teacher)
        .map_err(|cause| DataError::file(&options.teacher, cause))?;
    run_with(options, &teacher)
}

pub(super) fn run_with(options: &Options, teacher: &Teacher) -> Result<(), DataError> {
    super::run(&options.common, |network| {
        Ok(Distiller {
            player: Player::new(network, options.nodes)?.noting_positions(),
            labeller: Labeller::new(teacher),
            samples: options.samples.get().into(),
            most_changes: options.vary,
            book_plies: options.book_plies.map(|plies| plies.get().into()),
            sampled: Vec::new(),
            remembered: vec![0; REMEMBERED],
            picks: Vec::new(),
        })
    })
}

struct Distiller<'a> {
    player: Player,
    labeller: Labeller<'a>,
    samples: usize,
    most_changes: u8,
    book_plies: Option<usize>,
    /// The positions of this round.
    sampled: Vec<Position>,
    /// The high halves of recent positions' keys, indexed by the low bits.
    remembered: Vec<u32>,
    /// Indices into the positions that the last search evaluated.
    picks: Vec<usize>,
}

impl Distiller<'_> {
    /// Chooses at random among the last tree's quiet positions that are new.
    #[inline(always)]
    fn pick(&mut self, random: &mut Rng) {
        let tree = self.player.evaluated();
        self.picks.clear();
        self.picks.extend(0..tree.len());
        let mut kept = 0;
        while kept < self.samples.min(self.picks.len()) {
            let other = random.usize(kept..self.picks.len());
            self.picks.swap(kept, other);
            let position = &tree[self.picks[kept]];
            let slot = &mut self.remembered[position.key() as usize % REMEMBERED];
            let check = (position.key() >> 32) as u32;
            if std::mem::replace(slot, check) != check && is_quiet(position) {
                kept += 1;
            } else {
                self.picks.swap_remove(kept);
            }
        }
        self.picks.truncate(kept);
    }

    /// Searches the game's position, keeps some of its tree, and returns the move and the score.
    fn think<T: Tier>(&mut self, tier: T, game: &Game, random: &mut Rng) -> Option<(Move, i32)> {
        let found = self.player.think(game)?;
        tier.enter(
            #[inline(always)]
            || {
                self.pick(random);
                for &pick in &self.picks {
                    let changes = random.u8(..=self.most_changes);
                    self.sampled.push(vary(self.player.evaluated()[pick], changes, random));
                }
            },
        );
        Some(found)
    }

    /// Plays a game from `start`, and whenever a stage of it is over, goes on with fewer pieces.
    fn play_game<T: Tier>(&mut self, tier: T, start: Position, random: &mut Rng) {
        let mut starts = vec![start];
        while let Some(start) = starts.pop() {
            let Some(balanced) = self.play_stage(tier, start, usize::MAX, random) else { continue };
            let sequels = match balanced.occupied().count() {
                ..=10 => usize::from(random.bool()),
                11..=24 => 1,
                _ => 2,
            };
            for _ in 0..sequels {
                let mut trades = successors(trade(&balanced, random), |last| trade(last, random));
                starts.extend(trades.find(|later| later.occupied().count() <= LATER_PIECES));
            }
        }
    }

    /// Plays on from `start` for so many `plies`, or until the game is decided or dead, and returns
    /// its last balanced position.
    fn play_stage<T: Tier>(
        &mut self,
        tier: T,
        start: Position,
        plies: usize,
        random: &mut Rng,
    ) -> Option<Position> {
        let (mut game, mut last_balanced) = (Game::new(start), None);
        for _ in 0..plies {
            let found = game.outcome().is_none().then(|| self.think(tier, &game, random));
            let Some((best, score)) = found.flatten() else { break };
            if score.abs() <= BALANCED {
                last_balanced = Some(*game.position());
            }
            if is_played_out(&game, score, random) {
                break;
            }
            let chance =
                if score > FAR_AHEAD { RANDOM_MOVE_CHANCE.1 } else { RANDOM_MOVE_CHANCE.0 };
            let is_random = random.f32() < chance;
            let other = is_random.then(|| random.choice(game.position().legal_moves())).flatten();
            game.play(other.unwrap_or(best));
        }
        last_balanced
    }
}

impl Source for Distiller<'_> {
    fn play<T: Tier>(
        &mut self,
        tier: T,
        openings: &Openings,
        random: &mut Rng,
        records: &mut Vec<Record>,
    ) -> Result<u64, DataError> {
        let mut games = 0;
        self.sampled.clear();
        while self.sampled.len() < ROUND && games < ROUND as u64 {
            match self.book_plies.zip(openings.draw_from_book(random)) {
                Some((plies, start)) => _ = self.play_stage(tier, start, plies, random),
                None => self.play_game(tier, openings.draw(random), random),
            }
            games += 1;
        }
        if self.sampled.is_empty() {
            return Err(DataError::Exhausted);
        }
        for (position, label) in self.sampled.iter().zip(self.labeller.label(tier, &self.sampled)) {
            if random.f32() < (LOPSIDED as f32 / label as f32).powi(2).max(LEAST_KEPT) {
                let mover = position.side_to_move();
                let winner =
                    (label.abs() >= WINNING).then_some(if label > 0 { mover } else { !mover });
                records.push(record(position, label, winner));
            }
        }
        Ok(games)
    }
}

/// Whether a game in which the mover has `score` is decided, or has stopped making progress.
fn is_played_out(game: &Game, score: i32, random: &mut Rng) -> bool {
    let position = game.position();
    let stale = if score.abs() <= LEVEL { STALE_PLIES.0 } else { STALE_PLIES.1 };
    let resignation =
        if position.occupied().count() > FEW_PIECES { RESIGNATION.0 } else { RESIGNATION.1 };
    position.halfmove_clock() >= stale || score.abs() > DECIDED && random.f32() < resignation
}
