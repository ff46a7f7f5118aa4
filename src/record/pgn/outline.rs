//! Finding where each game of a text is, and where its tags and its result are.

use super::tokens::{self, Span, Token};
use super::{Fault, shapes};

const BAD_TAG: &str = "a tag should look like [Name \"value\"]";
/// Further blemishes of a game are not named.
pub const MAX_BLEMISHES: usize = 5;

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

/// Where the parts of one game are. Text that belongs to no game gets an outline with only a fault.
#[derive(Debug, Default)]
pub struct Outline {
    /// From its first token to its last, which is the termination marker if there is one.
    pub span: Span,
    /// The end of the comments that directly follow the termination marker, or else of `span`.
    pub end: usize,
    /// Its tags.
    pub tags: Vec<Tag>,
    /// How many words of its main line are shaped like a move.
    pub moves: usize,
    /// Its termination marker, if it has one.
    pub marker: Option<Span>,
    /// The first fault in its syntax that leaves its moves in doubt.
    pub fault: Option<Fault>,
    /// The faults in its syntax that do not.
    pub blemishes: Vec<Fault>,
    /// The kind of its last token.
    last: Option<Token>,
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
        !self.tags.is_empty() || self.moves > 0
    }

    fn is_terminated(&self) -> bool {
        self.marker.is_some() && self.depth == 0
    }

    fn read_to_end(mut self, text: &str) -> Self {
        while let Some((token, span)) = tokens::next(text, self.end) {
            if self.ends_before(text, &token, &span) {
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
        // Tags that are damaged and have nothing after them are what is left of a file that was cut.
        if self.moves == 0 && self.marker.is_none() && self.fault.is_none() {
            self.fault = self.blemishes.first().cloned();
        }
        self
    }

    /// Whether `token` starts the next game, although this one has no termination marker.
    fn ends_before(&self, text: &str, token: &Token, span: &Span) -> bool {
        let follows_gap = || tokens::line_ends(&text[self.end..span.start]) > 1;
        let is_event = |name: &Span| text[name.clone()].eq_ignore_ascii_case("Event");
        match token {
            Token::Tag { .. } if self.moves > 0 || self.depth > 0 => true,
            Token::Tag { name, .. } => {
                let is_repeated = || self.tags.last().is_some_and(|last| is_event(&last.name));
                let starts_game = match is_event(name) {
                    true => follows_gap() || !is_repeated(),
                    // A forfeit may have no moves, and no Event tag either.
                    false => follows_gap() && text[name.clone()].eq_ignore_ascii_case("White"),
                };
                starts_game && self.tag(text, &text[name.clone()]).is_some()
            }
            // Some people write `1. e4 1. e5`.
            Token::Number if self.depth == 0 && is_first_number(text, span) => {
                self.moves > 1 || self.moves == 1 && follows_gap()
            }
            _ => false,
        }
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

    fn blemish(&mut self, at: usize, cause: &str) {
        if self.blemishes.len() < MAX_BLEMISHES {
            self.blemishes.push(Fault::new(at, cause));
        }
    }

    /// Before a game has begun, what would be its blemish shows that the text is no game.
    fn stray(&mut self, at: usize, cause: &str) {
        if self.is_game() { self.blemish(at, cause) } else { self.fail(at, cause) }
    }

    fn add(&mut self, text: &str, token: Token, span: Span) {
        if self.span.is_empty() {
            self.span.start = span.start;
        }
        let (at, word) = (span.start, &text[span.clone()]);
        let joined_to = self.last.clone().filter(|_| self.end == at);
        (self.span.end, self.end) = (span.end, span.end);
        self.marker = (token == Token::Result).then_some(span.clone());
        match token.clone() {
            Token::Tag { name, value, is_sound } => {
                self.tags.push(Tag { span, name, value });
                if !is_sound {
                    self.blemish(at, BAD_TAG);
                }
            }
            Token::Word if self.depth == 0 => self.add_word(word, at),
            Token::Result if word != "*" && joined_to == Some(Token::Word) => {
                self.blemish(at, "the result is joined to the last move");
            }
            Token::UnclosedComment => self.fail(at, "a comment has no closing }"),
            Token::Open if self.depth == 0 => (self.depth, self.variation_start) = (1, at),
            Token::Open => self.depth += 1,
            Token::Close if self.depth > 0 => self.depth -= 1,
            // This is a move number as in `1) e4`.
            Token::Close if joined_to == Some(Token::Number) => return,
            Token::Close => self.stray(at, "a ) closes no variation"),
            Token::Stray => self.stray(at, &format!("a {word} closes nothing")),
            _ => {}
        }
        self.last = Some(token);
    }

    /// Once a game has begun, only the walk over its moves can judge a word.
    fn add_word(&mut self, word: &str, at: usize) {
        let begins_move =
            matches!(self.last, Some(Token::Number | Token::Word)) && shapes::is_part(word);
        if shapes::is_move(word) {
            self.moves += 1;
        } else if word.starts_with('[') && self.moves == 0 {
            self.fail(at, BAD_TAG);
        } else if !self.is_game() && !begins_move {
            let shown: String = word.chars().take(20).collect();
            self.fail(at, format!("{shown:?} is not a move"));
        }
    }
}

/// Whether the number at `span` is that of White's first move, and a word follows it.
fn is_first_number(text: &str, span: &Span) -> bool {
    let after = span.end + usize::from(text[span.end..].starts_with(')'));
    matches!(&text[span.clone()], "1" | "1." | "1:")
        && matches!(tokens::next(text, after), Some((Token::Word | Token::Comment, _)))
}
