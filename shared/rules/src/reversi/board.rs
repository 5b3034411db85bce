//! The discs as two sets of squares. Bit 0 is a1, bit 1 is b1 and bit 63 is h8.

/// A position as the side to move sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    pub mover: u64,
    pub other: u64,
}

impl Board {
    pub const START: Self = Self { mover: 1 << 28 | 1 << 35, other: 1 << 27 | 1 << 36 };

    #[inline(always)]
    pub const fn empty(self) -> u64 {
        !(self.mover | self.other)
    }

    #[inline(always)]
    pub const fn empties(self) -> u32 {
        self.empty().count_ones()
    }

    /// The same discs, with the other side to move.
    #[inline(always)]
    pub const fn passed(self) -> Self {
        Self { mover: self.other, other: self.mover }
    }

    /// The position after a disc on `square` has turned `flips`.
    #[inline(always)]
    pub const fn flipped(self, square: u8, flips: u64) -> Self {
        Self { mover: self.other ^ flips, other: self.mover | flips | 1 << square }
    }

    /// The mover's lead if the game ended here, with the empty squares going to the winner.
    #[inline(always)]
    pub const fn final_margin(self) -> i32 {
        let lead = self.mover.count_ones() as i32 - self.other.count_ones() as i32;
        lead + lead.signum() * self.empties() as i32
    }
}

/// The squares of a set, in rising order.
#[inline(always)]
pub fn squares(mut set: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then_some(set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        lowest
    })
}
