//! The review of a PGN file, as `rokade review --json` writes it.

use std::cell::Cell;

use rokade::coach::report::Report;
use rokade::coach::review::batch::{self, Outcome, Settings};
use rokade::coach::review::{DEFAULT_NODES, Player, Reviewed, Roster, data};
use rokade::record::pgn::Parts;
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
        review_all(&pgn, &settings, player.as_deref().map(Report::new), total)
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
    mut report: Option<Report>,
    total: usize,
) -> Result<Review, String> {
    let mut review = Review { format: "rokade-review", version: 1, ..Review::default() };
    let done = Cell::new(0);
    let progress = |plies| {
        done.set(total.min(done.get() + plies));
        job::report(&Progress { done: done.get(), total, game: None });
    };
    let mut outcomes =
        batch::review_in_turn(pgn, settings, |_| &progress).map_err(|error| error.to_string())?;
    while !job::is_cancelled()
        && let Some((number, outcome)) = outcomes.next()
    {
        match outcome {
            Outcome::Reviewed { reviewed, blemishes, stop } => {
                blemishes.iter().chain(&stop).for_each(|note| review.note(number, note, true));
                report.iter_mut().for_each(|report| report.add(number, &reviewed));
                review.add(number, &reviewed);
                let game = review.games.last().map(Box::as_ref);
                job::report(&Progress { done: done.get(), total, game });
            }
            Outcome::PassedOver(note, text) => {
                review.note(number, &note, false);
                review.pgn += &text;
            }
            Outcome::Text(text) => review.pgn += &text,
            Outcome::CodePage(page) => review.note(0, &page, true),
            Outcome::Failed(error) => return Err(error.to_string()),
        }
    }
    review.report = report.map(|report| parsed(&report.to_json()));
    Ok(review)
}

impl Review {
    fn add(&mut self, number: usize, reviewed: &Reviewed) {
        self.games.push(parsed(&data::game(number, reviewed)));
        self.puzzles += &reviewed.puzzles_pgn();
        self.pgn += &reviewed.pgn();
    }

    fn note(&mut self, game: usize, note: &impl ToString, is_reviewed: bool) {
        self.notes.push(Remark { game, text: note.to_string(), is_reviewed });
    }
}

fn parsed(json: &str) -> Box<RawValue> {
    RawValue::from_string(json.into()).expect("the coach writes JSON")
}
