use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::*;
use crate::chess::{Color, Position};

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
    controller.new_game(Position::start(), Color::White);
    assert_eq!(controller.time_left(), Some(Duration::from_secs(60)));
}
