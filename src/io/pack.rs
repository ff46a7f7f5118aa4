//! Writing a file with the compression that its name asks for.

use std::io::{self, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

/// Each piece of this size is compressed by itself. Both formats read such pieces as one file.
const PIECE_BYTES: usize = 1 << 20;
/// The extensions of the archives that cannot be written.
const ARCHIVES: [&str; 9] = ["zip", "7z", "rar", "bz2", "xz", "lzma", "lz4", "tar", "tgz"];

/// How a file is compressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    Plain,
    Gzip,
    Zstd,
}

impl Packing {
    /// What the extension of `path` stands for. It fails for an archive that cannot be written.
    pub fn of(path: &Path) -> io::Result<Self> {
        match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "gz" => Ok(Self::Gzip),
            "zst" | "zstd" => Ok(Self::Zstd),
            other if ARCHIVES.contains(&other) => Err(io::Error::other(format!(
                "a .{other} file cannot be written; choose another name"
            ))),
            _ => Ok(Self::Plain),
        }
    }

    fn write(self, piece: &[u8], output: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Plain => output.write_all(piece),
            Self::Gzip => {
                let mut encoder = GzEncoder::new(output, Compression::default());
                encoder.write_all(piece)?;
                encoder.try_finish()
            }
            Self::Zstd => output.write_all(&compress_to_vec(piece, CompressionLevel::Fastest)),
        }
    }
}

/// Bytes on their way into a file that may be compressed.
pub struct Packer {
    packing: Packing,
    piece: Vec<u8>,
}

impl Packer {
    /// It holds nothing yet.
    pub fn new(packing: Packing) -> Self {
        Self { packing, piece: Vec::new() }
    }

    /// Adds `bytes` to the file, or holds them until they fill a piece.
    pub fn write(&mut self, bytes: &[u8], file: &mut impl Write) -> io::Result<()> {
        self.piece.extend(bytes);
        let is_due = self.packing == Packing::Plain || self.piece.len() >= PIECE_BYTES;
        if is_due { self.finish(file) } else { Ok(()) }
    }

    /// Writes all that is held.
    pub fn finish(&mut self, file: &mut impl Write) -> io::Result<()> {
        self.packing.write(&std::mem::take(&mut self.piece), file)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::io::Decoded;

    #[test]
    fn a_file_of_any_length_reads_back() {
        for (name, start) in [("a.pgn", &b"1."[..]), ("a.pgn.GZ", b"\x1f\x8b"), ("a.zst", b"(\xb5")]
        {
            for text in ["1. e4 *\n".into(), "1. e4 *\n".repeat(PIECE_BYTES / 8)] {
                let mut packer = Packer::new(Packing::of(Path::new(name)).unwrap());
                let mut file = Vec::new();
                packer.write(text.as_bytes(), &mut file).unwrap();
                packer.finish(&mut file).unwrap();
                assert!(file.starts_with(start), "{name}");
                assert!(io::read_to_string(Decoded::new(&*file)).unwrap() == text, "{name}");
            }
        }
        assert!(Packing::of(Path::new("a.pgn.zip")).is_err());
    }
}
