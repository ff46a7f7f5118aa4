use std::array::from_fn;
use std::collections::HashMap;
use std::sync::Arc;

use fastrand::Rng;
use once_cell::sync::Lazy;

use super::relations::Family;
use super::weights::{BucketWeights, RELATION_ROWS, output_bucket};
use super::*;
use crate::chess::Kind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::testing::{position, random_game};
use crate::chess::{Color, Piece, Position, Square, attacks};
use crate::cpu::{Portable, Processor, Tier, Work};

const CROWDED: [&str; 3] = [
    "k7/pp6/8/1qqqqq2/1qqqqqqq/1QQQQQ2/PPQQQQQQ/K1QQ4 w",
    "k7/8/1ppp4/1pPpp3/1PpPP3/1PPpP3/2P5/K7 b",
    "kb1nNnNn/ppnNnNnN/2NnNnNn/1NnNnNnN/1nNnNnNn/2nNnNnN/PPNnNnNn/KB1NnNnN w",
];

/// A network in which every layer has outputs below, within and above its activation's range.
pub fn random_weights(seed: u64, width: usize, relation_width: usize) -> Weights {
    let mut random = Rng::with_seed(seed);
    let shape = Shape { width, king_map: Shape::DEFAULT_KING_MAP, relation_width };
    let mut weights = Weights::zeroed(shape).unwrap();
    weights.piece_rows.fill_with(|| random.i16(-40..=40));
    weights.relation_rows.fill_with(|| random.i8(-16..16));
    weights.biases.fill_with(|| random.i16(-150..=150));
    for bucket in &mut weights.output_buckets {
        bucket.first_weights.fill_with(|| random.i8(..) / 2);
        bucket.first_biases.fill_with(|| random.i32(-4000..4000));
        bucket.second_weights.as_flattened_mut().fill_with(|| random.i16(-500..500));
        bucket.second_biases.fill_with(|| random.i32(-1 << 22..1 << 22));
        bucket.output_weights.fill_with(|| random.i16(-3990..3990));
        bucket.output_bias = random.i32(-1 << 23..1 << 23);
    }
    weights
}

/// A network whose numbers overflow wherever they can.
fn extreme_weights() -> Weights {
    let mut random = Rng::with_seed(7);
    let shape = Shape { width: 128, king_map: from_fn(|index| index as u8), relation_width: 128 };
    let mut weights = Weights::zeroed(shape).unwrap();
    weights.piece_rows.fill_with(|| random.i16(..));
    weights.relation_rows.fill_with(|| random.i8(..));
    for bucket in &mut weights.output_buckets {
        bucket.first_weights.fill_with(|| [i8::MIN, i8::MAX][random.usize(..2)]);
        bucket.first_biases.fill_with(|| [i32::MIN, 0, i32::MAX][random.usize(..3)]);
        bucket.second_weights.as_flattened_mut().fill_with(|| random.i16(..));
        bucket.second_biases.fill_with(|| random.i32(..));
        bucket.output_weights.fill(i16::MIN);
        bucket.output_bias = i32::MIN;
    }
    weights
}

/// An evaluator with a copy of `weights`, which has been through a file.
fn evaluator(weights: &Weights) -> Evaluator {
    let copy = Weights::from_bytes(&weights.to_bytes().unwrap()).unwrap();
    Evaluator::new(Arc::new(Network::new(copy)))
}

fn score(evaluator: &mut Evaluator, position: &Position) -> i32 {
    evaluator.reset(position);
    evaluator.evaluate(Portable, position)
}

/// Whether the piece on `from` has a relation to the one on `to`, as docs/network.md defines it.
fn is_related(position: &Position, from: Square, to: Square) -> bool {
    let (source, target) = (position.piece_on(from), position.piece_on(to));
    let is_attacked = attacks::of(source, from, position.occupied()).contains(to);
    match (source.kind(), target.kind()) {
        (Pawn, Pawn) => from.file().abs_diff(to.file()) <= 1,
        (King, _) | (_, King) | (Pawn, Bishop) | (Pawn | Bishop | Rook, Queen) => false,
        (Pawn | Knight | Bishop | Rook | Queen, _) => is_attacked,
    }
}

/// The relation rows of `side`, found by trying every pair of pieces.
fn plain_relation_rows(position: &Position, side: Color, flip: usize) -> Vec<usize> {
    static ROWS: Lazy<HashMap<[usize; 4], usize>> = Lazy::new(|| {
        let keys = Family::all().flat_map(|Family { source, target, to, origins }| {
            let key = move |from| [source as usize, from as usize, target as usize, to as usize];
            origins.into_iter().map(key)
        });
        keys.zip(0..).collect()
    });
    let seen = |square: Square| {
        let piece = position.piece_on(square);
        let color = if piece.color() == side { Color::White } else { Color::Black };
        [Piece::new(color, piece.kind()) as usize, square as usize ^ flip]
    };
    let mut rows = Vec::new();
    for from in position.occupied() {
        for to in position.occupied().into_iter().filter(|&to| is_related(position, from, to)) {
            let is_mutual = position.piece_on(from).kind() == position.piece_on(to).kind();
            if !is_mutual || seen(from)[1] > seen(to)[1] {
                rows.push(ROWS[&bytemuck::cast::<_, [usize; 4]>([seen(from), seen(to)])]);
            }
        }
    }
    rows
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
        for (sum, &weight) in sums.iter_mut().zip(&weights.piece_rows[row * width..]) {
            *sum = sum.wrapping_add(weight);
        }
    }
    let (half, relation_half) = (width / 2, weights.shape.relation_width / 2);
    for row in plain_relation_rows(position, side, flip) {
        let columns = (half - relation_half..half).chain(width - relation_half..width);
        for (column, &weight) in columns.zip(&weights.relation_rows[row * 2 * relation_half..]) {
            sums[column] = sums[column].wrapping_add(weight.into());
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

fn plain_output(bucket: &BucketWeights, inputs: &[i32]) -> i32 {
    let first: [i32; 16] = from_fn(|output| {
        dot(bucket.first_biases[output], &bucket.first_weights[output * inputs.len()..], inputs)
    });
    let clipped = first.map(|value| value.clamp(0, 8192));
    let squared = first.map(|value| value.clamp(-8192, 8192).pow(2) >> 13);
    let hidden = [clipped, squared].concat();
    let second: [i32; 32] = from_fn(|output| {
        (dot(bucket.second_biases[output], &bucket.second_weights[output], &hidden) >> 10)
            .clamp(0, 8192)
    });
    (dot(bucket.output_bias, &bucket.output_weights, &second) >> 10).wrapping_add(first[15]) >> 5
}

/// The score from nothing but the weights and the board.
fn plain_score(weights: &Weights, position: &Position) -> i32 {
    let mover = position.side_to_move();
    let inputs = [mover, !mover].map(|side| plain_inputs(weights, position, side)).concat();
    plain_output(
        &weights.output_buckets[output_bucket(position.occupied().count() as usize)],
        &inputs,
    )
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
    for (relation_width, games) in [(0, 20), (128, 60)] {
        let weights = random_weights(1, 128, relation_width);
        let mut evaluator = evaluator(&weights);
        for seed in 0..games {
            let scores = Processor::best().run(Wander { evaluator: &mut evaluator, seed });
            for (position, score) in scores {
                assert_eq!(score, plain_score(&weights, &position), "{position:?}");
            }
        }
    }
}

/// Holds that `position` and all its children get the scores of their definition.
fn assert_children_are_right(weights: &Weights, evaluator: &mut Evaluator, position: &Position) {
    assert_eq!(score(evaluator, position), plain_score(weights, position), "{position:?}");
    for mv in position.legal_moves() {
        let next = position.play(mv);
        evaluator.push(position, mv);
        assert_eq!(evaluator.evaluate(Portable, &next), plain_score(weights, &next), "{next:?}");
        evaluator.pop();
    }
}

#[test]
fn moves_that_open_and_close_lines_update_the_relations() {
    let weights = random_weights(5, 128, 128);
    let mut evaluator = evaluator(&weights);
    for fen in [
        // The knight uncovers two bishops, two rooks and two queens, each pair on its own line.
        "1k1r3b/8/8/8/Q2N3q/8/1B6/3R2K1 w",
        // Taking en passant empties two squares of one rank.
        "k7/8/8/r2pP2R/8/8/8/7K w - d6",
        // In Chess960 the king and the rook swap places, or one of them stays.
        "3k4/8/8/8/8/8/8/Q4KR1 w G",
        "6k1/8/8/8/8/8/8/1R2R1KR w H",
        "1r1n1q1k/2P1P3/8/2R1R3/8/8/8/K7 w",
    ] {
        assert_children_are_right(&weights, &mut evaluator, &position(fen));
    }
}

#[test]
fn boards_with_more_relations_than_any_game_has_are_scored() {
    let weights = random_weights(6, 128, 128);
    let mut evaluator = evaluator(&weights);
    for fen in CROWDED {
        let position = position(fen);
        assert!(plain_relation_rows(&position, Color::White, 0).len() > 64, "{fen}");
        assert_children_are_right(&weights, &mut evaluator, &position);
    }
}

#[test]
fn the_relations_have_as_many_rows_as_the_docs_say() {
    let rows = |are_pawns: bool| -> u32 {
        let is_pair = |family: &Family| [family.source.kind(), family.target.kind()] == [Pawn; 2];
        let families = Family::all().filter(|family| is_pair(family) == are_pawns);
        families.map(|family| family.origins.count()).sum()
    };
    assert_eq!((rows(false), rows(true), RELATION_ROWS), (50_416, 1488, 51_904));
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
    let mut widest = random_weights(3, 2048, 0);
    // With every input above zero, the list of active groups is full.
    widest.biases.fill(2000);
    for weights in
        [random_weights(2, 384, 384), random_weights(2, 512, 256), widest, extreme_weights()]
    {
        let network = Arc::clone(evaluator(&weights).network());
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
    let mut evaluator = evaluator(&random_weights(4, 128, 128));
    for (position, _) in (0..4).flat_map(random_game) {
        let board = Square::ALL.map(|square| {
            let piece = position.piece_at(square.flip_rank())?;
            Some(Piece::new(!piece.color(), piece.kind()))
        });
        let flipped = Position::from_board(&board, !position.side_to_move()).unwrap();
        assert_eq!(score(&mut evaluator, &position), score(&mut evaluator, &flipped));
    }
}

/// People have stored such files, so these numbers must never change.
#[test]
fn a_network_of_format_1_scores_as_it_always_did() {
    let weights = random_weights(1, 128, 0);
    assert_eq!(weights.to_bytes().unwrap()[8], 1);
    let mut evaluator = evaluator(&weights);
    let game = random_game(0);
    assert_eq!(
        [0, 30, 60, 90].map(|ply| score(&mut evaluator, &game[ply].0)),
        [-1707, -431, 2648, 2257]
    );
}

#[test]
fn the_starter_counts_material() {
    let mut evaluator = evaluator(&Weights::starter().unwrap());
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

#[test]
fn the_embedded_network_is_the_one_in_the_package() {
    let chosen = option_env!("ROKADE_NETWORK").filter(|path| !path.is_empty());
    let file = Weights::load(chosen.unwrap_or("networks/rokade.nnue").as_ref()).unwrap();
    assert!(Weights::from_bytes(super::network::EMBEDDED_FILE).unwrap() == file);
}
