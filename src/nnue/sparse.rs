//! Sparse inference: from the two accumulators to sixteen outputs, skipping inputs that are zero.
//!
//! The inputs are bytes, and alternate between the mover and the opponent. That order needs only a
//! shift, where the usual pack instruction would order its lanes differently on each tier. Four
//! inputs make a group, and a group's weights for all sixteen outputs make a block.

use bytemuck::{cast, cast_slice, cast_slice_mut};

use super::weights::{FIRST_OUTPUTS, MAX_WIDTH};
use crate::cpu::{Block, Tier};

const GROUP_BYTES: usize = 4;
const GROUPS_PER_BLOCK: usize = size_of::<Block>() / GROUP_BYTES;
const MAX_GROUPS: usize = MAX_WIDTH / GROUP_BYTES;
/// The work is spread over so many sums, so that no multiplication waits for the one before.
const CHAINS: usize = 4;

/// For each byte, the places of its set bits.
static SET_BITS: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut bits, mut count) = (byte, 0);
        while bits != 0 {
            table[byte][count] = bits.trailing_zeros() as u16;
            bits &= bits - 1;
            count += 1;
        }
        byte += 1;
    }
    table
};

/// The pairwise activation: a value in an accumulator's first half times its partner in the second
/// half gives an input in `0..=127`.
#[derive(Clone, Copy)]
pub struct Activation {
    /// Each value is clamped between zero and this.
    pub ceiling: i16,
    /// This is added to their product.
    pub rounding: i16,
    /// The product is then shifted right by so many bits.
    pub shift: u8,
}

impl Activation {
    /// One block of inputs, from a block of each side's first half and its partner.
    #[inline(always)]
    pub fn block<T: Tier>(self, tier: T, mover: [Block; 2], opponent: [Block; 2]) -> Block {
        let low = self.apply(tier, mover[0], mover[1]);
        let high = self.apply(tier, opponent[0], opponent[1]);
        tier.add_i16(low, tier.shift_left_u16(high, 8))
    }

    #[inline(always)]
    fn apply<T: Tier>(self, tier: T, first: Block, second: Block) -> Block {
        let ceiling = tier.splat_i16(self.ceiling);
        let first = tier.min_i16(tier.max_i16(first, Block::ZERO), ceiling);
        let second = tier.min_i16(tier.max_i16(second, Block::ZERO), ceiling);
        let product = tier.add_i16(tier.mul_i16(first, second), tier.splat_i16(self.rounding));
        tier.shift_right_u16(product, self.shift)
    }
}

/// The inputs of a [`SparseLayer`]. They are reused only to save clearing them.
pub struct Inputs {
    /// One block more than the width needs, which stays zero.
    blocks: Vec<Block>,
    /// The groups that are not zero. The list is padded with the spare group, which is zero.
    active: [u16; MAX_GROUPS + GROUPS_PER_BLOCK],
    count: usize,
}

impl Inputs {
    /// Room for the inputs of a network this wide.
    pub fn new(width: usize) -> Self {
        let blocks = vec![Block::ZERO; width / size_of::<Block>() + 1];
        Self { blocks, active: [0; _], count: 0 }
    }

    /// Computes the inputs from the two accumulators. Each is the sum of two parts, which are given
    /// one after the other.
    #[inline(always)]
    pub fn activate<T: Tier>(
        &mut self,
        tier: T,
        activation: Activation,
        mover: &[Block],
        opponent: &[Block],
    ) {
        let half = mover.len() / 4;
        let (mover, opponent) = (quarters(mover, half), quarters(opponent, half));
        self.fill(
            tier,
            half,
            #[inline(always)]
            |index| activation.block(tier, pair(tier, mover, index), pair(tier, opponent, index)),
        );
    }

    /// Takes so many blocks of inputs from `block`, and lists the groups that are not zero.
    #[inline(always)]
    pub fn fill<T: Tier>(&mut self, tier: T, blocks: usize, block: impl Fn(usize) -> Block) {
        let mut count = 0;
        let mut first_group = 0;
        for (index, stored) in self.blocks[..blocks].iter_mut().enumerate() {
            let block = block(index);
            *stored = block;
            for bits in tier.positive_i32(block).to_le_bytes() {
                // Adding four numbers at once in a plain word leaves the busy vector units alone.
                let [low, high]: [u64; 2] = cast(SET_BITS[usize::from(bits)]);
                let groups: [u16; 8] = cast([low + first_group, high + first_group]);
                first_group += 0x0008_0008_0008_0008;
                // The remainder changes nothing, but spares a bounds check.
                self.active[count % MAX_GROUPS..][..8].copy_from_slice(&groups);
                count += bits.count_ones() as usize;
            }
        }
        self.active[count..][..CHAINS].fill(first_group as u16);
        self.count = count.next_multiple_of(CHAINS);
    }
}

#[inline(always)]
fn quarters(blocks: &[Block], length: usize) -> [&[Block]; 4] {
    [0, 1, 2, 3].map(|quarter| &blocks[quarter * length..][..length])
}

/// A block of an accumulator's first half and its partner, from the halves of the two parts.
#[inline(always)]
fn pair<T: Tier>(tier: T, [a, b, c, d]: [&[Block]; 4], index: usize) -> [Block; 2] {
    [tier.add_i16(a[index], c[index]), tier.add_i16(b[index], d[index])]
}

/// A layer of sixteen outputs with 8-bit weights.
pub struct SparseLayer {
    /// A block for each group, and one more for the padding.
    weights: Vec<Block>,
    biases: Block,
}

impl SparseLayer {
    /// Lays out `weights`, given as `[output][input]` with all the mover's inputs first.
    pub fn new(weights: &[i8], biases: [i32; FIRST_OUTPUTS]) -> Self {
        let width = weights.len() / FIRST_OUTPUTS;
        let mut blocks = vec![Block::ZERO; width / GROUP_BYTES + 1];
        let groups: &mut [[[i8; GROUP_BYTES]; FIRST_OUTPUTS]] = cast_slice_mut(&mut blocks);
        for (output, weights) in weights.chunks(width).enumerate() {
            for byte in 0..width {
                let input = byte % 2 * (width / 2) + byte / 2;
                groups[byte / GROUP_BYTES][output][byte % GROUP_BYTES] = weights[input];
            }
        }
        Self { weights: blocks, biases: cast(biases) }
    }

    /// The outputs, before any activation.
    #[inline(always)]
    pub fn forward<T: Tier>(&self, tier: T, inputs: &Inputs) -> [i32; FIRST_OUTPUTS] {
        let weights = self.weights.as_slice();
        let groups = &cast_slice::<Block, i32>(&inputs.blocks)[..weights.len()];
        let chains = CHAINS.min(T::BLOCKS_IN_REGISTERS);
        let mut sums = [self.biases, Block::ZERO, Block::ZERO, Block::ZERO];
        for active in inputs.active[..inputs.count].chunks_exact(chains) {
            for (sum, &group) in sums.iter_mut().zip(active) {
                let group = usize::from(group);
                *sum = tier.dot_i8(*sum, tier.splat_i32(groups[group]), weights[group]);
            }
        }
        cast(tier.add_i32(tier.add_i32(sums[0], sums[1]), tier.add_i32(sums[2], sums[3])))
    }
}
