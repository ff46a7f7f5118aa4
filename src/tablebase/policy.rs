//! The user's choices of when the tables are probed, and of what their results mean.

use super::AmbiguousWdl;

/// The most pieces in any Syzygy table.
pub const MAX_PIECES: u32 = 7;

/// The Syzygy options, apart from the folders.
#[derive(Clone, Copy, Debug)]
pub struct Policy {
    /// Positions with more pieces are not probed.
    pub probe_limit: u32,
    /// The least depth left at which the largest tables are probed.
    pub probe_depth: u32,
    /// Whether a win that takes too long is a draw. Correspondence chess lets a player claim it.
    pub fifty_move_rule: bool,
}

impl Policy {
    pub const DEFAULT: Self =
        Self { probe_limit: MAX_PIECES, probe_depth: 1, fifty_move_rule: true };

    /// What a table's result counts as.
    pub fn judge(self, wdl: AmbiguousWdl) -> AmbiguousWdl {
        match wdl {
            _ if self.fifty_move_rule => wdl,
            AmbiguousWdl::CursedWin | AmbiguousWdl::MaybeWin => AmbiguousWdl::Win,
            AmbiguousWdl::BlessedLoss | AmbiguousWdl::MaybeLoss => AmbiguousWdl::Loss,
            _ => wdl,
        }
    }
}
