//! Good moves that few people find.

use super::people::Chance;
use super::{Analyst, Choice, Eval, Grade};
use crate::coach::tactics::{Spelling, Tactic};
use crate::engine::Mover;

/// The only good move of a position, which few people of the player's rating find.
#[derive(Clone, Debug)]
pub struct Praise {
    /// The move and its analyses.
    pub choice: Choice,
    /// What it wins, if anything.
    pub tactic: Option<Tactic>,
    /// How often people find it.
    pub chance: Chance,
}

impl Analyst {
    /// The praise for a move of `person`, if any other would have been a mistake.
    pub(super) fn praise(
        &mut self,
        rough: &Choice,
        person: Mover,
        nodes: u64,
    ) -> Option<Box<Praise>> {
        let (game, mv, mover) = (&rough.game, rough.mv, rough.mover());
        let is_candidate = rough.is_best() && rough.after.eval.centipawns(mover) > -Eval::WON;
        let chance =
            is_candidate.then(|| Chance::of(game, person, mv)).filter(|chance| chance.is_rare())?;
        let stands_out = |analyst: &mut Self, choice: &Choice, nodes| {
            let second = analyst.analyse_without(game, mv, nodes)?.eval;
            let lead = choice.after.eval.expected(mover) - second.expected(mover);
            (lead >= Grade::Mistake.least_loss() && second.centipawns(mover) < Eval::WON)
                .then_some(())
        };
        stands_out(self, rough, nodes.div_ceil(3))?;
        let choice =
            Some(self.weigh(game, rough.previous, mv, 2 * nodes)).filter(Choice::is_best)?;
        stands_out(self, &choice, 2 * nodes)?;
        Some(Box::new(Praise { tactic: choice.before.tactic(), choice, chance }))
    }
}

impl Praise {
    /// Why the move is good.
    pub fn explain(&self, spelling: &dyn Spelling) -> String {
        let idea = self
            .tactic
            .as_ref()
            .map(|tactic| format!("The idea is {} ", tactic.describe(spelling)));
        let chance = self.chance.describe(&spelling.san(self.choice.position(), self.choice.mv));
        format!("{}Any other move was clearly worse. {chance}", idea.unwrap_or_default())
    }
}
