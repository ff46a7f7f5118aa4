//! A fuzzer's entry point for each of our parsers. None may panic, whatever the bytes.

use std::io::Write;
use std::sync::{Arc, Mutex};

use once_cell::sync::Lazy;

use crate::book::{self, Book};
use crate::chess::samples::{POSITIONS, positions};
use crate::chess::{Game, Position};
use crate::coach::review::provenance::{Loss, loss_of_games, loss_of_puzzles, remove_review};
use crate::engine::{Engine, Limits, hash_file};
use crate::io::damage::changed_with_checksum;
use crate::io::{self, Edit, Text};
use crate::nnue::{Evaluator, Network, Shape, Weights};
use crate::os::lock;
use crate::record::pgn::{Part, Parts};
use crate::record::{Epd, EpdReader, PgnReader};
use crate::{cpu, play, uci};

/// One parser.
pub struct Target {
    /// Its name for `scripts/fuzz`.
    pub name: &'static str,
    /// Reads the bytes, and checks what comes of them.
    pub run: fn(&[u8]),
    /// Inputs to start from.
    pub seeds: &'static [&'static str],
}

/// Every parser.
pub const TARGETS: &[Target] = &[
    Target {
        name: "uci",
        run: uci::fuzz::conversation,
        seeds: &[
            "uci\nsetoption name Move Overhead value 5\nposition startpos moves e2e4 0000 Nf3\n",
            "position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1 moves e1g1\ngo perft 2\nbench 3",
            "go ponder wtime 1 btime -2 winc 3 movestogo 4 depth 5 nodes 1e6 searchmoves e2e4",
            "go mate 3 movetime 9 infinite\r\ngenfens 2 seed 1 book a b plies 3\risready",
        ],
    },
    Target { name: "fen", run: fen, seeds: &POSITIONS },
    Target {
        name: "san",
        run: san,
        seeds: &[
            "e4 d5 exd5 Nf6 Bb5+ c7c6",
            "O-O 0-0-0 bxa8=Q+ gxf6e.p. Sc3 ♘d2 R1a2 e1h1",
            "pawn_b7_to_a8,_taking_a_rook,_becoming_a_queen castling_short",
        ],
    },
    // These four are apart, since each input would otherwise be decoded and parsed many times over.
    Target { name: "text", run: text, seeds: &GAMES },
    Target { name: "pgn", run: pgn, seeds: &GAMES },
    Target { name: "save", run: play::fuzz::games, seeds: &GAMES },
    Target {
        name: "review",
        run: review,
        seeds: &[
            "{a}\n\n[WhiteAccuracy \"9\"] 1. f3 $2 {[%eval -1] Mistake. [%rokade 2 e4 1]} (1. e4) *",
            "[BlackAccuracy \"9\"] 1. e4 {[%clk 1] [%eval 0] b [%rokade 0 v3 0000]} *\n\n1. d4 (",
            "{The game went 1. f3. Find the one good move.} 1. e4 {The idea is mate.} *",
        ],
    },
    Target {
        name: "epd",
        run: epd,
        seeds: &[
            "# note\r\n4k3/8/8/8/8/8/8/R3K3 w Q - bm Ra8+ O-O-O; id \"a; \\\"b\\\"\"; hmvc 9; fmvn 70;\n",
            "4k3/8/8/8/8/8/8/R3K3 b - - 3 4 ;D1 5 ;c0 “x”\n\"7k/8/8/8/8/8/8/K7 w\"",
        ],
    },
    Target { name: "book", run: book, seeds: &["eight by\x03\x1c\0\x01\0\0\0\0"] },
    Target {
        name: "hash",
        run: hash_file::fuzz::load_and_search,
        seeds: &[
            "RokadeTT\x01\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0sum!\0\0\x03.\0\0\x10\x7c\x05\0\x40\x03",
        ],
    },
    Target {
        name: "network",
        run: network,
        seeds: &["RokadeNN\x01\0\0\0", "\x0d\0\0\x01", "\x40\0\0\x01\0"],
    },
    #[cfg(feature = "train")]
    Target {
        name: "teacher",
        run: crate::train::fuzz::teacher,
        seeds: &["\x09\0\0\x01", "\x30\0\0\x7f\0\0", "\x02\0\0\0\x7f\x01\0"],
    },
    #[cfg(feature = "train")]
    Target {
        name: "checkpoint",
        run: crate::train::fuzz::checkpoint,
        seeds: &["RokadeCP\x01\0\0\0", "\x48\0\0\x01"],
    },
    #[cfg(feature = "train")]
    Target {
        name: "rated",
        run: crate::train::fuzz::rated_games,
        seeds: &["1210 1800 180 2 1-0 e2e4 e7e5 g1f3\r\n\n900 950 600 0 * d2d4\n"],
    },
];

const GAMES: [&str; 8] = [
    "1) e2 - e4, N f6; 2. pawn to e5 N d5 3. Ke4 {a} (3. d4) Black resigns\n\n1. Pf3 Pf6} 2. g3)1 – 0",
    "[Site \"a]\n[Round 1][Site \"b\"][FEN \"4k3/P7/8/8/8/8/8/4K2R w K\"] 1. a8(Q) Rd7 2. 0 - 0 mate",
    "\x50\x2a\x4d\x18\x02\0\0\0ab",
    "1. f3 $2 {a [%eval -1] Mistake. b [%rokade 2 e4 2] c} (1. e4 e5) e5 {[%eval #2]} *",
    "\u{feff}[White \"Bjørn\"]\r\n{Белые}\r1. ♘f3 {上} *\n\0",
    "[Event \"a \\\"b\\\"\"]\n[White \"Rokade\"]\n[WhiteElo \"900\"]\n\
     [TimeControl \"60+1\"][WhiteClock \"0:00:59\"][BlackClock \"0:01:00\"]\n[Result \"*\"]\n\n\
     1. e4 {x} e5!? (1... c5 $1) 2. Nf3 ; y\n*\n",
    "A heading\r\n[FEN \"4k3/P7/8/8/8/8/8/4K2R w K\"]\r\n1. O-O Kd7 2.\r\n[Event \"\"] 1/2-1/2",
    "[Black \"Rokade\"][Termination \"normal\"] 1. d4 ({a} 1. c4 -- (1... Ke3) ±) d5 * {z}\n1. e4 {",
];

/// A position that is accepted can be written, read back and searched.
fn fen(bytes: &[u8]) {
    static ENGINE: Lazy<Mutex<Engine>> =
        Lazy::new(|| Mutex::new(Engine::new().expect("an engine starts")));
    let Ok(position) = Position::from_fen(&String::from_utf8_lossy(bytes)) else { return };
    for text in [position.fen(), position.shredder_fen()] {
        assert_eq!(Position::from_fen(&text), Ok(position));
    }
    let moves = position.legal_moves();
    for &mv in &moves {
        assert_eq!(position.parse_move(&position.san(mv)), Ok(mv));
    }
    let limits = Limits { nodes: Some(50), ..Limits::default() };
    let line = lock(&ENGINE).best_line(&Game::new(position), &limits);
    assert_eq!(line.is_some_and(|line| moves.contains(&line.moves[0])), !moves.is_empty());
}

/// A move that is accepted, from a GUI or from a person, is legal.
fn san(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    for mut position in positions() {
        for word in text.split(' ') {
            // A move in words has spaces of its own.
            let phrase = word.replace('_', " ");
            let readings = [position.parse_move(word).ok(), play::fuzz::typed(&position, &phrase)];
            assert!(readings.iter().flatten().all(|&mv| position.is_legal(mv)));
            position = readings[0].or(readings[1]).map_or(position, |mv| position.play(mv));
        }
    }
}

/// A game that is accepted can be written, and reads back as the same game. Taking a review out of
/// it never touches its main line.
fn pgn(bytes: &[u8]) {
    for part in Parts::new(bytes) {
        let Ok(Part::Game(mut game)) = part else { continue };
        let written = game.tree.to_string();
        let again =
            PgnReader::new(written.as_bytes()).map(|game| game.expect(&written).to_string());
        assert_eq!(Vec::from_iter(again), [written.as_str()]);
        let main_line = Vec::from_iter(game.tree.main_line());
        remove_review(&mut game.tree);
        assert!(game.tree.main_line().eq(main_line));
    }
}

/// An earlier review that gives way to an empty input gives way to any other, such as itself.
fn review(bytes: &[u8]) {
    let gives_way = |input: &[u8]| loss_of_games(bytes, input) == Loss::None;
    assert!(gives_way(bytes) || !gives_way(b""));
    loss_of_puzzles(bytes);
}

/// A record that is accepted can be written and read back, and the moves that it names are legal.
fn epd(bytes: &[u8]) {
    for epd in EpdReader::new(bytes).flatten() {
        assert!(epd.moves("bm").into_iter().flatten().all(|mv| epd.position.is_legal(mv)));
        assert_eq!(epd.to_string().parse::<Epd>(), Ok(epd));
    }
}

/// Lines are numbered in order, and an insertion into a text keeps all of its bytes.
fn text(bytes: &[u8]) {
    for (index, line) in io::lines(bytes, 40).flatten().enumerate() {
        assert_eq!(line.number, index + 1);
    }
    for (index, line) in io::conversation(bytes, 40).flatten().enumerate() {
        assert_eq!(line.number, index + 1);
    }
    let text = Text::new(bytes.to_vec());
    let middle = text.as_str().floor_char_boundary(text.as_str().len() / 2);
    let edited = text.edited(vec![Edit { span: middle..middle, text: "x".into() }]);
    let same = bytes.iter().zip(&edited).take_while(|(old, new)| old == new).count();
    assert!(edited.len() > bytes.len() && edited.ends_with(&bytes[same..]));
}

/// A fuzzer cannot guess a position's key, so the entries are also tried with the right key.
fn book(bytes: &[u8]) {
    let position = positions()[bytes.first().map_or(0, |&byte| usize::from(byte) % 4)];
    let mut keyed = bytes.to_vec();
    for entry in keyed.as_chunks_mut::<16>().0 {
        entry[..8].copy_from_slice(&book::key(&position).to_be_bytes());
    }
    for contents in [bytes, &keyed] {
        let mut file = tempfile::NamedTempFile::new().expect("a file can be made");
        file.write_all(contents).expect("it can be written");
        if let Ok(book) = Book::open(file.path()) {
            let choice = book.choose(&position, &mut fastrand::Rng::with_seed(1));
            assert!(choice.is_none_or(|mv| position.is_legal(mv)));
        }
    }
}

/// A network that is accepted gives scores in the promised range. The input's length chooses which
/// version of the format is changed.
fn network(bytes: &[u8]) {
    static SOUND: Lazy<[Vec<u8>; 2]> = Lazy::new(|| {
        let related = Weights::zeroed(Shape { width: 128, king_map: [0; 32], relation_width: 128 });
        [Weights::starter(), related].map(|weights| weights?.to_bytes()).map(Result::unwrap)
    });
    let changed = changed_with_checksum(&SOUND[bytes.len() % 2], bytes);
    for weights in [bytes, &changed].into_iter().flat_map(Weights::from_bytes) {
        let mut evaluator = Evaluator::new(Arc::new(Network::new(weights)));
        for position in positions() {
            evaluator.reset(&position);
            assert!(evaluator.evaluate(cpu::Portable, &position).abs() <= 1 << 26);
        }
    }
}

#[test]
fn every_target_takes_its_seeds_whole_and_damaged() {
    let mut random = fastrand::Rng::with_seed(1);
    for &Target { run, seeds, .. } in TARGETS {
        for seed in seeds {
            let mut bytes = seed.as_bytes().to_vec();
            for _ in 0..20 {
                run(&bytes);
                let [from, to] = [(); 2].map(|()| random.usize(..bytes.len()));
                bytes[to] = bytes[from];
            }
        }
    }
}
