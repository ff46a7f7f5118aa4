//! All that the page asks of the core. `Tsify` writes its types into the bindings' TypeScript.

mod board;
mod files;
mod game;
mod lessons;
mod plan;
mod puzzle;
mod review;
mod search;
mod setup;
mod study;

use std::cell::RefCell;
use std::fmt::Display;

use rokade::coach::notation::Notation;
use rokade::coach::report::Report;
use rokade::sparring::{DEFAULT_LEVEL, LEVELS, sentence};
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::job::Job;

type Answer = Result<Box<RawValue>, String>;

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
enum Request {
    Levels(()),
    Lessons(String),
    Start(setup::Setup),
    Restore(setup::Saved),
    Game(game::Turn),
    SetPuzzle(String),
    Puzzle(String),
    OpenStudy(study::Source),
    Study(study::StudyAction),
    Example(study::Example),
    Search(search::Task),
    List(()),
    Survey(()),
    Plan(Option<String>),
    Review(review::Order),
}

/// The lowest and the highest level, and that of a first game.
#[derive(Serialize, Tsify)]
struct LevelRange {
    levels: [usize; 2],
    level: usize,
}

/// What lasts from one request to the next.
#[derive(Default)]
struct PageState {
    game: Option<game::Table>,
    puzzle: Option<puzzle::Puzzle>,
    study: Option<study::Study>,
    searcher: search::Searcher,
    /// The report on the games that this worker has reviewed.
    report: Option<Report>,
}

thread_local! {
    static STATE: RefCell<PageState> = RefCell::default();
}

/// The job of answering `request`, which is JSON. Some requests are about the bytes of a `file`.
#[wasm_bindgen]
pub fn page_request(request: String, file: Vec<u8>, letters: String) -> Job {
    let notation = match letters.as_str() {
        "no" => Notation::Norwegian,
        "de" => Notation::German,
        _ => Notation::English,
    };
    Job::new(move || {
        let request = serde_json::from_str(&request).map_err(cause)?;
        STATE.with_borrow_mut(|state| state.answer(request, &file, notation))
    })
}

impl PageState {
    fn answer(&mut self, request: Request, file: &[u8], notation: Notation) -> Answer {
        match request {
            Request::Levels(()) => {
                raw(LevelRange { levels: [*LEVELS.start(), *LEVELS.end()], level: DEFAULT_LEVEL })
            }
            Request::Lessons(topic) => raw(lessons::all(&topic)),
            Request::Start(setup) => raw(self.game.insert(setup.table()?).greet(notation)),
            Request::Restore(saved) => raw(self.game.insert(saved.table()?).greet(notation)),
            Request::Game(turn) => raw(open(&mut self.game)?.act(turn, notation)),
            Request::SetPuzzle(pgn) => {
                raw(self.puzzle.insert(puzzle::Puzzle::new(&pgn)?).task(notation))
            }
            Request::Puzzle(line) => raw(open(&mut self.puzzle)?.read(&line, notation)),
            Request::OpenStudy(source) => {
                raw(self.study.insert(source.open(file)?).view(true, notation))
            }
            Request::Study(action) => raw(open(&mut self.study)?.act(action, notation)?),
            Request::Example(example) => raw(example.view(notation)?),
            Request::Search(task) => raw(self.searcher.search(&task, notation)?),
            Request::List(()) => raw(files::list(file)?),
            Request::Survey(()) => raw(files::survey(file)?),
            Request::Plan(player) => raw(plan::of(file, player.as_deref())?),
            Request::Review(order) => raw(order.run(file, &mut self.report)?),
        }
    }
}

fn open<T>(state: &mut Option<T>) -> Result<&mut T, String> {
    state.as_mut().ok_or_else(|| "Nothing has been opened.".into())
}

fn raw(value: impl Serialize) -> Answer {
    to_raw_value(&value).map_err(cause)
}

/// A failure as a sentence for the player.
fn cause(error: impl Display) -> String {
    sentence(error)
}
