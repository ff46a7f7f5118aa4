//! The flaws that the end of one line has, and the end of another lacks.

use super::measures::{may_castle, pieces};
use super::{Flaw, Theme};
use crate::chess::{Color, Position};
use crate::coach::tactics::Variation;

/// The plies at which two lines are compared, each with the percentage that a difference counts
/// for. The later it arises, the less it has to do with the first move.
const HORIZONS: [(usize, i32); 4] = [(2, 100), (4, 90), (6, 70), (8, 65)];
/// A difference must still be there after this many plies, and a move after it was measured.
const LASTS_TO: usize = 8;
/// A flaw of the opponent's counts only within this many plies.
const SPARED_WITHIN: usize = 4;
/// With more quiet moves before it, a flaw has little to do with the first move.
const MOST_QUIET: usize = 2;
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

    /// Whether the flaw was there before the move, so that only the other line mends it.
    pub fn is_old(&self) -> bool {
        !self.flaw.theme.is_a_race() && self.flaw.excess(self.line.position(0)) <= 0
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
    let is_attack = matches!(theme, Theme::LostCastling | Theme::ExposedKing | Theme::Shelter);
    // Fewer pieces have fewer squares, however active they are.
    let is_uneven = theme == Theme::Passivity
        && Color::ALL.iter().any(|&side| pieces(played.end(), side) != pieces(better.end(), side));
    if material > 1
        || material < -1 && !is_attack
        || theme.is_a_race() && material != 0
        || is_uneven
    {
        return None;
    }
    let (side, line, other, gap) =
        if own >= theirs { (mover, played, better, own) } else { (!mover, better, played, theirs) };
    // What the opponent is spared must follow at once, and be more than a blemish.
    let is_minor = matches!(theme, Theme::Development | Theme::IsolatedPawn);
    if side != mover && (line.len() > SPARED_WITHIN || is_minor) {
        return None;
    }
    let flaws = theme.flaws(line.end(), side).into_iter();
    let (flaw, line) = flaws
        .filter_map(|flaw| Some((flaw, showing(&flaw, &line)?)))
        .max_by_key(|(flaw, _)| flaw.excess(other.end()))?;
    let size = (own + theirs).min(later.0 + later.1).min(gap).min(flaw.excess(other.end()));
    Some(Contrast { other: flaw.counterpart(other.end()), line, flaw, size })
}

/// The moves of `line` that show `flaw`, if it follows from the first of them.
fn showing(flaw: &Flaw, line: &Variation) -> Option<Variation> {
    let (start, theme) = (line.position(0), flaw.theme);
    let is_old = flaw.excess(start) <= 0;
    if theme.is_a_race() || is_old {
        let can_be_mended = matches!(theme, Theme::PassedPawn | Theme::KingAttack);
        let counts = theme.is_a_race() || can_be_mended && flaw.side == line.attacker();
        return (counts && line.len() <= SPARED_WITHIN).then(|| line.clone());
    }
    let origin = line.plies().iter().rposition(|(position, _)| flaw.excess(position) > 0)?;
    let (position, mv) = line.plies()[origin];
    let is_own_move = position.side_to_move() == flaw.side;
    let is_by_choice = origin > 0 && is_own_move && !position.in_check() && !mv.is_capture();
    let is_real = match theme {
        Theme::LostCastling => may_castle(start, flaw.side),
        Theme::BishopPair => origin <= 2,
        // A king that steps to another file has lost no pawn by that.
        Theme::Shelter => mv.is_castling() || mv.from() != position.king(flaw.side),
        _ => true,
    };
    let shown = line.cut((origin + 1..).find(|&ply| !line.changes_material(ply))?);
    let is_there = theme.flaws(shown.end(), flaw.side).contains(flaw);
    let shown = if is_there { shown } else { line.clone() };
    // The opponent must have had no choice at all.
    let is_spared = flaw.side != line.attacker() && theme != Theme::PassedPawn;
    let most_quiet = if is_spared { 0 } else { MOST_QUIET };
    (is_real && !is_by_choice && shown.quiet_plies() <= most_quiet).then_some(shown)
}
