//! The searches that judge one move. They depend on its position alone, so it gets the same verdict
//! in a game as by itself.

use super::reason::{Aim, Candidate, Reason, Reasons, Threat};
use super::{Analysis, Analyst, Choice, Error, Grade};
use crate::chess::{Game, Move};
use crate::coach::tactics::{Tactic, Variation, trapped};

/// A blunder without a reason of its size is searched again with this many times the nodes.
const THIRD_LOOK: u64 = 3;
/// The search for a threat gets this fraction of the nodes.
const THREAT_SHARE: u64 = 16;
/// A threat to mate counts up to this many plies, and so does one to win by a motif.
const THREAT_PLIES: usize = 5;

impl Analyst {
    /// The move `mv` in `game`, with the analyses that judge it. `previous` is the move before it.
    pub fn weigh(&mut self, game: &Game, previous: Option<Move>, mv: Move, nodes: u64) -> Choice {
        self.new_game();
        let game = without_idle_history(game);
        let mut next = game.clone();
        next.play(mv);
        let after = Analysis::of_ending(&next).unwrap_or_else(|| self.analyse_fully(&next, nodes));
        Choice { before: self.analyse_fully(&game, nodes), game, mv, previous, after }
    }

    /// The error in `choice`, which has just been weighed with `nodes`. The search for its reasons
    /// may go deeper, and then `choice` gets the new analyses.
    pub fn judge(&mut self, choice: &mut Choice, nodes: u64) -> Option<Error> {
        let mut grade = choice.grade()?;
        let mut reasons = self.reasons(choice, nodes);
        if !reasons.suffice && grade == Grade::Blunder {
            *choice = self.weigh(&choice.game, choice.previous, choice.mv, THIRD_LOOK * nodes);
            (grade, reasons) = (choice.grade()?, self.reasons(choice, nodes));
        }
        Some(Error {
            choice: choice.clone(),
            grade,
            reasons,
            chance: None,
            is_turning_point: false,
        })
    }

    fn reasons(&mut self, choice: &Choice, nodes: u64) -> Reasons {
        let mut candidates = choice.forcing_reasons();
        let forcing = choice.select(candidates.clone());
        if forcing.suffice {
            return forcing;
        }
        let slow = choice.slow_reasons(&candidates);
        let (material, rest): (Vec<_>, Vec<_>) = slow
            .into_iter()
            .partition(|slow| matches!(slow.0, Reason::Material(_) | Reason::LongMate(..)));
        candidates.extend(material);
        candidates.extend(self.threats(choice, nodes.div_ceil(THREAT_SHARE)));
        candidates.extend(rest);
        choice.select(candidates)
    }

    /// The threats that only one of the two lines has.
    fn threats(&mut self, choice: &Choice, nodes: u64) -> Vec<Candidate> {
        let (played, better) = (choice.played().line, &choice.before.line);
        let mut only = |first: usize, with: &Variation, without: &Variation| {
            let threat = self.first_threat(with, first, nodes)?;
            self.first_threat(without, first, nodes).is_none().then(|| (threat.size(), threat))
        };
        let allowed =
            only(1, &played, better).map(|(size, threat)| (Reason::AllowsThreat(threat), size));
        let missed =
            only(0, better, &played).map(|(size, threat)| (Reason::MissesThreat(threat), size));
        allowed.into_iter().chain(missed).collect()
    }

    /// The threat that the move at `first` makes, or a trap or a threat to mate that it prepares.
    fn first_threat(&mut self, line: &Variation, first: usize, nodes: u64) -> Option<Threat> {
        let own = Variation::new(line.position(first), line.moves().skip(first));
        if let Some((ply, piece)) = trapped(&own) {
            return Some(Threat { line: own.cut(ply + 1), aim: Aim::Trap(piece) });
        }
        [first, first + 2].into_iter().filter(|&ply| ply < line.len()).find_map(|ply| {
            let passed = Game::new(line.position(ply + 1).pass()?);
            // A piece that has just captured may be due to be taken back, which a pass would hide.
            let is_in_exchange = line.mv(ply + 1).is_some_and(|reply| reply.is_capture());
            let is_new =
                |tactic: &Tactic| tactic.line.mv(0).map(Move::from) == line.mv(ply).map(Move::to);
            let counts = |tactic: &Tactic| {
                let is_plain = tactic.has_pattern() && tactic.motifs[0].0 == 0
                    || tactic.only_capture().is_some() && is_new(tactic);
                let is_motif = ply == first && is_plain && tactic.points() > 1;
                tactic.line.len() <= THREAT_PLIES
                    && !is_in_exchange
                    && (tactic.is_mate() || is_motif)
            };
            let tactic = self.analyse_fully(&passed, nodes).tactic().filter(counts)?;
            let moves = line.moves().take(ply + 1).skip(first);
            Some(Threat {
                line: Variation::new(line.position(first), moves),
                aim: Aim::Tactic(Box::new(tactic)),
            })
        })
    }
}

/// `game` without its earlier moves, unless a position has occurred twice and so could end it.
fn without_idle_history(game: &Game) -> Game {
    let mut keys = [game.earlier_keys(), &[game.position().key()]].concat();
    keys.sort_unstable();
    if keys.windows(2).any(|pair| pair[0] == pair[1]) {
        game.clone()
    } else {
        Game::new(*game.position())
    }
}
