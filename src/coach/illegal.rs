//! The rule that forbids a move.

use super::rule::Rule;
use super::tactics::Placed;
use crate::chess::{Bitboard, Description, Kind, Move, Position, Square, Wing, attacks};

/// How near a move comes to being legal. If several pieces fit the text, the player probably meant the
/// one whose move comes nearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    NoPiece,
    WrongWay,
    Blocked,
    KingInDanger,
    Promotion,
}

/// Why a move is illegal.
#[derive(Debug)]
pub struct Objection {
    stage: Stage,
    pub rule: Rule,
}

impl Objection {
    /// The first of the objections to the moves that come nearest to being legal.
    pub fn closest(objections: impl Iterator<Item = Self>) -> Option<Self> {
        objections.min_by_key(|objection| std::cmp::Reverse(objection.stage))
    }
}

impl Stage {
    fn because(self, rule: Rule) -> Objection {
        Objection { stage: self, rule }
    }
}

/// Explains why no legal move fits `description`.
pub fn explain(position: &Position, description: Description) -> Objection {
    let (kind, file, rank, to) = match description {
        Description::Castling(wing) => return castling(position, wing),
        Description::Step { kind, file, rank, to, .. } => (kind, file, rank, to),
    };
    let us = position.side_to_move();
    let pieces = kind.map_or(position.by_color(us), |kind| position.pieces(us, kind));
    let mut candidates = pieces
        & file.map_or(Bitboard::FULL, Bitboard::file)
        & rank.map_or(Bitboard::FULL, Bitboard::rank);
    // A pawn move that names no file is a step along the file.
    if kind == Some(Kind::Pawn) && (candidates & Bitboard::file(to.file())).any() {
        candidates &= Bitboard::file(to.file());
    }
    Objection::closest(candidates.into_iter().map(|from| step(position, from, to)))
        .unwrap_or_else(|| Stage::NoPiece.because(missing(position, kind, file, rank)))
}

fn missing(position: &Position, kind: Option<Kind>, file: Option<u8>, rank: Option<u8>) -> Rule {
    let them = !position.side_to_move();
    match file.zip(rank).map(|(file, rank)| Square::new(file, rank)) {
        Some(square) if position.by_color(them).contains(square) => {
            Rule::NotYours(Placed::at(position, square), them)
        }
        _ => Rule::NoSuchPiece { kind, file, rank },
    }
}

fn step(position: &Position, from: Square, to: Square) -> Objection {
    let (piece, us) = (position.piece_on(from), position.side_to_move());
    if from == to {
        return Stage::WrongWay.because(Rule::AlreadyThere(Placed::at(position, to)));
    }
    if piece.kind() == Kind::King && looks_like_castling(position, from, to) {
        return castling(position, Wing::of(from, to));
    }
    if piece.kind() != Kind::Pawn && !attacks::of(piece, from, Bitboard::EMPTY).contains(to) {
        return Stage::WrongWay.because(Rule::Movement(piece.kind()));
    }
    if piece.kind() == Kind::Pawn
        && let Some(objection) = pawn(position, from, to)
    {
        return objection;
    }
    if let Some(blocker) = (attacks::between(from, to) & position.occupied()).first() {
        return Stage::Blocked.because(Rule::InTheWay(Placed::at(position, blocker)));
    }
    if position.by_color(us).contains(to) {
        return Stage::Blocked.because(Rule::OwnPiece(Placed::at(position, to)));
    }
    king_safety(position, from, to).map_or_else(
        || Stage::Promotion.because(Rule::Promotion),
        |rule| Stage::KingInDanger.because(rule),
    )
}

fn pawn(position: &Position, from: Square, to: Square) -> Option<Objection> {
    let us = position.side_to_move();
    let start = us.relative_rank(from.rank());
    let Some(ahead @ 1..) = us.relative_rank(to.rank()).checked_sub(start) else {
        return Some(Stage::WrongWay.because(Rule::PawnBackwards));
    };
    let takes = position.by_color(!us).contains(to);
    let rule = match (from.file().abs_diff(to.file()), ahead) {
        (0, 2) if start != 1 => Rule::LateDoubleStep,
        (0, 1 | 2) if takes => Rule::StraightCapture,
        (0, 1 | 2) => return None,
        (1, 1) if position.occupied().contains(to) || position.en_passant() == Some(to) => {
            return None;
        }
        (1, 1) if start == 4 && position.pieces(!us, Kind::Pawn).contains(passed(from, to)) => {
            Rule::EnPassant
        }
        (1, 1) => Rule::DiagonalStep,
        _ => return Some(Stage::WrongWay.because(Rule::Movement(Kind::Pawn))),
    };
    Some(Stage::Blocked.because(rule))
}

/// The square of the pawn that a capture en passant would take.
fn passed(from: Square, to: Square) -> Square {
    Square::new(to.file(), from.rank())
}

/// The rule that the move breaks by leaving the king attacked, if it does.
fn king_safety(position: &Position, from: Square, to: Square) -> Option<Rule> {
    let (kind, us) = (position.piece_on(from).kind(), position.side_to_move());
    let king = if kind == Kind::King { to } else { position.king(us) };
    let occupied = (position.occupied() ^ from.bit()) | to.bit();
    let attackers = position.attackers(king, occupied) & position.by_color(!us) & !to.bit();
    let attacker = Placed::at(position, attackers.first()?);
    Some(if kind == Kind::King {
        Rule::IntoCheck(attacker)
    } else if position.checkers().has_several() {
        Rule::DoubleCheck
    } else if let Some(checker) = (attackers & position.checkers()).first() {
        Rule::StaysInCheck(Placed::at(position, checker))
    } else {
        Rule::Pinned { kind, by: attacker }
    })
}

fn looks_like_castling(position: &Position, from: Square, to: Square) -> bool {
    let us = position.side_to_move();
    let has_right = position.castling_rook(us, Wing::of(from, to));
    let at_home = has_right.is_some() || from == Square::new(4, us.relative_rank(0));
    let aims = [2, 6].contains(&to.file()) || position.pieces(us, Kind::Rook).contains(to);
    at_home && aims && from.rank() == to.rank() && from.file().abs_diff(to.file()) > 1
}

fn castling(position: &Position, wing: Wing) -> Objection {
    let us = position.side_to_move();
    let king = position.king(us);
    let Some(rook) = position.castling_rook(us, wing) else {
        return Stage::Blocked.because(Rule::NoCastlingRight);
    };
    let mv = Move::new(king, rook, Move::CASTLING);
    let (king_to, rook_to) = mv.castling_targets();
    let king_path = attacks::between(king, king_to) | king_to.bit();
    let paths = king_path | attacks::between(rook, rook_to) | rook_to.bit();
    let others = position.occupied() ^ king.bit() ^ rook.bit();
    let is_attacked =
        |&square: &Square| (position.attackers(square, others) & position.by_color(!us)).any();
    Stage::Blocked.because(if position.is_legal(mv) {
        Rule::TypeCastling(wing)
    } else if let Some(blocker) = (paths & others).first() {
        Rule::CastlingBlocked(Placed::at(position, blocker))
    } else if position.in_check() {
        Rule::CastlingInCheck
    } else {
        Rule::CastlingAttacked(king_path.into_iter().find(is_attacked).unwrap_or(king_to))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::{position, random_game};
    use crate::chess::{Dialect, Mismatch};
    use crate::coach::rule::PROMOTION;

    const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";

    fn objection(position: &Position, text: &str) -> Option<Objection> {
        match position.resolve(text, Dialect::Program).err()? {
            Mismatch::Illegal(readings) => Some(explain(position, readings[0])),
            Mismatch::Ambiguous(_) => None,
            Mismatch::Unreadable => panic!("{text} is no move"),
        }
    }

    #[test]
    fn each_rule_is_named() {
        for (fen, text, rule) in [
            (START, "O-O", "you cannot castle: the bishop on f1 is in the way"),
            ("4kr2/8/8/8/8/8/8/4K2R w K", "e1g1", "you cannot castle: f1 is attacked"),
            ("3kr3/8/8/8/8/8/8/4K2R w K", "O-O", "you cannot castle: your king is in check"),
            ("4k3/8/8/8/8/8/8/4K2R w -", "O-O", "you cannot castle: your king or that rook"),
            ("4k3/8/8/8/8/8/8/rRK5 w B", "O-O-O", "you cannot castle: c1 is attacked"),
            (
                "4k3/8/8/8/8/8/8/4K2R w K",
                "Kg1",
                "a king moves only one square; to castle, type O-O",
            ),
            ("3kr3/8/8/8/8/8/4N3/N3K3 w", "Nc3", "the knight is pinned to your king by the rook"),
            ("3kr3/8/8/8/8/8/8/N3K3 w", "Nb3", "your king is in check from the rook on e8"),
            ("3kr3/8/8/b7/8/8/8/2N1K3 w", "Ne2", "your king is in double check"),
            ("3k4/8/8/8/8/8/8/r3K3 w", "Kf1", "your king would be in check from the rook on a1"),
            ("4k3/8/8/4p3/4P3/8/3P4/4K3 w", "e5", "a pawn captures only diagonally"),
            ("4k3/8/8/8/4P3/8/8/4K3 w", "e6", "a pawn moves two squares only on its first move"),
            ("4k3/8/4p3/8/8/8/8/4K3 b", "e7", "a pawn moves only forwards"),
            ("4k3/8/8/3pP3/8/8/8/4K3 w", "exd6", "en passant is allowed only right after"),
            ("4k3/P7/8/8/8/8/8/4K3 w", "a8=K", PROMOTION),
            (START, "e4=Q", PROMOTION),
            (START, "exd3", "a pawn moves diagonally only when it captures"),
            (START, "e5", "a pawn moves one square straight ahead"),
            (START, "Ng3", "a knight moves in an L"),
            (START, "Bc4", "the pawn on e2 is in the way"),
            (START, "Nd2", "your own pawn is on d2"),
            (START, "e7e5", "the pawn on e7 is Black's, and you play White"),
            (START, "e4e5", "you have no piece on e4"),
        ] {
            let found = objection(&position(fen), text).expect(text).rule.to_string();
            assert!(found.starts_with(rule), "{text} in {fen}: {found}");
        }
    }

    #[test]
    fn every_illegal_step_breaks_a_rule_of_movement() {
        for (position, _) in (0..4).flat_map(random_game).step_by(5) {
            for from in position.by_color(position.side_to_move()) {
                for to in Square::ALL {
                    let stage =
                        objection(&position, &format!("{from}{to}")).map(|found| found.stage);
                    assert_ne!(stage, Some(Stage::Promotion), "{from}{to} in {position:?}");
                }
            }
        }
    }
}
