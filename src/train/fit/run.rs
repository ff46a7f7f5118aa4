//! The training loop, with its reports and checkpoints.

use std::time::{Duration, Instant};

use super::checkpoint::History;
use super::curve::Point;
use super::display::Display;
use super::folder::{Folder, NETWORK};
use super::model::Model;
use super::trainer::Rates;
use super::{FitError, Plan};

/// The most reports in a run.
const REPORTS: f64 = 50.0;
/// Between reports, at least so many positions are trained on for each held-out one.
const REPORT_SPACING: usize = 10;
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(60);
/// Between two saves, training goes on for at least so many times as long as a save takes.
const SAVE_SPACING: u32 = 100;
/// The held-out loss is measured on about so many positions, at most.
pub const MOST_HELD_OUT: usize = 256_000;

/// A model with its positions and its arithmetic: on the processor, or on a GPU.
pub trait Learner {
    /// Why it cannot go on.
    type Error: From<FitError> + ToString;

    /// What it trains, and on what.
    fn describe(&self) -> String;

    /// How many batches the model has learnt from.
    fn steps(&self) -> u64;

    /// Learns from the next batch. Returns its summed loss from before, and its size.
    fn step(&mut self, rates: Rates, display: &Display) -> Result<(f64, usize), Self::Error>;

    /// The summed loss of the same held-out positions each time, and their number.
    fn held_out_loss(&mut self) -> Result<(f64, usize), Self::Error>;

    /// The model to save, and for each of its products the share of positions where it is not zero.
    fn snapshot(&mut self, display: &Display) -> Result<(&Model, Vec<f32>), Self::Error>;
}

/// A run in progress.
pub struct Run<'a, L> {
    plan: &'a Plan,
    folder: Folder,
    learner: L,
    history: History,
    display: Display,
    /// The summed loss and the samples since the last report.
    recent: (f64, usize),
    held_out_samples: usize,
}

impl<'a, L: Learner> Run<'a, L> {
    /// Goes on from the `history` that `folder` started with.
    pub fn new(plan: &'a Plan, folder: Folder, history: History, learner: L) -> Self {
        let display = Display::new(history.positions, plan.progress(&history), plan.quiet);
        Self { plan, folder, learner, history, display, recent: (0.0, 0), held_out_samples: 0 }
    }

    /// Trains to the end of the schedule.
    pub fn finish(mut self) -> Result<(), L::Error> {
        let (what, seen) = (self.learner.describe(), self.history.positions);
        self.display.say(&format!("{what}, {seen} seen so far"));
        let mut next_save = Instant::now() + CHECKPOINT_INTERVAL;
        while self.progress() < 1.0 {
            self.step()?;
            if Instant::now() >= next_save {
                let start = Instant::now();
                // A disk that is full now may have room at the next try.
                self.save().unwrap_or_else(|error| self.display.warn(&error.to_string()));
                next_save =
                    Instant::now() + CHECKPOINT_INTERVAL.max(start.elapsed() * SAVE_SPACING);
            }
        }
        self.save()
    }

    /// Learns from one batch, and reports if that is due.
    pub fn step(&mut self) -> Result<(), L::Error> {
        let (start, before) = (Instant::now(), self.progress());
        let rates = self.plan.rates(self.learner.steps(), before);
        let (loss, samples) = self.learner.step(rates, &self.display)?;
        self.recent = (self.recent.0 + loss, self.recent.1 + samples);
        self.history.positions += samples as u64;
        self.history.seconds += start.elapsed().as_secs_f64();
        self.display.advance(self.history.positions, self.progress());
        if self.is_report_due(before) {
            self.report()?;
        }
        Ok(())
    }

    /// Writes the checkpoint and what goes with it.
    pub fn save(&mut self) -> Result<(), L::Error> {
        let (model, activity) = self.learner.snapshot(&self.display)?;
        self.folder.save(model, &self.history, &activity)?;
        let active = 100.0 * activity.iter().sum::<f32>() / activity.len() as f32;
        let network = self.plan.output.join(NETWORK);
        self.display.say(&format!(
            "saved {}, in which {active:.1}% of the products are not zero",
            network.display()
        ));
        Ok(())
    }

    fn progress(&self) -> f64 {
        self.plan.progress(&self.history)
    }

    fn is_report_due(&self, progress_before: f64) -> bool {
        let progress = self.progress();
        let new_stage = (progress * REPORTS).floor() > (progress_before * REPORTS).floor();
        progress >= 1.0 || new_stage && self.recent.1 >= REPORT_SPACING * self.held_out_samples
    }

    fn report(&mut self) -> Result<(), L::Error> {
        // Without held-out positions, this is NaN.
        let mean = |(loss, samples): (f64, usize)| (loss / samples as f64) as f32;
        let (training, held_out) =
            (std::mem::take(&mut self.recent), self.learner.held_out_loss()?);
        self.held_out_samples = held_out.1;
        let (training, held_out) = (mean(training), mean(held_out));
        let point = Point { positions: self.history.positions, training, held_out };
        self.history.curve.push(point);
        self.display.report(point, self.progress());
        Ok(())
    }
}
