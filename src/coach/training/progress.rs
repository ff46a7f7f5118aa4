//! Accuracy and errors over time.

use std::collections::BTreeSet;

use super::{OwnGame, Verdict};
use crate::coach::words::capitalised;

/// No trend is claimed from fewer games.
const LEAST_GAMES: usize = 20;
/// The earlier and the later half must differ by so many standard errors. It is more than the usual
/// two, since some twenty series are tested at once.
const CLEAR: f64 = 3.0;
const MOST_POINTS: usize = 12;
/// A point of fewer games would show mostly chance.
const LEAST_RUN: usize = 5;

/// One measure of the player's games.
pub struct Series {
    pub title: String,
    /// The means of runs of games, the oldest first.
    pub points: Vec<f64>,
    /// The mean or the trend, as a sentence.
    pub summary: String,
}

/// The accuracy, the blunders, and then each kind of error, the most frequent first. The latest of
/// the `games` must come last.
pub fn progress(games: &[OwnGame]) -> Vec<Series> {
    let verdicts = Vec::from_iter(games.iter().filter_map(|game| game.verdict.as_ref()));
    let counts = |count: &dyn Fn(&Verdict) -> usize| {
        Vec::from_iter(verdicts.iter().map(|verdict| count(verdict) as f64))
    };
    let errors = verdicts.iter().flat_map(|verdict| &verdict.errors);
    let mut kinds = Vec::from_iter(
        BTreeSet::from_iter(errors.map(|error| error.subject)).into_iter().map(|subject| {
            let count = |one: &Verdict| one.errors.iter().filter(|e| e.subject == subject).count();
            (capitalised(subject.words().0), counts(&count))
        }),
    );
    kinds.sort_by(|left, right| mean(&right.1).total_cmp(&mean(&left.1)));
    let blunders = counts(&|one| one.errors.iter().filter(|error| error.is_blunder).count());
    let accuracy = Vec::from_iter(verdicts.iter().filter_map(|one| one.accuracy.map(f64::from)));
    let rates = [("Blunders".into(), blunders)].into_iter().chain(kinds);
    let rates = rates.map(|(title, all)| series(title, &all, |rate| format!("{rate:.2} a game")));
    let first = series("Accuracy".into(), &accuracy, |share| format!("{share:.0}%"));
    [first].into_iter().chain(rates).flatten().collect()
}

fn series(title: String, values: &[f64], show: impl Fn(f64) -> String) -> Option<Series> {
    let count = std::num::NonZero::new(values.len())?.get();
    let runs = (count / LEAST_RUN).min(MOST_POINTS);
    let points = (0..runs).map(|run| mean(&values[run * count / runs..(run + 1) * count / runs]));
    let (earlier, later) = values.split_at(count / 2);
    let (before, after, all) = (mean(earlier), mean(later), show(mean(values)));
    let error = (variance_of_mean(earlier) + variance_of_mean(later)).sqrt();
    let summary = if count < LEAST_GAMES {
        format!("{all}. A trend takes {LEAST_GAMES} reviewed games.")
    } else if (after - before).abs() <= CLEAR * error {
        format!("{all}, with no clear trend.")
    } else {
        let way = if after > before { "Up" } else { "Down" };
        format!("{way} from {} to {} in the last {} games.", show(before), show(after), later.len())
    };
    Some(Series { title, points: points.collect(), summary })
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn variance_of_mean(values: &[f64]) -> f64 {
    let (centre, count) = (mean(values), values.len() as f64);
    values.iter().map(|value| (value - centre).powi(2)).sum::<f64>() / (count * (count - 1.0))
}
