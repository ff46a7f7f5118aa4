//! Finding the unfinished game of a file that is to be played on.

use crate::record::pgn::{Document, Fault};
use crate::sparring::CasualGame;
use crate::sparring::record::{Wanted, is_closed, resume};

/// What a file holds for a player who wants to go on.
#[derive(Debug, Default)]
pub struct Survey {
    /// The last game that can be resumed, and its index.
    pub resumed: Option<(usize, CasualGame)>,
    /// Why games were passed over, in the order of the file.
    pub faults: Vec<Fault>,
    /// What is wrong with the text of the game that is resumed.
    pub blemishes: Vec<Fault>,
    /// Whether the file has a game that is sound or of no more use. If it has only faults, it may not
    /// be PGN at all, or its broken game is the one that the player wants.
    pub is_usable: bool,
}

/// Looks for the last unfinished game that is `wanted`.
pub fn survey(document: &Document, wanted: &Wanted) -> Survey {
    let mut survey = Survey::default();
    for (index, entry) in document.entries().enumerate().rev() {
        let is_needed = survey.resumed.is_none();
        match entry.check().and_then(|()| if is_needed { resume(entry, wanted) } else { Ok(None) })
        {
            Ok(Some((game, blemishes))) => {
                (survey.resumed, survey.is_usable) = (Some((index, game)), true);
                survey.blemishes = blemishes;
            }
            Ok(None) => survey.is_usable |= entry.has_tags() || entry.has_marker(),
            Err(fault) => {
                survey.is_usable |= entry.has_tags() && is_closed(entry);
                survey.is_usable |= entry.read().is_ok_and(|reading| reading.null_move.is_some());
                survey.faults.push(fault);
            }
        }
    }
    survey.faults.reverse();
    survey
}
