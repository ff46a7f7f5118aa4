//! The processor: which vector instructions it has, and safe ways to use them.
//!
//! Hot code is written once, generic over a [`Tier`], and [`Processor::run`] picks the copy that
//! suits the machine. Everything between [`Tier::enter`] and a vector operation must be
//! `#[inline(always)]`: a function left out of line is compiled for the baseline, and is slow.

#![allow(unsafe_code)]

mod block;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
mod prefetch;
mod processor;
#[cfg(target_feature = "simd128")]
mod simd128;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use block::{Block, HalfBlock};
pub use portable::Portable;
pub use prefetch::{PREFETCH_WAITS, prefetch, prefetch_lines, preload_lines};
pub use processor::Processor;

/// Proof that this machine has a set of vector instructions, and the operations made from them.
///
/// A suffix names the lanes that an operation sees in a [`Block`]. Arithmetic wraps, and every
/// tier gives the same result.
pub trait Tier: Copy + Send + Sync + 'static {
    /// How many blocks a loop can keep in registers, with room left for their operands.
    const BLOCKS_IN_REGISTERS: usize;

    /// Runs `body`, an `#[inline(always)]` closure, in a function compiled for this tier.
    fn enter<R>(self, body: impl FnOnce() -> R) -> R;

    /// `value` in every lane.
    fn splat_i32(self, value: i32) -> Block;

    /// `value` in every lane.
    #[inline(always)]
    fn splat_i16(self, value: i16) -> Block {
        self.splat_i32(i32::from(value) << 16 | i32::from(value.cast_unsigned()))
    }

    /// Each signed byte as a 16-bit lane.
    fn widen_i8(self, bytes: &HalfBlock) -> Block;

    /// The sums.
    fn add_i16(self, a: Block, b: Block) -> Block;

    /// The differences.
    fn sub_i16(self, a: Block, b: Block) -> Block;

    /// The low halves of the products.
    fn mul_i16(self, a: Block, b: Block) -> Block;

    /// The smaller of each pair.
    fn min_i16(self, a: Block, b: Block) -> Block;

    /// The larger of each pair.
    fn max_i16(self, a: Block, b: Block) -> Block;

    /// Each lane shifted left by `bits`, which is below 16.
    fn shift_left_u16(self, a: Block, bits: u8) -> Block;

    /// Each lane shifted right by `bits`, which is below 16.
    fn shift_right_u16(self, a: Block, bits: u8) -> Block;

    /// The sums.
    fn add_i32(self, a: Block, b: Block) -> Block;

    /// Adds to each `i32` of `sums` the four products of its bytes in `inputs` and `weights`.
    /// The inputs lie in `0..=127` and the weights are signed.
    fn dot_i8(self, sums: Block, inputs: Block, weights: Block) -> Block;

    /// Adds to each `i32` of `sums` the two products of its halves in `inputs` and `weights`.
    fn dot_i16(self, sums: Block, inputs: Block, weights: Block) -> Block;

    /// A bit for each lane that is above zero, the first lane lowest.
    fn positive_i32(self, a: Block) -> u16;

    /// The sums.
    #[cfg(feature = "train")]
    #[inline(always)]
    fn add_f32(self, a: Block, b: Block) -> Block {
        self.mul_add_f32(a, b, self.splat_i32(1.0_f32.to_bits().cast_signed()))
    }

    /// Adds the products of `a` and `b` to `sums`. Tiers may round the last bit differently.
    #[cfg(feature = "train")]
    #[inline(always)]
    fn mul_add_f32(self, sums: Block, a: Block, b: Block) -> Block {
        let [mut sums, a, b]: [[f32; 16]; 3] = bytemuck::cast([sums, a, b]);
        for (lane, sum) in sums.iter_mut().enumerate() {
            *sum += a[lane] * b[lane];
        }
        bytemuck::cast(sums)
    }
}

/// A job that can be compiled for any tier.
pub trait Work {
    /// What the job gives back.
    type Output;

    /// Does the job. Mark it `#[inline(always)]`, or have it call [`Tier::enter`] itself.
    fn run<T: Tier>(self, tier: T) -> Self::Output;
}
