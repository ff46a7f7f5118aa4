//! Bytes in, lines of text out, in bounded memory.

use std::io::{self, BufRead};

/// The longest line that is served, in bytes.
pub const LINE_LIMIT: usize = 1 << 20;

/// UTF-8's, then UTF-16's in both byte orders.
const BYTE_ORDER_MARKS: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];

/// A line without its ending.
#[derive(Debug, PartialEq, Eq)]
pub struct InputLine {
    /// The line, or as much of it as the limit allows.
    pub text: String,
    /// Whether it ran past [`LINE_LIMIT`].
    pub too_long: bool,
}

/// The lines of `input` that are not blank. LF and CR both end a line; a read error ends the input.
pub fn lines(mut input: impl BufRead) -> impl Iterator<Item = InputLine> {
    std::iter::from_fn(move || read_line(&mut input))
        .filter(|line| line.too_long || !line.text.trim().is_empty())
}

fn read_line(input: &mut impl BufRead) -> Option<InputLine> {
    let mut bytes = Vec::new();
    loop {
        let chunk = match input.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Ok([]) | Err(_) => return (!bytes.is_empty()).then(|| decode(bytes)),
            Ok(chunk) => chunk,
        };
        let end = chunk.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        let length = end.unwrap_or(chunk.len());
        // One byte past the limit shows that the line is too long; the rest is never held.
        bytes.extend_from_slice(&chunk[..length.min(LINE_LIMIT + 1 - bytes.len())]);
        input.consume(length + usize::from(end.is_some()));
        if end.is_some() {
            return Some(decode(bytes));
        }
    }
}

/// UTF-8 if it is valid, or else Latin-1, which Cute Chess writes.
fn decode(mut bytes: Vec<u8>) -> InputLine {
    let too_long = bytes.len() > LINE_LIMIT;
    // Without its zero bytes, a script that Windows saved as UTF-16 is Latin-1.
    bytes.retain(|&byte| byte != 0);
    if let Some(mark) = BYTE_ORDER_MARKS.iter().find(|mark| bytes.starts_with(mark)) {
        bytes.drain(..mark.len());
    }
    let text = String::from_utf8(bytes)
        .unwrap_or_else(|error| error.as_bytes().iter().copied().map(char::from).collect());
    InputLine { text, too_long }
}

#[cfg(test)]
mod tests {
    use std::io::{BufReader, Read};

    use super::*;

    fn texts(bytes: &[u8]) -> Vec<String> {
        // A tiny buffer puts every ending and every character on a boundary.
        lines(BufReader::with_capacity(1, bytes)).map(|line| line.text).collect()
    }

    #[test]
    fn any_line_ending_or_none() {
        assert_eq!(
            texts(b"uci\r\n\r\n \t\nisready\rstop\nquit"),
            ["uci", "isready", "stop", "quit"]
        );
    }

    #[test]
    fn utf8_and_latin1() {
        assert_eq!(texts(b"Bj\xc3\xb8rn\nBj\xf8rn\n"), ["Bjørn", "Bjørn"]);
    }

    #[test]
    fn byte_order_marks_are_dropped() {
        assert_eq!(texts(b"\xef\xbb\xbfuci\n"), ["uci"]);
        assert_eq!(texts(b"\xff\xfeg\0o\0\r\0\n\0d\0"), ["go", "d"]);
    }

    #[test]
    fn a_line_past_the_limit_is_cut_and_the_next_is_served() {
        for (length, too_long) in
            [(LINE_LIMIT, false), (LINE_LIMIT + 1, true), (5 * LINE_LIMIT, true)]
        {
            let input = io::repeat(b'x').take(length as u64).chain(&b"\r\nisready\n"[..]);
            let read: Vec<_> = lines(BufReader::new(input)).collect();
            assert_eq!(read[0].too_long, too_long);
            assert_eq!(read[0].text.len(), length.min(LINE_LIMIT + 1));
            assert_eq!(read[1..], [InputLine { text: "isready".into(), too_long: false }]);
        }
    }
}
