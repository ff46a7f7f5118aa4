//! Retrograde analysis of one ending without pawns: mates first, then what leads to them.
//!
//! White is the stronger side. The 64 places of Black's king are worked on at once, as a bitboard.

use super::neighbours;
use crate::chess::{Bitboard, Color, Kind, Piece, Square, attacks};

/// The second piece is on one of the squares, or has been taken.
const SECOND_PLACES: usize = 65;
/// The board is flipped so that White's king is on one of the 16 squares from a1 to d4.
pub const PLACEMENTS: usize = 16 * 64 * SECOND_PLACES;

/// The pieces besides the kings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ending {
    /// White's best piece.
    pub first: Kind,
    pub second: Option<Piece>,
}

/// The squares of all men but Black's king.
#[derive(Clone, Copy)]
pub struct Placement {
    pub king: Square,
    pub first: Square,
    pub second: Option<Square>,
}

impl Placement {
    fn from_index(index: usize) -> Self {
        let (rest, second) = (index / SECOND_PLACES, index % SECOND_PLACES);
        let king = Square::new((rest / 64 % 4) as u8, (rest / 256) as u8);
        Self { king, first: Square::ALL[rest % 64], second: Square::ALL.get(second).copied() }
    }

    /// The bits of a square's number to flip, so that White's king is within a1 to d4.
    #[inline(always)]
    pub fn flip(self) -> usize {
        usize::from(self.king.file() / 4 * 7 + self.king.rank() / 4 * 56)
    }

    /// The number of the placement once it is flipped.
    #[inline(always)]
    pub fn index(self) -> usize {
        let flipped = |square: Square| square as usize ^ self.flip();
        let king = flipped(self.king) / 8 * 4 + flipped(self.king) % 8;
        (king * 64 + flipped(self.first)) * SECOND_PLACES + self.second.map_or(64, flipped)
    }

    #[inline(always)]
    fn occupied(self) -> Bitboard {
        self.king.bit() | self.first.bit() | self.second.map_or(Bitboard::EMPTY, Square::bit)
    }

    /// The placement's entry in `sets`, flipped back.
    #[inline(always)]
    fn read(self, sets: &[Bitboard]) -> Bitboard {
        let set = sets[self.index()].0;
        let set = if self.flip() & 7 == 0 { set } else { set.reverse_bits().swap_bytes() };
        Bitboard(if self.flip() < 56 { set } else { set.swap_bytes() })
    }
}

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
        let nothing = vec![Bitboard::EMPTY; PLACEMENTS];
        let mut this =
            Self { ending, safe: nothing.clone(), undecided: nothing.clone(), lost: nothing };
        let placements = || (0..PLACEMENTS).map(Placement::from_index).enumerate();
        let is_possible = |(_, men): &(usize, Placement)| match (men.second, ending.second) {
            (None, _) => men.king != men.first,
            (Some(_), piece) => piece.is_some() && men.occupied().count() == 3,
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
    pub fn find_losses(&mut self, mut found: impl FnMut(usize, Bitboard)) {
        for index in 0..PLACEMENTS {
            if self.undecided[index].any() {
                let new = self.undecided[index] & !self.escapes(Placement::from_index(index));
                self.undecided[index] ^= new;
                self.lost[index] |= new;
                found(index, new);
            }
        }
    }

    /// Finds the positions in which a move of White's leads to a loss that is already known.
    pub fn find_wins(&mut self, mut found: impl FnMut(usize, Bitboard)) {
        for index in 0..PLACEMENTS {
            let men = Placement::from_index(index);
            let open = self.safe[index] & !men.occupied();
            if open.any() {
                let new = open & self.wins(men);
                self.safe[index] ^= new;
                found(index, new);
            }
        }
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
