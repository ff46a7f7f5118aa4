//! Learning from data files, on the processor.

use super::batch::{Batch, MAX_BATCH};
use super::display::Display;
use super::folder::Folder;
use super::model::Model;
use super::run::{Learner, MOST_HELD_OUT, Run};
use super::sample::Targets;
use super::shards::Shards;
use super::trainer::{Rates, Trainer};
use super::{FitError, Options};
use crate::cpu::Tier;
use crate::nnue::Shape;

/// A trainer with the files that it learns from.
pub struct FromFiles<T> {
    trainer: Trainer<T>,
    training: Source,
    held_out: Source,
    held_out_batches: Vec<Batch>,
    next: Batch,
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

/// Resumes the run in the output folder, or starts one.
pub fn open<T: Tier>(tier: T, options: &Options) -> Result<Run<'_, FromFiles<T>>, FitError> {
    let plan = &options.plan;
    let training = Shards::open(options.data.clone(), "train", plan.seed)?;
    let folders = options.data.iter().filter(|path| path.is_dir());
    let places = folders.chain(&options.held_out).cloned().collect();
    let held_out = Shards::open(places, "held-out", plan.seed)?;
    let folder = Folder::claim(&plan.output)?;
    let (model, history) = folder.start(plan)?;
    let source = |shards, size| Source {
        shards,
        shape: model.shape,
        targets: Targets { result_weight: options.result_weight },
        size,
    };
    let held_out = source(held_out, MAX_BATCH);
    let mut training = source(training, options.batch.into());

    let next = training.batch(model.steps);
    let trainer = Trainer::new(tier, model).map_err(FitError::Memory)?;
    let learner = FromFiles { trainer, training, held_out, held_out_batches: Vec::new(), next };
    Ok(Run::new(plan, folder, history, learner))
}

impl<T> FromFiles<T> {
    fn complain(&mut self, display: &Display) {
        for source in [&mut self.training, &mut self.held_out] {
            source.shards.take_complaints().iter().for_each(|line| display.warn(line));
        }
    }
}

impl<T: Tier> Learner for FromFiles<T> {
    type Error = FitError;

    fn describe(&self) -> String {
        let (width, records) = (self.training.shape.width, self.training.shards.records());
        format!("width {width}, {records} positions, {} held out", self.held_out.shards.records())
    }

    fn steps(&self) -> u64 {
        self.trainer.model().steps
    }

    /// The next batch is prepared meanwhile.
    fn step(&mut self, rates: Rates, display: &Display) -> Result<(f64, usize), FitError> {
        self.complain(display);
        if self.next.samples == 0 {
            return Err(FitError::NoData);
        }
        let steps = self.steps();
        let (next, loss) =
            rayon::join(|| self.training.batch(steps + 1), || self.trainer.step(&self.next, rates));
        Ok((loss, std::mem::replace(&mut self.next, next).samples))
    }

    fn held_out_loss(&mut self) -> Result<(f64, usize), FitError> {
        if self.held_out_batches.is_empty() {
            self.held_out.shards.look_for_files();
            let most = (MOST_HELD_OUT / MAX_BATCH) as u64;
            let count = self.held_out.shards.batches_in_epoch(MAX_BATCH).min(most);
            self.held_out_batches = (0..count).map(|number| self.held_out.batch(number)).collect();
        }
        let loss = self.held_out_batches.iter().map(|batch| self.trainer.loss(batch)).sum();
        Ok((loss, self.held_out_batches.iter().map(|batch| batch.samples).sum()))
    }

    /// Any new files are taken in now.
    fn snapshot(&mut self, display: &Display) -> Result<(&Model, Vec<f32>), FitError> {
        let before = self.training.shards.records();
        self.training.shards.look_for_files();
        self.complain(display);
        let records = self.training.shards.records();
        if records != before {
            display.say(&format!("there are now {records} positions"));
        }
        let activity = self.trainer.activity(&self.next);
        Ok((self.trainer.model(), activity))
    }
}
