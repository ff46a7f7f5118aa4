//! The player's rating against Rokade's levels, by Glicko-2.

use std::fmt;
use std::str::FromStr;

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, expected_score, glicko2};

use super::{LEVELS, read_level};

/// Nothing is known of a new player, so the first results move the rating far.
const NEWCOMER: Glicko2Rating =
    Glicko2Rating { rating: 1400.0, deviation: 600.0, volatility: 0.06 };
/// How far a level may be from its rating, as a standard deviation.
const LEVEL_DEVIATION: f64 = 50.0;
/// The first so many games are one rating period.
const PROVISIONAL_GAMES: usize = 20;
/// A rating point changes the logarithm of the odds by this much.
const POINT: f64 = std::f64::consts::LN_10 / 400.0;
/// A 95% interval reaches so many standard deviations to each side.
const INTERVAL: f64 = 1.96;
/// The Elo that one point between two levels is worth in games, from 1400 to 2200. Results
/// tell a level apart from its neighbours that much less well than Glicko assumes.
const LADDER_SLOPE: f64 = 0.6;

/// A game that counts for the rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RatedGame {
    /// Rokade's level.
    pub level: usize,
    /// The player's result.
    pub outcome: Outcomes,
}

/// The player's rating after each rated game.
#[derive(Clone, Debug, Default)]
pub struct Rating {
    history: Vec<Glicko2Rating>,
    first_games: Vec<RatedGame>,
}

/// The level that the player asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LevelChoice {
    /// This one.
    Fixed(usize),
    /// The player's rating, at the start of each game.
    Auto,
}

impl Rating {
    fn latest(&self) -> Glicko2Rating {
        self.history.last().copied().unwrap_or(NEWCOMER)
    }

    /// The rating after each game, oldest first.
    pub fn history(&self) -> Vec<i32> {
        self.history.iter().map(|entry| entry.rating.round() as i32).collect()
    }

    /// Half of the 95% interval after each game.
    pub fn margins(&self) -> Vec<i32> {
        self.history.iter().map(|entry| margin(entry).round() as i32).collect()
    }

    /// The level that gives the player an even chance, in tens.
    pub fn level(&self) -> usize {
        let tens = (self.latest().rating / 10.0).round() as usize;
        (tens * 10).clamp(*LEVELS.start(), *LEVELS.end())
    }
}

impl Extend<RatedGame> for Rating {
    fn extend<T: IntoIterator<Item = RatedGame>>(&mut self, games: T) {
        for game in games {
            let rating = if self.history.len() < PROVISIONAL_GAMES {
                self.first_games.push(game);
                provisional(&self.first_games)
            } else {
                glicko2(&self.latest(), &game.opponent(), &game.outcome, &Glicko2Config::new()).0
            };
            self.history.push(rating);
        }
    }
}

/// Half of the 95% interval of `entry`. The ladder widens only the part that the results have earned.
fn margin(entry: &Glicko2Rating) -> f64 {
    let prior = NEWCOMER.deviation.powi(-2);
    let earned = (entry.deviation.powi(-2) - prior).max(0.0);
    INTERVAL * (prior + LADDER_SLOPE.powi(2) * earned).powf(-0.5)
}

impl RatedGame {
    fn opponent(self) -> Glicko2Rating {
        Glicko2Rating { rating: self.level as f64, deviation: LEVEL_DEVIATION, ..NEWCOMER }
    }

    /// The score that a player of this `rating` can expect.
    fn expected(self, rating: f64) -> f64 {
        expected_score(&Glicko2Rating { rating, deviation: 0.0, ..NEWCOMER }, &self.opponent()).0
    }
}

/// The likeliest rating after a newcomer's `games`.
///
/// Glicko's own update takes one step towards it. That leaves a player who is far from the start
/// short of the true rating, and too sure of it.
fn provisional(games: &[RatedGame]) -> Glicko2Rating {
    let prior = NEWCOMER.deviation.powi(-2);
    let (mut rating, mut step) = (NEWCOMER.rating, 2048.0);
    while step > 0.1 {
        let surplus =
            games.iter().map(|game| game.outcome.to_chess_points() - game.expected(rating));
        let slope = POINT * surplus.sum::<f64>() - prior * (rating - NEWCOMER.rating);
        (rating, step) = (rating + f64::copysign(step, slope), step / 2.0);
    }
    let variance = games.iter().map(|game| game.expected(rating) * (1.0 - game.expected(rating)));
    let deviation = (prior + POINT * POINT * variance.sum::<f64>()).powf(-0.5);
    Glicko2Rating { rating, deviation, ..NEWCOMER }
}

impl fmt::Display for Rating {
    /// A sentence with the rating and its 95% interval.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let latest = self.latest();
        let games = match self.history.len() {
            0 => return write!(f, "You have no rating yet: finish a game without advice or undo."),
            1 => "one game".into(),
            count => format!("{count} games"),
        };
        write!(
            f,
            "Your rating against Rokade's levels is {:.0}, give or take {:.0}, after {games}.",
            latest.rating,
            margin(&latest)
        )
    }
}

impl LevelChoice {
    /// The level for a player of this `rating`.
    pub fn resolve(self, rating: &Rating) -> usize {
        match self {
            Self::Fixed(level) => level,
            Self::Auto => rating.level(),
        }
    }
}

impl FromStr for LevelChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().eq_ignore_ascii_case("auto") {
            true => Ok(Self::Auto),
            false => read_level(text).map(Self::Fixed).map_err(|rule| format!("{rule}, or auto")),
        }
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    /// The rating of a player of this strength who always takes the level `auto`, where a point
    /// between levels is worth `slope` Elo.
    fn simulated(strength: f64, slope: f64, games: usize, random: &mut Rng) -> Rating {
        let mut rating = Rating::default();
        for _ in 0..games {
            let level = rating.level();
            let chance = 1.0 / (1.0 + 10_f64.powf(slope * (level as f64 - strength) / 400.0));
            let outcome = if random.f64() < chance { Outcomes::WIN } else { Outcomes::LOSS };
            rating.extend([RatedGame { level, outcome }]);
        }
        rating
    }

    #[test]
    fn the_interval_holds_the_true_strength_nine_times_in_ten() {
        let random = &mut Rng::with_seed(1);
        for (strength, slope) in [(600.0, 0.78), (1600.0, 0.55), (2000.0, 0.61), (2600.0, 1.0)] {
            let runs = (0..200).map(|_| simulated(strength, slope, 20, random).latest());
            let held = runs.filter(|run| (run.rating - strength).abs() < margin(run));
            assert!(held.count() >= 180, "{strength}");
        }
    }

    #[test]
    fn the_level_stays_among_the_levels() {
        let random = &mut Rng::with_seed(1);
        let levels =
            [-2000.0, 9000.0].map(|strength| simulated(strength, 1.0, 200, random).level());
        assert_eq!(levels, [*LEVELS.start(), *LEVELS.end()]);
    }
}
