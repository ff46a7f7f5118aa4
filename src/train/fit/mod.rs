//! `fit`: trains a network on labelled positions.
//!
//! The forward pass rounds weights and activations just as the engine does, so the loss that it
//! reports is the engine's; gradients pass straight through the rounding.

pub mod adam;
pub mod batch;
pub mod checkpoint;
pub mod coarsen;
mod curve;
pub mod dense;
pub mod display;
mod files;
pub mod folder;
mod gather;
mod matrix;
pub mod model;
mod options;
pub mod relations;
mod reshape;
pub mod run;
pub mod sample;
pub mod shards;
pub mod sparse;
#[cfg(test)]
mod tests;
pub mod trainer;

use std::io;
use std::num::NonZero;
use std::path::PathBuf;

use checkpoint::CheckpointError;
pub use options::{Options, Plan, count, share};
pub use sample::{MAX_PIECES, Record};

use crate::cpu::{Processor, Tier, Work};
use crate::nnue::{NetworkError, Shape};

/// Why a run could not start or go on.
#[derive(Debug, thiserror::Error)]
pub enum FitError {
    /// A place named for data does not exist.
    #[error("there is no file or folder {0}")]
    Missing(PathBuf),
    /// No file can be trained on.
    #[error("there is no usable data: name bulletformat files, or a folder that holds train-*.bin")]
    NoData,
    /// The output folder is taken.
    #[error("another run is using {0}")]
    Busy(PathBuf),
    /// The checkpoint is unusable.
    #[error("cannot resume from {0}: {1}; move it away, or choose another --output")]
    Checkpoint(PathBuf, CheckpointError),
    /// The network to start from is unusable.
    #[error("cannot start from {0}: {1}")]
    Network(PathBuf, NetworkError),
    /// The file to start from has another shape than the options ask for.
    #[error(
        "{0} has another shape than was asked for: width {width}, relation width {relations}, \
         king buckets {map:?}",
        width = .1.width, relations = .1.relation_width, map = .1.king_map
    )]
    Shape(PathBuf, Shape),
    /// The engine could not add relation rows of that width.
    #[error(
        "a relation width of {} does not fit a width of {}: it must be 0 or the same, or else \
         smaller with both being multiples of 256",
        .0.relation_width, .0.width
    )]
    RelationWidth(Shape),
    /// An output could not be written.
    #[error("cannot write {0}: {1}")]
    Write(PathBuf, io::Error),
    /// The system refused memory.
    #[error("there is no memory for a network of this shape: {0}")]
    Memory(io::Error),
    /// The system refused threads.
    #[error("cannot start the threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

/// Trains until the schedule ends, going on from the output folder's checkpoint if it has one.
pub fn run(options: &Options) -> Result<(), FitError> {
    let threads = options.plan.threads.map_or(0, NonZero::get);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    pool.install(|| Processor::best().run(Fit(options)))
}

struct Fit<'a>(&'a Options);

impl Work for Fit<'_> {
    type Output = Result<(), FitError>;

    fn run<T: Tier>(self, tier: T) -> Self::Output {
        files::open(tier, self.0)?.finish()
    }
}
