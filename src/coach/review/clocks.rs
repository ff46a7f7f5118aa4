//! The time of each move, from `[%clk]` and `[%emt]`. Clocks that do not fit the game's time control
//! are ignored.

use super::context::known;
use super::time_control::{Period, TimeControl};
use crate::chess::Color;
use crate::record::{GameTree, NodeId};

/// Clocks are rounded, so a reading may be off by less than this many seconds.
const ROUNDING: f64 = 1.0;
/// With less of its time left after the first move, a clock has started under another control.
const LEAST_START: f64 = 0.6;
/// Lichess starts a clock with these seconds if the control has only an increment.
const LEAST_BASE: f64 = 3.0;
/// Where the control is unknown, no increment is taken to be larger, and no period to be shorter.
const MOST_INCREMENT: f64 = 60.0;
const LEAST_PERIOD: u32 = 30;

/// The mover's seconds, as far as they are known.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MoveTime {
    /// Those left before the move.
    pub before: Option<f64>,
    /// Those on the clock after it.
    pub after: Option<f64>,
    /// Those that it took.
    pub taken: Option<f64>,
}

/// What one side's clock showed after the move with this number.
type Reading = (u32, Option<f64>);

/// The time of each move of the main line.
pub fn move_times(game: &GameTree) -> Vec<MoveTime> {
    let before = |node| game.position(game.parent(node).expect("a move has a parent"));
    let mut sides = Color::ALL.map(|side| {
        let own = game.main_line().filter(|&node| before(node).side_to_move() == side);
        let readings = own.map(|node| (before(node).fullmove_number(), time(game, node, "[%clk")));
        side_times(game, side, &Vec::from_iter(readings)).unwrap_or_default().into_iter()
    });
    Vec::from_iter(game.main_line().map(|node| {
        let clock = sides[before(node).side_to_move()].next().unwrap_or_default();
        MoveTime { taken: time(game, node, "[%emt").or(clock.taken), ..clock }
    }))
}

/// The times of one side's moves, if its clock fits.
fn side_times(game: &GameTree, side: Color, readings: &[Reading]) -> Option<Vec<MoveTime>> {
    let first = readings.first()?.1;
    let without_increment = || follow(&TimeControl::sudden_death(f64::INFINITY), readings);
    let control = match TimeControl::tag(game, side) {
        None => return without_increment().or_else(|| time_left_only(readings)),
        Some("-") => return None,
        Some(tag) => TimeControl::read(tag),
    };
    let Some(control) = control else { return time_left_only(readings) };
    let Period { moves, seconds: base, increment } = control.period(1).0;
    let starts_with = |seconds: f64| first.is_some_and(|first| (first - seconds).abs() < ROUNDING);
    // In chess.com's daily games, `[%clk]` follows the time that a move took.
    if moves == Some(1) {
        return None;
    }
    // Going berserk on Lichess costs the increment and half of the time. Where the increment is
    // most of the time, it costs only that, and the clock cannot show which of the two holds.
    match without_increment().filter(|_| moves.is_none()) {
        Some(times) if starts_with(base / 2.0) => Some(times),
        Some(_) if starts_with(base) && base < 40.0 * increment && is_arena(game) => {
            time_left_only(readings)
        }
        _ => follow(&control, readings).filter(|_| starts_within(&control, readings)),
    }
}

fn is_arena(game: &GameTree) -> bool {
    let has = |tag, word| known(game, tag).is_some_and(|text| text.to_lowercase().contains(word));
    has("Site", "lichess") && (has("Event", "arena") || has("Event", "tournament"))
}

/// Whether the first reading is one that the control can give.
fn starts_within(control: &TimeControl, readings: &[Reading]) -> bool {
    let first = readings.iter().find_map(|&(number, clock)| Some((number, clock?)));
    first.is_none_or(|(number, clock)| {
        let Period { seconds, increment, .. } = control.period(1).0;
        // Some clocks give an increment before the first move too.
        let most = control.budget(number) + control.bonus(number).unwrap_or(0.0) + increment;
        clock < most.max(LEAST_BASE) + ROUNDING && (number > 1 || clock >= LEAST_START * seconds)
    })
}

/// The times under `control`, unless the clock gains more than that gives.
fn follow(control: &TimeControl, readings: &[Reading]) -> Option<Vec<MoveTime>> {
    // Some clocks add a new period's time a move late, or only when the old time has run out.
    let (mut owed, mut last) = (None, None);
    let mut times = Vec::new();
    for &(number, after) in readings {
        let (before, bonus) = (last.filter(|_| owed.is_none()), control.bonus(number));
        let increment = control.period(number).0.increment;
        owed = bonus.or(owed);
        let taken = match last.zip(after).map(|(last, after)| last + increment - after) {
            Some(taken) if taken <= -ROUNDING => {
                Some(Some(taken + owed.take()?).filter(|&taken| taken > -ROUNDING)?)
            }
            // The move may have used up all of the new period's time.
            taken => taken.filter(|_| bonus.is_none()),
        };
        times.push(MoveTime { before, after, taken: taken.map(|taken| taken.max(0.0)) });
        last = after;
    }
    Some(times)
}

/// The time left under an unknown increment, if the clock counts down.
fn time_left_only(readings: &[Reading]) -> Option<Vec<MoveTime>> {
    let mut last = None;
    let times = readings.iter().map(|&(number, after)| {
        let before = std::mem::replace(&mut last, after);
        let jumps =
            before.zip(after).is_some_and(|(before, after)| after > before + MOST_INCREMENT);
        (!jumps || number >= LEAST_PERIOD).then_some(MoveTime { before, after, taken: None })
    });
    times.collect()
}

/// The seconds of a command such as `[%clk 0:04:59.5]`.
fn time(game: &GameTree, node: NodeId, command: &str) -> Option<f64> {
    let mut comments = game.annotations(node).comments.iter();
    let time = comments.find_map(|comment| comment.split_once(command)?.1.split_once(']'))?.0;
    let add = |total: f64, part: &str| Some(60.0 * total + part.trim().parse::<f64>().ok()?);
    time.split(':').try_fold(0.0, add).filter(|total| (0.0..1e9).contains(total))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::PgnReader;

    fn times(pgn: &str) -> Vec<MoveTime> {
        move_times(&PgnReader::new(pgn.as_bytes()).next().unwrap().unwrap())
    }

    /// White's seconds before each move and for it, with -1 for what is unknown. The game is from an
    /// arena, and its `clocks` start at move `first`.
    fn white(control: &str, first: u32, clocks: &[u32]) -> Vec<(i32, i32)> {
        let moves = ["Rb1 Kh7", "Ra1 Kh8"].iter().cycle().zip(clocks);
        let moves = moves.map(|(pair, clock)| pair.replace(' ', &format!(" {{[%clk {clock}]}} ")));
        let times = times(&format!(
            "[Event \"Arena\"][Site \"lichess.org\"][TimeControl \"{control}\"]\
             [FEN \"7k/8/8/8/8/8/8/R3K3 w - - 0 {first}\"] {} *",
            Vec::from_iter(moves).join(" ")
        ));
        let whole = |seconds: Option<f64>| seconds.map_or(-1, |seconds| seconds as i32);
        times.iter().step_by(2).map(|time| (whole(time.before), whole(time.taken))).collect()
    }

    #[test]
    fn the_time_taken_counts_the_increment() {
        let times = times(
            "[TimeControl \"3600+5\"]\n1. e4 {[%clk 1:00:00]} e5 {[%clk nan]} \
             2. Nf3 {so [%clk 0:59:30.5]} Nc6 {[%emt 0:00:07]} *",
        );
        let expected =
            [(Some(3600.0), None), (None, None), (Some(3570.5), Some(34.5)), (None, Some(7.0))];
        assert_eq!(Vec::from_iter(times.iter().map(|time| (time.after, time.taken))), expected);
        assert_eq!(white("0+1", 1, &[3, 4, 2])[1..], [(3, 0), (4, 3)]);
    }

    #[test]
    fn a_new_period_brings_its_time_and_its_increment() {
        let control = "40/5400+30:1800+10";
        assert_eq!(white(control, 1, &[5453, 5450])[1..], [(5453, 33)]);
        assert_eq!(white(control, 39, &[100, 1910, 1900])[1..], [(100, 20), (1910, 20)]);
        // This clock adds the time when the old one has run out.
        let late = white(control, 39, &[100, 110, 20, 1790, 1795]);
        assert_eq!(late[1..], [(100, -1), (-1, 100), (-1, 40), (1790, 5)]);
    }

    #[test]
    fn going_berserk_costs_the_increment() {
        assert_eq!(white("180+2", 1, &[90, 89, 87])[1..], [(90, 1), (89, 2)]);
        assert_eq!(white("180+2", 1, &[180, 179, 177])[1..], [(180, 3), (179, 4)]);
        assert_eq!(white("60+2", 1, &[60, 59, 57])[1..], [(60, -1), (59, -1)]);
        assert_eq!(white("60+2", 1, &[60, 61, 57])[1..], [(60, 1), (61, 6)]);
    }

    #[test]
    fn an_unknown_increment_leaves_the_time_left() {
        assert_eq!(white("?", 1, &[300, 290, 289])[1..], [(300, 10), (290, 1)]);
        assert_eq!(white("?", 1, &[300, 290, 293])[1..], [(300, -1), (290, -1)]);
        assert_eq!(white("G/5 d3", 1, &[300, 290, 289])[1..], [(300, -1), (290, -1)]);
    }

    #[test]
    fn clocks_that_do_not_fit_the_control_give_nothing() {
        for (control, clocks) in [
            ("1/86400", [86000, 80000, 12]),
            ("1/259200", [3, 12, 1840]),
            ("-", [30, 20, 10]),
            ("?", [3, 1840, 12]),
            ("180", [180, 170, 172]),
            ("180+2", [600, 590, 580]),
            ("180+2", [90, 92, 80]),
            ("40/5400+30:1800+30", [1511, 1517, 1500]),
            ("2/60:60", [60, 125, 100]),
        ] {
            assert_eq!(white(control, 1, &clocks), [(-1, -1); 3], "{control} {clocks:?}");
        }
    }
}
