//! Whether one move is legal, without generating the others.

use super::{Bitboard, Kind, Move, Position, Square, attacks};

impl Position {
    /// Whether `mv`, which may come from any position, is legal in this one.
    #[inline(always)]
    pub fn is_legal(&self, mv: Move) -> bool {
        let (us, from, to) = (self.side, mv.from(), mv.to());
        if !self.colors[us].contains(from) {
            return false;
        }
        let piece = self.piece_on(from);
        if mv.is_castling() {
            let has_right = (self.castling_rooks & self.colors[us]).contains(to);
            return piece.kind() == Kind::King && has_right && self.may_castle(to);
        }
        if mv.is_en_passant() {
            return self.en_passant == Some(to) && self.en_passant_capturers(to).contains(from);
        }
        let capture = if self.colors[!us].contains(to) { Move::CAPTURE } else { Move::PLAIN };
        let promotes = piece.kind() == Kind::Pawn && to.rank() == us.relative_rank(7);
        let flags_fit = match mv.promotion() {
            Some(kind) => promotes && mv.has_flags(capture | Move::promoting(kind)),
            None => !promotes && mv.has_flags(capture),
        };
        let reach = match piece.kind() {
            Kind::Pawn if !mv.is_capture() => self.pawn_pushes(from),
            _ => attacks::of(piece, from, self.occupied()),
        };
        let safe = match piece.kind() {
            Kind::King => !self.threats.all,
            _ if self.pinned.contains(from) => {
                self.check_mask() & attacks::ray(self.king(us), from)
            }
            _ => self.check_mask(),
        };
        flags_fit && (reach & safe & !self.colors[us]).contains(to)
    }

    /// The squares where a piece other than the king captures the checker or blocks the check. Out
    /// of check, that is every square.
    #[inline(always)]
    pub(super) fn check_mask(&self) -> Bitboard {
        match self.checkers.first() {
            None => Bitboard::FULL,
            Some(_) if self.checkers.has_several() => Bitboard::EMPTY,
            Some(checker) => attacks::between(self.king(self.side), checker) | self.checkers,
        }
    }

    /// The mover's pawns that can legally take a pawn that has just passed `square`.
    #[inline(never)]
    pub(super) fn en_passant_capturers(&self, square: Square) -> Bitboard {
        let (us, victim) = (self.side, square.offset(-self.side.forward()));
        let mut capturers = Bitboard::EMPTY;
        for from in attacks::pawn(!us, square) & self.pieces(us, Kind::Pawn) {
            // En passant removes two pawns from one rank, which the pins do not cover. So test the
            // king's safety directly.
            let occupied = self.occupied() ^ from.bit() ^ victim.bit() | square.bit();
            if (self.attackers(self.king(us), occupied) & self.colors[!us] & occupied).is_empty() {
                capturers |= from.bit();
            }
        }
        capturers
    }

    #[inline(always)]
    fn pawn_pushes(&self, from: Square) -> Bitboard {
        let (us, empty) = (self.side, !self.occupied());
        let single = from.bit().forward(us) & empty;
        single | (single & Bitboard::rank(us.relative_rank(2))).forward(us) & empty
    }
}
