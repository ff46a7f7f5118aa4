//! Forsyth-Edwards notation, with both of its Chess960 dialects.

use std::num::{IntErrorKind, ParseIntError};

use thiserror::Error;

use super::operations::operations;
use super::{Bitboard, Color, Piece, Position, Repair, Square, Wing};

/// Why a text or a board is not a playable position.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum FenError {
    /// The board has this many ranks.
    #[error("a FEN starts with 8 ranks parted by '/', and this has {0}")]
    Ranks(usize),
    /// The rank with this number is too short or too long.
    #[error("rank {0} does not have 8 squares")]
    RankLength(u8),
    /// The board has this character.
    #[error("{0:?} is no piece and no number of empty squares")]
    Piece(char),
    /// A field after the board cannot be read.
    #[error("{text:?} is no {field}")]
    Field {
        /// What was expected.
        field: &'static str,
        /// The start of what stood there.
        text: String,
    },
    /// A side has no king, or several.
    #[error("{color} has {count} kings and needs one")]
    Kings {
        /// The side.
        color: Color,
        /// How many it has.
        count: u32,
    },
    /// A pawn stands on this square of the first or last rank.
    #[error("a pawn cannot stand on {0}")]
    PawnOnBackRank(Square),
    /// This side's king could be captured.
    #[error("{0}'s king is in check, but it is not {0}'s move")]
    WaitingSideInCheck(Color),
}

fn bad_field(field: &'static str, text: &str) -> FenError {
    FenError::Field { field, text: text.chars().take(20).collect() }
}

/// All that a FEN or an EPD line says about a position.
pub(super) struct Fen {
    pub position: Position,
    pub repairs: Vec<Repair>,
    /// The square that a pawn has just passed, even if it cannot be captured there.
    pub passed_square: Option<Square>,
}

impl Fen {
    pub fn read(text: &str) -> Result<Self, FenError> {
        let text = text.trim_matches(|c: char| c.is_whitespace() || "\"'".contains(c));
        let mut fields = text.split(';').next().unwrap_or_default().split_whitespace().peekable();
        let board = read_board(fields.next().unwrap_or_default())?;
        let side = match fields.next() {
            None | Some("w" | "W") => Color::White,
            Some("b" | "B") => Color::Black,
            Some(other) => return Err(bad_field("side to move (w or b)", other)),
        };
        let mut position = Position::from_board(&board, side)?;
        let is_word = |field: &&str| !is_number(field);
        let repairs = position.read_castling(fields.next_if(is_word).unwrap_or("-"))?;
        let mut fen = Self { position, repairs, passed_square: None };
        fen.read_en_passant(fields.next_if(is_word).unwrap_or("-"))?;
        for (counter, name) in [(Counter::Clock, "halfmove clock"), (Counter::Move, "move number")]
        {
            if let Some(field) = fields.next_if(|field| is_number(field)) {
                fen.set(counter, read_counter(field).map_err(|_| bad_field(name, field))?);
            }
        }
        // EPD's operations follow the counters, or stand in their place.
        let start = fields.next().map(|word| word.as_ptr().addr() - text.as_ptr().addr());
        fen.read_operations(&text[start.or(text.find(';')).unwrap_or(text.len())..]);
        Ok(fen)
    }

    fn read_en_passant(&mut self, field: &str) -> Result<(), FenError> {
        if field != "-" {
            let square =
                Square::from_name(field).ok_or_else(|| bad_field("en passant square", field))?;
            match self.position.grant_en_passant(square) {
                true => self.passed_square = Some(square),
                false => self.repairs.push(Repair::EnPassant(square)),
            }
        }
        Ok(())
    }

    /// Reads the counters from the operations `hmvc` and `fmvn`, and skips all others.
    fn read_operations(&mut self, text: &str) {
        for (opcode, operand) in operations(text) {
            let (counter, opcode) = match opcode.to_ascii_lowercase().as_str() {
                "hmvc" => (Counter::Clock, "hmvc"),
                "fmvn" => (Counter::Move, "fmvn"),
                _ => continue,
            };
            match read_counter(operand.trim_matches('"')) {
                Ok(count) => self.set(counter, count),
                Err(_) if self.repairs.contains(&Repair::Counter(opcode)) => {}
                Err(_) => self.repairs.push(Repair::Counter(opcode)),
            }
        }
    }

    fn set(&mut self, counter: Counter, count: u32) {
        match counter {
            Counter::Clock => self.position.halfmove_clock = count.try_into().unwrap_or(u16::MAX),
            Counter::Move => self.position.fullmove_number = count.max(1),
        }
    }
}

/// The halfmove clock, or the move number.
#[derive(Clone, Copy)]
enum Counter {
    Clock,
    Move,
}

impl Position {
    /// Reads a FEN, Shredder-FEN, X-FEN or EPD line. Fields after the board may be missing.
    ///
    /// Of EPD's operations, `hmvc` and `fmvn` set the counters and the rest are skipped.
    pub fn from_fen(text: &str) -> Result<Self, FenError> {
        Self::from_fen_repaired(text).map(|(position, _)| position)
    }

    /// As [`Position::from_fen`], but also returns the impossible parts that were dropped.
    pub fn from_fen_repaired(text: &str) -> Result<(Self, Vec<Repair>), FenError> {
        Fen::read(text).map(|fen| (fen.position, fen.repairs))
    }

    /// The position as an X-FEN, which for standard chess is the plain FEN.
    pub fn fen(&self) -> String {
        self.write_fen(false)
    }

    /// The position as a Shredder-FEN, which names each castling rook by its file.
    pub fn shredder_fen(&self) -> String {
        self.write_fen(true)
    }

    fn read_castling(&mut self, field: &str) -> Result<Vec<Repair>, FenError> {
        let mut repairs = Vec::new();
        for letter in field.chars().filter(|&letter| letter != '-') {
            let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
            let rook = match letter.to_ascii_lowercase() {
                'k' => self.outermost_rook(color, Wing::King),
                'q' => self.outermost_rook(color, Wing::Queen),
                file @ 'a'..='h' => Some(Square::new(file as u8 - b'a', color.relative_rank(0))),
                _ => return Err(bad_field("set of castling rights", field)),
            };
            let granted = rook.is_some_and(|rook| self.grant_castling(color, rook));
            if !granted && !repairs.contains(&Repair::Castling(letter)) {
                repairs.push(Repair::Castling(letter));
            }
        }
        Ok(repairs)
    }

    fn outermost_rook(&self, color: Color, wing: Wing) -> Option<Square> {
        match wing {
            Wing::King => self.home_rooks(color, wing).max(),
            Wing::Queen => self.home_rooks(color, wing).min(),
        }
    }

    fn write_fen(&self, by_file: bool) -> String {
        let ranks: Vec<String> = (0..8).rev().map(|rank| self.write_rank(rank)).collect();
        let rights = Color::ALL.into_iter().flat_map(|color| Wing::ALL.map(|wing| (color, wing)));
        let castling: String =
            rights.filter_map(|(color, wing)| self.castling_letter(color, wing, by_file)).collect();
        format!(
            "{} {} {} {} {} {}",
            ranks.join("/"),
            ['w', 'b'][self.side],
            if castling.is_empty() { "-" } else { &castling },
            self.en_passant.map_or("-".into(), |square| square.to_string()),
            self.halfmove_clock,
            self.fullmove_number,
        )
    }

    fn write_rank(&self, rank: u8) -> String {
        let squares: Vec<_> =
            Bitboard::rank(rank).into_iter().map(|square| self.board[square]).collect();
        let runs = squares.chunk_by(|left, right| left.is_none() && right.is_none());
        runs.map(|run| run[0].map_or(char::from(b'0' + run.len() as u8), Piece::letter)).collect()
    }

    fn castling_letter(&self, color: Color, wing: Wing, by_file: bool) -> Option<char> {
        let rook = self.castling_rook(color, wing)?;
        let letter = match wing {
            _ if by_file || self.outermost_rook(color, wing) != Some(rook) => rook.file_letter(),
            Wing::King => 'k',
            Wing::Queen => 'q',
        };
        Some([letter.to_ascii_uppercase(), letter][color])
    }
}

fn is_number(field: &str) -> bool {
    field.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit())
}

fn read_counter(field: &str) -> Result<u32, ParseIntError> {
    field.parse().or_else(|error: ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => Ok(u32::MAX),
        _ => Err(error),
    })
}

fn read_board(field: &str) -> Result<[Option<Piece>; 64], FenError> {
    let ranks = field.trim_end_matches('/').split_terminator('/');
    if ranks.clone().count() != 8 {
        return Err(FenError::Ranks(ranks.count()));
    }
    let mut board = [None; 64];
    for (rank, text) in (0..8).rev().zip(ranks) {
        let mut file = 0;
        for letter in text.chars() {
            if file >= 8 {
                return Err(FenError::RankLength(rank + 1));
            } else if let '1'..='8' = letter {
                file += letter as u8 - b'0';
            } else {
                let piece = Piece::from_letter(letter).ok_or(FenError::Piece(letter))?;
                board[Square::new(file, rank)] = Some(piece);
                file += 1;
            }
        }
        if file != 8 {
            return Err(FenError::RankLength(rank + 1));
        }
    }
    Ok(board)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::position;

    #[test]
    fn loose_spellings_mean_the_same() {
        let plain = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
        for text in [
            " r3k2r/8/8/8/8/8/8/R3K2R/ \t W  qkQK -\r\n",
            "r3k2r/8/8/8/8/8/8/R3K2R w HAha - 0 0",
            "\"r3k2r/8/8/8/8/8/8/R3K2R w KQkq 0 1\"",
            "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - bm O-O; id \"7\";",
            "r3k2r/8/8/8/8/8/8/R3K2R w KQkq -;D1 26",
        ] {
            assert_eq!(position(text).fen(), plain, "{text:?}");
        }
    }

    #[test]
    fn epd_operations_set_the_counters() {
        for (operations, counters) in [
            ("hmvc 97; fmvn 80;", (97, 80)),
            ("bm Ra8+;FMVN  80 ;\thmvc 97", (97, 80)),
            ("0 1 ; hmvc 97;", (97, 1)),
            ("3 4 fmvn \"80\";", (3, 80)),
            ("c0 \"x; hmvc 5; \\\"; fmvn 6\"; c1 hmvc 7; fmvn 9;", (0, 9)),
        ] {
            let read = position(&format!("4k3/8/8/8/8/8/8/R3K3 w - - {operations}"));
            assert_eq!((read.halfmove_clock(), read.fullmove_number()), counters, "{operations}");
        }
        let (_, repairs) =
            Position::from_fen_repaired("4k3/8/8/8/8/8/8/R3K3 w - - hmvc -1; fmvn;").unwrap();
        assert_eq!(repairs, [Repair::Counter("hmvc"), Repair::Counter("fmvn")]);
    }

    #[test]
    fn an_inner_rook_is_named_by_its_file() {
        let fen = "4k3/8/8/8/8/8/8/RR2K1RR w GQ - 0 1";
        assert_eq!(position(fen).fen(), fen);
        assert_eq!(position(fen).castling_rooks(), Square::A1.bit() | Square::G1.bit());
    }

    #[test]
    fn impossible_rights_are_dropped_and_named() {
        let (read, repairs) = Position::from_fen_repaired("4k3/8/8/8/8/8/8/4K2R w KQ e6").unwrap();
        assert_eq!(read.fen(), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
        assert_eq!(repairs, [Repair::Castling('Q'), Repair::EnPassant(Square::E6)]);
    }

    #[test]
    fn refusals_name_the_cause() {
        for (text, cause) in [
            ("", "has 0"),
            ("hello", "has 1"),
            ("4k3/8/8/8/8/8/8/4K4 w", "rank 1"),
            ("4k3/8/8/8/8/8/7/4K3 w", "rank 2"),
            ("4k3/8/8/8/8/8/8/4Kø2 w", "'ø'"),
            ("4k3/8/8/8/8/8/8/4K3 x", "side to move"),
            ("4k3/8/8/8/8/8/8/4K3 w X", "castling"),
            ("4k3/8/8/8/8/8/8/4K3 w - e9", "en passant"),
            ("4k3/8/8/8/8/8/8/4K3 w - - -3 1", "halfmove"),
            ("4k3/8/8/8/8/8/8/R7 w", "White has 0 kings"),
            ("4k2P/8/8/8/8/8/8/4K3 w", "h8"),
            ("4k2R/8/8/8/8/8/8/4K3 w", "Black's king is in check"),
        ] {
            let message = Position::from_fen(text).unwrap_err().to_string();
            assert!(message.contains(cause), "{text:?} gave {message:?}");
        }
    }
}
