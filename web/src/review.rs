//! The review of a PGN file, as `rokade review --json` writes it.

use std::cell::Cell;
use std::iter;

use rokade::coach::delivery::{Finished, Recipient, Tally, deliver};
use rokade::coach::review::batch::{self, Outcome, Settings};
use rokade::coach::review::{DEFAULT_NODES, Player, Roster, data};
use rokade::record::CodePage;
use rokade::record::pgn::{Note, Parts};
use serde::Serialize;
use serde_json::value::RawValue;
use wasm_bindgen::prelude::*;

use crate::job::{self, Job};

const MOST_NODES: f64 = 1e9;

/// What `--json` has, and what the command's other outputs have.
#[derive(Default, Serialize)]
struct Review {
    format: &'static str,
    version: u32,
    games: Vec<Box<RawValue>>,
    report: Option<Box<RawValue>>,
    pgn: String,
    puzzles: String,
    notes: Vec<Remark>,
}

/// Something wrong with the text of a game, or for game 0 of the whole file.
#[derive(Serialize)]
struct Remark {
    game: usize,
    text: String,
    is_reviewed: bool,
}

#[derive(Serialize)]
struct Progress<'a> {
    done: usize,
    total: usize,
    /// The game that has just been finished.
    game: Option<&'a RawValue>,
}

/// The job of reviewing the games in `pgn`.
#[wasm_bindgen]
pub fn review(pgn: Vec<u8>, nodes: Option<f64>, player: Option<String>, puzzles: bool) -> Job {
    Job::new(move || {
        let nodes = nodes.unwrap_or(DEFAULT_NODES as f64);
        if !(1.0..=MOST_NODES).contains(&nodes) {
            return Err(format!("the nodes must be from 1 to {MOST_NODES}"));
        }
        let (total, chosen) = survey(&pgn, player.as_deref())?;
        let settings =
            Settings { nodes: nodes as u64, threads: 1, puzzles, player: chosen, syzygy: None };
        review_all(&pgn, &settings, player.as_deref(), total)
    })
}

/// The plies to review, and the player whom `name` means. It fails if the review would be in vain.
fn survey(pgn: &[u8], name: Option<&str>) -> Result<(usize, Option<Player>), String> {
    let (mut plies, mut has_game, mut refusal) = (0, false, None);
    let mut roster = name.map(Roster::fitting);
    for part in Parts::new(pgn) {
        match batch::game_to_review(part.map_err(|error| error.to_string())?) {
            Ok(game) => {
                plies += game.tree.main_line().count();
                has_game = true;
                roster.iter_mut().for_each(|roster| roster.add(&game.tree));
            }
            Err(Outcome::PassedOver(note, _)) => refusal = refusal.or(Some(format!(" ({note})"))),
            Err(_) => {}
        }
    }
    if !has_game {
        return Err(format!("there is no game that can be read{}", refusal.unwrap_or_default()));
    }
    let player = roster.map(|roster| roster.player()).transpose();
    Ok((plies, player.map_err(|error| error.to_string())?))
}

fn review_all(
    pgn: &[u8],
    settings: &Settings,
    player: Option<&str>,
    total: usize,
) -> Result<Review, String> {
    let done = Cell::new(0);
    let progress = |plies| {
        done.set(total.min(done.get() + plies));
        job::report(&Progress { done: done.get(), total, game: None });
    };
    let mut outcomes =
        batch::review_in_turn(pgn, settings, |_| &progress).map_err(|error| error.to_string())?;
    let wanted = iter::from_fn(|| if job::is_cancelled() { None } else { outcomes.next().map(Ok) });
    let review = Review { format: "rokade-review", version: 1, ..Review::default() };
    let mut collector = Collector { review, done: &done, total };
    let Tally { report, failure, .. } = deliver(wanted, player, &mut collector)?;
    let report = report.map(|report| parsed(&report.to_json()));
    failure.map_or(Ok(Review { report, ..collector.review }), |error| Err(error.to_string()))
}

/// Gathers the review, and reports each game with the plies that are done.
struct Collector<'a> {
    review: Review,
    done: &'a Cell<usize>,
    total: usize,
}

impl Recipient for Collector<'_> {
    type Error = String;

    fn game(
        &mut self,
        Finished { number, reviewed, blemishes, stop, .. }: Finished<'_>,
    ) -> Result<(), String> {
        let review = &mut self.review;
        blemishes.iter().chain(&stop).for_each(|note| review.note(number, note, true));
        review.games.push(parsed(&data::game(number, reviewed)));
        review.puzzles += &reviewed.puzzles_pgn();
        review.pgn += &reviewed.pgn();
        let game = review.games.last().map(Box::as_ref);
        job::report(&Progress { done: self.done.get(), total: self.total, game });
        Ok(())
    }

    fn copy(&mut self, text: String, refusal: Option<(usize, Note)>) -> Result<(), String> {
        refusal.iter().for_each(|(number, note)| self.review.note(*number, note, false));
        self.review.pgn += &text;
        Ok(())
    }

    fn code_page(&mut self, page: CodePage) {
        self.review.note(0, &page, true);
    }
}

impl Review {
    fn note(&mut self, game: usize, note: &impl ToString, is_reviewed: bool) {
        self.notes.push(Remark { game, text: note.to_string(), is_reviewed });
    }
}

fn parsed(json: &str) -> Box<RawValue> {
    RawValue::from_string(json.into()).expect("the coach writes JSON")
}
