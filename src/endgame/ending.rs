//! The endings that have tables, and the numbers of their positions.
//!
//! A table holds the wins of one side, which is called White here.

use crate::chess::{Bitboard, Color, Kind, Piece, Position, Square};

/// The board is turned so that White's king is on one of these squares, within a1, d1 and d4.
const KING_SQUARES: [usize; 10] = [0, 1, 9, 2, 10, 18, 3, 11, 19, 27];
/// The placements of White's king and best piece.
const PAIRS: usize = KING_SQUARES.len() * 64;

/// What a table counts: the plies to mate, of which up to `grace` after a capture are free.
///
/// So with `n` plies left by the fifty-move rule, a side can mate within `n + grace` if its distance
/// is at most `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Metric {
    /// An even number.
    pub(super) grace: usize,
}

impl Metric {
    /// Distance to mate (DTM).
    pub(super) const MATE: Self = Self { grace: 0 };
    /// Distance to zeroing (DTZ): to the mate or to a winning capture. No mate after one takes longer
    /// than the rook's 16 moves.
    pub(super) const ZEROING: Self = Self { grace: 32 };
}

/// The pieces besides the kings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// White's best piece.
    pub(super) first: Kind,
    pub(super) second: Option<Piece>,
}

impl Ending {
    /// The ending of a position with one or two pieces as `winner` sees it, and its men's squares.
    pub(super) fn of(position: &Position, winner: Color) -> Option<(Self, Placement)> {
        let pieces = position.occupied() & !position.by_kind(Kind::King);
        if pieces.count() > 2 || (position.by_kind(Kind::Pawn) | position.castling_rooks()).any() {
            return None;
        }
        let own = pieces & position.by_color(winner);
        let first = own.into_iter().max_by_key(|&square| position.piece_on(square).kind())?;
        let second = (pieces ^ first.bit()).first();
        let as_if_white_won = |piece: Piece| {
            Piece::new(Color::ALL[usize::from(piece.color() != winner)], piece.kind())
        };
        let ending = Self {
            first: position.piece_on(first).kind(),
            second: second.map(|square| as_if_white_won(position.piece_on(square))),
        };
        Some((ending, Placement { king: position.king(winner), first, second }))
    }

    /// The ending as each side sees it that can force a mate, the stronger side first. There is none
    /// if the ending is too large, too easy or even.
    pub fn all_of(position: &Position) -> Vec<Self> {
        let sides = Color::ALL.into_iter().filter_map(|winner| Self::of(position, winner));
        let mut endings = Vec::from_iter(sides.map(|side| side.0).filter(|side| side.is_hard()));
        endings.sort_by_key(|ending| std::cmp::Reverse(ending.first));
        endings
    }

    fn is_hard(self) -> bool {
        match self.first {
            Kind::Queen | Kind::Rook => self
                .second
                .is_none_or(|piece| piece.color() == Color::Black && piece.kind() != self.first),
            first => first == Kind::Bishop && self.second.is_some() && !self.has_victim(),
        }
    }

    /// Whether Black has a piece. If it has none, only the mate ends the count.
    pub(super) fn has_victim(self) -> bool {
        self.second.is_some_and(|piece| piece.color() == Color::Black)
    }

    /// Whether `other` is this ending, or what is left of it without the second piece.
    pub(super) fn includes(self, other: Self) -> bool {
        other == self || other == self.after_capture()
    }

    pub(super) fn after_capture(self) -> Self {
        Self { second: None, ..self }
    }

    /// How many placements there are. Those without the second piece come first.
    pub(super) fn placements(self) -> usize {
        PAIRS * self.second.map_or(1, |_| 65)
    }
}

/// The squares of all men but Black's king.
#[derive(Clone, Copy)]
pub struct Placement {
    pub king: Square,
    pub first: Square,
    pub second: Option<Square>,
}

impl Placement {
    #[inline(always)]
    pub fn from_index(index: usize) -> Self {
        Self {
            king: Square::ALL[KING_SQUARES[index % PAIRS / 64]],
            first: Square::ALL[index % 64],
            second: (index / PAIRS).checked_sub(1).map(|square| Square::ALL[square]),
        }
    }

    /// The number of a placement whose king is on one of [`KING_SQUARES`].
    #[inline(always)]
    pub fn index(self) -> usize {
        let (file, rank) = (usize::from(self.king.file()), usize::from(self.king.rank()));
        let king = file * (file + 1) / 2 + rank;
        let second = self.second.map_or(0, |square| square as usize + 1);
        second * PAIRS + king * 64 + self.first as usize
    }

    /// The number of any placement, and the symmetry that turns the board to match it.
    #[inline(always)]
    pub fn locate(self) -> (usize, Symmetry) {
        let symmetry = Symmetry::of(self.king);
        let (king, first) = (symmetry.apply(self.king), symmetry.apply(self.first));
        let second = self.second.map(|square| symmetry.apply(square));
        (Self { king, first, second }.index(), symmetry)
    }

    #[inline(always)]
    pub fn occupied(self) -> Bitboard {
        self.king.bit() | self.first.bit() | self.second.map_or(Bitboard::EMPTY, Square::bit)
    }

    /// The entry of any placement in `sets`, turned back.
    #[inline(always)]
    pub fn read(self, sets: &[Bitboard]) -> Bitboard {
        let (index, symmetry) = self.locate();
        symmetry.undo(sets[index])
    }
}

/// One of the eight ways to turn and mirror the board.
#[derive(Clone, Copy)]
pub struct Symmetry {
    /// The bits of a square's number to flip.
    flip: usize,
    /// Whether files and ranks then change places.
    is_transposed: bool,
}

impl Symmetry {
    /// The one that brings `king` to one of [`KING_SQUARES`].
    #[inline(always)]
    fn of(king: Square) -> Self {
        let flip = usize::from(king.file() / 4 * 7 + king.rank() / 4 * 56);
        let flipped = king as usize ^ flip;
        Self { flip, is_transposed: flipped / 8 > flipped % 8 }
    }

    #[inline(always)]
    pub fn apply(self, square: Square) -> Square {
        let flipped = square as usize ^ self.flip;
        Square::ALL[if self.is_transposed { flipped % 8 * 8 + flipped / 8 } else { flipped }]
    }

    #[inline(always)]
    fn undo(self, Bitboard(mut set): Bitboard) -> Bitboard {
        if self.is_transposed {
            // Blocks of four, two and one squares change places across the long diagonal.
            for (shift, mask) in
                [(28, 0xF0F0_F0F0), (14, 0xCCCC_0000_CCCC), (7, 0x00AA_00AA_00AA_00AA)]
            {
                let differing = (set ^ set >> shift) & mask;
                set ^= differing | differing << shift;
            }
        }
        let set = if self.flip & 7 == 0 { set } else { set.reverse_bits().swap_bytes() };
        Bitboard(if self.flip < 56 { set } else { set.swap_bytes() })
    }
}
