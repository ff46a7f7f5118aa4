//! What a bishop, rook or queen attacks through an enemy piece.

use super::{Position, Square, attacks};

impl Position {
    /// The pins and skewers of the piece on `square`: each enemy that it attacks, with the enemy
    /// that stands next on the same line.
    pub(crate) fn x_rays(&self, square: Square) -> impl Iterator<Item = (Square, Square)> + use<> {
        let (piece, occupied) = (self.piece_on(square), self.occupied());
        let enemies = self.by_color(!piece.color());
        let near = attacks::of(piece, square, occupied) & enemies;
        near.into_iter().filter_map(move |front| {
            let beyond = attacks::of(piece, square, occupied ^ front.bit()) & enemies & !near;
            Some((front, beyond.first()?))
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::chess::testing::position;

    #[test]
    fn only_an_enemy_behind_an_enemy_counts() {
        let position = position("3k4/8/3n1P2/4p3/r1bQ2p1/8/8/7K w");
        let rays = position.x_rays("d4".parse().unwrap());
        let rays = Vec::from_iter(rays.map(|(front, back)| format!("{front} {back}")));
        assert_eq!(rays, ["c4 a4", "d6 d8"]);
    }
}
