//! The flags of `rokade play`.

use std::path::PathBuf;

use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};

use crate::coach::notation::Notation;
use crate::engine::Style;
use crate::record::NamedOpening;
use crate::sparring::{LevelChoice, Odds, Side, TimeControl, read_chess960_number};

/// The flags of `rokade play`.
#[derive(Args, Debug)]
pub struct Options {
    /// The side that you play [default: your side in a resumed game, or else the side to move]
    #[arg(long, ignore_case = true)]
    pub(super) side: Option<Side>,
    /// Rokade's rating, from 600 to 3000, or auto to follow yours [default: as in a resumed game, or else 1000]
    #[arg(long, value_name = "N")]
    pub(super) elo: Option<LevelChoice>,
    /// Normal, Attacking, Solid, Gambit or Endgame [default: as in a resumed game, or else Normal]
    #[arg(long)]
    pub(super) style: Option<Style>,
    /// Play on from the opening with this name or ECO code, such as "najdorf" or B90
    #[arg(long, value_name = "NAME", value_parser = NamedOpening::find, conflicts_with_all = ["odds", "chess960", "fen"])]
    pub(super) opening: Option<NamedOpening>,
    /// Minutes for the game plus seconds for each move, as in 10+5 [default: as in a resumed game, or else no clock]
    #[arg(long, value_name = "M+S", value_parser = TimeControl::from_minutes)]
    pub(super) clock: Option<TimeControl>,
    /// The piece that Rokade plays without
    #[arg(long, value_name = "PIECE", ignore_case = true)]
    pub(super) odds: Option<Odds>,
    /// Play Chess960, from the position with this number or from a random one
    #[arg(long, value_name = "N", value_parser = read_chess960_number)]
    pub(super) chess960: Option<Option<u32>>,
    /// The position to start from
    #[arg(long, num_args = 1.., conflicts_with_all = ["odds", "chess960"])]
    pub(super) fen: Vec<String>,
    /// Save the game in this file after each move, and resume an unfinished game from it
    #[arg(long, value_name = "FILE")]
    pub(super) pgn: Option<PathBuf>,
    /// The piece letters to show; all of them can always be typed
    #[arg(long, ignore_case = true, default_value = "en")]
    pub(super) notation: Notation,
    /// Solve the puzzles in this file, as "rokade review --puzzles" writes them
    #[arg(long, value_name = "FILE", conflicts_with_all = ["side", "elo", "style", "opening", "clock", "odds", "chess960", "fen", "pgn"])]
    pub(super) puzzles: Option<PathBuf>,
}

impl ValueEnum for Side {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::White, Self::Black, Self::Random]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::White => PossibleValue::new("white").alias("w"),
            Self::Black => PossibleValue::new("black").alias("b"),
            Self::Random => PossibleValue::new("random"),
        })
    }
}

impl ValueEnum for Odds {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, help) = match self {
            Self::Pawn => ("pawn", "The f-pawn"),
            Self::Knight => ("knight", "The queen's knight"),
            Self::Bishop => ("bishop", "The queen's bishop"),
            Self::Rook => ("rook", "The queen's rook"),
            Self::Queen => ("queen", "The queen"),
        };
        Some(PossibleValue::new(name).help(help))
    }
}

impl ValueEnum for Notation {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::English, Self::Norwegian, Self::German]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, aliases, help): (_, &[_], _) = match self {
            Self::English => ("en", &["english"], "English: K Q R B N"),
            Self::Norwegian => ("no", &["nb", "nn", "norsk", "norwegian"], "Norwegian: K D T L S"),
            Self::German => ("de", &["deutsch", "german"], "German: K D T L S"),
        };
        Some(PossibleValue::new(name).aliases(aliases).help(help))
    }
}
