//! The win, draw and loss (WDL) model: what a score means in games between equal engines.
//!
//! The chance to win is a logistic function of a power of the score. Its centre and spread are
//! quadratics in the game phase, which `scripts/wdl` fits to our own games.

use std::fmt;

use once_cell::sync::Lazy;
use serde::Deserialize;

use crate::chess::{Color, Position};
use crate::search::Score;

/// The model's constants, as `scripts/wdl` writes them.
#[derive(Deserialize)]
struct Model {
    /// The score that wins half of its games, in the network's units. These are the coefficients of
    /// 1, the phase and its square.
    centre: [f64; 3],
    /// Roughly the rise in score that multiplies the odds of a win by e, with coefficients in the
    /// same order.
    spread: [f64; 3],
    /// The power that the score is raised to. It is below 1, since the first pawn of a lead counts
    /// for more than the next.
    power: f64,
    /// What is added to the opponent's lead. The side to move loses a little more often than it wins
    /// with the opposite score.
    offset: f64,
    /// The material, counted in pawns, is clamped to this range. The phase is the logarithm of its
    /// ratio to the lower end.
    material: [u32; 2],
}

static MODEL: Lazy<Model> = Lazy::new(|| {
    serde_json::from_str(include_str!("../../networks/wdl.json")).expect("the model is whole")
});

/// A tablebase win is shown as this many centipawns, less its distance. Estimates stay below it.
const SHOWN_TABLEBASE_WIN: i32 = 20_000;
const GREATEST_ESTIMATE: i32 = 15_000;

/// The chances of a win, a draw and a loss (WDL) for the side to move, in thousandths that add up
/// to 1000.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wdl {
    /// The chance to win.
    pub win: u32,
    /// The chance to draw.
    pub draw: u32,
    /// The chance to lose.
    pub loss: u32,
}

/// As in UCI: `500 370 130`.
impl fmt::Display for Wdl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.win, self.draw, self.loss)
    }
}

impl Score {
    /// The score in centipawns, normalised so that 100 wins half of the games from `position`. For
    /// a mate, use [`Score::mate_in_moves`].
    pub fn centipawns(self, position: &Position) -> i32 {
        if self.is_proven() {
            let won = self.max(-self);
            return self.units().signum()
                * (SHOWN_TABLEBASE_WIN - (Self::tablebase_win_at(0) - won));
        }
        let centipawns =
            (100.0 * f64::from(self.units()) / at(MODEL.centre, position)).round() as i32;
        centipawns.clamp(-GREATEST_ESTIMATE, GREATEST_ESTIMATE)
    }

    /// The estimate that [`Score::centipawns`] shows as so many in `position`.
    pub(crate) fn from_centipawns(centipawns: i32, position: &Position) -> Self {
        Self::estimate((f64::from(centipawns) * at(MODEL.centre, position) / 100.0).round() as i32)
    }

    /// The chances that this score gives in `position`.
    pub fn wdl(self, position: &Position) -> Wdl {
        let (centre, spread) = (at(MODEL.centre, position), at(MODEL.spread, position));
        let pawns = f64::from(self.units()) / centre;
        let lead = pawns.abs().powf(MODEL.power).copysign(pawns);
        let [win, loss] = [lead, MODEL.offset - lead]
            .map(|lead| (1000.0 / (1.0 + ((1.0 - lead) * centre / spread).exp())).round() as u32);
        Wdl { win, draw: 1000 - win - loss, loss }
    }
}

/// The value of a quadratic at the phase of `position`.
fn at([constant, linear, square]: [f64; 3], position: &Position) -> f64 {
    let material = position.points(Color::White) + position.points(Color::Black);
    let [least, most] = MODEL.material;
    let phase = (f64::from(material.clamp(least, most)) / f64::from(least)).ln();
    constant + phase * (linear + phase * square)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::random_game;

    #[test]
    fn one_pawn_wins_half_of_the_games_with_any_material() {
        for (position, _) in (0..4).flat_map(random_game) {
            let score = Score::estimate(at(MODEL.centre, &position).round() as i32);
            assert_eq!((-score).centipawns(&position), -100);
            assert!(score.wdl(&position).win.abs_diff(500) <= 5);
        }
    }

    #[test]
    fn chances_rise_with_the_score_and_lean_against_the_mover() {
        for (position, _) in random_game(0).into_iter().step_by(20) {
            let wdl = |units| Score::estimate(units).wdl(&position);
            for units in -3000..3000 {
                assert!(wdl(units).win <= wdl(units + 1).win);
                assert!(wdl(units).loss >= wdl(units + 1).loss);
                assert!(wdl(units).win <= wdl(-units).loss);
            }
            assert!(wdl(200).win < wdl(-200).loss);
        }
    }

    #[test]
    fn proven_results_are_certain_and_above_every_estimate() {
        let (position, win) = (Position::start(), Score::tablebase_win_at(7));
        assert_eq!((-win).centipawns(&position), -19_993);
        assert!(Score::estimate(i32::MAX).centipawns(&position) < 19_000);
        assert_eq!(win.wdl(&position), Wdl { win: 1000, draw: 0, loss: 0 });
        assert_eq!(Score::mated_at(4).wdl(&position), Wdl { win: 0, draw: 0, loss: 1000 });
    }
}
