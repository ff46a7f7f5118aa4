//! Reading a compressed file as if it were not.

use std::io::{self, BufRead, Read};

use flate2::bufread::GzDecoder;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

const GZIP: &str = "gzip";
const ZSTD: &str = "zstd";
/// Each format, with the bytes that tell it and their place.
const FORMATS: [(&str, usize, &[u8]); 10] = [
    (GZIP, 0, b"\x1f\x8b"),
    (ZSTD, 0, b"\x28\xb5\x2f\xfd"),
    // A skippable frame, which starts Lichess's files.
    (ZSTD, 1, b"\x2a\x4d\x18"),
    ("zip", 0, b"PK\x03\x04"),
    ("7z", 0, b"7z\xbc\xaf\x27\x1c"),
    ("rar", 0, b"Rar!\x1a\x07"),
    ("bzip2", 4, b"1AY&SY"),
    ("xz", 0, b"\xfd7zXZ\0"),
    ("lz4", 0, b"\x04\x22\x4d\x18"),
    ("tar", 256, b"\0ustar"),
];

fn format_of(start: &[u8]) -> Option<&'static str> {
    let has = |at, magic| start.get(at..).is_some_and(|rest: &[u8]| rest.starts_with(magic));
    FORMATS.into_iter().find(|&(_, at, magic)| has(at, magic)).map(|format| format.0)
}

/// Fails if `start` is the start of an archive or a compressed file.
pub fn refuse_archive(start: &[u8]) -> io::Result<()> {
    format_of(start).map_or(Ok(()), |format| {
        Err(io::Error::other(format!("it is an archive ({format}); unpack it first")))
    })
}

/// The contents of gzip or zstd data, and any plain data as it is. Other archives are refused.
pub enum Unpacked<R> {
    /// The input is looked at only when it is first read, since that may block.
    Unread(Option<R>),
    Plain(R),
    Gzip(Option<Box<GzDecoder<R>>>),
    Zstd(Box<FrameDecoder>, R),
}

impl<R: BufRead> Unpacked<R> {
    pub fn new(input: R) -> Self {
        Self::Unread(Some(input))
    }

    fn open(mut input: R) -> io::Result<Self> {
        let start = input.fill_buf()?;
        Ok(match format_of(start) {
            Some(GZIP) => Self::Gzip(Some(Box::new(GzDecoder::new(input)))),
            Some(ZSTD) => Self::Zstd(Box::default(), input),
            _ => refuse_archive(start).map(|()| Self::Plain(input))?,
        })
    }
}

impl<R: BufRead> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Unread(input) => {
                let Some(input) = input.take() else { return Ok(0) };
                *self = Self::open(input)?;
                self.read(buffer)
            }
            Self::Plain(input) => input.read(buffer),
            Self::Gzip(member) => read_gzip(member, buffer).map_err(|_| damaged(GZIP)),
            Self::Zstd(frame, input) => read_zstd(frame, input, buffer),
        }
    }
}

/// A file may have many members. The library's reader for those takes padding for a fault.
fn read_gzip<R: BufRead>(
    member: &mut Option<Box<GzDecoder<R>>>,
    buffer: &mut [u8],
) -> io::Result<usize> {
    while let Some(decoder) = member {
        match decoder.read(buffer)? {
            0 if !buffer.is_empty() => {
                let goes_on = has_more(decoder.get_mut())?;
                let next = |old: Box<GzDecoder<R>>| Box::new(GzDecoder::new(old.into_inner()));
                *member = member.take().filter(|_| goes_on).map(next);
            }
            length => return Ok(length),
        }
    }
    Ok(0)
}

/// Whether anything follows but the zeroes that fill up a block of a tape or a download.
fn has_more(input: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let bytes = input.fill_buf()?;
        match bytes.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!bytes.is_empty()),
            zeroes => input.consume(zeroes),
        }
    }
}

/// The library decodes one frame, and a file may have many.
fn read_zstd(
    frame: &mut FrameDecoder,
    input: &mut impl BufRead,
    buffer: &mut [u8],
) -> io::Result<usize> {
    while frame.can_collect() == 0 {
        let stored = frame.get_checksum_from_data();
        let step = if !frame.is_finished() {
            frame.decode_blocks(&mut *input, BlockDecodingStrategy::UptoBlocks(1)).map(drop)
        } else if stored.is_some() && stored != frame.get_calculated_checksum() {
            return Err(damaged(ZSTD));
        } else if !has_more(input)? {
            return Ok(0);
        } else {
            frame.reset(&mut *input)
        };
        match step {
            Ok(()) => {}
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                length,
                ..
            })) => _ = io::copy(&mut input.by_ref().take(length.into()), &mut io::sink())?,
            Err(FrameDecoderError::WindowSizeTooBig { .. }) => {
                return Err(io::Error::other("its zstd window is over 128 MiB; unpack it first"));
            }
            Err(_) => return Err(damaged(ZSTD)),
        }
    }
    frame.read(buffer)
}

fn damaged(format: &str) -> io::Error {
    io::Error::other(format!("its {format} data is damaged or cut short"))
}

#[cfg(test)]
mod tests {
    use flate2::Compression;
    use flate2::read::GzEncoder;
    use ruzstd::encoding::{CompressionLevel, compress_to_vec};

    use super::*;

    fn unpack(bytes: &[u8]) -> Result<String, String> {
        io::read_to_string(Unpacked::new(bytes)).map_err(|error| error.to_string())
    }

    #[test]
    fn every_member_and_frame_is_read_and_a_cut_is_named() {
        let (text, mut gzip) = ("1. e4 e5 *\n", Vec::new());
        GzEncoder::new(text.as_bytes(), Compression::fast()).read_to_end(&mut gzip).unwrap();
        let zstd = compress_to_vec(text.as_bytes(), CompressionLevel::Fastest);
        let skippable = [b"\x50\x2a\x4d\x18\x02\0\0\0ab", &zstd[..]].concat();
        for packed in [gzip, zstd, skippable] {
            assert_eq!(unpack(&packed.repeat(2)), Ok(text.repeat(2)));
            assert_eq!(unpack(&[&packed[..], &[0; 9000]].concat().repeat(2)), Ok(text.repeat(2)));
            assert!(unpack(&[&packed[..], b"\0 and more text"].concat()).is_err());
            assert!(unpack(&packed[..packed.len() - 6]).unwrap_err().contains("cut short"));
        }
    }

    #[test]
    fn another_archive_is_named() {
        assert_eq!(unpack(b"PK\x03\x04..."), Err("it is an archive (zip); unpack it first".into()));
        assert_eq!(unpack(b"PK 1. e4"), Ok("PK 1. e4".into()));
    }
}
