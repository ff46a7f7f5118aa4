//! `nodestime`: a clock that runs on nodes, so that the use of time can be tested on a busy machine.

use std::num::NonZeroU32;
use std::time::Duration;

use crate::search::{Clock, Limits, nodes_as_time};

/// The engine's own account of its clock. The GUI's counts real time, so it is read only once, on
/// the first move of a game.
#[derive(Default)]
pub struct NodeClock {
    /// The nodes that count as a millisecond, or `None` to use real time.
    pub rate: Option<NonZeroU32>,
    account: Option<Account>,
}

struct Account {
    /// The time at the start, which is also what each new period adds.
    period: Duration,
    remaining: Duration,
}

impl NodeClock {
    /// A clock that starts with the next move.
    pub fn new(rate: Option<NonZeroU32>) -> Self {
        Self { rate, account: None }
    }

    /// `limits` with this clock in place of the GUI's, or `None` if there is nothing to replace.
    pub fn replace_in(&mut self, limits: &Limits) -> Option<Limits> {
        let clock = self.rate.and(limits.clock)?;
        let start = Account { period: clock.remaining, remaining: clock.remaining };
        let remaining = self.account.get_or_insert(start).remaining;
        Some(Limits { clock: Some(Clock { remaining, ..clock }), ..limits.clone() })
    }

    /// Ends a move that was searched under `limits` and took `nodes`.
    pub fn press(&mut self, limits: &Limits, nodes: u64) {
        if let (Some(rate), Some(account), Some(clock)) =
            (self.rate, &mut self.account, limits.clock)
        {
            let new_period =
                if clock.moves_to_go == Some(1) { account.period } else { Duration::ZERO };
            let left = account.remaining.saturating_sub(nodes_as_time(nodes, rate));
            account.remaining = left.saturating_add(clock.increment).saturating_add(new_period);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_pays_for_nodes_and_gains_increments_and_periods() {
        let mut clock = NodeClock::new(NonZeroU32::new(100));
        let mut play = |gui_milliseconds, moves_to_go, nodes| {
            let [remaining, increment] = [gui_milliseconds, 10].map(Duration::from_millis);
            let gui_clock = Clock { remaining, increment, moves_to_go: Some(moves_to_go) };
            let limits = Limits { clock: Some(gui_clock), ..Limits::default() };
            let limits = clock.replace_in(&limits).unwrap();
            clock.press(&limits, nodes);
            limits.clock.unwrap().remaining.as_millis()
        };
        assert_eq!(play(1000, 2, 30_000), 1000);
        assert_eq!(play(5, 1, 20_000), 710);
        assert_eq!(play(5, 2, u64::MAX), 1520);
        assert_eq!(play(5, 1, 0), 10);
    }
}
