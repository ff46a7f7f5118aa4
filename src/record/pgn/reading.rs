//! What a game's text comes to: its tree, and what was wrong on the way.

use super::outline::MAX_BLEMISHES;
use super::style::{Clues, LoneN, Style};
use super::tokens::Span;
use super::{Entry, Fault, walk};
use crate::chess::{Dialect, Move};
use crate::record::{GameResult, GameTree, tags};

/// A game that has been read, as far as its moves can be played.
#[derive(Debug)]
pub struct Reading {
    pub tree: GameTree,
    /// Why the main line stops early. The rest of the text is then a comment on its last move.
    pub stop: Option<Fault>,
    /// What is wrong with the text, but leaves the moves in no doubt.
    pub blemishes: Vec<Fault>,
    /// The main line's first null move.
    pub null_move: Option<Fault>,
    /// Where the game starts.
    pub(super) start: usize,
    /// Where the moves are, unless SAN could not go on from them.
    pub(super) layout: Option<Layout>,
}

/// The places that an edit of the movetext needs.
#[derive(Debug, Default)]
pub struct Layout {
    /// The main line.
    pub plies: Vec<Ply>,
    /// The start of a move number that no move has followed.
    pub open_number: Option<usize>,
    /// The end of the last comment, glyph or variation before the termination marker.
    pub notes_end: usize,
}

/// Where a move of the main line is.
#[derive(Debug)]
pub struct Ply {
    /// Where its number starts, or the move itself if it has none.
    pub lead: usize,
    pub span: Span,
}

impl Entry<'_> {
    /// Reads the game. It fails if that is broken, is past a limit, or is not chess or Chess960.
    pub fn read(self) -> Result<Reading, Fault> {
        self.check()?;
        self.check_variant()?;
        let (header, span) = (self.header()?, &self.outline.span);
        let text = &self.text[..self.outline.end];
        let walk = |style| walk::run(text, span, header.clone(), style);
        let mut reading = likeliest(&Clues::find(text, span.start), walk)?;
        if let Some(index) = self.source().find(char::REPLACEMENT_CHARACTER) {
            reading.blemish(span.start + index, "a character is not in the file's encoding");
        }
        reading.blemishes.extend_from_slice(&self.outline.blemishes);
        reading.blemishes.sort_by_key(|blemish| blemish.at);
        reading.blemishes.truncate(MAX_BLEMISHES);
        Ok(reading)
    }

    /// The game without its moves.
    fn header(self) -> Result<GameTree, Fault> {
        let mut tree = GameTree::new(self.start()?);
        for tag in &self.outline.tags {
            let value = tags::unescape(&self.text[tag.value.clone()]);
            tree.add_tag(&self.text[tag.name.clone()], &value);
        }
        let result = self.result();
        if result != GameResult::Unknown && tree.tag("Result") != Some(&result.to_string()) {
            tree.set_result(result);
        }
        Ok(tree)
    }
}

/// The reading in the usual style, unless one that the clues suggest plays more of the game.
fn likeliest(
    clues: &Clues,
    walk: impl Fn(Style) -> Result<Reading, Fault>,
) -> Result<Reading, Fault> {
    let mut style = clues.usual_style();
    let mut best = walk(style)?;
    if clues.has_lone_n && style.lone_n == LoneN::Either && best.stop.is_some() {
        let [knight, novelty] =
            [LoneN::Knight, LoneN::Novelty].map(|lone_n| Style { lone_n, ..style });
        match (walk(knight)?, walk(novelty)?) {
            (whole @ Reading { stop: None, .. }, Reading { stop: Some(_), .. }) => {
                (style, best) = (knight, whole)
            }
            (Reading { stop: Some(_), .. }, whole @ Reading { stop: None, .. }) => {
                (style, best) = (novelty, whole)
            }
            _ => {}
        }
    }
    for &language in &clues.languages {
        let foreign = Style { dialect: Dialect::Foreign(language), ..style };
        let mut other = walk(foreign)?;
        let is_tie = other.plies() == best.plies() && style.dialect == Dialect::File;
        if is_tie && other.tree.moves() != best.tree.moves() {
            other.blemish(
                other.start,
                format!("the piece letters are taken to be {}", language.name),
            );
        }
        if is_tie || other.plies() > best.plies() {
            (style, best) = (foreign, Reading { layout: None, ..other });
        }
    }
    if let Some(at) = clues.semicolon {
        let other = walk(Style { semicolons_part_moves: true, ..style })?;
        if other.plies() > best.plies() && other.stop.is_none() {
            best = Reading { layout: None, ..other };
            best.blemish(at, "a ; is taken to part the moves, although in PGN it starts a comment");
        } else if other.plies() > best.plies() + 1 {
            best.blemish(
                at,
                "a ; starts a comment, so the moves after it on its line are not read",
            );
        }
    }
    Ok(best)
}

impl Reading {
    /// The whole main line. It fails at a move that is null or cannot be played, and after `max_plies`.
    pub fn all_moves(&self, max_plies: usize) -> Result<Vec<Move>, Fault> {
        if self.plies() > max_plies {
            return Err(Fault::new(self.start, format!("the game has over {max_plies} plies")));
        }
        self.null_move.clone().or(self.stop.clone()).map_or_else(|| Ok(self.tree.moves()), Err)
    }

    fn plies(&self) -> usize {
        self.tree.main_line().count()
    }

    pub(super) fn blemish(&mut self, at: usize, cause: impl Into<String>) {
        self.blemishes.push(Fault::new(at, cause));
    }
}
