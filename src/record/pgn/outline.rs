//! Finding where each game of a text is, and where its tags, moves and result are.

use super::Fault;
use super::tokens::{self, Span, Token};

const BAD_TAG: &str = "a tag should look like [Name \"value\"]";

/// Where a tag is.
#[derive(Debug)]
pub struct Tag {
    /// From bracket to bracket.
    pub span: Span,
    /// The name.
    pub name: Span,
    /// The value, without its quotes.
    pub value: Span,
}

/// Where a move of the main line is.
#[derive(Debug)]
pub struct Ply {
    /// Where its number starts, or the move itself if it has none.
    pub lead: usize,
    /// The move.
    pub span: Span,
}

/// Where the parts of one game are. Text that belongs to no game gets an outline with only a fault.
#[derive(Debug, Default)]
pub struct Outline {
    /// From its first token to its last, which is the termination marker if there is one.
    pub span: Span,
    /// The end of the comments that directly follow the termination marker, or else of `span`.
    pub end: usize,
    /// Its tags.
    pub tags: Vec<Tag>,
    /// Its main line.
    pub plies: Vec<Ply>,
    /// Its termination marker, if it has one.
    pub marker: Option<Span>,
    /// The start of a move number that no move has followed.
    pub open_number: Option<usize>,
    /// The end of its last comment, glyph or variation.
    pub notes_end: usize,
    /// The first fault in its syntax. Moves are checked here only for their shape.
    pub fault: Option<Fault>,
    /// How many variations are open, and where the outermost one starts.
    depth: usize,
    variation_start: usize,
}

/// The first game at or after `from`. The search for the next one starts at its [`Outline::end`].
///
/// Other text is skipped as a heading if tags follow it, and is otherwise returned with its fault.
pub fn next(text: &str, from: usize) -> Option<Outline> {
    let (mut game, mut heading, mut at) = (Outline::default(), None::<Outline>, from);
    while let Some((token, span)) = tokens::next(text, at) {
        if !game.is_game() && matches!(token, Token::Tag { .. }) {
            (game, heading) = (Outline::default(), None);
        }
        at = span.end;
        game.add(text, token, span);
        if game.is_game() {
            return heading.or_else(|| Some(game.read_to_end(text)));
        }
        if game.fault.is_some() {
            at = heading_end(text, at);
            let heading = heading.get_or_insert(std::mem::take(&mut game));
            (heading.span.end, heading.end) = (at, at);
        } else if game.is_terminated() {
            game = Outline::default();
        }
    }
    heading.or_else(|| game.leftover(text, from))
}

/// A heading runs to the end of its line, unless it is a stray character just before a tag.
fn heading_end(text: &str, at: usize) -> usize {
    if text[at..].starts_with('[') { at } else { at + tokens::line_length(&text[at..]) }
}

impl Outline {
    /// The last tag with this name, in either letter case.
    pub fn tag(&self, text: &str, name: &str) -> Option<&Tag> {
        self.tags.iter().rfind(|tag| text[tag.name.clone()].eq_ignore_ascii_case(name))
    }

    fn is_game(&self) -> bool {
        !self.tags.is_empty() || !self.plies.is_empty()
    }

    fn is_terminated(&self) -> bool {
        self.marker.is_some() && self.depth == 0
    }

    fn read_to_end(mut self, text: &str) -> Self {
        while let Some((token, span)) = tokens::next(text, self.end) {
            if self.ends_before(text, &token) {
                break;
            }
            let is_cut_off = token == Token::UnclosedComment;
            self.add(text, token, span);
            if is_cut_off {
                break;
            }
            if self.is_terminated() {
                self.take_trailing_comments(text);
                break;
            }
        }
        self.check_variations_closed();
        self
    }

    /// Whether `token` starts the next game, although this one has no termination marker.
    fn ends_before(&self, text: &str, token: &Token) -> bool {
        let Token::Tag { name, .. } = token else { return false };
        let is_event = text[name.clone()].eq_ignore_ascii_case("Event");
        !self.plies.is_empty() || self.depth > 0 || is_event && self.tag(text, "Event").is_some()
    }

    fn take_trailing_comments(&mut self, text: &str) {
        while let Some((Token::Comment, span)) = tokens::next(text, self.end)
            && tokens::line_ends(&text[self.end..span.start]) < 2
        {
            self.end = span.end;
        }
    }

    fn check_variations_closed(&mut self) {
        if self.depth > 0 {
            self.fail(self.variation_start, "a variation has no closing )");
        }
    }

    /// What remains after the last game. Comments may stand there, but nothing else.
    fn leftover(mut self, text: &str, from: usize) -> Option<Self> {
        self.check_variations_closed();
        if let Some((Token::Number | Token::Result, first)) = tokens::next(text, from) {
            self.fail(first.start, "this is not PGN");
        }
        let (span, end) = (from..text.len(), text.len());
        Some(Self { span, end, fault: Some(self.fault?), ..Self::default() })
    }

    fn fail(&mut self, at: usize, cause: impl Into<String>) {
        self.fault.get_or_insert_with(|| Fault::new(at, cause));
    }

    fn add(&mut self, text: &str, token: Token, span: Span) {
        if self.span.is_empty() {
            self.span.start = span.start;
        }
        (self.span.end, self.end) = (span.end, span.end);
        self.marker = (token == Token::Result).then_some(span.clone());
        match token {
            Token::Tag { name, value } => self.add_tag(span, name, value),
            Token::Number if self.depth == 0 => _ = self.open_number.get_or_insert(span.start),
            Token::Word if self.depth == 0 => self.add_move(&text[span.clone()], span),
            Token::Result => {}
            _ => self.add_note(&token, span),
        }
    }

    fn add_tag(&mut self, span: Span, name: Span, value: Option<Span>) {
        if value.is_none() {
            self.fail(span.start, BAD_TAG);
        }
        // The moves start after the tags, so a number before a tag belongs to no move.
        self.open_number = None;
        self.tags.push(Tag { value: value.unwrap_or(span.end..span.end), span, name });
    }

    fn add_move(&mut self, word: &str, span: Span) {
        if word.starts_with('[') {
            return self.fail(span.start, BAD_TAG);
        }
        if !is_shaped_like_move(word) {
            let shown: String = word.chars().take(20).collect();
            return self.fail(span.start, format!("{shown:?} is not a move"));
        }
        if super::glyphs::suffix(word).is_some() || word.contains(['!', '?']) {
            self.notes_end = span.end;
        }
        self.plies.push(Ply { lead: self.open_number.take().unwrap_or(span.start), span });
    }

    /// Adds a comment, a glyph or a part of a variation.
    fn add_note(&mut self, token: &Token, span: Span) {
        (self.notes_end, self.open_number) = (span.end, None);
        match token {
            Token::UnclosedComment => self.fail(span.start, "a comment has no closing }"),
            Token::Open if self.depth == 0 => (self.depth, self.variation_start) = (1, span.start),
            Token::Open => self.depth += 1,
            Token::Close if self.depth == 0 => self.fail(span.start, "a ) closes no variation"),
            Token::Close => self.depth -= 1,
            _ => {}
        }
    }
}

/// The test is loose enough for other languages' letters and for the moves of chess variants.
fn is_shaped_like_move(word: &str) -> bool {
    let is_square = |pair: &[u8]| matches!(pair, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']);
    let is_castling = word.chars().filter(|letter| "Oo0".contains(*letter)).count() >= 2
        && word.chars().all(|letter| "Oo0".contains(letter) || !letter.is_alphanumeric());
    let is_short = word.chars().count() <= 12 && !word.contains(char::is_control);
    let has_square = word.as_bytes().windows(2).any(is_square);
    is_short && (has_square || is_castling || tokens::is_null_move(word))
}
