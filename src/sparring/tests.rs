use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::*;
use crate::chess::{Color, Position};
use crate::coach::notation::Notation;

#[test]
fn the_clock_follows_the_time_that_is_passed_in() {
    let seconds = Arc::new(AtomicU64::new(500));
    let mut game = CasualGame::new(Position::start(), Color::White, 600);
    game.clocks = Some(Clocks::new(TimeControl::from_minutes("1+2").unwrap()));
    let source = Arc::clone(&seconds);
    let mut controller =
        GameController::new(game, move || Duration::from_secs(source.load(Relaxed))).unwrap();
    seconds.fetch_add(20, Relaxed);
    assert_eq!((controller.run_clock(), controller.reply()), (None, None));
    controller.play(Position::start().parse_move("e4").unwrap());
    assert_eq!(controller.reply(), Some(Reply::Moved { offers_draw: false }));
    seconds.fetch_add(41, Relaxed);
    assert_eq!(controller.time_left(), Some(Duration::from_secs(1)));
    seconds.fetch_add(1, Relaxed);
    let forfeit = Ending::FlagFall { side: Color::White, is_drawn: false };
    assert_eq!((controller.run_clock(), controller.time_left()), (Some(forfeit), None));

    let undone = controller.undo(None).unwrap();
    assert!(undone.has_stopped_the_clock && undone.moves.is_empty());
    assert_eq!((controller.game().ending(), controller.time_left()), (None, None));
    controller.new_game(Start::from(Position::start()), Color::White);
    assert_eq!(controller.time_left(), Some(Duration::from_secs(60)));
}

fn controller(clock: &str) -> GameController {
    let mut game = CasualGame::new(Position::start(), Color::White, 600);
    game.clocks = TimeControl::from_minutes(clock).ok().map(Clocks::new);
    GameController::new(game, Duration::default).unwrap()
}

fn obey(controller: &mut GameController, line: &str) -> Response {
    let (command, argument) = Command::parse(line).unwrap();
    controller.obey(command, argument, Notation::English)
}

#[test]
fn undo_takes_the_increments_back_but_lets_no_flag_fall() {
    let mut controller = controller("1+30");
    let before = controller.game().clocks;
    controller.play(Position::start().parse_move("e4").unwrap());
    controller.reply();
    let mut hurried = controller.game().clone();
    assert_eq!(
        obey(&mut controller, "back"),
        Response::Undone(vec!["You take back 1. e4.".into()])
    );
    assert_eq!(controller.game().clocks, before);

    assert_eq!(hurried.spend(Duration::from_secs(80)), None);
    hurried.take_back();
    assert_eq!(hurried.clocks.unwrap().remaining[Color::White], Duration::from_secs(1));
}

#[test]
fn advice_waits_for_the_players_turn_in_a_game_that_goes_on() {
    let mut controller = controller("");
    controller.play(Position::start().parse_move("e4").unwrap());
    let advice = ["hint", "threats", "why e5"];
    for line in advice {
        let waiting = Response::Remark(Remark::plain("It is Rokade's move."));
        assert_eq!(obey(&mut controller, line), waiting);
    }
    assert_eq!(obey(&mut controller, "resign"), Response::Ended(Ending::Resignation(Color::White)));
    for line in advice.into_iter().chain(["draw", "resign"]) {
        assert_eq!(obey(&mut controller, line), Response::GameIsOver);
    }
    assert_eq!(obey(&mut controller, "new B"), Response::New(Some(Side::Black)));
}
