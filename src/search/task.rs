//! One search, as all of its threads see it.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use super::{Limits, Line, Progress, Signals, Statistics, TranspositionTable};
use crate::chess::{Game, Move};
use crate::endgame::Verdicts;
use crate::nnue::Network;
use crate::tablebase::Tablebases;

/// What to search, and everything that the threads of the search share.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    pub tt: &'a TranspositionTable,
    pub signals: &'a Signals,
    pub network: &'a Arc<Network>,
    pub tablebases: Option<&'a Tablebases>,
    /// What the mate tables say of the root's moves.
    pub verdicts: Option<&'a Verdicts<'a>>,
    /// How many of the best lines to find.
    pub multi_pv: usize,
    /// The time that each move takes to reach the GUI's clock.
    pub move_overhead: Duration,
    /// The nodes that count as a millisecond, or `None` to use real time.
    pub node_rate: Option<NonZeroU32>,
    /// How much better than it is the side at the root takes a full board to be, in the network's
    /// units.
    pub contempt: i32,
    /// What these first moves gain in the choice among them, in the network's units. The lines'
    /// scores are without it.
    pub root_bonuses: &'a [(Move, i32)],
}

impl<'a> Task<'a> {
    /// A search for one line, without tablebases.
    pub fn new(
        game: &'a Game,
        limits: &'a Limits,
        tt: &'a TranspositionTable,
        signals: &'a Signals,
        network: &'a Arc<Network>,
    ) -> Self {
        Self {
            game,
            limits,
            tt,
            signals,
            network,
            tablebases: None,
            verdicts: None,
            multi_pv: 1,
            move_overhead: Duration::ZERO,
            node_rate: None,
            contempt: 0,
            root_bonuses: &[],
        }
    }

    /// The bonus of the first move `mv`.
    pub(super) fn root_bonus(&self, mv: Move) -> i32 {
        self.root_bonuses.iter().find(|bonus| bonus.0 == mv).map_or(0, |bonus| bonus.1)
    }

    /// The nodes that the limit still allows, over all threads.
    pub fn nodes_left(&self) -> u64 {
        self.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(self.signals.nodes()))
    }

    /// Numbers the lines from 1, cuts each where the game ends, and reports them.
    pub fn announce(&self, lines: &mut [Line], report: &mut dyn FnMut(Progress)) {
        let statistics = self.statistics();
        for (index, line) in lines.iter_mut().enumerate() {
            line.rank = index + 1;
            line.fit_to(self.game);
            report(Progress::Line(line.clone(), statistics));
        }
    }

    fn statistics(&self) -> Statistics {
        let (nodes, elapsed) = (self.signals.nodes(), self.signals.elapsed());
        // After so few nodes the TT is still nearly empty, and sampling it would double the time.
        let hash_full = if nodes < 1000 { 0 } else { self.tt.hashfull() };
        Statistics { nodes, elapsed, hash_full, tablebase_hits: self.signals.tablebase_hits() }
    }
}
