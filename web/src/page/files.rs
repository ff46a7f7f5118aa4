//! What a PGN file holds.

use std::collections::BTreeMap;

use rokade::chess::{Color, Position};
use rokade::coach::review::Roster;
use rokade::coach::review::batch::{self, Outcome};
use rokade::coach::training::Repertoire;
use rokade::record::pgn::{Note, Part, Parts};
use rokade::record::{CodePage, GameResult, GameTree, PgnReader};
use serde::Serialize;
use tsify::Tsify;

use super::cause;

/// The tags with which the page exports an analysis, under its name, and a puzzle.
const ANALYSIS_TAG: &str = "RokadeAnalysis";
const PUZZLE_TAG: &str = "RokadePuzzle";
/// How the task of a review's puzzle begins.
const PUZZLE_TASK: &str = "The game went ";

/// A game's text, and what a list shows of it.
#[derive(Serialize, Tsify)]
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

/// An entry of a file, with the list that it belongs in.
#[derive(Serialize, Tsify)]
struct Listed {
    entry: Entry,
    kind: Kind,
    name: Option<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
enum Kind {
    Game,
    Analysis,
    Puzzle,
    Repertoire,
}

#[derive(Serialize, Tsify)]
pub struct List {
    games: Vec<Listed>,
    faults: Vec<String>,
}

/// What a review of the file would take on.
#[derive(Default, Serialize, Tsify)]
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
                let refusal = |stop| Err(no_game(if_chess(stop, &game.text)));
                return game.stop.map_or(Ok(game.tree), refusal);
            }
            Part::PassedOver(note, text) => return Err(no_game(if_chess(note, &text))),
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

/// The first game, as far as its moves can be played.
pub fn readable_start(file: &[u8]) -> Option<GameTree> {
    Parts::new(file).flatten().find_map(|part| Some(batch::game_to_review(part).ok()?.tree))
}

/// The games that can be read whole, and what is wrong with the others.
pub fn list(file: &[u8]) -> Result<List, String> {
    let mut games = Vec::new();
    let faults = each_game(file, |game| {
        games.push(Listed::of(game));
        Ok(())
    })?;
    Ok(List { games, faults })
}

/// Hands each game that can be read whole to `take`, and returns what is wrong with the others.
pub fn each_game(
    file: &[u8],
    mut take: impl FnMut(GameTree) -> Result<(), String>,
) -> Result<Vec<String>, String> {
    let (mut faults, mut first_fault, mut is_empty) = (Vec::new(), None, true);
    for part in Parts::new(file) {
        let fault = match part.map_err(unreadable)? {
            Part::Game(game) if game.stop.is_none() => {
                is_empty = false;
                take(game.tree)?;
                None
            }
            Part::Game(game) => game.stop.clone().map(|note| (note, game.text)),
            Part::PassedOver(note, text) => Some((note, text)),
            Part::Text(_) => None,
            Part::CodePage(page) => {
                faults.insert(0, cause(page));
                None
            }
        };
        faults.extend(fault.iter().map(|fault| cause(&fault.0) + " That game is passed over."));
        first_fault = first_fault.or(fault.and_then(|(note, text)| if_chess(note, &text)));
    }
    if is_empty { Err(no_game(first_fault)) } else { Ok(faults) }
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
            Err(Outcome::PassedOver(note, text)) => {
                first_fault = first_fault.or(if_chess(note, &text));
            }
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
        Self {
            pgn: game.to_string(),
            fen: (*start != Position::start()).then(|| start.fen()),
            players: players(game),
            date: known(game, "Date").unwrap_or_default(),
            result: game.result().to_string(),
            is_over: game.result() != GameResult::Unknown,
            moves: game.main_line().count().div_ceil(2),
        }
    }
}

impl Listed {
    fn of(mut game: GameTree) -> Self {
        let task = game.annotations(GameTree::ROOT).comments.first();
        let is_puzzle = game.tag(PUZZLE_TAG).is_some()
            || game.tag("FEN").is_some() && task.is_some_and(|text| text.starts_with(PUZZLE_TASK));
        let name = take_marks(&mut game);
        let kind = match name {
            Some(_) => Kind::Analysis,
            None if is_puzzle => Kind::Puzzle,
            None if Repertoire::side_of(&game).is_some() => Kind::Repertoire,
            None => Kind::Game,
        };
        Self { entry: Entry::of(&game), kind, name }
    }
}

/// Takes off the tags of the page's export, and returns the name if it is an analysis.
pub fn take_marks(game: &mut GameTree) -> Option<String> {
    let name = game.tag(ANALYSIS_TAG).map(String::from);
    game.remove_tag(ANALYSIS_TAG);
    game.remove_tag(PUZZLE_TAG);
    name
}

pub fn players(game: &GameTree) -> [String; 2] {
    Color::ALL.map(|side| known(game, &side.to_string()).unwrap_or(side.to_string()))
}

fn known(game: &GameTree, tag: &str) -> Option<String> {
    rokade::coach::review::known(game, tag).map(String::from)
}

pub fn unreadable(error: std::io::Error) -> String {
    format!("That file cannot be read: {error}.")
}

/// The fault, if `text` begins as a game does: with a tag, a comment, a move's number or a move.
fn if_chess(fault: Note, text: &str) -> Option<Note> {
    let word = text.split_whitespace().next()?;
    let is_number = word.split_once('.').is_some_and(|(number, _)| number.parse::<u16>().is_ok());
    let is_markup = word.starts_with(['[', '{']) && !word.contains([':', ',']);
    (is_markup || is_number || Position::start().parse_move(word).is_ok()).then_some(fault)
}

fn no_game(fault: Option<Note>) -> String {
    match fault {
        Some(note) => format!("That PGN cannot be read: {note}."),
        None => "There is no chess game in that file or text.".into(),
    }
}
