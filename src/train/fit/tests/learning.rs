//! The arithmetic: gradients, and agreement with the engine.

use std::sync::Arc;

use super::{positions, record, records};
use crate::cpu::{Portable, Processor, Tier, Work};
use crate::nnue::weights::{ROWS_PER_BUCKET, head_index};
use crate::nnue::{Evaluator, Network, Shape};
use crate::train::fit::adam::MEAN_MEMORY;
use crate::train::fit::batch::{Batch, GROUP_VIEWS};
use crate::train::fit::model::{Model, Parameter};
use crate::train::fit::sample::{Record, SLOPE, Sample, Targets};
use crate::train::fit::trainer::{Rates, Trainer};

const SHAPE: Shape = Shape { width: 128, king_map: Shape::DEFAULT_KING_MAP };
const TARGETS: Targets = Targets { result_weight: 0.25 };
const RATES: Rates = Rates { all: 0.01, coarse: 0.01, sparsity: 0.0, decay: 0.01 };

/// A trainer whose buckets and heads have drifted apart, and whose clamps bite.
fn trained() -> Trainer<Portable> {
    let mut trainer = Trainer::new(Portable, Model::random(SHAPE, 1).unwrap()).unwrap();
    for seed in 0..30 {
        trainer.step(&Batch::new(&records(4 * seed..4 * seed + 4), &SHAPE, TARGETS), RATES);
    }
    trainer
}

/// The same network with no moments, so that after a step they hold that step's gradient alone.
fn rounded(model: &Model) -> Model {
    Model::from_weights(model.to_sorted_weights(&[0.0; SHAPE.width / 2])).unwrap()
}

/// The network in plain double precision, with one parameter nudged.
struct Reference<'a> {
    model: &'a Model,
    nudged: Parameter,
    nudge: f64,
}

impl Reference<'_> {
    fn value(&self, parameter: Parameter) -> f64 {
        let (cell, lane) = self.model.cell(parameter);
        f64::from(cell.values[lane]) + if parameter == self.nudged { self.nudge } else { 0.0 }
    }

    fn products(&self, sample: &Sample, side: usize) -> Vec<f64> {
        let features = &sample.features()[side][..sample.pieces];
        let rows = features
            .iter()
            .map(|&feature| ROWS_PER_BUCKET * sample.bucket(side) + usize::from(feature));
        let rows: Vec<_> = rows.chain([SHAPE.bias_row()]).collect();
        // Sums are whole multiples of 1/256; one that is right on a bound counts as clamped.
        let clamped = |column| {
            let sum: f64 =
                rows.iter().map(|&row| self.value(Parameter::Sparse { row, column })).sum();
            sum.clamp(1e-6, 255.0 / 256.0 - 1e-6)
        };
        // Rounding moves the value, and lets the nudge straight through.
        let exact = |column| (clamped(column) * 256.0).round() / 256.0;
        let product = |low, high| {
            let exact = exact(low) * exact(high);
            clamped(low) * clamped(high) + (exact * 128.0).round() / 128.0 - exact
        };
        (0..SHAPE.width / 2).map(|column| product(column, column + SHAPE.width / 2)).collect()
    }

    fn layer(&self, head: usize, layer: usize, inputs: &[f64], outputs: usize) -> Vec<f64> {
        let sum = |output| {
            let term = |(input, value)| {
                value * self.value(Parameter::Weight { head, layer, input, output })
            };
            self.value(Parameter::Bias { head, layer, output })
                + inputs.iter().enumerate().map(term).sum::<f64>()
        };
        (0..outputs).map(sum).collect()
    }

    fn loss(&self, record: &Record, sparsity: f64) -> f64 {
        let sample = Sample::new(record, &SHAPE);
        let head = head_index(sample.pieces);
        let products = [self.products(&sample, 0), self.products(&sample, 1)].concat();
        let sums = self.layer(head, 0, &products, 16);
        let squared = sums.iter().map(|sum| sum.clamp(-1.0, 1.0).powi(2));
        let first: Vec<_> = sums.iter().map(|sum| sum.clamp(0.0, 1.0)).chain(squared).collect();
        let second: Vec<_> =
            self.layer(head, 1, &first, 32).iter().map(|sum| sum.clamp(0.0, 1.0)).collect();
        let output = self.layer(head, 2, &second, 1)[0] + sums[15];
        let expected = 1.0 / (1.0 + (-output * f64::from(SLOPE)).exp());
        (expected - f64::from(sample.target(TARGETS))).powi(2)
            + sparsity * products.iter().sum::<f64>() / SHAPE.width as f64
    }
}

/// The gradient that a step on some records finds for some parameters, at a cost of sparsity.
struct Gradient<'a>(&'a Model, &'a [Record], &'a [Parameter], f32);

impl Work for Gradient<'_> {
    type Output = Vec<f64>;

    fn run<T: Tier>(self, tier: T) -> Vec<f64> {
        let Self(model, records, parameters, sparsity) = self;
        let mut trainer = Trainer::new(tier, rounded(model)).unwrap();
        trainer.step(&Batch::new(records, &SHAPE, TARGETS), Rates { sparsity, ..RATES });
        let cells = parameters.iter().map(|&parameter| trainer.model().cell(parameter));
        cells.map(|(cell, lane)| f64::from(cell.means[lane] / (1.0 - MEAN_MEMORY))).collect()
    }
}

/// Some parameters of each kind, among those that `records` use.
fn choose_parameters(records: &[Record]) -> Vec<Vec<Parameter>> {
    let mut random = fastrand::Rng::with_seed(2);
    let mut kinds = vec![Vec::new(); 8];
    for record in records.iter().cycle().step_by(3).take(24) {
        let (sample, side) = (Sample::new(record, &SHAPE), random.usize(..2));
        let feature = usize::from(sample.features()[side][random.usize(..sample.pieces)]);
        let (head, column) = (head_index(sample.pieces), random.usize(..SHAPE.width));
        kinds[0].push(Parameter::Sparse {
            row: ROWS_PER_BUCKET * sample.bucket(side) + feature,
            column,
        });
        kinds[1].push(Parameter::Sparse { row: SHAPE.bias_row(), column });
        for (layer, (inputs, outputs)) in
            [(SHAPE.width, 16), (32, 32), (32, 1)].into_iter().enumerate()
        {
            let (input, output) = (random.usize(..inputs), random.usize(..outputs));
            kinds[2 + 2 * layer].push(Parameter::Weight { head, layer, input, output });
            kinds[3 + 2 * layer].push(Parameter::Bias { head, layer, output });
        }
    }
    kinds
}

fn assert_close(found: &[f64], wanted: &[f64], what: &str) {
    let size: f64 = wanted.iter().map(|wanted| wanted.abs()).sum();
    let error: f64 = found.iter().zip(wanted).map(|(found, wanted)| (found - wanted).abs()).sum();
    assert!(size > 1e-9 && error < 0.01 * size, "{what}: {found:?} is not {wanted:?}");
}

#[test]
fn gradients_agree_with_finite_differences_on_every_tier() {
    const STEP: f64 = 1e-8;
    const SPARSITY: f32 = 0.02;
    let model = rounded(trained().model());
    let records: Vec<_> = records(200..202).into_iter().step_by(7).collect();
    for parameters in choose_parameters(&records) {
        let loss = |nudged, nudge| {
            let reference = Reference { model: &model, nudged, nudge };
            records.iter().map(|record| reference.loss(record, SPARSITY.into())).sum::<f64>()
                / records.len() as f64
        };
        let slope = |&nudged: &Parameter| (loss(nudged, STEP) - loss(nudged, -STEP)) / (2.0 * STEP);
        let wanted: Vec<_> = parameters.iter().map(slope).collect();
        for processor in Processor::available() {
            let found = processor.run(Gradient(&model, &records, &parameters, SPARSITY));
            assert_close(&found, &wanted, &format!("{:?} on {}", parameters[0], processor.name()));
        }
    }
}

#[test]
fn a_batch_of_many_groups_and_tasks_has_the_gradient_of_its_parts() {
    let (trainer, few) = (trained(), records(200..201));
    let many = few.repeat(3 * GROUP_VIEWS / few.len());
    assert!(Batch::new(&many, &SHAPE, TARGETS).buckets.iter().any(|groups| groups.len() > 1));
    let parameters = choose_parameters(&few).concat();
    let [found, wanted] = [&many, &few]
        .map(|records| Processor::best().run(Gradient(trainer.model(), records, &parameters, 0.0)));
    for (found, wanted) in found.chunks(24).zip(wanted.chunks(24)) {
        assert_close(found, wanted, "the repeated batch");
    }
}

#[test]
fn the_engine_scores_as_the_trainer_does() {
    let mut trainer = trained();
    let activity = trainer.activity(&Batch::new(&records(0..4), &SHAPE, TARGETS));
    assert!(!activity.is_sorted());
    let network = Network::new(&trainer.model().to_sorted_weights(&activity)).unwrap();
    let mut evaluator = Evaluator::new(Arc::new(network));
    let mut largest = 0;
    for position in positions(300..310) {
        let output = trainer.outputs(&Batch::new(&[record(&position)], &SHAPE, TARGETS))[0][0];
        evaluator.reset(&position);
        let score = evaluator.evaluate(Portable, &position);
        assert!(
            (score as f32 - 256.0 * output).abs() < 1.5,
            "{score} is not 256 × {output}: {position:?}"
        );
        largest = largest.max(score.abs());
    }
    assert!(largest > 256);
}

#[test]
fn a_network_survives_the_trip_through_the_trainer() {
    let unsorted = [0.0; SHAPE.width / 2];
    let weights = trained().model().to_sorted_weights(&unsorted);
    assert!(Model::from_weights(weights.clone()).unwrap().to_sorted_weights(&unsorted) == weights);
}
