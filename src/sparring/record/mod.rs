//! A game's record in PGN: writing it, and resuming from it.

mod players;
mod rated;
mod restore;

pub use self::players::{rokade_side, tag_changes};
pub use self::restore::restore;
use super::{CasualGame, Clocks, DEFAULT_LEVEL, Ending, Start};
use crate::chess::{Color, Move, Position};
use crate::record::pgn::{Entry, Fault, TagChange};
use crate::record::{GameResult, GameTree};

/// Under the seventy-five-move rule no game has so many plies.
const MAX_PLIES: usize = 20_000;
/// The value of the tag `Termination` after a flag fall.
const TIME_FORFEIT: &str = "time forfeit";

/// The games that the player is willing to resume. By default any will do.
#[derive(Debug, Default)]
pub struct Wanted {
    /// For each side that the player might have, the positions that the game may start from.
    starts: Option<[Vec<Position>; 2]>,
    /// The moves that it must begin with.
    moves: Vec<Move>,
    side: Option<Color>,
}

impl Wanted {
    /// The games from `start`, which the player will go on with as `side`, or else as before.
    pub fn new(start: Start, side: Option<Color>) -> Self {
        Self {
            starts: Some(Color::ALL.map(|player| start.all(player))),
            moves: start.moves(),
            side,
        }
    }

    /// The side matters at odds, where the player must not be the one who lacks the piece.
    fn has(&self, start: &Position, earlier_side: Color) -> bool {
        self.starts.as_ref().is_none_or(|starts| {
            let starts = &starts[self.side.unwrap_or(earlier_side)];
            starts.iter().any(|wanted| wanted.key() == start.key())
        })
    }
}

/// The game and its blemishes, unless it is over, is another kind of chess, or is not `wanted`.
pub fn resume(entry: Entry, wanted: &Wanted) -> Result<Option<(CasualGame, Vec<Fault>)>, Fault> {
    if is_closed(entry) || entry.check_variant().is_err() {
        return Ok(None);
    }
    let start = entry.start()?;
    if !Color::ALL.into_iter().any(|side| wanted.has(&start, side)) {
        return Ok(None);
    }
    let reading = entry.read()?;
    // Closing words such as "Black resigns" give a result too.
    if reading.tree.result() != GameResult::Unknown {
        return Ok(None);
    }
    let mut game = CasualGame::new(start, start.side_to_move(), DEFAULT_LEVEL);
    let moves = reading.all_moves(MAX_PLIES)?;
    if !moves.starts_with(&wanted.moves) {
        return Ok(None);
    }
    moves.into_iter().for_each(|mv| game.play(mv));
    restore::seat(&mut game, |name| entry.tag(name));
    Ok((game.ending().is_none() && wanted.has(&start, game.player))
        .then_some((game, reading.blemishes)))
}

/// Whether the game has a result or has been abandoned.
pub fn is_closed(entry: Entry) -> bool {
    entry.result() != GameResult::Unknown
        || entry.tag("Termination").is_some_and(|reason| reason.eq_ignore_ascii_case("abandoned"))
}

/// The tags that a timed game has.
fn clock_tags(game: &CasualGame) -> impl Iterator<Item = (String, String)> {
    let has_fallen = matches!(game.ending(), Some(Ending::FlagFall { .. }));
    let forfeit = has_fallen.then(|| ("Termination".into(), TIME_FORFEIT.into()));
    game.clocks.into_iter().flat_map(|clocks| clocks.tags()).chain(forfeit)
}

/// The changes that bring those tags up to date. A flag fall that is taken back leaves none behind.
pub fn clock_changes(entry: Entry, game: &CasualGame) -> Vec<TagChange> {
    if game.clocks.is_none()
        && entry.result() != GameResult::Unknown
        && entry.tag("Termination") == Some(TIME_FORFEIT)
    {
        let names = Color::ALL.map(Clocks::tag_name).into_iter().chain(["Termination".into()]);
        return names.map(|name| (name, None)).collect();
    }
    clock_tags(game).map(|(name, value)| (name, Some(value))).collect()
}

/// The game with its tags. `date` is as PGN writes it: `2025.12.31`.
pub fn tree_of(game: &CasualGame, date: &str) -> GameTree {
    let mut tree = GameTree::new(*game.start());
    tree.set_tag("Event", "Casual game");
    tree.set_tag("Date", date);
    tree.set_tag("Round", "-");
    tree.set_result(game.result());
    players::set_names(&mut tree, game);
    clock_tags(game).for_each(|(name, value)| tree.set_tag(&name, &value));
    game.plies().iter().fold(GameTree::ROOT, |node, &(_, mv)| {
        tree.add_move(node, mv).expect("the game's moves are legal")
    });
    tree
}
