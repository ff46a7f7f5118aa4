//! Data by distillation: positions from the trees of very shallow games, labelled by the teacher.

use std::path::PathBuf;

use fastrand::Rng;

use super::openings::Openings;
use super::record::record;
use super::trees::{Explorer, Trees};
use super::{DataError, Source};
use crate::cpu::Tier;
use crate::train::fit::Record;
use crate::train::teacher::{Labeller, Teacher};

/// A record must hold a game's result. We call it a win if the label is at least this high.
const WINNING: i32 = 256;
/// The further a label is beyond this, the less often its position is kept.
const LOPSIDED: i32 = 1000;
/// Even the most lopsided positions are kept this often.
const LEAST_KEPT: f32 = 0.2;

/// How to make data with a teacher.
#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// The network that labels the positions: what Stockfish 19 or 15.1 writes on `export_net FILE`
    #[arg(long, value_name = "FILE")]
    teacher: PathBuf,
    #[command(flatten)]
    common: super::Options,
    #[command(flatten)]
    trees: Trees,
    /// The most random moves and trades to make in a position before it is labelled
    #[arg(long, default_value = "0", value_name = "CHANGES")]
    vary: u8,
}

/// Makes the data.
pub fn run(options: &Options) -> Result<(), DataError> {
    let teacher = Teacher::load(&options.teacher)
        .map_err(|cause| DataError::file(&options.teacher, cause))?;
    run_with(options, &teacher)
}

pub(super) fn run_with(options: &Options, teacher: &Teacher) -> Result<(), DataError> {
    super::run(&options.common, |network| {
        let explorer = Explorer::new(network, options.trees, options.vary)?;
        Ok(Distiller { explorer, labeller: Labeller::new(teacher) })
    })
}

struct Distiller<'a> {
    explorer: Explorer,
    labeller: Labeller<'a>,
}

impl Source for Distiller<'_> {
    fn play<T: Tier>(
        &mut self,
        tier: T,
        openings: &Openings,
        random: &mut Rng,
        records: &mut Vec<Record>,
    ) -> Result<u64, DataError> {
        let (games, sampled) = self.explorer.play(tier, openings, random)?;
        for (position, label) in sampled.iter().zip(self.labeller.label(tier, sampled)) {
            if random.f32() < (LOPSIDED as f32 / label as f32).powi(2).max(LEAST_KEPT) {
                let mover = position.side_to_move();
                let winner =
                    (label.abs() >= WINNING).then_some(if label > 0 { mover } else { !mover });
                records.push(record(position, label, winner));
            }
        }
        Ok(games)
    }
}
