//! Opening the games, and refusing before the work starts what would only fail after it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek};

use super::{Error, Options};
use crate::coach::review::{Analyst, sides_of};
use crate::record::pgn::{Part, Parts};

/// The input, from its start. With `--player`, some game of it must have that player.
pub fn open(options: &Options) -> Result<Box<dyn BufRead + Send>, Error> {
    let failure = |error| Error::File(options.input_name(), error);
    let file = match (options.input(), &options.player) {
        (Some(path), _) => crate::io::open(path),
        (None, Some(_)) => spool(),
        (None, None) => return Ok(Box::new(BufReader::new(io::stdin()))),
    };
    let mut file = file.map_err(failure)?;
    if let Some(name) = &options.player {
        if lacks_player(&file, name).map_err(failure)? {
            return Err(Error::NoSuchPlayer(name.clone()));
        }
        file.rewind().map_err(failure)?;
    }
    Ok(Box::new(BufReader::new(file)))
}

/// Standard input, in a file that can be read twice.
fn spool() -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    io::copy(&mut io::stdin(), &mut file)?;
    file.rewind()?;
    Ok(file)
}

/// Whether the file has games, but none of this player's.
fn lacks_player(file: &File, name: &str) -> io::Result<bool> {
    let mut has_games = false;
    for part in Parts::new(BufReader::new(file)) {
        if let Part::Game(game) = part? {
            if !sides_of(name, &game.tree).is_empty() {
                return Ok(false);
            }
            has_games = true;
        }
    }
    Ok(has_games)
}

/// The messages about the tablebases of `--syzygy`, each of whose folders must be readable.
pub fn check_tablebases(options: &Options) -> Result<Vec<String>, Error> {
    let Some(folders) = &options.syzygy else { return Ok(Vec::new()) };
    for folder in std::env::split_paths(folders) {
        folder.read_dir().map_err(|error| Error::File(folder.display().to_string(), error))?;
    }
    Ok(Analyst::new()?.use_tablebases(folders)?)
}
