//! Counting the leaves of the tree of legal moves, which tests and times the generator.

use super::{ALL, MoveList, Position};
use crate::cpu::{Processor, Tier, Work};

/// The number of legal sequences of `depth` moves from `position`.
pub fn perft(position: &Position, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => position.count_legal_moves().into(),
        _ => Processor::best().run(Perft { position, depth }),
    }
}

/// A count to a depth of two or more.
struct Perft<'a> {
    position: &'a Position,
    depth: u32,
}

impl Work for Perft<'_> {
    type Output = u64;

    fn run<T: Tier>(self, tier: T) -> u64 {
        tier.enter(
            #[inline(always)]
            move || {
                let (mut moves, mut leaves) = (MoveList::new(), 0);
                self.position.generate::<ALL>(&mut moves);
                for &mv in &moves {
                    let mut next = *self.position;
                    next.apply(mv);
                    leaves += match self.depth {
                        2 => next.count_legal_moves().into(),
                        _ => Perft { position: &next, depth: self.depth - 1 }.run(tier),
                    };
                }
                leaves
            },
        )
    }
}
