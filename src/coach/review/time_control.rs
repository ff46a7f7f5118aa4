//! PGN's `TimeControl` tag, such as `180+2` or `40/5400+30:1800+30`.

use super::context::known;
use crate::chess::Color;
use crate::record::GameTree;

/// A FEN may give any move number, and no game has more.
const MOST_MOVES: u32 = 10_000;

/// One period of a time control. Its times are seconds.
#[derive(Clone, Copy, Debug)]
pub struct Period {
    /// Its moves, unless it lasts for the rest of the game.
    pub moves: Option<u32>,
    pub seconds: f64,
    pub increment: f64,
}

/// The periods of a game. The last one repeats.
#[derive(Clone, Debug)]
pub struct TimeControl(Vec<Period>);

impl TimeControl {
    /// The tag that holds for `side`. Match runners write one for each side if they differ.
    pub fn tag(game: &GameTree, side: Color) -> Option<&str> {
        known(game, &format!("{side}TimeControl")).or(known(game, "TimeControl")).map(str::trim)
    }

    /// Reads a tag's value.
    pub fn read(tag: &str) -> Option<Self> {
        tag.split(':').map(Period::read).collect::<Option<_>>().map(Self)
    }

    /// One period without an increment.
    pub fn sudden_death(seconds: f64) -> Self {
        Self(vec![Period { moves: None, seconds, increment: 0.0 }])
    }

    /// The period of the move with this `number`, and whether that move is its last.
    pub fn period(&self, number: u32) -> (Period, bool) {
        let mut rest = number;
        for &period in &self.0 {
            match period.moves {
                Some(moves) if rest > moves => rest -= moves,
                moves => return (period, moves == Some(rest)),
            }
        }
        let last = self.0[self.0.len() - 1];
        (last, last.moves.is_some_and(|moves| rest.is_multiple_of(moves)))
    }

    /// The time that the next period brings, if the move with this `number` ends one.
    pub fn bonus(&self, number: u32) -> Option<f64> {
        self.period(number).1.then(|| self.period(number.saturating_add(1)).0.seconds)
    }

    /// All the time that a player has for the first so many `moves`.
    pub fn budget(&self, moves: u32) -> f64 {
        let gain = |number| self.period(number).0.increment + self.bonus(number - 1).unwrap_or(0.0);
        self.0[0].seconds + (1..=moves.min(MOST_MOVES)).map(gain).sum::<f64>()
    }
}

impl Period {
    fn read(text: &str) -> Option<Self> {
        let (moves, time) = match text.split_once('/') {
            Some((moves, time)) => (Some(moves.trim().parse().ok().filter(|&n| n > 0)?), time),
            None => (None, text),
        };
        let (seconds, increment) = time.split_once('+').unwrap_or((time, "0"));
        let number = |text: &str| text.trim().parse().ok().filter(|n| (0.0..1e9).contains(n));
        Some(Self { moves, seconds: number(seconds)?, increment: number(increment)? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_move_has_its_period() {
        let control = TimeControl::read("40/7200:20/3600:900+30").unwrap();
        let bonuses = [39, 40, 41, 60, 80].map(|number| control.bonus(number));
        assert_eq!(bonuses, [None, Some(3600.0), None, Some(900.0), None]);
        assert_eq!([40, 41, 62].map(|moves| control.budget(moves)), [7200.0, 10800.0, 11760.0]);
        assert_eq!(TimeControl::read("40/60+0.5").unwrap().bonus(120), Some(60.0));
        for tag in ["-", "*180", "0/60", "G/90", "90 min", "60+nan", ""] {
            assert!(TimeControl::read(tag).is_none(), "{tag}");
        }
    }
}
