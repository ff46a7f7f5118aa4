//! Positions from the trees of very shallow games.
//!
//! The network will be asked about a search's leaves, so that is what it learns from. The games
//! only have to reach many kinds of position quickly; who wins them does not matter.

use std::iter::successors;
use std::num::NonZero;
use std::sync::Arc;

use fastrand::Rng;

use super::DataError;
use super::openings::Openings;
use super::player::Player;
use super::record::is_quiet;
use super::trade::trade;
use super::vary::vary;
use crate::chess::{Game, Move, Position};
use crate::cpu::Tier;
use crate::nnue::Network;
use crate::train::fit::share;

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

/// How the games are played, and how much of their trees is kept.
#[derive(clap::Args, Clone, Copy)]
pub struct Trees {
    /// Nodes to search for each move
    #[arg(long, default_value = "100")]
    nodes: NonZero<u32>,
    /// The most positions to keep from each move's tree
    #[arg(long, default_value = "12")]
    samples: NonZero<u16>,
    /// Start each game from a position of the books, and end it after so many plies. The positions
    /// of strong games give data that is like what the engine meets
    #[arg(long, requires = "book", value_name = "PLIES")]
    book_plies: Option<NonZero<u16>>,
    /// The share of the positions that --book-plies applies to; the rest come from whole games
    #[arg(long, default_value = "1", requires = "book_plies", value_name = "SHARE", value_parser = share)]
    book_share: f32,
}

/// One thread's games.
pub struct Explorer {
    player: Player,
    trees: Trees,
    most_changes: u8,
    /// The positions of this round.
    sampled: Vec<Position>,
    /// The high halves of recent positions' keys, indexed by the low bits.
    remembered: Vec<u32>,
    /// Indices into the positions that the last search evaluated.
    picks: Vec<usize>,
}

impl Explorer {
    /// An explorer that makes up to `most_changes` random changes in each position that it keeps.
    pub fn new(network: Arc<Network>, trees: Trees, most_changes: u8) -> Result<Self, DataError> {
        let player = Player::new(network, trees.nodes)?.noting_positions();
        let (sampled, picks) = Default::default();
        Ok(Self { player, trees, most_changes, sampled, remembered: vec![0; REMEMBERED], picks })
    }

    /// Plays a round of whole games. Returns their number, and the positions that were kept.
    pub fn play<T: Tier>(
        &mut self,
        tier: T,
        openings: &Openings,
        random: &mut Rng,
    ) -> Result<(u64, &[Position]), DataError> {
        let book_plies = self.trees.book_plies.filter(|_| random.f32() < self.trees.book_share);
        let mut games = 0;
        self.sampled.clear();
        while self.sampled.len() < ROUND && games < ROUND as u64 {
            match book_plies.zip(openings.draw_from_book(random)) {
                Some((plies, start)) => {
                    _ = self.play_stage(tier, start, plies.get().into(), random)
                }
                None => self.play_game(tier, openings.draw(random), random),
            }
            games += 1;
        }
        if self.sampled.is_empty() {
            return Err(DataError::Exhausted);
        }
        Ok((games, &self.sampled))
    }

    /// Chooses at random among the last tree's quiet positions that are new.
    #[inline(always)]
    fn pick(&mut self, random: &mut Rng) {
        let tree = self.player.evaluated();
        self.picks.clear();
        self.picks.extend(0..tree.len());
        let mut kept = 0;
        while kept < self.picks.len().min(self.trees.samples.get().into()) {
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

/// Whether a game in which the mover has `score` is decided, or has stopped making progress.
fn is_played_out(game: &Game, score: i32, random: &mut Rng) -> bool {
    let position = game.position();
    let stale = if score.abs() <= LEVEL { STALE_PLIES.0 } else { STALE_PLIES.1 };
    let resignation =
        if position.occupied().count() > FEW_PIECES { RESIGNATION.0 } else { RESIGNATION.1 };
    position.halfmove_clock() >= stale || score.abs() > DECIDED && random.f32() < resignation
}
