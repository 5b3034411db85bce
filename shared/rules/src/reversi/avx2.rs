//! The kernel for x86-64 processors with AVX2: one vector lane for each line through a square.

// Calling code that was compiled for instructions which a processor may lack is unsafe.
#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m256i, _mm_cvtsi128_si64, _mm_or_si128, _mm_unpackhi_epi64, _mm256_add_epi64,
    _mm256_and_si256 as and, _mm256_andnot_si256 as not_and, _mm256_castsi256_si128,
    _mm256_cmpeq_epi64 as equal, _mm256_extracti128_si256, _mm256_or_si256 as or,
    _mm256_set1_epi64x, _mm256_setr_epi64x, _mm256_sllv_epi64 as up, _mm256_srlv_epi64 as down,
    _pdep_u64, _pext_u64,
};
use std::sync::LazyLock;

use super::kernel::{INSIDE, RAYS, STEPS};
use super::{Board, Kernel};

/// Proof that the processor has AVX2 and the bit instructions that came with it.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    #[inline]
    pub fn detect() -> Option<Self> {
        static PRESENT: LazyLock<bool> = LazyLock::new(|| {
            is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("popcnt")
        });
        PRESENT.then_some(Self(()))
    }
}

// SAFETY, for each block below: only `detect` makes an `Avx2`, and only once it has seen every
// feature that these calls need. None of them touches memory through a pointer.
impl Kernel for Avx2 {
    #[inline(always)]
    fn placements(self, board: Board) -> u64 {
        unsafe {
            let step = lanes(STEPS);
            let two_steps = lanes(STEPS.map(|step| 2 * step));
            let (mover, other) = (splat(board.mover), and(splat(board.other), lanes(INSIDE)));
            let (mut above, mut below) =
                (and(other, up(mover, step)), and(other, down(mover, step)));
            above = or(above, and(other, up(above, step)));
            below = or(below, and(other, down(below, step)));
            // Runs are at most six discs long: two are covered, and each round adds two more.
            let pairs_above = and(other, up(other, step));
            let pairs_below = down(pairs_above, step);
            for _ in 0..2 {
                above = or(above, and(pairs_above, up(above, two_steps)));
                below = or(below, and(pairs_below, down(below, two_steps)));
            }
            union(or(up(above, step), down(below, step))) & board.empty()
        }
    }

    #[inline(always)]
    fn flips(self, board: Board, square: u8) -> u64 {
        let rays = &RAYS[usize::from(square & 63)];
        unsafe {
            let (mover, other, none) = (splat(board.mover), splat(board.other), splat(0));

            // Upwards, subtracting one borrows through the run and clears the square that ends it.
            let ray = lanes(rays.up);
            let stops = not_and(other, ray);
            let borrowed = _mm256_add_epi64(stops, splat(u64::MAX));
            let unclosed = equal(not_and(borrowed, and(stops, mover)), none);
            let above = not_and(unclosed, and(borrowed, and(ray, other)));

            // Downwards there is no such carry, so each stop is smeared over all that lies past it.
            let ray = lanes(rays.down);
            let mut past = not_and(other, ray);
            for steps in [1, 2, 4] {
                past = or(past, down(past, lanes(STEPS.map(|step| steps * step))));
            }
            let run = not_and(past, ray);
            let unclosed = equal(and(down(run, lanes(STEPS)), and(ray, mover)), none);
            union(or(above, not_and(unclosed, run)))
        }
    }

    #[inline(always)]
    fn nth_square(self, set: u64, index: u32) -> u8 {
        unsafe { _pdep_u64(1 << index, set).trailing_zeros() as u8 }
    }

    #[inline(always)]
    fn gather(self, bits: u64, mask: u64) -> u64 {
        unsafe { _pext_u64(bits, mask) }
    }

    #[inline(always)]
    fn compiled<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_features<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        unsafe { with_features(work) }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn lanes([a, b, c, d]: [u64; 4]) -> __m256i {
    _mm256_setr_epi64x(a as i64, b as i64, c as i64, d as i64)
}

#[inline]
#[target_feature(enable = "avx2")]
fn splat(set: u64) -> __m256i {
    _mm256_set1_epi64x(set as i64)
}

#[inline]
#[target_feature(enable = "avx2")]
fn union(sets: __m256i) -> u64 {
    let two = _mm_or_si128(_mm256_castsi256_si128(sets), _mm256_extracti128_si256::<1>(sets));
    _mm_cvtsi128_si64(_mm_or_si128(two, _mm_unpackhi_epi64(two, two))) as u64
}
