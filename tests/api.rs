//! The library, as programs that embed Rokade use it.

use std::fmt::{Debug, Display};
use std::str::FromStr;
use std::time::Duration;

use rokade::chess::{
    Bitboard, CastlingStyle, Color, FenError, Game, Kind, MAX_MOVES, Move, MoveError, MoveList,
    Outcome, Piece, Position, Repair, Square, Squares, Wing, attacks, perft,
};
use rokade::engine::{
    Bound, Clock, Engine, EngineOption, Event, Limits, Line, OptionError, OptionKind, Score,
    Setting, Signals, Statistics, Wdl,
};

fn assert_round_trips<T>(values: impl IntoIterator<Item = T>)
where
    T: Display + Debug + PartialEq + FromStr<Err: Debug>,
{
    for value in values {
        assert_eq!(value.to_string().parse::<T>().unwrap(), value);
    }
    for text in ["", "x9", "ø"] {
        assert!(text.parse::<T>().is_err(), "{text}");
    }
}

#[test]
fn plain_types_read_what_they_write() {
    assert_round_trips(Square::ALL);
    assert_round_trips(Color::ALL);
    assert_round_trips(Kind::ALL);
    assert_round_trips(Wing::ALL);
    assert_round_trips(
        Color::ALL.into_iter().flat_map(|color| Kind::ALL.map(|kind| Piece::new(color, kind))),
    );
    assert_eq!(("b".parse(), "N".parse()), (Ok(Color::Black), Ok(Kind::Knight)));
    assert_eq!("e9".parse::<Square>().unwrap_err().to_string(), "\"e9\" is not a square");
    assert_eq!(Position::start().fen().parse(), Ok(Position::start()));
}

#[test]
fn a_checked_move_is_played_only_if_it_is_legal() {
    let mut game = Game::default();
    let e4 = game.position().parse_move("e4").unwrap();
    assert_eq!(game.try_play(e4), Ok(()));
    assert_eq!(Position::start().try_play(e4).as_ref(), Ok(game.position()));
    assert_eq!(game.position().try_play(e4), Err(MoveError::Illegal("e2e4".into())));
    assert_eq!(game.try_play(e4), Err(MoveError::Illegal(e4.to_string())));
    assert_eq!(game.position(), &Position::start().play(e4));
}

#[test]
fn attacks_and_exchanges_are_public() {
    let position: Position = "4k3/8/4p3/3p4/8/8/8/3QK3 w".parse().unwrap();
    assert_eq!(attacks::knight(Square::A1).to_string(), "c2 b3");
    let reach = attacks::of(Piece::WhiteQueen, Square::D1, position.occupied());
    assert!(reach.contains(Square::D5) && !reach.contains(Square::D6));
    let values = ["Qxd5", "Qd4", "Qf3"]
        .map(|text| position.exchange_value(position.parse_move(text).unwrap()));
    assert_eq!(values, [Kind::Pawn.value() - Kind::Queen.value(), 0, 0]);
    assert!(!position.see(position.parse_move("Qxd5").unwrap(), 0));
}

#[test]
fn a_search_needs_no_signals_and_never_waits_for_one() {
    let game: Game = "6k1/5ppp/8/8/8/8/8/R3K3 w".parse().unwrap();
    let mut limits = Limits::default();
    (limits.depth, limits.infinite, limits.ponder) = (Some(4), true, true);
    let line = Engine::new().unwrap().best_line(&game, &limits).unwrap();
    assert_eq!(line.moves[0].to_string(), "a1a8");
    assert_eq!(line.score.wdl(game.position()), Wdl { win: 1000, draw: 0, loss: 0 });
}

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
    assert!(matches!(Setting::parse("None", ""), Err(OptionError::Unknown(_))));
    let mut engine = Engine::new().unwrap();
    engine.set(Setting::parse("MultiPV", "2").unwrap()).unwrap();
    assert_eq!(engine.take_notices(), Vec::<String>::new());
}

#[test]
fn a_search_reports_typed_events() {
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
    let Wdl { win, draw, loss } = line.score.wdl(game.position());
    assert_eq!((line.score.mate_in_moves(), win, draw, loss), (Some(1), 1000, 0, 0));
    let score: Score = engine.evaluate(game.position());
    assert!(score < line.score && (-Score::DRAW).centipawns(game.position()) == 0);
    assert_eq!((score + 5) - (score - 5), 10);
}
