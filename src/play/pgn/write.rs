//! Adding a game to a file's text, and bringing one up to date in place.

use std::cmp::Reverse;

use super::ROKADE;
use super::entry::Entry;
use super::tokens::Span;
use crate::chess::{Color, Position};
use crate::play::Notation;
use crate::play::record::Record;

/// The longest line that the PGN standard lets a program write.
const WIDTH: usize = 79;

/// Adds `record` as a new game at the end.
pub fn append(text: &mut String, record: &Record) {
    let newline = newline_of(text);
    while !text.is_empty() && !text.ends_with(&newline.repeat(2)) {
        *text += newline;
    }
    for (name, value) in tags(record) {
        *text += &format!("[{name} \"{value}\"]{newline}");
    }
    *text += newline;
    add_moves(text, Notation::English.run(record.plies()), record, newline);
    *text += newline;
}

/// Makes `entry`, whose first `kept` moves are right, agree with `record`.
///
/// It refuses, and changes nothing, if that would remove a comment, a glyph or a variation.
pub fn revise(text: &mut String, entry: &Entry, kept: usize, record: &Record) -> bool {
    let first_wrong = entry.plies.get(kept).map(|ply| ply.lead);
    let cut = first_wrong.or(entry.open_number).or(entry.result.as_ref().map(|mark| mark.start));
    if cut.is_some_and(|cut| cut < entry.notes_end) {
        return false;
    }
    let newline = newline_of(text);
    let mut revised = text[..cut.unwrap_or(entry.span.end)].to_owned();
    if cut.is_none() {
        // The game may end in a comment that runs to the end of its line.
        revised += &newline.repeat(if kept == 0 { 2 } else { 1 });
    } else if revised.ends_with(|letter: char| !letter.is_whitespace()) && kept > 0 {
        revised.push(' ');
    }
    // Black's move needs no number when it comes straight after White's.
    let follows_move = kept > 0 && entry.plies[kept - 1].span.end >= entry.notes_end;
    let skipped = usize::from(follows_move);
    let moves = Notation::English.run(&record.plies()[kept - skipped..]);
    add_moves(&mut revised, moves.into_iter().skip(skipped), record, newline);
    revised += &text[entry.span.end..];
    for (span, value) in changed_tags(text, entry, record) {
        revised.replace_range(span, &value);
    }
    *text = revised;
    true
}

/// Marks a game against Rokade as abandoned, and tells whether it did.
pub fn abandon(text: &mut String, entry: &Entry) -> bool {
    let is_ours = entry.rokade_side(text).is_some() && entry.tag(text, "Termination").is_none();
    let Some(last) = entry.tags.last().filter(|_| is_ours) else { return false };
    text.insert_str(last.end, &format!("{}[Termination \"abandoned\"]", newline_of(text)));
    true
}

/// The values that follow the game, the last in the text first, so that each leaves the rest in place.
fn changed_tags(text: &str, entry: &Entry, record: &Record) -> Vec<(Span, String)> {
    let mut values = vec![
        ("Result".into(), record.result().into()),
        ("PlyCount".into(), record.plies().len().to_string()),
    ];
    values
        .extend(entry.rokade_side(text).map(|side| (format!("{side}Elo"), record.elo.to_string())));
    let place =
        |(name, value): (String, String)| Some((entry.tag(text, &name)?.value.clone(), value));
    let mut changes: Vec<_> = values.into_iter().filter_map(place).collect();
    changes.sort_by_key(|(span, _)| Reverse(span.start));
    changes
}

fn tags(record: &Record) -> Vec<(&'static str, String)> {
    let name = |color| if color == record.player { "Player" } else { ROKADE }.into();
    let mut tags = vec![
        ("Event", "Casual game".into()),
        ("Site", "?".into()),
        ("Date", chrono::Local::now().format("%Y.%m.%d").to_string()),
        ("Round", "-".into()),
        ("White", name(Color::White)),
        ("Black", name(Color::Black)),
        ("Result", record.result().into()),
        (["WhiteElo", "BlackElo"][!record.player], record.elo.to_string()),
    ];
    if is_chess960(record.start()) {
        tags.push(("Variant", "Chess960".into()));
    }
    if *record.start() != Position::start() {
        tags.extend([("SetUp", "1".into()), ("FEN", record.start().fen())]);
    }
    tags
}

/// Whether a side can castle in a way that standard chess does not have.
fn is_chess960(position: &Position) -> bool {
    position.castling_rooks().into_iter().any(|rook| {
        ![0, 7].contains(&rook.file()) || position.king(position.piece_on(rook).color()).file() != 4
    })
}

/// Adds the moves and the result mark to `text`, which ends where a token may start.
fn add_moves(
    text: &mut String,
    moves: impl IntoIterator<Item = String>,
    record: &Record,
    newline: &str,
) {
    for word in moves.into_iter().chain([record.result().into()]) {
        let column = text.len() - text.rfind(['\r', '\n']).map_or(0, |end| end + 1);
        if column + word.len() > WIDTH && text.ends_with(' ') {
            text.pop();
            *text += newline;
        }
        text.extend([&word, " "]);
    }
    text.pop();
}

/// The line ending that the file uses.
fn newline_of(text: &str) -> &'static str {
    ["\r\n", "\n", "\r"].into_iter().find(|newline| text.contains(newline)).unwrap_or("\n")
}
