//! Opening the games, and refusing before the work starts what would only fail after it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek};
use std::path::PathBuf;

use super::{Error, Options};
use crate::coach::analyst::Analyst;
use crate::coach::review::{Player, Roster};
use crate::record::pgn::{Part, Parts};

/// The games to review.
pub struct Input {
    /// It is `None` for a standard input that is read only once.
    file: Option<File>,
}

impl Input {
    /// Opens the file. Standard input is kept in one if it may have to be searched for a player, or
    /// be compared with an earlier review.
    pub fn open(options: &Options) -> Result<Self, Error> {
        let is_filled = |path: &PathBuf| path.metadata().is_ok_and(|about| about.len() > 0);
        let is_compared = !options.force && options.out.as_ref().is_some_and(is_filled);
        let file = match options.input() {
            Some(path) => Some(crate::io::open(path)),
            None => (options.player.is_some() || is_compared).then(spool),
        };
        Ok(Self {
            file: file.transpose().map_err(|error| Error::File(options.input_name(), error))?,
        })
    }

    /// The games from their start, for the review. All readers share one place in the file.
    pub fn read(&self) -> io::Result<Box<dyn BufRead + Send>> {
        if self.file.is_some() { self.peek() } else { Ok(Box::new(BufReader::new(io::stdin()))) }
    }

    /// The games from their start if they can be read more than once, and else nothing.
    pub fn peek(&self) -> io::Result<Box<dyn BufRead + Send>> {
        let Some(mut file) = self.file.as_ref() else { return Ok(Box::new(io::empty())) };
        file.rewind()?;
        Ok(Box::new(BufReader::new(file.try_clone()?)))
    }

    /// The one player whom `--player` means.
    pub fn player(&self, options: &Options) -> Result<Option<Player>, Error> {
        let Some(name) = &options.player else { return Ok(None) };
        Ok(roster(self.peek()?, name).map(|roster| roster.player()).transpose()?)
    }
}

/// Standard input, in a file that can be read twice.
fn spool() -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    io::copy(&mut io::stdin(), &mut file)?;
    Ok(file)
}

/// The people whom `name` fits, if the file has a game. Its faults are left for the review to name.
fn roster(file: impl BufRead, name: &str) -> Option<Roster> {
    let mut roster = None;
    for part in Parts::new(file) {
        if let Ok(Part::Game(game)) = part {
            let roster = roster.get_or_insert_with(|| Roster::fitting(name));
            roster.add(&game.tree);
            if roster.has_exact_name() {
                break;
            }
        }
    }
    roster
}

/// The messages about the tablebases of `--syzygy`, each of whose folders must be readable.
pub fn check_tablebases(options: &Options) -> Result<Vec<String>, Error> {
    let Some(folders) = &options.syzygy else { return Ok(Vec::new()) };
    for folder in std::env::split_paths(folders) {
        folder.read_dir().map_err(|error| Error::File(folder.display().to_string(), error))?;
    }
    Ok(Analyst::new()?.use_tablebases(folders)?)
}
