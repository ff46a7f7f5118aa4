//! The `rokade` program.

use std::fmt::Display;
use std::io::{self, BufReader, Cursor, IsTerminal, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use rokade::{play, uci};

const WELCOME: &str =
    "This is Rokade's UCI mode. For a game, type \"quit\" and run \"rokade play\".";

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
    /// Play a game against Rokade in the terminal
    Play(play::Options),
    /// Search a fixed set of positions, and print the nodes and the speed
    Bench {
        /// How deep to search each position, in place of the standard depth
        depth: Option<u8>,
    },
}

fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        None => {
            if io::stdin().is_terminal() {
                let _ = writeln!(io::stdout(), "{WELCOME}");
            }
            uci::serve(BufReader::new(io::stdin()), io::stdout())
        }
        Some(Command::Play(options)) => return exit("rokade play", play::run(&options)),
        Some(Command::Bench { depth }) => {
            let command = depth.map_or("bench".into(), |depth| format!("bench {depth}"));
            uci::serve(Cursor::new(command), io::stdout())
        }
    };
    exit("rokade cannot start", result)
}

fn exit(context: &str, result: Result<(), impl Display>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    // `eprintln!` would panic if nobody is left to read it.
    let _ = writeln!(io::stderr(), "{context}: {error}");
    ExitCode::FAILURE
}
