//! How a game is written, where that can be told only from the whole of it.

use super::shapes;
use super::tokens::{self, Token};
use crate::chess::{Dialect, Kind, LANGUAGES, Language};

/// One way to read a game's moves.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub dialect: Dialect,
    pub lone_n: LoneN,
    /// Whether a semicolon before a move only parts the moves, and starts no comment.
    pub semicolons_part_moves: bool,
}

/// What an `N` is that stands between a move and a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoneN {
    Knight,
    /// The novelty of the move before, if a pawn can go to the square.
    Novelty,
    /// Whichever is legal. If both are, the move is ambiguous.
    Either,
}

/// The signs in a game's text that it may not be in the standard's style.
#[derive(Default)]
pub struct Clues {
    /// The languages that have a piece letter of the game which the usual ones lack.
    pub languages: Vec<&'static Language>,
    /// Where the first semicolon stands that a move follows.
    pub semicolon: Option<usize>,
    /// Whether a piece stands apart from its square where it cannot be a novelty.
    spaces_pieces: bool,
    /// Whether an `N` stands apart before a move.
    pub has_lone_n: bool,
    /// Whether a piece is written `R`, and whether one is written `T` or `D`.
    has_letters: [bool; 2],
}

impl Clues {
    /// Looks through `text` from `at`.
    pub fn find(text: &str, mut at: usize) -> Self {
        let (mut clues, mut follows_number) = (Self::default(), false);
        loop {
            if let Some(semicolon) = parting_semicolon(text, at) {
                clues.semicolon.get_or_insert(semicolon);
                at = semicolon + 1;
            }
            let Some((token, span)) = tokens::next(text, at) else { return clues };
            at = span.end;
            if token == Token::Word {
                clues.add(&text[span], &text[at..], follows_number);
            }
            follows_number = token == Token::Number || follows_number && token == Token::Close;
        }
    }

    /// The style to try first.
    pub fn usual_style(&self) -> Style {
        Style {
            dialect: Dialect::File,
            lone_n: if self.spaces_pieces { LoneN::Knight } else { LoneN::Either },
            semicolons_part_moves: false,
        }
    }

    fn add(&mut self, word: &str, after: &str, follows_number: bool) {
        let mut letters = word.chars();
        let Some(first) = letters.next() else { return };
        let is_alone = letters.as_str().is_empty();
        let next = || tokens::next_but_comment(after, 0).map_or("", |(_, span)| &after[span]);
        let rest = if is_alone { next() } else { letters.as_str() };
        if !shapes::is_piece_letter(first) || !shapes::is_move(rest) {
            return;
        }
        self.spaces_pieces |= is_alone && (follows_number || first != 'N');
        self.has_lone_n |= word == "N";
        // `cd4`, `CD4` and `C3d4` are the pawn on that file, or start with a square.
        let is_capital = first.is_uppercase() && rest.starts_with(char::is_lowercase);
        let may_be_file = matches!(first.to_ascii_lowercase(), 'a'..='h') && !is_capital;
        if may_be_file {
            return;
        }
        let letter = first.to_ascii_uppercase();
        if Dialect::File.kind_of(first).is_none_or(|kind| kind == Kind::Pawn) {
            self.add_languages_with(letter);
        }
        self.has_letters[0] |= letter == 'R';
        self.has_letters[1] |= matches!(letter, 'T' | 'D');
        // Where the rook is a `T` and the queen a `D`, an `R` is the king.
        if self.has_letters == [true; 2] {
            self.add_languages_with('R');
        }
    }

    fn add_languages_with(&mut self, letter: char) {
        for language in &LANGUAGES {
            if language.letters.contains(&letter) && !self.languages.contains(&language) {
                self.languages.push(language);
            }
        }
    }
}

/// Where the next token starts, if that is a semicolon after other text and its line goes on as
/// movetext would. The comment that it starts is not scanned, which would take quadratic time.
pub fn parting_semicolon(text: &str, from: usize) -> Option<usize> {
    let at = tokens::start(text, from);
    if !text[at..].starts_with(';') || tokens::starts_line(&text[..at]) {
        return None;
    }
    let (token, span) = tokens::next_but_comment(text, at + 1)?;
    let is_movetext = matches!(token, Token::Number | Token::Result)
        || token == Token::Word
            && (shapes::is_move(&text[span.clone()]) || shapes::is_part(&text[span.clone()]));
    (is_movetext && tokens::line_ends(&text[at..span.start]) == 0).then_some(at)
}
