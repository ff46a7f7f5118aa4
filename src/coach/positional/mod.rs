//! Positional reasons: what the board shows at the end of one line, and not at the end of another.
//!
//! Nothing here searches.

mod flaw;
#[cfg(test)]
mod tests;
mod wording;

pub use flaw::{Flaw, Theme, pieces};

use super::tactics::Variation;
use crate::chess::{Color, Position};

/// The plies at which two lines are compared, each with the percentage that a difference counts
/// for. The later it arises, the less it has to do with the first move.
const HORIZONS: [(usize, i32); 4] = [(2, 100), (4, 90), (6, 80), (8, 70)];
/// A difference must still be there after this many plies, and a move after it was measured.
const LASTS_TO: usize = 8;
/// A flaw of the opponent's counts only within this many plies.
const SPARED_WITHIN: usize = 4;
/// A smaller difference is no reason, in centipawns.
const LEAST_SIZE: i32 = 80;

/// A flaw that one of two lines has, which makes the played one the worse for its first mover.
#[derive(Clone, Debug)]
pub struct Contrast {
    /// The line up to the position that shows the flaw. It is the played line if the flaw is the
    /// mover's, and the better line if it is the opponent's.
    pub line: Variation,
    /// The flaw.
    pub flaw: Flaw,
    /// Its milder form in the other line, if that has one.
    pub other: Option<Flaw>,
    /// The largest loss that it can account for, in centipawns.
    pub size: i32,
}

impl Contrast {
    /// Whether the flaw is the mover's own, and not one that the opponent was spared.
    pub fn is_allowed(&self) -> bool {
        self.flaw.side == self.line.attacker()
    }
}

/// What speaks against `played` and for `better`, which start from one position.
pub fn contrasts(played: &Variation, better: &Variation) -> Vec<Contrast> {
    let of_theme = |theme| {
        let all = HORIZONS.into_iter().rev().filter_map(|(plies, share)| {
            let found = contrast(theme, [played, better], plies)?;
            Some(Contrast { size: found.size * share / 100, ..found })
        });
        all.max_by_key(|contrast| contrast.size).filter(|contrast| contrast.size >= LEAST_SIZE)
    };
    Theme::ALL.into_iter().filter_map(of_theme).collect()
}

fn contrast(theme: Theme, lines: [&Variation; 2], plies: usize) -> Option<Contrast> {
    let mover = lines[0].attacker();
    let total = |position: &Position, side: Color| -> i32 {
        theme.flaws(position, side).iter().map(|flaw| flaw.size).sum()
    };
    let ends = |plies| Some([lines[0].settled(plies)?, lines[1].settled(plies)?]);
    let gaps = |[played, better]: &[Variation; 2]| {
        let gap = |side| total(played.end(), side) - total(better.end(), side);
        (gap(mover), -gap(!mover))
    };
    let ends_now = ends(plies).filter(|ends| ends.iter().all(|end| end.len() <= LASTS_TO))?;
    let ((own, theirs), later) = (gaps(&ends_now), gaps(&ends(LASTS_TO.max(plies + 2))?));
    let [played, better] = ends_now;
    // Where the material differs, it is the reason, or it is the price of the flaw.
    let material = better.gain_at(better.len()) - played.gain_at(played.len());
    let is_same_army = played.end().occupied().count() == better.end().occupied().count();
    if material > 1
        || theme.is_a_race() && material != 0
        || theme == Theme::Activity && !is_same_army
    {
        return None;
    }
    let (side, line, other, gap) =
        if own >= theirs { (mover, played, better, own) } else { (!mover, better, played, theirs) };
    // What the opponent is spared must follow at once, and be more than a blemish.
    let is_remote = line.len() > SPARED_WITHIN && theme != Theme::Activity;
    if side != mover
        && (is_remote
            || matches!(theme, Theme::Development | Theme::Uncastled | Theme::IsolatedPawn))
    {
        return None;
    }
    let flaws = theme.flaws(line.end(), side).into_iter();
    let flaw = flaws
        .filter(|flaw| theme.is_a_race() || is_forced(flaw, &line))
        .max_by_key(|flaw| flaw.excess(other.end()))?;
    let size = (own + theirs).min(later.0 + later.1).min(gap).min(flaw.excess(other.end()));
    Some(Contrast { other: flaw.counterpart(other.end()), line, flaw, size })
}

/// Whether the flaw is new in `line`, and no move after the first takes it on by choice.
fn is_forced(flaw: &Flaw, line: &Variation) -> bool {
    let mut plies = line.plies().iter().enumerate();
    let origin = plies.rfind(|(_, (position, _))| flaw.excess(position) > 0);
    flaw.excess(line.position(0)) > 0
        && origin.is_some_and(|(ply, (position, mv))| {
            ply == 0
                || position.side_to_move() != flaw.side
                || position.in_check()
                || mv.is_capture()
        })
}
