//! Lists of positions: a FEN or an EPD on each line.

use std::io::{self, BufRead};

use super::Position;

/// Far longer than a position with its comments.
const MAX_LINE_BYTES: usize = 1 << 16;

/// Hands each position of a list to `take`. The first fault, which may be one that `take` finds,
/// ends the reading and is given with its line. A list without a position is a fault too.
pub fn read_positions(
    list: impl BufRead,
    mut take: impl FnMut(Position) -> Result<(), String>,
) -> io::Result<()> {
    let mut is_empty = true;
    read_lines(list, |line| {
        // Byte order marks come first, in UTF-8 or else as bytes that are not.
        let fen = line.trim_start_matches(['\u{feff}', char::REPLACEMENT_CHARACTER]).trim();
        if fen.is_empty() || fen.starts_with('#') {
            return Ok(());
        }
        is_empty = false;
        take(Position::from_fen(fen).map_err(|cause| cause.to_string())?)
    })?;
    if is_empty { Err(io::Error::other("it holds no position")) } else { Ok(()) }
}

/// Hands over lines that end in LF, CRLF or CR, and numbers the fault that `take` finds in one.
fn read_lines(
    text: impl BufRead,
    mut take: impl FnMut(&str) -> Result<(), String>,
) -> io::Result<()> {
    let (mut line, mut number, mut length, mut last) = (Vec::new(), 1, 0, 0);
    for byte in text.bytes().chain([Ok(b'\n')]) {
        let (byte, fault) = (byte?, |cause| io::Error::other(format!("line {number}: {cause}")));
        length += 1;
        match byte {
            _ if length > MAX_LINE_BYTES => return Err(fault("it is too long".into())),
            // Without its zero bytes, a list that Windows saved as UTF-16 is ASCII.
            0 => continue,
            b'\n' if last == b'\r' => {}
            b'\n' | b'\r' => {
                take(&String::from_utf8_lossy(&line)).map_err(fault)?;
                line.clear();
                (number, length) = (number + 1, 0);
            }
            _ => line.push(byte),
        }
        last = byte;
    }
    Ok(())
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
        read.map(|()| count).map_err(|error| error.to_string())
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
}
