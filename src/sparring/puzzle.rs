//! What a player can type in a puzzle, and what every front end answers.

use super::{Remark, Tone};
use crate::chess::Move;
use crate::coach::attempt::{Attempt, WrongMove};
use crate::coach::notation::Notation;
use crate::coach::tactics::Spelling;
use crate::record::GameTree;

/// The answer to `help`.
pub const HELP: &str = "Type a move, or hint, solution, next, board, flip, fen or quit.";

/// What a player can type in place of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Hint,
    Solution,
    Next,
    Board,
    Flip,
    Fen,
    Help,
    Quit,
}

impl Command {
    /// The command that `line` is.
    pub fn parse(line: &str) -> Option<Self> {
        Some(match line.to_lowercase().as_str() {
            "hint" => Self::Hint,
            "solution" => Self::Solution,
            "next" | "skip" => Self::Next,
            "board" => Self::Board,
            "flip" => Self::Flip,
            "fen" => Self::Fen,
            "help" | "?" => Self::Help,
            "quit" | "exit" | "q" => Self::Quit,
            _ => return None,
        })
    }
}

/// Who is to move, and what the puzzle says before its first move.
pub fn task(puzzle: &GameTree, attempt: &Attempt) -> String {
    let comments = puzzle.annotations(GameTree::ROOT).comments.join(" ");
    format!("{} to move. {comments}", attempt.solution().attacker())
}

/// Why `mv` is wrong.
pub fn refutation(attempt: &Attempt, mv: Move, wrong: &WrongMove, notation: Notation) -> Remark {
    let (san, sequel) = (notation.san(attempt.position(), mv), wrong.sequel(&notation));
    let text = format!("{san} {}. {sequel}", wrong.verdict);
    Remark::new(Tone::Bad, text.trim_end()).about(wrong.reply())
}

/// The answer to a right move that has got a reply.
pub fn reply(attempt: &Attempt, notation: Notation) -> Remark {
    let (position, reply) = attempt.plies().last().expect("the reply has been played");
    Remark::new(Tone::Good, format!("Right. The reply is {}.", notation.numbered(position, *reply)))
}

/// The moves that solve the puzzle, and then its notes on them.
pub fn conclusion(puzzle: &GameTree, attempt: &Attempt, notation: Notation) -> Vec<Remark> {
    let (tone, verdict, plies) = match attempt.is_solved() {
        true => (Tone::Good, "Solved:", attempt.plies()),
        false => (Tone::Idea, "The solution is", attempt.solution().plies()),
    };
    let verdict = Remark::new(tone, format!("{verdict} {}.", notation.run(plies).join(" ")));
    let notes = puzzle.main_line().flat_map(|node| &puzzle.annotations(node).comments);
    [verdict].into_iter().chain(notes.map(Remark::plain)).collect()
}
