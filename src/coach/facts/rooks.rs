//! Files and ranks for rooks.

use super::{Fact, Step, Subject};
use crate::chess::{Bitboard, Color, Kind, Position};
use crate::coach::tactics::board::{bearing_on, select};

/// Rooks that find pawns on the seventh rank, or cut the king off there.
fn on_the_seventh(position: &Position, side: Color) -> Bitboard {
    let seventh = Bitboard::rank(side.relative_rank(6));
    let has_targets = (position.pieces(!side, Kind::Pawn) & seventh).any()
        || position.king(!side).rank() == side.relative_rank(7);
    select(position.pieces(side, Kind::Rook) & seventh, |_| has_targets)
}

/// A rook takes the seventh rank, or a file without a pawn of its own.
pub fn find(step: &Step) -> Option<Fact> {
    (step.kind == Kind::Rook && !step.mv.is_capture()).then_some(())?;
    let (file, letter) = (Bitboard::file(step.to.file()), step.to.file_letter());
    let on_file = |side, kind| step.after.pieces(side, kind) & file;
    let faces = |side| (bearing_on(step.after, step.to, side) & on_file(side, Kind::Rook)).any();
    let words = match () {
        _ if step.reaches(on_the_seventh) => "invades the seventh rank".into(),
        _ if step.from.file() == step.to.file() || on_file(step.side, Kind::Pawn).any() => {
            return None;
        }
        _ if step.after.by_kind(Kind::Pawn).count() < 6 || !step.is_quiet() => return None,
        _ if faces(step.side) => format!("doubles rooks on the {letter}-file"),
        _ if on_file(!step.side, Kind::Pawn).any() => format!("takes the half-open {letter}-file"),
        _ if faces(!step.side) => format!("contests the {letter}-file"),
        _ => format!("takes the open {letter}-file"),
    };
    Some(Fact::merit(Subject::PiecePlay, "Find a better line for a rook.", words))
}
