//! The checkpoint file: all that a run needs to go on.
//!
//! A header, the loss curve, the model's cells, and the CRC-32 of them all, in the machine's byte
//! order: where that differs, the magic number does not match.

use std::num::NonZero;
use std::path::Path;
use std::{fs, io};

use bytemuck::{
    Pod, Zeroable, bytes_of, cast_slice, cast_slice_mut, pod_collect_to_vec, pod_read_unaligned,
};

use super::curve::Point;
use super::model::Model;
use crate::io::replace;
use crate::nnue::Shape;

const MAGIC: u64 = u64::from_le_bytes(*b"RokadeCP");
/// Version 1 has no relation rows. Version 2 has their width after the header, as a `u64`, and
/// their cells after all others.
const VERSION: u32 = 2;

/// Why a checkpoint cannot be resumed.
#[derive(Debug, thiserror::Error)]
pub enum CheckpointError {
    /// The system refused to read the file, or to give memory for it.
    #[error("it cannot be loaded: {0}")]
    System(#[from] io::Error),
    /// The file is of some other kind.
    #[error("it is not a Rokade checkpoint")]
    Foreign,
    /// Another release wrote the file.
    #[error("its format is version {0}, and this trainer reads versions up to {VERSION}")]
    Version(u32),
    /// The file has changed since it was written.
    #[error("it is cut or damaged")]
    Damaged,
}

/// How far a run has come.
#[derive(Default)]
pub struct History {
    /// How many positions have been trained on.
    pub positions: u64,
    /// How long that took.
    pub seconds: f64,
    /// The losses on the way.
    pub curve: Vec<Point>,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: u64,
    version: u32,
    width: u32,
    king_map: [u8; 32],
    steps: u64,
    positions: u64,
    seconds: f64,
    points: u64,
}

/// Writes a checkpoint atomically.
pub fn save(path: &Path, model: &Model, history: &History) -> io::Result<()> {
    let relation_width = NonZero::new(model.shape.relation_width as u64);
    let header = Header {
        magic: MAGIC,
        version: if relation_width.is_some() { VERSION } else { 1 },
        width: model.shape.width as u32,
        king_map: model.shape.king_map,
        steps: model.steps,
        positions: history.positions,
        seconds: history.seconds,
        points: history.curve.len() as u64,
    };
    let parts = [
        bytes_of(&header),
        cast_slice(relation_width.as_slice()),
        cast_slice(&history.curve),
        cast_slice(&model.sparse),
        cast_slice(&model.dense),
        cast_slice(&model.relations),
    ];
    let mut hasher = crc32fast::Hasher::new();
    parts.iter().for_each(|part| hasher.update(part));
    replace(path, &[&parts[..], &[&hasher.finalize().to_ne_bytes()]].concat())
}

/// Reads a checkpoint.
pub fn load(path: &Path) -> Result<(Model, History), CheckpointError> {
    decode(&fs::read(path)?)
}

/// Decodes the contents of a checkpoint.
pub fn decode(bytes: &[u8]) -> Result<(Model, History), CheckpointError> {
    use CheckpointError::{Damaged, Foreign, Version};
    if bytes.iter().zip(MAGIC.to_ne_bytes()).any(|(&found, wanted)| found != wanted) {
        return Err(Foreign);
    }
    let (summed, checksum) = bytes.split_last_chunk().ok_or(Damaged)?;
    let (header, mut body) = summed.split_at_checked(size_of::<Header>()).ok_or(Damaged)?;
    let header: Header = pod_read_unaligned(header);
    if !(1..=VERSION).contains(&header.version) {
        return Err(Version(header.version));
    }
    let mut shape =
        Shape { width: header.width as usize, king_map: header.king_map, relation_width: 0 };
    if header.version > 1 {
        let relation_width = body.split_off(..size_of::<u64>()).ok_or(Damaged)?;
        shape.relation_width = pod_read_unaligned::<u64>(relation_width) as usize;
    }
    if crc32fast::hash(summed).to_ne_bytes() != *checksum || !shape.is_supported() {
        return Err(Damaged);
    }
    let mut model = Model { steps: header.steps, ..Model::zeroed(shape)? };
    let curve_bytes = (header.points as usize).saturating_mul(size_of::<Point>());
    let (curve, mut cells) = body.split_at_checked(curve_bytes).ok_or(Damaged)?;
    for part in [&mut model.sparse, &mut model.dense, &mut model.relations] {
        let part: &mut [u8] = cast_slice_mut(part);
        part.copy_from_slice(cells.split_off(..part.len()).ok_or(Damaged)?);
    }
    let curve = pod_collect_to_vec(curve);
    Ok((model, History { positions: header.positions, seconds: header.seconds, curve }))
}
