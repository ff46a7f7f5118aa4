//! The trainer: makes labelled positions and fits a network to them.

mod teacher;

use std::process::ExitCode;

use clap::Parser;

/// Makes training data and fits Rokade's network to it.
#[derive(Parser)]
#[command(name = "rokade-train", version)]
enum Command {}

/// Runs the command line.
pub fn main() -> ExitCode {
    match Command::try_parse() {
        Ok(command) => match command {},
        Err(error) => error.exit(),
    }
}
