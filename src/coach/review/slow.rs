//! The reasons that take longer to show: a long mate, and the material at the ends of both lines.

use super::reason::{COUNTED_AT, Candidate, Count, DECISIVE, Reason};
use super::verdict::PIECE;
use super::{Analysis, Choice, Eval};
use crate::chess::Color;
use crate::coach::tactics::{Trade, Variation};

/// The quiet moves that may come before a gain of one pawn, of two or a piece for pawns, and of more. After further
/// ones, either side could have played otherwise.
const MOST_QUIET: [usize; 3] = [3, 4, 6];
/// From this ply on, a sacrifice is only the engine's way to go on in a lost position.
const LATE: usize = 7;

impl Choice {
    /// What takes longer to show than the `forcing` reasons.
    pub(super) fn slow_reasons(&self, forcing: &[Candidate]) -> Vec<Candidate> {
        let counted: i32 = forcing.iter().map(|candidate| candidate.1).sum();
        let material = self.slow_material().filter(|slow| slow.1 > counted);
        [self.long_mate(), material].into_iter().flatten().collect()
    }

    fn long_mate(&self) -> Option<Candidate> {
        let mate = |side, with: &Analysis, without: &Analysis| {
            let moves = with.eval.mate_by(side).filter(|_| without.eval.mate_by(side).is_none())?;
            Some((Reason::LongMate(side, moves), DECISIVE))
        };
        mate(!self.mover(), &self.after, &self.before).or(mate(
            self.mover(),
            &self.before,
            &self.after,
        ))
    }

    /// The first count of the material that accounts for the loss, or else the weightiest. Its
    /// difference must last to the ends of the lines.
    fn slow_material(&self) -> Option<Candidate> {
        let (played, loss) = (self.played().line, self.loss_to_explain());
        let ends = |plies| Some([played.settled(plies)?, self.before.line.settled(plies)?]);
        let counts = Vec::from_iter((2..=COUNTED_AT[1]).step_by(2).map_while(ends));
        let last = counts.last().filter(|_| 2 * counts.len() >= COUNTED_AT[0]).map(gap)?;
        let lasting = counts.iter().enumerate().filter(|&(index, ends)| {
            let (points, least) = (gap(ends), (gap(ends) - 1).clamp(1, 3));
            // One pawn at the very end may be an accident of the line, and is no part of a piece.
            let is_whole =
                points > PIECE || last < points + PIECE && (points > 1 || index + 1 < counts.len());
            is_whole && counts[index..].iter().all(|later| gap(later) >= least)
        });
        let candidates = lasting.filter_map(|(_, ends)| self.material_at(ends));
        candidates.rev().max_by_key(|candidate| candidate.1.min(4 * loss / 5 + 1))
    }

    /// The difference at these `ends` of the move's line and the better line, if it comes by force.
    fn material_at(&self, ends: &[Variation; 2]) -> Option<Candidate> {
        let (points, count) =
            (gap(ends), self.count(ends.each_ref().map(Variation::to_last_capture)));
        let parts =
            [(&count.played, count.lost, self.mover()), (&count.better, count.won, !self.mover())];
        let is_forced =
            parts.iter().all(|&(line, trade, loser)| comes_by_force(line, trade, loser));
        let longer = [&count.played, &count.better].into_iter().max_by_key(|line| line.len())?;
        let is_sure = self.bears_out(points.max(count.lost.points()), longer);
        // What both lines win or lose must not drown the difference.
        let is_the_point = (1..=3 * points).contains(&count.lost.points().max(count.won.points()));
        let is_a_piece =
            parts.iter().any(|part| part.1.wins_a_piece() && part.1.points() == points);
        // A piece that is won far down the line without a clear lead has been sacrificed.
        let is_sacrifice = count.won.wins_a_piece()
            && count.better.len() > COUNTED_AT[0]
            && self.before.eval.centipawns(self.mover()) < Eval::CLEAR_LEAD;
        let size = self.size_of(points, is_a_piece);
        (is_forced && is_sure && is_the_point && !is_sacrifice)
            .then(|| (Reason::Material(Box::new(count)), size))
    }

    fn count(&self, [played, better]: [Variation; 2]) -> Count {
        let takes_back = played.mv(1).is_some_and(|reply| reply.to() == self.mv.to());
        let (start, mover) = (usize::from(self.takes_the_same() && !takes_back), self.mover());
        let trade = |line: &Variation, side| Trade::between(line.position(start), line.end(), side);
        let (lost, got, won) =
            (trade(&played, !mover), trade(&played, mover), trade(&better, mover));
        // Beside a lost piece, a pawn that the better line wins is no part of the reason.
        if lost.points() > PIECE && won.points() == 1 {
            return Count { played, better: better.cut(1), lost, got, won: Trade::default() };
        }
        Count { played, better, lost, got, won }
    }
}

/// Whether `loser` cannot help what `trade` costs in `line`, if that is anything.
fn comes_by_force(line: &Variation, trade: Trade, loser: Color) -> bool {
    let points = trade.points().max(if trade.wins_a_piece() { PIECE } else { 1 }).min(3);
    let is_small = !trade.wins_a_piece() && trade.points() <= PIECE;
    let is_chance = is_small && (line.len() > COUNTED_AT[1] + 2 || line.has_gambit(loser))
        || line.has_sacrifice(loser, LATE);
    trade.points() <= 0 || !is_chance && line.quiet_plies() <= MOST_QUIET[points as usize - 1]
}

/// The pawns by which the second line ends ahead of the first.
fn gap([played, better]: &[Variation; 2]) -> i32 {
    better.gain_at(better.len()) - played.gain_at(played.len())
}
