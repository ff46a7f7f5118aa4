//! A conversation for a host that gets turns during a search, as [`crate::share_thread`] arranges.
//! It behaves like the one on standard input, with the host in the place of the reader's thread.

use std::io::{self, Write};

use super::inbox::Inbox;
use super::reader;
use super::session::Session;

/// The side that takes commands, at any time.
pub struct Input(Inbox);

/// The side that carries them out.
pub struct Server(Inbox, Session);

/// A conversation that answers to `output`. It fails only if the engine cannot start.
pub fn open(output: impl Write + Send + 'static) -> io::Result<(Input, Server)> {
    let (inbox, session) = Inbox::with_session(output)?;
    Ok((Input(inbox.clone()), Server(inbox, session)))
}

impl Input {
    /// Takes whole lines, and returns `false` at `quit`.
    pub fn receive(&self, lines: &[u8]) -> bool {
        reader::lines(lines).try_for_each(|line| self.0.receive(&line)).is_continue()
    }

    /// Whether more lines are welcome. If not, the host should wait for the server to catch up.
    pub fn has_room(&self) -> bool {
        self.0.queue.has_room()
    }

    /// No more lines will come, so no search may wait for `stop`.
    pub fn close(&self) {
        self.0.queue.close();
    }
}

impl Server {
    /// Carries out commands until none is waiting.
    pub fn catch_up(&mut self) {
        while let Some((ticket, command)) = self.0.queue.try_next() {
            self.1.carry_out(ticket, command);
        }
    }
}
