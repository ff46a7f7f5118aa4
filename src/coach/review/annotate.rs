//! Writing a review into its game.

use std::ops::RangeInclusive;

use super::context::{Opening, known};
use super::provenance::{EVAL, Receipt, remove_review};
use super::{BadMove, Grade, Review};
use crate::chess::Color;
use crate::coach::tactics::English;
use crate::record::{Annotations, GameTree, NodeId};

/// The glyphs from `!` to "worst move", of which programs show only a move's first.
const ASSESSMENTS: RangeInclusive<u8> = 1..=9;

/// The glyph of `!`.
const GOOD: u8 = 1;

/// Adds `review` to `game`, in place of any earlier review and of other programs' `[%eval]`.
pub fn annotate(game: &mut GameTree, review: &Review) {
    for side in Color::ALL {
        if let Some(accuracy) = review.accuracy(side) {
            game.set_tag(&format!("{side}Accuracy"), &accuracy.to_string());
        }
    }
    name_opening(game);
    remove_review(game);
    for (node, reviewed) in Vec::from_iter(game.main_line()).into_iter().zip(&review.moves) {
        let mut comment = format!("{EVAL} {}]", reviewed.eval);
        if let Some(error) = &reviewed.error {
            let glyph = add_glyph(game.annotations_mut(node), error.grade);
            let variation = add_variation(game, node, error);
            let turn = if error.is_turning_point { " A turning point." } else { "" };
            let text = format!("{}. {}{turn}", error.grade, error.explain(&English));
            comment += &format!(" {text} {}", Receipt::new(game, glyph, variation, &text));
        } else if let Some(praise) = &reviewed.praise {
            let glyphs = &mut game.annotations_mut(node).glyphs;
            let glyph =
                if glyphs.iter().any(|glyph| ASSESSMENTS.contains(glyph)) { 0 } else { GOOD };
            glyphs.splice(..0, (glyph != 0).then_some(glyph));
            let text = format!("Good move. {}", praise.explain(&English));
            comment += &format!(" {text} {}", Receipt::new(game, glyph, None, &text));
        }
        // What follows the last move closes the game, and may be moves that could not be played.
        let is_last = game.children(node).is_empty();
        let comments = &mut game.annotations_mut(node).comments;
        comments.insert(if is_last { 0 } else { comments.len() }, comment);
    }
}

/// Sets the tags of the opening, unless they name one.
pub(super) fn name_opening(game: &mut GameTree) {
    if let Some(Opening { eco, name }) =
        Opening::of(game).filter(|_| known(game, "Opening").is_none())
    {
        // A variation's tag would be read as part of this name.
        if known(game, "Variation").is_none() {
            game.set_tag("Opening", &name);
        }
        eco.inspect(|eco| game.set_tag("ECO", eco));
    }
}

/// Puts the glyph first and returns it, or 0 if the annotator has already marked the move as bad.
fn add_glyph(Annotations { glyphs, .. }: &mut Annotations, grade: Grade) -> u8 {
    let shown = glyphs.iter().find(|glyph| ASSESSMENTS.contains(glyph));
    if Grade::ALL.iter().any(|grade| shown == Some(&grade.glyph())) {
        return 0;
    }
    glyphs.insert(0, grade.glyph());
    grade.glyph()
}

/// Returns the variation's first node, unless the annotator has already given the move.
fn add_variation(game: &mut GameTree, node: NodeId, error: &BadMove) -> Option<NodeId> {
    let (parent, line) = (game.parent(node).expect("a move has a parent"), error.better_line());
    if game.children(parent).iter().any(|&child| game.last_move(child) == line.mv(0)) {
        return None;
    }
    line.moves().fold(parent, |node, mv| game.add_move(node, mv).expect("the line is legal"));
    game.children(parent)[1..].last().copied()
}
