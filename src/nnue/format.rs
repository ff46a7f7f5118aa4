//! The network file.
//!
//! A header, a body, and the CRC-32 of both. Numbers are little-endian, except that the rows are
//! zigzag varints: most are small, and take one byte.

use std::io::{self, Read};
use std::path::Path;

use super::weights::{
    FIRST_OUTPUTS, HEADS, MAX_WIDTH, SECOND_INPUTS, SECOND_OUTPUTS, Shape, WIDTH_STEP, Weights,
};

const MAGIC: &[u8; 8] = b"RokadeNN";
const VERSION: u32 = 1;
const HEAD_SIZES: [u16; 3] = [HEADS as u16, FIRST_OUTPUTS as u16, SECOND_OUTPUTS as u16];
/// The magic, the version, the width, the head sizes, the king map and the body's length.
const HEADER_BYTES: usize = 8 + 4 + 2 + 6 + 32 + 4;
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
         {MAX_WIDTH}, with at most 32 king buckets and {HEADS} heads of \
         {FIRST_OUTPUTS} and {SECOND_OUTPUTS} neurons"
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
        file.by_ref().take(HEADER_BYTES as u64).read_to_end(&mut bytes)?;
        let (_, body_bytes) = read_header(&bytes)?;
        // One byte more shows whether the file goes on past its end.
        file.take((body_bytes + CHECKSUM_BYTES + 1) as u64).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    /// Decodes the contents of a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let (shape, body_bytes) = read_header(bytes)?;
        let (summed, rest) =
            bytes.split_at_checked(HEADER_BYTES + body_bytes).ok_or(NetworkError::Cut)?;
        let mut rest = Reader(rest);
        let checksum = u32::from_le_bytes(rest.take().ok_or(NetworkError::Cut)?);
        if checksum != crc32fast::hash(summed) {
            return Err(NetworkError::Checksum);
        }
        let mut body = Reader(&summed[HEADER_BYTES..]);
        let weights = body.weights(shape);
        weights.filter(|_| body.0.is_empty() && rest.0.is_empty()).ok_or(NetworkError::Length)
    }

    /// Encodes the contents of a file.
    #[cfg(any(test, feature = "train", feature = "fuzz"))]
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = Vec::with_capacity(self.rows.len());
        for &weight in &self.rows {
            write_varint(&mut body, weight);
        }
        body.extend(self.biases.iter().flat_map(|bias| bias.to_le_bytes()));
        for head in &self.heads {
            write_head(&mut body, head);
        }
        let mut bytes = MAGIC.to_vec();
        bytes.extend(VERSION.to_le_bytes());
        bytes.extend((self.shape.width as u16).to_le_bytes());
        bytes.extend(HEAD_SIZES.iter().flat_map(|size| size.to_le_bytes()));
        bytes.extend(self.shape.king_map);
        bytes.extend((body.len() as u32).to_le_bytes());
        bytes.extend(body);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

/// The shape, and a length of the body that is possible for it.
fn read_header(bytes: &[u8]) -> Result<(Shape, usize), NetworkError> {
    if bytes.iter().zip(MAGIC).any(|(found, wanted)| found != wanted) {
        return Err(NetworkError::Foreign);
    }
    let mut header = Reader(bytes.get(MAGIC.len()..).ok_or(NetworkError::Cut)?);
    match header.take().map(u32::from_le_bytes).ok_or(NetworkError::Cut)? {
        0 => return Err(NetworkError::Foreign),
        VERSION => {}
        newer => return Err(NetworkError::Newer(newer)),
    }
    let mut sizes = [0; 4];
    header.fill(&mut sizes, u16::from_le_bytes).ok_or(NetworkError::Cut)?;
    let [width, head_sizes @ ..] = sizes;
    let shape = Shape { width: width.into(), king_map: header.take().ok_or(NetworkError::Cut)? };
    let body_bytes = header.take().map(u32::from_le_bytes).ok_or(NetworkError::Cut)? as usize;
    if head_sizes != HEAD_SIZES || !shape.is_supported() {
        return Err(NetworkError::Shape);
    }
    let (varints, fixed) = (shape.rows() * shape.width, fixed_bytes(shape.width));
    if !(fixed + varints..=fixed + MAX_VARINT_BYTES * varints).contains(&body_bytes) {
        return Err(NetworkError::Length);
    }
    Ok((shape, body_bytes))
}

/// The length of everything in the body after the rows.
fn fixed_bytes(width: usize) -> usize {
    let first = FIRST_OUTPUTS * (width + 4);
    let second = SECOND_OUTPUTS * (2 * SECOND_INPUTS + 4);
    let output = 2 * SECOND_OUTPUTS + 4;
    2 * width + HEADS * (first + second + output)
}

#[cfg(any(test, feature = "train", feature = "fuzz"))]
fn write_varint(bytes: &mut Vec<u8>, value: i16) {
    let mut zigzag = ((value << 1) ^ (value >> 15)).cast_unsigned();
    while zigzag >= 0x80 {
        bytes.push(zigzag as u8 | 0x80);
        zigzag >>= 7;
    }
    bytes.push(zigzag as u8);
}

#[cfg(any(test, feature = "train", feature = "fuzz"))]
fn write_head(bytes: &mut Vec<u8>, head: &super::weights::HeadWeights) {
    bytes.extend(head.first_weights.iter().flat_map(|weight| weight.to_le_bytes()));
    bytes.extend(head.first_biases.iter().flat_map(|bias| bias.to_le_bytes()));
    bytes.extend(head.second_weights.iter().flatten().flat_map(|weight| weight.to_le_bytes()));
    bytes.extend(head.second_biases.iter().flat_map(|bias| bias.to_le_bytes()));
    bytes.extend(head.output_weights.iter().flat_map(|weight| weight.to_le_bytes()));
    bytes.extend(head.output_bias.to_le_bytes());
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

    fn weights(&mut self, shape: Shape) -> Option<Weights> {
        let mut weights = Weights::zeroed(shape);
        self.fill_varints(&mut weights.rows)?;
        self.fill(&mut weights.biases, i16::from_le_bytes)?;
        for head in &mut weights.heads {
            self.fill(&mut head.first_weights, i8::from_le_bytes)?;
            self.fill(&mut head.first_biases, i32::from_le_bytes)?;
            self.fill(head.second_weights.as_flattened_mut(), i16::from_le_bytes)?;
            self.fill(&mut head.second_biases, i32::from_le_bytes)?;
            self.fill(&mut head.output_weights, i16::from_le_bytes)?;
            head.output_bias = i32::from_le_bytes(self.take()?);
        }
        Some(weights)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nnue::tests::random_weights;

    fn fault(bytes: &[u8]) -> NetworkError {
        Weights::from_bytes(bytes).unwrap_err()
    }

    /// The starter's file with `patch` written at `offset`, and the checksum made right again.
    fn patched(offset: usize, patch: &[u8]) -> Vec<u8> {
        let mut bytes = Weights::starter().to_bytes();
        bytes[offset..][..patch.len()].copy_from_slice(patch);
        bytes.truncate(bytes.len() - CHECKSUM_BYTES);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    #[test]
    fn every_weight_survives_the_file() {
        let mut weights = random_weights(1, 128);
        weights.rows.iter_mut().zip(i16::MIN..=i16::MAX).for_each(|(row, value)| *row = value);
        assert!(Weights::from_bytes(&weights.to_bytes()).unwrap() == weights);
    }

    #[test]
    fn version_1_keeps_its_bytes() {
        let bytes = Weights::starter().to_bytes();
        assert_eq!(bytes[..20], *b"RokadeNN\x01\0\0\0\x80\0\x08\0\x10\0\x20\0");
        assert_eq!((bytes.len(), bytes.last_chunk()), (133_468, Some(&[22, 17, 141, 79])));
    }

    #[test]
    fn a_file_cut_anywhere_is_called_cut() {
        let bytes = Weights::starter().to_bytes();
        for length in (0..100).chain([bytes.len() / 2]).chain(bytes.len() - 8..bytes.len()) {
            assert!(matches!(fault(&bytes[..length]), NetworkError::Cut), "{length}");
        }
    }

    #[test]
    fn a_wrong_header_is_named() {
        assert!(matches!(fault(b"PK"), NetworkError::Foreign));
        assert!(matches!(fault(&patched(7, b"X")), NetworkError::Foreign));
        assert!(matches!(fault(&patched(8, &[2])), NetworkError::Newer(2)));
        for (offset, patch) in
            [(12, [0, 0]), (12, [130, 0]), (12, [0, 64]), (14, [4, 0]), (20, [32, 0])]
        {
            assert!(matches!(fault(&patched(offset, &patch)), NetworkError::Shape), "{offset}");
        }
        assert!(matches!(fault(&patched(12, &[0, 8])), NetworkError::Length));
        assert!(matches!(fault(&patched(52, &[255; 4])), NetworkError::Length));
    }

    #[test]
    fn a_damaged_body_is_named() {
        let mut bytes = Weights::starter().to_bytes();
        bytes.push(0);
        assert!(matches!(fault(&bytes), NetworkError::Length));
        bytes[1000] ^= 1;
        assert!(matches!(fault(&bytes), NetworkError::Checksum));
        assert!(matches!(fault(&patched(1000, &[0x80])), NetworkError::Length));
    }

    #[test]
    fn only_a_regular_file_is_loaded() {
        let load = |name| Weights::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join(name));
        assert!(load("networks/rokade.nnue").is_ok());
        let cause = |path| load(path).err().unwrap().to_string();
        assert_eq!(cause("networks/absent.nnue"), "there is no such file");
        assert_eq!(cause("networks"), "it is not a regular file");
        assert!(matches!(load("LICENSE"), Err(NetworkError::Foreign)));
    }
}
