//! What a player's moves say about their level, by the policy network.
//!
//! One game has some thirty moves and only one result, so the moves tell a level far sooner.

use std::ops::Range;

use super::RATINGS;
use super::policy::{Eye, Mover, Policy, Scene};
use crate::chess::{Color, Game, Move};

/// Openings are learnt by heart, and a long ending would outweigh the rest of its game.
const PLIES: Range<usize> = 8..100;
/// A move's mark is the logarithm of how much likelier it is for the second of these than for the
/// first, up to this size.
const PLAYERS: [usize; 2] = [800, 2300];
const LARGEST_MARK: f64 = 3.0;
/// It is lowered by this share of the move's chance. Levels play likelier moves than people do, and
/// would otherwise pass for better than people of their rating.
const LIKELINESS: f64 = 0.7;
/// The mean mark of every level from 600 on, at this distance. `rokade-train rating` measures them.
const MARKS: [f64; 13] =
    [-0.61, -0.565, -0.505, -0.39, -0.28, -0.165, -0.06, 0.012, 0.05, 0.075, 0.093, 0.11, 0.13];
const STEP: f64 = 200.0;
/// The standard deviation of one move's mark, and of a player's mean from that of their level.
const MOVE_DEVIATION: f64 = 0.9;
const PLAYER_DEVIATION: f64 = 0.03;
/// The degrees of freedom of Student's distribution. Its long tails let results overrule the moves.
const FREEDOM: f64 = 4.0;

/// The marks of one player's moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Evidence {
    sum: f64,
    count: usize,
}

impl Evidence {
    /// Adds the moves of `side` in a game from the usual position.
    pub fn add(&mut self, moves: impl IntoIterator<Item = Move>, side: Color) {
        let (mut eye, mut game, mut earlier) = (Eye::new(), Game::default(), None);
        for (ply, mv) in moves.into_iter().enumerate().take(PLIES.end) {
            if game.position().side_to_move() == side && ply + 2 >= PLIES.start {
                let glance = eye.glance(game.position());
                if PLIES.contains(&ply) && glance.moves.len() > 1 {
                    let scene = |rating| {
                        let mover = Mover { rating, is_blitz: false };
                        Scene::new(&game, mover, &glance, earlier.as_ref())
                    };
                    self.sum += mark(PLAYERS.map(|rating| chance(&scene(rating), mv)));
                    self.count += 1;
                }
                earlier = Some(glance);
            }
            game.play(mv);
        }
    }

    /// The mean mark, if any move has one.
    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }

    /// The logarithm of the chance that a player of this `rating` earns these marks, plus a constant.
    pub fn likelihood(&self, rating: f64) -> f64 {
        let Some(mean) = self.mean() else { return 0.0 };
        let variance = MOVE_DEVIATION.powi(2) / self.count as f64 + PLAYER_DEVIATION.powi(2);
        -(FREEDOM + 1.0) / 2.0 * ((mean - usual_mark(rating)).powi(2) / variance / FREEDOM).ln_1p()
    }
}

fn chance(scene: &Scene, mv: Move) -> f64 {
    let own = Policy::embedded().chances_in(scene).into_iter().find(|chance| chance.0 == mv);
    own.map_or(0.0, |own| own.1).max(f32::MIN_POSITIVE).into()
}

fn mark([weak, strong]: [f64; 2]) -> f64 {
    (strong / weak).ln().clamp(-LARGEST_MARK, LARGEST_MARK) - LIKELINESS * (weak * strong).sqrt()
}

/// Past the ends of `MARKS`, its first and last steps go on.
fn usual_mark(rating: f64) -> f64 {
    let place = (rating - *RATINGS.start() as f64) / STEP;
    let below = (place as usize).min(MARKS.len() - 2);
    MARKS[below] + (place - below as f64) * (MARKS[below + 1] - MARKS[below])
}
