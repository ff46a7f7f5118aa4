//! The command queue between the reader, which must never wait for a search, and the session, which
//! does the work.
//!
//! Commands are numbered and carried out in order. A job is a command that may take long, such as
//! `go`. `stop`, `ponderhit` and `quit` skip the queue: they apply to every job with a lower
//! number, whether it has begun or not.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use super::command::Command;
use crate::engine::{Limits, Signals};
use crate::os::{self, Instant, lock};

/// The reader pauses while this much input waits, so that a flood cannot fill the memory.
const MOST_WAITING_BYTES: usize = 8 << 20;
/// The bytes that are counted for each line on top of its text.
const LINE_BYTES: usize = 16;

/// A command's place in the input.
#[derive(Clone, Copy)]
pub struct Ticket {
    number: u64,
    /// How much input had been queued before it.
    bytes_before: usize,
    /// When the command was read.
    pub received: Instant,
}

/// The commands that are waiting, and the job that is running.
#[derive(Default)]
pub struct CommandQueue {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    commands: VecDeque<(Ticket, Command)>,
    /// The unanswered `isready` commands. They are kept apart, since they do not wait for a job.
    ready_requests: VecDeque<Ticket>,
    next_number: u64,
    bytes_queued: usize,
    stopped_below: u64,
    ponder_hit_below: u64,
    /// Jobs below this number are followed by another job or by the end of the input, so they must
    /// not wait for a `stop`.
    superseded_below: u64,
    job: Option<Job>,
    closed: bool,
}

struct Job {
    number: u64,
    /// The search that the job is running, if any.
    signals: Option<Arc<Signals>>,
    /// Whether nothing but `stop` would end the job.
    endless: bool,
    pondering: bool,
}

impl State {
    fn ticket(&mut self, bytes: usize) -> Ticket {
        let ticket = Ticket {
            number: self.next_number,
            bytes_before: self.bytes_queued,
            received: Instant::now(),
        };
        self.next_number += 1;
        self.bytes_queued = self.bytes_queued.wrapping_add(bytes + LINE_BYTES);
        ticket
    }

    fn pop(&mut self) -> Option<(Ticket, Command)> {
        let first = self.commands.front().map_or(u64::MAX, |(ticket, _)| ticket.number);
        match self.ready_requests.pop_front_if(|ticket| ticket.number < first) {
            Some(ticket) => Some((ticket, Command::IsReady)),
            None => self.commands.pop_front(),
        }
    }

    fn is_full(&self) -> bool {
        let oldest = [self.commands.front().map(|(ticket, _)| ticket), self.ready_requests.front()];
        let is_far_back = |ticket: &Ticket| {
            self.bytes_queued.wrapping_sub(ticket.bytes_before) > MOST_WAITING_BYTES
        };
        oldest.into_iter().flatten().any(is_far_back)
    }

    /// Passes `stop` and `ponderhit` on to the running job. A stopped job is forgotten, since it is
    /// about to end and `isready` can wait for that.
    fn signal_job(&mut self) {
        let Some(job) = &mut self.job else { return };
        if job.pondering && job.number < self.ponder_hit_below {
            job.pondering = false;
            job.signals.iter().for_each(|signals| signals.ponder_hit());
        }
        let waits_in_vain = (job.endless || job.pondering) && job.number < self.superseded_below;
        if waits_in_vain || job.number < self.stopped_below {
            job.signals.iter().for_each(|signals| signals.stop());
            self.job = None;
        }
    }
}

impl CommandQueue {
    fn update<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let mut state = lock(&self.state);
        let result = change(&mut state);
        state.signal_job();
        drop(state);
        self.changed.notify_all();
        result
    }

    /// Whether the queue is short enough for the reader to go on.
    pub fn has_room(&self) -> bool {
        let mut state = lock(&self.state);
        let is_full = state.is_full();
        if is_full {
            // The `stop` for an endless search could be in the input that is not read yet, so end
            // such a search now.
            state.superseded_below = state.next_number;
            state.signal_job();
        }
        !is_full
    }

    /// Waits while the queue is too long.
    pub fn wait_for_room(&self) {
        if !self.has_room() {
            let state = lock(&self.state);
            drop(self.changed.wait_while(state, |state| state.is_full() && !state.closed));
        }
    }

    /// Adds a command to the end of the queue. `bytes` is the length of its line.
    pub fn push(&self, command: Command, bytes: usize) {
        self.update(|state| {
            if command.is_job() && !state.closed {
                state.superseded_below = state.next_number;
            }
            let ticket = state.ticket(bytes);
            state.commands.push_back((ticket, command));
        });
    }

    /// Queues an `isready` behind the earlier commands. If a job is running, it returns `false`
    /// instead, and the caller must answer at once.
    pub fn try_queue_ready(&self) -> bool {
        self.update(|state| {
            if state.job.is_none() {
                let ticket = state.ticket(0);
                state.ready_requests.push_back(ticket);
            }
            state.job.is_none()
        })
    }

    /// Stops every job so far.
    pub fn stop(&self) {
        self.update(|state| state.stopped_below = state.next_number);
    }

    /// Ends the pondering of every job so far.
    pub fn ponder_hit(&self) {
        self.update(|state| state.ponder_hit_below = state.next_number);
    }

    /// No more commands will come. Jobs that end by themselves may finish.
    pub fn close(&self) {
        self.update(|state| (state.closed, state.superseded_below) = (true, u64::MAX));
    }

    /// No more commands will come, and every job stops.
    pub fn quit(&self) {
        self.update(|state| (state.closed, state.stopped_below) = (true, u64::MAX));
    }

    /// Sleeps until there is a command, or returns `None` when there will be none.
    pub fn next(&self) -> Option<(Ticket, Command)> {
        let idle = |state: &mut State| {
            state.commands.is_empty() && state.ready_requests.is_empty() && !state.closed
        };
        let mut state = self
            .changed
            .wait_while(lock(&self.state), idle)
            .unwrap_or_else(PoisonError::into_inner);
        // The reader may be waiting for room.
        self.changed.notify_all();
        state.pop()
    }

    /// The next command, if one is waiting.
    pub fn try_next(&self) -> Option<(Ticket, Command)> {
        lock(&self.state).pop()
    }

    /// Begins a job that ends by itself. Returns how many queued `isready` commands the caller must
    /// answer now.
    pub fn begin(&self, ticket: Ticket) -> usize {
        self.start(Job { number: ticket.number, signals: None, endless: false, pondering: false })
    }

    /// As [`CommandQueue::begin`], for a `go`. Also returns the signals for its search.
    pub fn begin_search(&self, ticket: Ticket, limits: &Limits) -> (Arc<Signals>, usize) {
        let signals = Arc::new(Signals::new(limits));
        let overtaking = self.start(Job {
            number: ticket.number,
            signals: Some(Arc::clone(&signals)),
            endless: limits.infinite || !super::request::is_limited(limits),
            pondering: limits.ponder,
        });
        (signals, overtaking)
    }

    fn start(&self, job: Job) -> usize {
        self.update(|state| {
            state.job = Some(job);
            state.signal_job();
            if state.job.is_some() { state.ready_requests.drain(..).count() } else { 0 }
        })
    }

    /// Lets `stop` reach a search that the running job has started.
    pub fn watch(&self, signals: Arc<Signals>) {
        match &mut lock(&self.state).job {
            Some(job) => job.signals = Some(signals),
            // The job has been stopped already.
            None => signals.stop(),
        }
    }

    /// Ends the job. Call this before sending the job's last line, so that an `isready` sent in
    /// reply waits for the commands before it.
    pub fn end(&self) {
        lock(&self.state).job = None;
    }

    /// Whether `stop` or `quit` came after `ticket`.
    pub fn is_stopped(&self, ticket: Ticket) -> bool {
        os::yield_to_host() || ticket.number < lock(&self.state).stopped_below
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn next_command(queue: &CommandQueue) -> Option<Command> {
        queue.next().map(|(_, command)| command)
    }

    fn queued_search(queue: &CommandQueue) -> Ticket {
        queue.push(Command::Go(Box::default()), 0);
        queue.next().unwrap().0
    }

    #[test]
    fn isready_keeps_its_place_between_commands() {
        let queue = CommandQueue::default();
        queue.push(Command::NewGame, 0);
        assert!(queue.try_queue_ready());
        queue.push(Command::Help, 0);
        queue.close();
        let order: Vec<_> = std::iter::from_fn(|| next_command(&queue)).collect();
        assert_eq!(order, [Command::NewGame, Command::IsReady, Command::Help]);
    }

    #[test]
    fn isready_overtakes_a_job_until_it_is_stopped() {
        let queue = CommandQueue::default();
        let ticket = queued_search(&queue);
        assert!(queue.try_queue_ready());
        assert_eq!(queue.begin_search(ticket, &Limits::default()).1, 1);
        assert!(!queue.try_queue_ready());
        queue.stop();
        assert!(queue.try_queue_ready());
    }

    #[test]
    fn a_flood_ends_an_endless_search_and_holds_the_reader_until_there_is_room() {
        let queue = CommandQueue::default();
        let (signals, _) = queue.begin_search(queued_search(&queue), &Limits::default());
        queue.push(Command::Help, MOST_WAITING_BYTES);
        std::thread::scope(|scope| {
            let reader = scope.spawn(|| queue.wait_for_room());
            while lock(&queue.state).job.is_some() {
                std::thread::yield_now();
            }
            assert!(signals.is_halted() && !reader.is_finished());
            assert_eq!(next_command(&queue), Some(Command::Help));
        });
    }

    #[test]
    fn stop_reaches_earlier_jobs_only() {
        let queue = CommandQueue::default();
        let earlier = queued_search(&queue);
        queue.stop();
        let later = queued_search(&queue);
        assert!(queue.is_stopped(earlier) && !queue.is_stopped(later));
    }
}
