//! Opening the games, and refusing before the work starts what would only fail after it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek};

use super::{Error, Options};
use crate::coach::review::{Analyst, Player, Roster};
use crate::record::pgn::{Part, Parts};

/// The games, from their start.
type Input = Box<dyn BufRead + Send>;

/// The input, and the one player of it whom `--player` means.
pub fn open(options: &Options) -> Result<(Input, Option<Player>), Error> {
    let failure = |error| Error::File(options.input_name(), error);
    let file = match (options.input(), &options.player) {
        (Some(path), _) => crate::io::open(path),
        (None, Some(_)) => spool(),
        (None, None) => return Ok((Box::new(BufReader::new(io::stdin())), None)),
    };
    let mut file = file.map_err(failure)?;
    let roster = options.player.as_ref().and_then(|name| roster(&file, name));
    let player = roster.map(|roster| roster.player()).transpose()?;
    file.rewind().map_err(failure)?;
    Ok((Box::new(BufReader::new(file)), player))
}

/// Standard input, in a file that can be read twice.
fn spool() -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    io::copy(&mut io::stdin(), &mut file)?;
    file.rewind()?;
    Ok(file)
}

/// The people whom `name` fits, if the file has a game. Its faults are left for the review to name.
fn roster(file: &File, name: &str) -> Option<Roster> {
    let mut roster = None;
    for part in Parts::new(BufReader::new(file)) {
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
