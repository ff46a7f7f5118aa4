//! What a written move says, and the moves of a position that fit it.

use crate::chess::{Kind, Move, Position, Square, Wing, attacks};

/// What a text says about a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Description {
    Castling(Wing),
    Step {
        kind: Option<Kind>,
        file: Option<u8>,
        rank: Option<u8>,
        to: Square,
        promotion: Option<Kind>,
    },
}

impl Description {
    /// Reads a target square, after any part of the start square. Both are in small letters.
    pub(super) fn step(kind: Option<Kind>, squares: &str, promotion: Option<Kind>) -> Option<Self> {
        let (from, to) = squares.split_at_checked(squares.len().checked_sub(2)?)?;
        let (file, rank) = match *from.as_bytes() {
            [] => (None, None),
            [file @ b'a'..=b'h'] => (Some(file - b'a'), None),
            [rank @ b'1'..=b'8'] if kind.is_some() => (None, Some(rank - b'1')),
            _ => Square::from_name(from).map(|from| (Some(from.file()), Some(from.rank())))?,
        };
        let kind = kind.or((file.is_none() || rank.is_none()).then_some(Kind::Pawn));
        Some(Self::Step { kind, file, rank, to: Square::from_name(to)?, promotion })
    }

    /// A bare square ahead of a pawn means that pawn, even if it is blocked and another could capture.
    pub(super) fn preferring_push(mut self, position: &Position) -> Self {
        let us = position.side_to_move();
        if let Self::Step { kind: Some(Kind::Pawn), file: file @ None, to, .. } = &mut self
            && position.pieces(us, Kind::Pawn).forward(us).contains(*to)
        {
            *file = Some(to.file());
        }
        self
    }

    /// How many pieces that fit could take or go to the target, were it not for their king's safety.
    pub(super) fn attackers(self, position: &Position) -> usize {
        let Self::Step { kind, file, rank, to, .. } = self else { return 0 };
        let (own, occupied) = (position.by_color(position.side_to_move()), position.occupied());
        let has_victim = occupied.contains(to) || position.en_passant() == Some(to);
        let fits = |from: &Square| {
            let piece = position.piece_on(*from);
            kind.is_none_or(|kind| kind == piece.kind())
                && file.is_none_or(|file| file == from.file())
                && rank.is_none_or(|rank| rank == from.rank())
                && (has_victim || piece.kind() != Kind::Pawn)
                && attacks::of(piece, *from, occupied).contains(to)
        };
        if own.contains(to) { 0 } else { own.into_iter().filter(fits).count() }
    }

    /// The legal moves that fit.
    pub(crate) fn moves(self, position: &Position) -> Vec<Move> {
        let mut moves: Vec<_> =
            position.legal_moves().into_iter().filter(|&mv| self.fits(position, mv)).collect();
        // In Chess960 a plain king move can end where castling would, and it is the one meant.
        if moves.iter().any(|mv| !mv.is_castling()) {
            moves.retain(|mv| !mv.is_castling());
        }
        moves
    }

    fn fits(self, position: &Position, mv: Move) -> bool {
        match self {
            Self::Castling(wing) => mv.is_castling() && mv.wing() == wing,
            Self::Step { kind, file, rank, to, promotion } => {
                let castles_there =
                    mv.is_castling() && mv.castling_targets().0 == to && mv.from() != to;
                let spells_start = file.is_some() && rank.is_some();
                (mv.to() == to || castles_there)
                    && (spells_start || !mv.is_castling())
                    && kind.is_none_or(|kind| kind == position.piece_on(mv.from()).kind())
                    && file.is_none_or(|file| file == mv.from().file())
                    && rank.is_none_or(|rank| rank == mv.from().rank())
                    && (promotion.is_none() || promotion == mv.promotion())
            }
        }
    }
}
