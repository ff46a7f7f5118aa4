//! The lines of input that are worth parsing.

use std::io::BufRead;

/// The longest line that is served, in bytes.
pub const LINE_LIMIT: usize = 1 << 20;

/// A line without its ending.
#[derive(Debug, PartialEq, Eq)]
pub struct InputLine {
    /// The line, or as much of it as the limit allows.
    pub text: String,
    /// Whether it ran past [`LINE_LIMIT`].
    pub too_long: bool,
}

/// The lines of `input` that are not blank. LF and CR both end a line; a read error ends the input.
pub fn lines(input: impl BufRead) -> impl Iterator<Item = InputLine> {
    crate::io::conversation(input, LINE_LIMIT)
        .map_while(Result::ok)
        .map(|line| InputLine { text: line.text, too_long: line.too_long })
        .filter(|line| line.too_long || !line.text.trim().is_empty())
}

#[cfg(test)]
mod tests {
    use std::io::{self, BufReader, Read};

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
