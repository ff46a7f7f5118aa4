//! The review as one web page that needs no network.
//!
//! The page is [`HEAD`], then [`game`] for each game, and then [`FOOT`], so it can be written while
//! games are still being reviewed. Each game is JSON, whose texts the script shows only as text.

use serde::Serialize;

use super::comment::signed;
use super::{Error, Eval, Reviewed};
use crate::chess::{Color, Move, Position};
use crate::coach::tactics::{English, Spelling, Variation};
use crate::record::{GameTree, NodeId};

/// All that comes before the games.
pub const HEAD: &str = concat!(
    include_str!("head.html"),
    "<style>\n",
    include_str!("page.css"),
    "</style>\n",
    include_str!("body.html")
);
/// All that comes after them.
pub const FOOT: &str = concat!("<script>\n", include_str!("page.js"), "</script>\n</html>\n");

#[derive(Serialize)]
struct GameData {
    players: [Player; 2],
    about: Vec<String>,
    result: String,
    flipped: bool,
    /// The starting position, and then each move of the main line.
    plies: Vec<Ply>,
}

#[derive(Serialize)]
struct Player {
    name: String,
    rating: Option<String>,
    summary: String,
}

#[derive(Serialize)]
struct Ply {
    step: Step,
    comments: Vec<String>,
    score: String,
    /// White's expected percentage.
    white: u32,
    error: Option<Explanation>,
}

/// A move, and the position after it.
#[derive(Serialize)]
struct Step {
    r#move: String,
    squares: Vec<String>,
    check: Option<String>,
    fen: String,
}

#[derive(Serialize)]
struct Explanation {
    grade: String,
    mark: &'static str,
    text: String,
    better: Vec<Step>,
    refutation: Vec<Step>,
}

/// One game's part of the page.
pub fn game(reviewed: &Reviewed) -> String {
    let Reviewed { game, review, sides, .. } = reviewed;
    let known = |name: &str| {
        game.tag(name).filter(|value| !value.trim_matches(['?', '.']).is_empty()).map(String::from)
    };
    let moves = game.main_line().zip(&review.moves);
    let moves =
        moves.map(|(node, reviewed)| ply(game, node, reviewed.eval, reviewed.error.as_deref()));
    let data = GameData {
        players: Color::ALL.map(|side| Player {
            name: known(&side.to_string()).unwrap_or_else(|| side.to_string()),
            rating: known(&format!("{side}Elo")),
            summary: review.summary(side),
        }),
        about: ["Event", "Site", "Date"].into_iter().filter_map(known).collect(),
        result: game.result().to_string(),
        flipped: sides[..] == [Color::Black],
        plies: [ply(game, GameTree::ROOT, review.start, None)].into_iter().chain(moves).collect(),
    };
    // Without `<`, no name or comment can end the element.
    let data = serde_json::to_string(&data).expect("every key is a name");
    let data = data.replace('<', "\\u003c");
    format!("<script type=\"application/json\" class=\"game\">{data}</script>\n")
}

fn ply(game: &GameTree, node: NodeId, eval: Eval, error: Option<&Error>) -> Ply {
    let notes = game.annotations(node);
    let steps = |line: Variation| line.plies().iter().map(|(at, mv)| step(at, *mv)).collect();
    Ply {
        step: match (game.parent(node), game.last_move(node)) {
            (Some(parent), Some(mv)) => step(game.position(parent), mv),
            (parent, _) => Step {
                r#move: if parent.is_some() { "--" } else { "Start" }.into(),
                squares: Vec::new(),
                check: None,
                fen: game.position(node).fen(),
            },
        },
        comments: [&notes.comments_before[..], &notes.comments].concat(),
        score: signed(eval),
        white: eval.expected(Color::White).round() as u32,
        error: error.map(|error| Explanation {
            grade: error.grade.to_string(),
            mark: error.grade.mark(),
            text: error.explain(&English),
            better: steps(error.better_line()),
            refutation: steps(error.refutation()),
        }),
    }
}

fn step(position: &Position, mv: Move) -> Step {
    let after = position.play(mv);
    let to = if mv.is_castling() { mv.castling_targets().0 } else { mv.to() };
    Step {
        r#move: English.numbered(position, mv),
        squares: vec![mv.from().to_string(), to.to_string()],
        check: after.in_check().then(|| after.king(after.side_to_move()).to_string()),
        fen: after.fen(),
    }
}
