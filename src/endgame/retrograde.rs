//! Retrograde analysis of one ending without pawns: mates first, then what leads to them.
//!
//! White is the side that wins. The 64 places of Black's king are worked on at once, as a bitboard.

use super::ending::{Ending, Placement};
use super::neighbours;
use crate::chess::{Bitboard, Color, Piece, Square, attacks};

/// An analysis in progress. For each placement it holds sets of squares for Black's king.
pub struct Retrograde {
    ending: Ending,
    /// With White to move: Black is not in check, and no win has been found.
    safe: Vec<Bitboard>,
    /// With Black to move: the position is legal and no stalemate, and no loss has been found.
    undecided: Vec<Bitboard>,
    /// With Black to move: a loss has been found.
    lost: Vec<Bitboard>,
}

impl Retrograde {
    /// An analysis that has found nothing yet.
    pub fn new(ending: Ending) -> Self {
        let nothing = vec![Bitboard::EMPTY; ending.placements()];
        let mut this =
            Self { ending, safe: nothing.clone(), undecided: nothing.clone(), lost: nothing };
        let placements = || (0..ending.placements()).map(Placement::from_index).enumerate();
        let is_possible = |(_, men): &(usize, Placement)| {
            men.occupied().count() == 2 + u32::from(men.second.is_some())
        };
        for (index, men) in placements().filter(is_possible) {
            this.safe[index] = !this.attacked(men);
        }
        for (index, men) in placements().filter(is_possible) {
            this.undecided[index] = this.legal(men) & (this.escapes(men) | !this.safe[index]);
        }
        this
    }

    /// Finds the positions in which every move of Black's leads to a win that is already known.
    /// `part` is the ending, or what a capture leaves of it.
    pub fn find_losses(&mut self, part: Ending, mut found: impl FnMut(usize, Bitboard)) {
        for index in 0..part.placements() {
            if self.undecided[index].any() {
                let new = self.undecided[index] & !self.escapes(Placement::from_index(index));
                self.undecided[index] ^= new;
                self.lost[index] |= new;
                found(index, new);
            }
        }
    }

    /// Finds the positions in which a move of White's leads to a loss that is already known.
    /// Returns whether there were any.
    pub fn find_wins(&mut self, part: Ending) -> bool {
        let mut found = Bitboard::EMPTY;
        for index in 0..part.placements() {
            let men = Placement::from_index(index);
            let open = self.safe[index] & !men.occupied();
            if open.any() {
                let new = open & self.wins(men);
                self.safe[index] ^= new;
                found |= new;
            }
        }
        found.any()
    }

    /// The second piece and its square, if it is on the board and belongs to `owner`.
    #[inline(always)]
    fn second(&self, men: Placement, owner: Color) -> Option<(Piece, Square)> {
        self.ending.second.filter(|piece| piece.color() == owner).zip(men.second)
    }

    fn attacked(&self, men: Placement) -> Bitboard {
        let reach = |(piece, square)| attacks::of(piece, square, men.occupied());
        attacks::king(men.king)
            | reach((Piece::new(Color::White, self.ending.first), men.first))
            | self.second(men, Color::White).map_or(Bitboard::EMPTY, reach)
    }

    /// Where Black's king can stand with Black to move, so that White is not in check.
    fn legal(&self, men: Placement) -> Bitboard {
        let free = !men.occupied() & !attacks::king(men.king);
        match self.second(men, Color::Black) {
            Some((piece, from)) if attacks::of(piece, from, men.occupied()).contains(men.king) => {
                free & attacks::between(from, men.king)
            }
            _ => free,
        }
    }

    /// Where Black's king can stand for Black to have a move that is not known to lose. Taking a
    /// piece is always such a move.
    #[inline(always)]
    fn escapes(&self, men: Placement) -> Bitboard {
        let safe = self.safe[men.index()];
        let Some((piece, from)) = self.second(men, Color::Black) else { return neighbours(safe) };
        let mut escapes = neighbours(safe & !from.bit());
        for to in attacks::of(piece, from, men.occupied()) & !men.king.bit() {
            let after = Placement { second: Some(to), ..men };
            let safe = if to == men.first { Bitboard::FULL } else { self.safe[after.index()] };
            escapes |= safe & !attacks::between(from, to) & !to.bit();
        }
        escapes
    }

    /// Where Black's king can stand for White to have a move that is known to win. A move onto one
    /// of White's own men gives a placement that is never lost.
    #[inline(always)]
    fn wins(&self, men: Placement) -> Bitboard {
        let victim = self.second(men, Color::Black).map(|(_, square)| square);
        let second_after = |to| if victim == Some(to) { None } else { men.second };
        let mut wins = Bitboard::EMPTY;
        for to in attacks::king(men.king) {
            wins |= Placement { king: to, second: second_after(to), ..men }.read(&self.lost);
        }
        let first = Piece::new(Color::White, self.ending.first);
        for to in attacks::of(first, men.first, men.occupied()) {
            let after = Placement { first: to, second: second_after(to), ..men };
            wins |= self.lost[after.index()] & !attacks::between(men.first, to);
        }
        if let Some((piece, from)) = self.second(men, Color::White) {
            for to in attacks::of(piece, from, men.occupied()) {
                let after = Placement { second: Some(to), ..men };
                wins |= self.lost[after.index()] & !attacks::between(from, to);
            }
        }
        wins
    }
}
