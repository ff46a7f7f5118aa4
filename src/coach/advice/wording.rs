//! Advice in plain words.

use super::{Danger, Hint, Plan, Step, Why};
use crate::coach::eval::{signed, standing};
use crate::coach::facts::SHOWN_PLIES;
use crate::coach::tactics::{Placed, Spelling};
use crate::coach::words::in_words;

impl Hint {
    /// Sentences that give away no more than the hint's step.
    pub fn describe(&self, spelling: &impl Spelling) -> String {
        let (position, mv) = self.plan.ply();
        match self.step {
            Step::Idea => self.plan.idea().into(),
            Step::Piece => {
                let piece = Placed::at(&position, mv.from());
                format!("Move your {} on {}.", piece.kind, piece.square)
            }
            Step::Move => {
                let (san, words) = (spelling.san(&position, mv), in_words(&position, mv));
                format!("Try {san} ({words}). {}", self.plan.reason(spelling))
            }
        }
    }
}

impl Why {
    /// Sentences on a move that the player is considering.
    pub fn describe_idea(&self, spelling: &impl Spelling) -> String {
        let (name, grade, reason) = self.parts(spelling);
        format!("{name} would be {}. {reason}", grade.unwrap_or("no error"))
    }

    /// Sentences that name Rokade's move and explain it.
    pub fn describe(&self, spelling: &impl Spelling) -> String {
        match self.parts(spelling) {
            (name, Some(grade), reason) => format!("{name} was {grade}. {reason}"),
            (name, None, reason) => format!("Rokade played {name}. {reason}"),
        }
    }

    /// The move, its grade if it is an error, and the reason.
    fn parts(&self, spelling: &impl Spelling) -> (String, Option<&'static str>, String) {
        let ((position, mv), grade, reason) = match self {
            Self::Error(error) => {
                let ply = (*error.choice.position(), error.choice.mv);
                (ply, Some(error.grade.with_article()), error.explain(spelling))
            }
            Self::Plan(plan) => (plan.ply(), None, plan.reason(spelling)),
        };
        (spelling.numbered(&position, mv), grade, reason)
    }
}

impl Danger {
    /// A sentence for the player, who is to move.
    pub fn describe(&self, spelling: &impl Spelling) -> String {
        match self {
            Self::Check(checker) => format!("You are in check from {checker}: meet that first."),
            Self::Threat(threat) => format!("Rokade threatens {}.", threat.describe(spelling)),
            Self::Nothing => {
                "Rokade sees no threat of its own to mate or to win material at once.".into()
            }
        }
    }
}

impl Plan {
    /// What to look for. It names neither the piece nor its move.
    fn idea(&self) -> &'static str {
        let (position, mv) = self.ply();
        let main = self.purposes.0.first();
        match main.filter(|claim| claim.points() > 0 || claim.ply == 0 && !position.in_check()) {
            Some(claim) => claim.fact.hint,
            None if position.in_check() => "Find the safest way out of check.",
            None if position.play(mv).in_check() => "Look at your checks.",
            None => "Nothing can be won at once, so look for a quiet move.",
        }
    }

    /// Sentences on what a move does, and on what is expected to follow unless it is a tactic.
    fn reason(&self, spelling: &impl Spelling) -> String {
        let Self { analysis, purposes } = self;
        let is_tactic = purposes.0.first().is_some_and(|claim| claim.points() > 0);
        let evades =
            (self.ply().0.in_check() && !is_tactic).then(|| "It gets out of check.".into());
        let sequel = (!is_tactic).then(|| {
            let line = analysis.line.cut(SHOWN_PLIES).written(spelling);
            format!("After {line}, {} ({}).", standing(analysis.eval), signed(analysis.eval))
        });
        Vec::from_iter([evades, purposes.describe(spelling), sequel].into_iter().flatten())
            .join(" ")
    }
}
