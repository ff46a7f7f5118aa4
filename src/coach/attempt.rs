//! Solving a puzzle, whose main line is the solution.

use super::advice::{Coach, Hint};
use super::review::{Choice, Grade};
use super::tactics::Variation;
use crate::chess::{Game, Move, Position};
use crate::record::GameTree;

/// The tag with the error that a game had. Any sound move that is clearly better solves such a puzzle.
pub const AVOID: &str = "Avoid";

/// How far a player has come with one puzzle.
pub struct Attempt {
    solution: Variation,
    avoided: Option<Move>,
    game: Game,
    /// The right moves and their replies, each with the position that it was played in.
    plies: Vec<(Position, Move)>,
    has_had_help: bool,
}

/// The verdict on a move.
pub enum Answer {
    /// It is not the move. The analyses show what would follow it.
    Wrong(Box<Choice>),
    /// It is right, and the reply to it has been played.
    Right,
    /// It is right, and ends the solution.
    Solved,
}

impl Attempt {
    /// Sets a puzzle, unless it has no move. The solution ends at any null move.
    pub fn new(puzzle: &GameTree) -> Option<Self> {
        let start = puzzle.position(GameTree::ROOT);
        let moves = puzzle.main_line().map_while(|node| puzzle.last_move(node));
        let (solution, game) = (Variation::new(start, moves), Game::new(*start));
        solution.mv(0)?;
        let avoided = puzzle.tag(AVOID).and_then(|text| start.parse_move(text).ok());
        Some(Self { solution, avoided, game, plies: Vec::new(), has_had_help: false })
    }

    /// The whole solution.
    pub fn solution(&self) -> &Variation {
        &self.solution
    }

    /// The moves that have been played.
    pub fn plies(&self) -> &[(Position, Move)] {
        &self.plies
    }

    /// The present position.
    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// Whether no move is left to find.
    pub fn is_solved(&self) -> bool {
        self.next_move().is_none()
    }

    /// Whether the player has asked for a hint or tried a wrong move.
    pub fn has_had_help(&self) -> bool {
        self.has_had_help
    }

    /// The next step towards the move to find, if there is one.
    pub fn hint<'a>(&mut self, coach: &'a mut Coach) -> Option<&'a Hint> {
        let wanted = self.next_move()?;
        self.has_had_help = true;
        Some(coach.hint(&self.game, Some(wanted)))
    }

    /// Judges a legal move, and plays it if it is right. Any mate is.
    pub fn answer(&mut self, mv: Move, coach: &mut Coach) -> Answer {
        if Some(mv) != self.next_move() && !self.position().play(mv).is_checkmate() {
            let choice = coach.weigh(&self.game, mv);
            if !self.improves(&choice, coach) {
                self.has_had_help = true;
                return Answer::Wrong(Box::new(choice));
            }
            self.solution = Variation::new(self.position(), [mv]);
        }
        self.play(mv);
        let Some(reply) = self.next_move() else { return Answer::Solved };
        self.play(reply);
        Answer::Right
    }

    /// Whether a move is no error, and loses clearly less than the move to avoid.
    fn improves(&self, choice: &Choice, coach: &mut Coach) -> bool {
        let avoided = self.avoided.filter(|&error| self.plies.is_empty() && error != choice.mv);
        avoided.filter(|_| choice.grade().is_none()).is_some_and(|error| {
            let twice = 2.0 * choice.loss();
            twice < Grade::Inaccuracy.least_loss() || twice < coach.weigh(&self.game, error).loss()
        })
    }

    fn next_move(&self) -> Option<Move> {
        self.solution.mv(self.plies.len()).filter(|_| !self.position().is_checkmate())
    }

    fn play(&mut self, mv: Move) {
        self.plies.push((*self.position(), mv));
        self.game.play(mv);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::PgnReader;

    #[test]
    fn a_wrong_move_is_not_played_and_another_mate_solves_the_puzzle() {
        let pgn = "[FEN \"7k/8/8/8/8/8/R7/1R4K1 w - - 0 1\"]\n\n1. Ra7 Kg8 2. Rb2 Kh8 3. Rb8# *";
        let puzzle = PgnReader::new(pgn.as_bytes()).next().unwrap().unwrap();
        let (mut attempt, mut coach) = (Attempt::new(&puzzle).unwrap(), Coach::new().unwrap());
        let mut answer = |text| {
            let mv = attempt.position().parse_move(text).unwrap();
            attempt.answer(mv, &mut coach)
        };
        assert!(matches!(answer("Kf1"), Answer::Wrong(_)));
        assert!(matches!(answer("Ra7"), Answer::Right));
        assert!(matches!(answer("Rb8"), Answer::Solved));
        assert!(attempt.is_solved() && attempt.has_had_help() && attempt.plies().len() == 3);
    }

    #[test]
    fn any_sound_move_solves_a_puzzle_with_a_move_to_avoid() {
        let pgn = "[FEN \"3r2k1/5ppp/8/8/8/8/5PPP/2R3K1 w - - 0 1\"]\n[Avoid \"Rc7\"]\n\n1. g3 *";
        let puzzle = PgnReader::new(pgn.as_bytes()).next().unwrap().unwrap();
        let (mut attempt, mut coach) = (Attempt::new(&puzzle).unwrap(), Coach::new().unwrap());
        for (text, is_right) in [("Rc7", false), ("Rd1", false), ("Kf1", true)] {
            let mv = attempt.position().parse_move(text).unwrap();
            assert_eq!(
                matches!(attempt.answer(mv, &mut coach), Answer::Solved),
                is_right,
                "{text}"
            );
        }
        assert!(attempt.is_solved());
    }
}
