//! Stochastic gradient descent on the policy network, one position at a time.

use fastrand::Rng;

use crate::levels::policy::{Activation, NEURONS, Policy, Row, Scene, WIDTH, dot, softmax};

/// The first weights are random, up to these sizes: in a feature's row, and in the second layer.
const FIRST_WEIGHTS: [f32; 2] = [0.02, 0.06];
/// A move whose chance is this near to right teaches little, so it is trained only now and then.
const SMALL_ERROR: f32 = 0.02;
/// A move with this chance, in 255ths, is scored at every visit.
const SURE: f32 = 6.0;
/// This is added to each chance, so that every move is scored now and then.
const LEAST: f32 = 0.7;
/// Adagrad's sums start here, which keeps a row's first steps short.
const FIRST_SQUARES: f32 = 0.3;
/// Every move changes the second layer, so that learns at this share of the rate.
const SECOND_RATE: f32 = 0.3;
/// Weight decay: a row shrinks by this share of the length of its step.
const DECAY: f32 = 0.06;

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
        let row = |row| {
            let size = FIRST_WEIGHTS[usize::from(row >= count - 2 * NEURONS)];
            std::array::from_fn(|_| size * (2.0 * random.f32() - 1.0))
        };
        let policy = Policy { rows: (0..count).map(row).collect() };
        Self { policy, squares: vec![FIRST_SQUARES; count], random }
    }

    /// Takes one step down the cross-entropy against the chances that are `wanted`. `known` has each
    /// move's chance from the last visit, in 255ths, and gets the new ones.
    ///
    /// An unlikely move is scored only now and then, and then stands for those that are left out.
    pub fn learn(&mut self, scene: &Scene, known: &mut [u8], wanted: &[f32], rate: f32) {
        let board = self.policy.sum([0.0; WIDTH], &scene.board);
        let (mut passes, mut logits) = (Vec::new(), Vec::new());
        for (index, (&known, wanted)) in known.iter().zip(wanted).enumerate() {
            let share = ((f32::from(known).max(255.0 * wanted) + LEAST) / SURE).min(1.0);
            if self.random.f32() < share {
                let features = scene.describe(index);
                let activation = self.policy.activate(&board, &features);
                logits.push(activation.logit() - share.ln());
                passes.push((index, share, activation, features));
            }
        }
        let (mut board_gradient, mut second) = ([0.0; WIDTH], [[[0.0; WIDTH]; 2]; NEURONS]);
        for (chance, (index, share, activation, features)) in
            softmax(logits).into_iter().zip(&passes)
        {
            known[*index] = (255.0 * chance * share).round() as u8;
            let Some(error) = self.sampled(chance - wanted[*index] / share) else { continue };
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
            let keep = 1.0 - DECAY * length * square.sqrt();
            self.policy.rows[row]
                .iter_mut()
                .zip(gradient)
                .for_each(|(weight, part)| *weight = *weight * keep - length * part);
        }
    }
}

fn add(total: &mut Row, row: &Row, factor: f32) {
    total.iter_mut().zip(row).for_each(|(total, part)| *total += factor * part);
}
