//! Searching a whole game: a first look at each position, a second at the doubtful moves, and a
//! third where the later moves show that a score was wrong.

use std::ops::RangeInclusive;

use super::{BadMove, Choice, Grade, MainLine};
use crate::chess::Color;
use crate::coach::analyst::{Analysis, Analyst};
use crate::coach::crew::Crew;
use crate::coach::eval::Eval;

/// The positions around a doubtful move get this many times the nodes.
pub const SECOND_LOOK: u64 = 3;
/// Those whose scores the game has shown to be wrong get this many times.
const HINDSIGHT: u64 = 10;
/// One game gets at most so many searches of that size.
const MOST_HINDSIGHTS: usize = 16;
/// So many positions share a TT in the first look. It is fixed, so that threads change no result.
const STRETCH: usize = 8;
/// So many checks in a row by the side that is behind may be without end.
const ENDLESS_CHECKS: usize = 5;

/// The searches of one game so far.
pub(super) struct Survey<'a> {
    pub line: &'a MainLine,
    pub analyst: &'a mut Analyst,
    pub crew: &'a Crew,
    pub nodes: u64,
    /// Is told how many positions have had their first search. If it says no, the survey ends.
    pub goes_on: &'a mut dyn FnMut(usize) -> bool,
    /// Of each position.
    pub analyses: Vec<Analysis>,
    /// Of each move that has had a second look.
    pub verdicts: Vec<Option<(Choice, Option<BadMove>)>>,
}

impl Survey<'_> {
    /// Fills in the analyses and the verdicts.
    pub fn run(&mut self) -> Option<()> {
        self.first_look()?;
        self.verdicts = vec![None; self.line.len()];
        while self.second_look()? {}
        let (mut left, mut end) = (MOST_HINDSIGHTS, self.line.len());
        while let Some(last) = (0..end).rfind(|&ply| left > 0 && self.is_contradicted(ply)) {
            end = *self.go_back(last, &mut left)?.start();
        }
        Some(())
    }

    /// Does `work` for each of `plies`, on all idle analysts.
    pub fn each<R: Send>(
        &mut self,
        plies: &[usize],
        work: impl Fn(&mut Analyst, usize) -> R + Sync,
    ) -> Option<Vec<R>> {
        let all = self.line.len() + 1;
        self.crew.map(
            self.analyst,
            plies,
            |analyst, &ply| work(analyst, ply),
            |_| (self.goes_on)(all),
        )
    }

    /// The move at `ply` with the present analyses, unless it is a pass.
    pub fn choice(&self, ply: usize) -> Option<Choice> {
        Some(Choice {
            mv: self.line.mv(ply)?,
            game: self.line.game(ply).clone(),
            previous: ply.checked_sub(1).and_then(|previous| self.line.mv(previous)),
            before: self.analyses[ply].clone(),
            after: self.analyses[ply + 1].clone(),
        })
    }

    /// Going backwards lets each search profit from what the game went on to show.
    fn first_look(&mut self) -> Option<()> {
        let (line, nodes) = (self.line, self.nodes);
        let plies = Vec::from_iter((0..=line.len()).rev());
        let search = |analyst: &mut Analyst, stretch: &&[usize]| {
            Vec::from_iter(stretch.iter().map(|&ply| line.analyse(analyst, ply, nodes)))
        };
        let goes_on = |begun: usize| (self.goes_on)(plies.len().min(begun * STRETCH));
        let stretches = Vec::from_iter(plies.chunks(STRETCH));
        let found = self.crew.map(self.analyst, &stretches, search, goes_on)?;
        self.analyses = found.into_iter().flatten().rev().collect();
        Some(())
    }

    /// Judges the doubtful moves, and says whether there were any. The new scores can cast doubt on
    /// the moves beside them.
    fn second_look(&mut self) -> Option<bool> {
        let rough = Vec::from_iter((0..self.line.len()).map(|ply| self.choice(ply)));
        let is_due = |&ply: &usize| {
            self.verdicts[ply].is_none() && rough[ply].as_ref().is_some_and(is_doubtful)
        };
        let (plies, nodes) =
            (Vec::from_iter((0..rough.len()).filter(is_due)), SECOND_LOOK * self.nodes);
        let verdicts = self.each(&plies, |analyst, ply| {
            let Choice { game, previous, mv, .. } = rough[ply].as_ref()?;
            let mut choice = analyst.weigh(game, *previous, *mv, nodes);
            let error = analyst.judge(&mut choice, nodes);
            Some((choice, error))
        })?;
        plies.iter().zip(verdicts).for_each(|(&ply, verdict)| self.verdicts[ply] = verdict);
        let mut follows_an_error = false;
        for (ply, verdict) in self.verdicts.iter().enumerate() {
            if let Some((choice, _)) = verdict {
                // The score after an error stays the one that its comment gives.
                if !follows_an_error {
                    self.analyses[ply] = choice.before.clone();
                }
                self.analyses[ply + 1] = choice.after.clone();
            }
            follows_an_error = matches!(verdict, Some((_, Some(_))));
        }
        Some(!plies.is_empty())
    }

    /// Whether the score before the move at `ply` cannot be right: the move does far better, two
    /// searches disagree on it, or its line has checks without end.
    fn is_contradicted(&self, ply: usize) -> bool {
        let disagree = |choice: &Choice| {
            gap(choice.before.eval, self.analyses[ply].eval) >= Grade::Blunder.least_loss()
        };
        has_endless_checks(&self.analyses[ply])
            || self.verdicts[ply]
                .as_ref()
                .is_some_and(|(choice, _)| is_surprising(choice) || disagree(choice))
    }

    /// Searches from the position after the move at `last` backwards with one TT, for as long as the
    /// scores change, and judges those moves again. Returns their plies.
    fn go_back(&mut self, last: usize, left: &mut usize) -> Option<RangeInclusive<usize>> {
        let (line, nodes, mut first) = (self.line, HINDSIGHT * self.nodes, last + 1);
        self.analyst.new_game();
        for ply in (0..=last + 1).rev() {
            (self.goes_on)(line.len() + 1).then_some(())?;
            let mut analysis = line.analyse(self.analyst, ply, nodes);
            // Each search of the checks leaves more of their repetitions in the TT.
            for _ in 0..(*left).min(2) {
                if has_endless_checks(&analysis) {
                    (analysis, *left) = (line.analyse(self.analyst, ply, nodes), *left - 1);
                }
            }
            let is_same = gap(analysis.eval, self.analyses[ply].eval) < Grade::Mistake.least_loss();
            self.analyses[ply] = self.analyst.lengthen(line.game(ply), analysis, self.nodes);
            (first, *left) = (ply, left.saturating_sub(1));
            if ply < last && (is_same && !has_endless_checks(&self.analyses[ply]) || *left == 0) {
                break;
            }
        }
        let (plies, nodes) = (Vec::from_iter(first..=last), SECOND_LOOK * self.nodes);
        let choices = Vec::from_iter(plies.iter().map(|&ply| self.choice(ply)));
        let errors = self
            .each(&plies, |analyst, ply| analyst.bad_move(choices[ply - first].as_ref()?, nodes))?;
        for ((ply, choice), error) in plies.into_iter().zip(choices).zip(errors) {
            self.verdicts[ply] = choice.map(|choice| (choice, error));
        }
        Some(first..=last)
    }
}

/// How far apart two scores are, in expected percentage.
fn gap(first: Eval, second: Eval) -> f64 {
    (first.expected(Color::White) - second.expected(Color::White)).abs()
}

/// Whether the score moves far, though the move is no error.
fn is_surprising(choice: &Choice) -> bool {
    gap(choice.before.eval, choice.after.eval) >= Grade::Mistake.least_loss()
        && choice.loss() == 0.0
        && !choice.is_decided()
}

/// Whether a move is an error, or so near to one that a deeper search might show it to be.
fn is_doubtful(choice: &Choice) -> bool {
    let is_near = choice.loss() >= 0.8 * Grade::Inaccuracy.least_loss() && !choice.is_decided();
    is_near || choice.grade().is_some() || is_surprising(choice)
}

/// Whether the side that the score calls lost gives check at each turn, and is never taken. A search
/// sees the end of such checks only when it has tried every square for the king.
fn has_endless_checks(Analysis { eval, line }: &Analysis) -> bool {
    let Eval::Centipawns(lead) = *eval else { return false };
    let leader = if lead > 0 { Color::White } else { Color::Black };
    let first = usize::from(line.attacker() != leader);
    let is_checked =
        |ply| ply <= line.len() && line.position(ply).in_check() && !line.changes_material(ply);
    lead.abs() >= Eval::CLEAR_LEAD && (0..ENDLESS_CHECKS).all(|count| is_checked(first + 2 * count))
}
