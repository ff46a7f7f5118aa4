//! `rokade suite`: how many positions of an EPD test suite the engine solves.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};

use super::positions::{self, Fault};
use crate::analysis::suite::Test;
use crate::chess::Position;
use crate::engine::{Limits, Line, Pawns};

const DEFAULT_MILLISECONDS: u64 = 1000;

/// The arguments of `rokade suite`.
#[derive(Args, Debug)]
pub struct Options {
    /// An EPD file whose records have bm, am or dm ("-" is standard input)
    file: PathBuf,
    /// Search each position for this many nodes, which gives the same result on every machine
    #[arg(long, value_name = "N", conflicts_with = "movetime", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Search each position for this many milliseconds
    #[arg(long, value_name = "MS", default_value_t = DEFAULT_MILLISECONDS, value_parser = value_parser!(u64).range(1..))]
    movetime: u64,
    /// The threads that search
    #[arg(long, value_name = "N", default_value_t = 1)]
    threads: usize,
    /// The size of the hash table, in MiB
    #[arg(long, value_name = "MIB", default_value_t = 16)]
    hash: usize,
}

/// Prints a line for each position and then the total, and returns whether all could be scored.
pub fn run(options: &Options) -> io::Result<bool> {
    let mut engine = positions::engine(&[("Hash", options.hash), ("Threads", options.threads)])?;
    let move_time = options.nodes.is_none().then(|| Duration::from_millis(options.movetime));
    let limits = Limits { nodes: options.nodes, move_time, ..Limits::default() };
    let (mut solved, mut total) = (0, 0);
    let passed_over = positions::for_each(&options.file, |name, epd| {
        let test = Test::new(epd).map_err(|error| Fault::Record(error.to_string()))?;
        let line = test.run(&mut engine, &limits);
        let line = line.ok_or_else(|| Fault::Record("there is no legal move".into()))?;
        let answer = answer(&epd.position, &line);
        total += 1;
        let verdict = if test.is_solved_by(&line) {
            solved += 1;
            format!("solved  {name}: {answer}")
        } else {
            format!("failed  {name}: {answer}; wanted {}", demands(&epd.position, &test))
        };
        writeln!(io::stdout(), "{verdict}").map_err(Fault::Output)
    })?;
    writeln!(io::stdout(), "{solved} of {total}")?;
    Ok(passed_over == 0)
}

fn answer(position: &Position, line: &Line) -> String {
    let score = match line.score.mate_in_moves() {
        Some(moves) => format!("#{moves}"),
        None => format!("{:+}", Pawns(line.score.centipawns(position))),
    };
    format!("{} ({score})", position.san(line.moves[0]))
}

fn demands(position: &Position, test: &Test) -> String {
    let lists = [("bm", &test.best_moves), ("am", &test.avoid_moves)].into_iter();
    let lists = lists.filter(|(_, moves)| !moves.is_empty()).map(|(opcode, moves)| {
        format!("{opcode} {}", Vec::from_iter(moves.iter().map(|&mv| position.san(mv))).join(" "))
    });
    Vec::from_iter(lists.chain(test.mate.map(|moves| format!("dm {moves}")))).join(", ")
}
