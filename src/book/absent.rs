//! A build without `native` has no opening books.

use std::path::Path;

use fastrand::Rng;

use crate::chess::{Game, Move};

/// There is no book.
pub enum Book {}

impl Book {
    pub fn open(_path: &Path) -> Result<Self, &'static str> {
        Err("this build has no books")
    }

    pub fn choose_in(&self, _game: &Game, _random: &mut Rng) -> Option<Move> {
        match *self {}
    }
}
