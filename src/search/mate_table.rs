//! What the mate tables of the root's ending mean for the search.

use std::cmp::Reverse;

use super::node::{Node, NodeKind};
use super::searcher::Searcher;
use super::{Score, Task};
use crate::chess::Move;
use crate::cpu::Tier;
use crate::endgame::{JudgedMove, Verdict, Verdicts};

impl<T: Tier> Searcher<'_, T> {
    /// Mate table probe: a root move with a verdict needs no search. A draw is searched all the same,
    /// to find the move that presses hardest.
    #[inline(always)]
    pub(super) fn mate_table_cutoff<N: NodeKind>(&mut self, node: &Node) -> Option<Score> {
        self.probe_mate_table(self.task.verdicts?, node, N::IS_PV)
    }

    #[cold]
    fn probe_mate_table(&mut self, verdicts: &Verdicts, node: &Node, is_pv: bool) -> Option<Score> {
        if node.ply > 1 {
            return Some(-Score::tablebase_win_at(
                node.ply + verdicts.plies_to_loss(node.position)?,
            ));
        }
        let judged = verdicts.of(self.stack[0].played?)?;
        if judged.verdict == Verdict::Draw {
            return None;
        }
        if is_pv {
            self.stack.pv[node.ply].extend(judged.sequel.iter().copied());
        }
        Some(-score(&self.task, judged.verdict))
    }
}

/// The best root moves with their scores, if the mate tables know the result of every move.
pub fn root_scores(task: &Task) -> Option<Vec<(Move, Score)>> {
    let scored = |judged: &JudgedMove| (judged.mv, score(task, judged.verdict));
    Some(task.verdicts?.best()?.iter().map(scored).collect())
}

/// The score of a root move. A cursed win counts as it does in the tablebases.
fn score(task: &Task, verdict: Verdict) -> Score {
    let men = task.game.position().occupied().count();
    let minds_the_count = task.tablebases.is_none_or(|tablebases| {
        tablebases.policy.fifty_move_rule || men > tablebases.most_pieces()
    });
    match verdict {
        Verdict::Draw => Score::DRAW,
        Verdict::Mate(Reverse(plies)) => Score::mate_at(plies),
        Verdict::Mated(plies) => Score::mated_at(plies),
        Verdict::CursedWin(_) if minds_the_count => Score::DRAW + 1,
        Verdict::BlessedLoss(_) if minds_the_count => Score::DRAW - 1,
        Verdict::Win(Reverse(plies)) | Verdict::CursedWin(Reverse(plies)) => {
            Score::tablebase_win_at(plies)
        }
        Verdict::Loss(plies) | Verdict::BlessedLoss(plies) => -Score::tablebase_win_at(plies),
    }
}
