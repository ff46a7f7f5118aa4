//! The result of a game.

use std::fmt;

use crate::chess::Color;

/// The result of a game. `Display` writes it as PGN does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    /// This side won: `1-0` or `0-1`.
    Win(Color),
    /// `1/2-1/2`.
    Draw,
    /// The game is unfinished, or its result is not known: `*`.
    Unknown,
}

impl GameResult {
    /// Reads a result in any usual spelling, such as `1:0` or `½–½`.
    pub(super) fn read(text: &str) -> Self {
        let is_half = |points| matches!(points, "1/2" | "½" | "0.5" | "0,5");
        let (white, black) = text.split_once(['-', '–', '—', '−', ':']).unwrap_or((text, text));
        match (white.trim(), black.trim()) {
            ("1", "0") => Self::Win(Color::White),
            ("0", "1") => Self::Win(Color::Black),
            (white, black) if is_half(white) && is_half(black) => Self::Draw,
            _ => Self::Unknown,
        }
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match *self {
            Self::Win(winner) => ["1-0", "0-1"][winner],
            Self::Draw => "1/2-1/2",
            Self::Unknown => "*",
        })
    }
}
