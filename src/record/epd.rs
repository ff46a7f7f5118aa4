//! Extended Position Description (EPD): a position with operations such as `bm Nf3; id "1";`.

use std::fmt;
use std::iter::Peekable;
use std::str::{Chars, FromStr};

use super::tags;
use crate::chess::{Dialect, FenError, Move, MoveError, Position};

/// The opcodes that stand for a FEN's last two fields, with their default values.
const COUNTERS: [(&str, &str); 2] = [("hmvc", "0"), ("fmvn", "1")];

/// An EPD record. A FEN is read as a record without operations.
///
/// ```
/// use rokade::record::Epd;
///
/// let epd: Epd = r#"6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id "back rank"; fmvn 40;"#.parse()?;
/// assert_eq!(epd.operands("id"), ["back rank"]);
/// assert_eq!(epd.position.san(epd.moves("bm")?[0]), "Ra8#");
/// assert_eq!(epd.position.fullmove_number(), 40);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Epd {
    /// The position. Its move counters are read from and written as `hmvc` and `fmvn`.
    pub position: Position,
    /// The other operations, in their order.
    pub operations: Vec<Operation>,
}

/// One operation of an [`Epd`] record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Operation {
    /// Its name, such as `bm`.
    pub opcode: String,
    /// Its values, without quotes.
    pub operands: Vec<String>,
}

impl Epd {
    /// The operands of `opcode`, in either letter case. There are none if it is missing.
    pub fn operands(&self, opcode: &str) -> &[String] {
        let is_wanted = |operation: &&Operation| operation.opcode.eq_ignore_ascii_case(opcode);
        self.operations.iter().rfind(is_wanted).map_or(&[], |operation| &operation.operands)
    }

    /// The operands of an opcode such as `bm` or `am`, each read as a move in the position.
    pub fn moves(&self, opcode: &str) -> Result<Vec<Move>, MoveError> {
        let words = self.operands(opcode).iter().flat_map(|operand| operand.split([' ', ',']));
        let mut words = words.filter(|word| !word.is_empty()).peekable();
        let mut moves = Vec::new();
        while let Some(word) = words.next() {
            // A piece's letter may stand apart, as in `N f3`.
            let rest = words.next_if(|_| word.chars().count() == 1);
            let text = word.to_owned() + rest.unwrap_or_default();
            let mv = self.position.resolve(&text, Dialect::Lone);
            moves.push(mv.map_err(|mismatch| mismatch.error(&self.position, &text))?);
        }
        Ok(moves)
    }
}

impl FromStr for Epd {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        let text = text.trim();
        // Spreadsheets and shells put quotes around a whole line.
        let quotes = ['"', '\''];
        let text = if text.starts_with(quotes) { text.trim_matches(quotes) } else { text };
        let position = Position::from_fen(text)?;
        let mut operations = read_operations(after_fen(text));
        operations.retain(|operation| !operation.is_counter());
        Ok(Self { position, operations })
    }
}

impl fmt::Display for Epd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fen = self.position.fen();
        let fields = Vec::from_iter(fen.split(' '));
        f.write_str(&fields[..4].join(" "))?;
        for (&value, (opcode, default)) in fields[4..].iter().zip(COUNTERS) {
            if value != default {
                write!(f, " {opcode} {value};")?;
            }
        }
        for operation in self.operations.iter().filter(|operation| !operation.is_counter()) {
            // Quotes keep an opcode that is a number from being read as a move counter.
            write!(f, " {}", quoted(&operation.opcode, is_number(&operation.opcode)))?;
            for operand in &operation.operands {
                write!(f, " {}", quoted(operand, operation.takes_strings()))?;
            }
            f.write_str(";")?;
        }
        Ok(())
    }
}

impl Operation {
    fn is_counter(&self) -> bool {
        COUNTERS.iter().any(|(opcode, _)| self.opcode.eq_ignore_ascii_case(opcode))
    }

    /// Whether the standard wants the operands in quotes.
    fn takes_strings(&self) -> bool {
        matches!(self.opcode.as_bytes(), b"id" | b"eco" | b"nic" | [b'c' | b'v', b'0'..=b'9'])
    }
}

/// What follows a FEN's four fields, or fewer, and its move counters if it has them.
fn after_fen(text: &str) -> &str {
    let head = text.split(';').next().unwrap_or_default();
    let (mut rest, mut counters) = (head, 0);
    for (index, field) in head.split_whitespace().enumerate() {
        if index >= 2 && counters < 2 && is_number(field) {
            counters += 1;
        } else if index >= 4 || counters > 0 {
            break;
        }
        rest = &rest.trim_start()[field.len()..];
    }
    &text[head.len() - rest.len()..]
}

fn is_number(field: &str) -> bool {
    field.trim_start_matches('-').starts_with(|letter: char| letter.is_ascii_digit())
}

/// Any text is accepted, because real lists carry all sorts of notes after their positions.
fn read_operations(text: &str) -> Vec<Operation> {
    let (mut letters, mut operations) = (text.chars().peekable(), Vec::new());
    while letters.peek().is_some() {
        if let Some(opcode) = read_word(&mut letters) {
            let operands = std::iter::from_fn(|| read_word(&mut letters)).collect();
            operations.push(Operation { opcode, operands });
        }
    }
    operations
}

/// The next word or quoted string. It is `None` at the semicolon that ends an operation.
fn read_word(letters: &mut Peekable<Chars>) -> Option<String> {
    let closers: &[char] = match letters.find(|letter| !letter.is_whitespace())? {
        ';' => return None,
        '"' => &['"'],
        '“' | '„' => &['"', '“', '”'],
        first => {
            let rest = std::iter::from_fn(|| letters.next_if(|&letter| !ends_word(letter)));
            return Some([first].into_iter().chain(rest).collect());
        }
    };
    let mut word = String::new();
    while let Some(letter) = letters.next().filter(|letter| !closers.contains(letter)) {
        let escaped = letters.next_if(|next| letter == '\\' && matches!(next, '"' | '\\'));
        word.push(escaped.unwrap_or(letter));
    }
    Some(word)
}

fn ends_word(letter: char) -> bool {
    letter.is_whitespace() || letter == ';'
}

/// `word`, in quotes if they are wanted or needed.
fn quoted(word: &str, is_wanted: bool) -> String {
    let is_needed = word.is_empty() || word.contains(ends_word) || word.contains(['"', '“', '„']);
    if !is_wanted && !is_needed {
        return word.into();
    }
    format!("\"{}\"", tags::escape(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROOK: &str = "4k3/8/8/8/8/8/8/R3K3 w - -";

    fn epd(rest: &str) -> Epd {
        format!("{ROOK}{rest}").parse().unwrap()
    }

    #[test]
    fn the_move_counters_are_read_and_written() {
        for rest in [" hmvc 97; fmvn 80;", ";FMVN 80;HMVC 97", " 97 80", " 97 2 fmvn 80;"] {
            assert_eq!(epd(rest).position.fen(), format!("{ROOK} 97 80"), "{rest}");
            assert_eq!(epd(rest).to_string(), format!("{ROOK} hmvc 97; fmvn 80;"));
        }
        assert_eq!(epd(" c0 \"a; hmvc 9;\";").position.halfmove_clock(), 0);
    }

    #[test]
    fn operations_are_read_however_they_are_spaced_and_quoted() {
        let clean = epd(" bm Ra8+ Kd2; id \"a; b\"; noop;");
        assert_eq!(clean.operands("ID"), ["a; b"]);
        assert!(clean.operands("am").is_empty());
        for rest in ["\t bm  Ra8+\tKd2 ;;id “a; b”;noop", " 0 1 ;bm Ra8+ Kd2;id \"a; b\" ; noop"]
        {
            assert_eq!(epd(rest), clean, "{rest}");
        }
    }

    #[test]
    fn moves_are_read_in_any_spelling() {
        let moves = epd(" bm Ra8+ Kd2;").moves("bm").unwrap();
        for rest in [" BM RA8, KD2", " bm a1a8 e1d2;", " bm R a8 K d2;", " bm \"Ta8! Kd2\";"] {
            assert_eq!(epd(rest).moves("bm").unwrap(), moves, "{rest}");
        }
        assert_eq!(epd(" am Qa8;").moves("am"), Err(MoveError::Illegal("Qa8".into())));
    }

    #[test]
    fn what_is_written_reads_back() {
        let rest = r#" bm Ra8+; c0 "say \"C:\\\""; D1 16; x "";"#;
        assert_eq!(epd(rest).to_string(), format!("{ROOK}{rest}"));
        let odd = epd("; 00:54; id \"unclosed");
        assert_eq!(odd.to_string().parse(), Ok(odd));
    }
}
