//! The shortest mate under the fifty-move rule and the game's repetitions.
//!
//! It is a depth-first search that the tables keep narrow: the distance to mate is a lower bound,
//! and the distance to zeroing rules out what comes too late. That proves short mates. A long one
//! under a running count takes a further table for each length that is tried.

use std::collections::HashMap;

use super::ending::{Ending, Metric};
use super::mate_table::{MateTable, MateTables, successors};
use super::verdicts::Question;
use crate::chess::{Color, Move, Position};

/// The further tables that are kept. A line needs two: for its own length, and for a move less.
const FURTHER_TABLES: usize = 2;

/// The search has used up its positions or its time.
pub struct GaveUp;

/// What is known of a position's distance to mate.
#[derive(Clone, Copy)]
enum Distance {
    AtLeast(usize),
    Exactly(usize),
}

/// The search for the shortest mates in one game.
pub struct MateSearch<'a> {
    tables: &'a MateTables<'a>,
    /// The positions that would end the game by standing for the third time.
    repeated: Vec<u64>,
    /// The number of men in those positions.
    men: u32,
    /// By a position's key, and by its halfmove clock where that matters.
    distances: HashMap<(u64, Option<u32>), Distance>,
    /// How many more positions may be expanded.
    pub effort: usize,
    has_time: &'a dyn Fn() -> bool,
    /// The side whose mates are worth further tables.
    attacker: Option<Color>,
    /// The newest comes first.
    further: Vec<MateTable>,
}

impl<'a> MateSearch<'a> {
    pub fn new(tables: &'a MateTables<'a>, question: &Question<'a>) -> Self {
        let Question { game, effort, has_time, mate_within, .. } = *question;
        Self {
            tables,
            repeated: game.repeated_keys(),
            men: game.position().occupied().count(),
            distances: HashMap::new(),
            effort,
            has_time,
            attacker: mate_within.map(|_| game.position().side_to_move()),
            further: Vec::new(),
        }
    }

    pub fn is_repetition(&self, position: &Position) -> bool {
        self.repeated.contains(&position.key())
    }

    /// Whether no rule can get in the way of the table's mate, which takes `plies`.
    pub fn is_unhindered(&self, position: &Position, plies: usize) -> bool {
        let may_repeat = !self.repeated.is_empty() && position.occupied().count() == self.men;
        plies == 0 || plies <= plies_left(position) && !may_repeat
    }

    /// The plies in which `winner` mates, if they are no more than `limit`.
    pub fn plies(
        &mut self,
        position: &Position,
        winner: Color,
        limit: usize,
    ) -> Result<Option<usize>, GaveUp> {
        let limit = limit.min(plies_left(position) + Metric::ZEROING.grace);
        let is_to_move = position.side_to_move() == winner;
        let mut mates_within = |plies| match is_to_move {
            true => self.winning_move(position, plies).map(|mv| mv.is_some()),
            false => self.loses_within(position, plies),
        };
        if limit > 0 && mates_within(limit)? {
            for plies in (usize::from(is_to_move)..=limit).step_by(2) {
                if mates_within(plies)? {
                    return Ok(Some(plies));
                }
            }
        }
        Ok(None)
    }

    /// The best moves of both sides up to a mate that takes exactly `plies`, unless the search gives
    /// up.
    pub fn line(&mut self, mut position: Position, plies: usize) -> Option<Vec<Move>> {
        let step = |left: usize| {
            let best = match left % 2 {
                1 => self.winning_move(&position, left),
                _ => self.defence(&position, left - 2),
            };
            best.ok()?.inspect(|&mv| position = position.play(mv))
        };
        (1..=plies).rev().map(step).collect()
    }

    /// Whether the mover is mated within `limit` plies.
    fn loses_within(&mut self, position: &Position, limit: usize) -> Result<bool, GaveUp> {
        let least = self.tables.plies_to_loss(position, Metric::MATE);
        let Some(least) = least.filter(|&least| least <= limit) else { return Ok(false) };
        if self.is_unhindered(position, least) {
            return Ok(true);
        }
        let is_counted = limit > plies_left(position);
        let key = (position.key(), is_counted.then(|| position.halfmove_clock()));
        let mut known = match self.distances.get(&key) {
            Some(&known) => known,
            None if self.is_drawn_by_rule(position) => return Ok(false),
            None if self.repeated.is_empty() && self.attacker == Some(!position.side_to_move()) => {
                return self.loses_by_further_table(position, limit).ok_or(GaveUp);
            }
            None => Distance::AtLeast(least),
        };
        while let Distance::AtLeast(plies) = known
            && plies <= limit
        {
            self.effort = self.effort.checked_sub(1).filter(|_| (self.has_time)()).ok_or(GaveUp)?;
            known = match self.defence(position, plies)? {
                Some(_) => Distance::AtLeast(plies + 2),
                None => Distance::Exactly(plies),
            };
            self.distances.insert(key, known);
        }
        Ok(matches!(known, Distance::Exactly(plies) if plies <= limit))
    }

    /// The same for a `limit` beyond the count's end, if there is time for the table that tells.
    fn loses_by_further_table(&mut self, position: &Position, limit: usize) -> Option<bool> {
        let (loser, left) = (position.side_to_move(), plies_left(position));
        let (ending, men) = Ending::of(position, !loser)?;
        let metric = Metric { grace: (limit / 2 - left / 2) * 2 };
        if metric.grace >= Metric::ZEROING.grace {
            return Some(true);
        }
        if !self.further.iter().any(|table| table.covers(ending, metric)) {
            self.further.truncate(FURTHER_TABLES - 1);
            let mut table = (self.has_time)().then(|| MateTable::new(ending, metric))?;
            while !table.is_complete() {
                (self.has_time)().then(|| table.extend())?;
            }
            self.further.insert(0, table);
        }
        let table = self.further.iter().find(|table| table.covers(ending, metric))?;
        Some(table.plies_to_loss(men, position.king(loser)).is_some_and(|plies| plies <= left))
    }

    /// Whether the count runs out before the mover's loss, or a repetition is at hand.
    fn is_drawn_by_rule(&self, position: &Position) -> bool {
        self.tables.plies_to_loss(position, Metric::ZEROING) > Some(plies_left(position))
            || self.is_repetition(position)
            || !self.repeated.is_empty()
                && successors(position).any(|next| self.is_repetition(&next))
    }

    /// A move that mates within `plies`.
    fn winning_move(&mut self, position: &Position, plies: usize) -> Result<Option<Move>, GaveUp> {
        for mv in position.legal_moves() {
            if self.loses_within(&position.play(mv), plies - 1)? {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    /// A move that holds out for more than `plies`.
    fn defence(&mut self, position: &Position, plies: usize) -> Result<Option<Move>, GaveUp> {
        for mv in position.legal_moves() {
            if plies == 0 || self.winning_move(&position.play(mv), plies - 1)?.is_none() {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }
}

/// The plies that the fifty-move rule leaves for a mate or a capture.
pub fn plies_left(position: &Position) -> usize {
    100_usize.saturating_sub(position.halfmove_clock() as usize)
}
