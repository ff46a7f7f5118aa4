//! Tablebase (TB) probes, in the tree and at the root.

use super::node::{Node, NodeKind, Request};
use super::searcher::Searcher;
use super::transposition::TtEntry;
use super::{Bound, Score, Task, mate_table};
use crate::chess::Move;
use crate::cpu::Tier;
use crate::tablebase::{AmbiguousWdl, Probe, Prospect, Tablebases};

/// A probe's result goes into the TT with this much extra depth, which saves later probes.
const PROBE_DEPTH: i32 = 6;
/// A longer distance would take a win out of the range of proven scores. Only a cursed win has one.
const LONGEST_DISTANCE: u32 = 750;

/// When one search probes the tablebases inside the tree.
pub struct TreeProbes {
    /// Positions in the tree with more pieces are not probed.
    most_pieces: u32,
    /// Set while a node that was just probed is searched for a mate, so that it is not probed
    /// again.
    is_probed: bool,
}

impl TreeProbes {
    /// Probes the root of `task`. Also returns the scores of root moves, if the tables know them.
    /// Those of the mate tables come first, since they are exact under any count.
    pub fn new(task: &Task) -> (Self, Vec<(Move, Score)>) {
        let ranking = task.tablebases.and_then(|tablebases| tablebases.rank_moves(task.game));
        // If DTZ ranks the root moves, progress is certain. Probing in the tree would then give all
        // wins the same score, and hide the better ones.
        let probes = !ranking.as_ref().is_some_and(|ranking| ranking.has_distances);
        let prospects = ranking.into_iter().flat_map(|ranking| ranking.moves);
        let scores: Vec<_> = prospects.map(|(mv, prospect)| (mv, root_score(prospect))).collect();
        task.signals.add_tablebase_hits(scores.len() as u64);
        let most_pieces = task.tablebases.filter(|_| probes).map_or(0, Tablebases::most_pieces);
        (Self { most_pieces, is_probed: false }, mate_table::root_scores(task).unwrap_or(scores))
    }
}

impl<T: Tier> Searcher<'_, T> {
    /// Tablebase probe: the WDL tables give the exact result of a small position whose halfmove
    /// clock is 0.
    #[inline(always)]
    pub(super) fn tablebase_cutoff<N: NodeKind>(&mut self, node: &Node) -> Option<Score> {
        let may_be_known = node.position.occupied().count() <= self.probes.most_pieces
            && node.position.halfmove_clock() == 0
            && node.excluded.is_none();
        if !N::IS_ROOT && may_be_known { self.probe::<N>(node) } else { None }
    }

    #[cold]
    #[inline(never)]
    fn probe<N: NodeKind>(&mut self, node: &Node) -> Option<Score> {
        if std::mem::take(&mut self.probes.is_probed) {
            return None;
        }
        let is_worthwhile =
            |tables: &&Tablebases| tables.is_worth_probing(node.position, node.depth);
        let wdl = self.task.tablebases.filter(is_worthwhile)?.wdl(node.position)?;
        self.task.signals.add_tablebase_hits(1);
        let score = known_score(wdl, node.ply);
        let (bound, alpha, beta) = match wdl {
            AmbiguousWdl::Win => (Bound::Lower, node.alpha.max(score), node.beta),
            AmbiguousWdl::Loss => (Bound::Upper, node.alpha, node.beta.min(score)),
            _ => (Bound::Exact, score, score),
        };
        // The tables cannot tell a mate from a slower win. If a mate would fall inside the window,
        // search for one.
        if alpha < beta {
            let Node { ply, depth, cut_node, .. } = *node;
            let request = Request { ply, depth, alpha, beta, cut_node, excluded: None };
            self.probes.is_probed = true;
            let found = self.search::<N::Child>(node.parent, node.position, request);
            self.probes.is_probed = false;
            if self.aborted || bound.settles(found, score) && found.plies_to_mate().is_some() {
                return Some(found);
            }
        }
        let entry =
            TtEntry { score, bound: Some(bound), depth: node.depth + PROBE_DEPTH, ..node.tt_entry };
        self.task.tt.store(node.position, node.ply, entry);
        Some(score)
    }
}

/// The score for a tablebase result that is reached after `plies`.
fn known_score(wdl: AmbiguousWdl, plies: usize) -> Score {
    match wdl {
        AmbiguousWdl::Win => Score::tablebase_win_at(plies),
        // An uncertain win is not claimed, but it ranks above a cursed win.
        AmbiguousWdl::MaybeWin => Score::DRAW + 2,
        // A cursed win is a draw by the fifty-move rule, but the opponent may still go wrong.
        AmbiguousWdl::CursedWin => Score::DRAW + 1,
        AmbiguousWdl::Draw => Score::DRAW,
        AmbiguousWdl::BlessedLoss => Score::DRAW - 1,
        AmbiguousWdl::MaybeLoss => Score::DRAW - 2,
        AmbiguousWdl::Loss => -Score::tablebase_win_at(plies),
    }
}

fn root_score(prospect: Prospect) -> Score {
    known_score(prospect.wdl, prospect.urgent_plies.unwrap_or(0).min(LONGEST_DISTANCE) as usize)
}
