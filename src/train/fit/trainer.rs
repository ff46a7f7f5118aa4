//! One step of training, spread over the threads.

use std::io;

use bytemuck::cast_slice;
use rayon::prelude::*;

use super::adam::{CELL, Cell, add, bias_correction};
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
}

/// A model with the copies and buffers that training it needs.
pub struct Trainer<T> {
    tier: T,
    model: Model,
    rounded: HugeSlice<Block>,
    heads: Vec<Head>,
    /// For each slice, each tile's gradient at the first layer's sums.
    view_gradients: HugeSlice<[Lines; 2]>,
}

/// What one task found.
struct Outcome {
    head: usize,
    loss: f64,
    gradient: Vec<Square>,
}

/// A task's room for the first layer's results in one tile.
struct Scratch {
    sums: Vec<Lines>,
    products: Vec<Square>,
}

/// What the tasks of a pass read.
#[derive(Clone, Copy)]
struct Pass<'a, T> {
    tier: T,
    shape: &'a Shape,
    rounded: &'a [Block],
    heads: &'a [Head],
}

impl<T: Tier> Trainer<T> {
    /// Gets ready to train `model`.
    pub fn new(tier: T, model: Model) -> io::Result<Self> {
        let shape = &model.shape;
        let mut rounded = HugeSlice::new(shape.slices() * shape.lines_in_slice())?;
        let cells = model.sparse.chunks(shape.cells_in_slice());
        for (lines, cells) in rounded.chunks_mut(shape.lines_in_slice()).zip(cells) {
            for (line, cell) in lines.iter_mut().zip(&cells[..=shape.bias_row()]) {
                *line = sparse::round(cell);
            }
        }
        let view_gradients = HugeSlice::new(shape.slices() * MAX_TILES)?;
        Ok(Self { tier, heads: round_heads(shape, &model.dense), model, rounded, view_gradients })
    }

    /// The model as trained so far.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The outputs for each tile of `batch`.
    pub fn outputs(&self, batch: &Batch) -> Vec<[f32; SIDE]> {
        let Self { tier, model, rounded, heads, .. } = self;
        let pass = Pass { tier: *tier, shape: &model.shape, rounded, heads };
        let scratch = || Scratch::new(pass.shape);
        batch
            .tiles
            .par_iter()
            .map_init(scratch, |scratch, tile| pass.forward(tile, scratch).outputs)
            .collect()
    }

    /// The summed loss of `batch`.
    pub fn loss(&self, batch: &Batch) -> f64 {
        batch
            .tiles
            .iter()
            .zip(self.outputs(batch))
            .map(|(tile, outputs)| judge(tile, &outputs).0)
            .sum()
    }

    /// Learns from `batch`, and returns its summed loss from before.
    pub fn step(&mut self, batch: &Batch, rates: Rates) -> f64 {
        let outcomes = self.propagate(batch, rates.sparsity);
        let Self { tier, model, rounded, heads, view_gradients } = self;
        let Model { shape, sparse, dense, steps } = model;
        let (tier, correction) = (*tier, bias_correction(*steps));
        let update_slice = |((cells, rounded), gradients)| {
            let slice = Slice { cells, rounded, gradients };
            tier.enter(
                #[inline(always)]
                || slice.update(tier, shape, batch, rates.all * correction),
            );
        };
        let slices = sparse
            .par_chunks_mut(shape.cells_in_slice())
            .zip(rounded.par_chunks_mut(shape.lines_in_slice()))
            .zip(view_gradients.par_chunks(MAX_TILES));
        rayon::join(
            || {
                tier.enter(
                    #[inline(always)]
                    || update_heads(shape, dense, &outcomes, rates, correction),
                );
                *heads = round_heads(shape, dense);
            },
            || slices.with_max_len(1).for_each(update_slice),
        );
        *steps += 1;
        outcomes.iter().map(|outcome| outcome.loss).sum()
    }

    /// Takes every tile forward, and backward as far as the first layer's sums.
    fn propagate(&mut self, batch: &Batch, sparsity: f32) -> Vec<Outcome> {
        let Self { tier, model, rounded, heads, view_gradients } = self;
        let pass = Pass { tier: *tier, shape: &model.shape, rounded, heads };
        let mut slices: Vec<_> = view_gradients.chunks_mut(MAX_TILES).collect();
        let groups = batch.tiles.chunk_by(|a, b| a.head == b.head);
        let tasks: Vec<(_, Vec<_>)> = groups
            .flat_map(|group| group.chunks(TASK_TILES))
            .map(|tiles| {
                (
                    tiles,
                    slices
                        .iter_mut()
                        .filter_map(|rest| rest.split_off_mut(..tiles.len()))
                        .collect(),
                )
            })
            .collect();
        let share = 1.0 / batch.samples as f32;
        let run = |(tiles, mut gradients): (_, Vec<_>)| {
            pass.tier.enter(
                #[inline(always)]
                || pass.train(tiles, &mut gradients, share, sparsity),
            )
        };
        tasks.into_par_iter().with_max_len(1).map(run).collect()
    }
}

impl Scratch {
    fn new(shape: &Shape) -> Self {
        let squares = 2 * shape.slices();
        Self { sums: vec![[Block::ZERO; SIDE]; squares], products: vec![Square::ZERO; squares] }
    }
}

impl<T: Tier> Pass<'_, T> {
    fn forward(self, tile: &Tile, scratch: &mut Scratch) -> Trace {
        self.tier.enter(
            #[inline(always)]
            || {
                sparse::accumulate(self.tier, self.shape, self.rounded, tile, &mut scratch.sums);
                for (sums, products) in scratch.sums.iter().zip(&mut scratch.products) {
                    sparse::activate(sums, products);
                }
                self.heads[tile.head].forward(self.tier, &scratch.products)
            },
        )
    }

    /// Trains on tiles of one head, each sample with the weight `share`.
    #[inline(always)]
    fn train(
        self,
        tiles: &[Tile],
        view_gradients: &mut [&mut [[Lines; 2]]],
        share: f32,
        sparsity: f32,
    ) -> Outcome {
        let gradient = vec![Square::ZERO; self.shape.cells_in_head() / CELLS_IN_SQUARE];
        let mut outcome = Outcome { head: tiles[0].head, loss: 0.0, gradient };
        let head = &self.heads[outcome.head];
        let mut scratch = Scratch::new(self.shape);
        let penalty = Square([[sparsity * share / self.shape.width as f32; SIDE]; SIDE]);
        for (number, tile) in tiles.iter().enumerate() {
            let trace = self.forward(tile, &mut scratch);
            let (loss, slopes) = judge(tile, &trace.outputs);
            outcome.loss += loss;
            let slopes = slopes.map(|slope| slope * share);
            let at_first =
                head.backward(self.tier, &scratch.products, &trace, &slopes, &mut outcome.gradient);
            for (input, sums) in scratch.sums.iter().enumerate() {
                if let Some(next) = view_gradients.get(input / 2 + 1) {
                    next[number][input % 2].iter().for_each(prefetch);
                }
                let mut slopes = penalty;
                head.add_product_slopes(self.tier, &at_first, input, &mut slopes);
                sparse::activate_backward(
                    sums,
                    &slopes,
                    &mut view_gradients[input / 2][number][input % 2],
                );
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
fn update_heads(
    shape: &Shape,
    cells: &mut [Cell],
    outcomes: &[Outcome],
    rates: Rates,
    correction: f32,
) {
    let stride = shape.cells_in_head();
    let mut gradients = vec![[0.0; CELL]; HEADS * stride];
    for outcome in outcomes {
        add(gradients[outcome.head * stride..].as_flattened_mut(), cast_slice(&outcome.gradient));
    }
    let (cells, shared) = cells.split_at_mut(HEADS * stride);
    let layers = Layer::all(shape.width);
    for layer in layers {
        for index in layer.squares().start * CELLS_IN_SQUARE..layer.end() * CELLS_IN_SQUARE {
            let coarse = layers[0].weights(0).contains(&(index / CELLS_IN_SQUARE));
            let rate = correction * if coarse { rates.coarse } else { rates.all };
            let mut total = [0.0; CELL];
            for head in 0..HEADS {
                add(&mut total, &gradients[head * stride + index]);
            }
            shared[index].observe(&total);
            let common = shared[index].direction();
            for head in 0..HEADS {
                cells[head * stride + index].observe(&gradients[head * stride + index]);
                cells[head * stride + index].descend(&common, rate, layer.limit);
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
