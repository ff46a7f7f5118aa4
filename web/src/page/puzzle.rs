//! Solving a puzzle, or trying an error again.

use rokade::chess::Move;
use rokade::coach::advice::Coach;
use rokade::coach::attempt::{Answer, Attempt};
use rokade::coach::notation::Notation;
use rokade::record::GameTree;
use rokade::sparring::Remark;
use rokade::sparring::puzzle::{self, Command};
use serde::Serialize;
use tsify::Tsify;

use super::board::{self, Legal, Step};
use super::game::{Errand, HOW_TO_LEAVE};
use super::training::Exercise;
use super::{cause, files};

pub struct Puzzle {
    tree: GameTree,
    attempt: Attempt,
    coach: Coach,
    is_given_up: bool,
}

#[derive(Serialize, Tsify)]
pub struct PuzzleView {
    steps: Vec<Step>,
    legal: Vec<Legal>,
    /// The position after a wrong move, which the remarks are about.
    wrong: Option<Step>,
    is_over: bool,
    has_had_help: bool,
    /// A move of the repertoire that has just been missed, as a puzzle.
    missed: Option<Exercise>,
    remarks: Vec<board::Remark>,
    errand: Option<Errand>,
}

impl Puzzle {
    pub fn new(pgn: &str) -> Result<Self, String> {
        let tree = files::first_game(pgn.as_bytes())?;
        let attempt = Attempt::new(&tree).ok_or("That puzzle has no move.")?;
        Ok(Self { tree, attempt, coach: Coach::new().map_err(cause)?, is_given_up: false })
    }

    pub fn task(&self, notation: Notation) -> PuzzleView {
        self.view(vec![Remark::plain(puzzle::task(&self.tree, &self.attempt))], notation)
    }

    /// Answers a move or a command.
    pub fn read(&mut self, line: &str, notation: Notation) -> PuzzleView {
        let leave = |errand| PuzzleView { errand: Some(errand), ..self.view(Vec::new(), notation) };
        let remark = match Command::parse(line) {
            Some(Command::Board) => return leave(Errand::Board),
            Some(Command::Flip) => return leave(Errand::Flip),
            Some(Command::Next) => return leave(Errand::Next),
            Some(Command::Fen) => Remark::plain(self.attempt.position().fen()),
            Some(Command::Help) => Remark::plain(puzzle::HELP),
            Some(Command::Quit) => Remark::plain(HOW_TO_LEAVE),
            _ if self.is_over() => return self.conclusion(notation),
            Some(Command::Solution) => {
                self.is_given_up = true;
                return self.with_miss(self.conclusion(notation));
            }
            Some(Command::Hint) => {
                let hint = self.attempt.hint(&mut self.coach).expect("a move is left to find");
                let remark = Remark::of_hint(hint, notation);
                return self.with_miss(self.view(vec![remark], notation));
            }
            None => match board::read_move(self.attempt.position(), line, notation) {
                Ok(mv) => return self.judge(mv, notation),
                Err(refusal) => refusal,
            },
        };
        self.view(vec![remark], notation)
    }

    fn judge(&mut self, mv: Move, notation: Notation) -> PuzzleView {
        match self.attempt.answer(mv, &mut self.coach) {
            Answer::Wrong(wrong) => {
                let remark = puzzle::refutation(&self.attempt, mv, &wrong, notation);
                let wrong = Some(Step::after(self.attempt.position(), Some(mv), notation));
                self.with_miss(PuzzleView { wrong, ..self.view(vec![remark], notation) })
            }
            _ if self.is_over() => self.conclusion(notation),
            _ => self.view(vec![puzzle::reply(&self.attempt, notation)], notation),
        }
    }

    fn with_miss(&self, view: PuzzleView) -> PuzzleView {
        let missed = self.attempt.question().map(|puzzle| Exercise::new("", &puzzle));
        PuzzleView { missed, ..view }
    }

    fn conclusion(&self, notation: Notation) -> PuzzleView {
        self.view(puzzle::conclusion(&self.tree, &self.attempt, notation), notation)
    }

    fn is_over(&self) -> bool {
        self.is_given_up || self.attempt.is_solved()
    }

    fn view(&self, remarks: Vec<Remark>, notation: Notation) -> PuzzleView {
        let (attempt, is_over) = (&self.attempt, self.is_over());
        let plies = if self.is_given_up { attempt.solution().plies() } else { attempt.plies() };
        PuzzleView {
            steps: Step::line(attempt.solution().position(0), plies, notation),
            legal: if is_over { Vec::new() } else { Legal::all(attempt.position(), notation) },
            wrong: None,
            is_over,
            has_had_help: self.is_given_up || attempt.has_had_help(),
            missed: None,
            remarks: board::remarks(remarks),
            errand: None,
        }
    }
}
