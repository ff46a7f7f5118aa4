//! Stochastic gradient descent on the policy network, one position at a time.

use fastrand::Rng;

use crate::chess::{Game, Move};
use crate::levels::policy::{
    Activation, Features, MoveFeatures, Mover, Policy, Row, Scene, WIDTH, dot, softmax,
};

/// The first weights are random, up to this size.
const FIRST_WEIGHT: f32 = 0.06;
/// A move whose chance is this near to right teaches little, so it is trained only now and then.
const SMALL_ERROR: f32 = 0.02;
/// Adagrad's sums start here, which keeps a row's first steps short.
const FIRST_SQUARES: f32 = 0.1;

/// The network, with the optimiser's state.
pub struct Learner {
    pub policy: Policy,
    /// Adagrad: the sum of each row's squared gradients. Rare rows thus take longer steps.
    squares: Vec<f32>,
    random: Rng,
}

impl Learner {
    /// A network with random weights.
    pub fn new(mut random: Rng) -> Self {
        let count = Policy::row_count();
        let row = |_| std::array::from_fn(|_| FIRST_WEIGHT * (2.0 * random.f32() - 1.0));
        let policy = Policy { rows: (0..count).map(row).collect() };
        Self { policy, squares: vec![FIRST_SQUARES; count], random }
    }

    /// Takes one step down the cross-entropy of the move that `mover` has `played` in `game`.
    pub fn learn(&mut self, game: &Game, mover: Mover, played: Move, rate: f32) {
        let (scene, moves) = (Scene::new(game, mover), game.position().legal_moves());
        let board = self.policy.sum([0.0; WIDTH], &scene.board);
        let forward = |&mv| {
            let features = scene.describe(mv);
            (self.policy.activate(&board, &features), features)
        };
        let passes: Vec<(Activation, MoveFeatures)> = moves.iter().map(forward).collect();
        let chances = softmax(passes.iter().map(|pass| pass.0.logit()).collect());
        let mut board_gradient = [0.0; WIDTH];
        for ((mv, chance), (activation, features)) in moves.into_iter().zip(chances).zip(&passes) {
            let Some(error) = self.sampled(chance - f32::from(mv == played)) else { continue };
            let Activation { hidden, output } = activation;
            let gradient: Row =
                std::array::from_fn(|lane| f32::from(hidden[lane] > 0.0) * error * output[lane]);
            board_gradient.iter_mut().zip(gradient).for_each(|(sum, part)| *sum += part);
            self.step(&features.hidden, &gradient, rate);
            self.step(&features.output, &hidden.map(|value| value * error), rate);
        }
        self.step(&scene.board, &board_gradient, rate);
    }

    /// Rounds a small `error` at random to `SMALL_ERROR` or to nothing, which keeps its mean.
    fn sampled(&mut self, error: f32) -> Option<f32> {
        let size = error.abs();
        (size > SMALL_ERROR * self.random.f32()).then(|| size.max(SMALL_ERROR).copysign(error))
    }

    fn step(&mut self, features: &Features, gradient: &Row, rate: f32) {
        let square = dot(gradient, gradient) / WIDTH as f32;
        for row in features.rows() {
            self.squares[row] += square;
            let length = rate / self.squares[row].sqrt();
            let weights = self.policy.rows[row].iter_mut();
            weights.zip(gradient).for_each(|(weight, gradient)| *weight -= length * gradient);
        }
    }
}
