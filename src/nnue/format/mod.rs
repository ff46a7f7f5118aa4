//! The network file.
//!
//! It has a header, a body, and the CRC-32 of both. A network without relation rows is stored in
//! version 1, and one with them in version 2, which is compressed. docs/network.md has the details.

#[cfg(test)]
mod stored;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "train", feature = "fuzz"))]
mod write;

use std::io::{self, Read};
use std::ops::{Range, RangeInclusive};
use std::path::Path;

use bytemuck::cast_slice_mut;
use ruzstd::decoding::StreamingDecoder;

use super::weights::{
    FIRST_OUTPUTS, MAX_WIDTH, OUTPUT_BUCKETS, RELATION_ROWS, SECOND_INPUTS, SECOND_OUTPUTS, Shape,
    WIDTH_STEP, Weights,
};

const MAGIC: &[u8; 8] = b"RokadeNN";
const VERSION: u32 = 2;
const OUTPUT_SIZES: [u16; 3] = [OUTPUT_BUCKETS as u16, FIRST_OUTPUTS as u16, SECOND_OUTPUTS as u16];
/// The magic, the version, the width, the output buckets' sizes, the king map, the body's length,
/// and the relation width, which version 1 lacks.
const MAX_HEADER_BYTES: usize = 8 + 4 + 2 + 6 + 32 + 4 + 2;
const CHECKSUM_BYTES: usize = 4;
const MAX_VARINT_BYTES: usize = 3;

/// Why a file cannot serve as a network.
#[derive(Debug, thiserror::Error)]
pub enum NetworkError {
    /// The system refused to read the file, or to give memory for it.
    #[error(transparent)]
    System(#[from] io::Error),
    /// The file is of some other kind.
    #[error("it is not a Rokade network")]
    Foreign,
    /// The file ends early.
    #[error("it is cut short")]
    Cut,
    /// A later release wrote the file.
    #[error("its format is version {0}, which needs a newer Rokade (this one reads {VERSION})")]
    Newer(u32),
    /// The layers have sizes that the engine cannot run.
    #[error(
        "its shape is not supported: the width must be a multiple of {WIDTH_STEP} up to \
         {MAX_WIDTH}, with at most 32 king buckets and {OUTPUT_BUCKETS} output buckets of \
         {FIRST_OUTPUTS} and {SECOND_OUTPUTS} neurons, and its relation rows must fit \
         that width"
    )]
    Shape,
    /// The weights are not as many as the shape needs.
    #[error("it is damaged: its length does not fit its shape")]
    Length,
    /// Some bytes have changed since the file was written.
    #[error("it is damaged: its checksum is wrong")]
    Checksum,
}

impl Weights {
    /// Reads a file, and never more of it than its shape can need.
    pub fn load(path: &Path) -> Result<Self, NetworkError> {
        let mut file = crate::io::open(path)?;
        let mut bytes = Vec::new();
        file.by_ref().take(MAX_HEADER_BYTES as u64).read_to_end(&mut bytes)?;
        let (_, body) = read_header(&bytes)?;
        // One byte more shows whether the file goes on past its end.
        file.take((body.len() + CHECKSUM_BYTES + 1) as u64).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    /// Decodes the contents of a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let (shape, body) = read_header(bytes)?;
        let (summed, rest) = bytes.split_at_checked(body.end).ok_or(NetworkError::Cut)?;
        let mut rest = Reader(rest);
        let checksum = u32::from_le_bytes(rest.take().ok_or(NetworkError::Cut)?);
        if checksum != crc32fast::hash(summed) {
            return Err(NetworkError::Checksum);
        }
        let mut weights = Self::zeroed(shape)?;
        let body = &summed[body];
        let read =
            if shape.relation_width > 0 { weights.decompress(body) } else { weights.read(body) };
        read.filter(|()| rest.0.is_empty()).map(|()| weights).ok_or(NetworkError::Length)
    }

    /// Takes in a body of version 2: a frame with the relation rows, and one with the rest.
    fn decompress(&mut self, mut body: &[u8]) -> Option<()> {
        let mut relations = StreamingDecoder::new(&mut body).ok()?;
        relations.read_exact(cast_slice_mut(&mut self.relation_rows)).ok()?;
        (relations.read(&mut [0]).ok()? == 0).then_some(())?;
        // One byte more shows whether the frame is too long.
        let most = *plain_body_bytes(&self.shape).end() + 1;
        let mut rest = Vec::with_capacity(most);
        StreamingDecoder::new(&mut body).ok()?.take(most as u64).read_to_end(&mut rest).ok()?;
        body.is_empty().then(|| self.read(&rest))?
    }

    /// Takes in a body of version 1.
    fn read(&mut self, body: &[u8]) -> Option<()> {
        let mut body = Reader(body);
        body.fill_varints(&mut self.piece_rows)?;
        body.fill(&mut self.biases, i16::from_le_bytes)?;
        for bucket in &mut self.output_buckets {
            body.fill(&mut bucket.first_weights, i8::from_le_bytes)?;
            body.fill(&mut bucket.first_biases, i32::from_le_bytes)?;
            body.fill(bucket.second_weights.as_flattened_mut(), i16::from_le_bytes)?;
            body.fill(&mut bucket.second_biases, i32::from_le_bytes)?;
            body.fill(&mut bucket.output_weights, i16::from_le_bytes)?;
            bucket.output_bias = i32::from_le_bytes(body.take()?);
        }
        body.0.is_empty().then_some(())
    }
}

/// The shape, and a place of the body that is possible for it.
fn read_header(bytes: &[u8]) -> Result<(Shape, Range<usize>), NetworkError> {
    use NetworkError::Cut;
    if bytes.iter().zip(MAGIC).any(|(found, wanted)| found != wanted) {
        return Err(NetworkError::Foreign);
    }
    let mut header = Reader(bytes.get(MAGIC.len()..).ok_or(Cut)?);
    let is_compressed = match header.take().map(u32::from_le_bytes).ok_or(Cut)? {
        0 => return Err(NetworkError::Foreign),
        1 => false,
        VERSION => true,
        newer => return Err(NetworkError::Newer(newer)),
    };
    let mut sizes = [0; 4];
    header.fill(&mut sizes, u16::from_le_bytes).ok_or(Cut)?;
    let [width, output_sizes @ ..] = sizes;
    let king_map = header.take().ok_or(Cut)?;
    let body_bytes = header.take().map(u32::from_le_bytes).ok_or(Cut)? as usize;
    let relation_width = if is_compressed { header.take().ok_or(Cut)? } else { [0; 2] };
    let relation_width = u16::from_le_bytes(relation_width).into();
    let shape = Shape { width: width.into(), king_map, relation_width };
    if output_sizes != OUTPUT_SIZES || !shape.is_supported() || is_compressed && relation_width == 0
    {
        return Err(NetworkError::Shape);
    }
    let mut possible = plain_body_bytes(&shape);
    if is_compressed {
        let frames = [RELATION_ROWS * relation_width, *possible.end()];
        // Bytes that do not compress grow a little in a frame.
        possible = 0..=frames.map(|bytes| bytes + bytes / 256 + 64).iter().sum();
    }
    if !possible.contains(&body_bytes) {
        return Err(NetworkError::Length);
    }
    let start = bytes.len() - header.0.len();
    Ok((shape, start..start + body_bytes))
}

/// The lengths that a body of version 1 can have.
fn plain_body_bytes(shape: &Shape) -> RangeInclusive<usize> {
    let first = FIRST_OUTPUTS * (shape.width + 4);
    let second = SECOND_OUTPUTS * (2 * SECOND_INPUTS + 4);
    let output = 2 * SECOND_OUTPUTS + 4;
    let fixed = 2 * shape.width + OUTPUT_BUCKETS * (first + second + output);
    let varints = shape.piece_rows() * shape.width;
    fixed + varints..=fixed + MAX_VARINT_BYTES * varints
}

/// The bytes that are still unread. Each method gives `None` if they run out.
pub struct Reader<'a>(pub &'a [u8]);

impl Reader<'_> {
    /// The next `N` bytes.
    pub fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (taken, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*taken)
    }

    /// Decodes one number into each place of `numbers`.
    pub fn fill<T, const N: usize>(
        &mut self,
        numbers: &mut [T],
        decode: impl Fn([u8; N]) -> T,
    ) -> Option<()> {
        let taken = self.0.split_off(..N * numbers.len())?;
        for (number, &bytes) in numbers.iter_mut().zip(taken.as_chunks().0) {
            *number = decode(bytes);
        }
        Some(())
    }

    fn fill_varints(&mut self, numbers: &mut [i16]) -> Option<()> {
        let mut bytes = self.0.iter();
        for number in numbers {
            let mut zigzag = u16::from(*bytes.next()?);
            if zigzag >= 0x80 {
                zigzag = zigzag & 0x7f | u16::from(*bytes.next()?) << 7;
                if zigzag >= 0x4000 {
                    zigzag = zigzag & 0x3fff | u16::from(*bytes.next()?) << 14;
                }
            }
            *number = (zigzag >> 1).cast_signed() ^ -(zigzag & 1).cast_signed();
        }
        self.0 = bytes.as_slice();
        Some(())
    }
}
