//! A run on the GPU: how it starts, and where its positions come from.

use std::num::NonZero;
use std::thread::available_parallelism;

use fastrand::Rng;

use super::cuda::{Buffer, Device};
use super::labeller::Labeller;
use super::student::Student;
use super::supply::{Batches, Ring, Sampler};
use super::{GpuError, Options, check};
use crate::train::data::DataError;
use crate::train::data::stream::Stream;
use crate::train::fit::display::Display;
use crate::train::fit::model::Model;
use crate::train::fit::run::{Learner, MOST_HELD_OUT};
use crate::train::fit::shards::Shards;
use crate::train::fit::trainer::Rates;
use crate::train::fit::{FitError, Record};
use crate::train::teacher::Teacher;

/// The name of a run's own held-out positions in its folder.
pub const HELD_OUT: &str = "held-out.bin";
/// The GPU is checked on at most so many positions. With more, a trained network's gradients cancel
/// further, and the processor's own rounding becomes a larger part of them.
const CHECKED: usize = 1024;
/// Learning starts once the ring has the positions of so many batches.
const FIRST_BATCHES: u64 = 32;
/// By default the ring takes this share of the memory that all else leaves.
const RING_SHARE: f64 = 0.9;

/// A student with the games that it learns from.
pub struct FromGames {
    /// The GPU has the cells, which are brought here to be saved.
    model: Model,
    student: Student,
    stream: Stream,
    ring: Ring,
    sampler: Sampler,
    batches: Batches,
    held_out: Vec<Buffer<Record>>,
    /// The largest relative error of a gradient, in the check at the start.
    checked_error: f64,
}

impl FromGames {
    /// Starts the games, checks the GPU on the first of them, and gets ready to train `model`.
    pub fn new(
        device: Device,
        options: &Options,
        teacher: &Teacher,
        model: Model,
    ) -> Result<Self, GpuError> {
        let Options { plan, games, trees, .. } = options;
        let (batch, cause) =
            (options.batch as usize, "a GPU labels only with the network of Stockfish 19");
        let plain = teacher.plain().ok_or_else(|| DataError::file(&options.teacher, cause))?;
        // A run that goes on from a network or a checkpoint must not replay the games that made it.
        let trained = crc32fast::hash(bytemuck::cast_slice(&model.dense));
        let mut random = Rng::with_seed(plan.seed ^ u64::from(trained) << 32);
        // This thread keeps the GPU busy, and needs a core for that.
        let threads = plan.threads.or(available_parallelism().ok()).map_or(1, NonZero::get);
        let stream = Stream::start(games, *trees, (threads - 1).max(1), random.u64(..))?;
        let labeller = Labeller::new(device, &plain, batch)?;
        let mut sampler = Sampler { device, labeller, most_tries: options.vary.into(), random };

        // These games are never learnt from.
        let mut apart = Ring::new(device, batch)?;
        fill(&mut apart, &stream, u64::MAX)?;
        let checked = sampler.samples(&apart, batch.min(CHECKED))?;
        check::labels(teacher, &checked)?;
        let checked_error = check::steps(device, &model, &checked, batch)?;
        let held_out = held_out(options, || sampler.samples(&apart, batch))?;
        let held_out =
            held_out.chunks(batch).map(|part| device.upload(part)).collect::<Result<_, _>>()?;

        let student = Student::new(device, &model, batch)?;
        let batches = Batches::new(device, batch, options.repeats.into())?;
        let room = (device.free_memory()? as f64 * RING_SHARE) as usize / size_of::<Record>();
        let mut ring = Ring::new(device, options.ring.map_or(room.max(1), |ring| ring as usize))?;
        fill(&mut ring, &stream, FIRST_BATCHES * batch as u64)?;
        Ok(Self { model, student, stream, ring, sampler, batches, held_out, checked_error })
    }
}

/// Waits until `ring` has so many positions, or is full.
fn fill(ring: &mut Ring, stream: &Stream, positions: u64) -> Result<(), GpuError> {
    while ring.added < positions.min(ring.capacity()) {
        ring.add(&stream.wait()?)?;
    }
    Ok(())
}

/// The positions of the files that the options name, or else the run's own. Those are made at its
/// first start and kept in its folder, so that its losses stay comparable.
fn held_out(
    options: &Options,
    make: impl FnOnce() -> Result<Vec<Record>, GpuError>,
) -> Result<Vec<Record>, GpuError> {
    let mut places = options.held_out.clone();
    if places.is_empty() {
        let path = options.plan.output.join(HELD_OUT);
        if !path.exists() {
            crate::io::replace(&path, &[make()?.as_flattened()])
                .map_err(|cause| FitError::Write(path.clone(), cause))?;
        }
        places.push(path);
    }
    let mut shards = Shards::open(places, "held-out", options.plan.seed)?;
    let (records, complaints) = (shards.draw(0, MOST_HELD_OUT), shards.take_complaints());
    if records.is_empty() || !complaints.is_empty() {
        let cause = complaints.into_iter().next().unwrap_or("there is no held-out-*.bin".into());
        return Err(GpuError::HeldOut(cause));
    }
    Ok(records)
}

impl Learner for FromGames {
    type Error = GpuError;

    fn describe(&self) -> String {
        let (error, width, ring) =
            (100.0 * self.checked_error, self.model.shape.width, self.ring.capacity());
        let held_out: usize = self.held_out.iter().map(Buffer::len).sum();
        format!(
            "the GPU's labels are the processor's, and its gradients are within {error:.2}%\n\
             width {width}, a ring of {ring} positions, {held_out} held out"
        )
    }

    fn steps(&self) -> u64 {
        self.model.steps
    }

    fn step(&mut self, rates: Rates, _: &Display) -> Result<(f64, usize), GpuError> {
        for round in self.stream.ready() {
            self.ring.add(&round?)?;
        }
        let batch = self.batches.next(&self.ring, &mut self.sampler)?;
        let strides = rates.strides(self.model.steps, batch.len());
        let loss = self.student.step((batch, batch.len()), strides, rates.sparsity)?;
        self.model.steps += 1;
        Ok((loss, batch.len()))
    }

    fn held_out_loss(&mut self) -> Result<(f64, usize), GpuError> {
        self.held_out.iter().try_fold((0.0, 0), |(loss, samples), part| {
            Ok((loss + self.student.loss(part, part.len())?, samples + part.len()))
        })
    }

    fn snapshot(&mut self, display: &Display) -> Result<(&Model, Vec<f32>), GpuError> {
        display.say(&format!("the games have given {} positions", self.ring.added));
        self.student.optimiser.download(&mut self.model)?;
        self.student.loss(&self.held_out[0], self.held_out[0].len())?;
        Ok((&self.model, self.student.activity()?))
    }
}
