//! Looking up one position.

use shakmaty::{Board, ByColor, ByRole, CastlingMode, Chess, FromSetup, PositionError, Setup};
use shakmaty_syzygy::{
    AmbiguousWdl, Dtz, Material, MaybeRounded, Metric, ProbeError, Syzygy, SyzygyError,
};

use super::{Tablebases, files};
use crate::chess::{Color, Kind, Position};
use crate::os::lock;

/// The two questions that Syzygy tables answer. Both answers are for the side to move.
pub trait Probe {
    /// Win, draw or loss (WDL) with best play, as if the halfmove clock were 0.
    fn wdl(&self, position: &Position) -> Option<AmbiguousWdl>;

    /// Distance to zeroing (DTZ): the plies to the next capture, pawn move or mate with best play.
    /// It is negative in a loss, and a rounded one may be one ply too short.
    fn dtz(&self, position: &Position) -> Option<MaybeRounded<Dtz>>;
}

impl Probe for Tablebases {
    fn wdl(&self, position: &Position) -> Option<AmbiguousWdl> {
        let result = self.tables.probe_wdl_after_zeroing(&self.translate(position)?);
        self.noting_damage(result).map(|wdl| self.policy.judge(wdl.into()))
    }

    fn dtz(&self, position: &Position) -> Option<MaybeRounded<Dtz>> {
        self.noting_damage(self.tables.probe_dtz(&self.translate(position)?))
    }
}

impl Tablebases {
    /// Whether the tables may hold `position`. They have none in which a side may castle.
    pub(super) fn may_hold(&self, position: &Position) -> bool {
        position.occupied().count() <= self.most_pieces() && position.castling_rooks().is_empty()
    }

    fn translate(&self, position: &Position) -> Option<Chess> {
        if !self.may_hold(position) {
            return None;
        }
        let [pawn, knight, bishop, rook, queen, king] =
            Kind::ALL.map(|kind| position.by_kind(kind).0.into());
        let [white, black] = Color::ALL.map(|color| position.by_color(color).0.into());
        let kinds = ByRole { pawn, knight, bishop, rook, queen, king };
        let setup = Setup {
            board: Board::try_from_bitboards(kinds, ByColor { white, black }).ok()?,
            turn: shakmaty::Color::from_white(position.side_to_move() == Color::White),
            ep_square: position.en_passant().map(|square| shakmaty::Square::new(square as u32)),
            ..Setup::empty()
        };
        Chess::from_setup(setup, CastlingMode::Standard)
            .or_else(PositionError::ignore_impossible_check)
            .ok()
    }

    /// Returns a probe's answer, if it has one. A missing table is not a fault. A damaged one is
    /// reported once.
    fn noting_damage<T>(&self, result: Result<T, SyzygyError>) -> Option<T> {
        if let Err(SyzygyError::ProbeFailed { metric, material, error }) = &result {
            let names = file_names(material, *metric);
            let file =
                self.files.iter().find(|file| names.iter().any(|name| file.ends_with(name)))?;
            let mut reports = lock(&self.reports);
            if !reports.damaged.contains(file) {
                reports.damaged.push(file.clone());
                reports.notices.push(match &**error {
                    ProbeError::Read { error } => files::fault(file, error),
                    _ => files::fault(file, "it is cut or damaged"),
                });
            }
        }
        result.ok()
    }
}

/// The names that a table may have, with either side first.
fn file_names(material: &Material, metric: Metric) -> [String; 2] {
    let (sides, kind) =
        (material.to_string(), if metric == Metric::Wdl { Chess::TBW } else { Chess::TBZ });
    let (first, second) = sides.split_once('v').unwrap_or_default();
    [format!("{first}v{second}.{}", kind.ext), format!("{second}v{first}.{}", kind.ext)]
}
