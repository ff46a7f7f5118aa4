//! Reading moves in any usual spelling, and writing standard algebraic notation (SAN).

use thiserror::Error;

use super::{Kind, Move, Position, Square, Wing};

/// No spelling of a move comes near this many characters.
const LONGEST: usize = 24;

/// Why a text names no move of a position. Each variant holds the text.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveError {
    /// The text is not in any known notation.
    #[error("{0:?} is not a move")]
    Unreadable(String),
    /// No legal move fits.
    #[error("{0} is not legal here")]
    Illegal(String),
    /// Several legal moves fit; they are given in SAN.
    #[error("{} could be {}", .0, .1.join(" or "))]
    Ambiguous(String, Vec<String>),
}

/// What a text says about a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Description {
    Castling(Wing),
    Step {
        kind: Option<Kind>,
        file: Option<u8>,
        rank: Option<u8>,
        to: Square,
        promotion: Option<Kind>,
    },
}

impl Description {
    /// The ways to read `text`, the likeliest first. There can be two, since `b` may be a file or a
    /// bishop.
    pub(crate) fn readings(text: &str) -> Vec<Self> {
        let text = text.trim().trim_end_matches("e.p.");
        let is_decoration = |c: &char| c.is_whitespace() || "xX:-–=()/+#!?".contains(*c);
        let bare: String = text.chars().filter(|c| !is_decoration(c)).collect();
        match bare.replace(['0', 'o'], "O").as_str() {
            "OO" => return vec![Self::Castling(Wing::King)],
            "OOO" => return vec![Self::Castling(Wing::Queen)],
            _ => {}
        }
        let mut rest = bare.chars();
        let kind = rest.next().and_then(Kind::from_letter);
        let with_piece = kind.and_then(|_| Self::read_step(kind, rest.as_str()));
        let without = Self::read_step(None, &bare);
        // A capital B is a bishop, unless the files are capitals too.
        let is_bishop = bare.starts_with('B') && bare.contains(char::is_lowercase);
        let readings = if is_bishop { [with_piece, without] } else { [without, with_piece] };
        readings.into_iter().flatten().collect()
    }

    fn read_step(mut kind: Option<Kind>, text: &str) -> Option<Self> {
        let promotion = text.chars().next_back().and_then(Kind::from_letter);
        let squares = text[..text.len() - usize::from(promotion.is_some())].to_ascii_lowercase();
        let (from, to) = squares.split_at_checked(squares.len().checked_sub(2)?)?;
        let (file, rank) = match *from.as_bytes() {
            [] => (None, None),
            [file @ b'a'..=b'h'] => (Some(file - b'a'), None),
            [rank @ b'1'..=b'8'] => (None, Some(rank - b'1')),
            _ => Square::from_name(from).map(|from| (Some(from.file()), Some(from.rank())))?,
        };
        if file.is_none() || rank.is_none() {
            kind = kind.or(Some(Kind::Pawn));
        }
        Some(Self::Step { kind, file, rank, to: Square::from_name(to)?, promotion })
    }

    /// The legal moves that fit.
    pub(crate) fn moves(self, position: &Position) -> Vec<Move> {
        let mut moves: Vec<_> =
            position.legal_moves().into_iter().filter(|&mv| self.fits(position, mv)).collect();
        // In Chess960 a plain king move can end where castling would, and it is the one meant.
        if moves.iter().any(|mv| !mv.is_castling()) {
            moves.retain(|mv| !mv.is_castling());
        }
        moves
    }

    fn fits(self, position: &Position, mv: Move) -> bool {
        match self {
            Self::Castling(wing) => mv.is_castling() && mv.wing() == wing,
            Self::Step { kind, file, rank, to, promotion } => {
                let castles_there =
                    mv.is_castling() && mv.castling_targets().0 == to && mv.from() != to;
                let spells_start = file.is_some() && rank.is_some();
                (mv.to() == to || castles_there)
                    && (spells_start || !mv.is_castling())
                    && kind.is_none_or(|kind| kind == position.piece_on(mv.from()).kind())
                    && file.is_none_or(|file| file == mv.from().file())
                    && rank.is_none_or(|rank| rank == mv.from().rank())
                    && (promotion.is_none() || promotion == mv.promotion())
            }
        }
    }
}

impl Position {
    /// Finds the legal move that `text` names, in SAN or coordinates, in either case.
    ///
    /// Castling may be written `O-O`, `0-0`, `e1g1` or `e1h1`.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let shown = || text.trim().chars().take(LONGEST).collect();
        let readings = Description::readings(text);
        if readings.is_empty() {
            return Err(MoveError::Unreadable(shown()));
        }
        let mut found = readings.into_iter().map(|reading| reading.moves(self));
        match found.find(|moves| !moves.is_empty()).as_deref() {
            None => Err(MoveError::Illegal(shown())),
            Some(&[mv]) => Ok(mv),
            Some(moves) => {
                Err(MoveError::Ambiguous(shown(), moves.iter().map(|&mv| self.san(mv)).collect()))
            }
        }
    }

    /// A legal move in standard algebraic notation, such as `Nbd7` or `exd8=Q#`.
    pub fn san(&self, mv: Move) -> String {
        let capture = if mv.is_capture() { "x" } else { "" };
        let mut text = match self.piece_on(mv.from()).kind() {
            _ if mv.is_castling() => mv.wing().letters().into(),
            Kind::Pawn if mv.is_capture() => format!("{}x{}", mv.from().file_letter(), mv.to()),
            Kind::Pawn => mv.to().to_string(),
            kind => format!("{}{}{capture}{}", kind.letter(), self.disambiguation(mv), mv.to()),
        };
        if let Some(kind) = mv.promotion() {
            text.extend(['=', kind.letter()]);
        }
        let next = self.play(mv);
        if next.in_check() {
            text.push(if next.is_checkmate() { '#' } else { '+' });
        }
        text
    }

    /// The shortest part of the start square that tells `mv` apart from moves of the same kind of
    /// piece to the same square.
    fn disambiguation(&self, mv: Move) -> String {
        let from = mv.from();
        let mut rivals = self.legal_moves();
        rivals.retain(|other| {
            *other != mv && other.to() == mv.to() && self.board[other.from()] == self.board[from]
        });
        if rivals.is_empty() {
            String::new()
        } else if rivals.iter().all(|other| other.from().file() != from.file()) {
            from.file_letter().to_string()
        } else if rivals.iter().all(|other| other.from().rank() != from.rank()) {
            (from.rank() + 1).to_string()
        } else {
            from.to_string()
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::chess::testing::position;

    const FEN: &str = "4k3/P7/8/8/8/2p5/1P1B4/RN2K2R w K";

    #[test]
    fn every_usual_spelling_is_read() {
        let position = position(FEN);
        for (san, spellings) in [
            ("O-O", &["0-0", "o-o", "OO", "e1g1", "e1h1", "Ke1-g1"][..]),
            ("a8=Q+", &["a8Q", "a7a8q", "A7-A8=Q", "a8(Q)", " a8 = q "]),
            ("a8=B", &["a7a8b", "a8B"]),
            ("bxc3", &["bc3", "b2c3", "B2C3", "b2xc3!?"]),
            ("Bxc3", &["Bc3", "d2c3", "Bd2xc3"]),
            ("Be3", &["be3", "BE3"]),
            ("b3", &["B3", "Pb3"]),
            ("Na3", &["na3", "Nba3", "N1a3", "b1a3"]),
        ] {
            for text in spellings.iter().chain([&san]) {
                assert_eq!(
                    position.parse_move(text).map(|mv| position.san(mv)),
                    Ok(san.into()),
                    "{text}"
                );
            }
        }
    }

    #[test]
    fn refusals_say_what_is_wrong() {
        let message = |text| position(FEN).parse_move(text).unwrap_err().to_string();
        assert_eq!(message("e2e4"), "e2e4 is not legal here");
        assert_eq!(message("O-O-O"), "O-O-O is not legal here");
        assert_eq!(message("a7a8"), "a7a8 could be a8=Q+ or a8=N or a8=R+ or a8=B");
        for text in ["", "ø", "éq", "Né4", "e9", "hello"] {
            assert!(message(text).ends_with("is not a move"), "{text}");
        }
    }

    #[test]
    fn a_plain_king_move_wins_over_castling_to_the_same_square() {
        let position = position("4k3/8/8/8/8/8/8/5K1R w H");
        assert!(!position.parse_move("f1g1").unwrap().is_castling());
        assert!(position.parse_move("f1h1").unwrap().is_castling());
    }
}
