//! Undoing a network file's compression, which `build.rs` does to the one that it embeds.
//! Decompressing it at each start would take longer than all the rest of the start.

use std::io::Read;
use std::ops::Range;

use ruzstd::decoding::StreamingDecoder;
use ruzstd::encoding::{CompressionLevel, compress};

const COMPRESSED_START: &[u8] = b"RokadeNN\x02\0\0\0";
const HEADER_BYTES: usize = 58;
const BODY_LENGTH: Range<usize> = 52..56;

/// The same network in frames that hold their bytes as they are. It is `None` unless `file` is a
/// sound, compressed one.
pub fn uncompressed(file: &[u8]) -> Option<Vec<u8>> {
    let (summed, checksum) = file.split_last_chunk()?;
    let (header, mut body) = summed.split_at_checked(HEADER_BYTES)?;
    if !header.starts_with(COMPRESSED_START) || crc32fast::hash(summed).to_le_bytes() != *checksum {
        return None;
    }
    let mut copy = header.to_vec();
    while !body.is_empty() {
        let mut frame = Vec::new();
        StreamingDecoder::new(&mut body).ok()?.read_to_end(&mut frame).ok()?;
        compress(&frame[..], &mut copy, CompressionLevel::Uncompressed);
    }
    let length = u32::try_from(copy.len() - HEADER_BYTES).ok()?;
    copy[BODY_LENGTH].copy_from_slice(&length.to_le_bytes());
    copy.extend(crc32fast::hash(&copy).to_le_bytes());
    Some(copy)
}
