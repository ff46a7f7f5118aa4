//! A conversation on its caller's thread.

use std::io::{self, Write};

use super::inbox::Inbox;
use super::reader;
use super::session::Session;

/// Lines in and lines out, for a program that has no thread to spare for reading.
pub struct Conversation {
    inbox: Inbox,
    session: Session,
}

impl Conversation {
    /// A conversation that answers to `output`. It fails only if the engine cannot start.
    pub fn new(output: impl Write + Send + 'static) -> io::Result<Self> {
        let (inbox, session) = Inbox::with_session(output)?;
        // No `stop` can arrive during a search, so none may wait for it.
        inbox.queue.close();
        Ok(Self { inbox, session })
    }

    /// Carries out the commands in `lines`, each to its end. A search without a limit ends at
    /// once. Returns `false` after `quit`.
    pub fn send(&mut self, lines: &str) -> bool {
        let received =
            reader::lines(lines.as_bytes()).try_for_each(|line| self.inbox.receive(&line));
        while let Some((ticket, command)) = self.inbox.queue.next() {
            self.session.carry_out(ticket, command);
        }
        received.is_continue()
    }
}
