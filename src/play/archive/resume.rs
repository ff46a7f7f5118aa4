//! Turning an unfinished game of a file into one that can be played on.

use super::players;
use crate::chess::Position;
use crate::play::casual::CasualGame;
use crate::play::clock::Clocks;
use crate::play::{DEFAULT_LEVEL, read_level};
use crate::record::GameResult;
use crate::record::pgn::{Document, Entry, Fault};

/// Under the seventy-five-move rule no game has so many plies.
const MAX_PLIES: usize = 20_000;

/// What a file holds for a player who wants to go on.
#[derive(Debug, Default)]
pub struct Survey {
    /// The last game that can be resumed, and its index.
    pub resumed: Option<(usize, CasualGame)>,
    /// Why games were passed over, in the order of the file.
    pub faults: Vec<Fault>,
    /// Whether the file has a game that is sound or of no more use. If it has only faults, it may not
    /// be PGN at all, or its broken game is the one that the player wants.
    pub is_usable: bool,
}

/// Looks for the last unfinished game. If there are `starts`, only a game from one of them will do.
pub fn survey(document: &Document, starts: &[Position]) -> Survey {
    let mut survey = Survey::default();
    for (index, entry) in document.entries().enumerate().rev() {
        let is_wanted = survey.resumed.is_none();
        match entry.check().and_then(|()| if is_wanted { resume(entry, starts) } else { Ok(None) })
        {
            Ok(Some(game)) => (survey.resumed, survey.is_usable) = (Some((index, game)), true),
            Ok(None) => survey.is_usable |= entry.has_tags() || entry.has_marker(),
            Err(fault) => {
                survey.is_usable |= entry.has_tags() && is_closed(entry);
                survey.is_usable |= entry.check().is_ok() && entry.has_null_move();
                survey.faults.push(fault);
            }
        }
    }
    survey.faults.reverse();
    survey
}

/// The game, unless it is over, is another kind of chess, or does not have a `wanted` start.
fn resume(entry: Entry, wanted: &[Position]) -> Result<Option<CasualGame>, Fault> {
    if is_closed(entry) || entry.check_variant().is_err() {
        return Ok(None);
    }
    let start = entry.start()?;
    if !wanted.is_empty() && wanted.iter().all(|wanted| wanted.key() != start.key()) {
        return Ok(None);
    }
    let mut game = CasualGame::new(start, start.side_to_move(), DEFAULT_LEVEL);
    entry.moves(MAX_PLIES)?.into_iter().for_each(|mv| game.play(mv));
    game.player = game.position().side_to_move();
    if let Some(side) = players::rokade_side(entry) {
        let level = entry.tag(&players::elo_tag(side)).and_then(|level| read_level(level).ok());
        (game.player, game.elo) = (!side, level.unwrap_or(DEFAULT_LEVEL));
        game.clocks = Clocks::from_tags(|name| entry.tag(name));
    }
    Ok(game.ending().is_none().then_some(game))
}

fn is_closed(entry: Entry) -> bool {
    entry.result() != GameResult::Unknown
        || entry.tag("Termination").is_some_and(|reason| reason.eq_ignore_ascii_case("abandoned"))
}
