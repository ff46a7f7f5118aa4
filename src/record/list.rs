//! Lists of positions: a FEN or an EPD record on each line.

use std::io::{self, BufRead};

use super::{Epd, Error};
use crate::chess::Position;
use crate::io::{CodePage, Decoded, Lines, lines};

/// Far longer than a position with its operations.
const MAX_LINE_BYTES: usize = 1 << 16;

/// Reads a list with a FEN or an EPD record on each line, in any common encoding.
///
/// Blank lines and lines that start with `#` are skipped. A line may have up to 64 KiB.
pub struct EpdReader<R> {
    lines: Option<Lines<Decoded<R>>>,
    line: usize,
}

impl<R: BufRead> EpdReader<R> {
    /// A reader at the start of `input`.
    pub fn new(input: R) -> Self {
        Self { lines: Some(lines(input, MAX_LINE_BYTES)), line: 0 }
    }

    /// The line of the record that was read last, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The code page, once the file has turned out not to be UTF-8. Only the first call gives it.
    pub fn take_code_page(&mut self) -> Option<CodePage> {
        self.lines.as_mut()?.take_code_page()
    }

    fn read(&mut self) -> Result<Option<Epd>, Error> {
        while let Some(line) = self.lines.as_mut().and_then(Lines::next).transpose()? {
            self.line = line.number;
            if line.too_long {
                self.lines = None;
                return Err(Error::too_long(line.number));
            }
            let text = line.text.trim();
            if !text.is_empty() && !text.starts_with('#') {
                return text.parse::<Epd>().map(Some).map_err(|cause| Error::Unreadable {
                    line: line.number,
                    cause: cause.to_string(),
                    text: line.text,
                });
            }
        }
        Ok(None)
    }
}

impl<R: BufRead> Iterator for EpdReader<R> {
    type Item = Result<Epd, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

/// Hands each position of a list to `take`. The first fault, which may be one that `take` finds,
/// ends the reading and is returned with its line. A list without a position is a fault too.
/// The result is the list's code page, if it has one.
pub(crate) fn read_positions(
    list: impl BufRead,
    mut take: impl FnMut(Position) -> Result<(), String>,
) -> io::Result<Option<CodePage>> {
    let (mut reader, mut is_empty) = (EpdReader::new(list), true);
    while let Some(epd) = reader.read().map_err(io::Error::other)? {
        is_empty = false;
        take(epd.position)
            .map_err(|cause| io::Error::other(format!("line {}: {cause}", reader.line)))?;
    }
    if is_empty {
        Err(io::Error::other("it holds no position"))
    } else {
        Ok(reader.take_code_page())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KINGS: &str = "4k3/8/8/8/8/8/4P3/4K3 w - -";

    fn count(list: impl BufRead) -> Result<usize, String> {
        let mut count = 0;
        let read = read_positions(list, |_| {
            count += 1;
            Ok(())
        });
        read.map(|_| count).map_err(|error| error.to_string())
    }

    #[test]
    fn a_list_may_be_spaced_ended_and_encoded_in_any_way() {
        let text =
            format!("\u{feff}{KINGS}\r\n\r\n# note\n  {KINGS} bm e4; id \"x\";\r{KINGS} 0 1");
        assert_eq!(count(text.as_bytes()), Ok(3));
        for pair in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(count(&*Vec::from_iter(text.encode_utf16().flat_map(pair))), Ok(3));
        }
        assert_eq!(count(format!("{KINGS}\r").repeat(5000).as_bytes()), Ok(5000));
    }

    #[test]
    fn a_bad_list_is_refused_with_its_line() {
        let fault = |text: &str| count(text.as_bytes()).unwrap_err();
        assert!(fault(&format!("{KINGS}\r\n\r\n1. e4 e5")).starts_with("line 3: "));
        assert_eq!(fault("\n"), "it holds no position");
        for byte in [0, b'x'] {
            let endless = io::BufReader::new(io::repeat(byte));
            assert_eq!(count(endless).unwrap_err(), "line 1: it is too long");
        }
    }

    #[test]
    fn utf16_needs_no_byte_order_mark() {
        let text = format!("{KINGS}\r\n{KINGS}\r\n");
        for pair in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(count(&*Vec::from_iter(text.encode_utf16().flat_map(pair))), Ok(2));
        }
    }

    #[test]
    fn the_reader_goes_on_after_a_bad_line() {
        let text = format!("{KINGS}\nhello\n{KINGS}");
        let read = Vec::from_iter(EpdReader::new(text.as_bytes()));
        assert!(matches!(read[..], [Ok(_), Err(Error::Unreadable { line: 2, .. }), Ok(_)]));
    }
}
