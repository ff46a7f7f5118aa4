//! Accuracy, by the formulas that Lichess publishes.

use crate::chess::Color;
use crate::coach::eval::Eval;

/// How accurate one move is.
#[derive(Clone, Copy, Debug)]
pub struct Accuracy {
    /// From 0 to 100.
    pub percent: f64,
    /// How volatile the game was around the move.
    pub weight: f64,
}

/// The accuracy of each move, given the value of each position from the start. `first` moves first.
pub fn of_moves(evals: &[Eval], first: Color) -> Vec<Accuracy> {
    let capped = |eval: &Eval| Eval::Centipawns(eval.lead(Color::White));
    let expected = Vec::from_iter(evals.iter().map(|eval| capped(eval).expected(first)));
    let width = ((evals.len() - 1) / 10).clamp(2, 8);
    let of_move = |ply: usize| {
        let loss = (expected[ply] - expected[ply + 1]) * [1.0, -1.0][ply % 2];
        let raw = 103.166_810_071_164_9 * (-0.043_544_153_867_539_51 * loss).exp()
            - 3.166_924_740_191_411;
        let window = &expected[(ply + 2).saturating_sub(width)..][..width];
        // The added point allows for the analysis's own errors.
        Accuracy {
            percent: (raw + 1.0).clamp(0.0, 100.0),
            weight: deviation(window).clamp(0.5, 12.0),
        }
    };
    (0..evals.len() - 1).map(of_move).collect()
}

fn deviation(values: &[f64]) -> f64 {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / count).sqrt()
}

/// Halfway between the weighted and the harmonic mean, so that easy moves do not hide a blunder.
pub fn mean(moves: impl Iterator<Item = Accuracy>) -> Option<f64> {
    let moves = Vec::from_iter(moves);
    let sum = |term: fn(&Accuracy) -> f64| moves.iter().map(term).sum::<f64>();
    let weighted = sum(|mv| mv.percent * mv.weight) / sum(|mv| mv.weight);
    let harmonic = moves.len() as f64 / sum(|mv| mv.percent.max(1.0).recip());
    (!moves.is_empty()).then(|| weighted.midpoint(harmonic))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn accuracies(scores: &[i32]) -> [f64; 2] {
        let evals = Vec::from_iter([15].iter().chain(scores).map(|&lead| Eval::Centipawns(lead)));
        let moves = of_moves(&evals, Color::White);
        [0, 1].map(|side| mean(moves.iter().copied().skip(side).step_by(2)).unwrap().round())
    }

    #[test]
    fn a_move_gets_a_point_and_has_no_floor() {
        assert_eq!(accuracies(&[15, 17]), [100.0, 100.0]);
        // White's 51.4% falls to 3.5%: 103.17 · exp(-0.04354 · 47.87) - 3.17 + 1.
        assert_eq!(accuracies(&[-900, -900]), [11.0, 100.0]);
        // Black's 100 and 0 weigh alike, and their harmonic mean is 2.
        assert_eq!(accuracies(&[1000, -1000, -1000, 1000])[1], 26.0);
    }

    #[test]
    fn scores_beyond_ten_pawns_are_alike() {
        assert_eq!(accuracies(&[5000, 5000, 1000, 9000])[0], 100.0);
    }

    /// The figures that Lichess's own tests expect of its accuracy, each with their tolerance.
    #[test]
    fn whole_games_get_the_figures_that_lichess_publishes() {
        let swings = |low, times| [low, 15].repeat(times);
        let slip = |plies, score| [vec![15; plies], vec![score]].concat();
        for (scores, expected, tolerance) in [
            (vec![15, 900], [100.0, 10.0], 5.0),
            (vec![-900, 0], [10.0, 10.0], 5.0),
            (vec![15; 20], [100.0, 100.0], 1.0),
            (slip(20, -900), [50.0, 100.0], 5.0),
            (slip(21, 900), [100.0, 50.0], 5.0),
            (swings(-50, 5), [76.0, 76.0], 8.0),
            (swings(-50, 50), [76.0, 76.0], 8.0),
            (swings(-135, 50), [54.0, 54.0], 8.0),
            (swings(-435, 50), [20.0, 20.0], 8.0),
        ] {
            let found = accuracies(&scores);
            let is_close = |side: usize| (found[side] - expected[side]).abs() <= tolerance;
            assert!(is_close(0) && is_close(1), "{found:?} for {scores:?}");
        }
    }
}
