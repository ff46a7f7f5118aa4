//! Advice in plain words.

use super::{Danger, Hint, Plan, Step, Why};
use crate::coach::positional::Idea;
use crate::coach::review::{Purpose, signed, standing};
use crate::coach::tactics::{Motif, Payoff, Placed, Spelling, Tactic};
use crate::coach::words::in_words;

/// The plies that are shown of the line that Rokade expects.
const EXPECTED_PLIES: usize = 4;

impl Hint {
    /// Sentences that give away no more than the hint's step.
    pub fn describe(&self, spelling: &impl Spelling) -> String {
        let (position, mv) = self.plan.ply();
        match self.step {
            Step::Idea => self.plan.idea(spelling),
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
        match self {
            Self::Error(error) => {
                let name = spelling.numbered(error.choice.position(), error.choice.mv);
                let grade = error.grade.with_article();
                format!("{name} would be {grade}. {}", error.explain(spelling))
            }
            Self::Plan(plan) => {
                let (position, mv) = plan.ply();
                format!(
                    "{} would be no error. {}",
                    spelling.numbered(&position, mv),
                    plan.reason(spelling)
                )
            }
        }
    }

    /// Sentences that name Rokade's move and explain it.
    pub fn describe(&self, spelling: &impl Spelling) -> String {
        match self {
            Self::Error(error) => {
                let name = spelling.numbered(error.choice.position(), error.choice.mv);
                let grade = error.grade.with_article();
                format!("{name} was {grade}. {}", error.explain(spelling))
            }
            Self::Plan(plan) => {
                let (position, mv) = plan.ply();
                let name = spelling.numbered(&position, mv);
                format!("Rokade played {name}. {}", plan.reason(spelling))
            }
        }
    }
}

impl Danger {
    /// A sentence for the player, who is to move.
    pub fn describe(&self, spelling: &impl Spelling) -> String {
        match self {
            Self::Check(checker) => format!("You are in check from {checker}: meet that first."),
            Self::Threat(threat) => format!("Rokade threatens {}", threat.describe(spelling)),
            Self::Nothing => "Rokade sees no threat of its own to mate or to win material.".into(),
        }
    }
}

impl Plan {
    /// What to look for. It names neither the piece nor its move.
    fn idea(&self, spelling: &impl Spelling) -> String {
        match self.purposes.first() {
            Some(Purpose::Wins(tactic)) => tactical_idea(tactic),
            Some(Purpose::Recaptures(_)) => "You can take back.".into(),
            Some(Purpose::Captures(_)) => "Look at your captures.".into(),
            Some(Purpose::Evades) => "Find the safest way out of check.".into(),
            Some(Purpose::Parries(threat)) => {
                format!("Meet the threat of {}.", threat.san(spelling, 0))
            }
            Some(Purpose::Threatens(_)) => "Look for a move that makes a threat.".into(),
            Some(Purpose::Draws(_)) => "You can force a draw.".into(),
            Some(Purpose::Improves(ideas)) => positional_idea(ideas[0]).into(),
            Some(Purpose::Trades(_)) => "Think of the ending.".into(),
            Some(Purpose::Outdoes(_)) | None => {
                "Nothing can be won at once, so look for a quiet move.".into()
            }
        }
    }

    /// Sentences on what a move does, or else on what is expected to follow it.
    fn reason(&self, spelling: &impl Spelling) -> String {
        let (purposes, analysis) = (self.purposes.as_slice(), &self.analysis);
        let mut sentences =
            Vec::from_iter(purposes.iter().map(|purpose| purpose.describe(spelling)));
        if !matches!(purposes, [Purpose::Wins(_)]) {
            let line = analysis.line.cut(EXPECTED_PLIES).written(spelling);
            let (standing, score) = (standing(analysis.eval), signed(analysis.eval));
            sentences.push(format!("After {line}, {standing} ({score})."));
        }
        sentences.join(" ")
    }
}

fn tactical_idea(tactic: &Tactic) -> String {
    let words = match (tactic.payoff, tactic.motifs.first().map(|motif| motif.1)) {
        (mate @ Payoff::Mate { .. }, _) => return format!("You have {mate}."),
        (_, None) => "You can win material.",
        (_, Some(Motif::Hanging(_))) => "Something of your opponent's can be had for nothing.",
        (_, Some(Motif::Fork(..))) => "Look for a fork.",
        (_, Some(Motif::Pin(..) | Motif::UsesPin(..))) => "Look for a pin.",
        (_, Some(Motif::Skewer(..))) => "Look for a skewer.",
        (_, Some(Motif::DiscoveredAttack(..))) => "Look for a discovered attack.",
        (_, Some(Motif::Deflection(..))) => "Lure a piece out of the way.",
        (_, Some(Motif::Trap(_))) => "You can trap a piece.",
        (_, Some(Motif::MateThreat(_))) => "A threat of mate wins material.",
        (_, Some(Motif::Promotion(_))) => "You can promote a pawn.",
    };
    words.into()
}

fn positional_idea(idea: Idea) -> &'static str {
    match idea {
        Idea::Chases(_) => "You can gain time by attacking a piece.",
        Idea::Forks(..) => "Look for a fork.",
        Idea::Pins(..) => "Look for a pin.",
        Idea::PilesOn(_) => "A pinned piece cannot run.",
        Idea::Unpins(_) => "Get out of the pin.",
        Idea::Attacks(_) => "Look for something to attack.",
        Idea::CatchesKing | Idea::StopsCastling | Idea::Aims(..) | Idea::Storm => {
            "Think of your opponent's king."
        }
        Idea::Break(_) => "Look for a pawn break.",
        Idea::Centre | Idea::ClearsCentre(_) => "Think of the centre.",
        Idea::Develops(_) => "Bring a new piece into play.",
        Idea::Castles => "Think of your king's safety.",
        Idea::Restrains(_) => "One of your opponent's pieces is short of squares.",
        Idea::Frees(_) | Idea::Activates(..) => "One of your pieces needs more room.",
        Idea::OpenFile(_)
        | Idea::ContestsFile(_)
        | Idea::DoublesRooks(_)
        | Idea::Centralises(_)
        | Idea::SeventhRank
        | Idea::Outpost => "There is a strong square for a piece.",
        Idea::KingForward => "In an ending, the centre is safe.",
        Idea::Blockades(_) | Idea::RookBehind(_) | Idea::PushesPassedPawn => {
            "Think of the passed pawn."
        }
    }
}
