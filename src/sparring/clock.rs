//! A chess clock with an increment, and its tags in PGN.

use std::fmt;
use std::time::Duration;

use crate::chess::Color;

/// The most time that a clock may be given, at the start or for a move.
const LONGEST: Duration = Duration::from_secs(24 * 3600);

/// The time that each side starts with, and the time that it gains with each move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    pub base: Duration,
    pub increment: Duration,
}

/// Both sides' time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clocks {
    pub control: TimeControl,
    pub remaining: [Duration; 2],
}

impl TimeControl {
    /// Reads minutes and seconds, as players write them: `10+5`, `3|2`, `0.5` or `2,5+1`.
    pub fn from_minutes(text: &str) -> Result<Self, &'static str> {
        Self::read(text, 60.0).ok_or(
            "a clock is minutes for the game plus seconds for each move, as in 10+5, up to a day",
        )
    }

    /// Reads a base in units of `unit` seconds, and an increment in seconds.
    fn read(text: &str, unit: f64) -> Option<Self> {
        let (base, increment) = text.split_once(['+', '|']).unwrap_or((text, "0"));
        let time = |text: &str, unit: f64| {
            let number: f64 = text.trim().replace(',', ".").parse().ok()?;
            Duration::try_from_secs_f64(number * unit).ok().filter(|&time| time <= LONGEST)
        };
        let control = Self { base: time(base, unit)?, increment: time(increment, 1.0)? };
        (!control.base.is_zero()).then_some(control)
    }
}

/// As players write it: `10+5`.
impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.base.as_secs_f32() / 60.0, self.increment.as_secs_f32())
    }
}

impl Clocks {
    /// The clocks before the first move.
    pub fn new(control: TimeControl) -> Self {
        Self { control, remaining: [control.base; 2] }
    }

    /// Takes `time` from a side's clock. Returns whether its flag has fallen.
    pub fn spend(&mut self, side: Color, time: Duration) -> bool {
        self.remaining[side] = self.remaining[side].saturating_sub(time);
        self.remaining[side].is_zero()
    }

    /// Gives the increment to a side that has moved.
    pub fn press(&mut self, side: Color) {
        self.remaining[side] += self.control.increment;
    }

    /// Takes the increment of an undone move back. That never lets a flag fall.
    pub fn take_back(&mut self, side: Color) {
        let least = self.remaining[side].min(Duration::from_secs(1));
        self.remaining[side] =
            self.remaining[side].saturating_sub(self.control.increment).max(least);
    }

    /// A side's time as a clock shows it: `9:58` or `1:30:00`.
    pub fn shown(&self, side: Color) -> String {
        match self.digits(side) {
            [0, minutes, seconds] => format!("{minutes}:{seconds:02}"),
            _ => self.in_full(side),
        }
    }

    /// The tags from which [`Clocks::from_tags`] sets these clocks again.
    pub fn tags(&self) -> [(String, String); 3] {
        let [base, increment] =
            [self.control.base, self.control.increment].map(|time| time.as_secs_f32());
        let [white, black] = Color::ALL.map(|side| (Self::tag_name(side), self.in_full(side)));
        [("TimeControl".into(), format!("{base}+{increment}")), white, black]
    }

    /// The clocks of an adjourned game, if its tags have them.
    pub fn from_tags<'a>(tag: impl Fn(&str) -> Option<&'a str>) -> Option<Self> {
        let time = |side| {
            let mut parts = tag(&Self::tag_name(side))?.split(':').map(str::parse::<u16>);
            let [hours, minutes, seconds] = [(); 3].map(|()| parts.next()?.ok().map(u64::from));
            Some(Duration::from_secs(hours? * 3600 + minutes? * 60 + seconds?))
        };
        let control = TimeControl::read(tag("TimeControl")?, 1.0)?;
        Some(Self { control, remaining: [time(Color::White)?, time(Color::Black)?] })
    }

    /// The name of the tag with a side's time.
    pub fn tag_name(side: Color) -> String {
        format!("{side}Clock")
    }

    fn in_full(&self, side: Color) -> String {
        let [hours, minutes, seconds] = self.digits(side);
        format!("{hours}:{minutes:02}:{seconds:02}")
    }

    /// Hours, minutes and seconds. They are rounded up, so only a fallen flag shows 0:00.
    fn digits(&self, side: Color) -> [u128; 3] {
        let seconds = self.remaining[side].as_millis().div_ceil(1000);
        [seconds / 3600, seconds / 60 % 60, seconds % 60]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_control_is_read_as_players_write_it() {
        for (text, shown) in
            [("10+5", "10+5"), (" 3 | 2", "3+2"), ("15", "15+0"), ("2,5+1", "2.5+1")]
        {
            assert_eq!(TimeControl::from_minutes(text).unwrap().to_string(), shown);
        }
        for text in ["", "0+5", "-1", "5+", "5+-1", "ten", "nan", "inf", "1441", "5+1e9", "5+3+2"] {
            assert!(TimeControl::from_minutes(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_clock_runs_down_gains_its_increment_and_survives_its_tags() {
        let mut clocks = Clocks::new(TimeControl::from_minutes("90+30").unwrap());
        assert!(!clocks.spend(Color::White, Duration::from_secs(85 * 60 + 25)));
        clocks.press(Color::White);
        assert_eq!(Color::ALL.map(|side| clocks.shown(side)), ["5:05", "1:30:00"]);
        let tags = clocks.tags();
        assert_eq!(tags.each_ref().map(|tag| &tag.1), ["5400+30", "0:05:05", "1:30:00"]);
        let tag = |name: &str| tags.iter().find(|tag| tag.0 == name).map(|tag| tag.1.as_str());
        assert_eq!(Clocks::from_tags(tag), Some(clocks));
        assert!(clocks.spend(Color::White, Duration::from_secs(305)));
    }
}
