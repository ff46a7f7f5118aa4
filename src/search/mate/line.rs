//! Reading the line of play out of a proof.

use super::numbers::{Finding, Numbers};
use super::proof::Prover;
use super::question::Question;
use crate::chess::Move;
use crate::cpu::Tier;

impl<T: Tier> Prover<'_, T> {
    /// The quickest known attack against the longest defence, or none if the pause came first.
    ///
    /// A stored length is only a limit, and a line can turn out shorter. Then another defence may
    /// be the longest, so the choice is made again: no defence outlasts the line that is given.
    pub fn line(&mut self, question: Question) -> Option<Vec<Move>> {
        if question.plies == 0 {
            return Some(Vec::new());
        }
        let mut mates = self.mates(question)?;
        loop {
            let (mv, length) = match question.attacks() {
                true => mates.iter_mut().min_by_key(|(_, length)| *length)?,
                false => mates.iter_mut().max_by_key(|(_, length)| *length)?,
            };
            let position = question.position.play(*mv);
            let mut line =
                self.line(Question { plies: *length, ..question.after(*mv, &position) })?;
            if question.attacks() || line.len() == usize::from(*length) {
                line.insert(0, *mv);
                self.store.put(question.key(), question.plies, Finding::Mate(line.len() as u8), 0);
                return Some(line);
            }
            *length = line.len() as u8;
        }
    }

    /// The moves known to lead to mate, and in how many plies. What was forgotten is proved again.
    fn mates(&mut self, question: Question) -> Option<Vec<(Move, u8)>> {
        self.expand(question);
        let finding = self.descend(question, 0, Numbers::ENDLESS);
        let mates = self.children.drain(..).filter_map(|child| match child.finding {
            Finding::Mate(length) => Some((child.mv, length)),
            _ => None,
        });
        matches!(finding, Finding::Mate(_)).then(|| mates.collect())
    }
}
