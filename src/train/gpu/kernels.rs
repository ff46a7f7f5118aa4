//! The kernels' source, with the constants that it takes from Rust, and its machine code.

use std::fs;
use std::path::{Path, PathBuf};

use super::cuda::{self, BLOCK, Card, Device};
use super::{GpuError, batch, features, gather, optimiser, student};
use crate::nnue::scales::ACTIVATION;
use crate::nnue::weights::{
    FIRST_OUTPUTS, OUTPUT_BUCKETS, RELATION_ROWS, ROWS_PER_BUCKET, output_bucket,
};
use crate::train::data::DataError;
use crate::train::data::trade::FEWEST_PIECES;
use crate::train::fit::{FitError, MAX_PIECES, adam, dense, relations, sample, sparse};
use crate::train::teacher::{OUTPUT_SCALE, stockfish19};

const FILES: [&str; 8] = [
    include_str!("kernels/common.cu"),
    include_str!("kernels/vary.cu"),
    include_str!("kernels/arrange.cu"),
    include_str!("kernels/forward.cu"),
    include_str!("kernels/teacher.cu"),
    include_str!("kernels/dense.cu"),
    include_str!("kernels/gather.cu"),
    include_str!("kernels/adam.cu"),
];

const INTEGERS: &[(&str, usize)] = &[
    ("BLOCK", BLOCK),
    ("CEILING", ACTIVATION.ceiling as usize),
    ("CELL", adam::CELL),
    ("CHUNK", gather::CHUNK),
    ("FEATURES", features::FEATURES),
    ("FEWEST_PIECES", FEWEST_PIECES as usize),
    ("FIRST_OUTPUTS", FIRST_OUTPUTS),
    ("FIRST_RUN", student::FIRST_RUN),
    ("GROUP_BINS", batch::GROUP_BINS),
    ("HEAD_FLOATS", optimiser::HEAD_FLOATS),
    ("HEAD_RUN", student::HEAD_RUN),
    ("LABEL_DENOMINATOR", stockfish19::LABEL_FACTOR.1 as usize),
    ("LABEL_NUMERATOR", stockfish19::LABEL_FACTOR.0 as usize),
    ("MAX_PIECES", MAX_PIECES),
    ("MAX_RELATIONS", batch::MAX_RELATIONS),
    ("OUTPUT_BUCKETS", OUTPUT_BUCKETS),
    ("OWN_KING", sample::OWN_KING.start),
    ("PRODUCT_ROUNDING", ACTIVATION.rounding as usize),
    ("PRODUCT_SHIFT", ACTIVATION.shift as usize),
    ("RELATION_ROWS", RELATION_ROWS),
    ("ROUNDED_ROWS", optimiser::ROUNDED_ROWS),
    ("ROWS_PER_BUCKET", ROWS_PER_BUCKET),
    ("SEGMENT_ROWS", gather::SEGMENT_ROWS),
    ("TEACHER_SCALE", OUTPUT_SCALE as usize),
    ("TRACE_FLOATS", student::TRACE_FLOATS),
];

const FLOATS: &[(&str, f32)] = &[
    ("FIRST_SCALE", dense::FIRST_SCALE),
    ("LOG_ODDS_PER_OUTPUT", sample::LOG_ODDS_PER_OUTPUT),
    ("MEAN_MEMORY", adam::MEAN_MEMORY),
    ("MOMENT_FLOOR", adam::FLOOR),
    ("PIECE_LIMIT", sparse::LIMIT),
    ("PRODUCT_SCALE", sparse::PRODUCT_SCALE),
    ("RELATION_LIMIT", relations::LIMIT),
    ("ROW_SCALE", sparse::SCALE),
    ("SCORE_SCALE", sample::SCORE_SCALE),
    ("SQUARE_MEMORY", adam::SQUARE_MEMORY),
];

/// Which GPU to compile for.
#[derive(clap::Args)]
pub struct Options {
    /// The file to create, for `gpu --kernels`
    file: PathBuf,
    /// The GPU's compute capability without its point: 80 for an A100, 90 for an H100
    #[arg(long, default_value = "90", value_name = "NUMBER")]
    architecture: u32,
}

/// All the kernels as one text.
pub fn source() -> String {
    let integers =
        INTEGERS.iter().map(|(name, value)| format!("constexpr int {name} = {value};\n"));
    let floats =
        FLOATS.iter().map(|(name, value)| format!("constexpr float {name} = {value:e}f;\n"));
    let buckets = Vec::from_iter((0..=MAX_PIECES).map(|pieces| output_bucket(pieces).to_string()));
    let buckets =
        format!("__device__ const unsigned char OUTPUT_BUCKET[] = {{{}}};\n", buckets.join(", "));
    integers.chain(floats).chain([buckets]).chain(FILES.map(String::from)).collect()
}

/// What ends a file of kernels. It covers the source too, so another release refuses the file.
fn checksum(image: &[u8]) -> [u8; 4] {
    crc32fast::hash(&[source().as_bytes(), image].concat()).to_le_bytes()
}

/// Writes the machine code to a file. This needs NVRTC, and no GPU.
pub fn write(options: &Options) -> Result<(), GpuError> {
    let Options { file, architecture } = options;
    let image = cuda::compile(&source(), *architecture)?;
    crate::io::replace(file, &[&image, &checksum(&image)])
        .map_err(|cause| FitError::Write(file.clone(), cause).into())
}

/// Gives `card` the kernels in `file`, or else compiles them for it.
pub fn load(card: &Card, file: Option<&Path>) -> Result<Device, GpuError> {
    let Some(file) = file else { return card.load(&cuda::compile(&source(), card.architecture)?) };
    let bytes = fs::read(file).map_err(|cause| DataError::file(file, cause))?;
    let whole = bytes.split_last_chunk().filter(|&(image, &sum)| checksum(image) == sum);
    let cause = "it is damaged, or `rokade-train kernels` of this release did not write it";
    card.load(whole.ok_or_else(|| DataError::file(file, cause))?.0)
}
