//! Stochastic gradient descent on the policy network, one position at a time.

use fastrand::Rng;

use crate::chess::{Game, Move};
use crate::levels::policy::{
    Activation, Glance, MoveFeatures, Mover, NEURONS, Policy, Row, Scene, WIDTH, dot, softmax,
};

/// The first weights are random, up to this size.
const FIRST_WEIGHT: f32 = 0.06;
/// A move whose chance is this near to right teaches little, so it is trained only now and then.
const SMALL_ERROR: f32 = 0.02;
/// Adagrad's sums start here, which keeps a row's first steps short.
const FIRST_SQUARES: f32 = 0.1;
/// Every move changes the second layer, so that learns at this share of the rate.
const SECOND_RATE: f32 = 0.3;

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
    pub fn learn(&mut self, game: &Game, mover: Mover, glance: &Glance, played: Move, rate: f32) {
        let (scene, moves) = (Scene::new(game, mover, glance), game.position().legal_moves());
        let board = self.policy.sum([0.0; WIDTH], &scene.board);
        let forward = |features| (self.policy.activate(&board, &features), features);
        let passes: Vec<(Activation, MoveFeatures)> = scene.moves().map(forward).collect();
        let chances = softmax(passes.iter().map(|pass| pass.0.logit()).collect());
        let (mut board_gradient, mut second) = ([0.0; WIDTH], [[[0.0; WIDTH]; 2]; NEURONS]);
        for ((mv, chance), (activation, features)) in moves.into_iter().zip(chances).zip(&passes) {
            let Some(error) = self.sampled(chance - f32::from(mv == played)) else { continue };
            let [hidden, output] = self.backward(activation, error, &mut second);
            add(&mut board_gradient, &hidden, 1.0);
            self.step(features.hidden.rows(), &hidden, rate);
            self.step(features.output.rows(), &output, rate);
        }
        self.step(scene.board.rows(), &board_gradient, rate);
        for (row, gradient) in (self.policy.second_layer()..).zip(second.as_flattened()) {
            self.step([row], gradient, SECOND_RATE * rate);
        }
    }

    /// The gradients of a move's two sums. Those of the second layer are added to `second`.
    fn backward(&self, activation: &Activation, error: f32, second: &mut [[Row; 2]]) -> [Row; 2] {
        let Activation { hidden, output, .. } = activation;
        let [mut by_hidden, mut by_output] = [*output, *hidden];
        let neurons = activation.second.iter().zip(self.policy.neurons()).zip(second);
        for ((&[value, weight], rows), gradients) in neurons.filter(|one| one.0.0[0] > 0.0) {
            add(&mut by_hidden, &rows[0], weight);
            add(&mut by_output, &rows[1], value);
            add(&mut gradients[0], hidden, error * weight);
            add(&mut gradients[1], output, error * value);
        }
        let by_hidden =
            std::array::from_fn(|lane| f32::from(hidden[lane] > 0.0) * error * by_hidden[lane]);
        [by_hidden, by_output.map(|part| part * error)]
    }

    /// Rounds a small `error` at random to `SMALL_ERROR` or to nothing, which keeps its mean.
    fn sampled(&mut self, error: f32) -> Option<f32> {
        let size = error.abs();
        (size > SMALL_ERROR * self.random.f32()).then(|| size.max(SMALL_ERROR).copysign(error))
    }

    fn step(&mut self, rows: impl IntoIterator<Item = usize>, gradient: &Row, rate: f32) {
        let square = dot(gradient, gradient) / WIDTH as f32;
        for row in rows {
            self.squares[row] += square;
            let length = rate / self.squares[row].sqrt();
            add(&mut self.policy.rows[row], gradient, -length);
        }
    }
}

fn add(total: &mut Row, row: &Row, factor: f32) {
    total.iter_mut().zip(row).for_each(|(total, part)| *total += factor * part);
}
