//! Reading the line of play out of a proof.

use super::node::Node;
use super::numbers::{Finding, ProofNumbers};
use super::proof::Prover;
use super::store::Memory;
use crate::chess::Move;
use crate::cpu::Tier;

impl<T: Tier, M: Memory> Prover<T, M> {
    /// The quickest known attack against the longest defence, or none if the pause came first.
    ///
    /// A stored length is only a limit, and a line can turn out shorter. Then another defence may
    /// be the longest, so the choice is made again: no defence outlasts the line that is given.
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

    /// The moves known to lead to mate, and in how many plies. What was forgotten is proved again.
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
