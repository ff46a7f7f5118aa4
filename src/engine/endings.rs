//! Keeps the mate table of the ending on the board, and finds the time to compute it.

use std::time::Duration;

use crate::endgame::MateTable;
use crate::search::{Task, TimeBudget};

/// With less time than this for the table, one step of the work could overdraw the clock.
const LEAST_TIME: Duration = Duration::from_millis(8);

/// The table of the last ending that needed one.
#[derive(Default)]
pub struct Endings(Option<MateTable>);

impl Endings {
    /// The table for the root of `task`, if it has one. Half of the move's time may go into it, so
    /// on a short clock it is finished over several moves.
    pub fn prepare(&mut self, task: &Task) -> Option<&MateTable> {
        let position = task.game.position();
        let men = position.occupied().count();
        // The user's tablebases know the fifty-move rule better, and cost no time.
        if task.tablebases.is_some_and(|tablebases| men <= tablebases.most_pieces()) {
            return None;
        }
        let budget = TimeBudget::new(task.limits, task.move_overhead, position.fullmove_number());
        let has_time = || {
            !task.signals.is_halted() && task.signals.elapsed() + LEAST_TIME < budget.usual() / 2
        };
        if !self.0.as_ref().is_some_and(|table| table.covers(position)) {
            self.0 = Some(has_time().then(|| MateTable::new(position))??);
        }
        let table = self.0.as_mut()?;
        while has_time() && table.extend() {}
        Some(table)
    }
}
