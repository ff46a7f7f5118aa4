//! Why a move is an error: what differs between its line and the better line, in a size that
//! accounts for the loss.

use std::cmp::Reverse;

use super::Choice;
use super::draw::Draw;
use super::threat::Threat;
use crate::chess::Color;
use crate::coach::positional::{Contrast, Ending, Idea, Slip, Theme, is_ending};
use crate::coach::tactics::{Placed, Tactic, Trade, Variation};

/// The size of a reason that accounts for any loss.
pub const DECISIVE: i32 = 10_000;
/// Beyond this many centipawns, a score says no more about the size of a loss.
const DECIDED: i32 = 700;
/// Material is counted at the first quiet position from this ply on, and again at a later one.
pub const COUNTED_AT: [usize; 2] = [8, 12];
/// A line of this many plies needs the scores to bear it out.
const LONG_LINE: usize = 5;
/// From this size, a quiet reason is given even if it accounts for only half of the loss.
const WEIGHTY: i32 = 170;
/// The most reasons that are given for one error.
const MOST_REASONS: usize = 2;

/// One thing that is wrong with a move.
#[derive(Clone, Debug)]
pub enum Reason {
    /// The opponent now has this tactic, which costs this material unless it mates.
    Allows(Tactic, Option<Trade>),
    /// The player had this tactic.
    Misses(Tactic),
    /// The player did not take back this piece, which had just captured.
    MissesRecapture(Placed),
    /// The move's line is this draw.
    AllowsDraw(Draw),
    /// The better line is this draw.
    MissesDraw(Draw),
    /// The opponent gets to make this threat.
    AllowsThreat(Threat),
    /// The player could have made this threat.
    MissesThreat(Threat),
    /// This side has a mate in so many moves, too long to show, in only one of the lines.
    LongMate(Color, u32),
    /// The move's line ends with less material than the better line.
    Material(Box<Count>),
    /// In this start of the move's line, the king is checked again and again.
    Checks(Variation),
    /// Both lines lose this piece, but the move lets it be taken with check.
    TakenWithCheck(Placed),
    /// The better line makes the move's capture too, at the end of this start, after a forcing move.
    MissesInBetween(Variation),
    /// The better line makes the move too, at the end of this start.
    TooSoon(Variation),
    /// In this start of the move's line, the opponent gives check before taking back.
    AllowsInBetween(Variation),
    /// The better move makes the reply impossible, or makes it lose material.
    AllowsReply,
    /// The move's line trades down.
    AllowsEnding(Ending),
    /// The better line trades down.
    MissesEnding(Ending),
    /// The last of these replies does these things, which the better line does not allow.
    AllowsIdeas(Variation, Vec<Idea>),
    /// The last move of this start of the better line does these things, which the move's does not.
    MissesIdeas(Variation, Vec<Idea>),
    /// The move itself harms its side in this way.
    Slip(Slip),
    /// The board shows this flaw.
    Positional(Contrast),
}

/// The material at the ends of both lines, without a capture that both begin with.
#[derive(Clone, Debug)]
pub struct Count {
    /// The move's line, up to its last capture.
    pub played: Variation,
    /// The better line, likewise.
    pub better: Variation,
    /// What the opponent gains in the move's line.
    pub lost: Trade,
    /// The same from the mover's side.
    pub got: Trade,
    /// What the mover gains in the better line.
    pub won: Trade,
}

impl Reason {
    fn is_tactic(&self) -> bool {
        matches!(self, Self::Allows(..) | Self::Misses(_) | Self::MissesRecapture(_))
    }

    /// The move whose idea it names, if that wins nothing: 0 for the better move, and 1 for the reply.
    pub(super) fn key_ply(&self) -> Option<usize> {
        match self {
            // A strong idea is a merit of the better move, even if another move is as good.
            Self::MissesIdeas(_, ideas) => ideas[0].is_modest().then_some(0),
            Self::MissesThreat(_) | Self::MissesEnding(_) | Self::TooSoon(_) => Some(0),
            Self::Positional(contrast) if !contrast.is_allowed() => Some(0),
            Self::AllowsIdeas(..)
            | Self::AllowsThreat(_)
            | Self::AllowsInBetween(_)
            | Self::AllowsReply => Some(1),
            _ => None,
        }
    }

    /// Whether it says less than the other kinds do, and so is given only where they fall short.
    pub(super) fn is_general(&self) -> bool {
        match self {
            Self::Positional(contrast) => contrast.flaw.theme == Theme::Passivity,
            _ => matches!(
                self,
                Self::TooSoon(_)
                    | Self::AllowsReply
                    | Self::Slip(Slip::PutsOff(_) | Slip::WingPawn(_))
            ),
        }
    }

    fn is_material(&self) -> bool {
        self.is_tactic() || matches!(self, Self::Material(_))
    }

    /// Whether it would only say in other words what `given` says, or praise one move twice.
    fn repeats(&self, given: &Self) -> bool {
        let is_on_the_reply = |reason: &Self| {
            matches!(
                reason,
                Self::Allows(..)
                    | Self::AllowsThreat(_)
                    | Self::AllowsIdeas(..)
                    | Self::AllowsReply
            )
        };
        let is_on_one_move = self.names_the_better_move() && given.names_the_better_move()
            || is_on_the_reply(self) && is_on_the_reply(given)
            || matches!(self, Self::AllowsReply) && given.is_material();
        let is_flaw = matches!(self, Self::Positional(_));
        !self.is_material()
            && if is_flaw { self.subject() == given.subject() } else { is_on_one_move }
    }

    /// Whether it lies in the better line, and not in the move's own.
    pub fn names_the_better_move(&self) -> bool {
        match self {
            Self::Misses(_)
            | Self::MissesEnding(_)
            | Self::MissesIdeas(..)
            | Self::MissesInBetween(_)
            | Self::TooSoon(_)
            | Self::MissesRecapture(_)
            | Self::MissesDraw(_)
            | Self::MissesThreat(_) => true,
            Self::Material(count) => count.won.points() > 0,
            Self::Positional(contrast) => !contrast.is_allowed(),
            _ => false,
        }
    }
}

/// The reasons that are given for an error.
#[derive(Clone, Debug)]
pub struct Reasons {
    /// The reasons, the weightiest first.
    pub list: Vec<Reason>,
    /// Whether they account for the size of the loss.
    pub suffice: bool,
}

/// A reason, and the largest loss that it can account for in centipawns.
pub type Candidate = (Reason, i32);

impl Choice {
    /// Whether the scores bear out a difference of `points` that takes `line` to show. The end of a
    /// long line may be a slip of the search, or a sacrifice for something further on, and so may a
    /// piece that the defender offers at once.
    pub(super) fn bears_out(&self, points: i32, line: &Variation) -> bool {
        line.len() < LONG_LINE && !line.offers_piece(1) || self.drop() >= 80 * points.min(3)
    }

    /// The mover's lead before and after the move, as far as it says anything about the loss.
    pub(super) fn leads(&self) -> [i32; 2] {
        [&self.before, &self.after]
            .map(|analysis| analysis.eval.centipawns(self.mover()).clamp(-DECIDED, DECIDED))
    }

    /// The centipawns that the reasons have to account for.
    pub(super) fn loss_to_explain(&self) -> i32 {
        let [before, after] = self.leads();
        (before - after).max((self.drop() / 3).clamp(1, DECIDED))
    }

    /// The largest loss that a difference of `points` can account for. A pawn counts for more in an
    /// ending, and a piece for more than the pawns that are had for it.
    pub(super) fn size_of(&self, points: i32, is_a_piece: bool) -> i32 {
        let pawn = if is_ending(self.position()) { 310 } else { 240 };
        match (points, is_a_piece) {
            (3.., _) => DECISIVE,
            (2, false) => 3 * pawn / 2,
            _ => pawn * (points + i32::from(is_a_piece)),
        }
    }

    /// The fewest of `candidates` that account for the loss, or else the weightiest.
    pub(super) fn select(&self, mut candidates: Vec<Candidate>) -> Reasons {
        let loss = self.loss_to_explain();
        // Among reasons that are large enough, the earlier kind is the plainer. More than two
        // pawns are always told.
        let is_told = |reason: &Reason, size| reason.is_material() && size > self.size_of(2, false);
        candidates.sort_by_key(|(reason, size)| {
            Reverse(if is_told(reason, *size) { loss } else { loss.min(*size) })
        });
        // The count at the ends of the lines includes what a tactic wins on the way.
        if candidates.iter().any(|candidate| matches!(candidate.0, Reason::Material(_))) {
            candidates.retain(|candidate| !candidate.0.is_tactic());
        }
        let (mut list, mut left) = (Vec::new(), loss);
        for (reason, size) in candidates {
            if list.len() == MOST_REASONS || list.iter().any(|given| reason.repeats(given)) {
                continue;
            }
            let is_wanted = match reason.is_material() {
                // A piece or a mate is worth a sentence even beside a reason that suffices.
                true => size == DECISIVE || left > 0,
                false => 3 * left > loss && 3 * size >= loss,
            };
            if is_wanted {
                list.push(reason);
                left -= size;
            }
        }
        // Material is lost whatever else is wrong. Any other reason for less than half is a guess.
        let is_weighty = 2 * left <= loss && loss - left >= WEIGHTY;
        let suffice = 3 * left <= loss;
        list.retain(|reason| suffice || is_weighty || reason.is_material());
        list.sort_by_key(|reason| {
            matches!(
                reason,
                Reason::Positional(_) | Reason::AllowsEnding(_) | Reason::MissesEnding(_)
            )
        });
        Reasons { list, suffice }
    }
}
