//! Writing a review into its game, and taking an earlier one out.

use std::ops::RangeInclusive;

use super::context::{Opening, known};
use super::receipt::{self, Receipt};
use super::{Error, Grade, Review};
use crate::chess::Color;
use crate::coach::tactics::English;
use crate::record::{Annotations, GameTree, NodeId};

const EVAL: &str = "[%eval";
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
    if let Some(Opening { eco, name }) =
        Opening::of(game).filter(|_| known(game, "Opening").is_none())
    {
        // A variation's tag would be read as part of this name.
        if known(game, "Variation").is_none() {
            game.set_tag("Opening", &name);
        }
        eco.inspect(|eco| game.set_tag("ECO", eco));
    }
    remove_review(game);
    for (node, reviewed) in Vec::from_iter(game.main_line()).into_iter().zip(&review.moves) {
        let mut comment = format!("{EVAL} {}]", reviewed.eval);
        if let Some(error) = &reviewed.error {
            let glyph = add_glyph(game.annotations_mut(node), error.grade);
            let variation = add_variation(game, node, error);
            let turn =
                if error.is_turning_point { " It is a turning point of the game." } else { "" };
            let text = format!("{}. {}{turn}", error.grade, error.explain(&English));
            comment += &format!(" {text} {}", Receipt::new(glyph, variation, &text));
        } else if let Some(praise) = &reviewed.praise {
            let glyphs = &mut game.annotations_mut(node).glyphs;
            let glyph =
                if glyphs.iter().any(|glyph| ASSESSMENTS.contains(glyph)) { 0 } else { GOOD };
            glyphs.splice(..0, (glyph != 0).then_some(glyph));
            let text = format!("Good move. {}", praise.explain(&English));
            comment += &format!(" {text} {}", Receipt::new(glyph, None, &text));
        }
        // What follows the last move closes the game, and may be moves that could not be played.
        let is_last = game.children(node).is_empty();
        let comments = &mut game.annotations_mut(node).comments;
        comments.insert(if is_last { 0 } else { comments.len() }, comment);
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

/// Returns its part of the receipt, unless the annotator has already given the move.
fn add_variation(game: &mut GameTree, node: NodeId, error: &Error) -> Option<(String, usize)> {
    let (parent, line) = (game.parent(node).expect("a move has a parent"), error.better_line());
    if game.children(parent).iter().any(|&child| game.last_move(child) == line.mv(0)) {
        return None;
    }
    line.moves().fold(parent, |node, mv| game.add_move(node, mv).expect("the line is legal"));
    let (position, first) = line.plies()[0];
    Some((position.san(first), line.len()))
}

/// Takes out of the main line all that [`annotate`] adds to it.
pub fn remove_review(game: &mut GameTree) {
    for node in Vec::from_iter(game.main_line()) {
        for comment in std::mem::take(&mut game.annotations_mut(node).comments) {
            let unscored = cut_commands(&comment, EVAL, |text, _| text.into());
            // Other programs join a move's comments, so the user's may stand on either side.
            let rest = cut_commands(&unscored, receipt::COMMAND, |text, arguments| {
                let receipt = Receipt::read(arguments);
                redeem(game, node, &receipt);
                receipt.strike(text)
            });
            if comment.trim().is_empty() || !rest.trim().is_empty() {
                game.annotations_mut(node).comments.push(rest);
            }
        }
    }
}

/// `comment` without the commands that begin with `name`. `keep` gets the text before each and its
/// arguments, and returns what is to stay of that text.
fn cut_commands(comment: &str, name: &str, mut keep: impl FnMut(&str, &str) -> String) -> String {
    let (mut kept, mut done) = (String::new(), 0);
    for (start, _) in comment.match_indices(name) {
        let rest = &comment[start + name.len()..];
        if start >= done && rest.starts_with(char::is_whitespace) {
            let Some((arguments, after)) = rest.split_once(']') else { break };
            kept += &(keep(&comment[done..start], arguments) + " ");
            done = comment.len() - after.len();
        }
    }
    kept + &comment[done..]
}

/// Removes the glyph and the variation of a receipt. A variation that the user has changed stays.
fn redeem(game: &mut GameTree, node: NodeId, receipt: &Receipt) -> Option<()> {
    let glyphs = &mut game.annotations_mut(node).glyphs;
    if let Some(index) = glyphs.iter().position(|&glyph| glyph == receipt.glyph && glyph != 0) {
        glyphs.remove(index);
    }
    let (parent, (first, plies)) = (game.parent(node)?, receipt.variation.as_ref()?);
    let first = game.position(parent).parse_move(first).ok()?;
    let is_ours =
        |&&other: &&NodeId| game.last_move(other) == Some(first) && is_bare(game, other, *plies);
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
