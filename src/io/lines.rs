//! Reading lines of text from a stream, in bounded memory.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::decode::{CodePage, Decoded, decode};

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

/// The lines of a text, which may end in LF, CRLF or CR. Nothing follows a read error.
pub struct Lines<R> {
    input: BufReader<R>,
    /// Whether the input has ended or failed.
    has_ended: bool,
    decode: fn(&[u8]) -> String,
    limit: usize,
    number: usize,
    /// Whether the last line ended in CR, so that an LF may still belong to it.
    after_cr: bool,
    /// Whether the last line was too long, so that its rest must be skipped.
    was_cut: bool,
}

/// The iterator that [`conversation`] returns.
pub type Conversation<R> = Lines<DecodeReaderBytes<Prompt<R>, Vec<u8>>>;

/// The lines of a file, each of up to `limit` bytes.
pub fn lines<R: BufRead>(input: R, limit: usize) -> Lines<Decoded<R>> {
    Lines::new(Decoded::new(input), |bytes| String::from_utf8_lossy(bytes).into(), limit)
}

/// The lines that a person or a GUI sends. Each is returned as soon as it ends or passes `limit`
/// bytes, and so is decoded by itself.
pub fn conversation<R: Read>(input: R, limit: usize) -> Conversation<R> {
    let input = Prompt { input, has_begun: false, must_pause: false };
    let input = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    Lines::new(input, decode, limit)
}

/// The transcoder waits for its first three bytes, and would hang on a first command such as "d".
/// An empty read after such a line ends that wait.
pub struct Prompt<R> {
    input: R,
    has_begun: bool,
    must_pause: bool,
}

impl<R: Read> Read for Prompt<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if std::mem::take(&mut self.must_pause) {
            return Ok(0);
        }
        let length = self.input.read(buffer)?;
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        self.must_pause =
            is_first && matches!(buffer[..length], [b'\n' | b'\r'] | [_, b'\n' | b'\r']);
        Ok(length)
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.read_line().transpose();
        self.has_ended |= !matches!(line, Some(Ok(_)));
        line
    }
}

impl<R: BufRead> Lines<Decoded<R>> {
    /// The code page, if the file has just turned out to need one.
    pub fn take_code_page(&mut self) -> Option<CodePage> {
        self.input.get_mut().take_code_page()
    }
}

impl<R: Read> Lines<R> {
    fn new(input: R, decode: fn(&[u8]) -> String, limit: usize) -> Self {
        let input = BufReader::new(input);
        Self { input, has_ended: false, decode, limit, number: 0, after_cr: false, was_cut: false }
    }

    fn read_line(&mut self) -> io::Result<Option<Line>> {
        while self.was_cut {
            self.read_bytes()?;
        }
        let Some(bytes) = self.read_bytes()? else { return Ok(None) };
        self.number += 1;
        let mut text = (self.decode)(&bytes);
        // C programs and fixed-width exports leave NUL characters, which are no part of the text.
        text.retain(|letter| letter != '\0');
        Ok(Some(Line { number: self.number, text, too_long: self.was_cut }))
    }

    /// Reads to the end of the line, or to one byte past the limit.
    fn read_bytes(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        self.was_cut = false;
        while !self.has_ended {
            let input = &mut self.input;
            let Some(first) = peek(input)? else {
                self.has_ended = true;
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
    use super::*;

    fn texts(bytes: &[u8]) -> Vec<String> {
        // One byte at a time splits every line ending and every character.
        let bytes = bytes
            .chunks(1)
            .fold(Box::new(io::empty()) as Box<dyn Read>, |all, byte| Box::new(all.chain(byte)));
        conversation(bytes, 99).map(|line| line.unwrap().text).collect()
    }

    #[test]
    fn any_line_ending_or_none() {
        assert_eq!(texts(b"a\r\n\r\nb\rc\n\nd"), ["a", "", "b", "c", "", "d"]);
        assert!(texts(b"").is_empty());
    }

    #[test]
    fn each_line_of_a_conversation_may_have_its_own_encoding() {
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
        let mut read = conversation(b"d\r".chain(Broken), 9);
        assert_eq!(read.next().unwrap().unwrap().text, "d");
        assert!(read.next().unwrap().is_err() && read.next().is_none());
    }
}
