//! Where a new game starts: the usual position, an opening, a FEN or Chess960, perhaps at odds.

use fastrand::Rng;

use super::CasualGame;
use crate::chess::{Color, Kind, Move, Position, Square};
use crate::record::NamedOpening;

/// The number of starting positions in Chess960.
const ARRAYS: u32 = 960;
/// The usual starting position has this number among them.
pub const USUAL_ARRAY: u32 = 518;

/// The piece that Rokade plays without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Odds {
    /// The f-pawn
    Pawn,
    /// The queen's knight
    Knight,
    /// The queen's bishop
    Bishop,
    /// The queen's rook
    Rook,
    /// The queen
    Queen,
}

/// How the board is set up for each game.
#[derive(Clone, Copy, Debug)]
pub struct Start {
    /// The pieces before any odds, or `None` for another Chess960 position in each game.
    pub array: Option<Position>,
    pub odds: Option<Odds>,
    /// Its moves are played first. It needs the usual position, without odds.
    pub opening: Option<NamedOpening>,
}

impl Start {
    /// A new game in which the player has the side `player`.
    pub fn game(self, player: Color, elo: usize, random: &mut Rng) -> CasualGame {
        let mut game = CasualGame::new(self.position(player, random), player, elo);
        game.open_with(self.moves());
        game
    }

    /// The moves that each game begins with.
    pub fn moves(self) -> Vec<Move> {
        self.opening.map(|opening| opening.moves()).unwrap_or_default()
    }

    fn position(self, player: Color, random: &mut Rng) -> Position {
        self.numbered(random.choice(self.numbers()).unwrap_or_default(), player)
    }

    /// The side that is the first to choose a move.
    pub fn first_mover(self) -> Color {
        let first = self.numbered(0, Color::White).side_to_move();
        if self.moves().len().is_multiple_of(2) { first } else { !first }
    }

    /// Every position that a game could start from in which the player has the side `player`.
    pub fn all(self, player: Color) -> Vec<Position> {
        self.numbers().into_iter().map(|number| self.numbered(number, player)).collect()
    }

    /// The numbers to choose from. A random position is never the usual one.
    fn numbers(self) -> Vec<u32> {
        let count = if self.array.is_none() { ARRAYS } else { 1 };
        (0..count).filter(|&number| number != USUAL_ARRAY).collect()
    }

    fn numbered(self, number: u32, player: Color) -> Position {
        let full = self.array.unwrap_or_else(|| Position::chess960(number, number));
        let given = self.odds.and_then(|odds| odds.square(&full, !player));
        given.and_then(|square| full.without(square).ok()).unwrap_or(full)
    }
}

impl From<Position> for Start {
    fn from(array: Position) -> Self {
        Self { array: Some(array), odds: None, opening: None }
    }
}

impl Odds {
    /// From the smallest to the largest.
    pub const ALL: [Self; 5] = [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen];

    /// The square of the piece that `giver` plays without. Of two, it is the one nearer the a-file.
    fn square(self, position: &Position, giver: Color) -> Option<Square> {
        let kind = match self {
            Self::Pawn => return Some(Square::new(5, giver.relative_rank(1))),
            Self::Knight => Kind::Knight,
            Self::Bishop => Kind::Bishop,
            Self::Rook => Kind::Rook,
            Self::Queen => Kind::Queen,
        };
        position.pieces(giver, kind).first()
    }
}

/// The standard number of a Chess960 position, if `start` is one. Rokade may lack pieces.
pub fn chess960_number(start: &Position, player: Color) -> Option<u32> {
    let is_same = |number: &u32| {
        let array = Position::chess960(*number, *number);
        array.by_color(player) == start.by_color(player)
            && start.occupied().into_iter().all(|at| start.piece_at(at) == array.piece_at(at))
    };
    (0..ARRAYS).find(is_same)
}

/// Reads the value of `--chess960`. Some lists give the first position the number 960.
pub fn read_chess960_number(text: &str) -> Result<u32, &'static str> {
    let number = text.trim().parse().ok().filter(|&number| number <= ARRAYS);
    number.ok_or("a Chess960 position has a number from 0 to 959")
}

/// The player's choice of colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    White,
    Black,
    Random,
}

impl Side {
    /// The colour, drawn by lot if it is random.
    pub fn color(self) -> Color {
        match self {
            Self::White => Color::White,
            Self::Black => Color::Black,
            Self::Random => Color::ALL[usize::from(fastrand::bool())],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rokade_gives_the_odds_and_a_missing_rook_cannot_castle() {
        let fen = |odds, player| {
            Start { array: Some(Position::start()), odds: Some(odds), opening: None }
                .position(player, &mut Rng::with_seed(1))
                .fen()
        };
        assert_eq!(
            fen(Odds::Rook, Color::White),
            "1nbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQk - 0 1"
        );
        assert_eq!(
            fen(Odds::Pawn, Color::Black),
            "rnbqkbnr/pppppppp/8/8/8/8/PPPPP1PP/RNBQKBNR w KQkq - 0 1"
        );
    }

    #[test]
    fn every_odds_works_in_every_chess960_position() {
        for odds in Odds::ALL {
            let start = Start { array: None, odds: Some(odds), opening: None };
            let starts = Color::ALL.map(|player| start.all(player)).concat();
            assert!(starts.iter().all(|start| start.occupied().count() == 31));
            assert!(starts.iter().all(|start| Position::from_fen(&start.fen()) == Ok(*start)));
            assert_eq!(chess960_number(&starts[77], Color::White), Some(77));
        }
    }
}
