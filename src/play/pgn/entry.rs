//! The games of a file, as places in its text.

use super::tokens::{self, Span, Token};
use super::{Fault, ROKADE};
use crate::chess::Color;

/// More than the largest file holds of real games. Each takes far more memory than its least text.
const MOST_GAMES: usize = 200_000;

/// A tag's parts.
#[derive(Debug)]
pub struct Tag {
    name: Span,
    /// The value, without its quotes.
    pub value: Span,
    /// The end of the closing bracket.
    pub end: usize,
}

/// A move of the main line.
#[derive(Debug)]
pub struct Ply {
    /// Where its number starts, or the move itself if it has none.
    pub lead: usize,
    /// The move.
    pub span: Span,
}

/// One game.
#[derive(Debug, Default)]
pub struct Entry {
    /// From its first token to its last.
    pub span: Span,
    /// Its tags.
    pub tags: Vec<Tag>,
    /// Its main line.
    pub plies: Vec<Ply>,
    /// Its result mark, if it has one.
    pub result: Option<Span>,
    /// The start of a move number that no move has followed.
    pub open_number: Option<usize>,
    /// The end of its last comment, glyph or variation.
    pub notes_end: usize,
}

impl Entry {
    /// The tag with this name.
    pub fn tag(&self, text: &str, name: &str) -> Option<&Tag> {
        self.tags.iter().find(|tag| text[tag.name.clone()].eq_ignore_ascii_case(name))
    }

    /// The value of the tag with this name, or nothing.
    pub fn value<'a>(&self, text: &'a str, name: &str) -> &'a str {
        self.tag(text, name).map_or("", |tag| text[tag.value.clone()].trim())
    }

    /// The side that the tags give to Rokade, if it is just one.
    pub fn rokade_side(&self, text: &str) -> Option<Color> {
        match Color::ALL.map(|color| self.value(text, &color.to_string()) == ROKADE) {
            [true, false] => Some(Color::White),
            [false, true] => Some(Color::Black),
            _ => None,
        }
    }

    fn is_game(&self) -> bool {
        !self.tags.is_empty() || !self.plies.is_empty()
    }

    /// Whether a tag with this name belongs to the next game, though this one had no result mark.
    fn ends_before(&self, text: &str, name: &str) -> bool {
        !self.plies.is_empty() || name == "Event" && self.tag(text, name).is_some()
    }

    fn add(&mut self, text: &str, token: Token, span: Span) {
        self.span.end = span.end;
        match token {
            Token::Tag { name, value } => {
                // The moves start after the tags, so a number before one belongs to no move.
                self.open_number = None;
                self.tags.push(Tag { name, value, end: span.end });
            }
            Token::Number => _ = self.open_number.get_or_insert(span.start),
            Token::Result => self.result = Some(span),
            Token::Word => {
                if text[span.clone()].contains(['!', '?']) {
                    self.notes_end = span.end;
                }
                self.plies.push(Ply { lead: self.open_number.take().unwrap_or(span.start), span });
            }
            Token::Note | Token::Open | Token::Close => {
                (self.notes_end, self.open_number) = (span.end, None);
            }
        }
    }
}

/// Every game of `text`. Moves are checked here only for their shape.
pub fn read(text: &str) -> Result<Vec<Entry>, Fault> {
    let (mut entries, mut open, mut at) = (Vec::new(), None::<Entry>, 0);
    // Text between games is a heading if tags follow it, and else a sign that this is no PGN.
    let mut heading = None;
    while let Some((token, mut span)) = tokens::next(text, at)? {
        match &token {
            Token::Tag { name, .. } => {
                heading = None;
                entries.extend(open.take_if(|entry| entry.ends_before(text, &text[name.clone()])));
            }
            Token::Open => span.end = variation_end(text, span.start)?,
            Token::Close => return Err(Fault::new(span.start, "a ) closes no variation")),
            Token::Word if !is_shaped_like_move(&text[span.clone()]) => {
                let word: String = text[span.clone()].chars().take(20).collect();
                let fault = Fault::new(span.start, format!("{word:?} is not a move"));
                if open.take().is_some_and(|entry| entry.is_game()) {
                    return Err(fault);
                }
                heading.get_or_insert(fault);
                at = span.start + tokens::line_length(&text[span.start..]);
                continue;
            }
            _ => {}
        }
        if entries.len() >= MOST_GAMES {
            return Err(Fault::new(span.start, format!("there are over {MOST_GAMES} games")));
        }
        at = span.end;
        if open.is_some() || !matches!(token, Token::Note | Token::Open) {
            let entry =
                open.get_or_insert_with(|| Entry { span: span.clone(), ..Entry::default() });
            entry.add(text, token, span);
            entries.extend(open.take_if(|entry| entry.result.is_some()));
        }
    }
    entries.extend(open);
    // A lone number or result mark is no game.
    let stray = entries.first().map(|entry| Fault::new(entry.span.start, "this is not PGN"));
    entries.retain(Entry::is_game);
    heading.or(stray.filter(|_| entries.is_empty())).map_or(Ok(entries), Err)
}

fn variation_end(text: &str, start: usize) -> Result<usize, Fault> {
    let (mut at, mut depth) = (start, 0_usize);
    while let Some((token, span)) = tokens::next(text, at)? {
        match token {
            Token::Open => depth += 1,
            Token::Close if depth == 1 => return Ok(span.end),
            Token::Close => depth -= 1,
            Token::Tag { .. } => break,
            _ => {}
        }
        at = span.end;
    }
    Err(Fault::new(start, "a variation has no closing )"))
}

/// Loose enough for other languages' letters, null moves and the moves of chess variants.
fn is_shaped_like_move(word: &str) -> bool {
    let is_square = |pair: &[u8]| matches!(pair, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']);
    let is_castling = word.chars().filter(|letter| "Oo0".contains(*letter)).count() >= 2
        && word.chars().all(|letter| "Oo0".contains(letter) || !letter.is_alphanumeric());
    let is_short = word.chars().count() <= 12 && !word.contains(char::is_control);
    is_short
        && (word.as_bytes().windows(2).any(is_square) || is_castling || matches!(word, "--" | "Z0"))
}
