//! The command line of `fit`, and the schedule that it sets.

use std::num::NonZero;
use std::path::PathBuf;

use super::FitError;
use super::batch::MAX_BATCH;
use super::checkpoint::History;
use super::trainer::Rates;
use crate::nnue::weights::{MAX_WIDTH, Shape, WIDTH_STEP};

const DEFAULT_WIDTH: usize = 512;
/// The warm-up ends after so many steps, or at this share of the run if that is sooner.
const WARM_UP: (f64, f64) = (200.0, 0.05);
/// The last learning rate's share of the first.
const FINAL_RATE: f64 = 0.01;
/// From this share of the run the 8-bit weights stand still, and the rest adapts to their rounding.
const FREEZE: f64 = 0.95;

/// What `fit` trains on, and how.
#[derive(clap::Args, Clone)]
pub struct Options {
    /// Data files, or folders of `train-*.bin` and `held-out-*.bin`; files may be added during the run
    #[arg(required = true)]
    pub data: Vec<PathBuf>,
    /// A further file of positions to measure the loss on, and not to train on
    #[arg(long, value_name = "FILE")]
    pub held_out: Vec<PathBuf>,
    /// The game result's share of the target; the rest is the score
    #[arg(long, default_value = "0", value_parser = share)]
    pub result_weight: f32,
    /// Positions in each step
    #[arg(long, default_value = "16384", value_parser = clap::value_parser!(u16).range(128..=MAX_BATCH as i64))]
    pub batch: u16,
    /// The network, the schedule and the output.
    #[command(flatten)]
    pub plan: Plan,
}

/// The network, the schedule and the output of a run, on the processor or on a GPU.
#[derive(clap::Args, Clone)]
pub struct Plan {
    /// The folder for checkpoint.bin, network.nnue and loss.svg; a run found there is resumed
    #[arg(long, short, value_name = "FOLDER")]
    pub output: PathBuf,
    /// How many positions to train on in all, repeats included; takes k, M and G
    #[arg(long, value_parser = count, required_unless_present = "minutes")]
    pub positions: Option<u64>,
    /// How long to train in all; with --positions, the nearer end counts
    #[arg(long, value_parser = positive)]
    pub minutes: Option<f64>,
    /// Start from this network, not from random weights; it may be wider, or have other king buckets or relation rows
    #[arg(long, value_name = "NETWORK")]
    pub from: Option<PathBuf>,
    /// The first layer's width for each side [default: 512]
    #[arg(long, value_parser = width)]
    pub width: Option<usize>,
    /// The king's bucket on a1 to d1, a2 to d2 and so on; the last number holds for the rest
    /// [default: 0,1,2,3,4,4,5,5,6,6,6,6,6,6,6,6,7]
    #[arg(long, value_name = "LIST", value_parser = king_map)]
    pub king_buckets: Option<[u8; 32]>,
    /// The width of the rows for threats and pawn pairs: 0 for none, the network's width, or a
    /// smaller multiple of 256 if that width is one too [default: 0]
    #[arg(long, value_name = "WIDTH")]
    pub relation_width: Option<usize>,
    /// The highest learning rate, from which it falls to a hundredth
    #[arg(long, default_value = "0.002", value_parser = share)]
    pub learning_rate: f32,
    /// How fast weights shrink, for each unit of the learning rate
    #[arg(long, default_value = "0.01", value_parser = share)]
    pub weight_decay: f32,
    /// The cost of the first layer's mean output: more zeros make the engine faster
    #[arg(long, default_value = "0.005", value_parser = share)]
    pub sparsity: f32,
    /// Threads to work on [default: one for each core]
    #[arg(long)]
    pub threads: Option<NonZero<usize>>,
    /// Seeds the first weights and the order of the data
    #[arg(long, default_value = "1")]
    pub seed: u64,
    /// Print only what goes wrong
    #[arg(long, short)]
    pub quiet: bool,
}

impl Plan {
    /// The shape that the options ask for, taking what they leave open from `found`.
    pub fn shape(&self, found: Option<Shape>) -> Result<Shape, FitError> {
        let found = found.unwrap_or(Shape {
            width: DEFAULT_WIDTH,
            king_map: Shape::DEFAULT_KING_MAP,
            relation_width: 0,
        });
        let shape = Shape {
            width: self.width.unwrap_or(found.width),
            king_map: self.king_buckets.unwrap_or(found.king_map),
            relation_width: self.relation_width.unwrap_or(found.relation_width),
        };
        if shape.is_supported() { Ok(shape) } else { Err(FitError::RelationWidth(shape)) }
    }

    /// The share of the run that is done.
    pub fn progress(&self, history: &History) -> f64 {
        let by_count = self.positions.map_or(0.0, |total| history.positions as f64 / total as f64);
        let by_time = self.minutes.map_or(0.0, |minutes| history.seconds / 60.0 / minutes);
        by_count.max(by_time).min(1.0)
    }

    /// The rates of the step after `steps` others.
    pub fn rates(&self, steps: u64, progress: f64) -> Rates {
        let warmth = ((steps + 1) as f64 / WARM_UP.0).max(progress / WARM_UP.1).min(1.0);
        let all = self.learning_rate * (warmth * (1.0 - (1.0 - FINAL_RATE) * progress)) as f32;
        Rates {
            all,
            coarse: if progress < FREEZE { all } else { 0.0 },
            sparsity: self.sparsity,
            decay: self.weight_decay,
        }
    }
}

fn positive(text: &str) -> Result<f64, &'static str> {
    let number =
        text.trim().parse().ok().filter(|number: &f64| number.is_finite() && *number > 0.0);
    number.ok_or("expected a number above zero")
}

/// Reads a number from 0 to 1.
pub fn share(text: &str) -> Result<f32, &'static str> {
    let number = text.trim().parse().ok().filter(|number| (0.0..=1.0).contains(number));
    number.ok_or("expected a number from 0 to 1")
}

/// Reads a count above zero, which may end in k, M or G.
pub fn count(text: &str) -> Result<u64, &'static str> {
    let text = text.trim().to_ascii_lowercase().replace('_', "");
    let units = [('k', 1e3), ('m', 1e6), ('g', 1e9), ('b', 1e9)];
    let scaled = units.iter().find_map(|&(suffix, unit)| Some((text.strip_suffix(suffix)?, unit)));
    let (number, unit) = scaled.unwrap_or((&text, 1.0));
    let number = positive(number).or(Err("expected a count such as 500000, 20M or 1.5G"))?;
    Ok((number * unit).round().max(1.0) as u64)
}

fn width(text: &str) -> Result<usize, String> {
    let supported =
        |&width: &usize| Shape { width, king_map: [0; 32], relation_width: 0 }.is_supported();
    let width = text.trim().parse().ok().filter(supported);
    width.ok_or(format!("expected a multiple of {WIDTH_STEP} up to {MAX_WIDTH}"))
}

fn king_map(text: &str) -> Result<[u8; 32], &'static str> {
    let words = text.split([',', ' ']).filter(|word| !word.is_empty());
    let buckets: Option<Vec<u8>> =
        words.map(|word| word.parse().ok().filter(|&bucket| bucket < 32)).collect();
    let buckets = buckets.filter(|buckets| (1..=32).contains(&buckets.len()));
    let buckets = buckets.ok_or("expected up to 32 numbers from 0 to 31")?;
    Ok(std::array::from_fn(|square| buckets[square.min(buckets.len() - 1)]))
}
