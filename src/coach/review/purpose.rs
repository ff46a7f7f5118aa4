//! What a move is good for, and what the opponent threatens.

use super::analyst::QUICK_PLIES;
use super::draw::{Draw, DrawKind};
use super::quiet::MOST_IDEAS;
use super::reason::Reason;
use super::{Analysis, Analyst, Choice, Eval, capitalised};
use crate::chess::{Game, Move};
use crate::coach::positional::{Contrast, Ending, Idea, ideas};
use crate::coach::tactics::{Placed, Spelling, Tactic};

/// A threat to win one pawn is real only if a free move would raise the score by this many
/// centipawns. Otherwise the pawn is poisoned, or lost in any case.
const LEAST_THREAT: i32 = 50;

/// One thing that a move does.
#[derive(Clone, Debug)]
pub enum Purpose {
    /// It starts this tactic.
    Wins(Tactic),
    /// It takes this piece, which has just captured.
    Recaptures(Placed),
    /// It takes this piece, though that wins nothing.
    Captures(Placed),
    /// It gets out of check.
    Evades,
    /// It meets this threat of the opponent's.
    Parries(Tactic),
    /// It makes this threat.
    Threatens(Tactic),
    /// It forces this draw.
    Draws(Draw),
    /// It does these things for the position.
    Improves(Vec<Idea>),
    /// It makes this trade, which the next best move does not.
    Trades(Ending),
    /// It is better than the next best move by this flaw, of either side's.
    Outdoes(Contrast),
}

impl Purpose {
    /// Sentences on the move, which is their "it".
    pub fn describe(&self, spelling: &dyn Spelling) -> String {
        match self {
            Self::Wins(tactic) => format!("The idea is {}", tactic.describe(spelling)),
            Self::Recaptures(piece) => format!("It takes back on {}.", piece.square),
            Self::Captures(piece) => format!("It takes {piece}."),
            Self::Evades => "It gets out of check.".into(),
            Self::Parries(threat) => {
                format!("It meets the threat of {}", threat.describe(spelling))
            }
            Self::Threatens(threat) => format!("It threatens {}", threat.describe(spelling)),
            Self::Draws(Draw { kind, line }) => {
                format!("It leads to a draw by {kind}: {}.", line.written(spelling))
            }
            Self::Improves(ideas) => format!("It {}.", Idea::list(ideas)),
            Self::Trades(ending) => {
                format!("It leads to {ending}: {}.", ending.line.written(spelling))
            }
            Self::Outdoes(flaw) if flaw.is_allowed() => {
                format!(
                    "The next best move is worse: {}.",
                    flaw.describe(0, "in this line", spelling)
                )
            }
            Self::Outdoes(flaw) => {
                format!("{}.", capitalised(&flaw.describe(0, "after the next best move", spelling)))
            }
        }
    }
}

impl Analyst {
    /// What the opponent would win if the side to move passed. `eval` is the value as it stands.
    pub fn threat(&mut self, game: &Game, eval: Eval, nodes: u64) -> Option<Tactic> {
        let mut passed = game.clone();
        passed.pass().ok()?;
        let (analysis, side) =
            (self.analyse_fully(&passed, nodes), passed.position().side_to_move());
        let rise = analysis.eval.centipawns(side) - eval.centipawns(side);
        analysis.tactic().filter(|tactic| {
            // A pawn that falls only after preparation is an accident of the engine's line.
            let takes_at_once = tactic.line.mv(0).is_some_and(Move::is_capture);
            match tactic.points() {
                ..=1 => takes_at_once && rise >= LEAST_THREAT,
                _ => {
                    tactic.is_mate() || tactic.line.len() <= QUICK_PLIES || rise >= 3 * LEAST_THREAT
                }
            }
        })
    }

    /// What the first move of `analysis` does in `game`, the most important first. `previous` is
    /// the opponent's move before it.
    pub fn purposes(
        &mut self,
        game: &Game,
        previous: Option<Move>,
        analysis: &Analysis,
        nodes: u64,
    ) -> Vec<Purpose> {
        let Some(mv) = analysis.line.mv(0) else { return Vec::new() };
        let position = game.position();
        let victim = mv.is_capture().then(|| Placed::at(position, mv.victim_square()));
        let takes_back = previous.is_some_and(|last| last.is_capture() && last.to() == mv.to());
        match (analysis.tactic(), victim) {
            (Some(mate), _) if mate.is_mate() => return vec![Purpose::Wins(mate)],
            (_, Some(victim)) if takes_back => return vec![Purpose::Recaptures(victim)],
            (Some(tactic), _) => return vec![Purpose::Wins(tactic)],
            _ => {}
        }
        if let Some(draw) = Draw::of(game, analysis)
            .filter(|draw| draw.is_own() && draw.kind != DrawKind::Repetition)
        {
            return vec![Purpose::Draws(draw)];
        }
        let mut after = game.clone();
        after.play(mv);
        // The threat to keep a piece that has just been taken would only confuse.
        let threat = victim.is_none().then(|| self.threat(&after, analysis.eval, nodes)).flatten();
        let is_news =
            |idea: &Idea| threat.is_none() || !matches!(idea, Idea::Chases(_) | Idea::Attacks(_));
        let ideas = ideas(&analysis.line, 0).into_iter().map(|found| found.0);
        let ideas = Vec::from_iter(ideas.filter(is_news).take(MOST_IDEAS));
        let purposes = [
            position.in_check().then_some(Purpose::Evades),
            self.parried(game, analysis, nodes).map(Purpose::Parries),
            victim.map(Purpose::Captures),
            threat.map(Purpose::Threatens),
            (!ideas.is_empty()).then_some(Purpose::Improves(ideas)),
            self.edge(game, analysis, nodes.div_ceil(2)),
        ];
        purposes.into_iter().flatten().collect()
    }

    /// What a review would hold against the next best move, if that is an error and the reason lies
    /// at the ends of the lines.
    fn edge(&mut self, game: &Game, best: &Analysis, nodes: u64) -> Option<Purpose> {
        let second = self.analyse_without(game, best.line.mv(0)?, nodes)?;
        let mv = second.line.mv(0)?;
        let line = self.lengthen(game, second.clone(), nodes).line.rest();
        let after = Analysis { line, ..second };
        let choice = Choice { game: game.clone(), mv, previous: None, before: best.clone(), after };
        choice.grade()?;
        self.reasons(&choice, nodes).list.into_iter().find_map(|reason| match reason {
            Reason::MissesEnding(ending) => Some(Purpose::Trades(ending)),
            Reason::Positional(contrast) => Some(Purpose::Outdoes(contrast)),
            _ => None,
        })
    }

    /// The threat that the first move of `analysis` meets. A check only puts a threat off.
    fn parried(&mut self, game: &Game, analysis: &Analysis, nodes: u64) -> Option<Tactic> {
        let after = analysis.line.position(1);
        let is_safe = analysis.line.balance() >= 0
            && analysis.eval.mate_by(after.side_to_move()).is_none()
            && !after.in_check();
        is_safe.then(|| self.threat(game, analysis.eval, nodes)).flatten()
    }
}
