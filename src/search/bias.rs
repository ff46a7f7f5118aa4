//! Contempt: a bias of the static evaluation in favour of the side at the root.
//!
//! The bias grows with the material. So a side that has it keeps pieces on the board and avoids
//! draws, and a side that has it against itself seeks trades.

use crate::chess::{Kind, Position};

/// The material of the start position, in exchange units.
const FULL_MATERIAL: i32 = 8100;

/// Counted as material on every board, so that some bias is left in an ending.
const BASE_MATERIAL: i32 = 1500;

/// What `contempt` adds to the evaluation of `position`, which is `ply` plies from the root.
#[inline(always)]
pub fn bias(contempt: i32, position: &Position, ply: usize) -> i32 {
    if contempt == 0 {
        return 0;
    }
    let mut material = BASE_MATERIAL;
    for kind in [Kind::Pawn, Kind::Knight, Kind::Bishop, Kind::Rook, Kind::Queen] {
        material += position.by_kind(kind).count() as i32 * kind.value();
    }
    let bias = contempt * material / (FULL_MATERIAL + BASE_MATERIAL);
    if ply.is_multiple_of(2) { bias } else { -bias }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::position;

    #[test]
    fn the_bias_favours_the_root_side_and_shrinks_with_the_material() {
        let start = Position::start();
        assert_eq!([bias(50, &start, 0), bias(50, &start, 3)], [50, -50]);
        assert!((1..20).contains(&bias(50, &position("4k3/4p3/8/8/8/8/4P3/4K3 w"), 0)));
    }
}
