//! The kernels' results, against Rust's.

use std::collections::{HashMap, HashSet};

use super::{TEACHER, device, quiet_positions, ring_of, sampler};
use crate::chess::Position;
use crate::cpu::Portable;
use crate::nnue::Shape;
use crate::train::data::record::{is_quiet, record};
use crate::train::fit::Record;
use crate::train::fit::batch::Batch;
use crate::train::fit::model::Model;
use crate::train::fit::sample::{Targets, score};
use crate::train::fit::trainer::{Rates, Trainer};
use crate::train::gpu::cuda::{Card, Device, compile};
use crate::train::gpu::gather::CHUNK;
use crate::train::gpu::supply::{Batches, Ring};
use crate::train::gpu::{check, kernels};

const SHAPE: Shape = Shape { width: 128, king_map: Shape::DEFAULT_KING_MAP, relation_width: 128 };

fn samples(device: Device, count: usize) -> Vec<Record> {
    sampler(device, count, 25).samples(&ring_of(device, &quiet_positions()), count).unwrap()
}

/// A model with moments, whose buckets have drifted apart and whose clamps bite.
fn trained(shape: Shape, records: &[Record]) -> Model {
    let mut trainer = Trainer::new(Portable, Model::random(shape, 1).unwrap()).unwrap();
    let rates = Rates { all: 0.02, coarse: 0.02, sparsity: 0.0, decay: 0.0 };
    for part in records.chunks(records.len() / 4) {
        trainer.step(&Batch::new(part, &shape, Targets { result_weight: 0.0 }), rates);
    }
    trainer.model().copy().unwrap()
}

#[test]
fn labels_are_exactly_the_teachers() {
    let mut records = samples(device(), 1001);
    check::labels(&TEACHER, &records).unwrap();
    assert!(records.iter().map(score).collect::<HashSet<_>>().len() > 500);
    records[700][24] ^= 1;
    let error = check::labels(&TEACHER, &records).unwrap_err();
    assert!(error.to_string().contains("the label of"), "{error}");
}

#[test]
fn gradients_and_steps_are_rusts_in_every_kind_of_shape() {
    let device = device();
    let records = samples(device, 601);
    let king_map = std::array::from_fn(|square| square as u8);
    for shape in [
        Shape { king_map, ..SHAPE },
        Shape { width: 384, king_map: [0; 32], relation_width: 0 },
        Shape { width: 512, king_map: [0; 32], relation_width: 256 },
    ] {
        let error = check::steps(device, &trained(shape, &records[..300]), &records[300..], 400);
        assert!(error.as_ref().is_ok_and(|&error| error < 0.01), "{shape:?}: {error:?}");
    }
}

#[test]
fn a_batch_of_several_chunks_has_the_gradient_of_its_parts() {
    let device = device();
    let few =
        Vec::from_iter(quiet_positions().into_iter().filter(|one| one.occupied().count() < 14));
    let records = sampler(device, 200, 25).samples(&ring_of(device, &few), 200).unwrap();
    check::steps(device, &trained(SHAPE, &records), &records, CHUNK / 2 + 3000).unwrap();
}

#[test]
fn the_check_notices_a_wrong_kernel() {
    let records = samples(device(), 200);
    let source = kernels::source().replace("at_first[15] += at_output;", "");
    let wrong = Card::open().unwrap().load(&compile(&source, 0).unwrap()).unwrap();
    let model = Model::random(Shape { relation_width: 0, ..SHAPE }, 1).unwrap();
    let error = check::steps(wrong, &model, &records, 200).unwrap_err();
    assert!(error.to_string().contains("the gradient of the piece rows is off"), "{error}");
}

#[test]
fn varied_positions_are_legal_distinct_and_mostly_quiet() {
    let device = device();
    let start = ring_of(device, &[Position::start()]);
    let records = sampler(device, 500, 25).samples(&start, 500).unwrap();
    let varied: Vec<_> = records.iter().map(|record| check::position(record).unwrap()).collect();
    assert!(varied.iter().map(Position::key).collect::<HashSet<_>>().len() > 400);
    assert!(varied.iter().any(|position| position.occupied().count() < 32));

    let records = samples(device, 1000);
    let quiet = records.iter().filter(|record| is_quiet(&check::position(record).unwrap())).count();
    assert!(quiet > 900, "{quiet}");

    let same = sampler(device, 1, 0).samples(&start, 1).unwrap()[0];
    assert_eq!(same, record(&Position::start(), score(&same).into(), None));
}

#[test]
fn a_full_ring_keeps_the_latest_positions_and_draws_them_all() {
    let (device, positions) = (device(), quiet_positions());
    let records = Vec::from_iter(positions[..25].iter().map(|position| record(position, 0, None)));
    let mut ring = Ring::new(device, 10).unwrap();
    records.chunks(13).for_each(|round| ring.add(round).unwrap());
    let boards = |records: &[Record]| -> HashSet<_> {
        records.iter().map(|one| one[..24].to_vec()).collect()
    };
    assert_eq!(
        boards(&sampler(device, 200, 0).samples(&ring, 200).unwrap()),
        boards(&records[15..])
    );
}

#[test]
fn each_label_serves_as_often_as_was_asked() {
    let device = device();
    let (ring, mut sampler) = (ring_of(device, &quiet_positions()), sampler(device, 4, 200));
    let (mut batches, mut uses) = (Batches::new(device, 4, 3).unwrap(), HashMap::new());
    for step in 0..640 {
        for record in batches.next(&ring, &mut sampler).unwrap().first(4).unwrap() {
            uses.entry(record).or_insert((step, 0)).1 += 1;
        }
    }
    let middle = Vec::from_iter(uses.into_values().filter(|(first, _)| (64..448).contains(first)));
    // A few positions are drawn twice, and then not varied.
    let thrice = middle.iter().filter(|&&(_, uses)| uses == 3).count();
    assert!(thrice > 490 && middle.len() <= 512, "{thrice} of {}", middle.len());
}
