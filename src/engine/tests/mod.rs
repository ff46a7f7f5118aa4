//! Whole searches through `Engine`. Test positions are chosen without the network, so they stay the
//! same when it changes.

mod book;
mod endings;
mod full_strength;
mod levels;
mod styles;

use crate::chess::{Game, Move};
use crate::engine::{Engine, Event, Limits, Line, Setting, Signals};

fn engine(settings: impl IntoIterator<Item = Setting>) -> Engine {
    let mut engine = Engine::new().unwrap();
    settings.into_iter().for_each(|setting| engine.set(setting).unwrap());
    engine
}

fn level(rating: usize, seed: u64) -> [Setting; 3] {
    [Setting::LimitStrength(true), Setting::Elo(rating), Setting::Seed(Some(seed))]
}

/// The last set of lines, and the nodes. The move played must head the first line.
fn search(engine: &mut Engine, game: &Game, limits: &Limits) -> (Vec<Line>, u64) {
    let (signals, mut lines) = (Signals::new(limits), Vec::<Line>::new());
    engine.search(game, limits, &signals, |event| match event {
        Event::Line(line, _) if line.rank == 1 => lines = vec![line],
        Event::Line(line, _) => lines.push(line),
        Event::Finished { best, .. } => assert_eq!(best, Some(lines[0].moves[0])),
        _ => {}
    });
    (lines, signals.nodes())
}

fn reply(engine: &mut Engine, game: &Game, rating: usize, seed: u64) -> Move {
    level(rating, seed).into_iter().for_each(|setting| engine.set(setting).unwrap());
    search(engine, game, &Limits::default()).0[0].moves[0]
}

fn nodes(count: u64) -> Limits {
    Limits { nodes: Some(count), ..Limits::default() }
}
