//! Seeded choices.

/// SplitMix64. Stored seeds must replay the same games for good, and the `rand` crate keeps the
/// right to change both its generators and the way it draws from a range.
#[derive(Clone, Debug)]
pub struct Random(u64);

const GOLDEN_STEP: u64 = 0x9E37_79B9_7F4A_7C15;

impl Random {
    pub const fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// One of many independent generators from the same seed, such as one for each ply.
    pub const fn stream(seed: u64, stream: u64) -> Self {
        Self(scramble(scramble(seed) ^ stream.wrapping_mul(GOLDEN_STEP)))
    }

    #[inline]
    pub const fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_STEP);
        scramble(self.0)
    }

    /// A number from 0 to `bound - 1`.
    #[inline]
    pub const fn below(&mut self, bound: usize) -> usize {
        ((self.next_u64() as u128 * bound as u128) >> 64) as usize
    }

    /// One of `choices`, which must not be empty.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// Mixes the bits of a word, one to one.
#[inline]
pub(crate) const fn scramble(mut word: u64) -> u64 {
    word = (word ^ word >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ word >> 31
}
