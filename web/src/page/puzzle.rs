//! Solving a puzzle, or trying an error again.

use rokade::chess::Move;
use rokade::coach::advice::Coach;
use rokade::coach::attempt::{Answer, Attempt};
use rokade::coach::notation::Notation;
use rokade::coach::tactics::Spelling;
use rokade::coach::words::in_words;
use rokade::record::GameTree;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::board::{self, Legal, Remark, Step, Tone};
use super::{cause, files};

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum PuzzleAction {
    Hint,
    Solution,
    Answer(String),
}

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
    remarks: Vec<Remark>,
}

impl Puzzle {
    pub fn new(pgn: &str) -> Result<Self, String> {
        let tree = files::first_game(pgn.as_bytes())?;
        let attempt = Attempt::new(&tree).ok_or("That puzzle has no move.")?;
        Ok(Self { tree, attempt, coach: Coach::new().map_err(cause)?, is_given_up: false })
    }

    pub fn task(&self, notation: Notation) -> PuzzleView {
        let solver = self.attempt.solution().attacker();
        let comments = self.tree.annotations(GameTree::ROOT).comments.join(" ");
        self.view(vec![Remark::plain(format!("{solver} to move. {comments}"))], notation)
    }

    pub fn act(&mut self, action: PuzzleAction, notation: Notation) -> PuzzleView {
        let remarks = match action {
            _ if self.is_over() => self.conclusion(notation),
            PuzzleAction::Hint => {
                let hint = self.attempt.hint(&mut self.coach);
                Vec::from_iter(hint.map(|hint| Remark::of_hint(hint, notation)))
            }
            PuzzleAction::Solution => {
                self.is_given_up = true;
                self.conclusion(notation)
            }
            PuzzleAction::Answer(text) => {
                match board::read_move(self.attempt.position(), &text, notation) {
                    Ok(mv) => return self.judge(mv, notation),
                    Err(refusal) => vec![refusal],
                }
            }
        };
        self.view(remarks, notation)
    }

    fn judge(&mut self, mv: Move, notation: Notation) -> PuzzleView {
        let position = *self.attempt.position();
        if let Answer::Wrong(wrong) = self.attempt.answer(mv, &mut self.coach) {
            let (san, sequel) = (notation.san(&position, mv), wrong.sequel(&notation));
            let remark = Remark::new(Tone::Bad, format!("{san} is not the move. {sequel}"));
            let view = self.view(vec![remark.about(wrong.reply())], notation);
            return PuzzleView { wrong: Some(Step::after(&position, Some(mv), notation)), ..view };
        }
        let remarks = match self.attempt.plies().last().filter(|_| !self.is_over()) {
            Some((position, reply)) => {
                let (name, words) =
                    (notation.numbered(position, *reply), in_words(position, *reply));
                vec![Remark::new(
                    Tone::Good,
                    format!("Right. The reply is {name} ({words}). Go on."),
                )]
            }
            None => self.conclusion(notation),
        };
        self.view(remarks, notation)
    }

    fn conclusion(&self, notation: Notation) -> Vec<Remark> {
        let verdict = if self.is_given_up {
            let moves = notation.run(self.attempt.solution().plies()).join(" ");
            Remark::new(Tone::Idea, format!("The solution is {moves}."))
        } else {
            let moves = notation.run(self.attempt.plies()).join(" ");
            Remark::new(Tone::Good, format!("Solved: {moves}."))
        };
        let notes = self.tree.main_line().flat_map(|node| &self.tree.annotations(node).comments);
        [verdict].into_iter().chain(notes.map(Remark::plain)).collect()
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
            remarks,
        }
    }
}
