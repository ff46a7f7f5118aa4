//! The tablebases, and the options that choose them.

use std::path::Path;

use crate::tablebase::{MAX_PIECES, Tablebases};

/// The tablebases that are open, if any are.
pub struct Syzygy {
    pub probe_limit: u32,
    tablebases: Option<Tablebases>,
}

impl Syzygy {
    /// No tables, and no limit on those to come.
    pub const NONE: Self = Self { probe_limit: MAX_PIECES, tablebases: None };

    /// Changes to the tables in a list of folders.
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

    /// What has not yet been told of the files.
    pub fn take_notices(&self) -> Vec<String> {
        self.tablebases.as_ref().map_or_else(Vec::new, Tablebases::take_notices)
    }
}
