//! Syzygy endgame tablebases, read by `shakmaty-syzygy`.

mod files;
mod policy;
mod probe;
mod prospect;
mod ranking;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use shakmaty::Chess;
pub use shakmaty_syzygy::AmbiguousWdl;
use shakmaty_syzygy::Tablebase;

pub use self::policy::{MAX_PIECES, Policy};
pub use self::probe::Probe;
pub use self::prospect::Prospect;
use crate::chess::Position;
use crate::os::lock;

/// The tables that were found, shared by all threads.
pub struct Tablebases {
    tables: Tablebase<Chess>,
    files: Vec<PathBuf>,
    pub policy: Policy,
    reports: Mutex<Reports>,
}

/// What has been found out about the files.
#[derive(Default)]
struct Reports {
    /// The files in which a probe has failed.
    damaged: Vec<PathBuf>,
    /// The messages that have not been reported yet.
    notices: Vec<String>,
}

impl Tablebases {
    /// Opens the usable tables in `folders`, a list in the syntax of the platform's `PATH`.
    /// [`Tablebases::take_notices`] tells what was found.
    pub fn open(folders: &Path) -> Self {
        let (files, mut notices) = files::find(folders);
        let tablebases = Self::with_files(files, Policy::DEFAULT);
        notices.push(files::summary(&tablebases.files, tablebases.tables.max_pieces()));
        lock(&tablebases.reports).notices = notices;
        tablebases
    }

    fn with_files(mut files: Vec<PathBuf>, policy: Policy) -> Self {
        let mut tables = files::no_tables();
        // This drops files that have a table's extension but not a table's name.
        files.retain(|file| tables.add_file(file).is_ok());
        Self { tables, files, policy, reports: Mutex::default() }
    }

    /// The most pieces in a position that is worth a probe.
    pub fn most_pieces(&self) -> u32 {
        self.policy.probe_limit.min(self.tables.max_pieces() as u32)
    }

    /// Whether a node with `depth` left should probe. Only the largest tables are rationed, since
    /// they are the ones that may have to be read from a disk.
    pub fn is_worth_probing(&self, position: &Position, depth: i32) -> bool {
        position.occupied().count() < self.most_pieces()
            || i64::from(depth.max(1)) >= self.policy.probe_depth.into()
    }

    /// Takes the messages since the last call: how many tables there are, and each fault.
    pub fn take_notices(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.reports).notices)
    }

    /// Closes the files in which probes have found damage, so that none of their answers is used.
    pub fn drop_damaged(&mut self) {
        let Reports { damaged, notices } = std::mem::take(&mut *lock(&self.reports));
        if !damaged.is_empty() {
            self.files.retain(|file| !damaged.contains(file));
            *self = Self::with_files(std::mem::take(&mut self.files), self.policy);
            lock(&self.reports).notices = notices;
        }
    }
}
