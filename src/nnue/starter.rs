//! A network that only counts material, to play the first games before any has been trained.

use super::weights::{FIRST_OUTPUTS, Shape, WIDTH_STEP, Weights};

/// How many inputs of an output bucket count each kind from pawn to queen. Each adds 48 to the score.
const INPUTS_BY_KIND: [usize; 5] = [3, 10, 10, 15, 26];

impl Weights {
    /// The smallest network, set to count material and nothing else.
    pub fn starter() -> std::io::Result<Self> {
        let (width, half) = (WIDTH_STEP, WIDTH_STEP / 2);
        let mut weights = Self::zeroed(Shape { width, king_map: [0; 32], relation_width: 0 })?;
        // With one factor of each product held at its ceiling, the other passes through.
        weights.biases[half..].fill(255);
        let mut first = 0;
        for (own_rows, inputs) in weights.piece_rows.chunks_mut(64 * width).zip(INPUTS_BY_KIND) {
            for row in own_rows.chunks_mut(width) {
                // Ten pieces of a kind still stay below the ceiling.
                row[first..first + inputs].fill(24);
            }
            first += inputs;
        }
        for bucket in &mut weights.output_buckets {
            let skip = &mut bucket.first_weights[(FIRST_OUTPUTS - 1) * width..];
            skip[..half].fill(i8::MAX);
            skip[half..].fill(-i8::MAX);
        }
        Ok(weights)
    }
}
