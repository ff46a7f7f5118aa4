//! `gpu`: makes positions on the processor, and labels, varies and learns from them on an NVIDIA GPU.
//!
//! The run, its schedule and its files are those of `fit`. Only the arithmetic is written again, in
//! `kernels/`, and each run first holds it to Rust's.

mod batch;
mod check;
mod cuda;
mod features;
mod gather;
pub mod kernels;
mod labeller;
mod layout;
mod learner;
mod optimiser;
mod student;
mod supply;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::path::PathBuf;

use super::data::trees::Trees;
use super::data::{DataError, Games};
use super::fit::folder::Folder;
use super::fit::run::Run;
use super::fit::{FitError, Plan, count};
use super::teacher::Teacher;
use cuda::{Card, Device};
use learner::FromGames;

/// The kernels number their threads and their uses of rows in 31 bits.
const MAX_BATCH: i64 = 1 << 19;

/// How to train on a GPU.
#[derive(clap::Args)]
pub struct Options {
    /// The network that labels the positions: what Stockfish 19 writes on `export_net FILE`
    #[arg(long, value_name = "FILE")]
    teacher: PathBuf,
    #[command(flatten)]
    plan: Plan,
    #[command(flatten)]
    pub(super) games: Games,
    #[command(flatten)]
    pub(super) trees: Trees,
    /// The most random moves and trades to try on a position each time that it is drawn
    #[arg(long, default_value = "25", value_name = "TRIES")]
    vary: u8,
    /// How many times each labelled position is learnt from
    #[arg(long, default_value = "2", value_name = "TIMES", value_parser = clap::value_parser!(u8).range(1..=64))]
    repeats: u8,
    /// Positions in each step
    #[arg(long, default_value = "131072", value_parser = clap::value_parser!(u32).range(128..=MAX_BATCH))]
    batch: u32,
    /// How many of the latest positions the GPU keeps to draw from, at 32 bytes each; takes k, M and G
    /// [default: nine tenths of its free memory]
    #[arg(long, value_name = "POSITIONS", value_parser = count)]
    ring: Option<u64>,
    /// A file of labelled positions to measure the loss on [default: games of the run's own]
    #[arg(long, value_name = "FILE")]
    held_out: Vec<PathBuf>,
    /// What `rokade-train kernels` wrote [default: compile them now, with NVRTC]
    #[arg(long, value_name = "FILE")]
    kernels: Option<PathBuf>,
}

/// Why a run on a GPU could not start or go on.
#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    /// The driver is missing, or finds no GPU.
    #[error("there is no usable NVIDIA GPU: {0}. `distil` and `fit` train without one")]
    NoGpu(String),
    /// NVRTC is missing.
    #[error(
        "NVIDIA's compiler, libnvrtc of CUDA 12 or 13, is not on the library path. Add its folder \
         there, or run `rokade-train kernels FILE` where it is and give `gpu --kernels FILE`"
    )]
    NoCompiler,
    /// NVRTC failed.
    #[error("cannot compile the kernels: {0}")]
    Compiler(String),
    /// A call to the driver failed.
    #[error("the GPU failed in {action}: {cause}")]
    Driver { action: String, cause: String },
    /// The GPU's arithmetic is not Rust's.
    #[error("the GPU disagrees with the processor, so nothing was trained: {0}")]
    Check(String),
    /// The positions to measure the loss on are unusable.
    #[error("cannot measure the held-out loss: {0}")]
    HeldOut(String),
    /// An input is unusable, or the games have ended.
    #[error(transparent)]
    Data(#[from] DataError),
    /// A fault that a run on the processor can have too.
    #[error(transparent)]
    Fit(#[from] FitError),
}

/// Trains until the schedule ends, going on from the output folder's checkpoint if it has one.
pub fn run(options: &Options) -> Result<(), GpuError> {
    let card = Card::open()?;
    if !options.plan.quiet {
        let _ =
            writeln!(io::stderr(), "using {}, of architecture {}", card.name, card.architecture);
    }
    let device = kernels::load(&card, options.kernels.as_deref())?;
    let teacher = Teacher::load(&options.teacher)
        .map_err(|cause| DataError::file(&options.teacher, cause))?;
    open(device, options, &teacher)?.finish()
}

fn open<'a>(
    device: Device,
    options: &'a Options,
    teacher: &Teacher,
) -> Result<Run<'a, FromGames>, GpuError> {
    let folder = Folder::claim(&options.plan.output)?;
    let (model, history) = folder.start(&options.plan)?;
    Ok(Run::new(&options.plan, folder, history, FromGames::new(device, options, teacher, model)?))
}
