//! Books made for the test, and one from the wild.

use std::io::Write;
use std::process::Command;

use tempfile::NamedTempFile;

use super::*;
use crate::chess::testing::{game, position};

/// Debian's package gnuchess-book.
const GNUCHESS_BOOK: &str = "/usr/share/games/gnuchess/book.bin";

fn file_with(bytes: &[u8]) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    file
}

/// A book with these moves and weights for `position`, between entries for other positions.
pub fn book_file(position: &Position, moves: &[(&str, u16)]) -> NamedTempFile {
    let entry = |key: u64, (text, weight): (&str, u16)| {
        let square = |at: usize| Square::from_name(&text[at..at + 2]).unwrap() as u16;
        let promotion = text[4..].chars().next().and_then(Kind::from_letter);
        let mv = promotion.map_or(0, |kind| kind as u16) << 12 | square(0) << 6 | square(2);
        [&key.to_be_bytes()[..], &mv.to_be_bytes(), &weight.to_be_bytes(), &[0; 4]].concat()
    };
    let key = key(position);
    let mut bytes = entry(key - 1, ("a2a3", 1000));
    bytes.extend(moves.iter().flat_map(|&mv| entry(key, mv)));
    bytes.extend(entry(key + 1, ("a2a3", 1000)));
    file_with(&bytes)
}

/// The SAN of a thousand choices.
fn choices(position: &Position, moves: &[(&str, u16)]) -> Vec<String> {
    let file = book_file(position, moves);
    let (book, mut random) = (Book::open(file.path()).unwrap(), Rng::with_seed(1));
    (0..1000)
        .filter_map(|_| book.choose(position, &mut random))
        .map(|mv| position.san(mv))
        .collect()
}

#[test]
fn the_start_position_has_the_formats_key() {
    assert_eq!(key(&Position::start()), 0x463B_9618_1691_FC9C);
}

#[test]
fn the_en_passant_file_counts_beside_a_pawn_even_if_that_is_pinned() {
    let start = &Position::start().fen();
    let pinned = "rnb1kbnr/ppp1qppp/8/3pP3/5p2/5N2/PPPP2PP/RNBQKB1R w KQkq";
    // The keys are python-chess's.
    for (game, key) in [
        (game(start, "e4 e5 f4 exf4 e5 Qe7 Nf3 d5"), 0xA4C9_0D35_4B02_B449),
        (format!("{pinned} d6").parse().unwrap(), 0xA4C9_0D35_4B02_B449),
        (format!("{pinned} -").parse().unwrap(), 0xB850_D3E6_77BA_24E8),
        (game(start, "e4 d5 e5 f5"), 0x22A4_8B5A_8E47_FF78),
        (game(start, "e4"), 0x823C_9B50_FD11_4196),
    ] {
        assert_eq!(game_key(&game), key, "{game:?}");
    }
}

#[test]
fn every_entry_is_found_wherever_one_is_out_of_order() {
    let entry = |key: u64| (u128::from(key) << 64).to_be_bytes();
    for (from, to) in (0..9).flat_map(|from| (0..9).map(move |to| (from, to))) {
        let mut keys = vec![1, 2, 2, 3, 4, 5, 5, 5, 6];
        let moved = keys.remove(from);
        keys.insert(to, moved);
        let file = file_with(&Vec::from_iter(keys.iter().copied().flat_map(entry)));
        let book = Book::open(file.path()).unwrap();
        let counts = [0, 1, 2, 3, 4, 5, 6, 7].map(|key| book.entries_with(key).unwrap().len());
        assert_eq!(counts, [0, 1, 2, 1, 1, 3, 1, 0], "{keys:?}");
    }
}

#[test]
fn random_bytes_are_no_book() {
    for entries in [64, 64_000] {
        let mut bytes = vec![0; 16 * entries];
        Rng::with_seed(1).fill(&mut bytes);
        assert!(matches!(Book::open(file_with(&bytes).path()), Err(BookError::Unsorted(_))));
    }
}

#[test]
fn moves_are_chosen_by_weight_and_never_if_illegal() {
    let moves = [("e2e4", 300), ("e2e5", 65535), ("g2g4", 0), ("d2d4", 100), ("c2c4q", 500)];
    let choices = choices(&Position::start(), &moves);
    let count = |san| choices.iter().filter(|&choice| choice == san).count();
    assert_eq!(count("e4") + count("d4"), 1000);
    assert!((700..800).contains(&count("e4")));
}

#[test]
fn special_moves_are_read_by_what_stands_on_the_board() {
    for (fen, text, san) in [
        ("4k3/8/8/8/8/8/8/R3K2R w KQ", "e1a1", Some("O-O-O")),
        ("4k3/8/8/8/8/8/8/R3K2R w KQ", "e1g1", Some("O-O")),
        ("4k3/8/8/8/8/8/8/R3K2R w K", "e1a1", None),
        ("3k4/8/8/8/8/8/8/4R1K1 w", "e1a1", Some("Ra1")),
        ("3k4/8/8/8/8/8/8/5K1R w H", "f1g1", Some("Kg1")),
        ("4k3/P7/8/8/8/8/8/4K3 w", "a7a8n", Some("a8=N")),
        ("4k3/P7/8/8/8/8/8/4K3 w", "a7a8k", None),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6", Some("exd6")),
    ] {
        assert_eq!(choices(&position(fen), &[(text, 1)]).pop().as_deref(), san, "{fen} {text}");
    }
}

#[test]
fn what_is_no_book_is_refused_with_the_cause() {
    let cause = |path: &Path| Book::open(path).err().unwrap().to_string();
    for (bytes, expected) in [
        (&[][..], "no moves"),
        (&[0; 32], "no moves"),
        (&[1; 40], "40 bytes"),
        (&[[1; 16], [3; 16], [2; 16]].concat(), "byte 32"),
    ] {
        assert!(cause(file_with(bytes).path()).contains(expected), "{expected}");
    }
    let huge = file_with(&[]);
    huge.as_file().set_len(3 << 30).unwrap();
    assert_eq!(cause(huge.path()), "it is larger than 2 GiB");
    assert_eq!(cause(&std::env::temp_dir()), "it is not a regular file");
}

#[test]
fn a_book_that_shrinks_while_open_knows_no_moves() {
    let file = book_file(&Position::start(), &[("e2e4", 1)]);
    let book = Book::open(file.path()).unwrap();
    file.as_file().set_len(5).unwrap();
    assert_eq!(book.choose(&Position::start(), &mut Rng::with_seed(1)), None);
}

#[test]
#[ignore = "needs python-chess and gnuchess-book"]
fn python_chess_reads_the_same_moves_from_gnuchess_book() {
    const WALK: &str = "
import random, sys, chess, chess.polyglot
random.seed(1)
book = chess.polyglot.open_reader(sys.argv[1])
for _ in range(500):
    board = chess.Board()
    while entries := list(book.find_all(board, minimum_weight=0)):
        print(board.fen(en_passant='fen'), *(f'{board.san(e.move)} {e.weight}' for e in entries), sep=',')
        board.push(random.choice(entries).move)
        if board.is_repetition(2): break
";
    let output = Command::new("python3").args(["-c", WALK, GNUCHESS_BOOK]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.lines().count() > 2000 && text.contains("O-O-O"));
    let book = Book::open(Path::new(GNUCHESS_BOOK)).unwrap();
    for (fen, expected) in text.lines().map(|line| line.split_once(',').unwrap()) {
        let position = position(fen);
        let spell = |(mv, weight)| format!("{} {weight}", position.san(mv));
        let found: Vec<_> =
            book.moves(&fen.parse().unwrap()).unwrap().into_iter().map(spell).collect();
        assert_eq!(found.join(","), expected, "{fen}");
    }
}
