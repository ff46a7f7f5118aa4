//! The review of one game. It holds for both sides, so the page can keep it for whoever asks later.

use std::cell::Cell;

use rokade::chess::Color;
use rokade::coach::report::{Digest, Report};
use rokade::coach::review::batch::{self, Outcome, Settings};
use rokade::coach::review::{BadMove, DEFAULT_NODES, Grade, Reviewed, data};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::cause;
use crate::job;

/// The share of a game's time that goes to the first search of each position.
const FIRST_LOOK: f64 = 0.35;
/// About one move in so many gets a second look.
const PLIES_FOR_A_DOUBT: f64 = 8.0;

#[derive(Deserialize, Tsify)]
pub struct Order {
    /// How many times the usual nodes to search.
    effort: f64,
    /// The game's place in its file, from 1.
    number: usize,
}

#[derive(Serialize, Tsify)]
pub struct GameReview {
    /// What the viewer reads.
    json: String,
    pgn: String,
    retries: Vec<Retry>,
    /// What a report needs of White and of Black, as JSON. Reviews of the page's version 1 lack it.
    #[tsify(optional)]
    digests: Option<[String; 2]>,
}

/// A player, and the digests of that player's sides, each with its game's place in the file.
#[derive(Deserialize, Tsify)]
pub struct Dossier {
    player: String,
    digests: Vec<(usize, String)>,
}

/// An error as a puzzle.
#[derive(Serialize, Tsify)]
struct Retry {
    ply: usize,
    fen: String,
    pgn: String,
    /// Who made it: 0 for White.
    side: usize,
    is_serious: bool,
}

impl Order {
    pub fn run(self, file: &[u8]) -> Result<GameReview, String> {
        let nodes = (self.effort * DEFAULT_NODES as f64).max(1.0) as u64;
        let settings = Settings { nodes, threads: 1, puzzles: true, player: None, syzygy: None };
        let mut outcomes = batch::review_in_turn(file, &settings, meter).map_err(cause)?;
        let reviewed = outcomes.find_map(|outcome| match outcome {
            Outcome::Reviewed { reviewed, .. } => Some(reviewed),
            _ => None,
        });
        reviewed
            .map(|reviewed| GameReview::of(self.number, &reviewed))
            .ok_or("There is no game to review.".into())
    }
}

impl Dossier {
    /// The report, as JSON.
    pub fn report(&self) -> Result<String, String> {
        let mut report = Report::new(&self.player);
        for (number, digest) in &self.digests {
            report.add_digest(*number, &serde_json::from_str(digest).map_err(cause)?);
        }
        Ok(report.to_json())
    }
}

/// Reports how many of a game's `plies` are done. The count of its second looks is not known
/// beforehand, so each fills a part of what is left.
fn meter(plies: usize) -> impl Fn(usize) {
    let (searched, looks, plies) = (Cell::new(0.0), Cell::new(0.0), plies as f64);
    move |more| {
        searched.set(plies.min(searched.get() + more as f64));
        looks.set(looks.get() + f64::from(more == 0 && searched.get() > 0.0));
        let second = looks.get() / (looks.get() + plies / PLIES_FOR_A_DOUBT + 1.0);
        job::report(&(FIRST_LOOK * searched.get() + (1.0 - FIRST_LOOK) * second * plies));
    }
}

impl GameReview {
    fn of(number: usize, reviewed: &Reviewed) -> Self {
        let retry = |(ply, error): (usize, &BadMove)| {
            Some(Retry {
                ply: ply + 1,
                fen: error.choice.position().fen(),
                pgn: reviewed.retry(error)?.to_string(),
                side: error.choice.mover() as usize,
                is_serious: error.grade >= Grade::Mistake,
            })
        };
        let errors = Color::ALL.into_iter().flat_map(|side| reviewed.review.errors(side));
        let mut retries = Vec::from_iter(errors.filter_map(retry));
        retries.sort_by_key(|retry| retry.ply);
        let digests =
            Color::ALL.map(|side| serde_json::json!(Digest::of(reviewed, side)).to_string());
        Self {
            json: data::game(number, reviewed),
            pgn: reviewed.pgn(),
            retries,
            digests: Some(digests),
        }
    }
}
