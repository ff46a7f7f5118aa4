//! A program written against the first public API. It must compile and pass unchanged, so when it
//! fails, mend the library and leave this file alone.

use std::time::Duration;

use rokade::chess::{
    Bitboard, CastlingStyle, Color, FenError, Game, Kind, MAX_MOVES, Move, MoveError, MoveList,
    Outcome, Piece, Position, Repair, Square, Squares, Wing, perft,
};
use rokade::engine::{
    Bound, Chances, Clock, Engine, EngineOption, Event, Limits, Line, OptionError, OptionKind,
    Score, Setting, Signals, Statistics, bench,
};

#[test]
fn squares_pieces_and_sets() {
    let e4 = Square::new(4, 3);
    assert_eq!(
        (Square::from_name("e4"), Square::from_index(28), Square::ALL[28]),
        (Some(e4), e4, e4)
    );
    assert_eq!((e4.file(), e4.rank(), e4.file_letter(), e4.flip_rank()), (4, 3, 'e', Square::E5));
    assert_eq!(format!("{e4} {} {}", !Color::White, Kind::Rook), "e4 Black rook");
    assert_eq!((Color::ALL[1].relative_rank(0), [1, 2][Color::Black]), (7, 2));
    assert_eq!((Kind::from_letter('n'), Kind::ALL[1].letter()), (Some(Kind::Knight), 'N'));
    let piece = Piece::new(Color::Black, Kind::Queen);
    assert_eq!((piece.color(), piece.kind(), piece.letter()), (Color::Black, Kind::Queen, 'q'));
    assert_eq!(Piece::from_letter('q'), Some(Piece::BlackQueen));

    let mut set = Bitboard::file(4) & Bitboard::rank(3);
    assert!(set == e4.bit() && set.any() && !set.has_several() && !Bitboard::DARK.contains(e4));
    set |= Bitboard(1);
    let squares: Squares = set.into_iter();
    assert_eq!((squares.last(), set.first(), set.count()), (Some(e4), Some(Square::A1), 2));
    assert!((!Bitboard::EMPTY ^ Bitboard::FULL).is_empty());
}

#[test]
fn positions() {
    let start = Position::start();
    assert_eq!((Position::chess960(518, 518), perft(&start, 2)), (start, 400));
    assert_eq!(Position::from_fen(&start.shredder_fen()), Position::from_fen(&start.fen()));
    assert_eq!((start.halfmove_clock(), start.fullmove_number(), start.en_passant()), (0, 1, None));
    assert_eq!(start.castling_rooks(), start.by_kind(Kind::Rook));
    assert_eq!(start.castling_rook(Color::White, Wing::ALL[0]), Some(Square::H1));
    assert_eq!(start.pieces(Color::Black, Kind::King), start.king(Color::Black).bit());
    assert_eq!(
        (start.attackers(Square::F3, start.occupied()) & start.by_color(Color::White)).count(),
        3
    );
    assert!(start.checkers().is_empty() && !start.in_check() && !start.is_checkmate());
    assert!(!start.has_insufficient_material() && start.pass().unwrap().key() != start.key());
    assert!(start.to_string().starts_with("8  r n b q k b n r\n"));

    let board = Square::ALL.map(|square| start.piece_at(square));
    assert_eq!(Position::from_board(&board, Color::Black).unwrap().side_to_move(), Color::Black);
    assert_eq!(Position::from_fen("8/8"), Err(FenError::Ranks(2)));
    let (_, repairs) = Position::from_fen_repaired("4k3/8/8/8/8/8/8/4K3 w K e6").unwrap();
    assert_eq!(repairs, [Repair::Castling('K'), Repair::EnPassant(Square::E6)]);
}

#[test]
fn moves_and_games() {
    let position = Position::from_fen("1n2k3/P7/8/8/8/8/8/4K2R w K").unwrap();
    let moves: MoveList = position.legal_moves();
    assert!(moves.len() <= MAX_MOVES && moves.iter().all(|&mv| position.is_legal(mv)));
    let [castling, capture]: [Move; 2] =
        ["O-O", "axb8=Q"].map(|text| position.parse_move(text).unwrap());
    assert!(castling.is_castling() && capture.is_capture() && !capture.is_en_passant());
    assert_eq!(
        (castling.from(), castling.to(), castling.wing().letters()),
        (Square::E1, Square::H1, "O-O")
    );
    assert_eq!(castling.castling_targets(), (Square::G1, Square::F1));
    let styles = [CastlingStyle::TwoSquares, CastlingStyle::KingTakesRook, CastlingStyle::Letters];
    assert_eq!(styles.map(|style| castling.uci(style)), ["e1g1", "e1h1", "O-O"]);
    assert_eq!(
        (position.victim(capture), capture.promotion()),
        (Some(Kind::Knight), Some(Kind::Queen))
    );
    assert_eq!(position.san(capture), "axb8=Q+");
    assert!(position.play(capture).in_check());
    assert!(matches!(position.parse_move("e4"), Err(MoveError::Illegal(_))));

    let mut game = Game::default();
    for text in ["f3", "e5", "g4", "Qh4"] {
        game.play(game.position().parse_move(text).unwrap());
    }
    assert_eq!(game.outcome(), Some(Outcome::Checkmate { winner: Color::Black }));
    assert!(game.pass().is_err() && game.occurrences() == 1);
}

#[test]
fn options() {
    let hash = EngineOption::all().find(|option| option.name() == "Hash").unwrap();
    assert!(matches!(hash.kind(), OptionKind::Spin { default: 16, min: 1, .. }));
    assert_eq!(Setting::parse("UCI_ShowWDL", "true").unwrap(), Setting::ShowChances(true));
    assert!(matches!(Setting::parse("None", ""), Err(OptionError::Unknown(_))));
    let mut engine = Engine::new().unwrap();
    for setting in [
        Setting::Hash(1),
        Setting::Threads(1),
        Setting::ClearHash,
        Setting::MultiPv(2),
        Setting::MoveOverhead(Duration::ZERO),
        Setting::LimitStrength(true),
        Setting::Elo(900),
        Setting::SkillLevel(3),
        Setting::Seed(Some(1)),
        Setting::OwnBook(true),
        Setting::BookFile(None),
        Setting::AnalyseMode(true),
        Setting::SyzygyPath(None),
        Setting::SyzygyProbeLimit(5),
        Setting::NetworkFile(None),
        Setting::Ponder(true),
        Setting::Chess960(true),
        Setting::CastlingLetters(true),
        Setting::LogFile(None),
    ] {
        engine.set(setting).unwrap();
    }
    assert_eq!(engine.take_notices(), Vec::<String>::new());
}

#[test]
fn a_search() {
    let game = Game::new(Position::from_fen("6k1/5ppp/8/8/8/8/8/R3K3 w").unwrap());
    let mut limits = Limits::default();
    (limits.depth, limits.nodes, limits.mate, limits.move_time) = (Some(4), None, Some(1), None);
    limits.clock = Some(Clock {
        remaining: Duration::from_secs(9999),
        increment: Duration::ZERO,
        moves_to_go: None,
    });
    (limits.search_moves, limits.infinite, limits.ponder) = (Vec::new(), false, true);
    let (mut engine, signals, mut events) = (Engine::new().unwrap(), Signals::new(&limits), vec![]);
    engine.new_game();
    signals.ponder_hit();
    let line: Line = engine.search(&game, &limits, &signals, |event| events.push(event)).unwrap();
    signals.stop();

    let [.., Event::Line(last, statistics), Event::Finished { best, ponder: None }] = &events[..]
    else {
        panic!("{events:?}")
    };
    let Statistics { nodes, elapsed, hash_full, tablebase_hits, .. } = *statistics;
    assert!(nodes == signals.nodes() && elapsed <= signals.elapsed() && hash_full <= 1000);
    assert_eq!((last, *best, tablebase_hits), (&line, Some(line.moves[0]), 0));
    assert!(line.rank == 1 && line.bound == Bound::Exact && line.depth * line.selective_depth > 0);
    let Chances { win, draw, loss } = line.score.chances(game.position());
    assert_eq!((line.score.mate_in_moves(), win, draw, loss), (Some(1), 1000, 0, 0));
    let score: Score = engine.evaluate(game.position());
    assert!(score < line.score && (-Score::DRAW).centipawns(game.position()) == 0);
    assert_eq!((score + 5) - (score - 5), 10);
}

#[test]
fn the_bench_positions() {
    let _depth: u32 = bench::DEPTH;
    assert!(bench::games().all(|game| game.outcome().is_none()) && !bench::tier().is_empty());
}
