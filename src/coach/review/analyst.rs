//! Asking the engine about one position.

use std::collections::VecDeque;
use std::io;
use std::path::Path;

use super::Eval;
use crate::chess::{Game, Move, Outcome, Position};
use crate::coach::tactics::{Tactic, Variation};
use crate::engine::{Engine, Limits, Setting};

/// A line is made at least this long, so that it shows what its first move wins.
const LEAST_PLIES: usize = 14;
/// So many plies of a search's line are kept. The rest is barely searched, so it is searched anew.
const SOUND_PLIES: usize = 5;
/// The searches that lengthen a line get this fraction of the nodes.
const EXTENSION_SHARE: u64 = 10;
/// A mate in up to this many moves is always the point of its line.
pub const LONGEST_MATE: u32 = 5;
/// A mate in up to this many moves is the point of its line, unless a piece falls quickly.
const LONGEST_SHOWN_MATE: u32 = 8;
/// A gain within this many plies comes before a longer mate.
const BEFORE_MATE_PLIES: usize = 3;
/// A gain within this many plies is one that anybody can see.
pub const QUICK_PLIES: usize = 5;
/// So many analyses that were made afresh are remembered.
const RECENT: usize = 6;

/// The engine's view of a position.
#[derive(Clone, Debug)]
pub struct Analysis {
    /// Its value.
    pub eval: Eval,
    /// The best play for both sides. It is empty if the game is over.
    pub line: Variation,
}

impl Analysis {
    /// The analysis of a game that has ended, if it has.
    pub fn of_ending(game: &Game) -> Option<Self> {
        let eval = match game.outcome()? {
            Outcome::Checkmate { winner } => Eval::Mate(winner, 0),
            _ => Eval::Centipawns(0),
        };
        Some(Self { eval, line: Variation::new(game.position(), []) })
    }

    /// The analysis of the move `mv` in `position`, given that this one is of the position after it.
    pub fn with_move(&self, position: &Position, mv: Move) -> Self {
        let mover = position.side_to_move();
        let eval = self.eval.mate_by(mover).map_or(self.eval, |moves| Eval::Mate(mover, moves + 1));
        Self { eval, line: Variation::new(position, [mv].into_iter().chain(self.line.moves())) }
    }

    /// The mate or the material that the side to move gets by force.
    pub fn tactic(&self) -> Option<Tactic> {
        let moves = self.eval.mate_by(self.line.attacker());
        let mate = moves.and_then(|_| Tactic::mate(&self.line));
        let gain = Tactic::gain(&self.line).filter(|gain| !self.is_given_away(gain));
        // A later gain is only what the loser throws in to put the mate off.
        let is_quick = |gain: &Tactic| gain.points() > 1 && gain.line.len() <= BEFORE_MATE_PLIES;
        match moves {
            Some(..=LONGEST_MATE) => mate.or(gain),
            Some(..=LONGEST_SHOWN_MATE) if !gain.as_ref().is_some_and(is_quick) => mate.or(gain),
            _ => gain,
        }
    }

    /// Whether the other side chooses to lose that: in a gambit, or to simplify a won game.
    fn is_given_away(&self, gain: &Tactic) -> bool {
        let (side, line) = (self.line.attacker(), &gain.line);
        let is_at_once =
            line.changes_material(0) || gain.motifs.first().is_some_and(|motif| motif.0 == 0);
        gain.points() == 1 && !gain.has_pattern() && line.has_gambit(!side)
            || self.eval.centipawns(!side) >= Eval::WON
                && (!is_at_once || line.has_sacrifice(!side, 1))
    }
}

/// An engine at full strength on one thread. Its limits are nodes, so its results are the same on
/// every machine.
pub struct Analyst {
    engine: Engine,
    /// The last few analyses that were made afresh, each with its game and its nodes.
    recent: VecDeque<(Game, u64, Analysis)>,
}

impl Analyst {
    /// Fails only if the engine cannot start.
    pub fn new() -> io::Result<Self> {
        Ok(Self { engine: Engine::new()?, recent: VecDeque::new() })
    }

    /// Opens the Syzygy tablebases in `folders`, and returns the messages about them.
    pub fn use_tablebases(&mut self, folders: &Path) -> io::Result<Vec<String>> {
        self.engine.set(Setting::SyzygyPath(Some(folders.into()))).map_err(io::Error::other)?;
        self.recent.clear();
        Ok(self.engine.take_notices())
    }

    /// Forgets all earlier searches.
    pub fn new_game(&mut self) {
        self.engine.new_game();
    }

    /// Searches the position of `game`. A draw that could be claimed there is played on.
    pub fn analyse(&mut self, game: &Game, nodes: u64) -> Analysis {
        let analysis =
            self.search(game, nodes, Vec::new(), None).or_else(|| Analysis::of_ending(game));
        analysis.expect("a game without a move is over")
    }

    /// Like [`Analyst::analyse`], with a line that is long enough to be explained.
    pub fn analyse_fully(&mut self, game: &Game, nodes: u64) -> Analysis {
        let analysis = self.analyse(game, nodes);
        self.lengthen(game, analysis, nodes)
    }

    /// Like [`Analyst::analyse_fully`], but no earlier search has a say in it. So the position between
    /// two errors needs only one.
    pub(super) fn analyse_afresh(&mut self, game: &Game, nodes: u64) -> Analysis {
        let is_same = |other: &Game| {
            other.position() == game.position() && other.earlier_keys() == game.earlier_keys()
        };
        if let Some(known) = self.recent.iter().find(|known| is_same(&known.0) && known.1 == nodes)
        {
            return known.2.clone();
        }
        self.new_game();
        let analysis = self.analyse_fully(game, nodes);
        self.recent.truncate(RECENT - 1);
        self.recent.push_front((game.clone(), nodes, analysis.clone()));
        analysis
    }

    /// The full analysis of the position after `mv`, even if that ends the game.
    pub fn analyse_after(&mut self, game: &Game, mv: Move, nodes: u64) -> Analysis {
        let mut next = game.clone();
        next.play(mv);
        Analysis::of_ending(&next).unwrap_or_else(|| self.analyse_fully(&next, nodes))
    }

    /// Makes the line of an analysis of `game`, which took `nodes`, long enough to be explained.
    pub(super) fn lengthen(
        &mut self,
        game: &Game,
        Analysis { eval, line }: Analysis,
        nodes: u64,
    ) -> Analysis {
        let (kept, wanted) = match eval {
            Eval::Mate(_, moves) => (usize::MAX, (2 * moves as usize).min(LEAST_PLIES + 2)),
            // The search has seen how the draw comes about, and a shorter one might not.
            Eval::Centipawns(-2..=2) => (usize::MAX, LEAST_PLIES + 2),
            Eval::Centipawns(_) => (SOUND_PLIES, LEAST_PLIES),
        };
        let (mut moves, mut end, mut part) = (Vec::new(), game.clone(), line);
        loop {
            for mv in part.moves().take(kept) {
                moves.push(mv);
                end.play(mv);
                if end.outcome().is_some() {
                    break;
                }
            }
            if moves.len() >= wanted || end.outcome().is_some() {
                return Analysis { eval, line: Variation::new(game.position(), moves) };
            }
            part = self.analyse(&end, nodes.div_ceil(EXTENSION_SHARE)).line;
        }
    }

    /// The best of all moves but `excluded`, if there is another.
    pub fn analyse_without(&mut self, game: &Game, excluded: Move, nodes: u64) -> Option<Analysis> {
        let mut others = game.position().legal_moves().to_vec();
        others.retain(|&mv| mv != excluded);
        if others.is_empty() { None } else { self.search(game, nodes, others, None) }
    }

    /// The analysis of the position after `mv`, if the mate solver proves that the move begins a mate
    /// in at most so many `moves`.
    pub(super) fn solve_after(
        &mut self,
        game: &Game,
        mv: Move,
        moves: u32,
        nodes: u64,
    ) -> Option<Analysis> {
        self.new_game();
        let Analysis { eval, line } = self.search(game, nodes, vec![mv], Some(moves))?;
        let mover = line.attacker();
        Some(Analysis { eval: Eval::Mate(mover, eval.mate_by(mover)? - 1), line: line.rest() })
    }

    fn search(
        &mut self,
        game: &Game,
        nodes: u64,
        search_moves: Vec<Move>,
        mate: Option<u32>,
    ) -> Option<Analysis> {
        let limits = Limits { nodes: Some(nodes), search_moves, mate, ..Limits::default() };
        let line = self.engine.best_line(game, &limits)?;
        let eval = Eval::new(line.score, game.position());
        Some(Analysis { eval, line: Variation::new(game.position(), line.moves) })
    }
}
