//! Data from self-play: a game's quiet positions, labelled by our search and the game's result.

use std::num::NonZero;

use fastrand::Rng;

use super::openings::Openings;
use super::player::Player;
use super::record::{is_quiet, record};
use super::{DataError, Source};
use crate::chess::{Color, Game, Outcome, Position};
use crate::cpu::Tier;
use crate::train::fit::Record;

/// A game is won once both sides have seen such a lead for so many plies.
const DECISIVE: (i32, u32) = (2000, 6);
/// A game that lasts this long is a draw.
const MAX_PLIES: usize = 400;

/// How to make data by self-play.
#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    #[command(flatten)]
    common: super::Options,
    /// Nodes to search for each move
    #[arg(long, default_value = "5000")]
    nodes: NonZero<u32>,
}

/// Makes the data.
pub fn run(options: &Options) -> Result<(), DataError> {
    super::run(&options.common, |network| Player::new(network, options.nodes).map(SelfPlay))
}

struct SelfPlay(Player);

impl SelfPlay {
    /// Plays `game` out, notes its quiet positions with their scores, and gives the winner.
    fn play_out(&mut self, mut game: Game, scored: &mut Vec<(Position, i32)>) -> Option<Color> {
        let (mut leader, mut streak) = (Color::White, 0);
        for _ in 0..MAX_PLIES {
            match game.outcome() {
                Some(Outcome::Checkmate { winner }) => return Some(winner),
                Some(_) => return None,
                None => {}
            }
            let (position, (mv, score)) = (*game.position(), self.0.think(&game)?);
            let (mover, decisive) = (position.side_to_move(), score.abs() >= DECISIVE.0);
            if !decisive && !mv.is_capture() && mv.promotion().is_none() && is_quiet(&position) {
                scored.push((position, score));
            }
            let ahead = if score > 0 { mover } else { !mover };
            streak = if decisive && ahead == leader { streak + 1 } else { u32::from(decisive) };
            leader = ahead;
            if streak >= DECISIVE.1 {
                return Some(leader);
            }
            game.play(mv);
        }
        None
    }
}

impl Source for SelfPlay {
    fn play<T: Tier>(
        &mut self,
        _: T,
        openings: &Openings,
        random: &mut Rng,
        records: &mut Vec<Record>,
    ) -> Result<u64, DataError> {
        let mut scored = Vec::new();
        let winner = self.play_out(Game::new(openings.draw(random)), &mut scored);
        records.extend(scored.iter().map(|(position, score)| record(position, *score, winner)));
        Ok(1)
    }
}
