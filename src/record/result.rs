//! The result of a game.

use std::fmt;

use crate::chess::Color;

/// What people put between two scores, or between two squares.
pub(super) const DASHES: [char; 6] = ['-', '–', '—', '−', '‑', ':'];
const HALVES: [&str; 4] = ["1/2", "½", "0.5", "0,5"];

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
    /// Reads a result in any usual spelling, such as `1:0` or `½ – ½`.
    pub(super) fn read(text: &str) -> Self {
        match Self::read_start(text.trim()) {
            Some((result, "")) => result,
            _ if HALVES.contains(&text.trim()) => Self::Draw,
            _ => Self::Unknown,
        }
    }

    /// Reads both sides' points at the start of `text`, and returns what follows them.
    pub(super) fn read_start(text: &str) -> Option<(Self, &str)> {
        let is_blank = |letter: char| letter.is_whitespace() && !matches!(letter, '\r' | '\n');
        let (white, rest) = half_points(text)?;
        let rest = rest.trim_start_matches(is_blank).strip_prefix(DASHES)?;
        let (black, rest) = half_points(rest.trim_start_matches(is_blank))?;
        let result = [Self::Win(Color::Black), Self::Draw, Self::Win(Color::White)][white];
        let goes_on = rest.starts_with(|letter: char| letter.is_ascii_digit());
        (white + black == 2 && !goes_on).then_some((result, rest))
    }
}

/// One side's score at the start of `text`, in half points, and what follows it.
fn half_points(text: &str) -> Option<(usize, &str)> {
    let mut scores = HALVES.map(|half| (1, half)).into_iter().chain([(0, "0"), (2, "1")]);
    scores.find_map(|(halves, score)| Some((halves, text.strip_prefix(score)?)))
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
