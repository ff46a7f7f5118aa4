//! `rokade play`: a game in the terminal, without a GUI.

mod archive;
mod board;
mod console;
mod flags;
mod progress;
mod puzzles;
mod review;
mod session;
mod signals;
mod texts;

use std::io;
use std::path::PathBuf;

#[cfg(any(test, feature = "fuzz"))]
pub(crate) use self::archive::fuzz;
pub use self::flags::Options;
use self::session::Session;
use crate::chess::FenError;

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
