//! Turning a search into the events that end with its best move.

use super::throttle::InfoThrottle;
use super::{Event, own_book};
use crate::search::{Ballot, Line, Progress, Signals, Task};
use crate::tablebase::Tablebases;

/// Runs `search`, reports its progress, halts the helper threads, and reports the best move.
pub fn answer(
    task: &Task,
    is_in_book: bool,
    report: &mut impl FnMut(Event),
    mut search: impl FnMut(&Task, &mut dyn FnMut(Progress)) -> Option<Line>,
) -> Option<Line> {
    let Task { limits, signals, tablebases, .. } = *task;
    let mut throttle = InfoThrottle::new(&mut *report);
    let progress = &mut |progress| {
        throttle.notify(tablebases.map_or_else(Vec::new, Tablebases::take_notices));
        throttle.pass(progress, signals.elapsed());
    };
    let line = match is_in_book {
        true => own_book::search_with_reply(task, progress, search),
        false => search(task, progress),
    };
    signals.halt();
    throttle.flush();
    if limits.ponder {
        // GUIs discard the lines that come before `ponderhit`, so send the last ones again to give
        // the move a score.
        signals.wait_for_release();
        throttle.repeat();
    }
    finish(line, signals, report)
}

/// The main thread's `line`, or the helper's that wins the vote, which is then reported.
///
/// There is no vote where the user has asked for a depth, a mate or several lines. A book move has a
/// depth too.
pub fn count_votes(
    task: &Task,
    ballot: &Ballot,
    line: Line,
    report: &mut dyn FnMut(Progress),
) -> Line {
    let is_open = task.multi_pv == 1 && task.limits.depth.is_none() && task.limits.mate.is_none();
    let Some(mut winner) = is_open.then(|| ballot.overrule(&line)).flatten() else { return line };
    task.announce(std::slice::from_mut(&mut winner), report);
    winner
}

/// Waits until the best move may be given, and reports it.
pub fn finish(
    line: Option<Line>,
    signals: &Signals,
    report: &mut impl FnMut(Event),
) -> Option<Line> {
    signals.wait_for_release();
    let mut moves = line.iter().flat_map(|line| &line.moves).copied();
    report(Event::Finished { best: moves.next(), ponder: moves.next() });
    line
}
