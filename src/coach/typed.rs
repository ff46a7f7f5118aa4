//! Reading a move as a person types it, in English, Norwegian or German letters, in symbols or in words.

use super::illegal::{self, Objection};
use super::rule::Rule;
use super::tactics::Spelling;
use super::words::in_words;
use crate::chess::{Dialect, Kind, Mismatch, Move, Position};

/// Why a text gives no move to play.
#[derive(Debug, PartialEq, Eq)]
pub enum Refusal {
    /// It is not a move in any notation.
    Unreadable,
    /// This rule forbids it.
    Illegal(Rule),
    /// It fits all these moves.
    Ambiguous(Vec<Move>),
}

impl Refusal {
    /// A sentence for the player who has tried the move in `position`.
    pub fn describe(&self, position: &Position, spelling: &impl Spelling) -> String {
        let named =
            |&mv: &Move| format!("{} ({})", spelling.san(position, mv), in_words(position, mv));
        match self {
            Self::Unreadable => {
                "That is no move. Type one such as Nf3, or its squares: g1f3.".into()
            }
            Self::Illegal(rule) => format!("Illegal move: {rule}."),
            Self::Ambiguous(moves) => {
                format!("That could be {}.", Vec::from_iter(moves.iter().map(named)).join(" or "))
            }
        }
    }
}

/// The legal move that `text` names.
pub fn read_move(position: &Position, text: &str) -> Result<Move, Refusal> {
    position.resolve(text, Dialect::Typed).map_err(|mismatch| match mismatch {
        Mismatch::Unreadable => Refusal::Unreadable,
        Mismatch::Ambiguous(moves) => Refusal::Ambiguous(moves),
        Mismatch::Illegal(readings) => {
            let objections = readings.into_iter().map(|one| illegal::explain(position, one));
            Objection::closest(objections)
                .map_or(Refusal::Unreadable, |closest| Refusal::Illegal(closest.rule))
        }
    })
}

/// The piece that a letter, a symbol or an English name stands for.
pub fn read_kind(text: &str) -> Option<Kind> {
    let text = text.trim_start_matches(['=', ' ']);
    let by_letter = || text.parse().ok().and_then(|letter| Dialect::Typed.kind_of(letter));
    Kind::ALL
        .into_iter()
        .find(|kind| kind.to_string().eq_ignore_ascii_case(text))
        .or_else(by_letter)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::CastlingStyle;
    use crate::chess::testing::{position, random_game};
    use crate::coach::notation::Notation;

    const FEN: &str = "4k3/P7/8/5pP1/8/2p1p3/1P1P1Q2/RN2K2R w K f6";

    fn read(fen: &str, text: &str) -> String {
        let position = position(fen);
        match read_move(&position, text) {
            Ok(mv) => position.san(mv),
            Err(Refusal::Ambiguous(moves)) => {
                Vec::from_iter(moves.iter().map(|&mv| position.san(mv))).join(" ")
            }
            Err(Refusal::Illegal(rule)) => rule.to_string(),
            Err(Refusal::Unreadable) => "unreadable".into(),
        }
    }

    #[test]
    fn moves_are_read_as_people_type_them() {
        for (san, spellings) in [
            (
                "Na3",
                &["na3", "b1a3", "B1-A3", " N a3 ", "Sa3", "sa3", "♘a3", "1. Na3", "Na3!?"][..],
            ),
            ("O-O", &["0-0", "o-o", "0 - 0", "e1g1", "1.0-0"]),
            ("a8=Q+", &["a8Q", "a8=D", "a7a8d", "a8(D)", "a8 = q"]),
            ("a8=N", &["a8S", "a8=♞"]),
            ("Rh5", &["Th5", "th5", "TH5", "Th1-h5"]),
            ("Qxe3+", &["Dxe3", "De3", "D:e3", "D×e3+"]),
            ("dxe3", &["de3", "d2e3", "D2e3", "D2-E3"]),
            ("Qf3", &["df3", "DF3"]),
            ("d4", &["D4", "Pd4", "pd4", "d2 d4"]),
            ("gxf6", &["gxf6 e.p.", "gf6ep", "g5f6"]),
            ("d4", &["pawn d2 to d4", "d2 to d4", "Pawn to D4", "pawn d4"]),
            (
                "Nxc3",
                &[
                    "knight c3",
                    "Knight takes c3",
                    "knight from b1 to c3",
                    "knight takes pawn on c3",
                ],
            ),
            ("a8=R+", &["a8 rook", "pawn to a8, becoming a rook"]),
            ("O-O", &["castle short", "castles kingside"]),
        ] {
            for text in spellings.iter().chain([&san]) {
                assert_eq!(read(FEN, text), san, "{text}");
            }
        }
    }

    #[test]
    fn an_ambiguous_move_gets_its_candidates() {
        assert_eq!(read(FEN, "DXE3"), "dxe3 Qxe3+");
        assert_eq!(read("4k3/8/8/8/8/8/4K3/R6R w", "Td1"), "Rad1 Rhd1");
    }

    #[test]
    fn castling_needs_a_wing_only_if_both_are_open() {
        assert_eq!(read(FEN, "castle"), "O-O");
        assert_eq!(read("4k3/8/8/8/8/8/8/R3KB1R w KQ", "Castles"), "O-O-O");
        assert_eq!(read("4k3/8/8/8/8/8/8/R3K2R w KQ", "castle"), "O-O O-O-O");
        assert!(read("4k3/8/8/8/8/8/8/4KB1R w K", "castle").contains("f1 is in the way"));
    }

    #[test]
    fn a_move_spelled_alike_is_not_played_in_place_of_an_illegal_one() {
        assert_eq!(read(FEN, "Dd3"), "a queen moves along ranks, files and diagonals");
        assert_eq!(read(FEN, "Bb4"), "you have no bishop");
        assert_eq!(read("4k3/8/8/4p3/3PP3/8/8/4K3 w", "e5"), "a pawn captures only diagonally");
        assert_eq!(read("4k3/8/8/8/3B4/2p5/1P1B4/4K3 w", "B2c3"), "B2xc3");
        let pinned = read("4k3/8/8/b7/8/4p3/3P1Q2/4K3 w", "dxe3");
        assert_eq!(pinned, "the pawn is pinned to your king by the bishop on a5");
    }

    #[test]
    fn other_text_is_no_move() {
        for text in ["", "ø", "éd", "♘", "1.", "e9", "hello", "D", "ep", "knight", "to"] {
            assert_eq!(read(FEN, text), "unreadable", "{text}");
        }
    }

    #[test]
    fn every_move_that_is_shown_reads_back() {
        for (position, mv) in (0..20).flat_map(random_game) {
            let coordinates = mv.uci(CastlingStyle::KingTakesRook);
            let (numbered, words) =
                (Notation::Norwegian.numbered(&position, mv), in_words(&position, mv));
            let printed = format!("{numbered} ({words}).");
            for text in [position.san(mv), numbered, coordinates, words, printed] {
                assert_eq!(read_move(&position, &text), Ok(mv), "{text} in {position:?}");
            }
        }
    }
}
