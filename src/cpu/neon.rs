//! The tiers of 64-bit ARM.

use std::arch::aarch64::*;
use std::arch::{asm, is_aarch64_feature_detected};
use std::mem::transmute;

use super::block::by_register;
use super::{Block, HalfBlock, Tier};

/// What every 64-bit ARM processor for desktops and phones has. With `DOTPROD`, it is also proof of
/// the dot-product instruction, which most of those made since 2018 have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neon<const DOTPROD: bool>(());

impl<const DOTPROD: bool> Neon<DOTPROD> {
    /// The token, if this machine has the instructions.
    pub(super) fn detect() -> Option<Self> {
        let has_neon = cfg!(all(target_feature = "neon", target_endian = "little"));
        (has_neon && (!DOTPROD || is_aarch64_feature_detected!("dotprod"))).then_some(Self(()))
    }
}

#[inline(never)]
fn with_neon<R>(body: impl FnOnce() -> R) -> R {
    body()
}

#[inline(never)]
#[target_feature(enable = "dotprod")]
fn with_dotprod<R>(body: impl FnOnce() -> R) -> R {
    body()
}

/// The instruction SDOT, whose intrinsic is not yet in stable Rust.
#[inline]
#[target_feature(enable = "dotprod")]
fn signed_dot(mut sums: int32x4_t, inputs: int8x16_t, weights: int8x16_t) -> int32x4_t {
    // SAFETY: the instruction touches only these three registers.
    unsafe {
        asm!(
            "sdot {0:v}.4s, {1:v}.16b, {2:v}.16b",
            inout(vreg) sums,
            in(vreg) inputs,
            in(vreg) weights,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sums
}

impl<const DOTPROD: bool> Tier for Neon<DOTPROD> {
    const BLOCKS_IN_REGISTERS: usize = 4;

    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        // SAFETY: `self` exists only where the features were detected.
        if DOTPROD { unsafe { with_dotprod(body) } } else { with_neon(body) }
    }

    by_register! {
        fn splat_i32(; value: i32) -> int32x4_t { vdupq_n_s32(value) }
        fn add_i16(a: int16x8_t, b: int16x8_t) -> int16x8_t { vaddq_s16(a, b) }
        fn sub_i16(a: int16x8_t, b: int16x8_t) -> int16x8_t { vsubq_s16(a, b) }
        fn mul_i16(a: int16x8_t, b: int16x8_t) -> int16x8_t { vmulq_s16(a, b) }
        fn min_i16(a: int16x8_t, b: int16x8_t) -> int16x8_t { vminq_s16(a, b) }
        fn max_i16(a: int16x8_t, b: int16x8_t) -> int16x8_t { vmaxq_s16(a, b) }
        fn add_i32(a: int32x4_t, b: int32x4_t) -> int32x4_t { vaddq_s32(a, b) }
        fn shift_left_u16(a: uint16x8_t; bits: u8) -> uint16x8_t {
            vshlq_u16(a, vdupq_n_s16(bits.into()))
        }
        fn shift_right_u16(a: uint16x8_t; bits: u8) -> uint16x8_t {
            vshlq_u16(a, vdupq_n_s16(-i16::from(bits)))
        }
        fn dot_i8(sums: int32x4_t, inputs: int8x16_t, weights: int8x16_t) -> int32x4_t {
            if DOTPROD {
                signed_dot(sums, inputs, weights)
            } else {
                // With inputs below 128, a pair of products fits in 16 bits.
                let low = vmull_s8(vget_low_s8(inputs), vget_low_s8(weights));
                vpadalq_s16(sums, vpaddq_s16(low, vmull_high_s8(inputs, weights)))
            }
        }
        fn dot_i16(sums: int32x4_t, inputs: int16x8_t, weights: int16x8_t) -> int32x4_t {
            let low = vmull_s16(vget_low_s16(inputs), vget_low_s16(weights));
            vaddq_s32(sums, vpaddq_s32(low, vmull_high_s16(inputs, weights)))
        }
    }

    #[inline(always)]
    fn widen_i8(self, bytes: &HalfBlock) -> Block {
        // SAFETY: blocks are plain bits, and `self` is proof of the instructions.
        unsafe {
            let [a, b, c, d] = transmute::<HalfBlock, [int8x8_t; 4]>(*bytes);
            transmute::<[int16x8_t; 4], Block>([vmovl_s8(a), vmovl_s8(b), vmovl_s8(c), vmovl_s8(d)])
        }
    }

    #[inline(always)]
    fn positive_i32(self, a: Block) -> u16 {
        const BITS: [u16; 8] = [1, 2, 4, 8, 16, 32, 64, 128];
        // SAFETY: blocks and registers are plain bits, and `self` is proof of the instructions.
        unsafe {
            let [a, b, c, d] = transmute::<Block, [int32x4_t; 4]>(a);
            let bits = transmute::<[u16; 8], uint16x8_t>(BITS);
            // Narrowing saturates, so each lane keeps its sign.
            let low = vandq_u16(vcgtzq_s16(vqmovn_high_s32(vqmovn_s32(a), b)), bits);
            let high = vandq_u16(vcgtzq_s16(vqmovn_high_s32(vqmovn_s32(c), d)), bits);
            vaddvq_u16(vorrq_u16(low, vshlq_n_u16(high, 8)))
        }
    }
}
