//! How long a person would take over a move.

use std::time::Duration;

use fastrand::Rng;

use super::Level;
use super::policy::Policy;
use super::preference::is_opening;
use crate::chess::Game;
use crate::search::{Clock, Limits};

/// The time for an average move when there is no clock.
const UNTIMED_MOVE: Duration = Duration::from_secs(5);
/// This much of the clock is never spent on waiting.
const RESERVE: Duration = Duration::from_secs(10);
/// A person shares the clock among this many moves, unless more time is added sooner.
const MOVES_AHEAD: u32 = 35;
/// No move is waited for longer than this, however slow the game.
const LONGEST: Duration = Duration::from_secs(180);

/// The time from the start of the search to the move.
pub fn thinking_time(level: &Level, game: &Game, limits: &Limits, random: &mut Rng) -> Duration {
    // The entropy of the policy is near 0 for a recapture, and above 2 among many plausible moves.
    let chances = Policy::embedded().chances(game, level.mover());
    let entropy: f32 = chances.iter().map(|&(_, chance)| -chance * chance.max(1e-9).ln()).sum();
    let routine = if is_opening(game.position()) { 0.25 } else { 1.0 };
    let effort = (0.1 + 0.5 * f64::from(entropy)) * routine * (0.5 + random.f64());
    let (usual, most) = limits.clock.map_or((UNTIMED_MOVE, LONGEST), usual_and_most);
    let most = limits.move_time.map_or(most, |time| most.min(time / 4 * 3));
    usual.min(most).mul_f64(effort).min(most)
}

/// The time for an average move on this clock, and the most for any move.
fn usual_and_most(clock: Clock) -> (Duration, Duration) {
    let spare = clock.remaining.saturating_sub(RESERVE);
    let moves = clock.moves_to_go.map_or(MOVES_AHEAD, |moves| moves.saturating_add(3));
    ((spare / moves).saturating_add(clock.increment / 2), LONGEST.min(spare / 6))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;
    use crate::chess::testing::game;

    const QUIET: &str = "e4 e5 Nf3 Nc6 Bc4 Bc5 d3 d6 O-O Nf6 h3 h6 Nc3 O-O";

    fn time(moves: &str, limits: &Limits, seed: u64) -> Duration {
        let game = game(&Position::start().fen(), moves);
        thinking_time(&Level::new(1500, game.position()), &game, limits, &mut Rng::with_seed(seed))
    }

    fn on_clock(remaining: Duration, increment: Duration, moves_to_go: Option<u32>) -> Limits {
        Limits { clock: Some(Clock { remaining, increment, moves_to_go }), ..Limits::default() }
    }

    #[test]
    fn a_recapture_is_quick_and_a_hard_choice_is_slow() {
        let limits = on_clock(Duration::from_secs(600), Duration::ZERO, None);
        let recapture = time(&format!("{QUIET} Be3 Bxe3"), &limits, 1);
        assert!(recapture < Duration::from_secs(5) && time(QUIET, &limits, 1) > 4 * recapture);
    }

    #[test]
    fn the_flag_never_comes_near() {
        for (increment, moves_to_go) in [(0, None), (30, None), (0, Some(1))] {
            let mut remaining = Duration::from_secs(60);
            for seed in 0..100 {
                let limits = on_clock(remaining, Duration::from_secs(increment), moves_to_go);
                remaining -= time(QUIET, &limits, seed);
            }
            assert!(remaining >= RESERVE);
        }
    }

    #[test]
    fn extreme_limits_give_sane_times() {
        assert!(time(QUIET, &on_clock(Duration::MAX, Duration::MAX, Some(u32::MAX)), 1) <= LONGEST);
        let fixed = Limits { move_time: Some(Duration::from_millis(100)), ..Limits::default() };
        assert!(time(QUIET, &fixed, 1) <= Duration::from_millis(75));
    }
}
