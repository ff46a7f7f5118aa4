//! The unit of vector work.

use bytemuck::{Pod, Zeroable};

/// One cache line of lanes: a single register with AVX-512, two with AVX2, and otherwise four.
///
/// As the size is the same on every tier, so are the kernels and the layout of their weights.
/// `bytemuck::cast` turns a block into an array of lanes and back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block([i32; 16]);

impl Block {
    /// Zero in every lane.
    pub const ZERO: Self = Self([0; 16]);
}

/// As many bytes as a [`Block`] has 16-bit lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct HalfBlock([i8; 32]);

/// Writes methods of `Tier` from what each does to one register's worth of its blocks.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
macro_rules! by_register {
    ($(
        fn $name:ident($($block:ident: $register:ty),* $(; $scalar:ident: $type:ty)?) -> $result:ty
        $body:block
    )*) => {$(
        #[inline(always)]
        fn $name(self $(, $block: Block)* $(, $scalar: $type)?) -> Block {
            const COUNT: usize = size_of::<Block>() / size_of::<$result>();
            // SAFETY: blocks and arrays of registers are plain bits of one size, and `self` is
            // proof that the processor has the instructions in the body.
            unsafe {
                $(let $block = std::mem::transmute::<Block, [$register; COUNT]>($block);)*
                let mut results = std::mem::transmute::<Block, [$result; COUNT]>(Block::ZERO);
                let mut index = 0;
                while index < COUNT {
                    $(let $block = $block[index];)*
                    results[index] = $body;
                    index += 1;
                }
                std::mem::transmute::<[$result; COUNT], Block>(results)
            }
        }
    )*};
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
pub(super) use by_register;
