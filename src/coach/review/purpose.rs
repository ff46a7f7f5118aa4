//! What a move is good for, and what the opponent threatens.

use super::analyst::QUICK_PLIES;
use super::{Analysis, Analyst, Eval};
use crate::chess::{Game, Kind, Move};
use crate::coach::tactics::{Placed, Tactic};

/// A threat to win one pawn is real only if a free move would raise the score by this many
/// centipawns. Otherwise the pawn is poisoned, or lost in any case.
const LEAST_THREAT: i32 = 50;
/// Pieces are said to be developed up to this move.
const OPENING_MOVES: u32 = 15;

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
    /// It castles.
    Castles,
    /// It brings this piece out from the first rank.
    Develops(Kind),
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
        let mut after = game.clone();
        after.play(mv);
        let purposes = [
            position.in_check().then_some(Purpose::Evades),
            self.parried(game, analysis, nodes).map(Purpose::Parries),
            victim.map(Purpose::Captures),
            // The threat to keep a piece that has just been taken would only confuse.
            self.threat(&after, analysis.eval, nodes)
                .filter(|_| victim.is_none())
                .map(Purpose::Threatens),
            development(game, mv),
        ];
        purposes.into_iter().flatten().collect()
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

fn development(game: &Game, mv: Move) -> Option<Purpose> {
    let position = game.position();
    let (kind, home) =
        (position.piece_on(mv.from()).kind(), position.side_to_move().relative_rank(0));
    let develops = matches!(kind, Kind::Knight | Kind::Bishop)
        && mv.from().rank() == home
        && position.fullmove_number() <= OPENING_MOVES
        && position.occupied().count() > 24;
    if mv.is_castling() {
        Some(Purpose::Castles)
    } else {
        develops.then_some(Purpose::Develops(kind))
    }
}
