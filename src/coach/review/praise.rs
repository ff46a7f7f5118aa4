//! Good moves: a tactic that was found, a sound sacrifice, an only defence.

use super::people::Chance;
use super::{Choice, Grade};
use crate::chess::Kind;
use crate::coach::analyst::Analyst;
use crate::coach::eval::Eval;
use crate::coach::explain::Purposes;
use crate::coach::facts::Subject;
use crate::coach::tactics::{PIECE, Spelling};
use crate::coach::verify::Verifier;
use crate::engine::Mover;

/// A player without a rating is taken for one of the club.
const CLUB_PLAYER: Mover = Mover { rating: 1500, is_blitz: false };
/// A tactic or a sacrifice is no feat if more than this share of people play it.
const OBVIOUS: f32 = 0.7;
/// The same for any other move.
const NATURAL: f32 = 0.35;

/// A move that is far better than any other, and not obvious.
#[derive(Clone, Debug)]
pub struct Praise {
    feat: Feat,
    purposes: Purposes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Feat {
    Sacrifice,
    Tactic,
    OnlyDefence,
    OnlyMove,
}

impl Analyst {
    /// The praise for a move that is no error, if `person` deserves any.
    pub(super) fn praise(
        &mut self,
        rough: &Choice,
        person: Option<Mover>,
        nodes: u64,
    ) -> Option<Praise> {
        let (game, mv, mover) = (&rough.game, rough.mv, rough.mover());
        let takes_back =
            rough.previous.is_some_and(|last| last.is_capture() && last.to() == mv.to());
        (rough.is_best() && !takes_back && rough.after.eval.lead(mover) > -Eval::CLEAR_LEAD)
            .then_some(())?;
        let chance = Chance::of(game, person.unwrap_or(CLUB_PLAYER), mv).0;
        (chance < OBVIOUS).then_some(())?;
        let second = |analyst: &mut Self, own: Eval, nodes| {
            let second = analyst.analyse_among(game, nodes, |other| other != mv)?.eval;
            let lead = own.expected(mover) - second.expected(mover);
            (lead >= Grade::Mistake.least_loss() && second.lead(mover) < 2 * Eval::WON)
                .then_some(second)
        };
        second(self, rough.after.eval, nodes.div_ceil(3))?;
        let own = self.analyse_move(game, mv, 2 * nodes);
        let second = second(self, own.eval, 2 * nodes)?.lead(mover);
        let purposes = Verifier::new(self, game, 2 * nodes).purposes(&own, rough.previous);
        let main = purposes.0.first()?;
        let feat = match main.fact.subject {
            _ if !game.position().see(mv, -Kind::Pawn.value()) => Feat::Sacrifice,
            Subject::HangingPieces | Subject::Exchanges => return None,
            _ if main.points() >= PIECE && own.line.len() > 1 => Feat::Tactic,
            _ if chance >= NATURAL || second >= Eval::WON => return None,
            _ if second <= -Eval::CLEAR_LEAD && own.eval.lead(mover) < Eval::CLEAR_LEAD => {
                Feat::OnlyDefence
            }
            _ => Feat::OnlyMove,
        };
        Some(Praise { feat, purposes })
    }
}

impl Praise {
    /// Whether the moves that follow only carry its idea out.
    pub(super) fn starts_a_tactic(&self) -> bool {
        matches!(self.feat, Feat::Sacrifice | Feat::Tactic)
    }

    /// Why the move is good.
    pub fn explain(&self, spelling: &dyn Spelling) -> String {
        let feat = match self.feat {
            Feat::Sacrifice => " The sacrifice is sound.",
            Feat::Tactic => "",
            Feat::OnlyDefence => " It is the only defence.",
            Feat::OnlyMove => " Any other move was clearly worse.",
        };
        self.purposes.describe(spelling).unwrap_or_default() + feat
    }
}
