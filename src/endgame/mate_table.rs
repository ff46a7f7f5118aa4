//! The distances to mate or to zeroing in the endings of three and four men without pawns.

use super::ending::{Ending, Metric, Placement};
use super::retrograde::Retrograde;
use crate::chess::{Color, Position, Square};

/// One side's wins in one ending. It grows a move at a time, and is right about all that it holds.
pub struct MateTable {
    ending: Ending,
    metric: Metric,
    /// With the loser to move: for each placement and each square of the loser's king, the plies
    /// plus one, or else 0. The winner's distances follow from these, which halves the memory.
    distances: Vec<[u8; 64]>,
    /// Every loss in fewer plies than this is known.
    plies: u8,
    /// This is dropped once the table is complete.
    analysis: Option<Retrograde>,
}

impl MateTable {
    /// A table that holds only what the metric gives for free.
    pub fn new(ending: Ending, metric: Metric) -> Self {
        let distances = bytemuck::zeroed_vec(ending.placements());
        let analysis = Some(Retrograde::new(ending));
        let mut table = Self { ending, metric, distances, plies: 0, analysis };
        for _ in 0..metric.grace / 2 {
            table.find_wins(ending.after_capture());
        }
        table
    }

    /// The memory that a complete table of `ending` takes.
    pub fn bytes_for(ending: Ending) -> usize {
        ending.placements() * 64
    }

    pub fn bytes(&self) -> usize {
        Self::bytes_for(self.ending)
    }

    /// Whether this is a table of `ending`, or of one that a capture turns into it.
    pub fn covers(&self, ending: Ending, metric: Metric) -> bool {
        self.metric == metric && self.ending.includes(ending)
    }

    pub fn is_complete(&self) -> bool {
        self.analysis.is_none()
    }

    /// Adds the wins that take one move more, in some milliseconds.
    pub fn extend(&mut self) {
        if self.find_wins(self.ending) {
            self.plies += 2;
        } else {
            self.analysis = None;
        }
    }

    /// Notes the next losses in `part` of the ending, and returns whether new wins lead to them.
    fn find_wins(&mut self, part: Ending) -> bool {
        let Some(analysis) = &mut self.analysis else { return false };
        analysis.find_losses(part, |index, kings| {
            kings.into_iter().for_each(|king| self.distances[index][king] = self.plies + 1);
        });
        analysis.find_wins(part)
    }

    /// The plies that the loser can hold out, if it is to move and has its king on `king`.
    pub(super) fn plies_to_loss(&self, men: Placement, king: Square) -> Option<usize> {
        let (index, symmetry) = men.locate();
        usize::from(self.distances[index][symmetry.apply(king)]).checked_sub(1)
    }
}

/// The tables for the ending on the board, as far as they have been computed.
pub struct MateTables<'a> {
    pub tables: Vec<&'a MateTable>,
    /// Whether all that the position needs are there, and complete.
    pub are_complete: bool,
}

impl MateTables<'_> {
    /// The plies that `winner` needs, if it is known to win. They are odd if it is to move.
    pub(super) fn plies(
        &self,
        position: &Position,
        winner: Color,
        metric: Metric,
    ) -> Option<usize> {
        if position.side_to_move() != winner {
            return self.plies_to_loss(position, metric);
        }
        let after = successors(position).filter_map(|next| self.plies_to_loss(&next, metric));
        after.min().map(|plies| plies + 1)
    }

    /// The plies that the mover can hold out, if it is known to lose. Where there is no table of the
    /// distance to zeroing, the mate stands in for it.
    pub(super) fn plies_to_loss(&self, position: &Position, metric: Metric) -> Option<usize> {
        let loser = position.side_to_move();
        let (ending, men) = Ending::of(position, !loser)?;
        let find = |metric| self.tables.iter().find(|table| table.covers(ending, metric));
        let Some(table) = find(metric).or_else(|| find(Metric::MATE)) else {
            // A lone knight or bishop forces nothing, but it may be handed a mate in one.
            return position.is_checkmate().then_some(0);
        };
        table.plies_to_loss(men, position.king(loser))
    }
}

/// The positions after each legal move.
pub(super) fn successors(position: &Position) -> impl Iterator<Item = Position> {
    position.legal_moves().into_iter().map(|mv| position.play(mv))
}
