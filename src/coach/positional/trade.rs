//! Trades that lead to an ending.

use super::measures::{is_behind, is_ending, is_pawn_ending, pieces};
use crate::chess::{Color, Kind, Position};
use crate::coach::tactics::Variation;

/// A trade is over within this many plies, of which only one after the first may be quiet.
const LONGEST_TRADE: usize = 7;
/// The other line must keep the pieces for this many plies.
const KEPT_TO: usize = 6;
/// Without queens, this much in pieces is an ending: two rooks and two minor pieces.
const QUEENLESS_PIECES: u32 = 16;

/// A trade of pieces that leaves an ending, or of queens that suits the side with more material.
#[derive(Clone, Debug)]
pub struct Ending {
    /// The moves, up to the capture that ends the trade.
    pub line: Variation,
}

impl Ending {
    /// The trade that `line` begins with, if `other` keeps those pieces and about as many pawns.
    /// `loser` is the side that it harms.
    pub fn of(line: &Variation, other: &Variation, loser: Color) -> Option<Self> {
        let (start, kept) = (line.position(0), other.position(KEPT_TO));
        let gain = |line: &Variation| line.settled(KEPT_TO).map(|end| end.gain_at(end.len()));
        let (own, rival) = (gain(line)?, gain(other)?);
        let is_over = |part: &Variation| {
            Color::ALL.iter().all(|&side| pieces(part.end(), side) < pieces(start, side))
                && part.gain_at(part.len()).abs_diff(own) <= 1
        };
        let trade =
            (2..=LONGEST_TRADE.min(line.len())).map(|plies| line.cut(plies)).find(is_over)?;
        let end = trade.end();
        let is_simpler = match has_queens(start) {
            true => {
                has_queens(kept) && (most_pieces(end) <= QUEENLESS_PIECES || is_behind(end, loser))
            }
            false => is_ending(end) && most_pieces(kept) > most_pieces(end),
        };
        let is_even = own.abs_diff(rival) <= 2;
        let is_forced =
            trade.quiet_plies() <= usize::from(has_queens(start) || is_pawn_ending(end));
        (is_simpler && is_even && is_forced && end.by_kind(Kind::Queen).is_empty())
            .then_some(Self { line: trade })
    }

    /// Whether only kings and pawns are left.
    pub fn is_of_pawns(&self) -> bool {
        is_pawn_ending(self.line.end())
    }

    /// Whether the queens are among the pieces that go.
    pub fn trades_queens(&self) -> bool {
        has_queens(self.line.position(0))
    }

    /// The largest loss of `loser`'s that it can account for, in centipawns. The less is left, the less can
    /// change the result.
    pub fn size(&self, loser: Color) -> i32 {
        match (self.is_of_pawns(), self.trades_queens(), is_ending(self.line.end())) {
            (true, ..) | (_, true, true) => 500,
            (_, true, false) if is_behind(self.line.end(), loser) => 350,
            (_, true, false) => 280,
            (_, false, _) => 260,
        }
    }
}

fn has_queens(position: &Position) -> bool {
    Color::ALL.iter().all(|&side| position.pieces(side, Kind::Queen).any())
}

fn most_pieces(position: &Position) -> u32 {
    pieces(position, Color::White).max(pieces(position, Color::Black))
}
