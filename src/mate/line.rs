//! Extracting the principal variation from a finished proof.

use super::node::Node;
use super::numbers::{Finding, ProofNumbers};
use super::proof::Prover;
use super::store::Memory;
use crate::chess::Move;
use crate::cpu::Tier;

impl<T: Tier, M: Memory> Prover<T, M> {
    /// The quickest known mate against the longest defence, or `None` if the search paused first.
    ///
    /// A stored mate length is only an upper bound, and a line can turn out shorter. Another
    /// defence may then be the longest, so the defender's move is chosen again. In the end no
    /// defence lasts longer than the returned line.
    pub fn line(&mut self, node: Node) -> Option<Vec<Move>> {
        if node.plies == 0 {
            return Some(Vec::new());
        }
        let mut mates = self.mates(node)?;
        loop {
            let (mv, length) = match node.attacker_to_move() {
                true => mates.iter_mut().min_by_key(|(_, length)| *length)?,
                false => mates.iter_mut().max_by_key(|(_, length)| *length)?,
            };
            let position = node.position.play(*mv);
            let mut line = self.line(Node { plies: *length, ..node.after(*mv, &position) })?;
            if node.attacker_to_move() || line.len() == usize::from(*length) {
                line.insert(0, *mv);
                self.store.put(node.key(), node.plies, Finding::Mate(line.len() as u8), 0);
                return Some(line);
            }
            *length = line.len() as u8;
        }
    }

    /// The moves that are known to lead to mate, each with the plies left. Proofs that the store
    /// has overwritten are made again.
    fn mates(&mut self, node: Node) -> Option<Vec<(Move, u8)>> {
        self.expand(node);
        let finding = self.descend(node, 0, ProofNumbers::ENDLESS);
        let mates = self.children.drain(..).filter_map(|child| match child.finding {
            Finding::Mate(length) => Some((child.mv, length)),
            _ => None,
        });
        matches!(finding, Finding::Mate(_)).then(|| mates.collect())
    }
}
