//! Why a move is an error: what differs between its line and the better line, in a size that
//! accounts for the loss.

use std::cmp::Reverse;

use super::Choice;
use super::draw::Draw;
use crate::chess::Color;
use crate::coach::positional::Contrast;
use crate::coach::tactics::{Placed, Tactic, Trade, Variation};

/// The size of a reason that accounts for any loss.
pub const DECISIVE: i32 = 10_000;
/// Beyond this many centipawns, a score says no more about the size of a loss.
const DECIDED: i32 = 700;
/// Material is counted at the first quiet position from this ply on, and again at a later one.
pub const COUNTED_AT: [usize; 2] = [8, 12];
/// A line of this many plies needs the scores to bear it out.
const LONG_LINE: usize = 5;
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
    /// The reply attacks this piece, which has to move.
    LostTime(Placed),
    /// In this start of the move's line, the queens or the last pieces are traded.
    Ending(Variation),
    /// They are traded in this start of the better line.
    MissesEnding(Variation),
    /// The better move is to castle, and the move's line does not.
    MissesCastling,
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
    /// The largest loss that it can account for. A threat to win material may only cost a move.
    pub fn size(&self) -> i32 {
        match &self.aim {
            Aim::Tactic(tactic) if tactic.is_mate() => DECISIVE,
            Aim::Tactic(tactic) if tactic.has_pattern() => 350,
            Aim::Tactic(_) => 150,
            Aim::Trap(_) => DECISIVE,
        }
    }
}

impl Reason {
    fn is_tactic(&self) -> bool {
        matches!(self, Self::Allows(..) | Self::Misses(_) | Self::MissesRecapture(_))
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
    /// Whether the scores bear out a difference of `points` that takes `plies` to show. The end of a
    /// long line may be a slip of the search, or a sacrifice for something further on.
    pub(super) fn bears_out(&self, points: i32, plies: usize) -> bool {
        plies < LONG_LINE || self.drop() >= 80 * points.min(5)
    }

    /// The fewest of `candidates` that account for the loss, or else the weightiest.
    pub(super) fn select(&self, mut candidates: Vec<Candidate>) -> Reasons {
        let [before, after] = [&self.before, &self.after]
            .map(|analysis| analysis.eval.centipawns(self.mover()).clamp(-DECIDED, DECIDED));
        let loss = (before - after).max((self.drop() / 3).clamp(1, DECIDED));
        // Among reasons that are large enough, the earlier kind is the plainer.
        candidates.sort_by_key(|(_, size)| Reverse(loss.min(*size)));
        // The count at the ends of the lines includes what a tactic wins on the way.
        if candidates.iter().any(|candidate| matches!(candidate.0, Reason::Material(_))) {
            candidates.retain(|candidate| !candidate.0.is_tactic());
        }
        let (mut list, mut left) = (Vec::new(), loss);
        for (reason, size) in candidates.into_iter().take(MOST_REASONS) {
            let is_material = reason.is_tactic();
            // A piece or a mate is worth a sentence even beside a reason that suffices.
            if is_material && size == DECISIVE || left > 0 && (is_material || 5 * size >= 2 * loss)
            {
                list.push(reason);
                left -= size;
            }
        }
        // Material is lost whatever else is wrong. Any other reason that falls short is a guess.
        let suffice = 5 * left <= loss;
        list.retain(|reason| {
            suffice || reason.is_tactic() || matches!(reason, Reason::Material(_))
        });
        Reasons { list, suffice }
    }
}

/// A pawn or two do not account for a score that has fallen much further.
pub fn size_of_points(points: i32) -> i32 {
    if points > 2 { DECISIVE } else { 290 * points }
}
