//! One step of training, spread over the threads.

use std::io;

use bytemuck::{cast_slice, cast_slice_mut};
use rayon::prelude::*;

use super::adam::{CELL, Cell, Stride, add};
use super::batch::{Batch, MAX_BATCH, Tile};
use super::dense::{CELLS_IN_SQUARE, Head, Layer, Trace};
use super::model::Model;
use super::sample::{SLOPE, sigmoid};
use super::sparse::{self, Lines, Slice};
use super::square::{SIDE, Square};
use crate::cpu::{Block, HugeSlice, Tier, prefetch};
use crate::nnue::weights::{HEADS, Shape};

/// The most tiles in one task: few enough that a thread which loses its core holds up little.
const TASK_TILES: usize = 32;
/// The most tiles in a batch. The count is odd, so that slices do not fight over cache sets.
const MAX_TILES: usize = (MAX_BATCH / SIDE + HEADS) | 1;

/// How far one step goes.
#[derive(Clone, Copy)]
pub struct Rates {
    /// The learning rate.
    pub all: f32,
    /// The learning rate of the first dense layer's weights, which are rounded most coarsely.
    pub coarse: f32,
    /// The cost of the products' mean, which makes more of them zero and the engine faster.
    pub sparsity: f32,
    /// How fast parameters shrink, for each unit of the learning rate.
    pub decay: f32,
}

/// A model with the copies and buffers that training it needs.
pub struct Trainer<T> {
    tier: T,
    model: Model,
    rounded: HugeSlice<Block>,
    heads: Vec<Head>,
    /// For each slice and tile, the first layer's sums, and later in a step their gradient.
    lines: HugeSlice<[Lines; 2]>,
}

/// A few tiles of one head, with their part of each slice of the first layer's sums.
struct Task<'a> {
    head: &'a Head,
    tiles: &'a [Tile],
    lines: Vec<&'a mut [[Lines; 2]]>,
    products: Vec<Square>,
}

/// What one task found.
struct Outcome {
    head: usize,
    loss: f64,
    gradient: Vec<Square>,
}

impl<T: Tier> Trainer<T> {
    /// Gets ready to train `model`.
    pub fn new(tier: T, model: Model) -> io::Result<Self> {
        let shape = &model.shape;
        let mut rounded = HugeSlice::new(shape.slices() * shape.lines_in_slice())?;
        let cells = model.sparse.chunks(shape.cells_in_slice());
        for (lines, cells) in rounded.chunks_mut(shape.lines_in_slice()).zip(cells) {
            for (line, cell) in lines.iter_mut().zip(cells) {
                *line = sparse::round(cell);
            }
        }
        let lines = HugeSlice::new(shape.slices() * MAX_TILES)?;
        Ok(Self { tier, heads: round_heads(shape, &model.dense), model, rounded, lines })
    }

    /// The model as trained so far.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The outputs for each tile of `batch`.
    pub fn outputs(&mut self, batch: &Batch) -> Vec<[f32; SIDE]> {
        let tier = self.tier;
        let tasks = self.accumulate(batch).into_par_iter();
        let outputs = |mut task: Task| -> Vec<_> {
            (0..task.tiles.len()).map(|tile| task.forward(tier, tile).outputs).collect()
        };
        tasks.flat_map_iter(outputs).collect()
    }

    /// The summed loss of `batch`.
    pub fn loss(&mut self, batch: &Batch) -> f64 {
        batch
            .tiles
            .iter()
            .zip(self.outputs(batch))
            .map(|(tile, outputs)| judge(tile, &outputs).0)
            .sum()
    }

    /// For each pair of columns, the share of the views in `batch` where its product is not zero.
    pub fn activity(&mut self, batch: &Batch) -> Vec<f32> {
        let mut counts = vec![0_u32; self.model.shape.width / 2];
        let tier = self.tier;
        for mut task in self.accumulate(batch) {
            for (number, tile) in task.tiles.iter().enumerate() {
                task.forward(tier, number);
                for (input, products) in task.products.iter().enumerate() {
                    for row in &products.0[..tile.samples] {
                        for (count, &product) in counts[input / 2 * SIDE..].iter_mut().zip(row) {
                            *count += u32::from(product > 0.0);
                        }
                    }
                }
            }
        }
        counts.iter().map(|&count| count as f32 / (2 * batch.samples) as f32).collect()
    }

    /// Learns from `batch`, and returns its summed loss from before.
    pub fn step(&mut self, batch: &Batch, rates: Rates) -> f64 {
        let (tier, share) = (self.tier, 1.0 / batch.samples as f32);
        let train = |task: Task| {
            tier.enter(
                #[inline(always)]
                || task.train(tier, share, rates.sparsity),
            )
        };
        let outcomes: Vec<_> =
            self.accumulate(batch).into_par_iter().with_max_len(1).map(train).collect();
        self.update(batch, &outcomes, rates);
        outcomes.iter().map(|outcome| outcome.loss).sum()
    }

    /// Works out the first layer's sums, and shares them out among tasks for the heads.
    fn accumulate<'a>(&'a mut self, batch: &'a Batch) -> Vec<Task<'a>> {
        let Self { tier, model, rounded, heads, lines } = self;
        let tier = *tier;
        let slices =
            rounded.par_chunks(model.shape.lines_in_slice()).zip(lines.par_chunks_mut(MAX_TILES));
        slices.with_max_len(1).for_each(|(rounded, lines)| {
            tier.enter(
                #[inline(always)]
                || sparse::accumulate(tier, rounded, batch, cast_slice_mut(lines)),
            );
        });
        let mut slices: Vec<_> = lines.chunks_mut(MAX_TILES).collect();
        let task = |tiles: &'a [Tile]| Task {
            head: &heads[tiles[0].head],
            tiles,
            lines: slices.iter_mut().filter_map(|rest| rest.split_off_mut(..tiles.len())).collect(),
            products: Vec::new(),
        };
        let by_head = batch.tiles.chunk_by(|a, b| a.head == b.head);
        by_head.flat_map(|tiles| tiles.chunks(TASK_TILES)).map(task).collect()
    }

    fn update(&mut self, batch: &Batch, outcomes: &[Outcome], rates: Rates) {
        let Self { tier, model, rounded, heads, lines } = self;
        let Model { shape, sparse, dense, steps } = model;
        let (tier, stride) = (*tier, Stride::new(rates.all, rates.decay, *steps));
        let slices = sparse
            .par_chunks_mut(shape.cells_in_slice())
            .zip(rounded.par_chunks_mut(shape.lines_in_slice()))
            .zip(lines.par_chunks(MAX_TILES))
            .map(|((cells, rounded), lines)| Slice {
                cells,
                rounded,
                gradients: cast_slice(lines),
            });
        let update_slice = |slice: Slice| {
            tier.enter(
                #[inline(always)]
                || slice.update(tier, batch, stride),
            );
        };
        let update_dense = || {
            tier.enter(
                #[inline(always)]
                || update_heads(shape, dense, outcomes, rates, *steps),
            );
            *heads = round_heads(shape, dense);
        };
        rayon::join(update_dense, || slices.with_max_len(1).for_each(update_slice));
        *steps += 1;
    }
}

impl Task<'_> {
    fn forward<T: Tier>(&mut self, tier: T, tile: usize) -> Trace {
        self.products.resize(2 * self.lines.len(), Square::ZERO);
        tier.enter(
            #[inline(always)]
            || {
                for (input, products) in self.products.iter_mut().enumerate() {
                    sparse::activate(&self.lines[input / 2][tile][input % 2], products);
                }
                self.head.forward(tier, &self.products)
            },
        )
    }

    /// Takes each tile forward, and back as far as the sums. A sample has the weight `share`.
    #[inline(always)]
    fn train<T: Tier>(mut self, tier: T, share: f32, sparsity: f32) -> Outcome {
        let mut outcome =
            Outcome { head: self.tiles[0].head, loss: 0.0, gradient: self.head.no_gradient() };
        let inputs = 2 * self.lines.len();
        let penalty = Square([[sparsity * share / (inputs * SIDE) as f32; SIDE]; SIDE]);
        for tile in 0..self.tiles.len() {
            let trace = self.forward(tier, tile);
            let (loss, slopes) = judge(&self.tiles[tile], &trace.outputs);
            outcome.loss += loss;
            let slopes = slopes.map(|slope| slope * share);
            let at_first =
                self.head.backward(tier, &self.products, &trace, &slopes, &mut outcome.gradient);
            for input in 0..inputs {
                let (lines, side) = (&mut self.lines[input / 2], input % 2);
                if let Some(next) = lines.get(tile + 1) {
                    next[side].iter().for_each(prefetch);
                }
                let mut slopes = penalty;
                self.head.add_product_slopes(tier, &at_first, input, &mut slopes);
                sparse::activate_backward(&mut lines[tile][side], &slopes);
            }
        }
        outcome
    }
}

/// The summed loss of a tile, and its slope at each output.
fn judge(tile: &Tile, outputs: &[f32; SIDE]) -> (f64, [f32; SIDE]) {
    let (mut loss, mut slopes) = (0.0, [0.0; SIDE]);
    for sample in 0..tile.samples {
        let expected = sigmoid(outputs[sample] * SLOPE);
        let error = expected - tile.targets[sample];
        loss += f64::from(error * error);
        slopes[sample] = 2.0 * error * expected * (1.0 - expected) * SLOPE;
    }
    (loss, slopes)
}

/// Steps each head by its own gradient and by that of all heads, so that rare heads learn too.
#[inline(always)]
fn update_heads(shape: &Shape, cells: &mut [Cell], outcomes: &[Outcome], rates: Rates, steps: u64) {
    let length = shape.cells_in_head();
    let mut gradients = vec![[0.0; CELL]; HEADS * length];
    for outcome in outcomes {
        add(gradients[outcome.head * length..].as_flattened_mut(), cast_slice(&outcome.gradient));
    }
    let (cells, shared) = cells.split_at_mut(HEADS * length);
    let layers = Layer::all(shape.width);
    let strides = [rates.all, rates.coarse].map(|rate| Stride::new(rate, rates.decay, steps));
    for layer in layers {
        for index in layer.squares().start * CELLS_IN_SQUARE..layer.end() * CELLS_IN_SQUARE {
            let coarse = layers[0].weights(0).contains(&(index / CELLS_IN_SQUARE));
            let stride = strides[usize::from(coarse)];
            let mut total = [0.0; CELL];
            for head in 0..HEADS {
                add(&mut total, &gradients[head * length + index]);
            }
            shared[index].observe(&total);
            let common = shared[index].direction();
            for head in 0..HEADS {
                cells[head * length + index].observe(&gradients[head * length + index]);
                cells[head * length + index].descend(&common, stride, layer.limit);
            }
        }
    }
}

fn round_heads(shape: &Shape, cells: &[Cell]) -> Vec<Head> {
    cells
        .chunks(shape.cells_in_head())
        .take(HEADS)
        .map(|cells| Head::new(shape.width, cells))
        .collect()
}
