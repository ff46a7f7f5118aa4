//! Keeps the mate tables of the latest endings, and finds the time to compute them.

use std::time::Duration;

use crate::chess::Game;
use crate::endgame::{Ending, MateTable, MateTables, Metric, Question, Verdicts, needed_tables};
use crate::mate::LONGEST_MATE;
use crate::search::{Task, TimeBudget, playable_moves};

/// With less time than this for a table, one step of the work could overdraw the clock.
const LEAST_TIME: Duration = Duration::from_millis(8);
/// The memory for tables. It holds six of four men, and one position needs up to four.
const MOST_BYTES: usize = 16 << 20;
/// The positions that may be expanded for the shortest mate under the rules on draws. They take some
/// milliseconds.
const EFFORT: usize = 5000;

/// Whether the mate tables know the ending of `game`.
pub fn has_mate_tables(game: &Game) -> bool {
    !needed_tables(game).is_empty()
}

/// The plies of the mate that `go mate` asks for with `moves`.
pub fn plies_of(moves: u32) -> usize {
    2 * moves.clamp(1, LONGEST_MATE) as usize - 1
}

/// The tables, from the one that was used last.
#[derive(Default)]
pub struct Endings(Vec<MateTable>);

impl Endings {
    /// The verdicts on the root moves of `task`, if its ending has tables. Half of the move's time may
    /// go into those, so on a short clock they are finished over several moves.
    pub fn judge(&mut self, task: &Task) -> Option<Verdicts<'_>> {
        let (game, signals) = (task.game, task.signals);
        let needed = Some(needed_tables(game)).filter(|needed| !needed.is_empty())?;
        let budget =
            TimeBudget::new(task.limits, task.move_overhead, game.position().fullmove_number());
        let is_before = |end: Duration| !signals.is_halted() && signals.elapsed() < end;
        let has_time = || is_before((budget.usual() / 2).saturating_sub(LEAST_TIME));
        let question = Question {
            game,
            moves: &playable_moves(game.position(), &task.limits.search_moves),
            wanted: task.multi_pv.max(1),
            mate_within: task.limits.mate.map(plies_of),
            effort: EFFORT,
            has_time: &|| is_before(budget.usual() / 4 * 3),
        };
        Some(Verdicts::new(self.compute(&needed, has_time), &question))
    }

    /// Works on the `needed` tables in turn, for as long as there is time.
    fn compute(
        &mut self,
        needed: &[(Ending, Metric)],
        has_time: impl Fn() -> bool,
    ) -> MateTables<'_> {
        let is_needed =
            |table: &MateTable| needed.iter().any(|&(ending, metric)| table.covers(ending, metric));
        self.0.sort_by_key(|table| !is_needed(table));
        let (mut found, mut are_complete) = (0, true);
        for &(ending, metric) in needed {
            let Some(place) = self.find_or_add(ending, metric, found, &has_time) else {
                are_complete = false;
                continue;
            };
            self.0[found..=place].rotate_right(1);
            let table = &mut self.0[found];
            while !table.is_complete() && has_time() {
                table.extend();
            }
            are_complete &= table.is_complete();
            found += 1;
        }
        MateTables { tables: self.0[..found].iter().collect(), are_complete }
    }

    /// The place of a table. A new one goes to `place`, and drives out those that were used longest
    /// ago.
    fn find_or_add(
        &mut self,
        ending: Ending,
        metric: Metric,
        place: usize,
        has_time: impl Fn() -> bool,
    ) -> Option<usize> {
        let kept = self.0.iter().position(|table| table.covers(ending, metric));
        if kept.is_some() || !has_time() {
            return kept;
        }
        let room = MOST_BYTES - MateTable::bytes_for(ending);
        while self.0.iter().map(MateTable::bytes).sum::<usize>() > room {
            self.0.pop();
        }
        self.0.insert(place, MateTable::new(ending, metric));
        Some(place)
    }
}
