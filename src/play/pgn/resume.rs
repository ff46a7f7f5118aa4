//! Turning an unfinished game of a file into one that can be played on.

use super::entry::Entry;
use super::{Fault, tokens};
use crate::chess::{Move, Position};
use crate::play::record::Record;
use crate::play::typed::{self, Refusal};
use crate::play::{DEFAULT_LEVEL, read_level};

/// Words in the `Variant` tag of a game that has the rules we play by.
const OUR_VARIANTS: [&str; 5] = ["standard", "normal", "position", "960", "fischer"];

/// Under the seventy-five-move rule no game has so many plies.
const MOST_PLIES: usize = 20_000;

/// The game, unless it is over, is of another kind of chess, or does not start from `wanted`.
pub fn resume(
    text: &str,
    entry: &Entry,
    wanted: Option<&Position>,
) -> Result<Option<Record>, Fault> {
    if is_closed(text, entry) || !is_our_variant(entry.value(text, "Variant")) {
        return Ok(None);
    }
    let start = match entry.tag(text, "FEN").filter(|tag| !tag.value.is_empty()) {
        None => Position::start(),
        Some(tag) => Position::from_fen(&text[tag.value.clone()])
            .map_err(|error| Fault::new(tag.value.start, format!("the FEN is wrong: {error}")))?,
    };
    if wanted.is_some_and(|wanted| wanted.key() != start.key()) {
        return Ok(None);
    }
    if let Some(ply) = entry.plies.get(MOST_PLIES) {
        return Err(Fault::new(ply.span.start, format!("the game has over {MOST_PLIES} plies")));
    }
    let mut record = Record::new(start, start.side_to_move(), DEFAULT_LEVEL);
    for ply in &entry.plies {
        let mv = read_move(record.position(), &text[ply.span.clone()]);
        record.play(mv.map_err(|cause| Fault::new(ply.span.start, cause))?);
    }
    record.player = record.position().side_to_move();
    if let Some(side) = entry.rokade_side(text) {
        record.player = !side;
        record.elo = read_level(entry.value(text, &format!("{side}Elo"))).unwrap_or(DEFAULT_LEVEL);
    }
    Ok(record.ending().is_none().then_some(record))
}

fn is_closed(text: &str, entry: &Entry) -> bool {
    entry.result.clone().is_some_and(|mark| tokens::is_decided(&text[mark]))
        || tokens::is_decided(entry.value(text, "Result"))
        || entry.value(text, "Termination").eq_ignore_ascii_case("abandoned")
}

fn is_our_variant(name: &str) -> bool {
    let name = name.to_lowercase();
    matches!(name.as_str(), "" | "chess") || OUR_VARIANTS.iter().any(|word| name.contains(word))
}

fn read_move(position: &Position, word: &str) -> Result<Move, String> {
    // A glyph such as `±` may be joined to its move.
    let bare = word.trim_end_matches(|letter: char| {
        !letter.is_alphanumeric() && !('♔'..='♟').contains(&letter)
    });
    typed::read_move(position, bare).map_err(|refusal| match refusal {
        Refusal::Unreadable => format!("{word:?} is not a move"),
        Refusal::Illegal(_) => format!("{word} is not legal for {}", position.side_to_move()),
        Refusal::Ambiguous(moves) => {
            let candidates = Vec::from_iter(moves.iter().map(|&mv| position.san(mv)));
            format!("{word} could be {}", candidates.join(" or "))
        }
    })
}
