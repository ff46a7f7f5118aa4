//! The ways to read the text of one move.

use super::{Description, Dialect, words};
use crate::chess::{Kind, Position, Wing};

/// What may stand within a move without changing which one it is.
const DECORATIONS: &str = "xX×:-–—−‑=()/+#!?";

/// The readings of `text`, the likeliest first, and whether they all count alike.
pub fn of(position: &Position, text: &str, dialect: Dialect) -> (Vec<Description>, bool) {
    let worded = if dialect == Dialect::Program { None } else { words::notation(text) };
    let text = worded.as_deref().unwrap_or(text);
    let bare = tidy(text, dialect);
    let wings: &[Wing] = match bare.replace(['0', 'o'], "O").as_str() {
        "OO" => &[Wing::King],
        "OOO" => &[Wing::Queen],
        words::EITHER_WING if worded.is_some() => &[Wing::King, Wing::Queen],
        _ => return steps(position, &bare, text.contains(char::is_lowercase), dialect),
    };
    (wings.iter().map(|&wing| Description::Castling(wing)).collect(), true)
}

/// A first letter such as `b` can be a file or a piece, and only small letters tell which.
fn steps(
    position: &Position,
    bare: &str,
    has_small_letters: bool,
    dialect: Dialect,
) -> (Vec<Description>, bool) {
    let mut letters = bare.chars();
    let promotion = letters.clone().next_back().and_then(|last| dialect.kind_of(last));
    if promotion.is_some() {
        letters.next_back();
    }
    let as_file = Description::step(None, &letters.as_str().to_ascii_lowercase(), promotion);
    let Some(first) = letters.next() else { return (Vec::new(), false) };
    let squares = letters.as_str().to_ascii_lowercase();
    let of_kind = |kind| Description::step(Some(kind), &squares, promotion);
    let as_piece = dialect.kind_of(first).and_then(of_kind);
    if dialect == Dialect::Lone && first.eq_ignore_ascii_case(&'P') {
        return (as_piece.into_iter().chain(of_kind(Kind::Knight)).collect(), true);
    }
    let readings = match (as_file, as_piece) {
        (Some(file), Some(piece)) => {
            choose(position, file, piece, first.is_uppercase() && has_small_letters)
        }
        _ => [as_file, as_piece],
    };
    let readings = readings.into_iter().flatten().map(|one| one.preferring_push(position));
    (readings.collect(), !has_small_letters && dialect.doubts_capital(first))
}

/// Orders or drops the two readings of a first letter, which may be a capital among small letters.
fn choose(
    position: &Position,
    as_file: Description,
    as_piece: Description,
    is_capital: bool,
) -> [Option<Description>; 2] {
    match as_file {
        // `D2d4` starts with a square, but the `2` in `B2c3` may tell two bishops apart.
        Description::Step { kind: None, .. } if is_capital && has_rivals(position, as_piece) => {
            [Some(as_piece), Some(as_file)]
        }
        Description::Step { kind: None, .. } => [Some(as_file), None],
        // Nobody writes `bb4` for a pawn.
        Description::Step { file, to, .. } if is_capital || file == Some(to.file()) => {
            [Some(as_piece), None]
        }
        _ => [Some(as_file), Some(as_piece)],
    }
}

/// Whether several pieces of the reading's kind attack its target, from whatever rank.
fn has_rivals(position: &Position, mut reading: Description) -> bool {
    if let Description::Step { rank, .. } = &mut reading {
        *rank = None;
    }
    reading.attackers(position) > 1
}

/// `text` without its move number, its spaces, its decorations and any signs at its end.
fn tidy(text: &str, dialect: Dialect) -> String {
    let numberless = text.trim_start().trim_start_matches(|letter: char| letter.is_ascii_digit());
    let dotless = numberless.trim_start_matches(['.', '…', ' ']);
    let text = if numberless.trim_start().starts_with(['.', '…']) { dotless } else { text };
    let is_sign = |letter: char| !letter.is_alphanumeric() && dialect.kind_of(letter).is_none();
    let text = text.trim_end_matches(is_sign);
    let text = ["e.p", "ep", "E.P", "EP"].into_iter().fold(text, str::trim_end_matches);
    text.chars()
        .filter(|&letter| !letter.is_whitespace() && !DECORATIONS.contains(letter))
        .collect()
}
