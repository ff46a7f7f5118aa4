//! Reading the file that Stockfish's `export_net` writes.

use std::io::{self, Read};
use std::path::Path;

use bytemuck::{Pod, Zeroable};

use super::labeller::slice;
use super::{OutputBuckets, PIECE_ROWS, TILES, Teacher, stockfish15, stockfish19};
use crate::nnue::NetworkError;
use crate::nnue::format::Reader;
use crate::nnue::weights::RELATION_ROWS;
use crate::os::HugeSlice;

/// Well above the 99 MB of the larger network.
const MAX_BYTES: u64 = 160 << 20;

/// Why a file cannot serve as the teacher.
#[derive(Debug, thiserror::Error)]
pub enum TeacherError {
    /// A fault that any network's file can have.
    #[error(transparent)]
    File(#[from] NetworkError),
    /// The file is of another kind, or from another release of Stockfish.
    #[error(
        "it is not a network of Stockfish 15.1 or 19, which write one if told `export_net FILE`"
    )]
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

    /// Decodes the contents of a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, TeacherError> {
        let (mut reader, mut signature) = (Reader(bytes), [0; 2]);
        reader.fill(&mut signature, u32::from_le_bytes).ok_or(TeacherError::Foreign)?;
        let (relation_rows, read): (_, fn(&mut Self, &mut Reader) -> _) = match signature {
            stockfish15::SIGNATURE => (0, stockfish15::read),
            stockfish19::SIGNATURE => (RELATION_ROWS, stockfish19::read),
            _ => return Err(TeacherError::Foreign),
        };
        let mut teacher = Self::zeroed(relation_rows).map_err(NetworkError::from)?;
        skip_description(&mut reader)
            .and_then(|()| read(&mut teacher, &mut reader))
            .ok_or(NetworkError::Cut)?;
        if !reader.0.is_empty() {
            return Err(NetworkError::Length.into());
        }
        slice(&{ teacher.biases }, &mut teacher.biases);
        teacher.piece_rows = sliced(&teacher.piece_rows)?;
        teacher.relation_rows = sliced(&teacher.relation_rows)?;
        Ok(teacher)
    }

    /// A teacher with no output buckets yet, in which every number is zero.
    fn zeroed(relation_rows: usize) -> io::Result<Self> {
        Ok(Self {
            biases: Zeroable::zeroed(),
            piece_rows: HugeSlice::new(PIECE_ROWS * TILES)?,
            piece_material: HugeSlice::new(PIECE_ROWS)?,
            relation_rows: HugeSlice::new(relation_rows * TILES)?,
            relation_material: HugeSlice::new(relation_rows)?,
            output_buckets: OutputBuckets::Stockfish15(Vec::new()),
        })
    }
}

fn sliced<B: Pod>(rows: &[[B; 4]]) -> Result<HugeSlice<[B; 4]>, NetworkError> {
    let mut slices = HugeSlice::new(rows.len())?;
    slice(rows, &mut slices);
    Ok(slices)
}

/// Passes over a text about the network, and over the hash that follows it.
fn skip_description(reader: &mut Reader) -> Option<()> {
    let length = u32::from_le_bytes(reader.take()?);
    reader.0.split_off(..length as usize)?;
    reader.take::<4>().map(drop)
}
