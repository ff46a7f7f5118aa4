//! What the user sees of a run: a bar on a terminal, and a line for each report anywhere.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use indicatif::{FormattedDuration, ProgressBar, ProgressStyle};

use super::curve::Point;

/// How finely the bar moves.
const TICKS: f64 = 10_000.0;

/// The progress of this process's part of a run.
pub struct Display {
    bar: ProgressBar,
    quiet: bool,
    start: Instant,
    start_positions: u64,
    start_progress: f64,
}

impl Display {
    /// Starts the clock, with so much of the run done before.
    pub fn new(start_positions: u64, start_progress: f64, quiet: bool) -> Self {
        let style =
            ProgressStyle::with_template("{wide_bar} {msg}").expect("the template is valid");
        let bar = if quiet {
            ProgressBar::hidden()
        } else {
            ProgressBar::new(TICKS as u64).with_style(style)
        };
        Self { bar, quiet, start: Instant::now(), start_positions, start_progress }
    }

    /// Moves the bar.
    pub fn advance(&self, positions: u64, progress: f64) {
        self.bar.set_position((progress * TICKS) as u64);
        self.bar.set_message(self.pace(positions, progress));
    }

    /// Prints the losses.
    pub fn report(&self, point: Point, progress: f64) {
        let held_out =
            if point.held_out.is_nan() { "none".into() } else { format!("{:.7}", point.held_out) };
        let (millions, pace) = (point.positions as f64 / 1e6, self.pace(point.positions, progress));
        self.say(&format!(
            "{millions:8.1}M  training {:.7}  held-out {held_out}  {pace}",
            point.training
        ));
    }

    /// Prints a line of news above the bar.
    pub fn say(&self, line: &str) {
        if !self.quiet {
            self.warn(line);
        }
    }

    /// Prints a line above the bar, even in a quiet run.
    pub fn warn(&self, line: &str) {
        // A closed terminal or pipe is no reason to end a long run.
        let _ = self.bar.suspend(|| writeln!(io::stderr(), "{line}"));
    }

    fn pace(&self, positions: u64, progress: f64) -> String {
        let seconds = self.start.elapsed().as_secs_f64();
        let speed = (positions - self.start_positions) as f64 / seconds;
        let left = seconds * (1.0 - progress) / (progress - self.start_progress);
        let left = FormattedDuration(Duration::try_from_secs_f64(left).unwrap_or_default());
        format!("{:3.0}%  {speed:.0} positions/s  {left} left", 100.0 * progress)
    }
}
