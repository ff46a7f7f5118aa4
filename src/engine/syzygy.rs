//! The Syzygy options, and the tablebases that they have opened.

use std::path::Path;

use crate::tablebase::{MAX_PIECES, Tablebases};

/// The tablebases that are open, if any are.
pub struct Syzygy {
    pub probe_limit: u32,
    tablebases: Option<Tablebases>,
}

impl Syzygy {
    /// No tables are open, and the probe limit is at its maximum.
    pub const NONE: Self = Self { probe_limit: MAX_PIECES, tablebases: None };

    /// Replaces the open tables with those in a list of folders.
    pub fn open(&mut self, folders: Option<&Path>) {
        self.tablebases = folders.map(Tablebases::open);
    }

    /// The tables for the next search, without those that an earlier one found damaged.
    pub fn prepare(&mut self) -> Option<&Tablebases> {
        let tablebases = self.tablebases.as_mut()?;
        tablebases.drop_damaged();
        tablebases.probe_limit = self.probe_limit;
        Some(tablebases)
    }

    /// Takes the messages about the files that have not been reported yet.
    pub fn take_notices(&self) -> Vec<String> {
        self.tablebases.as_ref().map_or_else(Vec::new, Tablebases::take_notices)
    }
}
