//! Quantisation: the integer that stands for 1.0 at each stage, for the engine and the trainer.

use super::sparse::Activation;

/// In the accumulators and their rows, 2⁸ is one.
pub const ACCUMULATOR_BITS: u32 = 8;
/// In the product of two accumulator values, 2⁷ is one.
pub const PRODUCT_BITS: u32 = 7;
/// In the 8-bit weights of an output bucket's first layer, 2⁶ is one.
pub const FIRST_WEIGHT_BITS: u32 = 6;
/// In the values that pass between an output bucket's layers, 2¹³ is one.
pub const HIDDEN_BITS: u32 = PRODUCT_BITS + FIRST_WEIGHT_BITS;
/// In the 16-bit weights of the later layers, 2¹⁰ is one.
pub const LATER_WEIGHT_BITS: u32 = 10;
/// In a score, 2⁸ is one, which is about a pawn.
pub const SCORE_BITS: u32 = 8;

const PRODUCT_SHIFT: u32 = 2 * ACCUMULATOR_BITS - PRODUCT_BITS;

/// Turns two accumulator values into their product, rounded to the nearest.
pub const ACTIVATION: Activation = Activation {
    ceiling: (1 << ACCUMULATOR_BITS) - 1,
    rounding: 1 << (PRODUCT_SHIFT - 1),
    shift: PRODUCT_SHIFT as u8,
};
