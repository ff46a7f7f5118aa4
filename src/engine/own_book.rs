//! When the opening book is used, and how its move is played.

use std::path::Path;

use super::OptionError;
use super::random::RandomNumbers;
use crate::book::Book;
use crate::chess::Game;
use crate::levels::Style;
use crate::search::{Limits, Line, Progress, Signals, Task};

/// A book move is searched to this depth, which takes almost no time and gives it a score.
const BOOK_DEPTH: u32 = 4;
/// The nodes of the search for a reply, where the line of a book move has none.
const REPLY_NODES: u64 = 200;

/// The book, and the options that turn it on and off.
#[derive(Default)]
pub struct OwnBook {
    pub is_on: bool,
    book: Option<Book>,
}

impl OwnBook {
    /// Opens the book at `path`. The old book is closed even if that fails.
    pub fn open(&mut self, path: Option<&Path>) -> Result<(), OptionError> {
        self.book = None;
        let open = |path: &Path| {
            Book::open(path).map_err(|cause| OptionError::NoBook {
                path: path.into(),
                cause: cause.to_string(),
            })
        };
        self.book = path.map(open).transpose()?;
        Ok(())
    }

    /// If a book move should be played, returns limits for a shallow search of only that move. The
    /// user's book comes before the style's openings, and neither is used in analysis.
    pub fn narrow(
        &self,
        game: &Game,
        limits: &Limits,
        is_analysis: bool,
        style: Style,
        random: &RandomNumbers,
    ) -> Option<Limits> {
        // A book's moves may repeat a position and so lead to a draw. It is therefore left in a
        // position that has occurred before.
        if is_analysis || game.occurrences() > 1 {
            return None;
        }
        let random = &mut random.for_move(game.position());
        let book = self.book.as_ref().filter(|_| self.is_on);
        let mv = book.and_then(|book| book.choose_in(game, random));
        let mv = mv.or_else(|| style.opening_move(game, random))?;
        let depth = limits.depth.map_or(BOOK_DEPTH, |depth| depth.min(BOOK_DEPTH));
        Some(Limits { depth: Some(depth), search_moves: vec![mv], ..limits.clone() })
    }
}

/// Runs `search` on a book move, and makes sure that its line has a reply to ponder on.
///
/// So shallow a search often ends its line after one move. A second search then finds the reply.
pub fn search_with_reply(
    task: &Task,
    report: &mut dyn FnMut(Progress),
    mut search: impl FnMut(&Task, &mut dyn FnMut(Progress)) -> Option<Line>,
) -> Option<Line> {
    let mut line = search(task, report)?;
    let mut game = task.game.clone();
    game.play(line.moves[0]);
    if line.moves.len() == 1 && game.outcome().is_none() {
        let limits =
            &Limits { nodes: Some(REPLY_NODES), depth: Some(BOOK_DEPTH), ..Limits::default() };
        let signals = &Signals::new(limits);
        let reply = search(&Task { game: &game, limits, signals, ..*task }, &mut |_| {});
        line.moves.extend(reply.map(|reply| reply.moves[0]));
        line.selective_depth = line.selective_depth.max(2);
        task.announce(std::slice::from_mut(&mut line), report);
    }
    Some(line)
}
