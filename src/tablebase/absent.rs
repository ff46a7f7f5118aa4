//! A build without `native` has no tablebases. These are the items that the search needs, for tables
//! that hold no position.

mod policy;
mod prospect;

use std::path::Path;
use std::sync::Mutex;

pub use self::policy::{MAX_PIECES, Policy};
pub use self::prospect::Prospect;
use self::prospect::Ranking;
use crate::chess::{Game, Position};
use crate::os::lock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AmbiguousWdl {
    Loss,
    MaybeLoss,
    BlessedLoss,
    Draw,
    CursedWin,
    MaybeWin,
    Win,
}

pub trait Probe {
    fn wdl(&self, _position: &Position) -> Option<AmbiguousWdl> {
        None
    }
}

pub struct Tablebases {
    pub policy: Policy,
    notices: Mutex<Vec<String>>,
}

impl Probe for Tablebases {}

impl Tablebases {
    pub fn open(_folders: &Path) -> Self {
        Self {
            policy: Policy::DEFAULT,
            notices: vec!["this build has no tablebases".into()].into(),
        }
    }

    pub fn most_pieces(&self) -> u32 {
        0
    }

    pub fn is_worth_probing(&self, _position: &Position, _depth: i32) -> bool {
        false
    }

    pub fn rank_moves(&self, _game: &Game) -> Option<Ranking> {
        None
    }

    pub fn take_notices(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.notices))
    }

    pub fn drop_damaged(&mut self) {}
}
