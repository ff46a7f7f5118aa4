//! Probes of the mate table that the engine computes for the root's ending.

use super::node::{Node, NodeKind};
use super::searcher::Searcher;
use super::{MAX_PLY, Score};
use crate::cpu::Tier;
use crate::endgame::MateTable;

impl<T: Tier> Searcher<'_, T> {
    /// Mate table probe: a mate that the fifty-move rule cannot prevent needs no search.
    #[inline(always)]
    pub(super) fn mate_table_cutoff<N: NodeKind>(&mut self, node: &Node) -> Option<Score> {
        self.probe_mate_table(self.task.mate_table?, node, N::IS_PV)
    }

    #[cold]
    fn probe_mate_table(&mut self, table: &MateTable, node: &Node, is_pv: bool) -> Option<Score> {
        let plies = table.plies_to_mate(node.position)?;
        let end = node.ply + plies;
        if plies + node.position.halfmove_clock() as usize > 100 || end >= MAX_PLY {
            return None;
        }
        if is_pv {
            // The table does not know which positions have already stood twice.
            let earlier = self.task.game.earlier_keys();
            let repeats = |key| earlier.iter().filter(|&&other| other == key).count() >= 2;
            if table.line(*node.position).any(|(_, position)| repeats(position.key())) {
                return None;
            }
            self.stack.pv[node.ply].extend(table.line(*node.position).map(|(mv, _)| mv));
        }
        Some(if plies % 2 == 1 { Score::mate_at(end) } else { Score::mated_at(end) })
    }
}
