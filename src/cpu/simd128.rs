//! The tier of WebAssembly.

use std::arch::wasm32::*;
use std::mem::transmute;

use super::block::by_register;
use super::{Block, HalfBlock, Tier};

/// WebAssembly's 128-bit vectors. A module cannot detect them, so the whole build has them or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd128;

impl Tier for Simd128 {
    const BLOCKS_IN_REGISTERS: usize = 1;

    #[inline(never)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    by_register! {
        fn splat_i32(; value: i32) -> v128 { i32x4_splat(value) }
        fn add_i16(a: v128, b: v128) -> v128 { i16x8_add(a, b) }
        fn sub_i16(a: v128, b: v128) -> v128 { i16x8_sub(a, b) }
        fn mul_i16(a: v128, b: v128) -> v128 { i16x8_mul(a, b) }
        fn min_i16(a: v128, b: v128) -> v128 { i16x8_min(a, b) }
        fn max_i16(a: v128, b: v128) -> v128 { i16x8_max(a, b) }
        fn add_i32(a: v128, b: v128) -> v128 { i32x4_add(a, b) }
        fn shift_left_u16(a: v128; bits: u8) -> v128 { u16x8_shl(a, bits.into()) }
        fn shift_right_u16(a: v128; bits: u8) -> v128 { u16x8_shr(a, bits.into()) }
        fn dot_i8(sums: v128, inputs: v128, weights: v128) -> v128 {
            // There is no byte multiply, so the even and the odd bytes are widened apart.
            let even_inputs = v128_and(inputs, u16x8_splat(0xff));
            let even = i32x4_dot_i16x8(even_inputs, i16x8_shr(i16x8_shl(weights, 8), 8));
            let odd = i32x4_dot_i16x8(u16x8_shr(inputs, 8), i16x8_shr(weights, 8));
            i32x4_add(sums, i32x4_add(even, odd))
        }
        fn dot_i16(sums: v128, inputs: v128, weights: v128) -> v128 {
            i32x4_add(sums, i32x4_dot_i16x8(inputs, weights))
        }
    }

    #[inline(always)]
    fn widen_i8(self, bytes: &HalfBlock) -> Block {
        let start = std::ptr::from_ref(bytes).cast::<v128>();
        // SAFETY: the two loads read the 32 bytes of `bytes`, and a block is plain bits.
        unsafe {
            // Volatile loads stay whole. V8 spends an address and a register on each widening load.
            let (first, second) = (start.read_volatile(), start.add(1).read_volatile());
            transmute::<[v128; 4], Block>([
                i16x8_extend_low_i8x16(first),
                i16x8_extend_high_i8x16(first),
                i16x8_extend_low_i8x16(second),
                i16x8_extend_high_i8x16(second),
            ])
        }
    }

    #[inline(always)]
    fn positive_i32(self, a: Block) -> u16 {
        // SAFETY: a block is plain bits.
        let [a, b, c, d] = unsafe { transmute::<Block, [v128; 4]>(a) };
        // Narrowing saturates, so each lane keeps its sign.
        let bytes = i8x16_narrow_i16x8(i16x8_narrow_i32x4(a, b), i16x8_narrow_i32x4(c, d));
        i8x16_bitmask(i8x16_gt(bytes, i8x16_splat(0)))
    }
}
