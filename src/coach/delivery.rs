//! The loop over a file's games: it numbers them, keeps the report, and hands each to a front end.

use std::io;

use super::report::Report;
use super::review::Reviewed;
use super::review::batch::Outcome;
use crate::record::CodePage;
use crate::record::pgn::Note;

/// A front end, which is given the parts of a file in their order.
pub trait Recipient {
    /// Why it can take no more.
    type Error;

    /// Takes a game that has been reviewed.
    fn game(&mut self, game: Finished<'_>) -> Result<(), Self::Error>;

    /// Takes text that belongs in the output as it is. If that is a game, `refusal` has its number
    /// and why it is passed over.
    fn copy(&mut self, text: String, refusal: Option<(usize, Note)>) -> Result<(), Self::Error>;

    /// Is told that the file is read in a code page.
    fn code_page(&mut self, page: CodePage);
}

/// A game that has just been reviewed.
pub struct Finished<'a> {
    /// Its place in the file, from 1.
    pub number: usize,
    /// Its review.
    pub reviewed: &'a Reviewed,
    /// What was wrong with its text.
    pub blemishes: Vec<Note>,
    /// Why its moves end early, if they do.
    pub stop: Option<Note>,
    /// The report up to and with this game.
    pub report: Option<&'a Report>,
}

/// What a run has done.
#[derive(Default)]
pub struct Tally {
    /// The games that were reviewed.
    pub reviewed: usize,
    /// The puzzles that they made.
    pub puzzles: usize,
    /// The report, if a player was named.
    pub report: Option<Report>,
    /// Why the input broke off, if it did.
    pub failure: Option<io::Error>,
}

/// Hands `outcomes` to `recipient`, and reports on `player`.
pub fn deliver<R: Recipient>(
    outcomes: impl Iterator<Item = Result<Outcome, R::Error>>,
    player: Option<&str>,
    recipient: &mut R,
) -> Result<Tally, R::Error> {
    let (mut tally, mut number) =
        (Tally { report: player.map(Report::new), ..Tally::default() }, 0);
    for outcome in outcomes {
        match outcome? {
            Outcome::Reviewed { reviewed, blemishes, stop } => {
                number += 1;
                tally.reviewed += 1;
                tally.puzzles += reviewed.puzzles.len();
                tally.report.iter_mut().for_each(|report| report.add(number, &reviewed));
                let (reviewed, report) = (&*reviewed, tally.report.as_ref());
                recipient.game(Finished { number, reviewed, blemishes, stop, report })?;
            }
            Outcome::PassedOver(note, text) => {
                number += 1;
                recipient.copy(text, Some((number, note)))?;
            }
            Outcome::Text(text) => recipient.copy(text, None)?,
            Outcome::CodePage(page) => recipient.code_page(page),
            Outcome::Failed(error) => return Ok(Tally { failure: Some(error), ..tally }),
        }
    }
    Ok(tally)
}
