//! The trainer: makes labelled positions and fits a network to them.

mod data;
mod fit;
mod teacher;

use std::error::Error;
use std::process::ExitCode;

use clap::Parser;

/// Makes training data and fits Rokade's network to it.
#[derive(Parser)]
#[command(name = "rokade-train", version)]
enum Command {
    /// Makes positions labelled by a teacher network
    Distil(data::distil::Options),
    /// Makes positions labelled by Rokade's own search and by the games' results
    Selfplay(data::selfplay::Options),
    /// Trains a network on labelled positions
    Fit(fit::Options),
}

impl Command {
    fn run(self) -> Result<(), Box<dyn Error>> {
        match self {
            Self::Distil(options) => data::distil::run(&options)?,
            Self::Selfplay(options) => data::selfplay::run(&options)?,
            Self::Fit(options) => fit::run(&options)?,
        }
        Ok(())
    }
}

/// Runs the command line.
pub fn main() -> ExitCode {
    match Command::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
