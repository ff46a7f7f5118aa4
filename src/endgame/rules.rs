//! Corrections of the network's score in endings: known wins, known draws, and surer large leads.

use super::kpk;
use crate::chess::Kind::{Bishop, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Color, Position, Square, attacks};

/// The least score of a known win, in the network's units. It is shown as about six pawns.
const KNOWN_WIN: i32 = 1600;
/// With few men, a lead beyond this nearly always wins.
const DECISIVE: i32 = 520;
/// Decisive leads count for more with fewer men than this.
const FEW_MEN: u32 = 12;

/// The score of `position` for the mover, given the network's `score`.
#[inline(always)]
pub fn adjust(position: &Position, score: i32) -> i32 {
    let has_bare_king = !position.by_color(Color::White).has_several()
        || !position.by_color(Color::Black).has_several();
    let men = position.occupied().count();
    let known = if men <= 4 || has_bare_king || men < FEW_MEN && is_fortress_possible(position) {
        known_score(position, score)
    } else {
        None
    };
    // The factor grows man by man, so that no trade looks good just for crossing a border.
    let excess = score - score.clamp(-DECISIVE, DECISIVE);
    known.unwrap_or(score + excess * FEW_MEN.saturating_sub(men) as i32 / 4)
}

#[inline(always)]
fn is_fortress_possible(position: &Position) -> bool {
    (position.straight_sliders() | position.by_kind(Knight)).is_empty()
}

#[inline(never)]
fn known_score(position: &Position, score: i32) -> Option<i32> {
    let mover = position.side_to_move();
    let lead = position.material(mover) - position.material(!mover);
    let (stronger, sign) = if lead >= 0 { (mover, 1) } else { (!mover, -1) };
    let is_bare = !position.by_color(!stronger).has_several();
    let men = position.occupied().count();
    let has = |side, kind| position.pieces(side, kind).any();
    let win = |progress: i32| {
        let is_stalemate =
            mover != stronger && !position.in_check() && position.count_legal_moves() == 0;
        Some(if is_stalemate { 0 } else { sign * (KNOWN_WIN + lead.abs() + progress) })
    };
    if is_bare && can_force_mate(position, stronger) {
        win(mop_up(position, stronger))
    } else if men == 4 && has(stronger, Queen) && has(!stronger, Rook) {
        // This takes longer than other wins, so the material does not count.
        win(mop_up(position, stronger) - lead.abs())
    } else if is_bare && !has(stronger, Pawn) {
        Some(0)
    } else if men == 3 {
        let turned = |square: Square| [square, square.flip_rank()][stronger];
        let [pawn, king, defender] =
            [position.by_kind(Pawn).lowest(), position.king(stronger), position.king(!stronger)]
                .map(turned);
        let is_won = kpk::is_won(pawn, king, defender, Color::ALL[usize::from(mover != stronger)]);
        if is_won { win(30 * i32::from(pawn.rank())) } else { Some(0) }
    } else if holds_the_corner(position, stronger) {
        Some(if is_bare { 0 } else { sign * (sign * score).min(0) })
    } else {
        None
    }
}

/// Whether the pieces of `side` can mate a bare king without the help of a pawn.
fn can_force_mate(position: &Position, side: Color) -> bool {
    let (knights, bishops) = (position.pieces(side, Knight), position.pieces(side, Bishop));
    (position.straight_sliders() & position.by_color(side)).any()
        || (bishops & Bitboard::DARK).any() && (bishops & !Bitboard::DARK).any()
        || bishops.any() && knights.any()
        || knights.count() > 2
}

/// Mop-up evaluation: the losing king belongs in a corner, with the other king near it. A bishop and
/// a knight mate only in a corner of the bishop's colour.
fn mop_up(position: &Position, stronger: Color) -> i32 {
    let (king, defender) = (position.king(stronger), position.king(!stronger));
    let (file, rank) = (i32::from(defender.file()), i32::from(defender.rank()));
    let bishops = position.pieces(stronger, Bishop);
    let cornered = if position.straight_sliders().any() || bishops.count() != 1 {
        ((2 * file - 7).abs() + (2 * rank - 7).abs()) * 12
    } else if (bishops & Bitboard::DARK).any() {
        (file + rank - 7).abs() * 60
    } else {
        (file - rank).abs() * 60
    };
    let apart = king.file().abs_diff(defender.file()) + king.rank().abs_diff(defender.rank());
    cornered + 12 * (14 - i32::from(apart))
}

/// The wrong bishop's draw: all pawns of `side` are on one rook's file, the other king has reached
/// their corner, and no piece can drive it out.
fn holds_the_corner(position: &Position, side: Color) -> bool {
    let pawns = position.pieces(side, Pawn);
    let Some(file) = [0, 7].into_iter().find(|&file| pawns & Bitboard::file(file) == pawns) else {
        return false;
    };
    let corner = Square::new(file, side.relative_rank(7));
    let colour = if Bitboard::DARK.contains(corner) { Bitboard::DARK } else { !Bitboard::DARK };
    // The defender's own men can block its king, or be forced to let a pawn change its file.
    let defenders = position.by_color(!side) & !position.king(!side).bit();
    let harmless = position.by_kind(Pawn) & !Bitboard::file(file.abs_diff(1));
    pawns.any()
        && is_fortress_possible(position)
        && (position.pieces(side, Bishop) & colour).is_empty()
        && (defenders & !harmless).is_empty()
        && (attacks::king(corner) | corner.bit()).contains(position.king(!side))
}
