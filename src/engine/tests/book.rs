//! Moves from the opening book.

use super::{engine, search};
use crate::book::tests::book_file;
use crate::chess::Game;
use crate::chess::testing::game;
use crate::engine::{Engine, Limits, Setting};

#[test]
fn every_book_move_comes_with_a_legal_reply() {
    let start = Game::default();
    for mv in start.position().legal_moves() {
        let file = book_file(start.position(), &[(&mv.to_string(), 1)]);
        let mut engine =
            engine([Setting::OwnBook(true), Setting::BookFile(Some(file.path().into()))]);
        for (skill, depth) in [(20, None), (20, Some(1)), (0, None)] {
            engine.set(Setting::SkillLevel(skill)).unwrap();
            let (lines, _) = search(&mut engine, &start, &Limits { depth, ..Limits::default() });
            let [first, reply, ..] = lines[0].moves[..] else { panic!("{lines:?}") };
            assert!(first == mv && start.position().play(mv).is_legal(reply));
        }
    }
}

#[test]
fn the_book_is_played_at_any_strength_but_never_in_analysis() {
    let (start, limits) = (Game::default(), Limits { depth: Some(3), ..Limits::default() });
    let file = book_file(start.position(), &[("f2f3", 1)]);
    let book = [Setting::OwnBook(true), Setting::BookFile(Some(file.path().into()))];
    let is_from_book = |engine: &mut Engine, game: &Game, limits: &Limits| {
        let (lines, _) = search(engine, game, limits);
        game.position().san(lines[0].moves[0]) == "f3"
    };
    let with = |setting| engine(book.clone().into_iter().chain([setting]));
    assert!(is_from_book(&mut with(Setting::Threads(2)), &start, &limits));
    assert!(is_from_book(&mut with(Setting::SkillLevel(0)), &start, &limits));
    for setting in [Setting::OwnBook(false), Setting::AnalyseMode(true), Setting::MultiPv(2)] {
        assert!(!is_from_book(&mut with(setting), &start, &limits));
    }
    let mut engine = engine(book);
    assert!(!is_from_book(&mut engine, &start, &Limits { mate: Some(1), ..limits.clone() }));
    let circle = game(&start.position().fen(), "Nf3 Nf6 Ng1 Ng8");
    assert!(!is_from_book(&mut engine, &circle, &limits));

    let error = engine.set(Setting::BookFile(Some("no such.bin".into()))).unwrap_err();
    assert!(error.to_string().contains("no such.bin"));
    assert!(!is_from_book(&mut engine, &start, &limits));
}
