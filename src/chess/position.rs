//! A position, and what can be asked of it.

use std::fmt;

use super::zobrist::Keys;
use super::{Bitboard, Color, Kind, Piece, Square, attacks};

/// The squares that the opponent attacks. Its sliders see through the mover's king.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Threats {
    pub by_pawns: Bitboard,
    /// By pawns, knights and bishops.
    pub by_minors: Bitboard,
    /// By pawns, knights, bishops and rooks.
    pub by_rooks: Bitboard,
    pub all: Bitboard,
}

/// A position that the rules can be applied to. It is checked once, when it is built.
///
/// Playing a move gives a new position, so nothing is ever taken back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Position {
    pub(super) kinds: [Bitboard; 6],
    pub(super) colors: [Bitboard; 2],
    pub(super) board: [Option<Piece>; 64],
    pub(super) side: Color,
    /// The rooks that may still castle.
    pub(super) castling_rooks: Bitboard,
    /// Set only when the capture is legal, as the rule on repetition requires.
    pub(super) en_passant: Option<Square>,
    pub(super) halfmove_clock: u16,
    pub(super) fullmove_number: u32,
    pub(super) keys: Keys,
    pub(super) checkers: Bitboard,
    /// The mover's pieces that shield their king from a slider.
    pub(super) pinned: Bitboard,
    pub(super) threats: Threats,
}

impl Position {
    /// The side whose turn it is.
    #[inline(always)]
    pub fn side_to_move(&self) -> Color {
        self.side
    }

    /// The piece on a square.
    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board[square]
    }

    /// The piece on a square that is known to hold one, such as the one that a legal move leaves.
    #[inline(always)]
    pub(crate) fn piece_on(&self, square: Square) -> Piece {
        debug_assert!(self.board[square].is_some());
        self.board[square].unwrap_or(Piece::BlackKing)
    }

    /// The squares of one side's pieces of one kind.
    #[inline(always)]
    pub fn pieces(&self, color: Color, kind: Kind) -> Bitboard {
        self.colors[color] & self.kinds[kind]
    }

    /// The squares of one side's pieces.
    #[inline(always)]
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.colors[color]
    }

    /// The squares of both sides' pieces of one kind.
    #[inline(always)]
    pub fn by_kind(&self, kind: Kind) -> Bitboard {
        self.kinds[kind]
    }

    /// The squares of all pieces.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.colors[0] | self.colors[1]
    }

    /// The square of a side's king.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        self.pieces(color, Kind::King).lowest()
    }

    /// The square on which a capture en passant is legal now.
    #[inline(always)]
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// The rooks of both sides that may still castle.
    #[inline(always)]
    pub fn castling_rooks(&self) -> Bitboard {
        self.castling_rooks
    }

    /// The plies since the last capture or pawn move.
    #[inline(always)]
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock.into()
    }

    /// The number of the move, from 1.
    #[inline(always)]
    pub fn fullmove_number(&self) -> u32 {
        self.fullmove_number
    }

    /// A hash that is equal for positions that the rule on repetition counts as the same.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.keys.whole
    }

    #[inline(always)]
    pub(crate) fn keys(&self) -> &Keys {
        &self.keys
    }

    /// The pieces that give check.
    #[inline(always)]
    pub fn checkers(&self) -> Bitboard {
        self.checkers
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.checkers.any()
    }

    /// For each kind, the squares from which a piece of the mover's would give check.
    #[inline(always)]
    pub(crate) fn check_squares(&self) -> [Bitboard; 6] {
        let (them, occupied) = (!self.side_to_move(), self.occupied());
        let king = self.king(them);
        let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
        let (pawn, knight) = (attacks::pawn(them, king), attacks::knight(king));
        [pawn, knight, diagonal, straight, diagonal | straight, Bitboard::EMPTY]
    }

    #[inline(always)]
    pub(crate) fn threats(&self) -> &Threats {
        &self.threats
    }

    /// Bishops and queens.
    #[inline(always)]
    pub(crate) fn diagonal_sliders(&self) -> Bitboard {
        self.kinds[Kind::Bishop] | self.kinds[Kind::Queen]
    }

    /// Rooks and queens.
    #[inline(always)]
    pub(crate) fn straight_sliders(&self) -> Bitboard {
        self.kinds[Kind::Rook] | self.kinds[Kind::Queen]
    }

    /// The pieces of both sides that attack `square` when only `occupied` blocks the way.
    #[inline(always)]
    pub fn attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        attacks::pawn(Color::White, square) & self.pieces(Color::Black, Kind::Pawn)
            | attacks::pawn(Color::Black, square) & self.pieces(Color::White, Kind::Pawn)
            | attacks::knight(square) & self.kinds[Kind::Knight]
            | attacks::king(square) & self.kinds[Kind::King]
            | attacks::bishop(square, occupied) & self.diagonal_sliders()
            | attacks::rook(square, occupied) & self.straight_sliders()
    }

    /// Whether no mate is possible: there is one minor piece at most, or bishops of one colour.
    #[inline(always)]
    pub fn has_insufficient_material(&self) -> bool {
        let (knights, bishops) = (self.kinds[Kind::Knight], self.kinds[Kind::Bishop]);
        let one_color =
            (bishops & Bitboard::DARK).is_empty() || (bishops & !Bitboard::DARK).is_empty();
        (self.kinds[Kind::Pawn] | self.straight_sliders()).is_empty()
            && (!(knights | bishops).has_several() || knights.is_empty() && one_color)
    }

    /// Whether the side to move is mated.
    #[inline]
    pub fn is_checkmate(&self) -> bool {
        self.in_check() && self.count_legal_moves() == 0
    }
}

/// A diagram in letters, with White at the bottom.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in (0..8).rev() {
            write!(f, "{} ", rank + 1)?;
            for square in Bitboard::rank(rank) {
                write!(f, " {}", self.board[square].map_or('.', Piece::letter))?;
            }
            writeln!(f)?;
        }
        write!(f, "   a b c d e f g h")
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.fen())
    }
}
