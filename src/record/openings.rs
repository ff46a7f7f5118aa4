//! Books of openings: a list of positions, or games that each end in one.

use std::io::{self, BufReader};
use std::path::Path;

use super::list::read_positions;
use super::{CodePage, EpdReader, Error, GameTree, PgnReader};
use crate::chess::Position;

/// Hands each position of a book to `take`. The first fault ends the reading and is returned with its
/// line. The book is PGN if its name says so, or if it starts with a tag. The result is its code page,
/// if it has one.
pub fn read_openings(path: &Path, mut take: impl FnMut(Position)) -> io::Result<Option<CodePage>> {
    let open = || crate::io::open(path).map(BufReader::new);
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let starts_with_tag = matches!(
        EpdReader::new(open()?).next(),
        Some(Err(Error::Unreadable { text, .. })) if text.trim_start().starts_with('[')
    );
    if !starts_with_tag && !name.trim_end_matches(".gz").trim_end_matches(".zst").ends_with(".pgn")
    {
        return read_positions(open()?, |position| {
            take(position);
            Ok(())
        });
    }
    let (mut games, mut is_empty) = (PgnReader::new(open()?), true);
    for game in &mut games {
        let game = game.map_err(io::Error::other)?;
        take(*game.position(game.main_line().last().unwrap_or(GameTree::ROOT)));
        is_empty = false;
    }
    if is_empty { Err(io::Error::other("it holds no game")) } else { Ok(games.take_code_page()) }
}
