//! Building a position from its parts, with the checks that make it playable.

use std::fmt;

use super::position::Threats;
use super::zobrist::{self, Keys};
use super::{Bitboard, Color, FenError, Kind, Piece, Position, Square, Wing};

/// An impossible part of a FEN that was dropped, because the rest still has one sensible meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Repair {
    /// The castling right with this letter has no king and rook at home.
    Castling(char),
    /// No pawn can just have passed this square.
    EnPassant(Square),
    /// This EPD operation, `hmvc` or `fmvn`, has no whole number as its operand.
    Counter(&'static str),
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Castling(letter) => {
                write!(f, "castling right {letter} is dropped: its king and rook are not in place")
            }
            Self::EnPassant(square) => {
                write!(f, "en passant square {square} is dropped: no pawn has just passed it")
            }
            Self::Counter(opcode) => write!(f, "{opcode} is dropped: it needs a whole number"),
        }
    }
}

impl Position {
    /// The start of a standard game.
    pub fn start() -> Self {
        Self::chess960(518, 518)
    }

    /// The start of a game of double Chess960, by each side's standard number, modulo 960.
    pub fn chess960(white: u32, black: u32) -> Self {
        let mut board = [None; 64];
        for (color, number) in [(Color::White, white), (Color::Black, black)] {
            for (file, kind) in (0..).zip(back_rank(number as usize % 960)) {
                board[Square::new(file, color.relative_rank(0))] = Some(Piece::new(color, kind));
                board[Square::new(file, color.relative_rank(1))] =
                    Some(Piece::new(color, Kind::Pawn));
            }
        }
        let mut position = Self::from_board(&board, Color::White).expect("every start is playable");
        for rook in position.by_kind(Kind::Rook) {
            position.grant_castling(position.piece_on(rook).color(), rook);
        }
        position
    }

    /// A position with these pieces, indexed by square, and no right to castle or take en passant.
    pub fn from_board(board: &[Option<Piece>; 64], side: Color) -> Result<Self, FenError> {
        let mut position = Self {
            kinds: [Bitboard::EMPTY; 6],
            colors: [Bitboard::EMPTY; 2],
            board: [None; 64],
            side,
            castling_rooks: Bitboard::EMPTY,
            en_passant: None,
            halfmove_clock: 0,
            fullmove_number: 1,
            keys: Keys { whole: [0, zobrist::SIDE][side], ..Keys::default() },
            checkers: Bitboard::EMPTY,
            pinned: Bitboard::EMPTY,
            threats: Threats::default(),
        };
        for square in Square::ALL {
            if let Some(piece) = board[square] {
                position.put(piece, square);
            }
        }
        position.check_playable()?;
        position.update_checks_and_threats();
        Ok(position)
    }

    /// The same pieces and castling rights, less the piece on `square`, as the start of a game.
    pub(crate) fn without(&self, square: Square) -> Result<Self, FenError> {
        self.with(square, None)
    }

    /// Like [`Position::without`], with `piece` on that square.
    pub(crate) fn with(&self, square: Square, piece: Option<Piece>) -> Result<Self, FenError> {
        let mut board = self.board;
        board[square] = piece;
        let mut position = Self::from_board(&board, self.side)?;
        for rook in self.castling_rooks & !square.bit() {
            position.grant_castling(self.piece_on(rook).color(), rook);
        }
        Ok(position)
    }

    fn check_playable(&self) -> Result<(), FenError> {
        for color in Color::ALL {
            let count = self.pieces(color, Kind::King).count();
            if count != 1 {
                return Err(FenError::Kings { color, count });
            }
        }
        let back_ranks = Bitboard::rank(0) | Bitboard::rank(7);
        if let Some(square) = (self.by_kind(Kind::Pawn) & back_ranks).first() {
            return Err(FenError::PawnOnBackRank(square));
        }
        if (self.attackers(self.king(!self.side), self.occupied()) & self.by_color(self.side)).any()
        {
            return Err(FenError::WaitingSideInCheck(!self.side));
        }
        Ok(())
    }

    /// The rooks on one wing of `color`'s back rank, if its king is on that rank too.
    pub(super) fn home_rooks(&self, color: Color, wing: Wing) -> impl Iterator<Item = Square> {
        let (king, rank) = (self.king(color), color.relative_rank(0));
        (self.pieces(color, Kind::Rook) & Bitboard::rank(rank))
            .into_iter()
            .filter(move |&rook| king.rank() == rank && Wing::of(king, rook) == wing)
    }

    /// Gives `color` the right to castle with the rook on `rook`. Returns `false` if that is
    /// impossible.
    pub(super) fn grant_castling(&mut self, color: Color, rook: Square) -> bool {
        let wing = Wing::of(self.king(color), rook);
        if self.castling_rook(color, wing).is_none()
            && self.home_rooks(color, wing).any(|at| at == rook)
        {
            self.castling_rooks |= rook.bit();
            self.keys.whole ^= zobrist::castling(rook);
        }
        self.castling_rook(color, wing) == Some(rook)
    }

    /// Records that a pawn has just passed `square`. Returns `false` if that is impossible.
    pub(super) fn grant_en_passant(&mut self, square: Square) -> bool {
        let (us, step) = (self.side, self.side.forward());
        let possible = square.rank() == us.relative_rank(5)
            && self.pieces(!us, Kind::Pawn).contains(square.offset(-step))
            && (self.occupied() & (square.bit() | square.offset(step).bit())).is_empty();
        if possible {
            self.offer_en_passant(square);
        }
        possible
    }
}

/// The back rank with this number in Scharnagl's scheme.
fn back_rank(number: usize) -> [Kind; 8] {
    let mut knight_pairs = (0..5).flat_map(|left| (left + 1..5).map(move |right| [left, right]));
    let knights = knight_pairs.nth(number / 96).unwrap_or_default();
    // Inserting from the left puts each piece at its final place among those before it.
    let mut rank = vec![Kind::Rook, Kind::King, Kind::Rook];
    for place in knights {
        rank.insert(place, Kind::Knight);
    }
    rank.insert(number / 16 % 6, Kind::Queen);
    let (light, dark) = (number % 4 * 2 + 1, number / 4 % 4 * 2);
    for file in [light.min(dark), light.max(dark)] {
        rank.insert(file, Kind::Bishop);
    }
    std::array::from_fn(|file| rank[file])
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn starts_have_their_standard_numbers() {
        assert_eq!(
            Position::start().fen(),
            "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
        );
        assert_eq!(
            Position::chess960(0, 959).shredder_fen(),
            "rkrnnqbb/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFca - 0 1"
        );
        assert_eq!((0..960).map(back_rank).collect::<HashSet<_>>().len(), 960);
    }
}
