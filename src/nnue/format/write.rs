//! Writing a network file, which only the trainer and the tests do.

use std::io;

use zstd::zstd_safe::CParameter;

use super::{MAGIC, OUTPUT_SIZES, VERSION};
use crate::nnue::weights::{BucketWeights, Weights};

impl Weights {
    /// Encodes the contents of a file, in the oldest version that can hold the network.
    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        let (mut version, mut body) = (1, self.plain_body());
        if self.shape.relation_width > 0 {
            let frames = [compress(bytemuck::cast_slice(&self.relation_rows))?, compress(&body)?];
            (version, body) = (VERSION, frames.concat());
        }
        let mut bytes = MAGIC.to_vec();
        bytes.extend(version.to_le_bytes());
        bytes.extend((self.shape.width as u16).to_le_bytes());
        bytes.extend(OUTPUT_SIZES.iter().flat_map(|size| size.to_le_bytes()));
        bytes.extend(self.shape.king_map);
        bytes.extend((body.len() as u32).to_le_bytes());
        if version == VERSION {
            bytes.extend((self.shape.relation_width as u16).to_le_bytes());
        }
        bytes.extend(body);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        Ok(bytes)
    }

    fn plain_body(&self) -> Vec<u8> {
        let mut body = Vec::with_capacity(self.piece_rows.len());
        for &weight in self.piece_rows.iter() {
            write_varint(&mut body, weight);
        }
        body.extend(self.biases.iter().flat_map(|bias| bias.to_le_bytes()));
        for bucket in &self.output_buckets {
            write_bucket(&mut body, bucket);
        }
        body
    }
}

fn compress(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut compressor = zstd::bulk::Compressor::new(1)?;
    // Weights repeat only by chance. Such short matches save nothing, and are slow to decode.
    compressor.set_parameter(CParameter::MinMatch(7))?;
    compressor.compress(bytes)
}

fn write_varint(bytes: &mut Vec<u8>, value: i16) {
    let mut zigzag = ((value << 1) ^ (value >> 15)).cast_unsigned();
    while zigzag >= 0x80 {
        bytes.push(zigzag as u8 | 0x80);
        zigzag >>= 7;
    }
    bytes.push(zigzag as u8);
}

fn write_bucket(bytes: &mut Vec<u8>, bucket: &BucketWeights) {
    bytes.extend(bucket.first_weights.iter().flat_map(|weight| weight.to_le_bytes()));
    bytes.extend(bucket.first_biases.iter().flat_map(|bias| bias.to_le_bytes()));
    bytes.extend(bucket.second_weights.iter().flatten().flat_map(|weight| weight.to_le_bytes()));
    bytes.extend(bucket.second_biases.iter().flat_map(|bias| bias.to_le_bytes()));
    bytes.extend(bucket.output_weights.iter().flat_map(|weight| weight.to_le_bytes()));
    bytes.extend(bucket.output_bias.to_le_bytes());
}
