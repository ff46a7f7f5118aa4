//! The tiers of x86-64.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::block::by_register;
use super::{Block, HalfBlock, Tier};

/// Declares a token from one list of features, so that what is detected is what is enabled.
macro_rules! token {
    ($(#[$doc:meta])* $name:ident: $($feature:tt),+) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name(());

        impl $name {
            /// The token, if this processor has the instructions.
            pub(super) fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&+).then_some(Self(()))
            }

            #[inline(never)]
            $(#[target_feature(enable = $feature)])+
            fn with_features<R>(body: impl FnOnce() -> R) -> R {
                body()
            }
        }
    };
}

token! {
    /// What every x86-64 processor has.
    Sse2: "sse2"
}

token! {
    /// Haswell, Zen and later.
    Avx2: "avx2", "fma", "popcnt", "bmi1", "bmi2", "lzcnt"
}

token! {
    /// Alder Lake and later, which have the dot products of AVX-512 without the rest of it.
    AvxVnni: "avx2", "fma", "popcnt", "bmi1", "bmi2", "lzcnt", "avxvnni"
}

token! {
    /// Cascade Lake, Zen 4 and later.
    Avx512: "avx2", "fma", "popcnt", "bmi1", "bmi2", "lzcnt",
        "avx512f", "avx512bw", "avx512dq", "avx512vl", "avx512vnni"
}

impl Tier for Sse2 {
    const BLOCKS_IN_REGISTERS: usize = 2;

    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        // SAFETY: `self` exists only where the features were detected.
        unsafe { Self::with_features(body) }
    }

    by_register! {
        fn splat_i32(; value: i32) -> __m128i { _mm_set1_epi32(value) }
        fn add_i16(a: __m128i, b: __m128i) -> __m128i { _mm_add_epi16(a, b) }
        fn sub_i16(a: __m128i, b: __m128i) -> __m128i { _mm_sub_epi16(a, b) }
        fn mul_i16(a: __m128i, b: __m128i) -> __m128i { _mm_mullo_epi16(a, b) }
        fn min_i16(a: __m128i, b: __m128i) -> __m128i { _mm_min_epi16(a, b) }
        fn max_i16(a: __m128i, b: __m128i) -> __m128i { _mm_max_epi16(a, b) }
        fn add_i32(a: __m128i, b: __m128i) -> __m128i { _mm_add_epi32(a, b) }
        fn shift_left_u16(a: __m128i; bits: u8) -> __m128i {
            _mm_sll_epi16(a, _mm_cvtsi32_si128(bits.into()))
        }
        fn shift_right_u16(a: __m128i; bits: u8) -> __m128i {
            _mm_srl_epi16(a, _mm_cvtsi32_si128(bits.into()))
        }
        fn dot_i8(sums: __m128i, inputs: __m128i, weights: __m128i) -> __m128i {
            // There is no byte multiply, so the even and the odd bytes are widened apart.
            let even_inputs = _mm_and_si128(inputs, _mm_set1_epi16(0xff));
            let even_weights = _mm_srai_epi16(_mm_slli_epi16(weights, 8), 8);
            let even = _mm_madd_epi16(even_inputs, even_weights);
            let odd = _mm_madd_epi16(_mm_srli_epi16(inputs, 8), _mm_srai_epi16(weights, 8));
            _mm_add_epi32(sums, _mm_add_epi32(even, odd))
        }
        fn dot_i16(sums: __m128i, inputs: __m128i, weights: __m128i) -> __m128i {
            _mm_add_epi32(sums, _mm_madd_epi16(inputs, weights))
        }
    }

    #[inline(always)]
    fn widen_i8(self, bytes: &HalfBlock) -> Block {
        // SAFETY: blocks are plain bits, and `self` is proof of the instructions.
        unsafe {
            let [low, high] = transmute::<HalfBlock, [__m128i; 2]>(*bytes);
            // Each byte is doubled to fill a lane, and then shifted down with its sign.
            transmute::<[__m128i; 4], Block>([
                _mm_srai_epi16(_mm_unpacklo_epi8(low, low), 8),
                _mm_srai_epi16(_mm_unpackhi_epi8(low, low), 8),
                _mm_srai_epi16(_mm_unpacklo_epi8(high, high), 8),
                _mm_srai_epi16(_mm_unpackhi_epi8(high, high), 8),
            ])
        }
    }

    #[inline(always)]
    fn positive_i32(self, a: Block) -> u16 {
        // SAFETY: a block is plain bits, and `self` is proof of the instructions.
        unsafe {
            let [a, b, c, d] = transmute::<Block, [__m128i; 4]>(a);
            // Packing saturates, so each lane keeps its sign.
            let bytes = _mm_packs_epi16(_mm_packs_epi32(a, b), _mm_packs_epi32(c, d));
            _mm_movemask_epi8(_mm_cmpgt_epi8(bytes, _mm_setzero_si128())) as u16
        }
    }
}

/// The two tiers with 256-bit registers, which differ only in their dot products.
trait Avx256: Copy + Send + Sync + 'static {
    /// Whether the token is proof of AVX-VNNI too.
    const HAS_VNNI: bool;
}

impl Avx256 for Avx2 {
    const HAS_VNNI: bool = false;
}

impl Avx256 for AvxVnni {
    const HAS_VNNI: bool = true;
}

impl<T: Avx256> Tier for T {
    const BLOCKS_IN_REGISTERS: usize = 4;

    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        // SAFETY: `self` exists only where the features were detected.
        unsafe {
            if T::HAS_VNNI { AvxVnni::with_features(body) } else { Avx2::with_features(body) }
        }
    }

    by_register! {
        fn splat_i32(; value: i32) -> __m256i { _mm256_set1_epi32(value) }
        fn add_i16(a: __m256i, b: __m256i) -> __m256i { _mm256_add_epi16(a, b) }
        fn sub_i16(a: __m256i, b: __m256i) -> __m256i { _mm256_sub_epi16(a, b) }
        fn mul_i16(a: __m256i, b: __m256i) -> __m256i { _mm256_mullo_epi16(a, b) }
        fn min_i16(a: __m256i, b: __m256i) -> __m256i { _mm256_min_epi16(a, b) }
        fn max_i16(a: __m256i, b: __m256i) -> __m256i { _mm256_max_epi16(a, b) }
        fn add_i32(a: __m256i, b: __m256i) -> __m256i { _mm256_add_epi32(a, b) }
        fn shift_left_u16(a: __m256i; bits: u8) -> __m256i {
            _mm256_sll_epi16(a, _mm_cvtsi32_si128(bits.into()))
        }
        fn shift_right_u16(a: __m256i; bits: u8) -> __m256i {
            _mm256_srl_epi16(a, _mm_cvtsi32_si128(bits.into()))
        }
        fn dot_i8(sums: __m256i, inputs: __m256i, weights: __m256i) -> __m256i {
            if T::HAS_VNNI {
                _mm256_dpbusd_avx_epi32(sums, inputs, weights)
            } else {
                // With inputs below 128, a pair of products cannot saturate.
                let pairs = _mm256_maddubs_epi16(inputs, weights);
                _mm256_add_epi32(sums, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)))
            }
        }
        fn dot_i16(sums: __m256i, inputs: __m256i, weights: __m256i) -> __m256i {
            _mm256_add_epi32(sums, _mm256_madd_epi16(inputs, weights))
        }
    }

    #[cfg(feature = "train")]
    by_register! {
        fn add_f32(a: __m256, b: __m256) -> __m256 { _mm256_add_ps(a, b) }
        fn mul_add_f32(sums: __m256, a: __m256, b: __m256) -> __m256 { _mm256_fmadd_ps(a, b, sums) }
    }

    #[inline(always)]
    fn widen_i8(self, bytes: &HalfBlock) -> Block {
        // SAFETY: blocks are plain bits, and `self` is proof of the instructions.
        unsafe {
            let [low, high] = transmute::<HalfBlock, [__m128i; 2]>(*bytes);
            transmute::<[__m256i; 2], Block>([
                _mm256_cvtepi8_epi16(low),
                _mm256_cvtepi8_epi16(high),
            ])
        }
    }

    #[inline(always)]
    fn positive_i32(self, a: Block) -> u16 {
        // SAFETY: a block is plain bits, and `self` is proof of the instructions.
        unsafe {
            let [low, high] = transmute::<Block, [__m256i; 2]>(a);
            let low = _mm256_castsi256_ps(_mm256_cmpgt_epi32(low, _mm256_setzero_si256()));
            let high = _mm256_castsi256_ps(_mm256_cmpgt_epi32(high, _mm256_setzero_si256()));
            (_mm256_movemask_ps(low) | _mm256_movemask_ps(high) << 8) as u16
        }
    }
}

impl Tier for Avx512 {
    const BLOCKS_IN_REGISTERS: usize = 16;

    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        // SAFETY: `self` exists only where the features were detected.
        unsafe { Self::with_features(body) }
    }

    by_register! {
        fn splat_i32(; value: i32) -> __m512i { _mm512_set1_epi32(value) }
        fn add_i16(a: __m512i, b: __m512i) -> __m512i { _mm512_add_epi16(a, b) }
        fn sub_i16(a: __m512i, b: __m512i) -> __m512i { _mm512_sub_epi16(a, b) }
        fn mul_i16(a: __m512i, b: __m512i) -> __m512i { _mm512_mullo_epi16(a, b) }
        fn min_i16(a: __m512i, b: __m512i) -> __m512i { _mm512_min_epi16(a, b) }
        fn max_i16(a: __m512i, b: __m512i) -> __m512i { _mm512_max_epi16(a, b) }
        fn add_i32(a: __m512i, b: __m512i) -> __m512i { _mm512_add_epi32(a, b) }
        fn shift_left_u16(a: __m512i; bits: u8) -> __m512i {
            _mm512_sll_epi16(a, _mm_cvtsi32_si128(bits.into()))
        }
        fn shift_right_u16(a: __m512i; bits: u8) -> __m512i {
            _mm512_srl_epi16(a, _mm_cvtsi32_si128(bits.into()))
        }
        fn dot_i8(sums: __m512i, inputs: __m512i, weights: __m512i) -> __m512i {
            _mm512_dpbusd_epi32(sums, inputs, weights)
        }
        fn dot_i16(sums: __m512i, inputs: __m512i, weights: __m512i) -> __m512i {
            _mm512_dpwssd_epi32(sums, inputs, weights)
        }
    }

    #[cfg(feature = "train")]
    by_register! {
        fn add_f32(a: __m512, b: __m512) -> __m512 { _mm512_add_ps(a, b) }
        fn mul_add_f32(sums: __m512, a: __m512, b: __m512) -> __m512 { _mm512_fmadd_ps(a, b, sums) }
    }

    #[inline(always)]
    fn widen_i8(self, bytes: &HalfBlock) -> Block {
        // SAFETY: blocks are plain bits, and `self` is proof of the instructions.
        unsafe {
            transmute::<__m512i, Block>(_mm512_cvtepi8_epi16(transmute::<HalfBlock, __m256i>(
                *bytes,
            )))
        }
    }

    #[inline(always)]
    fn positive_i32(self, a: Block) -> u16 {
        // SAFETY: a block is plain bits, and `self` is proof of the instructions.
        unsafe { _mm512_cmpgt_epi32_mask(transmute::<Block, __m512i>(a), _mm512_setzero_si512()) }
    }
}
