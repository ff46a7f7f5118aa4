//! Reading lines of text from a stream, in bounded memory.

use std::io::{self, BufRead, BufReader, ErrorKind};

use either::Either;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::decode::decode;

/// A line without its ending.
#[derive(Debug, PartialEq, Eq)]
pub struct Line {
    /// Its number, counted from 1.
    pub number: usize,
    /// Its text. Of a line that is too long, this is only the start.
    pub text: String,
    /// Whether it has more bytes than the limit.
    pub too_long: bool,
}

/// The iterator that [`lines`] returns.
pub struct Lines<R> {
    /// The input, until the first line is asked for.
    unread: Option<R>,
    /// The input from then on, until it ends or fails.
    input: Option<Input<R>>,
    limit: usize,
    number: usize,
    /// Whether the last line ended in CR, so that an LF may still belong to it.
    after_cr: bool,
    /// Whether the last line was too long, so that its rest must be skipped.
    was_cut: bool,
}

type Input<R> = Either<R, BufReader<DecodeReaderBytes<R, Vec<u8>>>>;

/// The lines of `input`, which may end in LF, CRLF or CR and be in any common encoding.
///
/// A line is returned as soon as it ends or passes `limit` bytes, so this suits a conversation on
/// standard input as well as a file. Nothing follows a read error.
pub fn lines<R: BufRead>(input: R, limit: usize) -> Lines<R> {
    Lines { unread: Some(input), input: None, limit, number: 0, after_cr: false, was_cut: false }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.read_line().transpose();
        if !matches!(line, Some(Ok(_))) {
            self.input = None;
        }
        line
    }
}

impl<R: BufRead> Lines<R> {
    fn read_line(&mut self) -> io::Result<Option<Line>> {
        if let Some(input) = self.unread.take() {
            self.input = transcode_utf16(input)?;
        }
        while self.was_cut {
            self.read_bytes()?;
        }
        let Some(bytes) = self.read_bytes()? else { return Ok(None) };
        self.number += 1;
        let mut text = decode(&bytes);
        // C programs and fixed-width exports leave NUL characters, which are no part of the text.
        text.retain(|letter| letter != '\0');
        Ok(Some(Line { number: self.number, text, too_long: self.was_cut }))
    }

    /// Reads to the end of the line, or to one byte past the limit.
    fn read_bytes(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        self.was_cut = false;
        while let Some(input) = &mut self.input {
            let Some(first) = peek(input)? else {
                self.input = None;
                break;
            };
            if std::mem::take(&mut self.after_cr) && first == b'\n' {
                input.consume(1);
            } else if matches!(first, b'\n' | b'\r') {
                input.consume(1);
                self.after_cr = first == b'\r';
                return Ok(Some(bytes));
            } else {
                let (length, room) = (bytes.len(), self.limit + 1 - bytes.len());
                let chunk = input.fill_buf()?.iter().take(room);
                bytes.extend(chunk.take_while(|byte| !matches!(byte, b'\n' | b'\r')));
                input.consume(bytes.len() - length);
                if bytes.len() > self.limit {
                    self.was_cut = true;
                    break;
                }
            }
        }
        Ok((!bytes.is_empty()).then_some(bytes))
    }
}

/// Turns UTF-16 into UTF-8, so that line ends can be found. Empty input gives `None`.
fn transcode_utf16<R: BufRead>(mut input: R) -> io::Result<Option<Input<R>>> {
    // The transcoder waits for three bytes, and would hang on a first command such as "d".
    Ok(peek(&mut input)?.map(|first| {
        if first.is_ascii() {
            return Either::Left(input);
        }
        let mut builder = DecodeReaderBytesBuilder::new();
        Either::Right(BufReader::new(builder.utf8_passthru(true).strip_bom(true).build(input)))
    }))
}

fn peek(input: &mut impl BufRead) -> io::Result<Option<u8>> {
    loop {
        match input.fill_buf() {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            chunk => return Ok(chunk?.first().copied()),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    fn texts(bytes: &[u8]) -> Vec<String> {
        // A tiny buffer splits every line ending and every character.
        lines(BufReader::with_capacity(1, bytes), 99).map(|line| line.unwrap().text).collect()
    }

    #[test]
    fn any_line_ending_or_none() {
        assert_eq!(texts(b"a\r\n\r\nb\rc\n\nd"), ["a", "", "b", "c", "", "d"]);
        assert!(texts(b"").is_empty());
    }

    #[test]
    fn each_line_may_have_its_own_encoding() {
        assert_eq!(texts(b"\xef\xbb\xbfBj\xf8rn\nBj\xc3\xb8rn\0\n"), ["Bjørn", "Bjørn"]);
    }

    #[test]
    fn utf16_is_read_in_both_byte_orders() {
        for pair in [u16::to_le_bytes, u16::to_be_bytes] {
            // One byte of the Chinese character is that of LF.
            let bytes = Vec::from_iter("\u{feff}♞ 上\r\nø".encode_utf16().flat_map(pair));
            assert_eq!(texts(&bytes), ["♞ 上", "ø"]);
        }
    }

    #[test]
    fn a_line_past_the_limit_is_cut_and_the_next_is_read() {
        let read = Vec::from_iter(lines(&b"abc\nabcdefghijkl\r\nz"[..], 3).map(Result::unwrap));
        let line = |number, text: &str, too_long| Line { number, text: text.into(), too_long };
        assert_eq!(read, [line(1, "abc", false), line(2, "abcd", true), line(3, "z", false)]);
        assert!(lines(BufReader::new(io::repeat(b'x')), 3).next().unwrap().unwrap().too_long);
    }

    #[test]
    fn a_line_is_returned_without_reading_past_it() {
        struct Broken;
        impl Read for Broken {
            fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
                Err(ErrorKind::Other.into())
            }
        }
        let mut read = lines(BufReader::new(b"d\r".chain(Broken)), 9);
        assert_eq!(read.next().unwrap().unwrap().text, "d");
        assert!(read.next().unwrap().is_err() && read.next().is_none());
    }
}
