//! The option `Contempt`, and keeping scores that it has biased out of other searches.

use crate::chess::{Color, Position};
use crate::search::Score;

/// The largest contempt either way, in centipawns.
pub const MAX_CONTEMPT: i32 = 100;

/// The user's contempt, and the one that the TT's scores were found under.
#[derive(Default)]
pub struct Contempt {
    pub centipawns: i32,
    /// In White's favour. It is `None` while the TT is empty.
    in_table: Option<i32>,
}

impl Contempt {
    /// The contempt for a search in the network's units. Analysis has none.
    pub fn units(&self, is_analysis: bool) -> i32 {
        let centipawns = if is_analysis { 0 } else { self.centipawns };
        Score::from_centipawns(centipawns, &Position::start()).units()
    }

    /// Whether the TT holds scores of another bias than `units` for `side`.
    pub fn outdates_table(&self, units: i32, side: Color) -> bool {
        self.in_table.is_some_and(|earlier| earlier != for_white(units, side))
    }

    /// Notes that a search with a bias of `units` for `side` fills the TT. Returns the bias in
    /// White's favour.
    pub fn fill_table(&mut self, units: i32, side: Color) -> i32 {
        *self.in_table.insert(for_white(units, side))
    }

    /// Whether the last search that filled the TT had a bias.
    pub fn has_biased_table(&self) -> bool {
        self.in_table.is_some_and(|units| units != 0)
    }

    /// Notes that the TT is empty.
    pub fn clear_table(&mut self) {
        self.in_table = None;
    }
}

fn for_white(units: i32, side: Color) -> i32 {
    if side == Color::White { units } else { -units }
}
