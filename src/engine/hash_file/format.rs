//! The bytes of a hash file: a header, the TT's buckets, and a CRC-32 of both. Numbers are
//! little-endian. `docs/analysis.md` has the layout.

use std::io::{self, BufRead, Read, Seek, SeekFrom, Write};

use crc32fast::Hasher;

use crate::search::{BucketBytes, TranspositionTable};

pub const MAGIC: &[u8; 8] = b"RokadeTT";
/// Version 1 has the same layout, but does not keep apart the entries of a search with contempt.
pub const VERSION: u32 = 2;
const HEADER_BYTES: usize = 24;
const CHECKSUM_BYTES: usize = 4;
const DAMAGED: &str = "it is cut or damaged";

/// What made a file.
pub struct Origin {
    pub version: u32,
    /// The network's fingerprint.
    pub network: u32,
}

/// Writes `tt`, whose scores came from the network with this fingerprint.
pub fn write(output: &mut dyn Write, tt: &TranspositionTable, network: u32) -> io::Result<()> {
    let (mut buckets, mut hasher) = (tt.export(), Hasher::new());
    let mut put = |bytes: &[u8]| {
        hasher.update(bytes);
        output.write_all(bytes)
    };
    put(&header(network, buckets.len() as u64))?;
    buckets.try_for_each(|bucket| put(bucket.as_flattened()))?;
    output.write_all(&hasher.finalize().to_le_bytes())
}

/// The header of a file with this many buckets.
pub fn header(network: u32, buckets: u64) -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_le_bytes(), &network.to_le_bytes(), &buckets.to_le_bytes()].concat()
}

/// Replaces the contents of `tt`. The whole file is checked first, so a bad one changes nothing.
/// It is read twice for that, since it may be too large to hold in memory beside the table.
pub fn read(mut input: impl BufRead + Seek, tt: &TranspositionTable) -> io::Result<Origin> {
    let (origin, count) = verify(&mut input)?;
    input.seek(SeekFrom::Start(HEADER_BYTES as u64))?;
    tt.clear();
    let mut bucket = BucketBytes::default();
    for index in 0..count {
        input.read_exact(bucket.as_flattened_mut())?;
        tt.import(index, count, &bucket);
    }
    Ok(origin)
}

/// Checks the whole file, and returns its origin and its number of buckets.
fn verify(input: &mut (impl BufRead + Seek)) -> io::Result<(Origin, u64)> {
    let refuse = |cause: &str| Err(io::Error::other(cause));
    let mut header = Vec::new();
    input.take(HEADER_BYTES as u64).read_to_end(&mut header)?;
    if !header.starts_with(MAGIC) {
        return refuse("it is not a Rokade hash file");
    }
    let [_, _, version, made_with, low, high] = header.as_chunks().0[..] else {
        return refuse(DAMAGED);
    };
    let version = u32::from_le_bytes(version);
    if !(1..=VERSION).contains(&version) {
        return refuse(&format!("it has version {version}, and this Rokade reads up to {VERSION}"));
    }
    let count = u64::from_le_bytes(bytemuck::cast([low, high]));
    let body = u128::from(count) * size_of::<BucketBytes>() as u128;
    let length = input.seek(SeekFrom::End(0))?;
    if u128::from(length) != body + (HEADER_BYTES + CHECKSUM_BYTES) as u128
        || !has_right_checksum(input, length)?
    {
        return refuse(DAMAGED);
    }
    Ok((Origin { version, network: u32::from_le_bytes(made_with) }, count))
}

fn has_right_checksum(input: &mut (impl BufRead + Seek), length: u64) -> io::Result<bool> {
    input.rewind()?;
    let (mut covered, mut hasher) = (input.take(length - CHECKSUM_BYTES as u64), Hasher::new());
    while let chunk @ [_, ..] = covered.fill_buf()? {
        let read = chunk.len();
        hasher.update(chunk);
        covered.consume(read);
    }
    let mut stored = [0; CHECKSUM_BYTES];
    input.read_exact(&mut stored)?;
    Ok(u32::from_le_bytes(stored) == hasher.finalize())
}
