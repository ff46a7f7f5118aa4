//! Time management (TM): how long to think about one move.

use std::num::NonZeroU32;
use std::time::Duration;

use super::difficulty::Difficulty;
use super::{Clock, Limits, Signals, parameters as tuned};

/// Where the increment does not cover the move overhead, time is reserved for the overhead of this
/// many later moves.
const RESERVED_MOVES: u32 = 25;

/// The time that one move may take.
#[derive(Clone, Copy, Debug)]
pub struct TimeBudget {
    /// The soft limit: the root is not searched again after it. It is scaled by the [`Difficulty`].
    soft: Option<Duration>,
    /// The hard limit: the search is aborted when it is reached.
    hard: Duration,
    /// The search would have ended but for pondering, so it ends on `ponderhit`.
    pub(super) is_overdue: bool,
    /// With `nodestime`, the nodes that count as a millisecond.
    node_rate: Option<NonZeroU32>,
}

impl TimeBudget {
    /// The budget for move `move_number`. Each move takes `overhead` to reach the GUI's clock.
    pub fn new(limits: &Limits, overhead: Duration, move_number: u32) -> Self {
        // Match runners count a move that arrives after `movetime` as a loss on time.
        let fixed = limits.move_time.map_or(Duration::MAX, |time| time - overhead.min(time / 4));
        let budget = Self { soft: None, hard: fixed, is_overdue: false, node_rate: None };
        let Some(clock) = limits.clock else { return budget };
        let (soft, hard) = share_of_clock(clock, overhead, move_number);
        let duration = |seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        Self { soft: Some(duration(soft)), hard: duration(hard).min(fixed), ..budget }
    }

    /// The same budget, but `node_rate` nodes count as a millisecond.
    pub fn in_nodes(self, node_rate: Option<NonZeroU32>) -> Self {
        Self { node_rate, ..self }
    }

    /// The time for a move of average difficulty.
    pub fn usual(&self) -> Duration {
        self.soft.map_or(self.hard, |soft| soft.min(self.hard))
    }

    fn elapsed(&self, signals: &Signals) -> Duration {
        self.node_rate
            .map_or_else(|| signals.elapsed(), |rate| nodes_as_time(signals.nodes(), rate))
    }

    /// Whether the search must stop now. Time never runs out while pondering.
    pub fn has_run_out(&self, signals: &Signals) -> bool {
        !signals.is_pondering() && (self.is_overdue || self.elapsed(signals) >= self.hard)
    }

    /// Whether there is no time to search the root again.
    pub fn is_spent(&self, signals: &Signals, difficulty: &Difficulty) -> bool {
        let elapsed = self.elapsed(signals).as_secs_f64();
        self.soft.is_some_and(|soft| elapsed >= soft.as_secs_f64() * difficulty.factor())
    }
}

/// The time that `nodes` count as, at `rate` nodes a millisecond.
pub fn nodes_as_time(nodes: u64, rate: NonZeroU32) -> Duration {
    Duration::from_millis(nodes) / rate.get()
}

/// The soft and the hard limit, in seconds.
fn share_of_clock(clock: Clock, overhead: Duration, move_number: u32) -> (f64, f64) {
    let usable = clock.remaining.saturating_sub(overhead).as_secs_f64();
    let moves_to_go = clock.moves_to_go.filter(|&moves| moves > 0);
    let later_moves = moves_to_go.map_or(RESERVED_MOVES, |moves| RESERVED_MOVES.min(moves - 1));
    let reserve = overhead.saturating_sub(clock.increment).as_secs_f64() * f64::from(later_moves);
    let spare = (usable - reserve).max(usable / 8.0);
    // Later in the game fewer moves remain, so each may take more of what is left.
    let progress = f64::from(move_number.min(60)) / 60.0;
    let open_share =
        thousandths(tuned::time_first_share()) + thousandths(tuned::time_added_share()) * progress;
    let period_share =
        |moves| (thousandths(tuned::time_period_share()) / f64::from(moves)).max(0.02);
    let (share, hard_factor) = match moves_to_go {
        Some(moves) => (period_share(moves), tuned::time_period_factor()),
        None => (open_share, tuned::time_hard_factor()),
    };
    let soft = spare * share + clock.increment.as_secs_f64() * thousandths(tuned::time_increment());
    let hard = (soft * thousandths(hard_factor)).min(usable * 0.7);
    (soft.min(hard * 0.7), hard)
}

fn thousandths(count: i32) -> f64 {
    f64::from(count) / 1000.0
}

#[cfg(test)]
mod tests {
    use super::*;

    const OVERHEAD: Duration = Duration::from_millis(10);

    fn budget(clock: Clock) -> TimeBudget {
        TimeBudget::new(&Limits { clock: Some(clock), ..Limits::default() }, OVERHEAD, 30)
    }

    #[test]
    fn no_clock_is_overdrawn_even_if_every_move_takes_its_hard_limit() {
        let period = Duration::from_millis(400);
        for (increment, moves) in
            [(0, None), (4, None), (10_000, None), (0, Some(20)), (0, Some(1))]
        {
            let increment = Duration::from_millis(increment);
            let mut clock = Clock { remaining: period, increment, moves_to_go: moves };
            for _ in 0..300 {
                clock.remaining = clock.remaining - budget(clock).hard + increment;
                assert!(clock.remaining >= OVERHEAD);
                clock.moves_to_go = clock.moves_to_go.map(|left| left - 1);
                if clock.moves_to_go == Some(0) {
                    (clock.remaining, clock.moves_to_go) = (clock.remaining + period, moves);
                }
            }
        }
    }

    #[test]
    fn a_fixed_time_leaves_room_for_the_overhead() {
        for (given, used) in [(1000, 990), (20, 15), (0, 0)] {
            let limits =
                Limits { move_time: Some(Duration::from_millis(given)), ..Limits::default() };
            assert_eq!(TimeBudget::new(&limits, OVERHEAD, 1).hard, Duration::from_millis(used));
        }
    }

    #[test]
    fn extreme_clocks_give_sane_limits() {
        assert_eq!(budget(Clock::default()).hard, Duration::ZERO);
        let endless =
            Clock { remaining: Duration::MAX, increment: Duration::MAX, moves_to_go: Some(0) };
        assert!(budget(endless).hard > Duration::from_secs(1 << 40));
    }
}
