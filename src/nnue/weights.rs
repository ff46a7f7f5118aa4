//! A network's shape and numbers, in the plain order that the file and the trainer use.

/// Rows for each king bucket: `384·enemy + 64·kind + square`.
pub const ROWS_PER_BUCKET: usize = 768;
/// A width is a multiple of this.
pub const WIDTH_STEP: usize = 128;
/// The largest width.
pub const MAX_WIDTH: usize = 2048;
/// How many heads there are.
pub const HEADS: usize = 8;
/// Outputs of a head's first layer. The last of them is also added straight to the score.
pub const FIRST_OUTPUTS: usize = 16;
/// Inputs of a head's second layer: the first's outputs clipped, and then the same squared.
pub const SECOND_INPUTS: usize = 2 * FIRST_OUTPUTS;
/// Outputs of a head's second layer.
pub const SECOND_OUTPUTS: usize = 32;

/// The head that scores a position with so many pieces, kings included.
#[inline(always)]
pub fn head_index(pieces: usize) -> usize {
    (pieces.saturating_sub(1) / 4).min(HEADS - 1)
}

/// The sizes that may differ from one network to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The length of a row, and of each side's sum of rows.
    pub width: usize,
    /// The bucket for each `4·rank + file` of a side's king, once Black's ranks are flipped, and
    /// the files too if the king is on the e to h files.
    pub king_map: [u8; 32],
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
    pub fn buckets(&self) -> usize {
        self.king_map.iter().max().map_or(0, |&last| usize::from(last) + 1)
    }

    /// How many rows there are, over all buckets.
    pub fn rows(&self) -> usize {
        ROWS_PER_BUCKET * self.buckets()
    }

    /// Whether the engine can run a network of this shape.
    pub fn is_supported(&self) -> bool {
        (WIDTH_STEP..=MAX_WIDTH).contains(&self.width)
            && self.width.is_multiple_of(WIDTH_STEP)
            && self.buckets() <= self.king_map.len()
    }
}

/// A whole quantised network.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// The sizes of what follows.
    pub shape: Shape,
    /// `[row][width]`, where 256 is one.
    pub rows: Vec<i16>,
    /// `[width]`, where 256 is one.
    pub biases: Vec<i16>,
    /// The layers after the sums, by [`head_index`].
    pub heads: [HeadWeights; HEADS],
}

/// The layers from the two sides' sums to a score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeadWeights {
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
    /// A network of this shape in which every number is zero.
    pub fn zeroed(shape: Shape) -> Self {
        Self {
            shape,
            rows: vec![0; shape.rows() * shape.width],
            biases: vec![0; shape.width],
            heads: std::array::from_fn(|_| HeadWeights {
                first_weights: vec![0; FIRST_OUTPUTS * shape.width],
                first_biases: [0; FIRST_OUTPUTS],
                second_weights: [[0; SECOND_INPUTS]; SECOND_OUTPUTS],
                second_biases: [0; SECOND_OUTPUTS],
                output_weights: [0; SECOND_OUTPUTS],
                output_bias: 0,
            }),
        }
    }
}
