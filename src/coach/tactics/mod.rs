//! Tactics: what an engine's line wins by force, and the motifs by which it does so.
//!
//! Nothing here searches. Every claim is read off the board along the line that it is given.

mod board;
mod lines;
mod material;
mod motif;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod variation;
mod wording;

pub use board::{Placed, XRay, targets};
pub use lines::pins;
pub use material::Trade;
pub use motif::{Motif, trapped};
pub use variation::Variation;
pub use wording::{English, Spelling, number};

use crate::chess::Kind;

/// The most motifs that are named in one tactic.
const MOST_MOTIFS: usize = 2;

/// A line that mates or wins material.
#[derive(Clone, Debug)]
pub struct Tactic {
    /// The moves, up to the mate or the last capture.
    pub line: Variation,
    /// What they achieve.
    pub payoff: Payoff,
    /// The motifs, each with the ply of its move.
    pub motifs: Vec<(usize, Motif)>,
}

/// What a tactic achieves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Payoff {
    /// The attacker mates.
    Mate {
        /// The attacker's moves.
        moves: usize,
        /// Whether it is a back-rank mate.
        back_rank: bool,
    },
    /// The attacker wins material.
    Material(Trade),
}

impl Tactic {
    /// The mate that ends `line`, if the attacker gives one. The caller must know it to be forced.
    pub fn mate(line: &Variation) -> Option<Self> {
        let is_mate = line.end().is_checkmate() && line.end().side_to_move() != line.attacker();
        is_mate.then(|| Self {
            line: line.clone(),
            payoff: Payoff::Mate {
                moves: line.len().div_ceil(2),
                back_rank: motif::is_back_rank_mate(line.end()),
            },
            motifs: Vec::from_iter(motif::of_mate(line).into_iter().take(MOST_MOTIFS)),
        })
    }

    /// The start of `line` that wins material, if there is one.
    pub fn gain(line: &Variation) -> Option<Self> {
        line.winning_part().map(Self::along)
    }

    /// All of `line`, with whatever it wins or loses.
    pub fn along(line: Variation) -> Self {
        let trade = Trade::between(line.position(0), line.end(), line.attacker());
        let motifs = Vec::from_iter(motif::of_gain(&line).into_iter().take(MOST_MOTIFS));
        Self { line, payoff: Payoff::Material(trade), motifs }
    }

    /// The material that it wins, in pawns. A mate outweighs any.
    pub fn points(&self) -> i32 {
        self.trade().map_or(material::worth(Kind::King), Trade::points)
    }

    /// What it wins, unless it mates.
    pub fn trade(&self) -> Option<Trade> {
        match self.payoff {
            Payoff::Material(trade) => Some(trade),
            Payoff::Mate { .. } => None,
        }
    }

    /// Whether it mates.
    pub fn is_mate(&self) -> bool {
        self.trade().is_none()
    }

    /// Whether there is more to it than taking a piece.
    pub fn has_pattern(&self) -> bool {
        !self.motifs.is_empty() && self.hanging().is_none()
    }

    /// The piece that is taken, if the tactic is just that one move.
    pub fn only_capture(&self) -> Option<Placed> {
        let [(position, mv)] = self.line.plies() else { return None };
        mv.is_capture().then(|| Placed::at(position, mv.victim_square()))
    }

    /// The piece that the first move takes for nothing, if that is the idea.
    pub fn hanging(&self) -> Option<Placed> {
        match self.motifs[..] {
            [(_, Motif::Hanging(piece))] => Some(piece),
            _ => None,
        }
    }
}
