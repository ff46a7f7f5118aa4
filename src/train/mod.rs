//! The trainer: makes labelled positions and fits a network to them.

mod data;
mod fit;
#[cfg(any(test, feature = "fuzz"))]
pub(crate) mod fuzz;
mod gpu;
mod motifs;
mod policy;
mod rating;
mod teacher;
mod timing;

use std::error::Error;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use crate::nnue::Weights;

/// Makes training data and fits Rokade's network to it.
#[derive(Parser)]
#[command(name = "rokade-train", version)]
enum Command {
    /// Writes a network that only counts material, to play the first games with
    Starter {
        /// The file to create
        file: PathBuf,
    },
    /// Makes positions labelled by a teacher network
    Distil(data::distil::Options),
    /// Makes positions labelled by Rokade's own search and by the games' results
    Selfplay(data::selfplay::Options),
    /// Trains a network on labelled positions
    Fit(fit::Options),
    /// Makes positions on all cores, and labels, varies and learns from them on an NVIDIA GPU
    Gpu(gpu::Options),
    /// Compiles the kernels of `gpu` ahead, for a machine that has only NVIDIA's driver
    Kernels(gpu::kernels::Options),
    /// Makes a network's file smaller, by rounding the rows that few positions use
    Coarsen(fit::coarsen::Options),
    /// Trains the levels' network, which predicts people's moves, on rated games
    Policy(policy::Options),
    /// Lets each level play against the level `auto`, to fit and check the player's rating
    Rating(rating::Options),
    /// Makes the built-in puzzles on motifs, from games between the levels
    Motifs(motifs::Options),
    /// Records long searches along self-play games, for `scripts/timing` to fit the use of time to
    Timing(timing::Options),
}

impl Command {
    fn run(self) -> Result<(), Box<dyn Error>> {
        match self {
            Self::Starter { file } => Weights::starter()
                .and_then(|weights| crate::io::replace(&file, &[&weights.to_bytes()?]))
                .map_err(|cause| format!("cannot write {}: {cause}", file.display()))?,
            Self::Distil(options) => data::distil::run(&options)?,
            Self::Selfplay(options) => data::selfplay::run(&options)?,
            Self::Fit(options) => fit::run(&options)?,
            Self::Gpu(options) => gpu::run(&options)?,
            Self::Kernels(options) => gpu::kernels::write(&options)?,
            Self::Coarsen(options) => fit::coarsen::run(&options)?,
            Self::Policy(options) => policy::run(&options)?,
            Self::Rating(options) => rating::run(&options)?,
            Self::Motifs(options) => motifs::run(&options)?,
            Self::Timing(options) => timing::run(&options)?,
        }
        Ok(())
    }
}

/// Runs the command line.
pub fn main() -> ExitCode {
    match Command::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::FAILURE
        }
    }
}
