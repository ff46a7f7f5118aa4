//! A move in 16 bits, and its coordinate spelling.

use std::{fmt, num::NonZeroU16};

use arrayvec::ArrayVec;

use super::{Kind, Square, Wing};

/// Room for the moves of any position, even one from a board editor.
///
/// A piece has at most 27 moves, and a square can be entered from at most 16 others. So `n` pieces
/// have at most `min(27n, 16(64 - n))` moves, which never passes 640. Promotions add fewer than 72.
pub const MAX_MOVES: usize = 720;

/// The moves of one position, on the stack.
pub type MoveList = ArrayVec<Move, MAX_MOVES>;

/// How castling is spelled in coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CastlingStyle {
    /// `e1g1`, as in standard chess. If the king does not start on the e-file, it is written as
    /// taking its rook.
    #[default]
    TwoSquares,
    /// `e1h1`, as in Chess960.
    KingTakesRook,
    /// `O-O` and `O-O-O`.
    Letters,
}

/// A move. Castling is held as the king moving to its own rook's square.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU16);

// The top four bits. A promotion keeps its piece in the lower two of them.
const FLAGS: u16 = 0xF000;
const CAPTURE: u16 = 0x4000;
const PROMOTION: u16 = 0x8000;

impl Move {
    pub(crate) const PLAIN: u16 = 0;
    pub(crate) const CASTLING: u16 = 0x1000;
    pub(crate) const CAPTURE: u16 = CAPTURE;
    pub(crate) const EN_PASSANT: u16 = CAPTURE | 0x1000;

    #[inline(always)]
    pub(crate) const fn new(from: Square, to: Square, flags: u16) -> Self {
        // The marker bit makes every move non-zero, so `Option<Move>` fits in 16 bits and no test
        // is needed here.
        let marker = if flags & PROMOTION == 0 { 0x2000 } else { 0 };
        match NonZeroU16::new(from as u16 | (to as u16) << 6 | flags | marker) {
            Some(bits) => Self(bits),
            None => unreachable!(),
        }
    }

    /// The flags of a promotion to `kind`, to be joined with `CAPTURE` if it takes.
    #[inline(always)]
    pub(crate) const fn promoting(kind: Kind) -> u16 {
        PROMOTION | (kind as u16 - 1) << 12
    }

    /// Reads any 16 bits as a move. Use it only if `Position::is_legal` accepts it.
    #[inline(always)]
    pub(crate) fn from_bits(bits: u16) -> Option<Self> {
        NonZeroU16::new(bits).map(Self)
    }

    #[inline(always)]
    pub(crate) const fn bits(self) -> u16 {
        self.0.get()
    }

    /// Whether the move has exactly these flags.
    #[inline(always)]
    pub(crate) const fn has_flags(self, flags: u16) -> bool {
        self.bits() & FLAGS == Self::new(Square::A1, Square::A1, flags).bits()
    }

    /// The square that the piece leaves.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::from_index(self.bits() as u8)
    }

    /// The square that the piece goes to; in castling, the square that the rook stands on.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::from_index((self.bits() >> 6) as u8)
    }

    /// What a pawn becomes, if this is a promotion.
    #[inline(always)]
    pub const fn promotion(self) -> Option<Kind> {
        if self.bits() & PROMOTION == 0 {
            return None;
        }
        Some(Kind::ALL[1 + (self.bits() >> 12 & 3) as usize])
    }

    /// Whether the move takes a piece, en passant included.
    #[inline(always)]
    pub const fn is_capture(self) -> bool {
        self.bits() & CAPTURE != 0
    }

    /// Whether the move takes en passant.
    #[inline(always)]
    pub const fn is_en_passant(self) -> bool {
        self.has_flags(Self::EN_PASSANT)
    }

    /// Whether the move castles.
    #[inline(always)]
    pub const fn is_castling(self) -> bool {
        self.has_flags(Self::CASTLING)
    }

    /// Whether the move is noisy (tactical): it captures, or promotes to a queen.
    #[inline(always)]
    pub(crate) const fn is_noisy(self) -> bool {
        self.is_capture() || self.has_flags(Self::promoting(Kind::Queen))
    }

    /// The square that a captured piece stands on, which differs from `to` only en passant.
    #[inline(always)]
    pub(crate) const fn victim_square(self) -> Square {
        Square::from_index(self.to() as u8 ^ if self.is_en_passant() { 8 } else { 0 })
    }

    /// The wing that a castling move goes to.
    #[inline(always)]
    pub const fn wing(self) -> Wing {
        Wing::of(self.from(), self.to())
    }

    /// Where the king and the rook end a castling move.
    #[inline(always)]
    pub const fn castling_targets(self) -> (Square, Square) {
        let (king, rook) = match self.wing() {
            Wing::King => (6, 5),
            Wing::Queen => (2, 3),
        };
        (Square::new(king, self.from().rank()), Square::new(rook, self.from().rank()))
    }

    /// The move in coordinates, such as `e2e4` or `a7a8q`.
    pub fn uci(self, style: CastlingStyle) -> String {
        let (from, mut to) = (self.from(), self.to());
        match style {
            CastlingStyle::Letters if self.is_castling() => return self.wing().letters().into(),
            CastlingStyle::TwoSquares if self.is_castling() && from.file() == 4 => {
                to = self.castling_targets().0;
            }
            _ => {}
        }
        let mut text = format!("{from}{to}");
        text.extend(self.promotion().map(|kind| kind.letter().to_ascii_lowercase()));
        text
    }
}

/// Coordinates as in standard UCI. To read a move, use
/// [`Position::parse_move`](super::Position::parse_move).
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.uci(CastlingStyle::TwoSquares))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.uci(CastlingStyle::KingTakesRook))
    }
}
