//! Reading the file that Stockfish 15.1's `export_net` writes.

use std::array::from_fn;
use std::io::Read;
use std::path::Path;

use bytemuck::{cast, cast_slice_mut};

use super::{HIDDEN, Head, ROW_BLOCKS, ROWS, Teacher, WIDTH};
use crate::cpu::{Block, HugeSlice};
use crate::nnue::NetworkError;
use crate::nnue::format::Reader;
use crate::nnue::sparse::SparseLayer;
use crate::nnue::weights::{FIRST_OUTPUTS, HEADS};

/// The format's version, and the hash of the layers' sizes.
pub(super) const SIGNATURE: [u32; 2] = [0x7AF3_2F20, 0x1C10_2EF2];
/// Well above the 47 MB of a real file.
const MAX_BYTES: u64 = 64 << 20;

/// Why a file cannot serve as the teacher.
#[derive(Debug, thiserror::Error)]
pub enum TeacherError {
    /// A fault that any network's file can have.
    #[error(transparent)]
    File(#[from] NetworkError),
    /// The file is of another kind, or from another release of Stockfish.
    #[error("it is not a network of Stockfish 15.1, which writes one if told `export_net FILE`")]
    Foreign,
}

impl Teacher {
    /// The teacher in the file at `path`.
    pub fn load(path: &Path) -> Result<Self, TeacherError> {
        let mut bytes = Vec::new();
        crate::io::open(path)
            .and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes))
            .map_err(NetworkError::from)?;
        Self::from_bytes(&bytes)
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Self, TeacherError> {
        let signature = SIGNATURE.map(u32::to_le_bytes);
        let rest = bytes.strip_prefix(signature.as_flattened()).ok_or(TeacherError::Foreign)?;
        let mut teacher = Self {
            biases: [Block::ZERO; ROW_BLOCKS],
            rows: HugeSlice::new(ROWS * ROW_BLOCKS).map_err(NetworkError::from)?,
            material: HugeSlice::new(ROWS).map_err(NetworkError::from)?,
            heads: Vec::new(),
        };
        let mut reader = Reader(rest);
        teacher.read(&mut reader).ok_or(NetworkError::Cut)?;
        if reader.0.is_empty() { Ok(teacher) } else { Err(NetworkError::Length.into()) }
    }

    fn read(&mut self, reader: &mut Reader) -> Option<()> {
        let description_bytes = u32::from_le_bytes(reader.take()?);
        let _description = reader.0.split_off(..description_bytes as usize)?;
        let _hash = reader.take::<4>()?;
        reader.fill(cast_slice_mut(&mut self.biases), i16::from_le_bytes)?;
        reader.fill(cast_slice_mut(&mut self.rows), i16::from_le_bytes)?;
        reader.fill(self.material.as_flattened_mut(), i32::from_le_bytes)?;
        self.heads = (0..HEADS).map(|_| read_head(reader)).collect::<Option<_>>()?;
        Some(())
    }
}

fn read_head(reader: &mut Reader) -> Option<Head> {
    let _hash = reader.take::<4>()?;
    let (first_biases, first) = read_layer::<FIRST_OUTPUTS, WIDTH>(reader)?;
    let (second_biases, second) = read_layer::<HIDDEN, HIDDEN>(reader)?;
    let ([output_bias], [output_weights]) = read_layer::<1, HIDDEN>(reader)?;
    Some(Head {
        first: SparseLayer::new(first.as_flattened(), first_biases),
        second_weights: from_fn(|group| cast(second.map(|row| row.as_chunks::<4>().0[group]))),
        second_biases: cast(second_biases),
        output_weights,
        output_bias,
    })
}

fn read_layer<const OUTPUTS: usize, const INPUTS: usize>(
    reader: &mut Reader,
) -> Option<([i32; OUTPUTS], [[i8; INPUTS]; OUTPUTS])> {
    let (mut biases, mut weights) = ([0; OUTPUTS], [[0; INPUTS]; OUTPUTS]);
    reader.fill(&mut biases, i32::from_le_bytes)?;
    reader.fill(weights.as_flattened_mut(), i8::from_le_bytes)?;
    Some((biases, weights))
}
