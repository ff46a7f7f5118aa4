//! The repertoire as the page stores it, a record for each move, and its way from and to PGN.

use rokade::chess::{Color, Position};
use rokade::coach::notation::Notation;
use rokade::coach::training::{Prepared, Repertoire};
use rokade::record::GameTree;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::board::{self, Side};
use super::{cause, files};

/// More moves than these would make each step in the tree slow.
const MOST_MOVES: usize = 20_000;

#[derive(Deserialize, Serialize, Tsify)]
pub struct KeptMove {
    side: Side,
    fen: String,
    code: String,
    comment: String,
}

/// The stored moves of both colours, and the colour that a request is about.
#[derive(Deserialize, Tsify)]
pub struct Book {
    pub side: Side,
    moves: Vec<KeptMove>,
}

/// All that the repertoires have after an import, and what was wrong with the file.
#[derive(Serialize, Tsify)]
pub struct Merged {
    moves: Vec<KeptMove>,
    faults: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct Departure {
    ply: usize,
    text: String,
}

impl KeptMove {
    pub fn all(side: Color, moves: impl IntoIterator<Item = Prepared>) -> Vec<Self> {
        let kept = |Prepared { position, mv, comment }| Self {
            side: side.into(),
            fen: position.fen(),
            code: board::code(mv),
            comment,
        };
        moves.into_iter().map(kept).collect()
    }

    /// A record from a damaged backup may name no move.
    fn prepared(&self) -> Option<Prepared> {
        let position = Position::from_fen(&self.fen).ok()?;
        let mv = position.parse_move(&self.code).ok()?;
        Some(Prepared { position, mv, comment: self.comment.clone() })
    }
}

impl Book {
    pub fn repertoire(&self) -> Repertoire {
        self.of(self.side.into())
    }

    fn of(&self, side: Color) -> Repertoire {
        let own = self.moves.iter().filter(|kept| Color::from(kept.side) == side);
        Repertoire::new(side, own.filter_map(KeptMove::prepared))
    }

    /// Adds the games of `file`, each for the colour of its tag or else for the request's.
    pub fn import(&self, file: &[u8]) -> Result<Merged, String> {
        let (mut both, mut starts) = (Color::ALL.map(|side| self.of(side)), Vec::new());
        let mut faults = files::each_game(file, |game| {
            let side = Repertoire::side_of(&game).unwrap_or(self.side.into());
            both[side].extend(Prepared::all(&game));
            starts.push((side, *game.position(GameTree::ROOT)));
            let refusal = || format!("A repertoire has room for {MOST_MOVES} moves.");
            (both[side].size() <= MOST_MOVES).then_some(()).ok_or_else(refusal)
        })?;
        let reached = both.map(|all| Repertoire::new(all.side, Prepared::all(&all.to_tree())));
        for (side, start) in
            starts.into_iter().filter(|(side, at)| reached[*side].at(at).is_empty())
        {
            let fault = format!("no line of {side}'s repertoire goes on from {}", start.fen());
            faults.push(cause(fault) + " The game that starts there is passed over.");
        }
        let records = reached.map(|all| KeptMove::all(all.side, Prepared::all(&all.to_tree())));
        Ok(Merged { moves: records.into_iter().flatten().collect(), faults })
    }

    pub fn departure(&self, file: &[u8], notation: Notation) -> Result<Option<Departure>, String> {
        let found = self.repertoire().departure(&files::first_game(file)?, &notation);
        Ok(found.map(|(ply, text)| Departure { ply, text }))
    }
}
