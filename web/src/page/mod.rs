//! All that the page asks of the core. `Tsify` writes its types into the bindings' TypeScript.

mod board;
mod files;
mod game;
mod lessons;
mod openings;
mod plan;
mod puzzle;
mod repertoire;
mod review;
mod search;
mod setup;
mod study;
mod training;

use std::cell::RefCell;
use std::fmt::Display;

use rokade::coach::notation::Notation;
use rokade::coach::training::OpeningTree;
use rokade::sparring::sentence;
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
    Report(review::Dossier),
    Rating(()),
    OwnGames(Vec<training::OwnGame>),
    Topics(()),
    Exercises(training::Wish),
    Explore(openings::Walk),
    Drill(openings::Walk),
    ImportRepertoire(repertoire::Book),
    ExportRepertoire(repertoire::Book),
    Departure(repertoire::Book),
}

/// What lasts from one request to the next.
#[derive(Default)]
struct PageState {
    game: Option<game::Table>,
    puzzle: Option<puzzle::Puzzle>,
    study: Option<study::Study>,
    searcher: search::Searcher,
    trees: Option<[OpeningTree; 2]>,
    rating: training::KnownRating,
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
            Request::Levels(()) => raw(setup::LevelRange::new()),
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
            Request::Review(order) => raw(order.run(file)?),
            Request::Report(dossier) => raw(dossier.report()?),
            Request::Rating(()) => raw(self.rating.after(file)),
            Request::OwnGames(games) => {
                let (trees, progress) = training::survey(games);
                self.trees = Some(trees);
                raw(progress)
            }
            Request::Topics(()) => raw(training::topics()),
            Request::Exercises(wish) => raw(wish.exercises()),
            Request::Explore(walk) => raw(walk.view(open(&mut self.trees)?, notation)?),
            Request::Drill(walk) => raw(walk.drill(open(&mut self.trees)?, notation)?),
            Request::ImportRepertoire(book) => raw(book.import(file)?),
            Request::ExportRepertoire(book) => raw(book.repertoire().to_tree().to_string()),
            Request::Departure(book) => raw(book.departure(file, notation)?),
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
