//! The tier for any processor, and the definition that the others are tested against.

use bytemuck::cast;

use super::{Block, HalfBlock, Tier};

/// Plain Rust, which the compiler vectorises as well as it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Portable;

#[inline(always)]
fn zip_i16(a: Block, b: Block, operation: impl Fn(i16, i16) -> i16) -> Block {
    let (a, b): ([i16; 32], [i16; 32]) = (cast(a), cast(b));
    cast::<[i16; 32], _>(std::array::from_fn(|lane| operation(a[lane], b[lane])))
}

#[inline(always)]
fn zip_i32(a: Block, b: Block, operation: impl Fn(i32, i32) -> i32) -> Block {
    let (a, b): ([i32; 16], [i32; 16]) = (cast(a), cast(b));
    cast::<[i32; 16], _>(std::array::from_fn(|lane| operation(a[lane], b[lane])))
}

impl Tier for Portable {
    const BLOCKS_IN_REGISTERS: usize = 2;

    #[inline(never)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(always)]
    fn splat_i32(self, value: i32) -> Block {
        cast([value; 16])
    }

    #[inline(always)]
    fn widen_i8(self, bytes: &HalfBlock) -> Block {
        cast(cast::<_, [i8; 32]>(*bytes).map(i16::from))
    }

    #[inline(always)]
    fn add_i16(self, a: Block, b: Block) -> Block {
        zip_i16(a, b, i16::wrapping_add)
    }

    #[inline(always)]
    fn sub_i16(self, a: Block, b: Block) -> Block {
        zip_i16(a, b, i16::wrapping_sub)
    }

    #[inline(always)]
    fn mul_i16(self, a: Block, b: Block) -> Block {
        zip_i16(a, b, i16::wrapping_mul)
    }

    #[inline(always)]
    fn min_i16(self, a: Block, b: Block) -> Block {
        zip_i16(a, b, i16::min)
    }

    #[inline(always)]
    fn max_i16(self, a: Block, b: Block) -> Block {
        zip_i16(a, b, i16::max)
    }

    #[inline(always)]
    fn shift_left_u16(self, a: Block, bits: u8) -> Block {
        zip_i16(a, a, |lane, _| lane << bits)
    }

    #[inline(always)]
    fn shift_right_u16(self, a: Block, bits: u8) -> Block {
        zip_i16(a, a, |lane, _| (lane.cast_unsigned() >> bits).cast_signed())
    }

    #[inline(always)]
    fn add_i32(self, a: Block, b: Block) -> Block {
        zip_i32(a, b, i32::wrapping_add)
    }

    #[inline(always)]
    fn dot_i8(self, sums: Block, inputs: Block, weights: Block) -> Block {
        let products = zip_i32(inputs, weights, |inputs, weights| {
            let (inputs, weights): ([i8; 4], [i8; 4]) = (cast(inputs), cast(weights));
            (0..4).map(|byte| i32::from(inputs[byte]) * i32::from(weights[byte])).sum()
        });
        self.add_i32(sums, products)
    }

    #[inline(always)]
    fn dot_i16(self, sums: Block, inputs: Block, weights: Block) -> Block {
        let products = zip_i32(inputs, weights, |inputs, weights| {
            let (inputs, weights): ([i16; 2], [i16; 2]) = (cast(inputs), cast(weights));
            let product = |half: usize| i32::from(inputs[half]) * i32::from(weights[half]);
            product(0).wrapping_add(product(1))
        });
        self.add_i32(sums, products)
    }

    #[inline(always)]
    fn positive_i32(self, a: Block) -> u16 {
        let lanes: [i32; 16] = cast(a);
        (0..16).fold(0, |mask, lane| mask | u16::from(lanes[lane] > 0) << lane)
    }
}
