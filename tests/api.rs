//! The conveniences for programs that embed Rokade.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use rokade::chess::{Color, Game, Kind, MoveError, Piece, Position, Square, Wing, attacks};
use rokade::engine::{Engine, Limits, Wdl};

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
