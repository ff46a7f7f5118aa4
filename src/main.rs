//! The `rokade` program.

use std::io::{self, BufReader, Cursor, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use rokade::uci;

/// Rokade, a chess engine. Without a command it speaks UCI on standard input and output: add it to
/// a chess GUI, or start it and type "help".
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Search a fixed set of positions, and print the nodes and the speed
    Bench {
        /// How deep to search each position, in place of the standard depth
        depth: Option<u8>,
    },
}

fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        None => uci::serve(BufReader::new(io::stdin()), io::stdout()),
        Some(Command::Bench { depth }) => {
            let command = depth.map_or("bench".into(), |depth| format!("bench {depth}"));
            uci::serve(Cursor::new(command), io::stdout())
        }
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    // `eprintln!` would panic if nobody is left to read it.
    let _ = writeln!(io::stderr(), "rokade cannot start: {error}");
    ExitCode::FAILURE
}
