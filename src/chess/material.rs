//! What the pieces are worth.

use super::{Bitboard, Color, Kind, Position};

impl Kind {
    /// The piece's value in static exchange evaluation, where a pawn is 100. The king's is 0.
    #[inline(always)]
    pub fn value(self) -> i32 {
        static VALUES: [i32; 6] = [100, 320, 330, 500, 950, 0];
        VALUES[self]
    }

    /// The piece's worth as players count it, in pawns. The king's is 0.
    pub(crate) fn points(self) -> u32 {
        [1, 3, 3, 5, 9, 0][self]
    }
}

impl Position {
    /// The worth of a side's pieces in an exchange.
    pub(crate) fn material(&self, side: Color) -> i32 {
        Kind::ALL.iter().map(|&kind| self.pieces(side, kind).count() as i32 * kind.value()).sum()
    }

    /// Whether `side` has the pieces for a mate, if the other side helps. Without them it cannot win
    /// on time.
    pub(crate) fn could_mate(&self, side: Color) -> bool {
        let [own, other] =
            [side, !side].map(|side| self.by_color(side) & !self.by_kind(Kind::King));
        let [pawns, knights, bishops, _, queens, _] = Kind::ALL.map(|kind| self.by_kind(kind));
        if own.is_empty() {
            false
        } else if (own & !knights).is_empty() && !own.has_several() {
            // An enemy piece must block its king's last square, and a queen would take the knight.
            (other & !queens).any()
        } else if (own & !bishops).is_empty() {
            let on_both_colours =
                (bishops & Bitboard::DARK).any() && (bishops & !Bitboard::DARK).any();
            on_both_colours || (pawns | knights).any()
        } else {
            true
        }
    }

    /// A side's pieces as players count them, in pawns.
    pub(crate) fn points(&self, side: Color) -> u32 {
        Kind::ALL.iter().map(|&kind| self.pieces(side, kind).count() * kind.points()).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::position;

    #[test]
    fn a_lone_minor_piece_mates_only_with_help() {
        for (black, white, could) in [
            ("q3k3", "4K3", false),
            ("q3k3", "N3K3", false),
            ("r3k3", "N3K3", true),
            ("4k3", "NN2K3", true),
            ("r3k3", "B3K3", false),
            ("1b2k3", "B3K3", false),
            ("b3k3", "B3K3", true),
            ("n3k3", "B3K3", true),
            ("4k3", "R3K3", true),
        ] {
            let fen = format!("{black}/8/8/8/8/8/8/{white} w");
            assert_eq!(position(&fen).could_mate(Color::White), could, "{fen}");
        }
    }
}
