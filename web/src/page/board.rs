//! Positions and moves in the form that the page draws.

use rokade::chess::{CastlingStyle, Color, Move, Position};
use rokade::coach::notation::Notation;
use rokade::coach::tactics::Spelling;
use rokade::coach::typed;
use rokade::coach::words::in_words;
use rokade::sparring::{self, Tone, shown_squares};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// A position, and the move that has led to it, if any has.
#[derive(Serialize, Tsify)]
pub struct Step {
    fen: String,
    turn: Side,
    check: bool,
    squares: Vec<String>,
    number: u32,
    san: String,
    words: String,
}

/// A legal move. The king castles by going to either of its `targets`.
#[derive(Serialize, Tsify)]
pub struct Legal {
    from: String,
    targets: Vec<String>,
    promotion: Option<String>,
    san: String,
}

/// Something to tell the player, with the square or the move that it is about.
#[derive(Serialize, Tsify)]
pub struct Remark {
    text: String,
    tone: String,
    squares: Vec<String>,
}

#[derive(Clone, Copy, Deserialize, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Side {
    White,
    Black,
}

impl From<Color> for Side {
    fn from(side: Color) -> Self {
        [Self::White, Self::Black][side]
    }
}

impl From<Side> for Color {
    fn from(side: Side) -> Self {
        Self::ALL[side as usize]
    }
}

impl Step {
    pub fn at(position: &Position) -> Self {
        Self {
            fen: position.fen(),
            turn: position.side_to_move().into(),
            check: position.in_check(),
            squares: Vec::new(),
            number: position.fullmove_number(),
            san: String::new(),
            words: String::new(),
        }
    }

    /// The step that `mv` makes from `position`. Without a move, the side passes.
    pub fn after(position: &Position, mv: Option<Move>, notation: Notation) -> Self {
        let next = mv.map(|mv| position.play(mv)).or_else(|| position.pass());
        Self {
            squares: mv.map(squares).unwrap_or_default(),
            number: position.fullmove_number(),
            san: mv.map_or("--".into(), |mv| notation.san(position, mv)),
            words: mv.map_or("a pass".into(), |mv| in_words(position, mv)),
            ..Self::at(&next.unwrap_or(*position))
        }
    }

    /// `start`, and then each of the plies.
    pub fn line(start: &Position, plies: &[(Position, Move)], notation: Notation) -> Vec<Self> {
        let moves = plies.iter().map(|(position, mv)| Self::after(position, Some(*mv), notation));
        [Self::at(start)].into_iter().chain(moves).collect()
    }
}

impl Legal {
    pub fn all(position: &Position, notation: Notation) -> Vec<Self> {
        let legal = |mv: Move| {
            // In Chess960 the king's goal may be a square that it can also simply step to.
            let leap = mv.is_castling().then(|| mv.castling_targets().0);
            let leap = leap.filter(|to| to.file().abs_diff(mv.from().file()) > 1);
            Self {
                from: mv.from().to_string(),
                targets: [mv.to()].into_iter().chain(leap).map(|to| to.to_string()).collect(),
                promotion: mv.promotion().map(|kind| kind.to_string()),
                san: notation.san(position, mv),
            }
        };
        position.legal_moves().into_iter().map(legal).collect()
    }
}

/// Remarks as the page gets them. A tone's name is the class that colours it.
pub fn remarks(all: impl IntoIterator<Item = sparring::Remark>) -> Vec<Remark> {
    let shown = |sparring::Remark { text, tone, squares }| Remark {
        text,
        tone: format!("{tone:?}").to_lowercase(),
        squares: squares.iter().map(ToString::to_string).collect(),
    };
    all.into_iter().map(shown).collect()
}

/// The legal move that the player has typed or made, or else why there is none.
pub fn read_move(
    position: &Position,
    text: &str,
    notation: Notation,
) -> Result<Move, sparring::Remark> {
    typed::read_move(position, text)
        .map_err(|refusal| sparring::Remark::new(Tone::Bad, refusal.describe(position, &notation)))
}

/// A move in a form that every notation reads alike.
pub fn code(mv: Move) -> String {
    mv.uci(CastlingStyle::KingTakesRook)
}

pub fn squares(mv: Move) -> Vec<String> {
    shown_squares(mv).map(|square| square.to_string()).into()
}
