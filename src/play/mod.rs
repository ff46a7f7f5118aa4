//! `rokade play`: a game in the terminal, without a GUI.

mod archive;
mod board;
mod casual;
mod clock;
mod coach;
mod command;
mod console;
mod etiquette;
mod illegal;
mod listing;
mod notation;
mod opponent;
mod puzzles;
mod review;
mod session;
mod signals;
mod start;
mod typed;
mod words;

use std::io;
use std::path::PathBuf;

use clap::{Args, ValueEnum};

#[cfg(any(test, feature = "fuzz"))]
pub(crate) use self::archive::fuzz;
use self::clock::TimeControl;
use self::notation::Notation;
use self::session::Session;
use self::start::{Odds, read_chess960_number};
use crate::chess::{Color, FenError};
use crate::engine::RATINGS;

const DEFAULT_LEVEL: usize = 1000;

/// The flags of `rokade play`.
#[derive(Args, Debug)]
pub struct Options {
    /// The side that you play [default: your side in a resumed game, or else the side to move]
    #[arg(long, ignore_case = true)]
    side: Option<Side>,
    /// Rokade's rating, from 600 to 3000 [default: as in a resumed game, or else 1000]
    #[arg(long, value_name = "N", value_parser = read_level)]
    elo: Option<usize>,
    /// Minutes for the game plus seconds for each move, as in 10+5 [default: as in a resumed game, or else no clock]
    #[arg(long, value_name = "M+S", value_parser = TimeControl::from_minutes)]
    clock: Option<TimeControl>,
    /// The piece that Rokade plays without
    #[arg(long, value_name = "PIECE", ignore_case = true)]
    odds: Option<Odds>,
    /// Play Chess960, from the position with this number or from a random one
    #[arg(long, value_name = "N", value_parser = read_chess960_number)]
    chess960: Option<Option<u32>>,
    /// The position to start from
    #[arg(long, num_args = 1.., conflicts_with_all = ["odds", "chess960"])]
    fen: Vec<String>,
    /// Save the game in this file after each move, and resume an unfinished game from it
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// The piece letters to show; all of them can always be typed
    #[arg(long, ignore_case = true, default_value = "en")]
    notation: Notation,
    /// Solve the puzzles in this file, as "rokade review --puzzles" writes them
    #[arg(long, value_name = "FILE", conflicts_with_all = ["side", "elo", "clock", "odds", "chess960", "fen", "pgn"])]
    puzzles: Option<PathBuf>,
}

/// The player's choice of colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Side {
    #[value(alias = "w")]
    White,
    #[value(alias = "b")]
    Black,
    Random,
}

impl Side {
    fn color(self) -> Color {
        match self {
            Self::White => Color::White,
            Self::Black => Color::Black,
            Self::Random => Color::ALL[usize::from(fastrand::bool())],
        }
    }
}

/// Why a game cannot start or go on.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The value of `--fen` is not a valid position.
    #[error("--fen: {0}")]
    Fen(#[from] FenError),
    /// The file of `--pgn` cannot be used.
    #[error("{0}. The file is left as it was.")]
    Pgn(#[from] archive::Error),
    /// The game could not be saved by the time the player left.
    #[error("the game was not saved: {0}")]
    Unsaved(archive::Error),
    /// The file of `--puzzles` cannot be used.
    #[error("{}: {}", .0.display(), .1)]
    Puzzles(PathBuf, io::Error),
    /// The terminal or the machine failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Plays on standard input and output until the player leaves or either of them is closed.
pub fn run(options: &Options) -> Result<(), Error> {
    let result = match &options.puzzles {
        Some(path) => puzzles::run(path, options.notation),
        None => Session::open(options).and_then(Session::run),
    };
    match result {
        Err(Error::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

fn read_level(text: &str) -> Result<usize, String> {
    let level = text.trim().parse().ok().filter(|level| RATINGS.contains(level));
    level
        .ok_or_else(|| format!("a level is a number from {} to {}", RATINGS.start(), RATINGS.end()))
}
