//! The kinds of output: what a review writes to each, and how it knows one that it wrote.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use serde::de::IgnoredAny;

use super::Options;
use crate::coach::report::Report;
use crate::coach::review::provenance::{self, Loss};
use crate::coach::review::{Reviewed, data, page};
use crate::io::Decoded;

/// A page and the JSON show what they are within this many bytes.
const START_BYTES: usize = 2048;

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

    /// What would be lost if an output of this kind, made from `input`, replaced the file.
    pub fn loss(self, path: &Path, input: impl BufRead) -> io::Result<Loss> {
        let (mut start, open) = (Vec::new(), || File::open(path).map(BufReader::new));
        open()?.take(START_BYTES as u64).read_to_end(&mut start)?;
        if start.len() < START_BYTES && start.trim_ascii().is_empty() {
            return Ok(Loss::None);
        }
        let is_ours = match self {
            Self::Games => return Ok(provenance::loss_of_games(open()?, input)),
            Self::Puzzles => return Ok(provenance::loss_of_puzzles(open()?)),
            Self::Page => is_page(open()?),
            Self::Json => is_json(open()?),
        };
        Ok(if is_ours.unwrap_or(false) { Loss::None } else { Loss::All })
    }
}

/// The start of a file's text, and a reader for all of that text.
fn start_of(file: impl BufRead) -> io::Result<(String, impl BufRead)> {
    let (mut text, mut start) = (Decoded::new(file), Vec::new());
    text.by_ref().take(START_BYTES as u64).read_to_end(&mut start)?;
    let shown = String::from_utf8_lossy(&start).into_owned();
    Ok((shown, BufReader::new(io::Cursor::new(start).chain(text))))
}

/// Whether the file is a review's page, with nothing after it.
fn is_page(file: impl BufRead) -> io::Result<bool> {
    let (start, text) = start_of(file)?;
    if !start.starts_with("<!DOCTYPE html>") || !start.contains("<title>Rokade review</title>") {
        return Ok(false);
    }
    let mut last = [String::new(), String::new()];
    for line in text.lines() {
        match line?.trim() {
            "" => {}
            _ if last[1] == "</html>" => return Ok(false),
            line => last = [std::mem::take(&mut last[1]), line.into()],
        }
    }
    Ok(last == ["</script>", "</html>"])
}

/// Whether the file is a review's JSON, with nothing after it.
fn is_json(file: impl BufRead) -> io::Result<bool> {
    let (start, text) = start_of(file)?;
    Ok(start.starts_with(data::HEAD) && serde_json::from_reader::<_, IgnoredAny>(text).is_ok())
}
