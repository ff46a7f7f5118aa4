//! An error as something to try again, even where several moves were good.

use super::Reviewed;
use super::verdict::Error;
use crate::coach::attempt::AVOID;
use crate::coach::tactics::{English, Spelling};
use crate::record::GameTree;

/// The tags that tell the solver which game the error is from.
const TAGS: [&str; 4] = ["Event", "Date", "White", "Black"];

impl Reviewed {
    /// The puzzle that the review has made of `error`, or else one that any sound move solves.
    pub fn retry(&self, error: &Error) -> Option<GameTree> {
        let (position, mv) = (error.choice.position(), error.choice.mv);
        let played = English.numbered(position, mv) + error.grade.mark();
        let made = self.puzzles.iter().find(|puzzle| puzzle.position(GameTree::ROOT) == position);
        let mut puzzle = made.cloned().or_else(|| self.open_puzzle(error, &played))?;
        let last = puzzle.main_line().last()?;
        let grade = error.grade.to_string().to_lowercase();
        let lesson = format!("The game's {grade} was {played} {}", error.explain(&English));
        puzzle.annotations_mut(last).comments.push(lesson);
        Some(puzzle)
    }

    fn open_puzzle(&self, error: &Error, played: &str) -> Option<GameTree> {
        let position = error.choice.position();
        let mut puzzle = GameTree::new(*position);
        for name in TAGS {
            self.game.tag(name).inspect(|value| puzzle.set_tag(name, value));
        }
        puzzle.set_tag(AVOID, &position.san(error.choice.mv));
        let task = format!("The game went {played} Find a better move.");
        puzzle.annotations_mut(GameTree::ROOT).comments.push(task);
        puzzle.add_move(GameTree::ROOT, error.choice.before.line.mv(0)?).ok()?;
        Some(puzzle)
    }
}
