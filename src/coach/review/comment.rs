//! An error in plain words.

use super::draw::Draw;
use super::reason::Reason;
use super::sentence::ALSO;
use super::{Choice, Error, capitalised, signed, standing};
use crate::coach::positional::{Ending, Slip};
use crate::coach::tactics::{Spelling, Tactic, Variation};

/// The plies that are shown of a line without a tactic.
pub(super) const QUIET_PLIES: usize = 3;
/// The plies that are shown of the better line, unless a reason needs more.
const BETTER_PLIES: usize = 8;

impl Error {
    /// Why the move is bad, what was better, and what it costs.
    pub fn explain(&self, spelling: &dyn Spelling) -> String {
        let (choice, reasons) = (&self.choice, &self.reasons.list);
        let subjects = ["This", ALSO].into_iter().zip(reasons);
        let mut sentences = Vec::from_iter(
            subjects.map(|(subject, reason)| choice.word(reason, subject, spelling)),
        );
        if let [Reason::Positional(first), Reason::Positional(second)] = &reasons[..]
            && first.line.end() == second.line.end()
            && second.other.is_none()
        {
            sentences[1] = format!("Also, {}.", second.flaw.clause());
        }
        if reasons.is_empty() {
            let line = self.refutation().written(spelling);
            sentences.push("No simple reason shows on the board.".into());
            sentences.extend((!line.is_empty()).then(|| format!("The best reply is {line}.")));
        } else if !self.reasons.suffice {
            sentences.push("No simple reason shows for the rest of the loss.".into());
        }
        if !reasons.iter().any(Reason::names_the_better_move) {
            sentences.push(choice.better(reasons.first(), spelling));
        }
        // A count of the material may have told of the move's own line already.
        let is_told =
            matches!(&reasons[..], [Reason::Material(count), ..] if count.lost.points() != 0);
        let is_quiet = reasons.iter().all(Reason::shows_no_reply);
        if !reasons.is_empty()
            && (is_quiet || !is_told && reasons.iter().all(Reason::names_the_better_move))
        {
            sentences.extend(choice.reply(is_quiet, spelling));
        }
        sentences.push(choice.cost());
        sentences.extend(self.chance.map(|chance| chance.describe(&choice.best(spelling))));
        sentences.join(" ")
    }

    /// The moves that the player should have chosen.
    pub fn better_line(&self) -> Variation {
        let needed = self.reasons.list.iter().map(|reason| match reason {
            Reason::Misses(Tactic { line, .. }) | Reason::MissesDraw(Draw { line, .. }) => {
                line.len()
            }
            Reason::Material(count) => count.better.len(),
            _ => 0,
        });
        self.choice.before.line.cut(needed.fold(BETTER_PLIES, usize::max))
    }

    /// The moves that answer the error. There are none if it ends the game.
    pub fn refutation(&self) -> Variation {
        let needed = self.reasons.list.iter().filter_map(|reason| match reason {
            Reason::Allows(tactic, _) => Some(tactic.line.len() + 1),
            Reason::Material(count) => Some(count.played.len()),
            Reason::AllowsDraw(Draw { line, .. })
            | Reason::Checks(line)
            | Reason::AllowsInBetween(line)
            | Reason::AllowsEnding(Ending { line })
            | Reason::Slip(Slip::Returns(line) | Slip::Detour(line) | Slip::PutsOff(line)) => {
                Some(line.len())
            }
            Reason::Positional(contrast) if contrast.is_allowed() => Some(contrast.line.len()),
            _ => None,
        });
        let plies = needed.max().filter(|&plies| plies > 1);
        self.choice.after.line.cut(plies.map_or(QUIET_PLIES, |plies| plies - 1))
    }
}

impl Reason {
    /// Whether it is too quiet to stand without the reply, which it does not name.
    fn shows_no_reply(&self) -> bool {
        match self {
            Self::Slip(slip) => {
                !matches!(slip, Slip::Returns(_) | Slip::Detour(_) | Slip::PutsOff(_))
            }
            _ => matches!(self, Self::MissesIdeas(..) | Self::TooSoon(_)),
        }
    }
}

impl Choice {
    /// What follows the move. It does not give the better move away. `subject` stands for the move.
    pub fn sequel(&self, subject: &str, spelling: &dyn Spelling) -> String {
        let draw = || Draw::of(&self.game, &self.played()).map(Reason::AllowsDraw);
        match self.allowed().map(|candidate| candidate.0).or_else(draw) {
            Some(reason) => self.word(&reason, subject, spelling),
            None => {
                let (line, eval) = (self.after.line.cut(QUIET_PLIES), self.after.eval);
                format!("After {}, {} ({}).", line.written(spelling), standing(eval), signed(eval))
            }
        }
    }

    /// The reply to a move that misses something, if it is a capture or a check or is `wanted`.
    fn reply(&self, wanted: bool, spelling: &dyn Spelling) -> Option<String> {
        let line = self.after.line.cut(1);
        let is_forcing = line.mv(0)?.is_capture() || line.end().in_check();
        (wanted || is_forcing)
            .then(|| format!("The move played is met by {}.", line.written(spelling)))
    }

    pub(super) fn best(&self, spelling: &dyn Spelling) -> String {
        let (position, mv) = &self.before.line.plies()[0];
        spelling.san(position, *mv)
    }

    /// The better move, for an error whose `reason` lies in its own line.
    fn better(&self, reason: Option<&Reason>, spelling: &dyn Spelling) -> String {
        let (best, line) = (self.best(spelling), &self.before.line);
        let loses = match reason {
            Some(Reason::Allows(_, Some(trade))) => (1..trade.points()).contains(&-line.balance()),
            Some(Reason::Material(count)) => count.won.points() < 0,
            _ => false,
        };
        match self.before.eval.mate_by(!self.mover()) {
            Some(_) => format!("{best} holds out longer, though it too ends in mate."),
            _ if loses => format!("Better was {best}, which loses less."),
            _ => format!("Better was {best}."),
        }
    }

    /// What the move costs, in the mover's expected percentage and as a score.
    fn cost(&self) -> String {
        let (mover, evals) = (self.mover(), [self.before.eval, self.after.eval]);
        let ([from, to], [before, after]) =
            (evals.map(|eval| eval.expected(mover).round()), evals.map(signed));
        if from - to < 3.0 {
            return format!("{} either way ({after}).", capitalised(&standing(self.after.eval)));
        }
        format!("{mover}'s chances fall from {from}% to {to}% ({before} to {after}).")
    }
}
