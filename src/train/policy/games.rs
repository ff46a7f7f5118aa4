//! Reading people's rated games: PGN, or one game on each line.

use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, Cursor};
use std::num::NonZero;
use std::path::Path;

use crate::chess::{Color, Move, Position};
use crate::levels::policy::Mover;
use crate::record::{self, GameTree, PgnReader};

/// The most bytes in a line that holds a game.
const MAX_LINE_BYTES: usize = 1 << 18;
/// Lichess calls a game blitz or faster if 40 moves give each side fewer seconds than this.
const RAPID_SECONDS: u64 = 480;

/// A game between two rated people.
#[derive(Debug, PartialEq)]
pub struct RatedGame {
    pub start: Position,
    /// White and Black.
    pub movers: [Mover; 2],
    pub moves: Vec<Move>,
    /// For each ply, a teacher's weight for each legal move, or nothing.
    pub labels: Vec<Box<[u8]>>,
}

/// A game, or why a part of the file is none.
pub type Reading = Result<RatedGame, String>;

/// Reads a file that may be compressed. Its name tells its format: `games.pgn.zst`, `games.txt.xz`.
pub fn read_file(path: &Path) -> io::Result<Vec<Reading>> {
    let mut file = BufReader::new(crate::io::open(path)?);
    let has =
        |name: &Path, ending| name.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
    let stem = Path::new(path.file_stem().unwrap_or(OsStr::new("")));
    let (input, name): (Box<dyn BufRead>, _) = if has(path, "zst") {
        (Box::new(BufReader::new(zstd::Decoder::with_buffer(file)?)), stem)
    } else if has(path, "xz") {
        let mut text = Vec::new();
        lzma_rs::xz_decompress(&mut file, &mut text).map_err(io::Error::other)?;
        (Box::new(Cursor::new(text)), stem)
    } else {
        (Box::new(file), path)
    };
    if has(name, "pgn") { read_pgn(input) } else { read_lines(input) }
}

/// Reads the main lines of games that have the tags `WhiteElo` and `BlackElo`.
pub fn read_pgn(input: impl BufRead) -> io::Result<Vec<Reading>> {
    let (mut reader, mut games) = (PgnReader::new(input), Vec::new());
    while let Some(tree) = reader.next() {
        games.push(match tree {
            Ok(tree) => {
                from_tree(&tree).map_err(|cause| format!("line {}: {cause}", reader.line()))
            }
            Err(record::Error::Io(error)) => return Err(error),
            Err(unreadable) => Err(unreadable.to_string()),
        });
    }
    Ok(games)
}

/// Reads lines of both ratings, the base seconds, the increment, the result and the moves. A move
/// may have a teacher's label, as in `e2e4/e2e4:150,d2d4:105`.
pub fn read_lines(input: impl BufRead) -> io::Result<Vec<Reading>> {
    let mut games = Vec::new();
    for line in crate::io::lines(input, MAX_LINE_BYTES) {
        let line = line?;
        if !line.text.trim().is_empty() {
            let game =
                if line.too_long { Err("it is too long".into()) } else { from_line(&line.text) };
            games.push(game.map_err(|cause| format!("line {}: {cause}", line.number)));
        }
    }
    Ok(games)
}

fn from_tree(tree: &GameTree) -> Reading {
    let rating = |side: Color| {
        let tag = format!("{side}Elo");
        let rating = tree.tag(&tag).and_then(|rating| rating.trim().parse().ok());
        rating.ok_or_else(|| format!("the game has no rating in a tag {tag}"))
    };
    let control = tree.tag("TimeControl").unwrap_or_default();
    let (base, increment) = control.split_once('+').unwrap_or((control, "0"));
    let is_blitz = base.parse().ok().zip(increment.parse().ok()).is_some_and(is_blitz);
    let moves = tree.moves();
    Ok(RatedGame {
        start: *tree.position(GameTree::ROOT),
        movers: [rating(Color::White)?, rating(Color::Black)?]
            .map(|rating| Mover { rating, is_blitz }),
        labels: vec![Box::default(); moves.len()],
        moves,
    })
}

fn from_line(text: &str) -> Reading {
    let mut words = text.split_whitespace();
    let numbers = Vec::from_iter(words.by_ref().take(4).flat_map(str::parse::<u32>));
    let (&[white, black, base, increment], Some("1-0" | "0-1" | "1/2-1/2" | "*")) =
        (&numbers[..], words.next())
    else {
        return Err("it does not start with two ratings, base seconds, increment and result; \
                    the name of a PGN file must end in .pgn"
            .into());
    };
    let is_blitz = is_blitz((base, increment));
    let (mut position, mut moves, mut labels) = (Position::start(), Vec::new(), Vec::new());
    for word in words {
        let (word, label) = word.split_once('/').unwrap_or((word, ""));
        labels.push(read_label(&position, label)?);
        let mv = position.parse_move(word).map_err(|error| error.to_string())?;
        position = position.play(mv);
        moves.push(mv);
    }
    let movers = [white, black].map(|rating| Mover { rating: rating as usize, is_blitz });
    Ok(RatedGame { start: Position::start(), movers, moves, labels })
}

/// The weight that `text` gives to each legal move, unless it is empty.
fn read_label(position: &Position, text: &str) -> Result<Box<[u8]>, String> {
    if text.is_empty() {
        return Ok(Box::default());
    }
    let legal = position.legal_moves();
    let mut weights = vec![0; legal.len()];
    for entry in text.split(',') {
        let read = entry.split_once(':').and_then(|(word, weight)| {
            let mv = position.parse_move(word).ok()?;
            Some((legal.iter().position(|&own| own == mv)?, weight.parse::<NonZero<u8>>().ok()?))
        });
        let (index, weight) = read.ok_or_else(|| {
            format!("the label {entry} is not a legal move, a colon and a weight from 1 to 255")
        })?;
        weights[index] = weight.get();
    }
    Ok(weights.into())
}

fn is_blitz((base, increment): (u32, u32)) -> bool {
    u64::from(base) + 40 * u64::from(increment) < RAPID_SECONDS
}
