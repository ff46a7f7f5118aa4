//! Solving a puzzle, whose main line is the solution.

use super::advice::{Coach, Hint};
use super::analyst::Analyst;
use super::eval::{Eval, signed, standing};
use super::explain::Reasons;
use super::facts::{SHOWN_PLIES, mate};
use super::review::{Choice, Grade};
use super::tactics::{PIECE, Spelling, Variation};
use super::training::{Prepared, Repertoire, stubborn_reply};
use crate::chess::{Game, Move, Position};
use crate::record::GameTree;

/// The tag with the error that a game had. Any sound move that is clearly better solves such a puzzle.
pub const AVOID: &str = "Avoid";
/// The tag of a won position that is played on to mate. Any move will do that keeps the win.
pub const PLAY_OUT: &str = "RokadePlayOut";

/// The nodes for the position after a move that is not the solution, and after the solution.
const NODES: u64 = 300_000;

/// How far a player has come with one puzzle.
pub struct Attempt {
    solution: Variation,
    rule: Rule,
    game: Game,
    /// The right moves and their replies, each with the position that it was played in.
    plies: Vec<(Position, Move)>,
    has_had_help: bool,
}

/// Which moves will do besides the solution's.
enum Rule {
    /// Those as good, or clearly better than this move of the game.
    AsGood(Option<Move>),
    Prepared(Repertoire),
    KeepsTheWin,
}

/// The verdict on a move.
pub enum Answer {
    /// It is not the move.
    Wrong(Box<WrongMove>),
    /// It is right, and the reply to it has been played.
    Right,
    /// It is right, and ends the solution.
    Solved,
}

/// A move that does not solve a puzzle.
pub struct WrongMove {
    /// What is said of it: `is not the move`.
    pub verdict: &'static str,
    /// A move that is merely not prepared has none.
    refutation: Option<(Choice, Reasons)>,
}

impl WrongMove {
    /// The move that answers it.
    pub fn reply(&self) -> Option<Move> {
        self.refutation.as_ref()?.0.after.line.mv(0)
    }

    /// What follows it. This does not give the solution away.
    pub fn sequel(&self, spelling: &dyn Spelling) -> String {
        let Some((Choice { after, .. }, reasons)) = &self.refutation else { return String::new() };
        let (line, eval) = (after.line.cut(SHOWN_PLIES - 1), after.eval);
        let is_tactic = reasons.against.as_ref().is_some_and(|claim| claim.points() > 0);
        match reasons.harm(spelling).filter(|_| is_tactic || line.is_empty()) {
            Some(harm) => format!("It {harm}."),
            None if line.is_empty() => "It ends the game in a draw.".into(),
            None => {
                format!("After {}, {} ({}).", line.written(spelling), standing(eval), signed(eval))
            }
        }
    }
}

impl Attempt {
    /// Sets a puzzle, unless it has no move. The solution ends at any null move.
    pub fn new(puzzle: &GameTree) -> Option<Self> {
        let start = puzzle.position(GameTree::ROOT);
        let (solution, game) = (Variation::new(start, puzzle.moves()), Game::new(*start));
        solution.mv(0)?;
        let avoided = puzzle.tag(AVOID).and_then(|text| start.parse_move(text).ok());
        let rule = match Repertoire::side_of(puzzle) {
            Some(side) => Rule::Prepared(Repertoire::new(side, Prepared::all(puzzle))),
            None if puzzle.tag(PLAY_OUT).is_some() => Rule::KeepsTheWin,
            None => Rule::AsGood(avoided),
        };
        Some(Self { solution, rule, game, plies: Vec::new(), has_had_help: false })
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

    /// In the drill of a repertoire, the move to find as a puzzle of its own.
    pub fn question(&self) -> Option<GameTree> {
        let Rule::Prepared(repertoire) = &self.rule else { return None };
        Some(repertoire.question(&Variation::new(self.position(), [self.next_move()?])))
    }

    /// Judges a legal move, and plays it if it is right. Any mate is.
    pub fn answer(&mut self, mv: Move, coach: &mut Coach) -> Answer {
        match self.judge(mv, coach) {
            Ok(sequel) => {
                self.solution =
                    self.solution.continued(self.plies.len(), [mv].into_iter().chain(sequel));
            }
            Err(wrong) => {
                self.has_had_help = true;
                return Answer::Wrong(wrong);
            }
        }
        self.play(mv);
        let Some(reply) = self.next_move() else { return Answer::Solved };
        self.play(reply);
        Answer::Right
    }

    /// The moves of the solution that follow `mv`, if that is right.
    fn judge(&self, mv: Move, coach: &mut Coach) -> Result<Vec<Move>, Box<WrongMove>> {
        let (game, position) = (&self.game, self.position());
        let Some(wanted) = self.next_move().filter(|_| !position.play(mv).is_checkmate()) else {
            return Ok(Vec::new());
        };
        let weigh = |analyst: &mut Analyst| {
            analyst.new_game();
            let (before, after) =
                (analyst.analyse_move(game, wanted, NODES), analyst.answer(game, mv, NODES));
            Choice { previous: game.recent_moves()[0], game: game.clone(), mv, before, after }
        };
        let (verdict, choice) = match &self.rule {
            Rule::KeepsTheWin => {
                let after = coach.analyst.analyse_after(game, mv, NODES / 3);
                if after.eval.lead(position.side_to_move()) >= Eval::WON {
                    let next = Variation::new(position, [mv]).played_in(game, 1);
                    let reply = stubborn_reply(&mut coach.analyst, &next);
                    let best =
                        reply.map(|reply| coach.analyst.analyse_move(&next, reply, NODES / 3));
                    return Ok(best.unwrap_or(after).line.moves().collect());
                }
                ("throws the win away", Some(weigh(&mut coach.analyst)))
            }
            _ if mv == wanted => {
                return Ok(self.solution.from(self.plies.len() + 1).moves().collect());
            }
            Rule::Prepared(repertoire) if repertoire.has(position, mv) => return Ok(Vec::new()),
            Rule::Prepared(_) => ("is not in your repertoire", None),
            Rule::AsGood(avoided) => {
                let choice = weigh(&mut coach.analyst);
                if self.accepts(&choice, *avoided, coach) {
                    return Ok(Vec::new());
                }
                ("is not the move", Some(choice))
            }
        };
        let reasons = choice.as_ref().map(|choice| coach.analyst.reasons(choice, NODES / 3));
        Err(Box::new(WrongMove { verdict, refutation: choice.zip(reasons) }))
    }

    /// Whether a move is sound, and as good as the solution or clearly better than the move to avoid.
    fn accepts(&self, choice: &Choice, avoided: Option<Move>, coach: &mut Coach) -> bool {
        let (mover, twice) = (choice.mover(), 2.0 * choice.loss());
        let is_close = twice < Grade::Inaccuracy.least_loss();
        let avoided = avoided.filter(|_| self.plies.is_empty());
        is_sound(choice)
            && match avoided {
                // A mate that takes a move longer counts as a pawn less.
                None => {
                    is_close
                        && choice.before.eval.centipawns(mover)
                            - choice.played().eval.centipawns(mover)
                            < 100
                }
                Some(error) if error == choice.mv => false,
                Some(error) => {
                    is_close || {
                        let after = coach.analyst.analyse_after(&self.game, error, NODES / 3);
                        twice < Choice { mv: error, after, ..choice.clone() }.loss()
                    }
                }
            }
    }

    fn next_move(&self) -> Option<Move> {
        self.solution.mv(self.plies.len()).filter(|_| !self.position().is_checkmate())
    }

    fn play(&mut self, mv: Move) {
        self.plies.push((*self.position(), mv));
        self.game.play(mv);
    }
}

/// Whether a move is no error and allows no short mate. Where it does not keep the game, it must not
/// lose more material than the solution either.
fn is_sound(choice: &Choice) -> bool {
    let (mover, played) = (choice.mover(), choice.played());
    let hangs = played.line.balance() <= choice.before.line.balance().min(0) - PIECE;
    choice.grade().is_none()
        && played.eval.mate_by(!mover).is_none_or(|moves| moves > mate::SHORT)
        && !(hangs && played.eval.lead(mover) <= -Eval::CLEAR_LEAD)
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

    #[test]
    fn giving_the_queen_away_solves_no_puzzle_in_a_lost_position() {
        let pgn = "[FEN \"rr4k1/pppq1ppp/2nb1n2/8/8/8/5PPP/3Q2K1 w\"]\n[Avoid \"Qd2\"]\n\n1. g3 *";
        let puzzle = PgnReader::new(pgn.as_bytes()).next().unwrap().unwrap();
        let (mut attempt, mut coach) = (Attempt::new(&puzzle).unwrap(), Coach::new().unwrap());
        let mv = attempt.position().parse_move("Qh5").unwrap();
        assert!(matches!(attempt.answer(mv, &mut coach), Answer::Wrong(_)));
    }
}
