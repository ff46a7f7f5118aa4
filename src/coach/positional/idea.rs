//! What one move does for the position.

use std::mem::discriminant;

use crate::chess::{Kind, Square};
use crate::coach::tactics::Placed;

/// One thing that a move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idea {
    /// It attacks this piece, which then moves away.
    Chases(Placed),
    /// It pins the first piece to the second.
    Pins(Placed, Placed),
    /// It attacks this piece, which is pinned.
    PilesOn(Placed),
    /// It ends the pin of this piece.
    Unpins(Placed),
    /// It threatens to take this piece or pawn.
    Attacks(Placed),
    /// It attacks both pieces, and takes one of them.
    Forks(Placed, Placed),
    /// It checks a king in the middle, which then stays there.
    CatchesKing,
    /// It keeps the king from castling.
    StopsCastling,
    /// It points this piece at this square beside the opponent's king.
    Aims(Kind, Square),
    /// It advances a pawn on the wing of the opponent's king.
    Storm,
    /// It is a pawn's advance against the pawn on this square.
    Break(Square),
    /// It puts a pawn in the centre.
    Centre,
    /// It takes the pawn on this square of the centre, where no other takes its place.
    ClearsCentre(Square),
    /// It brings this piece out from the first rank.
    Develops(Kind),
    /// It castles.
    Castles,
    /// It opens a line for this piece.
    Frees(Placed),
    /// It takes the last safe squares from this piece of the opponent's.
    Restrains(Placed),
    /// It gives this piece, which had the first number of safe squares, the second.
    Activates(Kind, u32, u32),
    /// It puts a rook on the open file of this square.
    OpenFile(Square),
    /// It opposes a rook on the open file of this square.
    ContestsFile(Square),
    /// It puts a second rook on the file of this square.
    DoublesRooks(Square),
    /// It puts a rook on the seventh rank.
    SeventhRank,
    /// It puts a knight on an outpost.
    Outpost,
    /// It puts this piece in the centre.
    Centralises(Kind),
    /// It brings the king nearer the centre in an ending.
    KingForward,
    /// It puts a piece in the way of the passed pawn on this square.
    Blockades(Square),
    /// It puts a rook behind the passed pawn on this square.
    RookBehind(Square),
    /// It advances a passed pawn.
    PushesPassedPawn,
}

impl Idea {
    /// Whether both are of one kind, whatever pieces they are about.
    pub fn is_like(self, other: Self) -> bool {
        discriminant(&self) == discriminant(&other)
    }

    /// Whether it is one of the things that any opening move should do.
    pub fn serves_the_opening(self) -> bool {
        matches!(self, Self::Develops(_) | Self::Centre | Self::Castles)
    }

    /// Whether it is just a useful move, which does the opponent no harm.
    pub fn is_mild(self) -> bool {
        self.serves_the_opening()
            || matches!(self, Self::Activates(..) | Self::Unpins(_) | Self::Storm)
    }

    /// Whether it is too little to be the point where pieces are taken or checks are given.
    pub fn is_modest(self) -> bool {
        let takes_a_square = matches!(
            self,
            Self::OpenFile(_)
                | Self::ContestsFile(_)
                | Self::Aims(..)
                | Self::Centralises(_)
                | Self::KingForward
        );
        self.is_mild()
            || takes_a_square
            || matches!(self, Self::ClearsCentre(_))
            || matches!(self, Self::Attacks(piece) if piece.kind == Kind::Pawn)
    }
}
