//! The ways into PGN and typed moves for a fuzzer.

use super::encoding::Encoding;
use super::{entry, resume, write};
use crate::chess::{Move, Position};
use crate::play::typed;

/// The move that a person means by `text`.
pub fn typed(position: &Position, text: &str) -> Option<Move> {
    typed::read_move(position, text).ok()
}

/// A file keeps its bytes, and a game that is resumed and saved with one more move has that move.
pub fn games(bytes: &[u8]) {
    let (encoding, text) = Encoding::decode(bytes.to_vec());
    assert_eq!(encoding.encode(&text), bytes);
    let Ok(entries) = entry::read(&text) else { return };
    let Some(last) = entries.last() else { return };
    let Ok(Some(mut record)) = resume::resume(&text, last, None) else { return };
    let (mut revised, kept) = (text.clone(), record.plies().len());
    record.play(record.position().legal_moves()[0]);
    if !write::revise(&mut revised, last, kept, &record) {
        write::append(&mut revised, &record);
    }
    // A save that cannot be read back is refused, which loses nothing.
    if let Ok(entries) = entry::read(&revised) {
        assert_eq!(entries.last().map(|entry| entry.plies.len()), Some(kept + 1), "{revised}");
    }
}
