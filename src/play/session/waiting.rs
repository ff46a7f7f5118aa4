//! Waiting for the player's next line while the clock runs.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::saving::save_notice;
use super::{Session, turns};
use crate::play::archive::Archive;
use crate::play::console::Interjector;
use crate::play::signals::SignalGuard;
use crate::sparring::GameController;

/// How often a wait looks for a signal.
const POLL: Duration = Duration::from_millis(50);

/// What a second thread looks after while the first is blocked on the input.
struct Watch<'a> {
    controller: &'a mut GameController,
    archive: &'a mut Option<Archive>,
    signals: &'a SignalGuard,
    interjector: Interjector,
}

impl Session {
    /// The next line, or `None` when the player or a signal ends the session. A flag that falls
    /// meanwhile is called at once.
    pub(super) fn read(&mut self, prompt: &str) -> io::Result<Option<String>> {
        if self.signals.is_pending() {
            return Ok(None);
        } else if !self.controller.is_timed() {
            return self.console.read(prompt);
        }
        let Self { controller, archive, signals, console, .. } = self;
        let watch =
            Watch { controller, archive, signals, interjector: console.interjector(prompt) };
        thread::scope(|scope| {
            let (is_reading, reading) = mpsc::channel();
            let watcher =
                thread::Builder::new().spawn_scoped(scope, move || watch.run(&reading))?;
            let line = console.read(prompt);
            drop(is_reading);
            watcher.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).and(line)
        })
    }

    /// Prints paragraphs. On a terminal it waits for Enter after each page, and `q` stops it. Any
    /// other answer also does, and is then read again as a move or a command.
    pub(super) fn page(&mut self, text: &str) -> io::Result<()> {
        for (index, page) in self.console.pages(text).iter().enumerate() {
            if index > 0 && !self.wants_more()? {
                break;
            }
            self.console.show(page)?;
        }
        Ok(())
    }

    fn wants_more(&mut self) -> io::Result<bool> {
        let Some(answer) = self.read("Enter for more, q to stop> ")? else { return Ok(false) };
        if !answer.is_empty() && !answer.eq_ignore_ascii_case("q") {
            self.console.unread(answer.clone());
        }
        Ok(answer.is_empty())
    }
}

impl Watch<'_> {
    /// Watches until the other end of `reading` is dropped.
    fn run(mut self, reading: &Receiver<()>) -> io::Result<()> {
        let mut shown = Ok(());
        loop {
            let wait = self.controller.time_left().map_or(POLL, |left| left.min(POLL));
            if reading.recv_timeout(wait) != Err(RecvTimeoutError::Timeout) {
                return shown;
            }
            // The watch goes on even if the output is closed, so that a signal is still obeyed.
            shown = shown.and(self.call_a_fallen_flag());
            if self.signals.is_pending() {
                let _ =
                    self.archive.as_mut().map(|archive| archive.catch_up(self.controller.game()));
                self.signals.obey();
            }
        }
    }

    fn call_a_fallen_flag(&mut self) -> io::Result<()> {
        let Some(ending) = self.controller.run_clock() else { return Ok(()) };
        let game = self.controller.game();
        let notice = self.archive.as_mut().and_then(|archive| save_notice(archive.save(game)));
        self.interjector.say(notice.into_iter().chain(turns::announcement(game, ending)))
    }
}
