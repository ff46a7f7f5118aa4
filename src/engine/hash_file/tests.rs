use std::fs;
use std::path::Path;

use crate::chess::testing::game;
use crate::chess::{Game, Position};
use crate::engine::{Engine, Limits, Setting, Signals};
use crate::nnue::Weights;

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
        nodes(&mut first, game, 14);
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
    for (bytes, cause) in [
        (Vec::new(), "it is not a Rokade hash file"),
        (b"[Event \"?\"]".to_vec(), "it is not a Rokade hash file"),
        (whole[..10].to_vec(), "it is cut or damaged"),
        (whole[..whole.len() - 1].to_vec(), "it is cut or damaged"),
        (changed(23), "it is cut or damaged"),
        (changed(whole.len() / 2), "it is cut or damaged"),
        (changed(9), "it has version 514, and this Rokade reads up to 2"),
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

/// The move, score and depth of each entry, which are what must outlast a network.
fn findings(buckets: &[u8]) -> Vec<[u8; 7]> {
    let entries = buckets.as_chunks::<10>().0.iter().filter(|entry| entry[8] > 0);
    let mut found = Vec::from_iter(entries.map(|entry| [0, 1, 2, 3, 4, 5, 8].map(|at| entry[at])));
    found.sort();
    found
}

/// Loads a file of the table's own size, and returns the notice that follows the first.
fn assert_loads_without_evaluations(engine: &mut Engine, file: &[u8]) -> String {
    engine.set(Setting::LoadHash).unwrap();
    let table = Vec::from_iter(engine.tt.export().flatten().flatten());
    assert_eq!(findings(&table), findings(&file[24..file.len() - 4]));
    let mut entries = table.as_chunks::<10>().0.iter().filter(|entry| entry[8] > 0);
    assert!(entries.all(|entry| entry[6..8] == i16::MIN.to_le_bytes()));
    engine.take_notices().remove(1)
}

#[test]
fn a_file_of_version_1_loads() {
    let bytes = zstd::decode_all(&include_bytes!("../../../tests/stored/hash-1.zst")[..]).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, &bytes).unwrap();
    let mut engine = engine(file.path(), 1);
    let notice = assert_loads_without_evaluations(&mut engine, &bytes);
    assert!(notice.starts_with("an older Rokade") && notice.contains("evaluations are dropped"));
    assert_eq!(engine.tt.entry_count(), 1435);
}

#[test]
fn a_file_of_another_network_loads() {
    let [file, network] = [(); 2].map(|()| tempfile::NamedTempFile::new().unwrap());
    fs::write(&network, Weights::starter().unwrap().to_bytes().unwrap()).unwrap();
    let mut engine = saved(file.path());
    engine.set(Setting::LoadHash).unwrap();
    assert_eq!(engine.take_notices().len(), 1);
    engine.set(Setting::NetworkFile(Some(network.path().into()))).unwrap();
    let notice = assert_loads_without_evaluations(&mut engine, &fs::read(&file).unwrap());
    assert!(notice.starts_with("another network") && notice.contains("evaluations are dropped"));
}

#[test]
fn contempt_in_a_kept_table_reaches_only_searches_with_the_same() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let game = game(&Position::start().fen(), "e4 e5 Nf3 Nc6");
    let score = |engine: &mut Engine, contempt, depth| {
        engine.set(Setting::Contempt(contempt)).unwrap();
        let limits = Limits { depth: Some(depth), ..Limits::default() };
        engine.best_line(&game, &limits).unwrap().score.centipawns(game.position())
    };
    let mut first = engine(file.path(), 16);
    let neutral = score(&mut first, 0, 6);
    first.set(Setting::SaveHash).unwrap();
    assert!(score(&mut first, 100, 12) > neutral + 50);
    first.set(Setting::SaveHash).unwrap();
    assert!(first.take_notices().last().unwrap().contains("Contempt"));

    let mut second = engine(file.path(), 16);
    second.set(Setting::LoadHash).unwrap();
    for engine in [&mut first, &mut second] {
        assert!(score(engine, 0, 6).abs_diff(neutral) < 25);
        assert!(score(engine, -100, 6) < neutral - 50);
    }
    let mut fresh = engine(file.path(), 16);
    let [again, afresh] = [&mut second, &mut fresh].map(|engine| {
        engine.set(Setting::Contempt(100)).unwrap();
        nodes(engine, &game, 8)
    });
    assert!(again < afresh, "{again} nodes after {afresh}");
}
