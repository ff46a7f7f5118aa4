//! The arithmetic: gradients, and agreement with the engine.

use std::sync::Arc;

use super::{positions, record, records};
use crate::chess::Position;
use crate::cpu::{Portable, Processor, Tier, Work};
use crate::nnue::relations::{RelationIndex, Relations};
use crate::nnue::weights::output_bucket;
use crate::nnue::{Evaluator, Network, Shape, Weights};
use crate::train::fit::adam::MEAN_MEMORY;
use crate::train::fit::batch::{Batch, GROUP_SIZE};
use crate::train::fit::model::{Model, Parameter};
use crate::train::fit::reshape::reshape;
use crate::train::fit::sample::{LOG_ODDS_PER_OUTPUT, Record, Sample, Targets};
use crate::train::fit::trainer::{Rates, Trainer};

const SHAPE: Shape = Shape { width: 128, king_map: Shape::DEFAULT_KING_MAP, relation_width: 128 };
const TARGETS: Targets = Targets { result_weight: 0.25 };
const RATES: Rates = Rates { all: 0.01, coarse: 0.01, sparsity: 0.0, decay: 0.01 };

/// A trainer whose king buckets and output buckets have drifted apart, and whose clamps bite.
fn trained() -> Trainer<Portable> {
    trained_with(SHAPE, 20)
}

fn trained_with(shape: Shape, steps: u64) -> Trainer<Portable> {
    let mut trainer = Trainer::new(Portable, Model::random(shape, 1).unwrap()).unwrap();
    for seed in 0..steps {
        trainer.step(&Batch::new(&records(4 * seed..4 * seed + 4), &shape, TARGETS), RATES);
    }
    trainer
}

fn unsorted(model: &Model) -> Weights {
    model.to_sorted_weights(&[0.0; SHAPE.width / 2]).unwrap()
}

/// The same network with no moments, so that after a step they hold that step's gradient alone.
fn rounded(model: &Model) -> Model {
    Model::from_weights(unsorted(model)).unwrap()
}

/// The piece rows and the relation rows that a side of `sample` uses.
fn rows(sample: &Sample, side: usize) -> (Vec<usize>, Vec<usize>) {
    let ((board, features), perspective) = (sample.board(), sample.perspectives[side]);
    let (index, mut relations) = (RelationIndex::get(), Relations::new());
    board.all_relations(&mut relations);
    (
        features.iter().map(|&feature| perspective.piece_row(feature).into()).collect(),
        relations.iter().map(|&one| index.row(perspective.orientation, one).into()).collect(),
    )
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
        let (mut pieces, relations) = rows(sample, side);
        pieces.push(SHAPE.bias_row());
        // Sums are whole multiples of 1/256; one that is right on a bound counts as clamped.
        let clamped = |column| {
            let pieces = pieces.iter().map(|&row| Parameter::Sparse { row, column });
            let relations = relations.iter().map(|&row| Parameter::Relation { row, column });
            let sum: f64 = pieces.chain(relations).map(|weight| self.value(weight)).sum();
            sum.clamp(1e-6, 255.0 / 256.0 - 1e-6)
        };
        // Rounding moves the value, and lets the nudge straight through.
        let product = |low: f64, high: f64| {
            let exact = (low * 256.0).round() * (high * 256.0).round() / 65536.0;
            low * high + (exact * 128.0).round() / 128.0 - exact
        };
        let half = SHAPE.width / 2;
        (0..half).map(|column| product(clamped(column), clamped(column + half))).collect()
    }

    fn layer(&self, bucket: usize, layer: usize, inputs: &[f64], outputs: usize) -> Vec<f64> {
        let sum = |output| {
            let term = |(input, value)| {
                value * self.value(Parameter::Weight { bucket, layer, input, output })
            };
            self.value(Parameter::Bias { bucket, layer, output })
                + inputs.iter().enumerate().map(term).sum::<f64>()
        };
        (0..outputs).map(sum).collect()
    }

    fn loss(&self, record: &Record, sparsity: f64) -> f64 {
        let sample = Sample::new(record, &SHAPE);
        let bucket = output_bucket(sample.pieces);
        let products = [self.products(&sample, 0), self.products(&sample, 1)].concat();
        let sums = self.layer(bucket, 0, &products, 16);
        let squared = sums.iter().map(|sum| sum.clamp(-1.0, 1.0).powi(2));
        let first: Vec<_> = sums.iter().map(|sum| sum.clamp(0.0, 1.0)).chain(squared).collect();
        let second: Vec<_> =
            self.layer(bucket, 1, &first, 32).iter().map(|sum| sum.clamp(0.0, 1.0)).collect();
        let output = self.layer(bucket, 2, &second, 1)[0] + sums[15];
        let expected = 1.0 / (1.0 + (-output * f64::from(LOG_ODDS_PER_OUTPUT)).exp());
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
    let mut kinds = vec![Vec::new(); 9];
    for record in records.iter().cycle().step_by(3).take(24) {
        let (sample, side) = (Sample::new(record, &SHAPE), random.usize(..2));
        let (bucket, column) = (output_bucket(sample.pieces), random.usize(..SHAPE.width));
        let (pieces, relations) = rows(&sample, side);
        kinds[0].extend(random.choice(pieces).map(|row| Parameter::Sparse { row, column }));
        kinds[8].extend(random.choice(relations).map(|row| Parameter::Relation { row, column }));
        kinds[1].push(Parameter::Sparse { row: SHAPE.bias_row(), column });
        for (layer, (inputs, outputs)) in
            [(SHAPE.width, 16), (32, 32), (32, 1)].into_iter().enumerate()
        {
            let (input, output) = (random.usize(..inputs), random.usize(..outputs));
            kinds[2 + 2 * layer].push(Parameter::Weight { bucket, layer, input, output });
            kinds[3 + 2 * layer].push(Parameter::Bias { bucket, layer, output });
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
        let gradient =
            |&nudged: &Parameter| (loss(nudged, STEP) - loss(nudged, -STEP)) / (2.0 * STEP);
        let wanted: Vec<_> = parameters.iter().map(gradient).collect();
        for processor in Processor::available() {
            let found = processor.run(Gradient(&model, &records, &parameters, SPARSITY));
            assert_close(&found, &wanted, &format!("{:?} on {}", parameters[0], processor.name()));
        }
    }
}

#[test]
fn a_batch_of_many_groups_and_tasks_has_the_gradient_of_its_parts() {
    let (trainer, few) = (trained(), records(200..201));
    let many = few.repeat(3 * GROUP_SIZE / few.len());
    assert!(Batch::new(&many, &SHAPE, TARGETS).king_buckets.iter().any(|groups| groups.len() > 1));
    let parameters = choose_parameters(&few).concat();
    let [found, wanted] = [&many, &few]
        .map(|records| Processor::best().run(Gradient(trainer.model(), records, &parameters, 0.0)));
    for (found, wanted) in found.chunks(24).zip(wanted.chunks(24)) {
        assert_close(found, wanted, "the repeated batch");
    }
}

#[test]
fn the_engine_scores_as_the_trainer_does() {
    assert_agreement(trained());
    assert_agreement(trained_with(Shape { width: 512, relation_width: 256, ..SHAPE }, 10));
}

fn assert_agreement(mut trainer: Trainer<Portable>) {
    let shape = trainer.model().shape;
    let activity = trainer.activity(&Batch::new(&records(0..4), &shape, TARGETS));
    assert!(!activity.is_sorted());
    let network = Network::new(trainer.model().to_sorted_weights(&activity).unwrap());
    let mut evaluator = Evaluator::new(Arc::new(network));
    let mut largest = 0;
    for position in positions(300..310) {
        let output = trainer.outputs(&Batch::new(&[record(&position)], &shape, TARGETS))[0][0];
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
    let trainer = trained();
    let weights = unsorted(trainer.model());
    assert!(weights.relation_rows.iter().any(|&weight| weight != 0));
    assert!(unsorted(&rounded(trainer.model())) == weights);
}

#[test]
fn more_king_buckets_and_new_relation_rows_leave_the_scores_as_they_were() {
    let mut old = unsorted(&Model::random(Shape { relation_width: 0, ..SHAPE }, 1).unwrap());
    let mut random = fastrand::Rng::with_seed(1);
    old.piece_rows.fill_with(|| random.i16(-20..=20));
    let shape = Shape { king_map: std::array::from_fn(|square| square as u8), ..SHAPE };
    let pairs: Vec<_> = (0..SHAPE.width / 2).rev().collect();
    let new = reshape(&old, shape, &pairs).unwrap();
    let [old, new] = [old, new].map(|weights| -> Vec<_> {
        let mut evaluator = Evaluator::new(Arc::new(Network::new(weights)));
        let score = |position: &Position| {
            evaluator.reset(position);
            evaluator.evaluate(Portable, position)
        };
        positions(0..4).iter().map(score).collect()
    });
    assert!(old == new && old.iter().any(|&score| score != old[0]));
}
