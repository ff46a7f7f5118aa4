//! The Syzygy options, and the tablebases that they have opened.

use std::path::Path;

use crate::tablebase::{Policy, Tablebases};

/// The tablebases that are open, if any are.
pub struct Syzygy {
    pub policy: Policy,
    tablebases: Option<Tablebases>,
}

impl Syzygy {
    /// No tables are open, and the options have their defaults.
    pub const NONE: Self = Self { policy: Policy::DEFAULT, tablebases: None };

    /// Replaces the open tables with those in a list of folders.
    pub fn open(&mut self, folders: Option<&Path>) {
        self.tablebases = folders.map(Tablebases::open);
    }

    /// The tables for the next search, without those that an earlier one found damaged.
    pub fn prepare(&mut self) -> Option<&Tablebases> {
        let tablebases = self.tablebases.as_mut()?;
        tablebases.drop_damaged();
        tablebases.policy = self.policy;
        Some(tablebases)
    }

    /// Takes the messages about the files that have not been reported yet.
    pub fn take_notices(&self) -> Vec<String> {
        self.tablebases.as_ref().map_or_else(Vec::new, Tablebases::take_notices)
    }
}
