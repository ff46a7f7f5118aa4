//! An error in plain words: its reason, the better move, and the two scores.

use super::BadMove;
use crate::coach::eval::{Eval, signed};
use crate::coach::facts::{ErrorKind, Subject, Trial};
use crate::coach::tactics::{Spelling, Variation};
use crate::coach::verify::Claim;

/// The plies that are shown of the refutation, unless its claim needs more.
const REFUTATION_PLIES: usize = 3;
/// The same for the better line.
const BETTER_PLIES: usize = 8;

impl BadMove {
    /// Why the move is bad, what was better, and what it costs.
    pub fn explain(&self, spelling: &dyn Spelling) -> String {
        let Self { choice, reasons, .. } = self;
        let harm = reasons.harm(spelling).or_else(|| {
            let seen = reasons.reply.as_ref().map(|claim| claim.gist(spelling));
            let reply = choice.after.line.cut(1);
            let bare = (!reasons.is_missed && !reply.is_empty()).then(|| reply.san(0, spelling));
            Some(format!("is met by {}", seen.or(bare)?))
        });
        let missed =
            reasons.main().filter(|_| reasons.is_missed).map(|claim| match claim.fact.subject {
                Subject::Recaptures => {
                    format!("the recapture: {}", choice.before.line.san(0, spelling))
                }
                _ => claim.describe(spelling),
            });
        let text = match (missed, harm) {
            (Some(missed), Some(harm)) => format!("This misses {missed}. The move played {harm}"),
            (Some(missed), None) => format!("This misses {missed}"),
            (None, Some(harm)) => format!("This {harm}. {}", self.better(spelling)),
            (None, None) => self.better(spelling),
        };
        let [best, own] = [choice.before.eval, choice.played().eval].map(figure);
        let avoided =
            self.avoided.map(|share| format!(" {}", share.describe())).unwrap_or_default();
        format!("{text} ({best}, not {own}).{avoided}")
    }

    /// The kind that it is counted under.
    pub fn kind(&self) -> ErrorKind {
        self.reasons.kind()
    }

    /// The moves that the player should have chosen.
    pub fn better_line(&self) -> Variation {
        self.choice.before.line.cut(needed(self.reasons.better.as_ref()).max(BETTER_PLIES))
    }

    /// The moves that answer the error. There are none if it ends the game.
    pub fn refutation(&self) -> Variation {
        let plies = needed(self.reasons.against.as_ref()).saturating_sub(1);
        self.choice.after.line.cut(if plies == 0 { REFUTATION_PLIES } else { plies })
    }

    /// The sentence on the better move, where that is not the reason.
    fn better(&self, spelling: &dyn Spelling) -> String {
        let before = &self.choice.before;
        let best = before.line.san(0, spelling);
        match &self.reasons.better {
            _ if before.eval.mate_by(!self.choice.mover()).is_some() => {
                format!("{best} holds out longer")
            }
            Some(claim) => format!("Better was {}", claim.gist(spelling)),
            None => format!("Better was {best}"),
        }
    }
}

/// The plies that show the whole of a mate, a draw or a gain.
fn needed(claim: Option<&Claim>) -> usize {
    let is_outcome = |claim: &&Claim| claim.fact.trial == Trial::Outcome;
    let whole = claim.filter(is_outcome).map(|claim| claim.branch.line.len());
    whole.or_else(|| Some(claim?.gain?.end)).unwrap_or(0)
}

/// A score from White's side. A mate is written as in `[%eval]`, so that its sign says whose it is.
fn figure(eval: Eval) -> String {
    if matches!(eval, Eval::Mate(..)) { eval.to_string() } else { signed(eval) }
}
