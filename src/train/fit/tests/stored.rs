//! The checkpoints and networks that earlier releases wrote.

use std::fs;
use std::sync::Arc;

use super::positions;
use crate::cpu::Portable;
use crate::nnue::{Evaluator, Network, Weights};
use crate::train::fit::checkpoint;

fn stored(name: &str) -> Vec<u8> {
    zstd::decode_all(&fs::read(format!("tests/stored/{name}.zst")).unwrap()[..]).unwrap()
}

fn scores(weights: Weights) -> Vec<i32> {
    let mut evaluator = Evaluator::new(Arc::new(Network::new(weights)));
    Vec::from_iter(positions(0..3).iter().map(|position| {
        evaluator.reset(position);
        evaluator.evaluate(Portable, position)
    }))
}

#[test]
fn a_stored_checkpoint_holds_the_network_that_was_saved_beside_it() {
    for (version, relation_width) in [(1, 0), (2, 128)] {
        let (model, history) =
            checkpoint::decode(&stored(&format!("checkpoint-{version}"))).unwrap();
        assert_eq!((model.steps, history.positions), (2, 256));
        assert_eq!((model.shape.width, model.shape.relation_width), (128, relation_width));
        let expected = scores(Weights::from_bytes(&stored(&format!("network-{version}"))).unwrap());
        assert!(expected.iter().any(|score| score.abs() > 100));
        assert_eq!(scores(model.to_sorted_weights(&[0.0; 64]).unwrap()), expected);
    }
}
