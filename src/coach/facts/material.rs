//! Material that a line wins.

use super::{Branch, Fact, Step, Subject};
use crate::chess::Kind;
use crate::coach::phase::Phase;
use crate::coach::tactics::{PIECE, Trade, Variation};

/// Material is counted at the first quiet position from this ply on, and again at a later one.
const COUNTED_AT: [usize; 2] = [8, 12];
/// Before a mate, only so many plies win material. Later the loser throws pieces in to put it off.
const BEFORE_MATE: usize = 3;

/// The men that are won are named only if they fall within so many plies.
const NAMED_PLIES: usize = 5;

/// What a side wins in its line.
#[derive(Clone, Copy, Debug)]
pub struct Gain {
    pub trade: Trade,
    /// The plies of the line up to its last capture.
    pub end: usize,
}

impl Gain {
    /// What the side wins within a few moves, and keeps.
    pub fn soon(branch: &Branch) -> Option<Self> {
        let plies = branch.line.from(branch.first).winning_part()?.len();
        let is_spite = plies > BEFORE_MATE && branch.eval.mate_by(branch.side()).is_some();
        Self::up_to(branch, branch.first + plies).filter(|_| !is_spite)
    }

    /// What it has won once the line has settled. A single pawn counts only in an ending.
    pub fn in_the_end(branch: &Branch) -> Option<Self> {
        let ends = COUNTED_AT.map(|plies| branch.line.settled(plies));
        let gains = ends.map(|end| Self::up_to(branch, end?.to_last_capture().len()));
        let least = if Phase::of(branch.line.position(0)) == Phase::Ending { 1 } else { PIECE };
        gains[1].filter(|late| late.trade.points() >= least)?;
        gains.into_iter().flatten().find(|gain| gain.trade.points() >= least)
    }

    /// What the captures in a row on the square of `step` win.
    pub fn of_exchange(step: &Step) -> Option<Self> {
        Self::up_to(step.branch, step.ply + 1 + step.recaptures())
    }

    fn up_to(branch: &Branch, end: usize) -> Option<Self> {
        let Branch { line, rival, first, .. } = branch;
        let (mv, other) = (line.mv(0)?, rival.as_ref().and_then(|rival| rival.mv(0)));
        let is_shared = other.is_some_and(|other| other.is_capture() && other.to() == mv.to());
        let is_taken_back = line.cut(end).capture_of(mv.to(), 1).is_some();
        // A capture that both lines begin with is no gain, and neither is one that is taken back.
        let start = match first {
            0 => usize::from(is_shared),
            _ => usize::from(!mv.is_capture() || !is_taken_back),
        };
        let trade = Trade::between(line.position(start), line.position(end), branch.side());
        (trade.points() > 0 && end > *first).then_some(Self { trade, end })
    }

    /// Whether it is no more than a pawn.
    pub fn is_a_pawn(self) -> bool {
        self.trade.points() < PIECE && !self.trade.wins_a_piece()
    }

    /// What is won, in words. Far down a line, the defender has a choice of what to give.
    pub fn words(self, branch: &Branch) -> String {
        let [won, given] = self.trade.pieces();
        let pieces: i32 = won.iter().filter(|won| won.0 != Kind::Pawn).map(|won| won.1).sum();
        // A second piece that falls late has mostly been thrown in.
        let plies = if pieces > 1 { 3 } else { NAMED_PLIES };
        let is_near = self.end <= branch.first + plies && won.len() + given.len() <= 2;
        // What the rival move takes as well is no gain of this one.
        let rival_takes = branch.first == 0
            && branch.rival.as_ref().is_some_and(|rival| rival.changes_material(0));
        if is_near && (self.end <= 2 || !rival_takes) {
            self.trade.to_string()
        } else {
            "material".into()
        }
    }

    /// The gain as a fact, where no pattern explains it. `is_shown` if the moves end with it.
    pub fn fact(self, branch: &Branch, is_shown: bool) -> Fact {
        let words =
            format!("{} {}", if is_shown { "wins" } else { "goes on to win" }, self.words(branch));
        Fact::forcing(Subject::Combinations, "You can win material.", words).telling_gain()
    }
}

/// The pawns by which the `better` line ends ahead of the one that was `played`.
pub fn margin(better: &Variation, played: &Variation) -> i32 {
    let soon = better.balance() - played.balance();
    let count = |line: &Variation, plies| line.settled(plies).map(|end| end.gain_at(end.len()));
    let [later, last] = COUNTED_AT.map(|plies| {
        count(better, plies).zip(count(played, plies)).map_or(soon, |(kept, got)| kept - got)
    });
    match soon {
        // The loser's later moves are unreliable.
        PIECE.. => soon,
        1 => later.max(last),
        _ => later.min(last),
    }
}
