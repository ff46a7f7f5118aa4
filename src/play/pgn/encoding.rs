//! Text from bytes and back, with no byte changed on the way.

/// How a file spells its characters. A byte-order mark stays in the text.
#[derive(Clone, Copy, Debug)]
pub enum Encoding {
    Utf8,
    /// Any bytes are Latin-1, so a file in another 8-bit code or in a mix of codes survives too.
    Latin1,
    Utf16 {
        big_endian: bool,
    },
}

impl Encoding {
    /// The text of `bytes`, and how to write it back.
    pub fn decode(bytes: Vec<u8>) -> (Self, String) {
        if let (pairs @ [mark @ ([0xFF, 0xFE] | [0xFE, 0xFF]), ..], []) = bytes.as_chunks() {
            let big_endian = mark[0] == 0xFE;
            let unit = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
            if let Ok(text) = char::decode_utf16(pairs.iter().copied().map(unit)).collect() {
                return (Self::Utf16 { big_endian }, text);
            }
        }
        match String::from_utf8(bytes) {
            Ok(text) => (Self::Utf8, text),
            Err(error) => (Self::Latin1, error.into_bytes().into_iter().map(char::from).collect()),
        }
    }

    /// The bytes of a decoded text, to which only ASCII has been added.
    pub fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Utf8 => text.into(),
            Self::Latin1 => text.chars().map(|letter| letter as u8).collect(),
            Self::Utf16 { big_endian } => {
                let pair = if big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
                text.encode_utf16().flat_map(pair).collect()
            }
        }
    }
}
