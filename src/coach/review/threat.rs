//! Threats that win nothing by force, and that only one of two lines has.

use super::reason::{Candidate, DECISIVE, Reason};
use super::{Analyst, Choice, Eval};
use crate::chess::{Game, Kind};
use crate::coach::tactics::{Placed, Tactic, Variation, trapped};

/// A threat to mate counts up to this many plies, and so does one to win by a motif.
const THREAT_PLIES: usize = 5;

/// Moves that make a threat.
#[derive(Clone, Debug)]
pub struct Threat {
    /// The moves, of which the last makes it.
    pub line: Variation,
    /// What is threatened.
    pub aim: Aim,
}

/// What a threat is.
#[derive(Clone, Debug)]
pub enum Aim {
    /// This would follow if the other side passed.
    Tactic(Box<Tactic>),
    /// This piece is attacked, and has no safe square.
    Trap(Placed),
}

impl Threat {
    /// A threat of the side that stands worse is a trick, and no reason for the score `eval`. One
    /// that takes preparing must come with a clear lead.
    fn is_borne_out(&self, eval: Eval) -> bool {
        let least = if self.line.len() > 1 { Eval::CLEAR_LEAD } else { -Eval::CLEAR_LEAD / 2 };
        matches!(self.aim, Aim::Trap(_)) || eval.centipawns(self.line.attacker()) >= least
    }

    /// The largest loss that it can account for. A threat to win material may only cost a move.
    pub fn size(&self) -> i32 {
        match &self.aim {
            Aim::Tactic(tactic) if tactic.is_mate() => DECISIVE,
            Aim::Tactic(tactic) => {
                if tactic.points() > 3 {
                    330
                } else {
                    220
                }
            }
            Aim::Trap(_) => DECISIVE,
        }
    }
}

impl Analyst {
    /// The threats that only one of the two lines has.
    pub(super) fn threats(&mut self, choice: &Choice, nodes: u64) -> Vec<Candidate> {
        let (played, better) = (choice.played().line, &choice.before.line);
        let mut only = |first: usize, with: &Variation, without: &Variation, eval: Eval| {
            let threat =
                self.first_threat(with, first, nodes).filter(|threat| threat.is_borne_out(eval))?;
            self.first_threat(without, first, nodes).is_none().then(|| (threat.size(), threat))
        };
        let allowed = only(1, &played, better, choice.after.eval);
        let missed = only(0, better, &played, choice.before.eval);
        let allowed = allowed.map(|(size, threat)| (Reason::AllowsThreat(threat), size));
        let missed = missed.map(|(size, threat)| (Reason::MissesThreat(threat), size));
        allowed.into_iter().chain(missed).collect()
    }

    /// The threat that the move at `first` makes, or a trap or a threat to mate that it prepares.
    fn first_threat(&mut self, line: &Variation, first: usize, nodes: u64) -> Option<Threat> {
        let own = Variation::new(line.position(first), line.moves().skip(first));
        if let Some((ply, piece)) = trapped(&own) {
            return Some(Threat { line: own.cut(ply + 1), aim: Aim::Trap(piece) });
        }
        [first, first + 2].into_iter().filter(|&ply| ply < line.len()).find_map(|ply| {
            let passed = Game::new(line.position(ply + 1).pass()?);
            // A piece that has just captured may be due to be taken back, which a pass would hide.
            let is_in_exchange = line.mv(ply + 1).is_some_and(|reply| reply.is_capture());
            let counts = |tactic: &Tactic| {
                let is_plain =
                    tactic.has_pattern() && tactic.motifs[0].0 == 0 && tactic.line.len() > 2;
                // A piece that can simply be taken needs no motif.
                let is_simple = (tactic.line.mv(0))
                    .is_some_and(|mv| passed.position().see(mv, 3 * Kind::Pawn.value() / 2));
                let is_motif = ply == first && is_plain && !is_simple && tactic.points() > 1;
                tactic.line.len() <= THREAT_PLIES && (tactic.is_mate() || is_motif)
            };
            let is_by_choice = !line.position(ply).in_check();
            (is_by_choice && !is_in_exchange).then_some(())?;
            let tactic = self.analyse_fully(&passed, nodes).tactic().filter(counts)?;
            let moves = line.moves().take(ply + 1).skip(first);
            Some(Threat {
                line: Variation::new(line.position(first), moves),
                aim: Aim::Tactic(Box::new(tactic)),
            })
        })
    }
}
