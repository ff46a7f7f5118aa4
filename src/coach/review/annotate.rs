//! Writing a review into its game, and taking an earlier one out.
//!
//! The comment on an error ends in a receipt such as `[%rokade 4 Nf3 6]`: the glyph that the review
//! added or 0, and the first move and the plies of the variation that it added. A later review
//! removes just that, so nothing is doubled and nothing of the user's is lost.

use super::{Error, Grade, Review};
use crate::chess::Color;
use crate::coach::tactics::English;
use crate::record::{Annotations, GameTree, NodeId};

const EVAL: &str = "[%eval";
const RECEIPT: &str = "[%rokade";

/// Adds `review` to `game`, in place of any earlier review and of other programs' `[%eval]`.
pub fn annotate(game: &mut GameTree, review: &Review) {
    for side in Color::ALL {
        if let Some(accuracy) = review.accuracy(side) {
            game.set_tag(&format!("{side}Accuracy"), &accuracy.to_string());
        }
    }
    remove_review(game);
    for (node, reviewed) in Vec::from_iter(game.main_line()).into_iter().zip(&review.moves) {
        let mut comment = format!("{EVAL} {}]", reviewed.eval);
        if let Some(error) = &reviewed.error {
            let glyph = add_glyph(game.annotations_mut(node), error.grade);
            let variation = add_variation(game, node, error);
            let (grade, text) = (error.grade, error.explain(&English));
            comment += &format!(" {grade}. {text} {RECEIPT} {glyph}{variation}]");
        }
        game.annotations_mut(node).comments.push(comment);
    }
}

/// Returns the glyph, or 0 if the annotator has already marked the move as bad.
fn add_glyph(annotations: &mut Annotations, grade: Grade) -> u8 {
    if Grade::ALL.iter().any(|grade| annotations.glyphs.contains(&grade.glyph())) {
        return 0;
    }
    annotations.glyphs.push(grade.glyph());
    grade.glyph()
}

/// Returns its part of the receipt. That is empty if the annotator has already given the move.
fn add_variation(game: &mut GameTree, node: NodeId, error: &Error) -> String {
    let (parent, line) = (game.parent(node).expect("a move has a parent"), error.better_line());
    if game.children(parent).iter().any(|&child| game.last_move(child) == line.mv(0)) {
        return String::new();
    }
    line.moves().fold(parent, |node, mv| game.add_move(node, mv).expect("the line is legal"));
    let (position, first) = line.plies()[0];
    format!(" {} {}", position.san(first), line.len())
}

/// Takes out of the main line all that [`annotate`] adds to it.
pub fn remove_review(game: &mut GameTree) {
    for node in Vec::from_iter(game.main_line()) {
        for mut comment in std::mem::take(&mut game.annotations_mut(node).comments) {
            let was_empty = comment.trim().is_empty();
            while let Some(receipt) = cut_review(&mut comment) {
                redeem(game, node, &receipt);
            }
            while let Some((start, end)) = find_command(&comment, EVAL) {
                comment.replace_range(start..end, " ");
            }
            if was_empty || !comment.trim().is_empty() {
                game.annotations_mut(node).comments.push(comment);
            }
        }
    }
}

/// The span of the first command of this name in `comment`, with its brackets.
fn find_command(comment: &str, name: &str) -> Option<(usize, usize)> {
    let mut starts = comment.match_indices(name).map(|found| found.0);
    let start =
        starts.find(|start| comment[start + name.len()..].starts_with(char::is_whitespace))?;
    Some((start, start + comment[start..].find(']')? + 1))
}

/// Cuts the review's words out of `comment`, and returns what their receipt says. Other programs
/// join a move's comments, so the user's may stand on either side.
fn cut_review(comment: &mut String) -> Option<String> {
    let (start, end) = find_command(comment, RECEIPT)?;
    let receipt = comment[start + RECEIPT.len()..end - 1].to_owned();
    let opening =
        Grade::ALL.iter().filter_map(|grade| comment[..start].rfind(&format!("{grade}.")));
    comment.replace_range(opening.max().unwrap_or(start)..end, " ");
    Some(receipt)
}

/// Removes the glyph and the variation of a receipt. A variation that the user has changed stays.
fn redeem(game: &mut GameTree, node: NodeId, receipt: &str) -> Option<()> {
    let mut words = receipt.split_whitespace();
    let glyph: u8 = words.next()?.parse().ok()?;
    game.annotations_mut(node).glyphs.retain(|&other| other != glyph || glyph == 0);
    let parent = game.parent(node)?;
    let first = game.position(parent).parse_move(words.next()?).ok()?;
    let plies = words.next()?.parse().ok()?;
    let is_ours =
        |&&other: &&NodeId| game.last_move(other) == Some(first) && is_bare(game, other, plies);
    let variation = *game.children(parent)[1..].iter().find(is_ours)?;
    game.remove(variation);
    Some(())
}

/// Whether the variation at `first` has just this many plies, and no notes or branches.
fn is_bare(game: &GameTree, first: NodeId, plies: usize) -> bool {
    let mut nodes =
        std::iter::successors(Some(first), |&node| game.children(node).first().copied());
    nodes.clone().count() == plies
        && nodes.all(|node| {
            game.children(node).len() <= 1 && *game.annotations(node) == Annotations::default()
        })
}
