//! What the mate tables say of the root's moves, with the game's count and repetitions.

use std::cmp::Reverse;

use super::ending::{Ending, Metric};
use super::mate_table::MateTables;
use super::shortest::{GaveUp, MateSearch, plies_left};
use crate::chess::{Color, Game, Move, Position};

/// No mate of the tables takes more plies than this, which is the rook's against the knight.
pub(super) const LONGEST_MATE: usize = 80;

/// What a move leads to for the side that makes it, from the worst to the best. The plies include
/// the move. They count to the mate where there is one in the name, and otherwise to zeroing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Mated(usize),
    Loss(usize),
    /// The fifty-move rule saves a lost position.
    BlessedLoss(usize),
    Draw,
    /// The win comes too late for the fifty-move rule.
    CursedWin(Reverse<usize>),
    /// A win whose shortest mate has not been worked out.
    Win(Reverse<usize>),
    Mate(Reverse<usize>),
}

/// A root move with its verdict.
pub struct JudgedMove {
    pub mv: Move,
    pub verdict: Verdict,
    /// The best play after it, for one of the best moves that is no draw.
    pub sequel: Vec<Move>,
}

/// What is asked of the tables.
pub struct Question<'a> {
    pub game: &'a Game,
    /// The moves to choose among.
    pub moves: &'a [Move],
    /// How many of the best moves are wanted, from 1.
    pub wanted: usize,
    /// The plies of the mate that `go mate` asks for.
    pub mate_within: Option<usize>,
    /// How many positions the search for the shortest mates may expand.
    pub effort: usize,
    pub has_time: &'a dyn Fn() -> bool,
}

/// The verdicts on the root's moves.
pub struct Verdicts<'a> {
    tables: MateTables<'a>,
    /// Best first. While the tables are incomplete, some moves are missing.
    moves: Vec<JudgedMove>,
    /// How many moves are among the wanted ones, or as good.
    best: usize,
    /// Every mate in fewer plies than this has been found.
    certain_below: usize,
    has_repetitions: bool,
}

/// The tables that a verdict on `game` needs, the most useful first.
pub fn needed_tables(game: &Game) -> Vec<(Ending, Metric)> {
    let may_be_late =
        plies_left(game.position()) <= LONGEST_MATE || !game.repeated_keys().is_empty();
    let tables = |ending: Ending| {
        let zeroing = (may_be_late && ending.has_victim()).then_some((ending, Metric::ZEROING));
        [(ending, Metric::MATE)].into_iter().chain(zeroing)
    };
    Ending::all_of(game.position()).into_iter().flat_map(tables).collect()
}

impl<'a> Verdicts<'a> {
    pub fn new(tables: MateTables<'a>, question: &Question) -> Self {
        let Question { game, wanted, effort, .. } = *question;
        let search = MateSearch::new(&tables, question);
        let mut judge =
            Judge { tables: &tables, root: game.position(), search, certain_below: usize::MAX };
        let mut moves = judge.all(question);
        let worst = moves.get(wanted - 1).map(|judged| judged.verdict);
        let best = moves.iter().take_while(|judged| Some(judged.verdict) >= worst).count();
        for judged in &mut moves[..best] {
            judge.search.effort = effort;
            judged.sequel = judge.sequel(judged);
        }
        let (certain_below, has_repetitions) =
            (judge.certain_below, !game.repeated_keys().is_empty());
        Self { tables, moves, best, certain_below, has_repetitions }
    }

    pub fn of(&self, mv: Move) -> Option<&JudgedMove> {
        self.moves.iter().find(|judged| judged.mv == mv)
    }

    /// The wanted moves and those that are as good, if every move has a verdict.
    pub fn best(&self) -> Option<&[JudgedMove]> {
        self.tables.are_complete.then(|| &self.moves[..self.best])
    }

    /// The lines of the best moves that mate within `plies`, if it is certain that no other does
    /// better.
    pub fn mates_within(&self, plies: usize) -> Option<Vec<Vec<Move>>> {
        let is_quick = |judged: &&JudgedMove| judged.verdict >= Verdict::Mate(Reverse(plies));
        let line = |judged: &JudgedMove| [&[judged.mv], &judged.sequel[..]].concat();
        Some(
            self.best()
                .filter(|_| plies < self.certain_below)?
                .iter()
                .filter(is_quick)
                .map(line)
                .collect(),
        )
    }

    /// The plies to mate in a position of the tree, if its mover loses and no rule can save it.
    pub fn plies_to_loss(&self, position: &Position) -> Option<usize> {
        let plies = self.tables.plies_to_loss(position, Metric::MATE)?;
        (plies <= plies_left(position) && !self.has_repetitions).then_some(plies)
    }
}

struct Judge<'a> {
    tables: &'a MateTables<'a>,
    root: &'a Position,
    search: MateSearch<'a>,
    certain_below: usize,
}

impl Judge<'_> {
    /// The verdicts, best first. Only the `wanted` best wins get their shortest mates.
    fn all(&mut self, question: &Question) -> Vec<JudgedMove> {
        let mut moves = question.moves.to_vec();
        // The likeliest moves come first, since their mates limit the search of the others.
        moves.sort_by_cached_key(|&mv| {
            self.tables.plies_to_loss(&self.root.play(mv), Metric::MATE).unwrap_or(usize::MAX)
        });
        let mut all = Vec::<JudgedMove>::new();
        for mv in moves {
            let limit = match all.get(question.wanted - 1).map(|judged| judged.verdict) {
                Some(Verdict::Mate(Reverse(plies))) => Some(plies - 1),
                _ => None,
            };
            let limit = limit.into_iter().chain(question.mate_within).min();
            if let Some(verdict) = self.verdict(&self.root.play(mv), limit) {
                let place = all.partition_point(|judged| judged.verdict >= verdict);
                all.insert(place, JudgedMove { mv, verdict, sequel: Vec::new() });
            }
        }
        all
    }

    /// The verdict on the move to `next`. The mover's mates are searched for up to `limit` plies.
    fn verdict(&mut self, next: &Position, limit: Option<usize>) -> Option<Verdict> {
        let Some((winner, mate)) = self.winner(next) else {
            return self.tables.are_complete.then_some(Verdict::Draw);
        };
        let is_own = winner == self.root.side_to_move();
        let either = |own: fn(Reverse<usize>) -> Verdict, other: fn(usize) -> Verdict, plies| {
            Some(if is_own { own(Reverse(plies + 1)) } else { other(plies + 1) })
        };
        if self.search.is_unhindered(next, mate) {
            return either(Verdict::Mate, Verdict::Mated, mate);
        } else if self.search.is_repetition(next) {
            return Some(Verdict::Draw);
        } else if !self.tables.are_complete {
            return None;
        }
        let zeroing = self.tables.plies(next, winner, Metric::ZEROING)?;
        if zeroing > plies_left(next) {
            return either(Verdict::CursedWin, Verdict::BlessedLoss, zeroing);
        }
        let limit = limit.filter(|_| is_own);
        let after_move = limit.map_or(usize::MAX, |limit| limit.saturating_sub(1));
        let plies = match self.search.plies(next, winner, after_move) {
            Ok(None) if limit.is_none() => return Some(Verdict::Draw),
            Ok(plies) => plies,
            Err(GaveUp) => {
                if is_own {
                    self.certain_below = self.certain_below.min(mate + 1);
                }
                // Repetitions far down the tree are too many to rule out, so the line must do.
                self.plain_mate(next, winner, mate).map(|_| mate)
            }
        };
        match plies {
            Some(plies) => either(Verdict::Mate, Verdict::Mated, plies),
            None => either(Verdict::Win, Verdict::Loss, zeroing),
        }
    }

    /// The side that wins but for the count and repetitions, and its plies to mate.
    fn winner(&self, position: &Position) -> Option<(Color, usize)> {
        let mate = |side| Some((side, self.tables.plies(position, side, Metric::MATE)?));
        Color::ALL.into_iter().find_map(mate)
    }

    fn sequel(&mut self, judged: &JudgedMove) -> Vec<Move> {
        let (next, mover) = (self.root.play(judged.mv), self.root.side_to_move());
        let winner = if judged.verdict > Verdict::Draw { mover } else { !mover };
        match judged.verdict {
            Verdict::Draw => Vec::new(),
            Verdict::Mate(Reverse(plies)) | Verdict::Mated(plies) => {
                let line = self.search.line(next, plies - 1);
                line.or_else(|| self.plain_mate(&next, winner, plies - 1)).unwrap_or_else(|| {
                    self.certain_below = self.certain_below.min(plies);
                    Vec::new()
                })
            }
            Verdict::Win(Reverse(plies))
            | Verdict::CursedWin(Reverse(plies))
            | Verdict::Loss(plies)
            | Verdict::BlessedLoss(plies) => self.line(next, winner, Metric::ZEROING, plies - 1),
        }
    }

    /// The table's own line, if it mates in `plies` before the count ends and repeats nothing.
    fn plain_mate(&self, position: &Position, winner: Color, plies: usize) -> Option<Vec<Move>> {
        Some(self.line(*position, winner, Metric::MATE, plies)).filter(|line| line.len() == plies)
    }

    /// The best moves of both sides, where `winner` needs `plies` by `metric`. The line stops where
    /// the count ends, or where it could only go on by a third repetition.
    fn line(
        &self,
        mut position: Position,
        winner: Color,
        metric: Metric,
        plies: usize,
    ) -> Vec<Move> {
        let length = plies_left(&position);
        let step = |left| {
            let mut steps = position.legal_moves().into_iter().map(|mv| (mv, position.play(mv)));
            let (mv, next) = steps.find(|(_, next)| {
                self.tables.plies(next, winner, metric) == Some(left)
                    && !self.search.is_repetition(next)
            })?;
            position = next;
            Some(mv)
        };
        (0..plies).rev().take(length).map_while(step).collect()
    }
}
