//! Choosing a tier at run time.

use once_cell::sync::Lazy;

#[cfg(target_arch = "aarch64")]
use super::neon::Neon;
#[cfg(target_feature = "simd128")]
use super::simd128::Simd128;
#[cfg(target_arch = "x86_64")]
use super::x86::{Avx2, Avx512, AvxVnni, Sse2};
use super::{Tier, Work};

/// One of the tiers that this machine can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Processor {
    /// No vector instructions of our own.
    Portable,
    /// Baseline x86-64.
    #[cfg(target_arch = "x86_64")]
    Sse2(Sse2),
    /// 256-bit x86-64.
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    /// 256-bit x86-64 with dot products.
    #[cfg(target_arch = "x86_64")]
    AvxVnni(AvxVnni),
    /// 512-bit x86-64.
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    /// 64-bit ARM.
    #[cfg(target_arch = "aarch64")]
    Neon(Neon<false>),
    /// 64-bit ARM with the dot-product instruction.
    #[cfg(target_arch = "aarch64")]
    Dotprod(Neon<true>),
    /// WebAssembly with vectors.
    #[cfg(target_feature = "simd128")]
    Simd128,
}

impl Processor {
    /// The fastest tier, unless the environment variable `ROKADE_TIER` names another that runs here.
    pub fn best() -> Self {
        static BEST: Lazy<Processor> =
            Lazy::new(|| Processor::choose(&std::env::var("ROKADE_TIER").unwrap_or_default()));
        *BEST
    }

    pub(super) fn choose(wish: &str) -> Self {
        let available = Self::available();
        let named = available.iter().find(|tier| tier.name().eq_ignore_ascii_case(wish.trim()));
        *named.or(available.last()).unwrap_or(&Self::Portable)
    }

    /// Every tier that runs here, from the portable one to the fastest.
    pub fn available() -> Vec<Self> {
        let tiers = [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            Sse2::detect().map(Self::Sse2),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            AvxVnni::detect().map(Self::AvxVnni),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "aarch64")]
            Neon::detect().map(Self::Neon),
            #[cfg(target_arch = "aarch64")]
            Neon::detect().map(Self::Dotprod),
            #[cfg(target_feature = "simd128")]
            Some(Self::Simd128),
        ];
        tiers.into_iter().flatten().collect()
    }

    /// The tier's name, as `ROKADE_TIER` takes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Sse2(_) => "sse2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::AvxVnni(_) => "avxvnni",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
            #[cfg(target_arch = "aarch64")]
            Self::Dotprod(_) => "dotprod",
            #[cfg(target_feature = "simd128")]
            Self::Simd128 => "simd128",
        }
    }

    /// Runs the copy of `work` that was compiled for this tier.
    pub fn run<W: Work>(self, work: W) -> W::Output {
        match self {
            #[cfg(not(target_feature = "simd128"))]
            Self::Portable => run_on(super::Portable, work),
            #[cfg(target_arch = "x86_64")]
            Self::Sse2(tier) => run_on(tier, work),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(tier) => run_on(tier, work),
            #[cfg(target_arch = "x86_64")]
            Self::AvxVnni(tier) => run_on(tier, work),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(tier) => run_on(tier, work),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(tier) => run_on(tier, work),
            #[cfg(target_arch = "aarch64")]
            Self::Dotprod(tier) => run_on(tier, work),
            // A module has no `ROKADE_TIER`, so a second copy would only make it larger.
            #[cfg(target_feature = "simd128")]
            Self::Portable | Self::Simd128 => run_on(Simd128, work),
        }
    }
}

fn run_on<T: Tier, W: Work>(tier: T, work: W) -> W::Output {
    tier.enter(
        #[inline(always)]
        || work.run(tier),
    )
}
