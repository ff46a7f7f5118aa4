//! The output stream and the log of the conversation, shared by every thread.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Mutex;

use super::output;
use crate::os::{Instant, lock};

/// Writes whole lines, and copies both directions to the log if there is one.
pub struct Console {
    stream: Mutex<Box<dyn Write + Send>>,
    log: Mutex<Option<File>>,
    started: Instant,
    on_close: Box<dyn Fn() + Send + Sync>,
}

impl Console {
    /// `on_close` is called when the stream turns out to have no reader.
    pub fn new(
        stream: impl Write + Send + 'static,
        on_close: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        let (stream, on_close) = (Box::new(stream), Box::new(on_close));
        Self {
            stream: Mutex::new(stream),
            log: Mutex::new(None),
            started: Instant::now(),
            on_close,
        }
    }

    /// Sends one or more lines in one write, so that those of two threads never mix.
    pub fn send(&self, lines: impl Display) {
        let text = format!("{lines}\n");
        // The line is logged before it is sent. Otherwise the GUI's reply could appear above it in
        // the log.
        self.record('<', &text);
        let mut stream = lock(&self.stream);
        if stream.write_all(text.as_bytes()).and_then(|()| stream.flush()).is_err() {
            (self.on_close)();
        }
    }

    /// Sends an `info string`.
    pub fn notify(&self, text: impl Display) {
        self.send(output::notice(&text.to_string()));
    }

    /// Logs a line of input.
    pub fn received(&self, line: &str) {
        self.record('>', line);
    }

    /// Starts to append to the file at `path`, or stops logging. On failure the log stays as it
    /// was.
    pub fn set_log(&self, path: Option<&Path>) -> Result<(), String> {
        let open = |path: &Path| {
            open_log(path).map_err(|error| format!("cannot log to {}: {error}", path.display()))
        };
        *lock(&self.log) = path.map(open).transpose()?;
        Ok(())
    }

    fn record(&self, direction: char, text: &str) {
        let mut log = lock(&self.log);
        let Some(file) = log.as_mut() else { return };
        let seconds = self.started.elapsed().as_secs_f64();
        let entries: String =
            text.lines().map(|line| format!("{seconds:.3} {direction} {line}\n")).collect();
        if let Err(error) = file.write_all(entries.as_bytes()) {
            *log = None;
            drop(log);
            self.notify(format_args!(
                "the Debug Log File is closed, since it cannot be written: {error}"
            ));
        }
    }
}

fn open_log(path: &Path) -> io::Result<File> {
    // A pipe or a device could block for ever.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    File::options().create(true).append(true).open(path)
}
