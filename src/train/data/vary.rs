//! Random changes that make the positions of one game less alike.
//!
//! A network learns near twins by heart. A few random moves and trades cost far less than more
//! games do, and a deep search reaches such positions too.

use fastrand::Rng;

use super::record::is_quiet;
use super::trade::trade;
use crate::chess::{MoveList, Position, QUIET};

/// The share of the changes that take an equal piece from each side. The rest are moves.
const TRADES: f32 = 0.12;
/// How many moves are tried for each change, since many of them would lose material.
const TRIES: usize = 4;

/// A quiet position that is up to `changes` random changes away from the quiet `position`.
#[inline(always)]
pub fn vary(mut position: Position, changes: u8, random: &mut Rng) -> Position {
    for _ in 0..changes {
        let changed = if random.f32() < TRADES {
            trade(&position, random).filter(is_quiet)
        } else {
            after_quiet_move(&position, random)
        };
        position = changed.unwrap_or(position);
    }
    position
}

#[inline(always)]
fn after_quiet_move(position: &Position, random: &mut Rng) -> Option<Position> {
    let mut moves = MoveList::new();
    position.generate::<QUIET>(&mut moves);
    for _ in 0..TRIES {
        let mut next = *position;
        next.apply(*random.choice(&moves)?);
        if is_quiet(&next) {
            return Some(next);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn variations_are_quiet_and_distinct_and_some_have_trades() {
        let mut random = Rng::with_seed(1);
        let varied: Vec<_> = (0..100).map(|_| vary(Position::start(), 8, &mut random)).collect();
        assert!(varied.iter().all(is_quiet));
        assert_eq!(varied.iter().map(Position::key).collect::<HashSet<_>>().len(), 100);
        assert!(varied.iter().any(|position| position.occupied().count() < 32));
        assert_eq!(vary(Position::start(), 0, &mut random), Position::start());
    }
}
