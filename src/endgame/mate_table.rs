//! The distance to mate (DTM) in one ending of three or four men without pawns.

use super::retrograde::{Ending, PLACEMENTS, Placement, Retrograde};
use crate::chess::{Bitboard, Color, Kind, Move, Piece, Position};

/// The mates of one ending. It grows a move at a time, and is right about all that it holds.
pub struct MateTable {
    ending: Ending,
    /// With the weaker side to move, and then the stronger: for each placement and each square of
    /// the weaker king, the plies to mate plus one, or else 0.
    distances: [Vec<[u8; 64]>; 2],
    /// Every mate in fewer plies than this is known.
    plies: u8,
    /// This is dropped once the table is complete.
    analysis: Option<Retrograde>,
}

impl MateTable {
    /// An empty table for the ending of `position`, unless that is too large, too easy or even.
    pub fn new(position: &Position) -> Option<Self> {
        let (ending, ..) = classify(position)?;
        let is_hard = match (ending.first, ending.second) {
            (Kind::Queen | Kind::Rook, None) => true,
            (Kind::Queen | Kind::Rook, Some(second)) => {
                second.color() == Color::Black && second.kind() < ending.first
            }
            (first, second) => {
                first == Kind::Bishop && second.is_some_and(|piece| piece.color() == Color::White)
            }
        };
        is_hard.then(|| Self {
            ending,
            distances: [(); 2].map(|()| bytemuck::zeroed_vec(PLACEMENTS)),
            plies: 0,
            analysis: Some(Retrograde::new(ending)),
        })
    }

    /// Whether `position` has the table's ending, or what is left of it after a winning capture.
    pub fn covers(&self, position: &Position) -> bool {
        classify(position).is_some_and(|(ending, ..)| self.includes(ending))
    }

    fn includes(&self, ending: Ending) -> bool {
        ending == self.ending || ending == Ending { second: None, ..self.ending }
    }

    /// Adds the mates that take one move more, in some milliseconds. Returns whether there were any.
    pub fn extend(&mut self) -> bool {
        let Some(analysis) = &mut self.analysis else { return false };
        let mut has_grown = false;
        let mut note = |plies: u8, index: usize, kings: Bitboard| {
            has_grown |= kings.any();
            for king in kings {
                self.distances[usize::from(plies % 2)][index][king] = plies + 1;
            }
        };
        analysis.find_losses(|index, kings| note(self.plies, index, kings));
        analysis.find_wins(|index, kings| note(self.plies + 1, index, kings));
        self.plies += 2;
        if !has_grown {
            self.analysis = None;
        }
        has_grown
    }

    /// The plies until the stronger side mates, if it is known to. They are odd if it is to move.
    pub fn plies_to_mate(&self, position: &Position) -> Option<usize> {
        let (_, stronger, men) = classify(position).filter(|found| self.includes(found.0))?;
        let distances = &self.distances[usize::from(position.side_to_move() == stronger)];
        let king = position.king(!stronger) as usize ^ men.flip();
        usize::from(distances[men.index()][king]).checked_sub(1)
    }

    /// The best moves of both sides up to the mate, each with the position that it leads to.
    pub fn line(&self, mut position: Position) -> impl Iterator<Item = (Move, Position)> {
        std::iter::from_fn(move || {
            let left = self.plies_to_mate(&position)?.checked_sub(1)?;
            let mut steps = position.legal_moves().into_iter().map(|mv| (mv, position.play(mv)));
            let step = steps.find(|(_, next)| self.plies_to_mate(next) == Some(left))?;
            position = step.1;
            Some(step)
        })
    }
}

/// The ending of a position with one or two pieces, the owner of the better one, and their squares.
fn classify(position: &Position) -> Option<(Ending, Color, Placement)> {
    let pieces = position.occupied() & !position.by_kind(Kind::King);
    if pieces.count() > 2 || (position.by_kind(Kind::Pawn) | position.castling_rooks()).any() {
        return None;
    }
    let first = pieces.into_iter().max_by_key(|&square| position.piece_on(square).kind())?;
    let (best, second) = (position.piece_on(first), (pieces ^ first.bit()).first());
    let as_if_white_led = |piece: Piece| {
        Piece::new(Color::ALL[usize::from(piece.color() != best.color())], piece.kind())
    };
    let ending = Ending {
        first: best.kind(),
        second: second.map(|square| as_if_white_led(position.piece_on(square))),
    };
    Some((ending, best.color(), Placement { king: position.king(best.color()), first, second }))
}
