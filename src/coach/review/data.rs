//! A reviewed game as JSON, for the page and for `--json`. docs/review-json.md describes it.

use std::collections::BTreeMap;
use std::iter::successors;

use serde::Serialize;

use super::clocks::move_times;
use super::context::{Opening, known};
use super::game::ReviewedMove;
use super::{BadMove, Reviewed};
use crate::chess::{Color, Move, Position};
use crate::coach::eval::{Eval, signed};
use crate::coach::facts::ErrorKind;
use crate::coach::tactics::{English, Spelling, Variation};
use crate::record::pgn::glyph_symbol;
use crate::record::{GameTree, NodeId};

/// How the file of `--json` begins. The games follow, with commas between them.
pub const HEAD: &str = "{\"format\":\"rokade-review\",\"version\":1,\"games\":[";

#[derive(Serialize)]
struct GameData<'a> {
    number: usize,
    players: [Player<'a>; 2],
    tags: BTreeMap<&'static str, &'a str>,
    opening: Option<Opening>,
    result: String,
    /// The starting position, and then each move of the main line.
    plies: Vec<Ply<'a>>,
}

#[derive(Serialize)]
struct Player<'a> {
    name: String,
    rating: Option<&'a str>,
    accuracy: Option<u32>,
    summary: String,
    is_chosen: bool,
}

#[derive(Serialize)]
struct Ply<'a> {
    #[serde(flatten)]
    step: Step<'a>,
    eval: String,
    score: String,
    /// White's expected percentage.
    white: u32,
    clock: Option<f64>,
    error: Option<Explanation>,
    praise: Option<String>,
    /// The file's alternatives to this move, each followed by its own.
    variations: Vec<Branch<'a>>,
}

/// A move, the position after it, and the file's notes on it.
#[derive(Serialize)]
struct Step<'a> {
    r#move: String,
    squares: Vec<String>,
    check: Option<String>,
    fen: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    glyphs: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    comments: Vec<&'a str>,
}

#[derive(Serialize)]
struct Branch<'a> {
    depth: usize,
    steps: Vec<Step<'a>>,
}

#[derive(Serialize)]
struct Explanation {
    grade: String,
    mark: &'static str,
    text: String,
    kind: ErrorKind,
    cost: u32,
    chance: Option<f64>,
    is_turning_point: bool,
    better_score: String,
    better: Vec<Step<'static>>,
    refutation: Vec<Step<'static>>,
}

/// The JSON of the file's game with this `number`.
pub fn game(number: usize, Reviewed { game, review, sides, .. }: &Reviewed) -> String {
    let moves = game.main_line().zip(&review.moves).zip(move_times(game));
    let moves = moves
        .map(|((node, reviewed), time)| Ply { clock: time.after, ..judged(game, node, reviewed) });
    let tags = ["Event", "Site", "Date", "Round", "TimeControl"].into_iter();
    let data = GameData {
        number,
        players: Color::ALL.map(|side| Player {
            name: known(game, &side.to_string()).map_or_else(|| side.to_string(), String::from),
            rating: known(game, &format!("{side}Elo")),
            accuracy: review.accuracy(side),
            summary: review.summary(side),
            is_chosen: sides.contains(&side),
        }),
        tags: tags.filter_map(|name| Some((name, known(game, name)?))).collect(),
        opening: Opening::of(game),
        result: game.result().to_string(),
        plies: [ply(game, GameTree::ROOT, review.start)].into_iter().chain(moves).collect(),
    };
    serde_json::to_string(&data).expect("every key is a name")
}

fn ply(game: &GameTree, node: NodeId, eval: Eval) -> Ply<'_> {
    Ply {
        step: noted_step(game, node),
        eval: eval.to_string(),
        score: signed(eval),
        white: eval.expected(Color::White).round() as u32,
        clock: None,
        error: None,
        praise: None,
        variations: variations(game, node),
    }
}

fn judged<'a>(game: &'a GameTree, node: NodeId, reviewed: &ReviewedMove) -> Ply<'a> {
    Ply {
        error: reviewed.error.as_deref().map(explanation),
        praise: reviewed.praise.as_ref().map(|praise| praise.explain(&English)),
        ..ply(game, node, reviewed.eval)
    }
}

fn explanation(error: &BadMove) -> Explanation {
    let steps = |line: Variation| line.plies().iter().map(|(at, mv)| step(at, *mv)).collect();
    Explanation {
        grade: error.grade.to_string(),
        mark: error.grade.mark(),
        text: error.explain(&English),
        kind: error.kind(),
        cost: error.choice.loss().round() as u32,
        chance: error.chance.map(|chance| (100.0 * f64::from(chance.0)).round() / 100.0),
        is_turning_point: error.is_turning_point,
        better_score: signed(error.choice.before.eval),
        better: steps(error.better_line()),
        refutation: steps(error.refutation()),
    }
}

/// A flat list needs no recursion, however deep the variations are nested.
fn variations(game: &GameTree, node: NodeId) -> Vec<Branch<'_>> {
    let others = |node| game.parent(node).map_or(&[][..], |parent| &game.children(parent)[1..]);
    let mut waiting = Vec::from_iter(others(node).iter().rev().map(|&first| (0, first)));
    let mut branches = Vec::new();
    while let Some((depth, first)) = waiting.pop() {
        let nodes =
            Vec::from_iter(successors(Some(first), |&node| game.children(node).first().copied()));
        let nested = nodes[1..].iter().flat_map(|&node| others(node));
        waiting.extend(nested.rev().map(|&first| (depth + 1, first)));
        branches.push(Branch {
            depth,
            steps: nodes.iter().map(|&node| noted_step(game, node)).collect(),
        });
    }
    branches
}

fn noted_step(game: &GameTree, node: NodeId) -> Step<'_> {
    let notes = game.annotations(node);
    let glyphs = notes.glyphs.iter().map(|&glyph| glyph_symbol(glyph)).collect();
    let comments =
        notes.comments_before.iter().chain(&notes.comments).map(String::as_str).collect();
    match (game.parent(node), game.last_move(node)) {
        (Some(parent), Some(mv)) => Step { glyphs, comments, ..step(game.position(parent), mv) },
        (parent, _) => Step {
            r#move: if parent.is_some() { "--" } else { "Start" }.into(),
            squares: Vec::new(),
            check: None,
            fen: game.position(node).fen(),
            glyphs,
            comments,
        },
    }
}

fn step(position: &Position, mv: Move) -> Step<'static> {
    let after = position.play(mv);
    let to = if mv.is_castling() { mv.castling_targets().0 } else { mv.to() };
    Step {
        r#move: English.numbered(position, mv),
        squares: vec![mv.from().to_string(), to.to_string()],
        check: after.in_check().then(|| after.king(after.side_to_move()).to_string()),
        fen: after.fen(),
        glyphs: Vec::new(),
        comments: Vec::new(),
    }
}
