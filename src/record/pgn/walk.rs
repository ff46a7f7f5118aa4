//! The one walk over a game's moves. It builds the tree, and notes where the main line stands.

use super::reading::{Layout, Ply, Reading};
use super::style::{self, Style};
use super::tokens::{self, Span, Token};
use super::{Fault, glyphs, phrase, shapes, verdict};
use crate::chess::{Mismatch, MoveError};
use crate::record::{GameResult, GameTree, NodeId};

/// The most moves in a game, variations included. Each takes a few hundred bytes of memory.
const MAX_MOVES: usize = 250_000;
const MAX_COMMENT_MEBIBYTES: usize = 1;

/// Adds the movetext at `game` to `tree`. Comments may follow it, up to the end of `text`.
///
/// A move that cannot be played becomes a comment, with the rest of its line. It fails past a limit.
pub fn run(text: &str, game: &Span, tree: GameTree, style: Style) -> Result<Reading, Fault> {
    let mut walk = Walk {
        text,
        at: game.start,
        end: game.end,
        style,
        reading: Reading {
            tree,
            stop: None,
            blemishes: Vec::new(),
            null_move: None,
            start: game.start,
            layout: None,
        },
        layout: Layout::default(),
        line: Line::after(GameTree::ROOT),
        outer_lines: Vec::new(),
        moves: 0,
        number_offset: None,
    };
    while let Some((token, span)) = walk.next_token() {
        walk.add(&token, span)?;
    }
    Ok(Reading { layout: Some(walk.layout), ..walk.reading })
}

struct Walk<'a> {
    text: &'a str,
    at: usize,
    /// The end of the game, before any comments that follow its termination marker.
    end: usize,
    style: Style,
    reading: Reading,
    layout: Layout,
    line: Line,
    /// The lines that the open variations interrupt, with the main line first.
    outer_lines: Vec<Line>,
    moves: usize,
    /// How far the written move numbers are ahead of the true ones.
    number_offset: Option<i64>,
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

impl Walk<'_> {
    fn next_token(&mut self) -> Option<(Token, Span)> {
        if self.style.semicolons_part_moves
            && let Some(at) = style::parting_semicolon(self.text, self.at)
        {
            self.at = at + 1;
        }
        tokens::next(self.text, self.at).inspect(|(_, span)| self.at = span.end)
    }

    fn add(&mut self, token: &Token, span: Span) -> Result<(), Fault> {
        let word = &self.text[span.clone()];
        match token {
            Token::Word => return self.add_word(span),
            Token::Number if self.outer_lines.is_empty() => {
                self.layout.open_number.get_or_insert(span.start);
            }
            Token::Number => {}
            // The moves start after the tags, so a number before a tag belongs to no move.
            Token::Tag { .. } => self.layout.open_number = None,
            Token::Result => self.settle(GameResult::read(word)),
            // The outline has seen no such comment, so it lies in what a semicolon should have hidden.
            Token::UnclosedComment => {
                self.abandon_line(MoveError::Unreadable("{".into()), span.start)
            }
            Token::Close if self.layout.open_number.is_some() => {}
            Token::Comment if word.len() > MAX_COMMENT_MEBIBYTES << 20 => {
                let cause = format!("a comment has over {MAX_COMMENT_MEBIBYTES} MiB");
                return Err(Fault::new(span.start, cause));
            }
            _ => self.add_note(token, span),
        }
        Ok(())
    }

    /// Adds a comment, a glyph or the start or end of a variation.
    fn add_note(&mut self, token: &Token, span: Span) {
        let word = &self.text[span.clone()];
        match token {
            Token::Comment if word.starts_with('{') => self.add_comment(&word[1..word.len() - 1]),
            Token::Comment => self.add_comment(&word[1..]),
            Token::Glyph => self.add_glyph(word),
            Token::Open => self.open_variation(span.start),
            Token::Close => self.close_variation(),
            _ => {}
        }
        if span.start < self.end {
            (self.layout.notes_end, self.layout.open_number) = (self.at, None);
        }
    }

    /// Gives the game a result, unless it has one or this is said in a variation.
    fn settle(&mut self, result: GameResult) {
        let is_open =
            self.outer_lines.is_empty() && self.reading.tree.result() == GameResult::Unknown;
        if is_open && result != GameResult::Unknown {
            self.reading.tree.set_result(result);
        }
    }

    fn is_at_variation_start(&self) -> bool {
        !self.line.has_move && !self.outer_lines.is_empty()
    }

    /// Line breaks in a comment are only layout, so each run of white space becomes one space.
    fn add_comment(&mut self, text: &str) {
        let comment = Vec::from_iter(text.split_ascii_whitespace()).join(" ");
        let comments = match self.is_at_variation_start() {
            true => &mut self.line.introduction,
            false => &mut self.reading.tree.annotations_mut(self.line.node).comments,
        };
        comments.extend((!comment.is_empty()).then_some(comment));
    }

    fn add_glyph(&mut self, word: &str) {
        match glyphs::read(word).filter(|_| !self.is_at_variation_start()) {
            Some(glyph) => self.reading.tree.annotations_mut(self.line.node).glyphs.push(glyph),
            // These only repeat what the move says.
            None if matches!(word, "+" | "++" | "#" | ",") || shapes::is_en_passant(word) => {}
            None => self.add_comment(word),
        }
    }

    fn add_word(&mut self, first: Span) -> Result<(), Fault> {
        self.moves += 1;
        if self.moves > MAX_MOVES {
            return Err(Fault::new(first.start, format!("the game has over {MAX_MOVES} moves")));
        }
        let (word, position) =
            (&self.text[first.clone()], *self.reading.tree.position(self.line.node));
        if shapes::is_null_move(word) {
            if self.outer_lines.is_empty() && self.reading.null_move.is_none() {
                self.reading.null_move =
                    Some(Fault::new(first.start, format!("{word} is a null move")));
            }
            let node = self.reading.tree.add_null_move(self.line.node);
            self.advance(node, first);
            return Ok(());
        }
        let may_be_novelty = self.line.has_move && self.layout.open_number.is_none();
        match phrase::read(self.text, first.clone(), &position, self.style, may_be_novelty) {
            (Ok(mv), end) => {
                let node = self.reading.tree.add_move(self.line.node, mv);
                self.advance(node, first.start..end);
            }
            (Err(Mismatch::Unreadable), _) if glyphs::read(word).is_some() => {
                self.add_note(&Token::Glyph, first);
            }
            (Err(Mismatch::Unreadable), _) if shapes::is_remark(word) => {
                self.add_remark(first.start)
            }
            (Err(mismatch), end) => {
                let error = mismatch.error(&position, &self.text[first.start..end]);
                self.abandon_line(error, first.start);
            }
        }
        Ok(())
    }

    /// Goes on to the node of the move at `span`, if that could be played.
    fn advance(&mut self, node: Result<NodeId, MoveError>, span: Span) {
        let node = match node {
            Ok(node) => node,
            Err(error) => return self.abandon_line(error, span.start),
        };
        let word = &self.text[span.clone()];
        let annotations = self.reading.tree.annotations_mut(node);
        annotations.comments_before = std::mem::take(&mut self.line.introduction);
        annotations.glyphs.extend(glyphs::suffix(word));
        if glyphs::suffix(word).is_some() || word.contains(['!', '?']) {
            self.layout.notes_end = span.end;
        }
        self.at = span.end;
        if self.outer_lines.is_empty() {
            let lead = self.layout.open_number.take().inspect(|&at| self.check_number(at));
            self.layout.plies.push(Ply { lead: lead.unwrap_or(span.start), span });
        }
        (self.line.node, self.line.has_move) = (node, true);
    }

    /// A number out of step may mean that a move is missing, and that the sides have been swapped.
    fn check_number(&mut self, at: usize) {
        let digits = self.text[at..].split(|letter: char| !letter.is_ascii_digit()).next();
        let Some(written) = digits.and_then(|digits| digits.parse::<u32>().ok()) else { return };
        let position = self.reading.tree.position(self.line.node);
        let (side, offset) =
            (position.side_to_move(), i64::from(written) - i64::from(position.fullmove_number()));
        if let Some(before) = self.number_offset.replace(offset).filter(|&before| before != offset)
        {
            let due = i64::from(written) - offset + before;
            self.reading.blemish(at, format!("{side}'s move {due} has the number {written}"));
        }
    }

    /// Keeps words such as "Black resigns" as a comment, and takes the result that they give.
    fn add_remark(&mut self, start: usize) {
        while let Some((Token::Word, span)) = tokens::next_but_comment(self.text, self.at)
            && shapes::is_remark(&self.text[span.clone()])
        {
            self.at = span.end;
        }
        let remark = &self.text[start..self.at];
        self.add_comment(remark);
        self.settle(verdict::read(remark, self.reading.tree.position(self.line.node)));
        (self.layout.notes_end, self.layout.open_number) = (self.at, None);
    }

    /// Keeps the move at `at`, which cannot be played, and the rest of its line as a comment.
    fn abandon_line(&mut self, error: MoveError, at: usize) {
        if !self.outer_lines.is_empty() {
            let end = self.skip_variation();
            self.add_comment(&self.text[at..end]);
            return self.add_note(&Token::Close, end..self.at);
        }
        let side = self.reading.tree.position(self.line.node).side_to_move();
        let cause = match error {
            MoveError::Illegal(word) => format!("{word} is not legal for {side}"),
            error => error.to_string(),
        };
        self.reading.stop = Some(Fault::new(at, cause));
        let (start, mut end) = (self.layout.open_number.unwrap_or(at), self.at);
        while self.at < self.end
            && let Some((token, span)) = self.next_token()
        {
            if token != Token::Result || span.end < self.end {
                end = span.end;
            }
        }
        self.add_comment(&self.text[start..end]);
    }

    /// A variation is an alternative to the last move. Without such a move it becomes a comment.
    fn open_variation(&mut self, at: usize) {
        match self.reading.tree.parent(self.line.node).filter(|_| self.line.has_move) {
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
            self.reading.tree.annotations_mut(self.line.node).comments.extend(comments);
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
