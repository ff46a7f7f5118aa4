//! One thread's search, set up to play many short games.

use std::num::NonZero;
use std::sync::Arc;

use super::DataError;
use crate::chess::{Game, Move, Position};
use crate::nnue::Network;
use crate::search::{Limits, Signals, Task, TranspositionTable, Worker};

/// The TT gets one mebibyte for this many nodes a move. It then lasts for several moves, and still
/// fits in a cache.
const NODES_PER_MEBIBYTE: u32 = 10_000;
const MAX_MEBIBYTES: u32 = 64;

/// Searches each move for a fixed number of nodes.
pub struct Player {
    worker: Worker,
    tt: TranspositionTable,
    network: Arc<Network>,
    limits: Limits,
}

impl Player {
    /// A player that searches `nodes` nodes a move.
    pub fn new(network: Arc<Network>, nodes: NonZero<u32>) -> Result<Self, DataError> {
        let mebibytes = nodes.get().div_ceil(NODES_PER_MEBIBYTE).min(MAX_MEBIBYTES);
        let tt = TranspositionTable::new(mebibytes as usize).map_err(DataError::Search)?;
        let limits = Limits { nodes: Some(nodes.get().into()), ..Limits::default() };
        Ok(Self { worker: Worker::new().map_err(DataError::Search)?, tt, network, limits })
    }

    /// Makes the player note the positions that it evaluates.
    pub fn noting_positions(mut self) -> Self {
        self.worker.evaluated = Some(Vec::new());
        self
    }

    /// The best move, if there is any move, and its score in the network's units.
    pub fn think(&mut self, game: &Game) -> Option<(Move, i32)> {
        if let Some(evaluated) = &mut self.worker.evaluated {
            evaluated.clear();
        }
        self.tt.age();
        let signals = Signals::new(&self.limits);
        let task = Task::new(game, &self.limits, &self.tt, &signals, &self.network);
        let line = self.worker.search_silently(&task)?;
        Some((*line.moves.first()?, line.score.units()))
    }

    /// The positions that the last search evaluated, in its order, if they were noted.
    pub fn evaluated(&self) -> &[Position] {
        self.worker.evaluated.as_deref().unwrap_or_default()
    }
}
