//! `coarsen`: makes a network's file smaller, by rounding the relation rows that few positions use.
//!
//! A row adds noise by its use times the square of its step, and each doubling of the step saves a
//! bit for each weight. So the step doubles whenever the use falls to a quarter.

use std::io::{self, Write};
use std::iter::zip;
use std::path::PathBuf;

use super::FitError;
use super::options::share;
use super::sample::{Record, Sample};
use super::shards::Shards;
use crate::nnue::relations::{RelationIndex, Relations};
use crate::nnue::weights::{RELATION_ROWS, Shape, Weights};

/// About so many positions are counted, at most.
const COUNTED: usize = 1 << 22;
/// The coarsest rows are multiples of this.
const GREATEST_STEP: i8 = 16;

/// Which network to round, and by what data.
#[derive(clap::Args)]
pub struct Options {
    /// Data files, or folders of `train-*.bin`, in which to count the uses of each row
    #[arg(required = true)]
    pub data: Vec<PathBuf>,
    /// The network to round
    #[arg(long, value_name = "NETWORK")]
    pub from: PathBuf,
    /// The file to create
    #[arg(long, short, value_name = "FILE")]
    pub output: PathBuf,
    /// Rows that a smaller share of the positions use are rounded; a larger share saves more
    #[arg(long, default_value = "0.0003", value_name = "SHARE", value_parser = share)]
    pub rare: f32,
}

/// Writes the rounded network.
pub fn run(options: &Options) -> Result<(), FitError> {
    let Options { data, from, output, rare } = options;
    let mut shards = Shards::open(data.clone(), "train", 1)?;
    if output.exists() {
        return Err(FitError::Write(output.clone(), io::ErrorKind::AlreadyExists.into()));
    }
    let mut weights =
        Weights::load(from).map_err(|cause| FitError::Network(from.clone(), cause))?;
    let records = shards.draw(0, COUNTED);
    for complaint in shards.take_complaints() {
        let _ = writeln!(io::stderr(), "{complaint}");
    }
    if records.is_empty() {
        return Err(FitError::NoData);
    }
    let width = weights.shape.relation_width.max(1);
    for (uses, row) in zip(uses(&records, &weights.shape), weights.relation_rows.chunks_mut(width))
    {
        round(row, step(uses as f32 / records.len() as f32, *rare));
    }
    let written = weights.to_bytes().and_then(|bytes| crate::io::replace(output, &[&bytes]));
    written.map_err(|cause| FitError::Write(output.clone(), cause))
}

/// How often the two sides of `records` use each relation row.
fn uses(records: &[Record], shape: &Shape) -> Vec<u32> {
    let (mut uses, mut relations) = (vec![0; RELATION_ROWS], Relations::new());
    let index = RelationIndex::get();
    for record in records {
        let sample = Sample::new(record, shape);
        relations.clear();
        sample.board().0.all_relations(&mut relations);
        for side in sample.perspectives {
            for &relation in &relations {
                uses[usize::from(index.row(side.orientation, relation))] += 1;
            }
        }
    }
    uses
}

/// The step of a row that a `share` of the positions use.
fn step(mut share: f32, rare: f32) -> i8 {
    let mut step = 1;
    while share < rare && step < GREATEST_STEP {
        (step, share) = (2 * step, 4.0 * share);
    }
    step
}

fn round(row: &mut [i8], step: i8) {
    let most = i8::MAX / step;
    for weight in row {
        // Ties are common here, and must not all go the same way.
        let steps = (f32::from(*weight) / f32::from(step)).round_ties_even() as i8;
        *weight = steps.clamp(-most, most) * step;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_step_doubles_as_the_use_falls_to_a_quarter() {
        let steps = [0.5, 0.01, 0.009, 0.002, 0.0005, 0.0].map(|share| step(share, 0.01));
        assert_eq!(steps, [1, 1, 2, 4, 8, 16]);
    }

    #[test]
    fn weights_go_to_the_nearest_multiple_that_fits() {
        let mut row = [-127, -6, -2, 1, 2, 3, 6, 127];
        round(&mut row, 4);
        assert_eq!(row, [-124, -8, 0, 0, 0, 4, 8, 124]);
    }
}
