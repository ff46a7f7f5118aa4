//! Making a move.

use super::position::Threats;
use super::{Bitboard, Color, Kind, Move, MoveError, Piece, Position, Square, attacks, zobrist};

impl Position {
    /// The position after `mv`, or an error if `mv` is not legal here.
    pub fn try_play(&self, mv: Move) -> Result<Self, MoveError> {
        self.check_legal(mv).map(|()| self.play(mv))
    }

    pub(super) fn check_legal(&self, mv: Move) -> Result<(), MoveError> {
        if self.is_legal(mv) { Ok(()) } else { Err(MoveError::Illegal(mv.to_string())) }
    }

    /// The position after `mv`, which must be legal here. [`Position::try_play`] checks that.
    #[inline]
    #[must_use]
    pub fn play(&self, mv: Move) -> Self {
        let mut next = *self;
        next.apply(mv);
        next
    }

    /// The position after a null move, which passes the turn. There is none in check.
    #[inline(always)]
    #[must_use]
    pub fn pass(&self) -> Option<Self> {
        if self.in_check() {
            return None;
        }
        let mut next = *self;
        next.end_turn();
        next.update_checks_and_threats();
        Some(next)
    }

    /// Plays a legal move in place.
    #[inline(always)]
    pub(crate) fn apply(&mut self, mv: Move) {
        debug_assert!(self.is_legal(mv), "{mv:?} is illegal in {self:?}");
        let (us, from, to) = (self.side, mv.from(), mv.to());
        let piece = self.piece_on(from);
        self.end_turn();
        self.remove(piece, from);
        if mv.is_castling() {
            let (rook, (king_to, rook_to)) = (Piece::new(us, Kind::Rook), mv.castling_targets());
            self.remove(rook, to);
            self.put(rook, rook_to);
            self.put(piece, king_to);
        } else {
            if mv.is_capture() {
                self.remove(self.piece_on(mv.victim_square()), mv.victim_square());
            }
            self.put(mv.promotion().map_or(piece, |kind| Piece::new(us, kind)), to);
        }
        let is_pawn = piece.kind() == Kind::Pawn;
        if is_pawn | mv.is_capture() {
            self.halfmove_clock = 0;
        }
        if is_pawn & (from as u8 ^ to as u8 == 16) {
            self.offer_en_passant(from.offset(us.forward()));
        }
        let home = if piece.kind() == Kind::King {
            Bitboard::rank(us.relative_rank(0))
        } else {
            from.bit()
        };
        self.revoke_castling(home | to.bit());
        self.update_checks_and_threats();
    }

    /// A quick guess at the key and the halfmove clock after `mv`, for prefetching. It ignores
    /// castling, en passant and promotions.
    #[inline(always)]
    pub(crate) fn key_after(&self, mv: Move) -> (u64, u32) {
        let (from, to) = (mv.from(), mv.to());
        let moved =
            zobrist::occupant(self.board[from], from) ^ zobrist::occupant(self.board[from], to);
        let key = self.key() ^ zobrist::SIDE ^ moved ^ zobrist::occupant(self.board[to], to);
        let is_reversible = !mv.is_capture() & !self.kinds[Kind::Pawn].contains(from);
        (key, (self.halfmove_clock() + 1) * u32::from(is_reversible))
    }

    #[inline(always)]
    pub(super) fn put(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, square);
        self.board[square] = Some(piece);
    }

    #[inline(always)]
    fn remove(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, square);
        self.board[square] = None;
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, square: Square) {
        self.kinds[piece.kind()] ^= square.bit();
        self.colors[piece.color()] ^= square.bit();
        self.keys.toggle(piece, square);
    }

    #[inline(always)]
    fn end_turn(&mut self) {
        if let Some(square) = self.en_passant.take() {
            self.keys.whole ^= zobrist::en_passant(square);
        }
        self.halfmove_clock = self.halfmove_clock.saturating_add(1);
        self.fullmove_number =
            self.fullmove_number.saturating_add((self.side == Color::Black).into());
        self.side = !self.side;
        self.keys.whole ^= zobrist::SIDE;
    }

    #[inline(always)]
    fn revoke_castling(&mut self, squares: Bitboard) {
        for rook in self.castling_rooks & squares {
            self.castling_rooks ^= rook.bit();
            self.keys.whole ^= zobrist::castling(rook);
        }
    }

    /// Records that a pawn has just passed `square`, if the mover can legally take it there.
    #[inline(always)]
    pub(super) fn offer_en_passant(&mut self, square: Square) {
        if self.en_passant_capturers(square).any() {
            self.en_passant = Some(square);
            self.keys.whole ^= zobrist::en_passant(square);
        }
    }

    /// Finds the checks, pins and threats that the mover faces.
    #[inline(always)]
    pub(super) fn update_checks_and_threats(&mut self) {
        let (us, them, king) = (self.side, self.colors[!self.side], self.king(self.side));
        let mut pinned = Bitboard::EMPTY;
        let mut checkers = them
            & (attacks::pawn(us, king) & self.kinds[Kind::Pawn]
                | attacks::knight(king) & self.kinds[Kind::Knight]);
        let aligned = attacks::diagonals(king) & self.diagonal_sliders()
            | attacks::straights(king) & self.straight_sliders();
        for slider in aligned & them {
            let blockers = attacks::between(king, slider) & self.occupied();
            checkers |= if blockers.is_empty() { slider.bit() } else { Bitboard::EMPTY };
            pinned |= if blockers.has_several() { Bitboard::EMPTY } else { blockers };
        }
        self.checkers = checkers;
        self.pinned = pinned & self.colors[us];
        self.threats = self.find_threats();
    }

    #[inline(always)]
    fn find_threats(&self) -> Threats {
        // The mover's king is left out of the blockers, so that it cannot retreat along the line of
        // a check.
        let (them, occupied) = (!self.side, self.occupied() ^ self.pieces(self.side, Kind::King));
        let by_pawns = attacks::pawns(them, self.pieces(them, Kind::Pawn));
        let mut all = by_pawns;
        for square in self.pieces(them, Kind::Knight) {
            all |= attacks::knight(square);
        }
        for square in self.pieces(them, Kind::Bishop) {
            all |= attacks::bishop(square, occupied);
        }
        let by_minors = all;
        for square in self.pieces(them, Kind::Rook) {
            all |= attacks::rook(square, occupied);
        }
        let by_rooks = all;
        for square in self.pieces(them, Kind::Queen) {
            all |= attacks::bishop(square, occupied) | attacks::rook(square, occupied);
        }
        Threats { by_pawns, by_minors, by_rooks, all: all | attacks::king(self.king(them)) }
    }
}
