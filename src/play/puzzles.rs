//! `rokade play --puzzles`: positions to solve, from a PGN file whose main lines are the solutions.

use std::io::{self, BufReader};
use std::path::Path;

use super::board::View;
use super::casual::CasualGame;
use super::coach::Coach;
use super::console::Console;
use super::notation::Notation;
use super::typed::{self, Refusal};
use super::{DEFAULT_LEVEL, Error};
use crate::chess::{Kind, Move};
use crate::coach::tactics::{Spelling, Variation};
use crate::record::{self, GameTree, PgnReader};

const HELP: &str = "Type a move, or hint, solution, board, flip, fen or quit.";

/// How the player leaves a puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Exit {
    Solved,
    GaveUp,
    Quit,
}

/// One run through a file.
struct Drill {
    console: Console,
    coach: Coach,
    view: View,
    /// Whether the player has asked for a hint or tried a wrong move in this puzzle.
    has_had_help: bool,
}

/// Sets the puzzles of the file one after another, until they end or the player leaves.
pub fn run(path: &Path, notation: Notation) -> Result<(), Error> {
    let refuse = |error| Error::Puzzles(path.into(), error);
    let games = PgnReader::new(BufReader::new(crate::io::open(path).map_err(refuse)?));
    let console = Console::open()?;
    let view = View { look: console.look(), notation, flipped: false };
    let mut drill = Drill { console, coach: Coach::new(notation)?, view, has_had_help: false };
    let (mut set, mut finished, mut clean) = (0, 0, 0);
    for game in games {
        match game {
            Err(record::Error::Io(error)) => return Err(refuse(error)),
            Err(error) => drill.say(&format!("{}, {error}. It is passed over.", path.display()))?,
            Ok(game) if solution(&game).len() == 0 => {
                drill.say("A game without moves is passed over.")?
            }
            Ok(game) => {
                set += 1;
                match drill.set(set, &game)? {
                    Exit::Quit => break,
                    exit => clean += usize::from(exit == Exit::Solved && !drill.has_had_help),
                }
                finished += 1;
            }
        }
    }
    if set == 0 {
        return Err(refuse(io::Error::other("it has no puzzle")));
    }
    Ok(drill
        .say(&format!("You solved {clean} of {finished} at the first try and without a hint."))?)
}

/// The main line, up to any null move.
fn solution(puzzle: &GameTree) -> Variation {
    let moves = puzzle.main_line().map_while(|node| puzzle.last_move(node));
    Variation::new(puzzle.position(GameTree::ROOT), moves)
}

impl Drill {
    fn set(&mut self, number: usize, puzzle: &GameTree) -> io::Result<Exit> {
        let line = solution(puzzle);
        let mut game = CasualGame::new(*line.position(0), line.attacker(), DEFAULT_LEVEL);
        (self.has_had_help, self.view.flipped) = (false, false);
        self.console.show("")?;
        let comments = puzzle.annotations(GameTree::ROOT).comments.join(" ");
        self.say(&format!("Puzzle {number}: {} to move. {comments}", game.player))?;
        if number == 1 {
            self.say(HELP)?;
        }
        let exit = self.solve(&mut game, &line)?;
        if exit != Exit::Quit {
            let verdict = if exit == Exit::Solved { "Solved:" } else { "The solution is" };
            let plies = if exit == Exit::Solved { game.plies() } else { line.plies() };
            let moves = self.view.notation.run(plies).join(" ");
            let notes = puzzle.main_line().flat_map(|node| &puzzle.annotations(node).comments);
            let notes = Vec::from_iter(notes.map(String::as_str)).join(" ");
            self.say(&format!("{verdict} {moves}. {notes}"))?;
        }
        Ok(exit)
    }

    /// Asks for each of the solver's moves in `line`, and plays the replies.
    fn solve(&mut self, game: &mut CasualGame, line: &Variation) -> io::Result<Exit> {
        while let Some(wanted) = line.mv(game.plies().len()) {
            self.show_board(game)?;
            match self.ask(game, wanted)? {
                Ok(mv) => game.play(mv),
                Err(exit) => return Ok(exit),
            }
            let position = *game.position();
            let Some(reply) = line.mv(game.plies().len()).filter(|_| !position.is_checkmate())
            else {
                break;
            };
            game.play(reply);
            self.say(&format!(
                "Right. The reply is {}.",
                self.view.notation.numbered(&position, reply)
            ))?;
        }
        Ok(Exit::Solved)
    }

    /// Reads lines until one is the `wanted` move or a mate, or the player leaves the puzzle.
    fn ask(&mut self, game: &CasualGame, wanted: Move) -> io::Result<Result<Move, Exit>> {
        while let Some(line) = self.console.read("Your move> ")? {
            match line.to_lowercase().as_str() {
                "" => {}
                "quit" | "exit" | "q" => break,
                "solution" | "skip" | "next" => return Ok(Err(Exit::GaveUp)),
                "help" | "?" => self.say(HELP)?,
                "fen" => self.console.show(&game.position().fen())?,
                word @ ("board" | "flip") => {
                    self.view.flipped ^= word == "flip";
                    self.show_board(game)?;
                }
                "hint" => {
                    self.has_had_help = true;
                    self.console.say(&self.coach.hint(game, Some(wanted)))?;
                }
                _ => match self.try_move(game, &line, wanted) {
                    Ok(mv) => return Ok(Ok(mv)),
                    Err(objection) => self.say(&objection)?,
                },
            }
        }
        Ok(Err(Exit::Quit))
    }

    /// The move that `text` names if it is right, or else why it is not.
    fn try_move(&mut self, game: &CasualGame, text: &str, wanted: Move) -> Result<Move, String> {
        let (position, notation) = (game.position(), self.view.notation);
        let mv = typed::read_move(position, text).map_err(|refusal| match refusal {
            Refusal::Unreadable => format!("That is no move or command. {HELP}"),
            Refusal::Illegal(rule) => format!("Illegal move: {rule}."),
            Refusal::Ambiguous(mut moves) => {
                moves.sort_by_key(|mv| mv.promotion() != Some(Kind::Queen));
                let moves = Vec::from_iter(moves.iter().map(|&mv| notation.san(position, mv)));
                format!("That could be {}.", moves.join(" or "))
            }
        })?;
        if mv == wanted || position.play(mv).is_checkmate() {
            return Ok(mv);
        }
        self.has_had_help = true;
        let sequel = self.coach.weigh(game, mv).sequel("It", &notation);
        Err(format!("{} is not the move. {sequel} Try again.", notation.san(position, mv)))
    }

    fn show_board(&self, game: &CasualGame) -> io::Result<()> {
        self.console.show(&format!("\n{}\n", self.view.draw_against(game, "Opponent")))
    }

    /// Prints prose that may quote the file, which must not be able to steer the terminal.
    fn say(&self, text: &str) -> io::Result<()> {
        let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
        self.console.say(&Vec::from_iter(words.filter(|word| !word.is_empty())).join(" "))
    }
}
