//! A review that hands over each game as soon as it is done, so that cancelling loses none.

use std::cell::Cell;

use rokade::chess::Color;
use rokade::coach::delivery::{Finished, Recipient, deliver};
use rokade::coach::report::Report;
use rokade::coach::review::batch::{self, Settings};
use rokade::coach::review::{BadMove, DEFAULT_NODES, Grade, Player, Reviewed, Roster, data};
use rokade::record::CodePage;
use rokade::record::pgn::{Note, Parts};
use serde::{Deserialize, Serialize};

use super::cause;
use super::files::unreadable;
use crate::job;

/// The share of a game's time that goes to the first search of each position.
const FIRST_LOOK: f64 = 0.35;
/// About one move in so many gets a second look.
const PLIES_FOR_A_DOUBT: f64 = 8.0;

#[derive(Deserialize)]
pub struct Order {
    player: Option<String>,
    /// How many times the usual nodes to search.
    effort: f64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Event {
    /// The plies' worth of work that is done.
    Progress(f64),
    Fault(String),
    /// Text that belongs in the annotated games as it is.
    Copied(String),
    /// The game and the report so far are the JSON that the viewer reads.
    Done {
        game: String,
        report: Option<String>,
        pgn: String,
        retries: Vec<Retry>,
    },
}

/// An error as a puzzle.
#[derive(Serialize)]
struct Retry {
    ply: usize,
    fen: String,
    pgn: String,
    /// Whether the chosen player made it.
    is_own: bool,
    is_serious: bool,
}

impl Order {
    pub fn run(self, file: &[u8]) -> Result<(), String> {
        let nodes = (self.effort * DEFAULT_NODES as f64).max(1.0) as u64;
        let player = self.player.as_deref().map(|name| picked(file, name)).transpose()?;
        let settings = Settings { nodes, threads: 1, puzzles: true, player, syzygy: None };
        let mut done = 0;
        let meter = |plies| {
            done += plies;
            meter(done - plies, plies)
        };
        let outcomes = batch::review_in_turn(file, &settings, meter).map_err(cause)?;
        let tally = deliver(outcomes.map(Ok), self.player.as_deref(), &mut Page)?;
        tally.failure.map_or(Ok(()), |error| Err(unreadable(error)))
    }
}

/// Sends each part of the file to the page.
struct Page;

impl Recipient for Page {
    type Error = String;

    fn game(
        &mut self,
        Finished { number, reviewed, blemishes, stop, report }: Finished<'_>,
    ) -> Result<(), String> {
        blemishes.iter().for_each(|note| warn(note, number, "reviewed all the same"));
        stop.iter().for_each(|note| warn(note, number, "reviewed up to there"));
        job::report(&finished(number, reviewed, report));
        Ok(())
    }

    fn copy(&mut self, text: String, refusal: Option<(usize, Note)>) -> Result<(), String> {
        refusal.iter().for_each(|(number, note)| warn(note, *number, "passed over"));
        job::report(&Event::Copied(text));
        Ok(())
    }

    fn code_page(&mut self, page: CodePage) {
        job::report(&Event::Fault(cause(page)));
    }
}

/// The player whose `name` has been picked from the list of the file's people.
fn picked(file: &[u8], name: &str) -> Result<Player, String> {
    let mut roster = Roster::fitting(name);
    for game in Parts::new(file).flatten().flat_map(batch::game_to_review) {
        roster.add(&game.tree);
    }
    roster.exact_player().map_err(cause)
}

/// Reports the progress in a game of so many `plies`. The count of its second looks is not known
/// beforehand, so each fills a part of what is left.
fn meter(before: usize, plies: usize) -> impl Fn(usize) {
    let (searched, looks, plies) = (Cell::new(0.0), Cell::new(0.0), plies as f64);
    move |more| {
        searched.set(plies.min(searched.get() + more as f64));
        looks.set(looks.get() + f64::from(more == 0 && searched.get() > 0.0));
        let second = looks.get() / (looks.get() + plies / PLIES_FOR_A_DOUBT + 1.0);
        let share = FIRST_LOOK * searched.get() + (1.0 - FIRST_LOOK) * second * plies;
        job::report(&Event::Progress(before as f64 + share));
    }
}

fn warn(note: &Note, number: usize, fate: &str) {
    job::report(&Event::Fault(format!("{} Game {number} is {fate}.", cause(note))));
}

fn finished(number: usize, reviewed: &Reviewed, report: Option<&Report>) -> Event {
    let retry = |(ply, error): (usize, &BadMove)| {
        Some(Retry {
            ply: ply + 1,
            fen: error.choice.position().fen(),
            pgn: reviewed.retry(error)?.to_string(),
            is_own: reviewed.sides.contains(&error.choice.mover()),
            is_serious: error.grade >= Grade::Mistake,
        })
    };
    let errors = Color::ALL.into_iter().flat_map(|side| reviewed.review.errors(side));
    let mut retries = Vec::from_iter(errors.filter_map(retry));
    retries.sort_by_key(|retry| retry.ply);
    let (game, pgn) = (data::game(number, reviewed), reviewed.pgn());
    Event::Done { game, report: report.map(Report::to_json), pgn, retries }
}
