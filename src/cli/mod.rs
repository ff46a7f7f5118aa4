//! The command line: its subcommands, and the exit status.

mod positions;
mod review;
mod solve;
mod suite;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::uci::{self, stdio};
use crate::{os, play};

/// Rokade, a chess engine. Without a command it speaks UCI on standard input and output: add it to
/// a chess GUI, or start it and type "help".
#[derive(Parser)]
#[command(
    version,
    after_help = "UCI commands can be given here too: rokade \"position startpos\" \"go depth 12\""
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a game against Rokade in the terminal
    Play(play::Options),
    /// Find the shortest mate in a problem, and every key
    Solve(solve::Options),
    /// Score an EPD test suite by its bm, am and dm operations
    Suite(suite::Options),
    /// Annotate the games of a PGN file, and explain each error
    Review(review::Options),
    /// Search a fixed set of positions, and print the nodes and the speed
    Bench {
        /// How deep to search each position, in place of the standard depth
        depth: Option<u8>,
    },
    #[command(external_subcommand)]
    Uci(Vec<String>),
}

/// Carries out the process's arguments.
pub fn run() -> ExitCode {
    os::signals::survive_file_size_limit();
    let result = match Arguments::parse().command {
        None => stdio::serve_input().map(|()| true),
        Some(Command::Play(options)) => return exit("rokade play", play::run(&options)),
        Some(Command::Solve(options)) => return finish("rokade solve", solve::run(&options)),
        Some(Command::Suite(options)) => return finish("rokade suite", suite::run(&options)),
        Some(Command::Review(options)) => return exit("rokade review", review::run(&options)),
        Some(Command::Bench { depth }) => {
            stdio::serve_script(depth.map_or("bench".into(), |depth| format!("bench {depth}")))
        }
        Some(Command::Uci(arguments)) => {
            stdio::serve_script(uci::script(&arguments).unwrap_or_else(|| refuse(&arguments[0])))
        }
    };
    finish("rokade cannot start", result)
}

fn refuse(command: &str) -> ! {
    let cause = format!("there is no command '{command}'");
    Arguments::command().error(ErrorKind::InvalidSubcommand, cause).exit()
}

/// The status of a command that returns whether it could use all of its input. A closed output is
/// no failure, since `head` closes it on purpose.
fn finish(context: &str, result: io::Result<bool>) -> ExitCode {
    match result {
        Ok(false) => ExitCode::FAILURE,
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        result => exit(context, result.map(drop)),
    }
}

fn exit(context: &str, result: Result<(), impl Display>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    // `eprintln!` would panic if standard error is closed.
    let _ = writeln!(io::stderr(), "{context}: {error}");
    ExitCode::FAILURE
}
