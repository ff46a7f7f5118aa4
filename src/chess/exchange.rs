//! Static exchange evaluation (SEE): the material that a series of captures on one square wins.

use super::{Kind, Move, Position, Square, attacks};

impl Position {
    /// The kind of piece that `mv` takes.
    #[inline(always)]
    pub fn victim(&self, mv: Move) -> Option<Kind> {
        if mv.is_capture() { Some(self.piece_on(mv.victim_square()).kind()) } else { None }
    }

    /// The material that `mv` itself wins, by capture and promotion.
    #[inline(always)]
    pub(crate) fn gain(&self, mv: Move) -> i32 {
        let promoted = mv.promotion().map_or(0, |kind| kind.value() - Kind::Pawn.value());
        self.victim(mv).map_or(0, Kind::value) + promoted
    }

    /// Static exchange evaluation (SEE): whether the legal move `mv` wins at least `threshold`, in
    /// the units of [`Kind::value`]. Both sides are assumed to recapture on its square with their
    /// cheapest piece, for as long as that pays.
    #[inline(always)]
    pub fn see(&self, mv: Move, threshold: i32) -> bool {
        let (from, to) = (mv.from(), mv.to());
        let mut surplus = self.gain(mv) - threshold;
        if surplus < 0 || mv.is_castling() {
            return surplus >= 0;
        }
        surplus -= mv.promotion().unwrap_or(self.piece_on(from).kind()).value();
        let out_of_reach = !self.threats.all.contains(to) && !self.threats.all.contains(from);
        surplus >= 0
            || out_of_reach && !mv.is_en_passant()
            || surplus + self.most_regained(to) >= 0 && self.wins_exchange(mv, surplus)
    }

    /// The most that the mover can win back after the opponent's cheapest capture on `square`.
    #[inline(always)]
    fn most_regained(&self, square: Square) -> i32 {
        let threats = &self.threats;
        let attacks = [threats.by_pawns, threats.by_minors, threats.by_rooks];
        let classes: usize =
            attacks.map(|squares| usize::from(squares.contains(square))).iter().sum();
        [Kind::Queen, Kind::Rook, Kind::Bishop, Kind::Pawn].map(Kind::value)[classes]
    }

    /// The material that the legal move `mv` wins by static exchange evaluation, where a pawn is
    /// 100.
    ///
    /// This is the largest threshold for which [`Position::see`] holds.
    pub fn exchange_value(&self, mv: Move) -> i32 {
        // The mover may stop after one recapture, so it loses a queen at most.
        let (mut reached, mut missed) = (-Kind::Queen.value(), self.gain(mv) + 1);
        while missed - reached > 1 {
            let middle = reached.midpoint(missed);
            if self.see(mv, middle) {
                reached = middle;
            } else {
                missed = middle;
            }
        }
        reached
    }

    /// Plays out the recaptures after `mv`. `surplus` is how far its side would be above the
    /// threshold if the moved piece were simply lost.
    #[inline(never)]
    fn wins_exchange(&self, mv: Move, mut surplus: i32) -> bool {
        let (from, to) = (mv.from(), mv.to());
        let mut occupied = self.occupied() & !from.bit() & !mv.victim_square().bit();
        let held = self.pinned & !attacks::ray(self.king(self.side), to);
        let mut attackers = self.attackers(to, occupied);
        let mut taker = !self.side;
        loop {
            attackers &= occupied & !held;
            let own = attackers & self.colors[taker];
            if own.is_empty() {
                break;
            }
            let mut kinds = Kind::ALL.into_iter();
            let kind = kinds.find(|&kind| (own & self.kinds[kind]).any()).unwrap_or(Kind::King);
            if kind == Kind::King && own != attackers {
                break;
            }
            taker = !taker;
            surplus = -surplus - 1 - kind.value();
            if surplus >= 0 {
                break;
            }
            occupied ^= (own & self.kinds[kind]).lowest().bit();
            attackers |= attacks::bishop(to, occupied) & self.diagonal_sliders()
                | attacks::rook(to, occupied) & self.straight_sliders();
        }
        // The side that has no capture worth making has lost the exchange.
        taker != self.side
    }
}

#[cfg(test)]
mod tests {
    use crate::chess::testing::position;

    #[test]
    fn exchanges_have_their_textbook_values() {
        for (fen, text, value) in [
            ("4k3/8/8/3p4/8/8/8/3RK3 w", "Rxd5", 100),
            ("4k3/8/4p3/3p4/8/8/8/3RK3 w", "Rxd5", -400),
            ("3rk3/8/8/3p4/8/8/3R4/3RK3 w", "Rxd5", 100),
            ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w", "Rxd5", -400),
            ("3rk3/8/8/3R4/8/8/8/4K3 w", "Rd2", 0),
            ("3rk3/8/8/3R4/8/8/8/4K3 w", "Rd4", -500),
            ("8/8/4k3/3p4/8/8/3R4/3RK3 w", "Rxd5", 100),
            ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "exd6", 100),
            ("1r2k3/P7/8/8/8/8/8/4K3 w", "a8=Q", -100),
            ("1r2k3/P7/8/8/8/8/8/4K3 w", "axb8=Q", 1350),
        ] {
            let position = position(fen);
            let mv = position.parse_move(text).unwrap();
            assert!(position.see(mv, value) && !position.see(mv, value + 1), "{text} in {fen}");
            assert_eq!(position.exchange_value(mv), value, "{text} in {fen}");
        }
    }
}
