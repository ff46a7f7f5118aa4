//! A file's text that can be edited without changing any byte outside the edits.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::decode::detect;

/// A change to a [`Text`].
#[derive(Debug)]
pub struct Edit {
    /// The range of [`Text::as_str`] to replace.
    pub span: Range<usize>,
    /// What takes its place.
    pub text: String,
}

/// The bytes of a file, and their text. A byte order mark stays in the text.
#[derive(Debug)]
pub struct Text {
    bytes: Vec<u8>,
    text: String,
    pieces: Vec<Piece>,
}

/// A run of lines in one encoding. A file that was joined from others may have several encodings.
#[derive(Clone, Copy, Debug)]
struct Piece {
    text_start: usize,
    byte_start: usize,
    encoding: &'static Encoding,
}

impl Text {
    /// Decodes `bytes`.
    pub fn new(bytes: Vec<u8>) -> Self {
        let (mut text, mut pieces) = (String::new(), Vec::<Piece>::new());
        let mut byte_start = 0;
        for (encoding, run) in runs(&bytes) {
            if pieces.last().is_none_or(|last| last.encoding != encoding) {
                pieces.push(Piece { text_start: text.len(), byte_start, encoding });
            }
            text += &encoding.decode_without_bom_handling(run).0;
            byte_start += run.len();
        }
        Self { bytes, text, pieces }
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The bytes that it was decoded from.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The bytes after `edits`, which must not overlap. New text gets the encoding of its place,
    /// and insertions at the same place keep their order.
    pub fn edited(&self, mut edits: Vec<Edit>) -> Vec<u8> {
        edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
        let (mut bytes, mut copied) = (Vec::new(), 0);
        for Edit { span, text } in edits {
            let (start, encoding) = self.locate(span.start);
            bytes.extend(&self.bytes[copied..start.max(copied)]);
            bytes.extend(encode(&text, encoding));
            copied = self.locate(span.end).0.max(copied);
        }
        bytes.extend(&self.bytes[copied..]);
        bytes
    }

    /// The byte that an offset in the text stands for, and the encoding there.
    fn locate(&self, offset: usize) -> (usize, &'static Encoding) {
        let Some(piece) = self.pieces.iter().rfind(|piece| piece.text_start <= offset) else {
            return (0, UTF_8);
        };
        let length = encode(&self.text[piece.text_start..offset], piece.encoding).len();
        ((piece.byte_start + length).min(self.bytes.len()), piece.encoding)
    }
}

/// Cuts `bytes` into runs that each have one encoding. UTF-16 is a single run. Any other run ends
/// with its first line that is not plain ASCII, so each line is decoded as [`super::lines`] does.
fn runs(bytes: &[u8]) -> Vec<(&'static Encoding, &[u8])> {
    if let Some((utf16, 2)) = Encoding::for_bom(bytes) {
        return vec![(utf16, bytes.as_chunks::<2>().0.as_flattened())];
    }
    let mut is_ascii = true;
    let runs = bytes.split_inclusive(|byte| {
        is_ascii &= byte.is_ascii();
        matches!(byte, b'\r' | b'\n') && !std::mem::replace(&mut is_ascii, true)
    });
    runs.map(|run| (detect(run), run)).collect()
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
    fn an_edit_leaves_a_mix_of_encodings_as_it_is() {
        let mixed = b"Bj\xc3\xb8rn\nBj\xf8rn * \xe5\r\n\xc3\xa5";
        assert_eq!(Text::new(mixed.to_vec()).as_str(), "Bjørn\nBjørn * å\r\nå");
        assert_eq!(with_star_replaced(mixed), b"Bj\xc3\xb8rn\nBj\xf8rn ok \xe5\r\n\xc3\xa5");
    }

    #[test]
    fn damaged_utf16_keeps_its_bytes() {
        // It has half of a surrogate pair, and an odd last byte.
        assert_eq!(with_star_replaced(b"\xff\xfe\0\xd8*\0\x1a"), b"\xff\xfe\0\xd8o\0k\0\x1a");
    }
}
