//! Sums the accumulators' gradients by piece row, for one slice of the first layer.

use bytemuck::cast;

use super::adam::CELL;
use super::batch::{GROUP_SIZE, Group};
use super::matrix::SIDE;
use crate::cpu::{Block, Tier};
use crate::nnue::weights::ROWS_PER_BUCKET;

/// The gradient of the lower columns of a slice's pairs, and of the upper ones.
pub type Sum = [Block; 2];

/// The buffers for working through one king bucket after another.
pub struct Gatherer {
    /// One group's gradients side by side, where they stay in the cache.
    lines: Box<[Block; GROUP_SIZE]>,
    /// Each feature's sum over the bucket's groups so far.
    partial: Vec<Sum>,
}

impl Gatherer {
    /// Buffers that hold nothing yet.
    pub fn new() -> Self {
        Self { lines: bytemuck::zeroed_box(), partial: vec![[Block::ZERO; 2]; ROWS_PER_BUCKET] }
    }

    /// Sums all of a bucket's groups but the last, which it returns for [`Self::take`]. Summing
    /// that one later gives the processor work while it waits for the optimiser's state.
    #[inline(always)]
    pub fn start<'a, T: Tier>(
        &mut self,
        tier: T,
        groups: &'a [Group],
        gradients: &[Block],
    ) -> &'a Group {
        let (last, earlier) = groups.split_last().expect("a bucket has a group");
        for group in earlier {
            self.load(group, gradients);
            for feature in 0..ROWS_PER_BUCKET {
                self.partial[feature] = self.sum(tier, group, feature);
            }
        }
        self.load(last, gradients);
        last
    }

    /// A feature's gradient over the whole bucket. Each feature must be taken once.
    #[inline(always)]
    pub fn take<T: Tier>(&mut self, tier: T, last: &Group, feature: usize) -> [f32; CELL] {
        let sum = self.sum(tier, last, feature);
        self.partial[feature] = [Block::ZERO; 2];
        cast(sum)
    }

    #[inline(always)]
    fn load(&mut self, group: &Group, gradients: &[Block]) {
        for (member, &slot) in group.slots.iter().enumerate() {
            group.prefetch_ahead(member, gradients);
            self.lines[member] = gradients[usize::from(slot)];
        }
    }

    #[inline(always)]
    fn sum<T: Tier>(&self, tier: T, group: &Group, feature: usize) -> Sum {
        // Two sums, so that no addition waits for the one before it.
        let (mut even, mut odd) = (self.partial[feature], [Block::ZERO; 2]);
        let (couples, rest) = group.members(feature).as_chunks();
        for &[first, second] in couples {
            self.add(tier, &mut even, first);
            self.add(tier, &mut odd, second);
        }
        if let &[last] = rest {
            self.add(tier, &mut even, last);
        }
        [tier.add_f32(even[0], odd[0]), tier.add_f32(even[1], odd[1])]
    }

    #[inline(always)]
    fn add<T: Tier>(&self, tier: T, sum: &mut Sum, member: u16) {
        add_line(tier, sum, self.lines[usize::from(member) % GROUP_SIZE]);
    }
}

/// Adds one accumulator's gradient, which has a pair of 16-bit floats in each lane.
#[inline(always)]
pub fn add_line<T: Tier>(tier: T, [low, high]: &mut Sum, pairs: Block) {
    let mut shifted: [u32; SIDE] = cast(pairs);
    for lane in &mut shifted {
        *lane <<= 16;
    }
    *low = tier.add_f32(*low, cast(shifted));
    *high = tier.add_f32(*high, pairs);
}
