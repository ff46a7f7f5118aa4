//! Asking the engine about one position.

use std::io;
use std::path::Path;

use super::eval::Eval;
use crate::chess::{Game, Move, Outcome, Position};
use crate::coach::tactics::Variation;
use crate::engine::{Engine, Limits, Setting};

/// A line is made at least this long, so that it shows what its first move wins.
const LEAST_PLIES: usize = 14;
/// So many plies of a search's line are kept. The rest is barely searched, so it is searched anew.
const SOUND_PLIES: usize = 5;
/// The searches that lengthen a line get this fraction of the nodes.
const EXTENSION_SHARE: u64 = 10;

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
}

/// An engine at full strength on one thread. Its limits are nodes, so its results are the same on
/// every machine.
pub struct Analyst {
    engine: Engine,
}

impl Analyst {
    /// Fails only if the engine cannot start.
    pub fn new() -> io::Result<Self> {
        Ok(Self { engine: Engine::new()? })
    }

    /// Opens the Syzygy tablebases in `folders`, and returns the messages about them.
    pub fn use_tablebases(&mut self, folders: &Path) -> io::Result<Vec<String>> {
        self.engine.set(Setting::SyzygyPath(Some(folders.into()))).map_err(io::Error::other)?;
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

    /// The full analysis of the position after `mv`, even if that ends the game.
    pub fn analyse_after(&mut self, game: &Game, mv: Move, nodes: u64) -> Analysis {
        let mut next = game.clone();
        next.play(mv);
        Analysis::of_ending(&next).unwrap_or_else(|| self.analyse_fully(&next, nodes))
    }

    /// The same, with a line that begins with `mv`.
    pub fn analyse_move(&mut self, game: &Game, mv: Move, nodes: u64) -> Analysis {
        self.analyse_after(game, mv, nodes).with_move(game.position(), mv)
    }

    /// Makes the line of an analysis of `game`, which took `nodes`, long enough to be explained.
    pub fn lengthen(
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

    /// The best of the moves that are wanted, if there is one.
    pub fn analyse_among(
        &mut self,
        game: &Game,
        nodes: u64,
        is_wanted: impl Fn(Move) -> bool,
    ) -> Option<Analysis> {
        let mut moves = game.position().legal_moves().to_vec();
        moves.retain(|&mv| is_wanted(mv));
        if moves.is_empty() { None } else { self.search(game, nodes, moves, None) }
    }

    /// The analysis of the position after `mv`, if the mate solver proves that the move begins a mate
    /// in at most so many `moves`.
    pub fn solve_after(
        &mut self,
        game: &Game,
        mv: Move,
        moves: u32,
        nodes: u64,
    ) -> Option<Analysis> {
        self.new_game();
        let Analysis { eval, line } = self.search(game, nodes, vec![mv], Some(moves))?;
        let mover = line.attacker();
        Some(Analysis { eval: Eval::Mate(mover, eval.mate_by(mover)? - 1), line: line.from(1) })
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
        Some(Analysis { eval, line: Variation::new(game.position(), line.moves).with_queens() })
    }
}
