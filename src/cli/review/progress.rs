//! Waiting for a review: the progress bar, and signals that end the wait.

use std::io::{self, BufReader, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::{Error, printable};
use crate::record::pgn::{Part, Parts};

/// How often a wait looks for a signal.
const POLL: Duration = Duration::from_millis(50);

/// The bar on standard error, which shows only on a terminal.
pub struct Progress {
    bar: ProgressBar,
    is_interrupted: Arc<AtomicBool>,
}

impl Progress {
    /// Starts the bar for `input`, or for standard input. If the run `has_drafts`, a first signal
    /// only ends the next wait, so that they get removed.
    pub fn new(input: Option<&Path>, has_drafts: bool) -> io::Result<Self> {
        let is_interrupted = Arc::<AtomicBool>::default();
        for signal in [SIGINT, SIGTERM].into_iter().filter(|_| has_drafts) {
            flag::register_conditional_default(signal, Arc::clone(&is_interrupted))?;
            flag::register(signal, Arc::clone(&is_interrupted))?;
        }
        // A terminal and its shell may both send this one, so a second must not cut the wait short.
        if let Some(signal) = crate::os::signals::hangup().filter(|_| has_drafts) {
            flag::register(signal, Arc::clone(&is_interrupted))?;
        }
        let template = match input {
            Some(_) => "Reviewing {wide_bar} {percent:>3}%, {eta} left",
            None => "Reviewing: {pos} positions",
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::new(1).with_style(style);
        if let Some(path) = input.filter(|_| !bar.is_hidden()) {
            let (parts, bar) = (Parts::new(BufReader::new(crate::io::open(path)?)), bar.clone());
            // A large file takes long to count, and the review need not wait for that.
            thread::Builder::new().spawn(move || {
                for part in parts {
                    if let Ok(Part::Game(game)) = part {
                        bar.inc_length(game.tree.main_line().count() as u64);
                    }
                }
            })?;
        }
        Ok(Self { bar, is_interrupted })
    }

    /// A function that moves the bar on by some plies.
    pub fn counter(&self) -> impl Fn(usize) + Send + Sync + use<> {
        let bar = self.bar.clone();
        move |plies| bar.inc(plies as u64)
    }

    /// The next item of `channel`, or `None` at its end.
    pub fn wait<T>(&self, channel: &Receiver<T>) -> Result<Option<T>, Error> {
        while !self.is_interrupted.load(SeqCst) {
            match channel.recv_timeout(POLL) {
                Err(RecvTimeoutError::Timeout) => {}
                // Ctrl-C also ends a program that feeds the input, which must not pass for its end.
                _ if self.is_interrupted.load(SeqCst) => {}
                item => return Ok(item.ok()),
            }
        }
        Err(Error::Interrupted)
    }

    /// Runs `print` while the bar is out of the way.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }

    /// Prints a line on standard error, if that is open.
    pub fn warn(&self, text: &str) {
        let _ = self.suspend(|| writeln!(io::stderr(), "rokade review: {}", printable(text)));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
