//! A network's shape and numbers, in the plain order that the file and the trainer use.

use std::io;

use crate::os::HugeSlice;

/// How many piece rows each king bucket has.
pub const ROWS_PER_BUCKET: usize = 768;
/// How many rows the relations have: 50,416 threats and 1,488 pawn pairs.
pub const RELATION_ROWS: usize = 51_904;
/// A width is a multiple of this.
pub const WIDTH_STEP: usize = 128;
/// The largest width.
pub const MAX_WIDTH: usize = 2048;
/// How many output buckets there are.
pub const OUTPUT_BUCKETS: usize = 8;
/// Outputs of an output bucket's first layer. The last of them is also added straight to the score.
pub const FIRST_OUTPUTS: usize = 16;
/// Inputs of the second layer: the first's outputs clipped, and then the same squared.
pub const SECOND_INPUTS: usize = 2 * FIRST_OUTPUTS;
/// Outputs of the second layer.
pub const SECOND_OUTPUTS: usize = 32;

/// The output bucket that scores a position with so many pieces, kings included.
#[inline(always)]
pub fn output_bucket(pieces: usize) -> usize {
    (pieces.saturating_sub(1) / 4).min(OUTPUT_BUCKETS - 1)
}

/// The sizes that may differ from one network to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The length of a row, and of an accumulator.
    pub width: usize,
    /// The bucket for each `4·rank + file` of a side's king, once Black's ranks are flipped, and
    /// the files too if the king is on the e to h files.
    pub king_map: [u8; 32],
    /// The length of a row for a threat or a pawn pair, or 0 if there are none. A shorter row is
    /// faster to fetch and add. Its two halves go to the ends of the accumulator's two halves.
    pub relation_width: usize,
}

impl Shape {
    /// Eight buckets, finest where a king spends the middlegame.
    #[cfg(any(test, feature = "train"))]
    #[rustfmt::skip]
    pub const DEFAULT_KING_MAP: [u8; 32] = [
        0, 1, 2, 3,
        4, 4, 5, 5,
        6, 6, 6, 6,
        6, 6, 6, 6,
        7, 7, 7, 7,
        7, 7, 7, 7,
        7, 7, 7, 7,
        7, 7, 7, 7,
    ];

    /// How many king buckets there are.
    pub fn king_buckets(&self) -> usize {
        self.king_map.iter().max().map_or(0, |&last| usize::from(last) + 1)
    }

    /// The column of a relation row that is added to `column` of the accumulator, if any.
    pub fn relation_column(&self, column: usize) -> Option<usize> {
        let (half, relation_half) = (self.width / 2, self.relation_width / 2);
        Some(column / half * relation_half + (column % half).checked_sub(half - relation_half)?)
    }

    /// How many piece rows there are, over all king buckets.
    pub fn piece_rows(&self) -> usize {
        ROWS_PER_BUCKET * self.king_buckets()
    }

    /// Whether the engine can run a network of this shape.
    pub fn is_supported(&self) -> bool {
        let halves_fit = |width: usize| width.is_multiple_of(2 * WIDTH_STEP);
        let relations_fit = [0, self.width].contains(&self.relation_width)
            || self.relation_width < self.width
                && halves_fit(self.relation_width)
                && halves_fit(self.width);
        (WIDTH_STEP..=MAX_WIDTH).contains(&self.width)
            && relations_fit
            && self.width.is_multiple_of(WIDTH_STEP)
            && self.king_buckets() <= self.king_map.len()
    }
}

/// A whole quantised network.
#[derive(PartialEq, Eq)]
pub struct Weights {
    /// The sizes of what follows.
    pub shape: Shape,
    /// `[row][width]`, where 256 is one.
    pub piece_rows: HugeSlice<i16>,
    /// `[row][relation width]`, where 256 is one.
    pub relation_rows: HugeSlice<i8>,
    /// `[width]`, where 256 is one.
    pub biases: Vec<i16>,
    /// The layers after the accumulators, by [`output_bucket`].
    pub output_buckets: [BucketWeights; OUTPUT_BUCKETS],
}

/// The layers from the two accumulators to a score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BucketWeights {
    /// `[output][width]`, where 64 is one. The mover's `width / 2` inputs precede the opponent's.
    pub first_weights: Vec<i8>,
    /// 2¹³ is one.
    pub first_biases: [i32; FIRST_OUTPUTS],
    /// `[output][input]`, where 1024 is one.
    pub second_weights: [[i16; SECOND_INPUTS]; SECOND_OUTPUTS],
    /// 2²³ is one.
    pub second_biases: [i32; SECOND_OUTPUTS],
    /// 1024 is one.
    pub output_weights: [i16; SECOND_OUTPUTS],
    /// 2²³ is one.
    pub output_bias: i32,
}

impl Weights {
    /// A network of this shape in which every number is zero. This fails only for want of memory.
    pub fn zeroed(shape: Shape) -> io::Result<Self> {
        Ok(Self {
            shape,
            piece_rows: HugeSlice::new(shape.piece_rows() * shape.width)?,
            relation_rows: HugeSlice::new(RELATION_ROWS * shape.relation_width)?,
            biases: vec![0; shape.width],
            output_buckets: std::array::from_fn(|_| BucketWeights {
                first_weights: vec![0; FIRST_OUTPUTS * shape.width],
                first_biases: [0; FIRST_OUTPUTS],
                second_weights: [[0; SECOND_INPUTS]; SECOND_OUTPUTS],
                second_biases: [0; SECOND_OUTPUTS],
                output_weights: [0; SECOND_OUTPUTS],
                output_bias: 0,
            }),
        })
    }
}
