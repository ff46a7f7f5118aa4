use std::ffi::OsStr;
use std::fs;
use std::path::Path;

use clap::Parser;

use super::distil;
use super::stream::Stream;
use crate::train::Command;
use crate::train::fit::Record;
use crate::train::fit::sample::score;
use crate::train::teacher::Teacher;

fn command(words: &str, folder: &Path) -> Command {
    let words = words.split(' ').chain(["--threads", "1", "--seed", "1", "--out"]);
    let words = ["rokade-train"].into_iter().chain(words).map(OsStr::new);
    Command::try_parse_from(words.chain([folder.as_os_str()])).unwrap()
}

fn records(folder: &Path, name: &str) -> Vec<Record> {
    fs::read(folder.join(name)).unwrap().as_chunks().0.to_vec()
}

fn pieces(record: &Record) -> u32 {
    record[..8].iter().map(|byte| byte.count_ones()).sum()
}

#[test]
fn self_play_repeats_by_its_seed_but_not_within_a_folder() {
    let [folder, other] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    for folder in [&folder, &folder, &other] {
        command("selfplay --positions 300 --nodes 100", folder.path()).run().unwrap();
    }
    let first = records(folder.path(), "train-001-0000.bin");
    assert_eq!(first.len(), 300);
    assert_eq!(first, records(other.path(), "train-001-0000.bin"));
    assert_ne!(first, records(folder.path(), "train-002-0000.bin"));
}

#[test]
fn distilled_positions_are_distinct_and_carry_the_teachers_label() {
    let folder = tempfile::tempdir().unwrap();
    let Command::Distil(options) = command("distil --teacher none --positions 3k", folder.path())
    else {
        panic!("the command is distil")
    };
    distil::run_with(&options, &Teacher::constant(361)).unwrap();
    let mut all = records(folder.path(), "train-001-0000.bin");
    assert_eq!(all.len(), 3000);
    all.extend(records(folder.path(), "held-out-001-0000.bin"));
    assert!(all.iter().all(|record| score(record) == 256));
    let count = all.len();
    all.sort();
    all.dedup();
    assert!(all.len() > count * 99 / 100, "{} of {count}", all.len());
}

#[test]
fn the_trees_of_a_book_alone_keep_to_its_pieces_and_end_when_they_are_used_up() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book.epd");
    fs::write(&book, "4k3/8/8/8/8/8/4P3/4K3 w\n").unwrap();
    let mut words = vec!["rokade-train", "distil", "--teacher", "none", "--positions", "1M"];
    words.extend([
        "--nodes",
        "1",
        "--threads",
        "1",
        "--book-plies=1",
        "--book",
        book.to_str().unwrap(),
    ]);
    words.extend(["--out", folder.path().to_str().unwrap()]);
    let Command::Distil(options) = Command::try_parse_from(words).unwrap() else {
        panic!("the command is distil")
    };
    let error = distil::run_with(&options, &Teacher::constant(0)).unwrap_err();
    assert!(matches!(error, super::DataError::Exhausted), "{error}");
    let kept = records(folder.path(), "held-out-001-0000.bin");
    assert!(!kept.is_empty() && kept.iter().all(|record| pieces(record) == 3));
}

#[test]
fn the_book_share_leaves_the_other_rounds_to_whole_games() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book.epd");
    fs::write(&book, "4k3/pppp4/8/8/8/8/4PPPP/4K3 w\n").unwrap();
    let words = "rokade-train gpu --teacher none -o none --minutes 1 --nodes 20 --book-plies 60";
    let words = words.split(' ').chain(["--book-share", "0.5", "--book", book.to_str().unwrap()]);
    let Command::Gpu(options) = Command::try_parse_from(words).unwrap() else {
        panic!("the command is gpu")
    };
    let stream = Stream::start(&options.games, options.trees, 1, 1).unwrap();
    let is_from_book = || stream.wait().unwrap().iter().all(|record| pieces(record) <= 10);
    let first = is_from_book();
    assert!((0..12).any(|_| is_from_book() != first));
}

#[test]
fn a_bad_input_is_named_before_anything_is_written() {
    let folder = tempfile::tempdir().unwrap();
    for words in ["distil --teacher absent", "selfplay --network absent", "selfplay --book absent"]
    {
        let error = command(&format!("{words} --positions 1"), folder.path()).run().unwrap_err();
        assert!(error.to_string().starts_with("cannot use absent: "), "{error}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
