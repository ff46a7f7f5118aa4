//! A file's text that can be edited without changing any byte outside the edits.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::decode::{CodePage, LineCount, detect};

/// A change to a [`Text`].
#[derive(Debug)]
pub struct Edit {
    /// The range of [`Text::as_str`] to replace.
    pub span: Range<usize>,
    /// What takes its place.
    pub text: String,
}

/// The bytes of a file, and their text.
#[derive(Debug)]
pub struct Text {
    bytes: Vec<u8>,
    text: String,
    encoding: &'static Encoding,
    /// The first byte of the text, after any byte order mark.
    start: usize,
}

impl Text {
    /// Decodes `bytes`.
    pub fn new(bytes: Vec<u8>) -> Self {
        let (encoding, start) = Encoding::for_bom(&bytes).unwrap_or_else(|| (detect(&bytes), 0));
        let text = encoding.decode_without_bom_handling(&bytes[start..]).0;
        // What is added at the end must go before half a character, or it would be read with it.
        let text = text.strip_suffix(char::REPLACEMENT_CHARACTER).unwrap_or(&text).into();
        Self { bytes, text, encoding, start }
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The code page that it is read in, if any.
    pub fn code_page(&self) -> Option<CodePage> {
        CodePage::of(self.encoding, &self.bytes, LineCount::default())
    }

    /// The bytes that it was decoded from.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The bytes after `edits`, which must not overlap. New text gets the file's encoding,
    /// and insertions at the same place keep their order.
    pub fn edited(&self, mut edits: Vec<Edit>) -> Vec<u8> {
        edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
        let (mut bytes, mut copied) = (Vec::new(), 0);
        for Edit { span, text } in edits {
            let start = self.locate(span.start);
            bytes.extend(&self.bytes[copied..start.max(copied)]);
            bytes.extend(encode(&text, self.encoding));
            copied = self.locate(span.end).max(copied);
        }
        bytes.extend(&self.bytes[copied..]);
        bytes
    }

    /// The byte that an offset in the text stands for. The bytes are decoded again, since a damaged
    /// character would not be encoded to its old length.
    fn locate(&self, offset: usize) -> usize {
        let mut decoder = self.encoding.new_decoder_without_bom_handling();
        let (mut read, mut written, mut scratch) = (self.start, 0, [0; 1 << 14]);
        while written < offset && read < self.bytes.len() {
            // No byte gives more than a few of text, so such a step stays short of the offset.
            let step = ((offset - written) / 16).clamp(1, self.bytes.len() - read);
            let (_, taken, given, _) =
                decoder.decode_to_utf8(&self.bytes[read..read + step], &mut scratch, false);
            (read, written) = (read + taken, written + given);
        }
        // A damaged character comes out only together with the one after it.
        let beyond = self.text.get(offset..written).unwrap_or_default();
        read.saturating_sub(encode(beyond, self.encoding).len())
    }
}

/// `encoding_rs` follows the web's standard, which has no encoder for UTF-16.
fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        encoding.encode(text).0.into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_star_replaced(bytes: &[u8]) -> Vec<u8> {
        let text = Text::new(bytes.to_vec());
        let star = text.as_str().find('*').unwrap();
        text.edited(vec![Edit { span: star..star + 1, text: "ok".into() }])
    }

    #[test]
    fn an_edit_leaves_bytes_of_another_encoding_as_they_are() {
        for mark in [&b""[..], b"\xef\xbb\xbf"] {
            let around = |middle: &[u8]| {
                [mark, b"Bj\xc3\xb8rn\nBj\xf8rn \xe5", middle, b"\xe5\r\n\xc3\xa5"].concat()
            };
            assert_eq!(with_star_replaced(&around(b"*")), around(b"ok"));
        }
    }

    #[test]
    fn damaged_utf16_keeps_its_bytes() {
        // It has half of a surrogate pair, and an odd last byte.
        assert_eq!(with_star_replaced(b"\xff\xfe\0\xd8*\0\x1a"), b"\xff\xfe\0\xd8o\0k\0\x1a");
    }
}
