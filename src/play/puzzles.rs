//! `rokade play --puzzles`: positions to solve, from a PGN file whose main lines are the solutions.

use std::io::{self, BufReader};
use std::path::Path;

use super::Error;
use super::board::View;
use super::console::Console;
use crate::chess::{Kind, Move};
use crate::coach::advice::Coach;
use crate::coach::attempt::{Answer, Attempt};
use crate::coach::notation::Notation;
use crate::coach::tactics::Spelling;
use crate::coach::typed::{self, Refusal};
use crate::record::{self, GameTree, PgnReader};
use crate::sparring::puzzle::{self, Command, HELP};
use crate::sparring::{CasualGame, DEFAULT_LEVEL, Remark};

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
}

/// Sets the puzzles of the file one after another, until they end or the player leaves.
pub fn run(path: &Path, notation: Notation) -> Result<(), Error> {
    let refuse = |error| Error::Puzzles(path.into(), error);
    let mut games = PgnReader::new(BufReader::new(crate::io::open(path).map_err(refuse)?));
    let console = Console::open()?;
    let view = View { look: console.look(), notation, flipped: false };
    let mut drill = Drill { console, coach: Coach::new()?, view };
    let (mut set, mut finished, mut clean) = (0, 0, 0);
    while let Some(game) = games.next() {
        if let Some(code_page) = games.take_code_page() {
            drill.say(&format!("{}, {code_page}.", path.display()))?;
        }
        match game {
            Err(record::Error::Io(error)) => return Err(refuse(error)),
            Err(error) => drill.say(&format!("{}, {error}. It is passed over.", path.display()))?,
            Ok(game) => {
                let Some(mut attempt) = Attempt::new(&game) else {
                    drill.say("A game without moves is passed over.")?;
                    continue;
                };
                set += 1;
                match drill.set(set, &game, &mut attempt)? {
                    Exit::Quit => break,
                    exit => clean += usize::from(exit == Exit::Solved && !attempt.has_had_help()),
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

impl Drill {
    fn set(&mut self, number: usize, tree: &GameTree, attempt: &mut Attempt) -> io::Result<Exit> {
        self.view.flipped = false;
        self.console.show("")?;
        self.say(&format!("Puzzle {number}: {}", puzzle::task(tree, attempt)))?;
        if number == 1 {
            self.say(HELP)?;
        }
        let exit = self.solve(attempt)?;
        if exit != Exit::Quit {
            let remarks = puzzle::conclusion(tree, attempt, self.view.notation);
            self.say(&Vec::from_iter(remarks.into_iter().map(|remark| remark.text)).join(" "))?;
        }
        Ok(exit)
    }

    /// Reads lines until the puzzle is solved, or the player leaves it.
    fn solve(&mut self, attempt: &mut Attempt) -> io::Result<Exit> {
        self.show_board(attempt)?;
        while !attempt.is_solved() {
            let Some(line) = self.console.read("Your move> ")? else { return Ok(Exit::Quit) };
            match Command::parse(&line) {
                Some(Command::Quit) => return Ok(Exit::Quit),
                Some(Command::Solution | Command::Next) => return Ok(Exit::GaveUp),
                Some(Command::Help) => self.say(HELP)?,
                Some(Command::Fen) => self.console.show(&attempt.position().fen())?,
                Some(command @ (Command::Board | Command::Flip)) => {
                    self.view.flipped ^= command == Command::Flip;
                    self.show_board(attempt)?;
                }
                Some(Command::Hint) => {
                    let hint = attempt.hint(&mut self.coach).expect("a move is left to find");
                    self.console.say(&Remark::of_hint(hint, self.view.notation).text)?;
                }
                None if line.is_empty() => {}
                None => match self.read_move(attempt, &line) {
                    Ok(mv) => self.try_move(attempt, mv)?,
                    Err(objection) => self.say(&objection)?,
                },
            }
        }
        Ok(Exit::Solved)
    }

    /// The legal move that `text` names, or else why there is none.
    fn read_move(&self, attempt: &Attempt, text: &str) -> Result<Move, String> {
        let (position, notation) = (attempt.position(), self.view.notation);
        typed::read_move(position, text).map_err(|refusal| match refusal {
            Refusal::Unreadable => format!("That is no move or command. {HELP}"),
            Refusal::Illegal(rule) => format!("Illegal move: {rule}."),
            Refusal::Ambiguous(mut moves) => {
                moves.sort_by_key(|mv| mv.promotion() != Some(Kind::Queen));
                let moves = Vec::from_iter(moves.iter().map(|&mv| notation.san(position, mv)));
                format!("That could be {}.", moves.join(" or "))
            }
        })
    }

    fn try_move(&mut self, attempt: &mut Attempt, mv: Move) -> io::Result<()> {
        let notation = self.view.notation;
        match attempt.answer(mv, &mut self.coach) {
            Answer::Wrong(wrong) => {
                self.say(&(puzzle::refutation(attempt, mv, &wrong, notation).text + " Try again."))
            }
            Answer::Right => {
                self.say(&puzzle::reply(attempt, notation).text)?;
                if attempt.is_solved() { Ok(()) } else { self.show_board(attempt) }
            }
            Answer::Solved => Ok(()),
        }
    }

    fn show_board(&self, attempt: &Attempt) -> io::Result<()> {
        let line = attempt.solution();
        let mut game = CasualGame::new(*line.position(0), line.attacker(), DEFAULT_LEVEL);
        attempt.plies().iter().for_each(|ply| game.play(ply.1));
        self.console.show(&format!("\n{}\n", self.view.draw_against(&game, "Opponent")))
    }

    /// Prints prose that may quote the file, which must not be able to steer the terminal.
    fn say(&self, text: &str) -> io::Result<()> {
        let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
        self.console.say(&Vec::from_iter(words.filter(|word| !word.is_empty())).join(" "))
    }
}
