//! One step of training, spread over the threads.

use std::io;
use std::iter::zip;

use bytemuck::{cast_slice, cast_slice_mut};
use rayon::prelude::*;

use super::adam::{CELL, Cell, Stride, add};
use super::batch::{Batch, MAX_BATCH, Tile};
use super::dense::{CELLS_IN_MATRIX, Layer, OutputBucket, Trace};
use super::matrix::{Matrix, SIDE};
use super::model::Model;
use super::relations::{self, Gradients, Table};
use super::sample::{LOG_ODDS_PER_OUTPUT, sigmoid};
use super::sparse::{self, Lines, Slice};
use crate::cpu::{Block, Tier, prefetch};
use crate::nnue::weights::{OUTPUT_BUCKETS, RELATION_ROWS, Shape};
use crate::os::HugeSlice;

/// The most tiles in one task: few enough that a thread which loses its core holds up little.
const TASK_TILES: usize = 32;
/// The most tiles in a batch. The count is odd, so that slices do not fight over cache sets.
const MAX_TILES: usize = (size_of::<Gradients>() / size_of::<[Lines; 2]>()) | 1;
const _: () = assert!(MAX_BATCH / SIDE + OUTPUT_BUCKETS < MAX_TILES);
/// About one sample's gradient at an accumulator. A relation row that a batch uses so seldom takes
/// shorter steps, where plain Adam would chase the noise at full speed.
const RARE_GRADIENT: f32 = 0.003;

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

/// The stride of each kind of parameter in one step.
#[derive(Clone, Copy)]
pub struct Strides {
    /// For the first dense layer's weights.
    pub coarse: Stride,
    /// For a relation row's own step.
    pub relation: Stride,
    /// For the common step of a family of relation rows.
    pub family: Stride,
    /// For all the others.
    pub all: Stride,
}

impl Rates {
    /// The strides after `steps` others, for a batch of so many `samples`.
    pub fn strides(self, steps: u64, samples: usize) -> Strides {
        let (all, epsilon) =
            (Stride::new(self.all, self.decay, steps), RARE_GRADIENT / samples as f32);
        Strides {
            coarse: Stride::new(self.coarse, self.decay, steps),
            relation: all.damped(epsilon),
            family: Stride::new(self.all, 0.0, steps).damped(epsilon),
            all,
        }
    }
}

/// A model with the copies and buffers that training it needs.
pub struct Trainer<T> {
    tier: T,
    model: Model,
    rounded: HugeSlice<Block>,
    rounded_relations: HugeSlice<Table>,
    buckets: Vec<OutputBucket>,
    /// For each slice and tile, the accumulators, and later in a step their gradient.
    lines: HugeSlice<[Lines; 2]>,
}

/// A few tiles of one output bucket, with their part of each slice of the accumulators.
struct Task<'a> {
    bucket: &'a OutputBucket,
    tiles: &'a [Tile],
    lines: Vec<&'a mut [[Lines; 2]]>,
    products: Vec<Matrix>,
}

/// What one task found.
struct Outcome {
    bucket: usize,
    loss: f64,
    gradient: Vec<Matrix>,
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
        let mut rounded_relations = HugeSlice::<Table>::new(shape.relation_width / CELL)?;
        let cells = model.relations.chunks(relations::cells_in_slice());
        for (table, cells) in rounded_relations.iter_mut().zip(cells) {
            for (line, cell) in table.iter_mut().zip(&cells[..RELATION_ROWS]) {
                *line = relations::round(cell);
            }
        }
        let lines = HugeSlice::new(shape.slices() * MAX_TILES)?;
        Ok(Self {
            tier,
            buckets: round_buckets(shape, &model.dense),
            model,
            rounded,
            rounded_relations,
            lines,
        })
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

    /// For each pair of columns, the share of the accumulators in `batch` where its product is not zero.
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

    /// Works out the accumulators, and shares them out among tasks for the output buckets.
    fn accumulate<'a>(&'a mut self, batch: &'a Batch) -> Vec<Task<'a>> {
        let Self { tier, model, rounded, rounded_relations, buckets, lines } = self;
        let tier = *tier;
        let pieces = rounded.par_chunks(model.shape.lines_in_slice());
        let slices = pieces.zip(lines.par_chunks_mut(MAX_TILES)).enumerate();
        slices.with_max_len(1).for_each(|(slice, (pieces, lines))| {
            let relations = slice.checked_sub(model.shape.slices_without_relations());
            let relations = relations.map(|slice| &rounded_relations[slice]);
            tier.enter(
                #[inline(always)]
                || sparse::accumulate(tier, (pieces, relations), batch, cast_slice_mut(lines)),
            );
        });
        let mut slices: Vec<_> = lines.chunks_mut(MAX_TILES).collect();
        let task = |tiles: &'a [Tile]| Task {
            bucket: &buckets[tiles[0].bucket],
            tiles,
            lines: slices.iter_mut().filter_map(|rest| rest.split_off_mut(..tiles.len())).collect(),
            products: Vec::new(),
        };
        let by_bucket = batch.tiles.chunk_by(|a, b| a.bucket == b.bucket);
        by_bucket.flat_map(|tiles| tiles.chunks(TASK_TILES)).map(task).collect()
    }

    fn update(&mut self, batch: &Batch, outcomes: &[Outcome], rates: Rates) {
        let Self { tier, model, rounded, rounded_relations, buckets, lines } = self;
        let Model { shape, sparse, relations, dense, steps } = model;
        let (tier, strides) = (*tier, rates.strides(*steps, batch.samples));
        let pieces = zip(
            sparse.chunks_mut(shape.cells_in_slice()),
            rounded.chunks_mut(shape.lines_in_slice()),
        );
        let related =
            zip(relations.chunks_mut(relations::cells_in_slice()), rounded_relations.iter_mut());
        let related = (0..shape.slices_without_relations()).map(|_| None).chain(related.map(Some));
        let slices: Vec<_> = zip(zip(pieces, related), lines.chunks(MAX_TILES))
            .map(|(((cells, rounded), related), lines)| {
                let gradients = cast_slice(lines).first_chunk().expect("a slice has every slot");
                let related =
                    related.map(|(cells, rounded)| relations::Slice { cells, rounded, gradients });
                (Slice { cells, rounded, gradients }, related)
            })
            .collect();
        // Both kinds of row take their step while the slice's gradients are in the cache.
        let update_slice = |(pieces, relations): (Slice, Option<relations::Slice>)| {
            tier.enter(
                #[inline(always)]
                || pieces.update(tier, batch, strides.all),
            );
            if let Some(relations) = relations {
                tier.enter(
                    #[inline(always)]
                    || {
                        relations.update(
                            tier,
                            &batch.relation_uses,
                            strides.relation,
                            strides.family,
                        )
                    },
                );
            }
        };
        let update_dense = || {
            tier.enter(
                #[inline(always)]
                || update_buckets(shape, dense, outcomes, strides),
            );
            *buckets = round_buckets(shape, dense);
        };
        rayon::join(update_dense, || slices.into_par_iter().with_max_len(1).for_each(update_slice));
        *steps += 1;
    }
}

impl Task<'_> {
    fn forward<T: Tier>(&mut self, tier: T, tile: usize) -> Trace {
        self.products.resize(2 * self.lines.len(), Matrix::ZERO);
        tier.enter(
            #[inline(always)]
            || {
                for (input, products) in self.products.iter_mut().enumerate() {
                    sparse::activate(&self.lines[input / 2][tile][input % 2], products);
                }
                self.bucket.forward(tier, &self.products)
            },
        )
    }

    /// Takes each tile forward, and back as far as the accumulators. A sample has the weight `share`.
    #[inline(always)]
    fn train<T: Tier>(mut self, tier: T, share: f32, sparsity: f32) -> Outcome {
        let mut outcome = Outcome {
            bucket: self.tiles[0].bucket,
            loss: 0.0,
            gradient: self.bucket.no_gradient(),
        };
        let inputs = 2 * self.lines.len();
        let penalty = Matrix([[sparsity * share / (inputs * SIDE) as f32; SIDE]; SIDE]);
        for tile in 0..self.tiles.len() {
            let trace = self.forward(tier, tile);
            let (loss, gradients) = judge(&self.tiles[tile], &trace.outputs);
            outcome.loss += loss;
            let gradients = gradients.map(|gradient| gradient * share);
            let at_first = self.bucket.backward(
                tier,
                &self.products,
                &trace,
                &gradients,
                &mut outcome.gradient,
            );
            for input in 0..inputs {
                let (lines, side) = (&mut self.lines[input / 2], input % 2);
                if let Some(next) = lines.get(tile + 1) {
                    next[side].iter().for_each(prefetch);
                }
                let mut gradients = penalty;
                self.bucket.add_product_gradients(tier, &at_first, input, &mut gradients);
                sparse::activate_backward(&mut lines[tile][side], &gradients);
            }
        }
        outcome
    }
}

/// The summed loss of a tile, and its gradient at each output.
fn judge(tile: &Tile, outputs: &[f32; SIDE]) -> (f64, [f32; SIDE]) {
    let (mut loss, mut gradients) = (0.0, [0.0; SIDE]);
    for sample in 0..tile.samples {
        let expected = sigmoid(outputs[sample] * LOG_ODDS_PER_OUTPUT);
        let error = expected - tile.targets[sample];
        loss += f64::from(error * error);
        gradients[sample] = 2.0 * error * expected * (1.0 - expected) * LOG_ODDS_PER_OUTPUT;
    }
    (loss, gradients)
}

/// Steps each output bucket by its own gradient and by the sum of all, so that rare ones learn too.
#[inline(always)]
fn update_buckets(shape: &Shape, cells: &mut [Cell], outcomes: &[Outcome], strides: Strides) {
    let length = shape.cells_in_output_bucket();
    let mut gradients = vec![[0.0; CELL]; OUTPUT_BUCKETS * length];
    for outcome in outcomes {
        add(gradients[outcome.bucket * length..].as_flattened_mut(), cast_slice(&outcome.gradient));
    }
    let (cells, shared) = cells.split_at_mut(OUTPUT_BUCKETS * length);
    let layers = Layer::all(shape.width);
    for layer in layers {
        for index in layer.matrices().start * CELLS_IN_MATRIX..layer.end() * CELLS_IN_MATRIX {
            let coarse = layers[0].weights(0).contains(&(index / CELLS_IN_MATRIX));
            let stride = if coarse { strides.coarse } else { strides.all };
            let mut total = [0.0; CELL];
            for bucket in 0..OUTPUT_BUCKETS {
                add(&mut total, &gradients[bucket * length + index]);
            }
            shared[index].observe(&total);
            let common = shared[index].direction(stride);
            for bucket in 0..OUTPUT_BUCKETS {
                cells[bucket * length + index].observe(&gradients[bucket * length + index]);
                cells[bucket * length + index].descend(&common, stride, layer.limit);
            }
        }
    }
}

fn round_buckets(shape: &Shape, cells: &[Cell]) -> Vec<OutputBucket> {
    cells
        .chunks(shape.cells_in_output_bucket())
        .take(OUTPUT_BUCKETS)
        .map(|cells| OutputBucket::new(shape.width, cells))
        .collect()
}
