//! Reading a file's text in pieces of any size, however long its lines are.

use std::io::{self, BufRead, Read};

use super::decode::{CodePage, Decoded};

/// A file's text, with every line ending in LF.
pub struct Chunks<R> {
    /// The input, until it ends or fails.
    input: Option<Decoded<R>>,
    /// The bytes that wait for those after them: a CR, or a part of a character.
    held: Vec<u8>,
    /// An error that waits until the text before it has been used.
    failure: Option<io::Error>,
    /// The code page, once the file has turned out to need one.
    pub code_page: Option<CodePage>,
}

impl<R: BufRead> Chunks<R> {
    /// It reads nothing yet.
    pub fn new(input: R) -> Self {
        Self { input: Some(Decoded::new(input)), held: Vec::new(), failure: None, code_page: None }
    }

    /// Whether all of the text has been read.
    pub fn has_ended(&self) -> bool {
        self.input.is_none() && self.failure.is_none()
    }

    /// Whether the next read will fail.
    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// Ends the text here.
    pub fn close(&mut self) {
        (self.input, self.failure) = (None, None);
    }

    /// About `wanted` bytes of text, or all that is left.
    pub fn read(&mut self, wanted: usize) -> io::Result<String> {
        let Some(input) = &mut self.input else {
            return self.failure.take().map_or(Ok(String::new()), Err);
        };
        let mut bytes = std::mem::take(&mut self.held);
        let outcome = input.take(wanted as u64).read_to_end(&mut bytes);
        self.code_page = self.code_page.or(input.take_code_page());
        match outcome {
            Ok(length) if length == wanted => {
                let whole = str::from_utf8(&bytes).map_or_else(|cut| cut.valid_up_to(), str::len);
                self.held = bytes.split_off(whole - usize::from(bytes[..whole].ends_with(b"\r")));
            }
            outcome => (self.input, self.failure) = (None, outcome.err()),
        }
        // C programs and fixed-width exports leave NUL characters, which are no part of the text.
        let text = String::from_utf8_lossy(&bytes).replace('\0', "");
        Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_piece_may_end_within_a_line_end_or_a_character() {
        for size in 1..5 {
            let (mut chunks, mut text) =
                (Chunks::new("a\r\n♞\r\r\nø\0\r".as_bytes()), String::new());
            while !chunks.has_ended() {
                text += &chunks.read(size).unwrap();
            }
            assert_eq!(text, "a\n♞\n\nø\n");
        }
    }
}
