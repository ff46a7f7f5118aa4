//! The 16 × 16 matrices that all dense work is cut into.

use bytemuck::{Pod, Zeroable, cast, cast_mut, cast_ref};

use crate::cpu::{Block, Tier};

/// The side of a [`Matrix`].
pub const SIDE: usize = 16;

/// A matrix with a vector in each row.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Matrix(pub [[f32; SIDE]; SIDE]);

impl Matrix {
    /// Zero everywhere.
    pub const ZERO: Self = Self([[0.0; SIDE]; SIDE]);

    /// The numbers, row after row.
    #[inline(always)]
    pub fn numbers(&self) -> &[f32] {
        self.0.as_flattened()
    }

    /// The numbers, row after row.
    #[inline(always)]
    pub fn numbers_mut(&mut self) -> &mut [f32] {
        self.0.as_flattened_mut()
    }

    /// The matrix with its rows as columns.
    pub fn transposed(&self) -> Self {
        Self(std::array::from_fn(|row| std::array::from_fn(|column| self.0[column][row])))
    }

    /// Adds `left · right`.
    #[inline(always)]
    pub fn add_product<T: Tier>(&mut self, tier: T, left: &Self, right: &Self) {
        tier.enter(
            #[inline(always)]
            || self.multiply::<T, false>(tier, left, right),
        );
    }

    /// Adds `leftᵀ · right`.
    #[inline(always)]
    pub fn add_transposed_product<T: Tier>(&mut self, tier: T, left: &Self, right: &Self) {
        tier.enter(
            #[inline(always)]
            || self.multiply::<T, true>(tier, left, right),
        );
    }

    /// Keeps as many rows of the result in registers as the tier has room for.
    #[inline(always)]
    fn multiply<T: Tier, const TRANSPOSE: bool>(&mut self, tier: T, left: &Self, right: &Self) {
        let height = T::BLOCKS_IN_REGISTERS;
        let right: &[Block; SIDE] = cast_ref(right);
        let result: &mut [Block; SIDE] = cast_mut(self);
        for (band, rows) in result.chunks_exact_mut(height).enumerate() {
            let mut sums = [Block::ZERO; SIDE];
            sums[..height].copy_from_slice(rows);
            for (inner, &vector) in right.iter().enumerate() {
                for (offset, sum) in sums[..height].iter_mut().enumerate() {
                    let row = band * height + offset;
                    let factor = if TRANSPOSE { left.0[inner][row] } else { left.0[row][inner] };
                    *sum = tier.mul_add_f32(*sum, tier.splat_i32(cast(factor)), vector);
                }
            }
            rows.copy_from_slice(&sums[..height]);
        }
    }
}
