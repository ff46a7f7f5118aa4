//! Moves as people spell them: in English, Norwegian or German letters, or in chess symbols.

use crate::chess::{Description, Kind, Move, MoveError, Position};

/// The piece letters of Norwegian and German, which are the same, by kind.
pub const NORWEGIAN_LETTERS: [char; 6] = ['P', 'S', 'L', 'T', 'D', 'K'];
/// The chess symbols by colour and kind.
pub const SYMBOLS: [[char; 6]; 2] =
    [['♙', '♘', '♗', '♖', '♕', '♔'], ['♟', '♞', '♝', '♜', '♛', '♚']];

/// The legal move that `text` names in a file.
pub fn read_move(position: &Position, text: &str) -> Result<Move, MoveError> {
    let shown = || text.chars().take(20).collect();
    // A glyph such as `±` may be joined to its move.
    let bare = text
        .trim_end_matches(|letter: char| !letter.is_alphanumeric() && kind_of(letter).is_none());
    let readings = readings(position, bare);
    let found = readings.iter().map(|reading| reading.moves(position));
    // Only small letters tell the b-pawn from a bishop, so in capitals both readings count. A `D`
    // is the pawn if it can be, since the standards for files prescribe English letters.
    let is_doubtful = !text.contains(char::is_lowercase)
        && text.trim_start_matches(|letter: char| !letter.is_alphabetic()).starts_with('B');
    let wanted = if is_doubtful { readings.len() } else { 1 };
    let mut moves = Vec::from_iter(found.filter(|moves| !moves.is_empty()).take(wanted).flatten());
    moves.dedup();
    match *moves {
        [] if readings.is_empty() => Err(MoveError::Unreadable(shown())),
        [] => Err(MoveError::Illegal(shown())),
        [mv] => Ok(mv),
        _ => Err(MoveError::Ambiguous(shown(), moves.iter().map(|&mv| position.san(mv)).collect())),
    }
}

/// The piece that a letter or a symbol stands for.
pub fn kind_of(letter: char) -> Option<Kind> {
    Kind::ALL.into_iter().find(|&kind| {
        [kind.letter(), NORWEGIAN_LETTERS[kind], SYMBOLS[0][kind], SYMBOLS[1][kind]]
            .contains(&letter.to_ascii_uppercase())
    })
}

/// The ways to read `text`, the likeliest first. A `b` or a `d` can be a file or a piece.
pub fn readings(position: &Position, text: &str) -> Vec<Description> {
    let text = tidy(text);
    let mut letters = text.chars();
    let Some(first) = letters.next() else { return Vec::new() };
    let rest = letters.as_str();
    let as_piece = kind_of(first).map(|kind| format!("{}{rest}", kind.letter()));
    let as_piece =
        as_piece.and_then(|text| Description::readings(&text).into_iter().find(names_piece));
    let mut as_file = Description::readings(&text.to_lowercase()).into_iter();
    let as_file = as_file.find(|reading| !names_piece(reading) && !repeats_file(reading));
    let as_file =
        as_file.map(|reading| if text.len() == 2 { as_push(position, reading) } else { reading });
    let is_capital = first.is_uppercase() && rest.contains(char::is_lowercase);
    // A capital before small letters is a piece, unless it begins a square as in `D2d4`.
    let is_square = matches!(as_file, Some(Description::Step { kind: None, .. }));
    match as_piece {
        Some(piece) if is_capital && (!is_square || has_rival(position, piece)) => {
            [piece].into_iter().chain(as_file.filter(|_| is_square)).collect()
        }
        _ => as_file.into_iter().chain(as_piece.filter(|_| !is_square)).collect(),
    }
}

/// A bare square ahead of a pawn means that pawn, even if it is blocked and another could capture.
fn as_push(position: &Position, mut reading: Description) -> Description {
    let us = position.side_to_move();
    if let Description::Step { file, to, .. } = &mut reading
        && position.pieces(us, Kind::Pawn).forward(us).contains(*to)
    {
        *file = Some(to.file());
    }
    reading
}

/// Whether two pieces of the kind attack the target, so that the `2` in `B2c3` may tell them apart.
fn has_rival(position: &Position, reading: Description) -> bool {
    let Description::Step { kind: Some(kind), to, .. } = reading else { return false };
    let pieces = position.pieces(position.side_to_move(), kind);
    (position.attackers(to, position.occupied()) & pieces).has_several()
}

fn names_piece(reading: &Description) -> bool {
    matches!(reading, Description::Step { kind: Some(kind), .. } if *kind != Kind::Pawn)
}

/// Whether the start file is the target's. Nobody writes `bb4` for a pawn, so that is a bishop.
fn repeats_file(reading: &Description) -> bool {
    matches!(*reading, Description::Step { file, rank: None, to, .. } if file == Some(to.file()))
}

/// `text` without its move number, spaces and closing marks, and with an English promotion.
fn tidy(text: &str) -> String {
    let text: String = text.split_whitespace().collect();
    let text = text.replace(['×', '—', '−', '‑'], "-");
    let numberless = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let text = if numberless.starts_with(['.', '…']) { numberless } else { &text };
    let text = text.trim_matches(|letter| "+#!?.…,)".contains(letter));
    let text = text.trim_end_matches("e.p").trim_end_matches("ep");
    let mut letters = text.chars();
    match letters.next_back().and_then(kind_of) {
        Some(promotion) => format!("{}{}", letters.as_str(), promotion.letter()),
        None => text.into(),
    }
}
