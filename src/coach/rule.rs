//! The rules that a move can break, and their wording.

use std::fmt;

use super::tactics::Placed;
use crate::chess::{Color, Kind, Square, Wing};

/// What forbids a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// The mover has no piece that fits as much as the text has said of it.
    NoSuchPiece {
        kind: Option<Kind>,
        file: Option<u8>,
        rank: Option<u8>,
    },
    /// The piece belongs to this side, which is not to move.
    NotYours(Placed, Color),
    AlreadyThere(Placed),
    /// No piece of this kind moves like that.
    Movement(Kind),
    /// The king moves only one square, and castling on this wing is typed otherwise.
    TypeCastling(Wing),
    InTheWay(Placed),
    OwnPiece(Placed),
    PawnBackwards,
    LateDoubleStep,
    StraightCapture,
    DiagonalStep,
    EnPassant,
    Promotion,
    /// The king would be attacked by this piece.
    IntoCheck(Placed),
    DoubleCheck,
    /// The check from this piece would remain.
    StaysInCheck(Placed),
    Pinned {
        kind: Kind,
        by: Placed,
    },
    NoCastlingRight,
    CastlingBlocked(Placed),
    CastlingInCheck,
    CastlingAttacked(Square),
}

/// As a sentence to the mover, without its capital and its full stop.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const CASTLING: &str = "you cannot castle";
        match *self {
            Self::NoSuchPiece { kind, file, rank } => missing(f, kind, file, rank),
            Self::NotYours(piece, owner) => {
                write!(f, "{} is {owner}'s, and you play {}", named(piece), !owner)
            }
            Self::AlreadyThere(piece) => {
                write!(f, "your {} is on {} already", piece.kind, piece.square)
            }
            Self::Movement(kind) => f.write_str(movement(kind)),
            Self::TypeCastling(wing) => {
                write!(f, "{}; to castle, type {}", movement(Kind::King), wing.letters())
            }
            Self::InTheWay(piece) => {
                write!(f, "{} is in the way, and only a knight jumps", named(piece))
            }
            Self::OwnPiece(piece) => write!(f, "your own {} is on {}", piece.kind, piece.square),
            Self::PawnBackwards => f.write_str("a pawn moves only forwards"),
            Self::LateDoubleStep => f.write_str("a pawn moves two squares only on its first move"),
            Self::StraightCapture => f.write_str("a pawn captures only diagonally"),
            Self::DiagonalStep => f.write_str("a pawn moves diagonally only when it captures"),
            Self::EnPassant => f.write_str(EN_PASSANT),
            Self::Promotion => f.write_str(PROMOTION),
            Self::IntoCheck(piece) => {
                write!(f, "your king would be in check from {}", named(piece))
            }
            Self::DoubleCheck => f.write_str("your king is in double check, so it must move"),
            Self::StaysInCheck(piece) => write!(
                f,
                "your king is in check from {}, and that move does not stop it",
                named(piece)
            ),
            Self::Pinned { kind, by } => {
                write!(f, "the {kind} is pinned to your king by {}", named(by))
            }
            Self::NoCastlingRight => {
                write!(f, "{CASTLING}: your king or that rook has moved, or the rook is gone")
            }
            Self::CastlingBlocked(piece) => write!(f, "{CASTLING}: {} is in the way", named(piece)),
            Self::CastlingInCheck => write!(f, "{CASTLING}: your king is in check"),
            Self::CastlingAttacked(square) => write!(f, "{CASTLING}: {square} is attacked"),
        }
    }
}

const EN_PASSANT: &str =
    "en passant is allowed only right after the pawn's double step, and with your king safe";
pub(super) const PROMOTION: &str =
    "only a pawn that reaches the last rank is promoted, to a queen, rook, bishop or knight";

/// Unlike in a tactic, a king is named with its square too.
fn named(piece: Placed) -> String {
    format!("the {} on {}", piece.kind, piece.square)
}

fn missing(
    f: &mut fmt::Formatter<'_>,
    kind: Option<Kind>,
    file: Option<u8>,
    rank: Option<u8>,
) -> fmt::Result {
    write!(f, "you have no {}", kind.map_or("piece".into(), |kind| kind.to_string()))?;
    match (file, rank) {
        (Some(file), Some(rank)) => write!(f, " on {}", Square::new(file, rank)),
        (Some(file), None) => write!(f, " on the {}-file", Square::new(file, 0).file_letter()),
        (None, Some(rank)) => write!(f, " on rank {}", rank + 1),
        (None, None) => Ok(()),
    }
}

fn movement(kind: Kind) -> &'static str {
    match kind {
        Kind::Pawn => "a pawn moves one square straight ahead, or two on its first move",
        Kind::Knight => "a knight moves in an L: two squares one way and one to the side",
        Kind::Bishop => "a bishop moves only along diagonals",
        Kind::Rook => "a rook moves only along ranks and files",
        Kind::Queen => "a queen moves along ranks, files and diagonals",
        Kind::King => "a king moves only one square",
    }
}
