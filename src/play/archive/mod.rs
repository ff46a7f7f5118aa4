//! The PGN file that games are saved in and resumed from.

#[cfg(any(test, feature = "fuzz"))]
pub mod fuzz;
mod resume;
mod stored;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::io;
use std::path::{Path, PathBuf};

pub use self::stored::Saved;
use self::stored::Stored;
use crate::io::Packing;
use crate::record::pgn::{Document, Fault};
use crate::sparring::record::Wanted;
use crate::sparring::{CasualGame, Rating};

/// The most games that are named when they are passed over. Any more are only counted.
const MAX_NAMED: usize = 10;

/// Why a file cannot be read or saved.
#[derive(Debug, thiserror::Error)]
#[error("{}{}: {cause}", path.display(), line.map_or(String::new(), |line| format!(", line {line}")))]
pub struct Error {
    path: PathBuf,
    line: Option<usize>,
    cause: String,
}

/// A PGN file, and the games that `rokade play` saves in it.
#[derive(Debug)]
pub struct Archive {
    path: PathBuf,
    current: Slot,
    /// Earlier games whose last save failed, oldest first. Every later save tries them again.
    unsaved: VecDeque<(Slot, CasualGame)>,
    warnings: Vec<String>,
    rating: Rating,
}

/// The state of one game in the file.
#[derive(Debug, Default)]
struct Slot {
    stored: Option<Stored>,
    /// Whether the last save failed.
    is_behind: bool,
}

impl Archive {
    /// Opens a file, which need not exist, and returns its last unfinished game that is `wanted`.
    pub fn open(path: &Path, wanted: &Wanted) -> Result<(Self, Option<CasualGame>), Error> {
        let failure = |error| Error::io(path, &error);
        if Packing::of(path).map_err(failure)? != Packing::Plain {
            return Err(failure(io::Error::other(
                "games are saved only as plain text; choose another name",
            )));
        }
        crate::io::check_writable(path).map_err(failure)?;
        // On Windows a file cannot be read in the moment that another program replaces it.
        let lock = crate::io::lock_folder(path);
        let document = Document::open(path).map_err(failure)?;
        drop(lock);
        let survey = resume::survey(&document, wanted);
        if let Some(fault) = survey.faults.first().filter(|_| !survey.is_usable) {
            return Err(Error::fault(path, &document, fault));
        }
        let stored =
            survey.resumed.as_ref().map(|(index, game)| Stored::new(&document, *index, game));
        let mut rating = Rating::default();
        document.entries().for_each(|entry| rating.add_entry(entry));
        let archive = Self {
            path: path.into(),
            current: Slot { stored: stored.transpose().map_err(failure)?, is_behind: false },
            unsaved: VecDeque::new(),
            warnings: warnings(path, &document, &survey),
            rating,
        };
        Ok((archive, survey.resumed.map(|(_, game)| game)))
    }

    /// The file's name as the player gave it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A sentence on the file's code page, on each game that was passed over when it was opened, and
    /// on each blemish of the one that is resumed.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The player's rating when the file was opened.
    pub fn rating(&self) -> Rating {
        self.rating.clone()
    }

    /// The earlier games that could not be saved.
    pub fn unsaved(&self) -> impl Iterator<Item = &CasualGame> {
        self.unsaved.iter().map(|(_, game)| game)
    }

    /// Brings the file up to date with `game`. A game is not added before it has a move.
    pub fn save(&mut self, game: &CasualGame) -> Result<Saved, Error> {
        self.current.is_behind = true;
        self.save_earlier_games()?;
        self.current.save(&self.path, game).map_err(|error| Error::io(&self.path, &error))
    }

    /// Makes up for any save that failed, and saves the time that has run since the last.
    pub fn catch_up(&mut self, game: &CasualGame) -> Result<(), Error> {
        if self.current.is_behind {
            return self.save(game).map(drop);
        }
        self.save_earlier_games()?;
        self.current.save_time(&self.path, game).map_err(|error| Error::io(&self.path, &error))
    }

    /// Makes way for a new game. An unfinished one against Rokade is marked, so that it is not
    /// resumed again.
    pub fn close_game(&mut self, game: &CasualGame) -> Result<(), Error> {
        self.unsaved.push_back((std::mem::take(&mut self.current), game.clone()));
        self.save_earlier_games()
    }

    fn save_earlier_games(&mut self) -> Result<(), Error> {
        while let Some((slot, game)) = self.unsaved.front_mut() {
            slot.close(&self.path, game).map_err(|error| Error::io(&self.path, &error))?;
            self.unsaved.pop_front();
        }
        Ok(())
    }
}

impl Slot {
    fn save(&mut self, path: &Path, game: &CasualGame) -> io::Result<Saved> {
        if self.stored.is_none() && game.plies().is_empty() {
            return Ok(Saved::InPlace);
        }
        let _lock = crate::io::lock_folder(path);
        let (document, stored, saved) =
            stored::store(&Document::open(path)?, self.stored.as_ref(), game)?;
        crate::io::replace(path, &[document.as_bytes()])?;
        *self = Self { stored: Some(stored), is_behind: false };
        Ok(saved)
    }

    /// The time alone is no reason for a copy, which would be resumed in place of a game that another
    /// program has taken further.
    fn save_time(&mut self, path: &Path, game: &CasualGame) -> io::Result<()> {
        let Some(stored) = self.stored.as_ref().filter(|stored| stored.has_other_time(game)) else {
            return Ok(());
        };
        let _lock = crate::io::lock_folder(path);
        if let (document, stored, Saved::InPlace) =
            stored::store(&Document::open(path)?, Some(stored), game)?
        {
            crate::io::replace(path, &[document.as_bytes()])?;
            self.stored = Some(stored);
        }
        Ok(())
    }

    fn close(&mut self, path: &Path, game: &CasualGame) -> io::Result<()> {
        if self.is_behind {
            self.save(path, game)?;
        }
        let Some(stored) = self.stored.as_ref().filter(|_| game.ending().is_none()) else {
            return Ok(());
        };
        let _lock = crate::io::lock_folder(path);
        let marked = stored.abandon(&Document::open(path)?)?;
        marked.map_or(Ok(()), |document| crate::io::replace(path, &[document.as_bytes()]))
    }
}

impl Error {
    fn io(path: &Path, error: &io::Error) -> Self {
        Self { path: path.into(), line: None, cause: error.to_string() }
    }

    fn fault(path: &Path, document: &Document, fault: &Fault) -> Self {
        Self { path: path.into(), line: Some(document.line_of(fault)), cause: fault.cause.clone() }
    }
}

fn warnings(path: &Path, document: &Document, survey: &resume::Survey) -> Vec<String> {
    let faults = &survey.faults;
    let named = faults.iter().take(MAX_NAMED).map(|fault| {
        format!(
            "{}. That part is passed over and kept as it is.",
            Error::fault(path, document, fault)
        )
    });
    let more = (faults.len() > MAX_NAMED)
        .then(|| format!("In all, {} parts of the file are passed over.", faults.len()));
    let blemishes = survey.blemishes.iter().map(|blemish| {
        format!("{}. The game is resumed all the same.", Error::fault(path, document, blemish))
    });
    let code_page = document.code_page().map(|page| format!("{}, {page}.", path.display()));
    code_page.into_iter().chain(named).chain(more).chain(blemishes).collect()
}
