//! The training loop, with its reports and checkpoints.

use std::time::{Duration, Instant};

use super::batch::{Batch, MAX_BATCH};
use super::checkpoint::History;
use super::curve::Point;
use super::display::Display;
use super::folder::{Folder, NETWORK};
use super::sample::Targets;
use super::shards::Shards;
use super::trainer::Trainer;
use super::{FitError, Options};
use crate::cpu::Tier;
use crate::nnue::Shape;

/// The most reports in a run.
const REPORTS: f64 = 50.0;
/// Between reports, at least so many positions are trained on for each held-out one.
const REPORT_SPACING: usize = 10;
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(60);
/// Between two saves, training goes on for at least so many times as long as a save takes.
const SAVE_SPACING: u32 = 100;
/// The held-out loss is measured on at most so many of the largest batches.
const HELD_OUT_BATCHES: u64 = 8;

/// A run in progress.
pub struct Run<'a, T> {
    options: &'a Options,
    folder: Folder,
    trainer: Trainer<T>,
    history: History,
    display: Display,
    training: Source,
    held_out: Source,
    held_out_batches: Vec<Batch>,
    next: Batch,
    /// The summed loss and the samples since the last report.
    recent: (f64, usize),
}

/// Makes batches out of files.
struct Source {
    shards: Shards,
    shape: Shape,
    targets: Targets,
    size: usize,
}

impl Source {
    fn batch(&mut self, number: u64) -> Batch {
        Batch::new(&self.shards.draw(number, self.size), &self.shape, self.targets)
    }
}

impl<'a, T: Tier> Run<'a, T> {
    /// Resumes the run in the output folder, or starts one.
    pub fn open(tier: T, options: &'a Options) -> Result<Self, FitError> {
        let training = Shards::open(options.data.clone(), "train", options.seed)?;
        let folders = options.data.iter().filter(|path| path.is_dir());
        let places = folders.chain(&options.held_out).cloned().collect();
        let held_out = Shards::open(places, "held-out", options.seed)?;
        let folder = Folder::claim(&options.output)?;
        let (model, history) = folder.start(options)?;
        let source = |shards, size| Source {
            shards,
            shape: model.shape,
            targets: Targets { result_weight: options.result_weight },
            size,
        };
        let held_out = source(held_out, MAX_BATCH);
        let mut training = source(training, options.batch.into());
        Ok(Self {
            options,
            folder,
            next: training.batch(model.steps),
            trainer: Trainer::new(tier, model).map_err(FitError::Memory)?,
            display: Display::new(history.positions, options.progress(&history), options.quiet),
            history,
            training,
            held_out,
            held_out_batches: Vec::new(),
            recent: (0.0, 0),
        })
    }

    /// Trains to the end of the schedule.
    pub fn finish(mut self) -> Result<(), FitError> {
        let (width, records) = (self.training.shape.width, self.training.shards.records());
        let (held_out, seen) = (self.held_out.shards.records(), self.history.positions);
        self.display.say(&format!(
            "width {width}, {records} positions, {held_out} held out, {seen} seen so far"
        ));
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

    /// Learns from one batch while the next is prepared, and reports if that is due.
    pub fn step(&mut self) -> Result<(), FitError> {
        self.complain();
        if self.next.samples == 0 {
            return Err(FitError::NoData);
        }
        let (start, before, steps) = (Instant::now(), self.progress(), self.trainer.model().steps);
        let rates = self.options.rates(steps, before);
        let (next, loss) =
            rayon::join(|| self.training.batch(steps + 1), || self.trainer.step(&self.next, rates));
        let samples = std::mem::replace(&mut self.next, next).samples;
        self.recent = (self.recent.0 + loss, self.recent.1 + samples);
        self.history.positions += samples as u64;
        self.history.seconds += start.elapsed().as_secs_f64();
        self.display.advance(self.history.positions, self.progress());
        if self.is_report_due(before) {
            self.report();
        }
        Ok(())
    }

    /// Writes the checkpoint and what goes with it, and takes in any new data.
    pub fn save(&mut self) -> Result<(), FitError> {
        let before = self.training.shards.records();
        self.training.shards.look_for_files();
        self.complain();
        let records = self.training.shards.records();
        if records != before {
            self.display.say(&format!("there are now {records} positions"));
        }
        let activity = self.trainer.activity(&self.next);
        self.folder.save(self.trainer.model(), &self.history, &activity)?;
        let active = 100.0 * activity.iter().sum::<f32>() / activity.len() as f32;
        let network = self.options.output.join(NETWORK);
        self.display.say(&format!(
            "saved {}, in which {active:.1}% of the products are not zero",
            network.display()
        ));
        Ok(())
    }

    fn progress(&self) -> f64 {
        self.options.progress(&self.history)
    }

    fn is_report_due(&self, progress_before: f64) -> bool {
        let progress = self.progress();
        let new_stage = (progress * REPORTS).floor() > (progress_before * REPORTS).floor();
        progress >= 1.0 || new_stage && self.recent.1 >= REPORT_SPACING * self.held_out_samples()
    }

    fn held_out_samples(&self) -> usize {
        self.held_out_batches.iter().map(|batch| batch.samples).sum()
    }

    fn report(&mut self) {
        let (loss, samples) = std::mem::take(&mut self.recent);
        let (training, held_out) = ((loss / samples as f64) as f32, self.held_out_loss() as f32);
        let point = Point { positions: self.history.positions, training, held_out };
        self.history.curve.push(point);
        self.display.report(point, self.progress());
    }

    /// The loss on the same held-out positions each time; NaN until there are some.
    fn held_out_loss(&mut self) -> f64 {
        if self.held_out_batches.is_empty() {
            self.held_out.shards.look_for_files();
            let count = self.held_out.shards.batches_in_epoch(MAX_BATCH).min(HELD_OUT_BATCHES);
            self.held_out_batches = (0..count).map(|number| self.held_out.batch(number)).collect();
        }
        let loss: f64 = self.held_out_batches.iter().map(|batch| self.trainer.loss(batch)).sum();
        loss / self.held_out_samples() as f64
    }

    fn complain(&mut self) {
        for source in [&mut self.training, &mut self.held_out] {
            source.shards.take_complaints().iter().for_each(|line| self.display.warn(line));
        }
    }
}
