//! The kinds of output: what a review writes to each, and how it knows one that it wrote.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use super::Options;
use super::own_words::has_own_words;
use crate::chess::Color;
use crate::coach::report::Report;
use crate::coach::review::batch::MAX_PLIES;
use crate::coach::review::{Reviewed, data, page, seal};
use crate::record::GameTree;
use crate::record::pgn::{Part, Parts};

/// A page names itself within this many bytes.
const PAGE_START: u64 = 2048;

/// One of the things that a review can write.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Games,
    Page,
    Puzzles,
    Json,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Games, Self::Page, Self::Puzzles, Self::Json];

    /// The file that the flags name for it.
    pub fn path(self, options: &Options) -> Option<&Path> {
        match self {
            Self::Games => options.out.as_deref(),
            Self::Page => options.html.as_deref(),
            Self::Puzzles => options.puzzles.as_deref(),
            Self::Json => options.json.as_deref(),
        }
    }

    /// What such a file holds, for a message.
    pub fn contents(self) -> &'static str {
        match self {
            Self::Games => "the games of an earlier review",
            Self::Page => "the page of an earlier review",
            Self::Puzzles => "the puzzles of an earlier review",
            Self::Json => "the JSON of an earlier review",
        }
    }

    /// The text before the first game, and that between two games.
    pub fn frame(self) -> [&'static str; 2] {
        match self {
            Self::Page => [page::HEAD, ""],
            Self::Json => [data::HEAD, ","],
            Self::Games | Self::Puzzles => ["", ""],
        }
    }

    /// The text after the last game.
    pub fn foot(self, report: Option<&Report>) -> String {
        let report = report.map(Report::to_json);
        match self {
            Self::Page => {
                report.map(|json| page::element("report", &json)).unwrap_or_default() + page::FOOT
            }
            Self::Json => format!("\n],\"report\":{}}}\n", report.as_deref().unwrap_or("null")),
            Self::Games | Self::Puzzles => String::new(),
        }
    }

    /// The text for the input's game with this `number`.
    pub fn text(self, number: usize, reviewed: &Reviewed) -> String {
        match self {
            Self::Games => reviewed.pgn(),
            Self::Page => page::element("game", &data::game(number, reviewed)),
            Self::Json => format!("\n{}", data::game(number, reviewed)),
            Self::Puzzles => reviewed.puzzles_pgn(),
        }
    }

    /// Whether the file is empty, or is an output of this kind and nothing more. Words that `input`
    /// has too are not lost with it.
    pub fn may_replace(self, path: &Path, input: Option<&Path>) -> io::Result<bool> {
        let mut start = Vec::new();
        File::open(path)?.take(PAGE_START).read_to_end(&mut start)?;
        if start.len() < PAGE_START as usize && start.trim_ascii().is_empty() {
            return Ok(true);
        }
        match self {
            Self::Games => Ok(has_only(path, |part| match part {
                Part::Game(game) if (1..=MAX_PLIES).contains(&game.tree.main_line().count()) => {
                    Some(is_reviewed(&game.tree) && seal::is_intact(&game.tree) != Some(false))
                }
                // A review copies all else as it stands.
                _ => None,
            })? && !has_own_words(path, input)?),
            Self::Page => Ok(is_page(&String::from_utf8_lossy(&start))),
            Self::Json => Ok(start.starts_with(data::HEAD.as_bytes())),
            Self::Puzzles => has_only(path, |part| match part {
                Part::Game(game) => {
                    Some(is_puzzle(&game.tree) && seal::is_intact(&game.tree) != Some(false))
                }
                Part::Text(text) if text.trim().is_empty() => None,
                _ => Some(false),
            }),
        }
    }
}

/// Whether `is_ours` says yes to some part of the file and no to none. It gives `None` if it cannot
/// tell.
fn has_only(path: &Path, is_ours: impl Fn(&Part) -> Option<bool>) -> io::Result<bool> {
    let mut has_one = false;
    for part in Parts::new(BufReader::new(File::open(path)?)) {
        match part.map_or(Some(false), |part| is_ours(&part)) {
            Some(false) => return Ok(false),
            verdict => has_one |= verdict.is_some(),
        }
    }
    Ok(has_one)
}

/// Other programs write `[%eval]` too, but not after every move and together with these tags.
fn is_reviewed(game: &GameTree) -> bool {
    let has_eval =
        |node| game.annotations(node).comments.iter().any(|comment| comment.contains("[%eval"));
    Color::ALL.iter().any(|side| game.tag(&format!("{side}Accuracy")).is_some())
        && game.main_line().all(has_eval)
}

fn is_page(start: &str) -> bool {
    start.starts_with("<!DOCTYPE html>") && start.contains("<title>Rokade review</title>")
}

fn is_puzzle(game: &GameTree) -> bool {
    let comments = game.annotations(GameTree::ROOT).comments.join(" ");
    let words = Vec::from_iter(comments.split_whitespace()).join(" ");
    words.starts_with("The game went ") && words.contains("Find the one good move")
}
