//! What is counted on the board: pawns, squares and the safety of a king.

use crate::chess::{Bitboard, Color, Kind, Position, Square, attacks};
use crate::coach::tactics::XRay;

/// With this much in pieces at most, in pawns, a side cannot harm a king that comes out.
const ENDING_PIECES: u32 = 8;
/// A side is behind in material from this many pawns.
const BEHIND: u32 = 2;
/// Development and the centre are counted up to this move.
const OPENING_MOVES: u32 = 18;
/// A piece is freed, or shut in, if its safe squares change by this many.
pub const SCOPE: u32 = 3;
/// The four squares in the middle.
pub const CENTRE: [Square; 4] = [Square::D4, Square::E4, Square::D5, Square::E5];

/// The worth of a side's pieces without its pawns.
pub fn pieces(position: &Position, side: Color) -> u32 {
    position.points(side) - position.pieces(side, Kind::Pawn).count()
}

/// Whether `side` has so much less material that trades harm it.
pub fn is_behind(position: &Position, side: Color) -> bool {
    position.points(side) + BEHIND <= position.points(!side)
}

/// Whether so few pieces are left that the kings can come out.
pub fn is_ending(position: &Position) -> bool {
    Color::ALL.iter().all(|&side| pieces(position, side) <= ENDING_PIECES)
}

/// Whether only kings and pawns are left.
pub fn is_pawn_ending(position: &Position) -> bool {
    Color::ALL.iter().all(|&side| pieces(position, side) == 0)
}

/// Whether development and the centre still count.
pub fn is_opening(position: &Position) -> bool {
    position.fullmove_number() <= OPENING_MOVES && position.occupied().count() > 20
}

/// The knights and bishops on their first rank.
pub fn undeveloped(position: &Position, side: Color) -> Bitboard {
    minor_pieces(position, side) & Bitboard::rank(side.relative_rank(0))
}

/// How many pawns `side` has in the centre.
pub fn centre_pawns(position: &Position, side: Color) -> usize {
    CENTRE.into_iter().filter(|&at| position.pieces(side, Kind::Pawn).contains(at)).count()
}

/// Whether the king is on a middle file, where a queen and other pieces could attack it.
pub fn is_in_the_middle(position: &Position, side: Color) -> bool {
    faces_attack(position, side) && (3..=5).contains(&position.king(side).file())
}

/// Whether `side` has a right to castle.
pub fn may_castle(position: &Position, side: Color) -> bool {
    (position.castling_rooks() & position.by_color(side)).any()
}

/// A king's moves from `square` to the centre.
pub fn steps_from_centre(square: Square) -> i32 {
    let steps =
        |at: Square| at.file().abs_diff(square.file()).max(at.rank().abs_diff(square.rank()));
    CENTRE.into_iter().map(steps).min().map_or(0, i32::from)
}

/// Whether the opponent has a queen, and enough to help it.
pub fn faces_attack(position: &Position, side: Color) -> bool {
    position.pieces(!side, Kind::Queen).any() && pieces(position, !side) >= 14
}

fn minor_pieces(position: &Position, side: Color) -> Bitboard {
    position.pieces(side, Kind::Knight) | position.pieces(side, Kind::Bishop)
}

/// The squares of a side's knights, bishops, rooks and queens.
fn movers(position: &Position, side: Color) -> impl Iterator<Item = Square> {
    (position.by_color(side) & !position.by_kind(Kind::Pawn) & !position.by_kind(Kind::King))
        .into_iter()
}

fn reach(position: &Position, square: Square) -> Bitboard {
    attacks::of(position.piece_on(square), square, position.occupied())
}

/// Where a piece can go without being taken by a pawn.
fn safe_squares(position: &Position, square: Square) -> Bitboard {
    let side = position.piece_on(square).color();
    let guarded = attacks::pawns(!side, position.pieces(!side, Kind::Pawn));
    reach(position, square) & !position.by_color(side) & !guarded
}

fn select(squares: Bitboard, is_wanted: impl Fn(Square) -> bool) -> Bitboard {
    squares.into_iter().filter(|&at| is_wanted(at)).fold(Bitboard::EMPTY, |all, at| all | at.bit())
}

fn neighbours(square: Square) -> Bitboard {
    let file = Bitboard::file(square.file());
    file.west() | file.east()
}

/// The ranks in front of `square`, as `side` sees it.
pub fn ahead(side: Color, square: Square) -> Bitboard {
    let ranks = side.relative_rank(square.rank()) + 1..8;
    ranks.fold(Bitboard::EMPTY, |all, rank| all | Bitboard::rank(side.relative_rank(rank)))
}

/// A square for each file at a king on the wing that has no pawn on its second or third rank.
pub fn missing_shelter(position: &Position, side: Color) -> Bitboard {
    let (king, [second, third]) =
        (position.king(side), [1, 2].map(|rank| Bitboard::rank(side.relative_rank(rank))));
    let is_sheltering = side.relative_rank(king.rank()) < 2 && !(3..=4).contains(&king.file());
    let cover = position.pieces(side, Kind::Pawn) & (second | third);
    select((neighbours(king) | Bitboard::file(king.file())) & second, |at| {
        // The bishop's pawn beside a king often advances or is traded without harm.
        let is_wing = !(2..=5).contains(&at.file()) || at.file() == king.file();
        is_sheltering
            && is_wing
            && faces_attack(position, side)
            && (cover & Bitboard::file(at.file())).is_empty()
    })
}

/// The enemy pieces that attack a square next to the king, if a queen is among them.
pub fn king_attackers(position: &Position, side: Color) -> i32 {
    let zone = attacks::king(position.king(side));
    let attackers =
        Vec::from_iter(movers(position, !side).filter(|&at| (reach(position, at) & zone).any()));
    let has_queen = attackers.iter().any(|&at| position.by_kind(Kind::Queen).contains(at));
    if has_queen { attackers.len() as i32 } else { 0 }
}

pub fn passed_pawns(position: &Position, owner: Color) -> Bitboard {
    select(position.pieces(owner, Kind::Pawn), |at| {
        let file = Bitboard::file(at.file());
        let blockers = position.pieces(!owner, Kind::Pawn) & neighbours(at)
            | position.by_kind(Kind::Pawn) & file;
        (blockers & ahead(owner, at)).is_empty()
    })
}

/// A pawn that has no enemy pawn in its way is more of an asset, and is left out.
pub fn isolated_pawns(position: &Position, side: Color) -> Bitboard {
    let (pawns, passed) = (position.pieces(side, Kind::Pawn), passed_pawns(position, side));
    select(pawns, |at| {
        pawns.count() > 3 && (pawns & neighbours(at)).is_empty() && !passed.contains(at)
    })
}

pub fn doubled_pawns(position: &Position, side: Color) -> Bitboard {
    let pawns = position.pieces(side, Kind::Pawn);
    select(pawns, |at| (pawns & Bitboard::file(at.file()) & ahead(side, at)).any())
}

/// Knights and bishops that have come out and have nowhere to go, and a rook behind its king.
pub fn shut_in(position: &Position, side: Color) -> Bitboard {
    let home = Bitboard::rank(side.relative_rank(0));
    let is_stuck = |at| safe_squares(position, at).is_empty();
    let is_cornered = |at: Square| {
        let king = position.king(side);
        let is_outside =
            if king.file() < 4 { at.file() < king.file() } else { at.file() > king.file() };
        home.contains(king)
            && !(3..=4).contains(&king.file())
            && is_outside
            && (safe_squares(position, at) & !home).is_empty()
    };
    select(minor_pieces(position, side) & !home, is_stuck)
        | select(position.pieces(side, Kind::Rook) & home & !position.castling_rooks(), is_cornered)
}

/// Only rooks that have the file to themselves, before the ending.
pub fn rooks_on_open_files(position: &Position, owner: Color) -> Bitboard {
    let rivals = position.pieces(!owner, Kind::Rook) | position.pieces(!owner, Kind::Queen);
    select(position.pieces(owner, Kind::Rook), |at| {
        pieces(position, !owner) > ENDING_PIECES
            && ((position.by_kind(Kind::Pawn) | rivals) & Bitboard::file(at.file())).is_empty()
    })
}

/// Rooks that guard each other on a file where no pawn of their own is in the way.
pub fn doubled_rooks(position: &Position, owner: Color) -> Bitboard {
    let rooks = position.pieces(owner, Kind::Rook);
    select(rooks, |at| {
        let file = Bitboard::file(at.file());
        (reach(position, at) & file & rooks).any()
            && (position.pieces(owner, Kind::Pawn) & file).is_empty()
    })
}

/// Only rooks that find pawns there, or cut the king off.
pub fn rooks_on_the_seventh(position: &Position, owner: Color) -> Bitboard {
    let seventh = Bitboard::rank(owner.relative_rank(6));
    let has_targets = (position.pieces(!owner, Kind::Pawn) & seventh).any()
        || position.king(!owner).rank() == owner.relative_rank(7);
    select(position.pieces(owner, Kind::Rook) & seventh, |_| has_targets)
}

/// Knights far forward that a pawn backs, and that no pawn can drive off.
pub fn outposts(position: &Position, owner: Color) -> Bitboard {
    let backed = attacks::pawns(owner, position.pieces(owner, Kind::Pawn));
    select(position.pieces(owner, Kind::Knight) & backed, |at| {
        (4..=5).contains(&owner.relative_rank(at.rank()))
            && (1..=6).contains(&at.file())
            && (position.pieces(!owner, Kind::Pawn) & neighbours(at) & ahead(owner, at)).is_empty()
    })
}

/// Whether the pinned man is a piece that cannot simply take the one that pins it.
pub fn holds_a_piece(XRay { slider, front, .. }: &XRay) -> bool {
    ![Kind::Pawn, Kind::Queen, slider.kind].contains(&front.kind)
}

/// The number of safe squares of the piece on `square`.
pub fn room(position: &Position, square: Square) -> u32 {
    safe_squares(position, square).count()
}

/// The safe squares of a side's knights, bishops, rooks and queens, summed over those pieces.
pub fn mobility(position: &Position, side: Color) -> i32 {
    movers(position, side).map(|at| room(position, at) as i32).sum()
}

/// The squares beside the enemy king that the piece on `square` attacks, even from behind a friend
/// that moves along the same line. Only a king that has gone to a wing counts.
pub fn aim(position: &Position, square: Square) -> Bitboard {
    let piece = position.piece_on(square);
    let (side, king) = (piece.color(), position.king(!piece.color()));
    let with_queens = |kind| position.pieces(side, kind) | position.pieces(side, Kind::Queen);
    let through = |kind| position.occupied() & !with_queens(kind);
    let lines =
        attacks::bishop(square, through(Kind::Bishop)) | attacks::rook(square, through(Kind::Rook));
    let reached = match piece.kind() {
        Kind::Knight => attacks::knight(square),
        Kind::Pawn | Kind::King => Bitboard::EMPTY,
        _ => lines & attacks::of(piece, square, Bitboard::EMPTY),
    };
    let is_castled = !(3..=5).contains(&king.file()) && faces_attack(position, !side);
    select(reached & attacks::king(king) & ahead(!side, king), |_| is_castled)
}

/// Rooks that face an enemy rook along a file without pawns.
pub fn rooks_contesting_files(position: &Position, owner: Color) -> Bitboard {
    select(position.pieces(owner, Kind::Rook), |at| {
        let file = Bitboard::file(at.file());
        (reach(position, at) & file & position.pieces(!owner, Kind::Rook)).any()
            && (position.by_kind(Kind::Pawn) & file).is_empty()
    })
}
