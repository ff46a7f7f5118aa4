//! `Save Hash` and `Load Hash`: keeping the TT in a file from one run to the next.

mod format;
#[cfg(any(test, feature = "fuzz"))]
pub(crate) mod fuzz;
#[cfg(test)]
mod tests;

use std::io::{self, BufReader, ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::{Engine, OptionError, bench};
use crate::io::Replacement;

impl Engine {
    pub(super) fn save_hash(&mut self) -> Result<(), OptionError> {
        let path = self.hash_path().map_err(OptionError::HashNotSaved)?;
        let (entries, network) = (self.tt.entry_count(), self.network_fingerprint());
        check_replaceable(&path, entries)
            .and_then(|()| Replacement::new(&path))
            .and_then(|mut file| {
                format::write(&mut file, &self.tt, network)?;
                file.commit()
            })
            .map_err(|error| OptionError::HashNotSaved(format!("{}: {error}", path.display())))?;
        self.hash_file.is_kept = true;
        self.notices.push(format!("saved {entries} hash entries in {}", path.display()));
        if self.contempt.has_biased_table() {
            let notice = "the last search had Contempt, so analysis will not use its entries";
            self.notices.push(notice.into());
        }
        Ok(())
    }

    pub(super) fn load_hash(&mut self) -> Result<(), OptionError> {
        let path = self.hash_path().map_err(OptionError::HashNotLoaded)?;
        let read = |file| format::read(BufReader::new(file), &self.tt);
        let origin = self
            .threads
            .install(|| crate::io::open(&path).and_then(read))
            .map_err(|error| OptionError::HashNotLoaded(format!("{}: {error}", path.display())))?;
        (self.hash_file.is_kept, self.hash_file.is_unused) = (true, true);
        self.notices.push(format!("loaded the hash table from {}", path.display()));
        self.notices.extend(self.doubt_about(&origin).map(String::from));
        Ok(())
    }

    /// What the user should know of a table that this evaluation did not make.
    fn doubt_about(&self, origin: &format::Origin) -> Option<&'static str> {
        if origin.version < format::VERSION {
            Some(
                "an older Rokade saved it: its moves, depths and scores are kept, and its static \
                 evaluations are dropped; if it was saved under Contempt, its scores include that",
            )
        } else if origin.network != self.network_fingerprint() {
            Some(
                "another network made it: its moves, depths and scores are kept, and its static \
                 evaluations are dropped",
            )
        } else {
            None
        }
    }

    fn hash_path(&self) -> Result<PathBuf, String> {
        self.hash_file.path.clone().ok_or_else(|| "set Hash File first".into())
    }

    /// A checksum of the network's scores for every move in the bench's positions. Unlike a checksum
    /// of its file, this stays the same when the network is stored in another format.
    fn network_fingerprint(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        for game in bench::games() {
            for mv in game.position().legal_moves() {
                hasher.update(&self.evaluate(&game.position().play(mv)).units().to_le_bytes());
            }
        }
        hasher.finalize()
    }
}

/// Fails if a save would destroy some other kind of file, or put an empty table over a saved one.
fn check_replaceable(path: &Path, entries: usize) -> io::Result<()> {
    let mut start = Vec::new();
    match crate::io::open(path) {
        Ok(file) => _ = file.take(format::MAGIC.len() as u64).read_to_end(&mut start)?,
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        Err(error) => return Err(error),
    }
    if !format::MAGIC.starts_with(&start) {
        Err(io::Error::other("it is not a Rokade hash file, so it is left as it is"))
    } else if entries == 0 && !start.is_empty() {
        Err(io::Error::other("the table is empty, so the file is left as it is"))
    } else {
        Ok(())
    }
}
