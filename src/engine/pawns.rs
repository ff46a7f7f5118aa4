//! A score as people read it.

use std::fmt;

/// So many centipawns, written in pawns. It has two decimals unless the format asks for others, and
/// `{:+}` gives it a sign.
pub struct Pawns(pub i32);

impl fmt::Display for Pawns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (pawns, decimals) = (f64::from(self.0) / 100.0, f.precision().unwrap_or(2));
        if f.sign_plus() {
            write!(f, "{pawns:+.decimals$}")
        } else {
            write!(f, "{pawns:.decimals$}")
        }
    }
}
