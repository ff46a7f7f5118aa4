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
    let mut sitting =
        Sitting::new(game, move || Duration::from_secs(source.load(Relaxed))).unwrap();
    seconds.fetch_add(20, Relaxed);
    assert_eq!((sitting.run_clock(), sitting.reply()), (None, None));
    sitting.play(Position::start().parse_move("e4").unwrap());
    assert_eq!(sitting.reply(), Some(Reply::Moved { offers_draw: false }));
    seconds.fetch_add(41, Relaxed);
    assert_eq!(sitting.time_left(), Some(Duration::from_secs(1)));
    seconds.fetch_add(1, Relaxed);
    let forfeit = Ending::FlagFall { side: Color::White, is_drawn: false };
    assert_eq!((sitting.run_clock(), sitting.time_left()), (Some(forfeit), None));

    let undone = sitting.undo(None).unwrap();
    assert!(undone.has_stopped_the_clock && undone.moves.is_empty());
    assert_eq!((sitting.game().ending(), sitting.time_left()), (None, None));
    sitting.new_game(Position::start(), Color::White);
    assert_eq!(sitting.time_left(), Some(Duration::from_secs(60)));
}
