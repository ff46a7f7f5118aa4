use std::array::from_fn;
use std::sync::Arc;

use fastrand::Rng;

use super::weights::{HeadWeights, head_index};
use super::*;
use crate::chess::testing::{position, random_game};
use crate::chess::{Color, Piece, Position, Square};
use crate::cpu::{Portable, Processor, Tier, Work};

/// A network in which every layer has outputs below, within and above its activation's range.
pub fn random_weights(seed: u64, width: usize) -> Weights {
    let mut random = Rng::with_seed(seed);
    let mut weights = Weights::zeroed(Shape { width, king_map: Shape::DEFAULT_KING_MAP });
    weights.rows.fill_with(|| random.i16(-40..=40));
    weights.biases.fill_with(|| random.i16(-150..=150));
    for head in &mut weights.heads {
        head.first_weights.fill_with(|| random.i8(..) / 2);
        head.first_biases.fill_with(|| random.i32(-4000..4000));
        head.second_weights.as_flattened_mut().fill_with(|| random.i16(-500..500));
        head.second_biases.fill_with(|| random.i32(-1 << 22..1 << 22));
        head.output_weights.fill_with(|| random.i16(-3990..3990));
        head.output_bias = random.i32(-1 << 23..1 << 23);
    }
    weights
}

/// A network whose numbers overflow wherever they can.
fn extreme_weights() -> Weights {
    let mut random = Rng::with_seed(7);
    let mut weights = Weights::zeroed(Shape { width: 128, king_map: from_fn(|index| index as u8) });
    weights.rows.fill_with(|| random.i16(..));
    for head in &mut weights.heads {
        head.first_weights.fill_with(|| [i8::MIN, i8::MAX][random.usize(..2)]);
        head.first_biases.fill_with(|| [i32::MIN, 0, i32::MAX][random.usize(..3)]);
        head.second_weights.as_flattened_mut().fill_with(|| random.i16(..));
        head.second_biases.fill_with(|| random.i32(..));
        head.output_weights.fill(i16::MIN);
        head.output_bias = i32::MIN;
    }
    weights
}

fn evaluator(weights: &Weights) -> Evaluator {
    Evaluator::new(Arc::new(Network::new(weights).unwrap()))
}

fn score(evaluator: &mut Evaluator, position: &Position) -> i32 {
    evaluator.reset(position);
    evaluator.evaluate(Portable, position)
}

/// One side's inputs, straight from their definition.
fn plain_inputs(weights: &Weights, position: &Position, side: Color) -> Vec<i32> {
    let width = weights.shape.width;
    let flip = 56 * side as usize + if position.king(side).file() >= 4 { 7 } else { 0 };
    let king = position.king(side) as usize ^ flip;
    let bucket = usize::from(weights.shape.king_map[4 * (king / 8) + king % 8]);
    let mut sums = weights.biases.clone();
    for square in position.occupied() {
        let piece = position.piece_at(square).unwrap();
        let plane = 6 * usize::from(piece.color() != side) + piece.kind() as usize;
        let row = 768 * bucket + 64 * plane + (square as usize ^ flip);
        for (sum, &weight) in sums.iter_mut().zip(&weights.rows[row * width..]) {
            *sum = sum.wrapping_add(weight);
        }
    }
    let clipped = |index: usize| i32::from(sums[index]).clamp(0, 255);
    (0..width / 2).map(|index| (clipped(index) * clipped(index + width / 2) + 256) >> 9).collect()
}

fn dot<W: Copy + Into<i32>>(bias: i32, weights: &[W], inputs: &[i32]) -> i32 {
    weights
        .iter()
        .zip(inputs)
        .fold(bias, |sum, (&weight, input)| sum.wrapping_add(weight.into() * input))
}

fn plain_head(head: &HeadWeights, inputs: &[i32]) -> i32 {
    let first: [i32; 16] = from_fn(|output| {
        dot(head.first_biases[output], &head.first_weights[output * inputs.len()..], inputs)
    });
    let clipped = first.map(|value| value.clamp(0, 8192));
    let squared = first.map(|value| value.clamp(-8192, 8192).pow(2) >> 13);
    let hidden = [clipped, squared].concat();
    let second: [i32; 32] = from_fn(|output| {
        (dot(head.second_biases[output], &head.second_weights[output], &hidden) >> 10)
            .clamp(0, 8192)
    });
    (dot(head.output_bias, &head.output_weights, &second) >> 10).wrapping_add(first[15]) >> 5
}

/// The score from nothing but the weights and the board.
fn plain_score(weights: &Weights, position: &Position) -> i32 {
    let mover = position.side_to_move();
    let inputs = [mover, !mover].map(|side| plain_inputs(weights, position, side)).concat();
    plain_head(&weights.heads[head_index(position.occupied().count() as usize)], &inputs)
}

/// Follows a random game as a search would: with side lines, passes, and positions never scored.
struct Wander<'a> {
    evaluator: &'a mut Evaluator,
    seed: u64,
}

impl Work for Wander<'_> {
    type Output = Vec<(Position, i32)>;

    fn run<T: Tier>(self, tier: T) -> Self::Output {
        let (evaluator, mut random) = (self.evaluator, Rng::with_seed(self.seed));
        let (game, mut scores) = (random_game(self.seed), Vec::new());
        evaluator.reset(&game[0].0);
        for (position, played) in game {
            let side_line = position.pass().filter(|_| random.bool()).unwrap_or(position);
            if let Some(mv) = random.choice(side_line.legal_moves()).filter(|_| random.u8(..4) == 0)
            {
                let next = side_line.play(mv);
                evaluator.push(&side_line, mv);
                scores.push((next, evaluator.evaluate(tier, &next)));
                evaluator.pop();
            }
            if random.u8(..3) == 0 {
                scores.push((side_line, evaluator.evaluate(tier, &side_line)));
            }
            evaluator.push(&position, played);
        }
        scores
    }
}

#[test]
fn incremental_scores_equal_those_made_from_nothing() {
    let weights = random_weights(1, 128);
    let mut evaluator = evaluator(&weights);
    for seed in 0..60 {
        for (position, score) in Processor::best().run(Wander { evaluator: &mut evaluator, seed }) {
            assert_eq!(score, plain_score(&weights, &position), "{position:?}");
        }
    }
}

#[test]
fn the_random_games_hold_every_kind_of_move() {
    let moves: Vec<_> = (0..60).flat_map(random_game).map(|(_, mv)| mv).collect();
    assert!(moves.iter().any(|mv| mv.is_castling() && mv.from().file() == 4));
    assert!(moves.iter().any(|mv| mv.is_castling() && mv.from().file() != 4));
    assert!(moves.iter().any(|mv| mv.is_en_passant()));
    assert!(moves.iter().any(|mv| mv.promotion().is_some() && mv.is_capture()));
}

#[test]
fn every_tier_gives_the_same_scores_at_any_width_and_with_any_weights() {
    let mut widest = random_weights(3, 2048);
    // With every input above zero, the list of active groups is full.
    widest.biases.fill(2000);
    for weights in [random_weights(2, 640), widest, extreme_weights()] {
        let network = Arc::new(Network::new(&weights).unwrap());
        let wander = |processor: Processor| {
            processor.run(Wander { evaluator: &mut Evaluator::new(Arc::clone(&network)), seed: 5 })
        };
        let expected = wander(Processor::Portable);
        for (position, score) in &expected {
            assert_eq!(*score, plain_score(&weights, position), "{position:?}");
        }
        for processor in Processor::available() {
            assert_eq!(wander(processor), expected, "{processor:?}");
        }
    }
}

#[test]
fn a_position_scores_the_same_with_the_colours_swapped() {
    let mut evaluator = evaluator(&random_weights(4, 128));
    for (position, _) in (0..4).flat_map(random_game) {
        let board = Square::ALL.map(|square| {
            let piece = position.piece_at(square.flip_rank())?;
            Some(Piece::new(!piece.color(), piece.kind()))
        });
        let flipped = Position::from_board(&board, !position.side_to_move()).unwrap();
        assert_eq!(score(&mut evaluator, &position), score(&mut evaluator, &flipped));
    }
}

#[test]
fn the_starter_counts_material() {
    let mut evaluator = evaluator(&Weights::starter());
    assert_eq!(score(&mut evaluator, &Position::start()), 0);
    assert_eq!(score(&mut evaluator, &position("4k3/8/8/8/8/8/4P3/4K3 w")), 142);
    assert_eq!(score(&mut evaluator, &position("3rk3/8/8/8/8/8/8/2Q1K3 b")), -524);
}

#[test]
fn the_embedded_network_values_a_queen() {
    let mut evaluator = Evaluator::new(Network::embedded().unwrap());
    let odds = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
    assert!(score(&mut evaluator, &Position::start()).abs() < 200);
    assert!(score(&mut evaluator, &position(&format!("{odds} w"))) > 600);
    assert!(score(&mut evaluator, &position(&format!("{odds} b"))) < -600);
}
