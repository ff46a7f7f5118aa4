//! The player's rating against Rokade's levels, by Glicko-2.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, expected_score, glicko2};

use super::{LEVELS, read_level};
use crate::chess::{Color, Move};
use crate::engine::Evidence;

/// Nothing is known of a new player, so the first games move the rating far.
const NEWCOMER: Glicko2Rating =
    Glicko2Rating { rating: 1400.0, deviation: 600.0, volatility: 0.06 };
/// How far a level may be from its rating, as a standard deviation.
const LEVEL_DEVIATION: f64 = 50.0;
/// The first so many games are one rating period, in which the moves count too.
const PROVISIONAL_GAMES: usize = 20;
/// In that period each of these ratings is tried, at this distance.
const TRIED: Range<u16> = 0..3600;
const TRIED_STEP: usize = 20;
/// A 95% interval reaches so many standard deviations to each side.
const INTERVAL: f64 = 1.96;
/// The Elo that one point between two levels is worth in games. Glicko counts in Elo.
const LADDER_SLOPE: f64 = 0.65;

/// A game that counts for the rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RatedGame {
    /// Rokade's level.
    pub level: usize,
    /// The player's side.
    pub side: Color,
    /// The player's result.
    pub outcome: Outcomes,
}

/// The player's rating after each rated game.
#[derive(Clone, Debug, Default)]
pub struct Rating {
    history: Vec<Glicko2Rating>,
    first_games: Vec<RatedGame>,
    evidence: Evidence,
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

    /// What the moves of the first games say.
    #[cfg(feature = "train")]
    pub(crate) fn evidence(&self) -> Evidence {
        self.evidence
    }

    /// Counts another game. Its `moves` are asked for only if it is one of the first.
    pub(super) fn add(&mut self, game: RatedGame, moves: impl FnOnce() -> Vec<Move>) {
        let rating = if self.history.len() < PROVISIONAL_GAMES {
            self.first_games.push(game);
            self.evidence.add(moves(), game.side);
            self.provisional()
        } else {
            let (own, config) = (scaled(self.latest(), LADDER_SLOPE), Glicko2Config::new());
            scaled(glicko2(&own, &game.opponent(), &game.outcome, &config).0, 1.0 / LADDER_SLOPE)
        };
        self.history.push(rating);
    }

    /// The mean and the deviation of all ratings, each weighted by its chance after the first games.
    ///
    /// Glicko's own update takes one step towards that. It leaves a player who is far from the start
    /// short of the true rating, and too sure of it.
    fn provisional(&self) -> Glicko2Rating {
        let weighted = Vec::from_iter(TRIED.step_by(TRIED_STEP).map(f64::from).map(|rating| {
            let prior = -((rating - NEWCOMER.rating) / NEWCOMER.deviation).powi(2) / 2.0;
            let results: f64 = self.first_games.iter().map(|game| game.likelihood(rating)).sum();
            (rating, (prior + results + self.evidence.likelihood(rating)).exp())
        }));
        let total: f64 = weighted.iter().map(|(_, weight)| weight).sum();
        let moment = |power| {
            weighted.iter().map(|(rating, weight)| rating.powi(power) * weight / total).sum::<f64>()
        };
        let rating = moment(1);
        Glicko2Rating { rating, deviation: (moment(2) - rating * rating).sqrt(), ..NEWCOMER }
    }
}

/// Half of the 95% interval of `entry`.
fn margin(entry: &Glicko2Rating) -> f64 {
    INTERVAL * entry.deviation
}

fn scaled(entry: Glicko2Rating, factor: f64) -> Glicko2Rating {
    Glicko2Rating { rating: factor * entry.rating, deviation: factor * entry.deviation, ..entry }
}

impl RatedGame {
    /// The level, in Elo.
    fn opponent(self) -> Glicko2Rating {
        let (rating, deviation) = (self.level as f64, LEVEL_DEVIATION);
        scaled(Glicko2Rating { rating, deviation, ..NEWCOMER }, LADDER_SLOPE)
    }

    /// The logarithm of the chance that a player of this `rating` gets the game's result.
    fn likelihood(self, rating: f64) -> f64 {
        let own = scaled(Glicko2Rating { rating, deviation: 0.0, ..NEWCOMER }, LADDER_SLOPE);
        let (win, loss) = expected_score(&own, &self.opponent());
        let points = self.outcome.to_chess_points();
        points * win.ln() + (1.0 - points) * loss.ln()
    }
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
    use crate::chess::Game;
    use crate::engine::{Engine, Limits, Setting};

    /// The rating of a player of this strength who always takes the level `auto`, where a point
    /// between levels is worth `slope` Elo.
    fn simulated(strength: f64, slope: f64, games: usize, random: &mut Rng) -> Rating {
        let mut rating = Rating::default();
        for _ in 0..games {
            let level = rating.level();
            let chance = 1.0 / (1.0 + 10_f64.powf(slope * (level as f64 - strength) / 400.0));
            let outcome = if random.f64() < chance { Outcomes::WIN } else { Outcomes::LOSS };
            rating.add(RatedGame { level, side: Color::White, outcome }, Vec::new);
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

    /// The first 60 plies of a game that `level` plays against itself.
    fn moves_of(level: usize, seed: u64) -> Vec<Move> {
        let (mut engine, mut game) = (Engine::new().unwrap(), Game::default());
        for setting in
            [Setting::LimitStrength(true), Setting::Elo(level), Setting::Seed(Some(seed))]
        {
            engine.set(setting).unwrap();
        }
        let next = |_| {
            let mv = engine.best_line(&game, &Limits::default())?.moves[0];
            game.play(mv);
            Some(mv)
        };
        (0..60).map_while(next).collect()
    }

    #[test]
    fn the_moves_of_four_games_tell_a_level_where_the_results_do_not() {
        for level in [800, 1900] {
            let mut rating = Rating::default();
            for (seed, side) in (1..=4).zip(Color::ALL.into_iter().cycle()) {
                // These opponents are so far off that the results say little.
                let (opponent, outcome) = [(0, Outcomes::WIN), (3000, Outcomes::LOSS)][side];
                rating.add(RatedGame { level: opponent, side, outcome }, || moves_of(level, seed));
            }
            assert!(rating.level().abs_diff(level) < 300, "{level}: {rating}");
        }
    }

    #[test]
    fn results_overrule_the_moves() {
        let (mut rating, moves) = (Rating::default(), moves_of(800, 1));
        for outcome in [Outcomes::WIN, Outcomes::LOSS].repeat(10) {
            let game = RatedGame { level: 2200, side: Color::White, outcome };
            rating.add(game, || moves.clone());
        }
        assert!(rating.level() > 2000, "{rating}");
    }

    #[test]
    #[ignore = "needs ../shared and xz"]
    fn shared_peoples_moves_give_about_their_rating_on_lichess() {
        let games = crate::chess::testing::peoples_games();
        // The marks hardly rise past 2000, so a small offset there is many points.
        for (band, tolerance) in [(1000, 150.0), (1400, 150.0), (1800, 150.0), (2200, 250.0)] {
            let mut rating = Rating::default();
            let sides = games.iter().flat_map(|game| Color::ALL.map(|side| (game, side)));
            for (game, side) in
                sides.filter(|(game, side)| game.ratings[*side].abs_diff(band) <= 50).take(60)
            {
                rating.evidence.add(game.moves.iter().copied(), side);
            }
            let found = rating.provisional().rating;
            println!("{band}: {found:.0}");
            assert!((found - band as f64).abs() < tolerance, "{band}: {found:.0}");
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
