//! Building a game's tree from its text.

use super::entry::{Entry, move_fault};
use super::tokens::{self, Span, Token};
use super::{Fault, glyphs};
use crate::chess::MoveError;
use crate::record::{GameResult, GameTree, NodeId, spelling, tags};

/// The most moves in a game, variations included. Each takes a few hundred bytes of memory.
const MAX_MOVES: usize = 250_000;

/// The game's tree. A move that cannot be played is a fault in the main line. In a variation, that
/// move and the rest of the variation are kept as a comment.
pub fn tree(entry: Entry) -> Result<GameTree, Fault> {
    entry.check()?;
    entry.check_variant()?;
    let Entry { text, outline } = entry;
    let mut tree = GameTree::new(entry.start()?);
    for tag in &outline.tags {
        tree.set_tag(&text[tag.name.clone()], &tags::unescape(&text[tag.value.clone()]));
    }
    if entry.result() != GameResult::Unknown {
        tree.set_result(entry.result());
    }
    let (text, at) = (&text[..outline.end], outline.span.start);
    let line = Line::after(GameTree::ROOT);
    let mut parser = Parser { text, at, tree, line, outer_lines: Vec::new(), moves: 0 };
    while let Some((token, span)) = parser.next_token() {
        parser.add(&token, span)?;
    }
    Ok(parser.tree)
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    tree: GameTree,
    line: Line,
    /// The lines that the open variations interrupt, with the main line first.
    outer_lines: Vec<Line>,
    moves: usize,
}

/// The main line or a variation, as far as it has been read.
struct Line {
    node: NodeId,
    has_move: bool,
    /// The comments that wait for a variation's first move.
    introduction: Vec<String>,
}

impl Line {
    fn after(node: NodeId) -> Self {
        Self { node, has_move: false, introduction: Vec::new() }
    }
}

impl Parser<'_> {
    fn next_token(&mut self) -> Option<(Token, Span)> {
        tokens::next(self.text, self.at).inspect(|(_, span)| self.at = span.end)
    }

    fn add(&mut self, token: &Token, span: Span) -> Result<(), Fault> {
        let word = &self.text[span.clone()];
        match token {
            Token::Comment if word.starts_with('{') => self.add_comment(&word[1..word.len() - 1]),
            Token::Comment => self.add_comment(&word[1..]),
            Token::Glyph => self.add_glyph(word),
            Token::Open => self.open_variation(span.start),
            Token::Close => self.close_variation(),
            Token::Word => self.add_move(word, span.start)?,
            _ => {}
        }
        Ok(())
    }

    fn is_at_variation_start(&self) -> bool {
        !self.line.has_move && !self.outer_lines.is_empty()
    }

    /// Line breaks in a comment are only layout, so each run of white space becomes one space.
    fn add_comment(&mut self, text: &str) {
        let comment = Vec::from_iter(text.split_ascii_whitespace()).join(" ");
        let comments = match self.is_at_variation_start() {
            true => &mut self.line.introduction,
            false => &mut self.tree.annotations_mut(self.line.node).comments,
        };
        comments.extend((!comment.is_empty()).then_some(comment));
    }

    fn add_glyph(&mut self, word: &str) {
        match glyphs::read(word).filter(|_| !self.is_at_variation_start()) {
            Some(glyph) => self.tree.annotations_mut(self.line.node).glyphs.push(glyph),
            // These only repeat what the move says.
            None if matches!(word, "e.p." | "ep" | "+" | "++" | "#" | ",") => {}
            None => self.add_comment(word),
        }
    }

    fn add_move(&mut self, word: &str, at: usize) -> Result<(), Fault> {
        self.moves += 1;
        if self.moves > MAX_MOVES {
            return Err(Fault::new(at, format!("the game has over {MAX_MOVES} moves")));
        }
        match self.play(word) {
            Ok(node) => {
                let annotations = self.tree.annotations_mut(node);
                annotations.comments_before = std::mem::take(&mut self.line.introduction);
                annotations.glyphs.extend(glyphs::suffix(word));
                (self.line.node, self.line.has_move) = (node, true);
            }
            Err(error) if self.outer_lines.is_empty() => {
                return Err(move_fault(at, self.tree.position(self.line.node), error));
            }
            Err(_) => {
                let end = self.skip_variation();
                self.add_comment(&self.text[at..end]);
                self.close_variation();
            }
        }
        Ok(())
    }

    fn play(&mut self, word: &str) -> Result<NodeId, MoveError> {
        if tokens::is_null_move(word) {
            return self.tree.add_null_move(self.line.node);
        }
        let mv = spelling::read_move(self.tree.position(self.line.node), word)?;
        self.tree.add_move(self.line.node, mv)
    }

    /// A variation is an alternative to the last move. Without such a move it becomes a comment.
    fn open_variation(&mut self, at: usize) {
        match self.tree.parent(self.line.node).filter(|_| self.line.has_move) {
            Some(parent) => {
                self.outer_lines.push(std::mem::replace(&mut self.line, Line::after(parent)));
            }
            None => {
                self.skip_variation();
                self.add_comment(&self.text[at..self.at]);
            }
        }
    }

    fn close_variation(&mut self) {
        if let Some(outer) = self.outer_lines.pop() {
            // A variation without moves leaves its comments to the move before it.
            let comments = std::mem::replace(&mut self.line, outer).introduction;
            self.tree.annotations_mut(self.line.node).comments.extend(comments);
        }
    }

    /// Reads past the `)` that closes the present variation, and returns where that stands.
    fn skip_variation(&mut self) -> usize {
        let mut depth = 0_usize;
        while let Some((token, span)) = self.next_token() {
            match token {
                Token::Open => depth += 1,
                Token::Close if depth == 0 => return span.start,
                Token::Close => depth -= 1,
                _ => {}
            }
        }
        self.at
    }
}
