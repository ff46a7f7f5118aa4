//! What the tablebases say of the root's moves.

use super::AmbiguousWdl;
use crate::chess::Move;

/// What a move leads to, for the side that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prospect {
    pub wdl: AmbiguousWdl,
    /// The plies until the halfmove clock is reset. It is set only where they matter: there a
    /// win must be as quick as possible, and a loss as slow.
    pub urgent_plies: Option<u32>,
}

/// The prospects of all legal moves.
pub struct Ranking {
    pub moves: Vec<(Move, Prospect)>,
    /// Whether DTZ tables were used. Without them, the best moves may make no progress.
    pub has_distances: bool,
}
