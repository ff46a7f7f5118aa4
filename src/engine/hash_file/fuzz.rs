//! A fuzzer's entry point for hash files.

use std::io::Cursor;
use std::sync::Mutex;

use once_cell::sync::Lazy;

use super::format;
use crate::chess::Game;
use crate::engine::{Engine, Limits, Setting};
use crate::os::lock;
use crate::search::BucketBytes;

/// Whatever a table is loaded with, a search gives a legal move.
///
/// A fuzzer cannot guess a checksum or a key. So the bytes are also used as the buckets of a valid
/// file, whose entries get the keys of positions that the search will meet.
pub fn load_and_search(bytes: &[u8]) {
    static ENGINE: Lazy<Mutex<Engine>> = Lazy::new(|| {
        let mut engine = Engine::new().expect("an engine starts");
        engine.set(Setting::Hash(1)).expect("there is memory");
        Mutex::new(engine)
    });
    let (mut engine, game) = (lock(&ENGINE), Game::default());
    let _ = format::read(Cursor::new(bytes), &engine.tt);
    format::read(Cursor::new(valid_file(bytes, &game)), &engine.tt).expect("the file is valid");
    let limits = Limits { nodes: Some(300), ..Limits::default() };
    let line = engine.best_line(&game, &limits).expect("there is a legal move");
    assert!(game.position().is_legal(line.moves[0]));
}

fn valid_file(bytes: &[u8], game: &Game) -> Vec<u8> {
    let (root, count) = (*game.position(), bytes.len() / size_of::<BucketBytes>());
    let mut positions = Vec::from_iter(root.legal_moves().iter().map(|&mv| root.play(mv)));
    positions.push(root);
    let mut file = format::header(0, count as u64);
    for entry in bytes.as_chunks::<10>().0.iter().take(3 * count) {
        let key = positions[usize::from(entry[0]) % positions.len()].key();
        file.extend((key as u16).to_le_bytes().iter().chain(&entry[2..]));
    }
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file
}
