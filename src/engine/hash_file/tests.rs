use std::fs;
use std::path::Path;

use crate::chess::testing::game;
use crate::chess::{Game, Position};
use crate::engine::{Engine, Limits, Setting, Signals};

fn engine(path: &Path, mebibytes: usize) -> Engine {
    let mut engine = Engine::new().unwrap();
    engine.set(Setting::Hash(mebibytes)).unwrap();
    engine.set(Setting::HashFile(Some(path.into()))).unwrap();
    engine
}

/// The nodes that a search to a fixed depth takes.
fn nodes(engine: &mut Engine, game: &Game, depth: u32) -> u64 {
    let limits = Limits { depth: Some(depth), ..Limits::default() };
    let signals = Signals::new(&limits);
    engine.search(game, &limits, &signals, |_| {});
    signals.nodes()
}

/// An engine that has searched and saved.
fn saved(path: &Path) -> Engine {
    let mut engine = engine(path, 2);
    nodes(&mut engine, &Game::default(), 14);
    engine.set(Setting::SaveHash).unwrap();
    assert!(engine.take_notices()[0].starts_with("saved "));
    engine
}

fn refusal(engine: &mut Engine, setting: Setting) -> String {
    engine.set(setting).unwrap_err().to_string()
}

#[test]
fn a_loaded_table_of_any_size_spares_the_work() {
    let file = tempfile::NamedTempFile::new().unwrap();
    // One search may change its mind and take longer by chance, so several are added up.
    let games = ["e4 c5", "e4 e5", "e4 e6", "d4 d5", "d4 Nf6", "c4 e5"]
        .map(|moves| game(&Position::start().fen(), moves));
    let mut first = engine(file.path(), 2);
    let afresh: u64 = games.iter().map(|game| nodes(&mut first, game, 11)).sum();
    for game in &games {
        nodes(&mut first, game, 13);
    }
    first.set(Setting::SaveHash).unwrap();
    for mebibytes in [1, 2, 5] {
        let mut engine = engine(file.path(), mebibytes);
        engine.set(Setting::LoadHash).unwrap();
        let again: u64 = games.iter().map(|game| nodes(&mut engine, game, 11)).sum();
        assert!(again < afresh * 2 / 3, "{again} nodes after {afresh}");
    }
}

#[test]
fn a_loaded_table_outlasts_go_mate_and_the_first_new_game() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut engine = saved(file.path());
    engine.set(Setting::LoadHash).unwrap();
    let entries = engine.tt.entry_count();
    engine.new_game();
    assert_eq!(engine.tt.entry_count(), entries);

    // Only the solver can end this search, since there is no mate.
    let limits = Limits { mate: Some(3), ..Limits::default() };
    engine.best_line(&game("8/8/8/3k4/8/8/8/R3K3 w", ""), &limits);
    assert!(engine.tt.entry_count() >= entries);
    engine.new_game();
    assert_eq!(engine.tt.entry_count(), 0);

    engine.set(Setting::LoadHash).unwrap();
    engine.set(Setting::ClearHash).unwrap();
    assert_eq!(engine.tt.entry_count(), 0);
}

#[test]
fn a_bad_file_is_named_and_the_table_stays() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut engine = saved(file.path());
    let (whole, table) = (fs::read(&file).unwrap(), Vec::from_iter(engine.tt.export()));
    let changed = |at: usize| [&whole[..at], &[whole[at] ^ 2], &whole[at + 1..]].concat();
    let mut other_network = changed(12)[..whole.len() - 4].to_vec();
    other_network.extend(crc32fast::hash(&other_network).to_le_bytes());
    for (bytes, cause) in [
        (Vec::new(), "it is not a Rokade hash file"),
        (b"[Event \"?\"]".to_vec(), "it is not a Rokade hash file"),
        (whole[..10].to_vec(), "it is cut or damaged"),
        (whole[..whole.len() - 1].to_vec(), "it is cut or damaged"),
        (changed(23), "it is cut or damaged"),
        (changed(whole.len() / 2), "it is cut or damaged"),
        (changed(8), "it has version 3, and this Rokade reads 1"),
        (other_network, "it was made with another network"),
    ] {
        fs::write(&file, bytes).unwrap();
        let named = format!("{}: {cause}", file.path().display());
        assert!(refusal(&mut engine, Setting::LoadHash).ends_with(&named), "{named}");
        assert!(engine.tt.export().eq(table.iter().copied()));
    }
}

#[test]
fn a_save_destroys_nothing() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut engine = saved(file.path());
    let whole = fs::read(&file).unwrap();
    engine.new_game();
    assert!(refusal(&mut engine, Setting::SaveHash).contains("the table is empty"));
    assert_eq!(fs::read(&file).unwrap(), whole);

    nodes(&mut engine, &Game::default(), 14);
    fs::write(&file, "1. e4 *").unwrap();
    assert!(refusal(&mut engine, Setting::SaveHash).contains("not a Rokade hash file"));
    assert_eq!(fs::read(&file).unwrap(), b"1. e4 *");

    engine.set(Setting::HashFile(None)).unwrap();
    assert!(refusal(&mut engine, Setting::SaveHash).ends_with("set Hash File first"));
}
