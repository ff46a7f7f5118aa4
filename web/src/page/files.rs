//! What a PGN file holds.

use std::collections::BTreeMap;

use rokade::chess::{Color, Position};
use rokade::coach::review::Roster;
use rokade::coach::review::batch::{self, Outcome};
use rokade::record::pgn::{Note, Part, Parts};
use rokade::record::{CodePage, GameResult, GameTree, PgnReader};
use serde::Serialize;

use super::cause;

/// A game's text, and what a list shows of it.
#[derive(Serialize)]
pub struct Entry {
    pgn: String,
    /// The position that it starts from, unless that is the usual one.
    fen: Option<String>,
    players: [String; 2],
    date: String,
    result: String,
    is_over: bool,
    moves: usize,
}

#[derive(Default, Serialize)]
pub struct List {
    games: Vec<Entry>,
    faults: Vec<String>,
}

/// What a review of the file would take on.
#[derive(Default, Serialize)]
pub struct Survey {
    games: usize,
    plies: usize,
    /// The count of each person's games, under one spelling of the name.
    players: BTreeMap<String, usize>,
}

/// The first game, if all its moves can be played.
pub fn first_game(file: &[u8]) -> Result<GameTree, String> {
    for part in Parts::new(file) {
        match part.map_err(unreadable)? {
            Part::Game(game) => {
                return game.stop.map_or(Ok(game.tree), |stop| Err(no_game(Some(stop))));
            }
            Part::PassedOver(note, _) => return Err(no_game(Some(note))),
            Part::Text(_) | Part::CodePage(_) => {}
        }
    }
    Err(no_game(None))
}

/// The code page of the text up to the end of the first game, if it has one.
pub fn code_page(file: &[u8]) -> Option<CodePage> {
    let mut games = PgnReader::new(file);
    games.next();
    games.take_code_page()
}

/// The games that can be read whole, and what is wrong with the others.
pub fn list(file: &[u8]) -> Result<List, String> {
    let (mut list, mut first_fault) = (List::default(), None);
    for part in Parts::new(file) {
        let fault = match part.map_err(unreadable)? {
            Part::Game(game) if game.stop.is_none() => {
                list.games.push(Entry::of(&game.tree));
                None
            }
            Part::Game(game) => game.stop,
            Part::PassedOver(note, _) => Some(note),
            Part::Text(_) => None,
            Part::CodePage(page) => {
                list.faults.insert(0, cause(page));
                None
            }
        };
        list.faults.extend(fault.iter().map(|note| cause(note) + " That game is passed over."));
        first_fault = first_fault.or(fault);
    }
    if list.games.is_empty() { Err(no_game(first_fault)) } else { Ok(list) }
}

pub fn survey(file: &[u8]) -> Result<Survey, String> {
    let (mut survey, mut first_fault) = (Survey::default(), None);
    let mut roster = Roster::default();
    for part in Parts::new(file) {
        match batch::game_to_review(part.map_err(unreadable)?) {
            Ok(game) => {
                survey.games += 1;
                survey.plies += game.tree.main_line().count();
                roster.add(&game.tree);
            }
            Err(Outcome::PassedOver(note, _)) => first_fault = first_fault.or(Some(note)),
            Err(_) => {}
        }
    }
    survey.players.extend(roster.people().iter().map(|person| (person.name.clone(), person.games)));
    match survey {
        Survey { games: 0, .. } => Err(no_game(first_fault)),
        Survey { plies: 0, .. } => Err("There are no moves to review.".into()),
        _ => Ok(survey),
    }
}

impl Entry {
    pub fn of(game: &GameTree) -> Self {
        let start = game.position(GameTree::ROOT);
        let player = |side: Color| known(game, &side.to_string()).unwrap_or(side.to_string());
        Self {
            pgn: game.to_string(),
            fen: (*start != Position::start()).then(|| start.fen()),
            players: Color::ALL.map(player),
            date: known(game, "Date").unwrap_or_default(),
            result: game.result().to_string(),
            is_over: game.result() != GameResult::Unknown,
            moves: game.main_line().count().div_ceil(2),
        }
    }
}

fn known(game: &GameTree, tag: &str) -> Option<String> {
    rokade::coach::review::known(game, tag).map(String::from)
}

pub fn unreadable(error: std::io::Error) -> String {
    format!("That file cannot be read: {error}.")
}

fn no_game(fault: Option<Note>) -> String {
    match fault {
        Some(note) => format!("That PGN cannot be read: {note}."),
        None => "There is no game in that text.".into(),
    }
}
