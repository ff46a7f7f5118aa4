//! Drives the program as a GUI does.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_rokade");
/// Turns a hang into a failure. No test asks for speed.
const PATIENCE: Duration = Duration::from_secs(120);

/// A running engine, which is killed if its test fails.
pub struct Rokade {
    child: Child,
    lines: Receiver<String>,
}

impl Rokade {
    pub fn start() -> Self {
        Self::start_with(&mut Command::new(PROGRAM))
    }

    pub fn start_with(command: &mut Command) -> Self {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            output.lines().try_for_each(|line| sender.send(line.expect("the output is UTF-8")))
        });
        Self { child, lines }
    }

    /// The most mebibytes that the process has had in memory.
    #[cfg(target_os = "linux")]
    pub fn peak_mebibytes(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let peak = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1);
        peak.unwrap().parse::<u64>().unwrap() >> 10
    }

    pub fn send(&mut self, lines: impl AsRef<[u8]>) {
        self.child.stdin.as_mut().unwrap().write_all(&[lines.as_ref(), b"\n"].concat()).unwrap();
    }

    /// Sends `lines`, and returns the output up to and with the line that starts with `last`.
    pub fn ask(&mut self, lines: impl AsRef<[u8]>, last: &str) -> Vec<String> {
        self.send(lines);
        let mut output = Vec::new();
        while !output.last().is_some_and(|line: &String| line.starts_with(last)) {
            output.push(
                self.next_line()
                    .unwrap_or_else(|| panic!("it ended without {last:?}: {output:#?}")),
            );
        }
        output
    }

    /// Closes the input and returns the rest of the output. The engine must exit cleanly.
    pub fn finish(mut self) -> Vec<String> {
        drop(self.child.stdin.take());
        let output = std::iter::from_fn(|| self.next_line()).collect();
        assert_eq!(std::io::read_to_string(self.child.stderr.take().unwrap()).unwrap(), "");
        assert!(self.child.wait().unwrap().success());
        output
    }

    fn next_line(&self) -> Option<String> {
        let line = self.lines.recv_timeout(PATIENCE);
        assert_ne!(line, Err(RecvTimeoutError::Timeout), "the engine hangs");
        line.ok()
    }
}

impl Drop for Rokade {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Waits for `child` to exit, and returns whether it succeeded. One that hangs is killed, and fails.
pub fn exits_cleanly(mut child: Child) -> bool {
    let started = Instant::now();
    while child.try_wait().unwrap().is_none() && started.elapsed() < PATIENCE {
        thread::sleep(Duration::from_millis(5));
    }
    let _ = child.kill();
    child.wait().unwrap().success()
}

/// The first line of the child's output, which is then closed. `None` if no line comes.
#[cfg(unix)]
pub fn first_line(child: &mut Child) -> Option<String> {
    let (output, (sender, line)) = (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
    thread::spawn(move || {
        let first = output.lines().next();
        sender.send(first)
    });
    line.recv_timeout(PATIENCE).ok()??.ok()
}

/// All that the engine says to a piped script.
pub fn run(script: impl AsRef<[u8]>) -> Vec<String> {
    let mut engine = Rokade::start();
    engine.send(script);
    engine.finish()
}

pub fn starting_with<'a>(start: &str, output: &'a [String]) -> Vec<&'a str> {
    output.iter().map(String::as_str).filter(|line| line.starts_with(start)).collect()
}

/// The word after `name` in `line`.
pub fn field<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    line.split(' ').skip_while(|&word| word != name).nth(1)
}

/// The move of each `bestmove`.
pub fn best_moves(output: &[String]) -> Vec<&str> {
    output.iter().filter_map(|line| field(line, "bestmove")).collect()
}

#[track_caller]
pub fn assert_says(output: &[String], text: &str) {
    assert!(output.iter().any(|line| line.contains(text)), "no {text:?} in {output:#?}");
}
