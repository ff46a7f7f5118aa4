//! How well a move suits a style.

use super::Style;
use crate::chess::{Bitboard, Color, Kind, Move, Position, attacks};

/// A gambit is played up to this move.
const GAMBIT_MOVES: u32 = 20;
/// The chance to trade the queens is rare, so it counts for more than a typical move.
const QUEEN_TRADE: f64 = 2.5;

/// A move with the positions on both sides of it.
struct Step<'a> {
    before: &'a Position,
    after: Position,
    mv: Move,
    us: Color,
    kind: Kind,
}

impl Style {
    /// It is -1 for a move that goes against the style, and 1 for one that is typical of it.
    pub(in crate::levels) fn appeal(self, position: &Position, mv: Move) -> f64 {
        let step = || Step {
            before: position,
            after: position.play(mv),
            mv,
            us: position.side_to_move(),
            kind: position.piece_on(mv.from()).kind(),
        };
        let appeal = match self {
            Self::Normal => return 0.0,
            Self::Attacking => step().attacking().clamp(-1.0, 1.0),
            Self::Solid => step().solid().clamp(-1.0, 1.0),
            Self::Gambit => step().gambit().clamp(-1.0, 1.0),
            Self::Endgame => step().endgame(),
        };
        // No style likes to hang a piece.
        if position.see(mv, -Kind::Pawn.value()) { appeal } else { appeal.min(0.0) }
    }
}

impl Step<'_> {
    fn attacking(&self) -> f64 {
        let king = self.before.king(!self.us);
        let is_storm = self.kind == Kind::Pawn
            && self.mv.to().file().abs_diff(king.file()) <= 1
            && !self.weakens_shelter();
        if self.kind == Kind::Queen && self.seeks_trade() {
            return -1.0;
        }
        f64::from(self.after.in_check())
            + 0.5 * self.change(king_attackers)
            + 0.3 * f64::from(is_storm)
    }

    fn solid(&self) -> f64 {
        f64::from(self.mv.is_castling())
            - 0.6 * self.change(loose_pieces)
            - 0.5 * f64::from(self.weakens_shelter())
    }

    fn gambit(&self) -> f64 {
        if self.before.fullmove_number() > GAMBIT_MOVES {
            return 0.0;
        }
        let (pawn, mv) = (Kind::Pawn.value(), self.mv);
        let lead = self.after.material(self.us) - self.after.material(!self.us);
        let replies = self.after.legal_moves().into_iter().filter(|reply| reply.is_capture());
        let given = replies.map(|reply| self.after.exchange_value(reply)).max();
        // The offer must leave the player a pawn down, and no more.
        let offers_pawn = given == Some(pawn) && lead.abs() < pawn / 2;
        let grabs_pawn = self.before.victim(mv) == Some(Kind::Pawn)
            && self.before.see(mv, pawn)
            && lead > -pawn / 2;
        let develops = matches!(self.kind, Kind::Knight | Kind::Bishop)
            && self.us.relative_rank(mv.from().rank()) == 0;
        f64::from(offers_pawn) + 0.3 * f64::from(develops) - 0.3 * f64::from(grabs_pawn)
    }

    fn endgame(&self) -> f64 {
        f64::from(self.seeks_trade()) * if self.kind == Kind::Queen { QUEEN_TRADE } else { 0.4 }
    }

    /// By how much the move raises `count` for the mover.
    fn change(&self, count: fn(&Position, Color) -> usize) -> f64 {
        count(&self.after, self.us) as f64 - count(self.before, self.us) as f64
    }

    /// Whether a piece takes its like, or stands safely where its like can take it.
    fn seeks_trade(&self) -> bool {
        let is_alike = |kind: Kind| {
            kind != Kind::Pawn && (kind.value() - self.kind.value()).abs() < Kind::Pawn.value()
        };
        let takers = self.after.attackers(self.mv.to(), self.after.occupied());
        let takers = (takers & self.after.by_color(!self.us)).into_iter();
        let mut partners =
            takers.map(|at| self.after.piece_on(at).kind()).chain(self.before.victim(self.mv));
        self.kind != Kind::King && partners.any(is_alike) && self.before.see(self.mv, -50)
    }

    /// Whether a pawn leaves the squares around a castled king while the other side has a queen.
    fn weakens_shelter(&self) -> bool {
        let king = self.before.king(self.us);
        self.kind == Kind::Pawn
            && !(3..=4).contains(&king.file())
            && attacks::king(king).contains(self.mv.from())
            && self.before.pieces(!self.us, Kind::Queen).any()
    }
}

/// The knights, bishops, rooks and queens of `side`.
fn pieces(position: &Position, side: Color) -> Bitboard {
    position.by_color(side) & !position.by_kind(Kind::Pawn) & !position.by_kind(Kind::King)
}

/// How many pieces of `side` attack a square beside the other king.
fn king_attackers(position: &Position, side: Color) -> usize {
    let zone = attacks::king(position.king(!side));
    let reach = |at| attacks::of(position.piece_on(at), at, position.occupied());
    pieces(position, side).into_iter().filter(|&at| (reach(at) & zone).any()).count()
}

/// How many pieces of `side` have no defender.
fn loose_pieces(position: &Position, side: Color) -> usize {
    let defenders = |at| position.attackers(at, position.occupied()) & position.by_color(side);
    pieces(position, side).into_iter().filter(|&at| defenders(at).is_empty()).count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::game;

    #[test]
    fn each_style_likes_its_own_kind_of_move() {
        for (style, moves, liked, other) in [
            (Style::Attacking, "e4 d5 exd5 Nf6", "Bb5+", "Be2"),
            (Style::Attacking, "e4 e5 d4 d6 dxe5 dxe5", "Bd3", "Qxd8+"),
            (Style::Solid, "e4 e5 Nf3 Nc6 Bc4 Bc5", "O-O", "Nc3"),
            (Style::Solid, "e4 e5 Nf3 Nc6", "Be2", "Bc4"),
            (Style::Gambit, "e4 e5 Nf3 Nc6 Bc4 Bc5", "b4", "d3"),
            (Style::Endgame, "e4 e5 d4 d6 dxe5 dxe5", "Qxd8+", "Nf3"),
            (Style::Endgame, "e4 e5 Nf3 Nf6 Nxe5 d6 Nf3 Nxe4 Qe2 Qe7 d3 Nf6", "Qe3", "h3"),
        ] {
            let position = *game(&Position::start().fen(), moves).position();
            let appeal = |san| style.appeal(&position, position.parse_move(san).unwrap());
            assert!(appeal(liked) > appeal(other), "{style}: {liked}, {other}");
        }
    }

    #[test]
    fn no_style_likes_to_hang_a_piece() {
        let position = *game(&Position::start().fen(), "e4 e5 Bc4 Nc6").position();
        let sacrifice = position.parse_move("Bxf7+").unwrap();
        assert!(Style::ALL.iter().all(|style| style.appeal(&position, sacrifice) <= 0.0));
    }
}
