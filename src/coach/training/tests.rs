use fastrand::Rng;

use super::*;
use crate::chess::{Color, Game};
use crate::coach::advice::Coach;
use crate::coach::attempt::{Answer, Attempt};
use crate::coach::tactics::English;
use crate::record::PgnReader;

fn read(pgn: &str) -> GameTree {
    PgnReader::new(pgn.as_bytes()).next().unwrap().unwrap()
}

fn end_of(pgn: &str) -> Position {
    let tree = read(pgn);
    *tree.position(tree.main_line().last().unwrap_or(GameTree::ROOT))
}

fn repertoire(side: Color, pgn: &str) -> Repertoire {
    Repertoire::new(side, Prepared::all(&read(pgn)))
}

/// A game as White, with an error on forks after each of these counts of plies.
fn reviewed(pgn: &str, accuracy: u32, plies: &[usize]) -> OwnGame {
    let error = |&ply| OwnError { ply, subject: Subject::Forks, is_blunder: true };
    let verdict = Verdict { accuracy: Some(accuracy), errors: plies.iter().map(error).collect() };
    OwnGame { tree: read(pgn), side: Color::White, verdict: Some(verdict) }
}

/// The verdict on a move if it is wrong.
fn try_move(attempt: &mut Attempt, coach: &mut Coach, san: &str) -> Option<&'static str> {
    match attempt.answer(attempt.position().parse_move(san).unwrap(), coach) {
        Answer::Wrong(wrong) => Some(wrong.verdict),
        _ => None,
    }
}

#[test]
fn the_tree_joins_transpositions_and_names_the_usual_error() {
    let games = [
        reviewed("1. e4 e5 2. Nf3 Nc6 3. Nxe5 Nxe5 0-1", 40, &[4]),
        reviewed("1. Nf3 Nc6 2. e4 e5 3. Nxe5 Nxe5 4. d4 1/2-1/2", 51, &[4]),
        reviewed("[WhiteElo \"1234\"] 1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ke2 1-0", 90, &[6]),
    ];
    let tree = OpeningTree::new(Color::White, &games);
    let branches = tree.branches(&end_of("1. e4 e5 2. Nf3 Nc6 *"), &English);
    let trouble = Some("It goes wrong with 3. Nxe5.".into());
    let taking = Tally { games: 2, wins: 0, draws: 1, losses: 1, accuracy: Some(46), trouble };
    assert_eq!((&branches[0].1, branches.len(), tree.rating), (&taking, 2, Some(1234)));
    let first = &tree.branches(&Position::start(), &English)[0].1;
    assert_eq!(first.trouble.as_deref(), Some("It usually goes wrong by move 4."));
    assert_eq!(tree.line_into("Ruy Lopez").map(|line| line.len()), Some(5));
    assert!(
        OpeningTree::new(Color::Black, &games).branches(&Position::start(), &English).is_empty()
    );
}

#[test]
fn a_game_counts_once_and_with_its_review() {
    let plain = |pgn| OwnGame { verdict: None, ..reviewed(pgn, 0, &[]) };
    let (late, early) = ("[Date \"2026.02.01\"] 1. e4 *", "[Date \"2026.01.01\"] 1. e4 *");
    let games = OwnGame::in_order(vec![plain(late), reviewed(late, 70, &[]), plain(early)]);
    assert_eq!(Vec::from_iter(games.iter().map(|game| game.verdict.is_some())), [false, true]);
}

#[test]
fn a_trend_takes_enough_games_and_a_clear_difference() {
    let summaries = |accuracies: Vec<u32>| {
        let games = accuracies.into_iter().map(|accuracy| reviewed("1. e4 *", accuracy, &[0]));
        Vec::from_iter(progress(&Vec::from_iter(games)).into_iter().map(|series| series.summary))
    };
    assert!(summaries(Vec::new()).is_empty());
    assert_eq!(summaries((60..79).collect())[0], "69%. A trend takes 20 reviewed games.");
    let rising = summaries((0..20).map(|game| 60 + 2 * game).collect());
    assert_eq!(rising[0], "Up from 69% to 89% in the last 10 games.");
    assert_eq!(rising[1..], ["1.00 a game, with no clear trend."; 2]);
    let random = &mut Rng::with_seed(1);
    let noise = (0..100).map(|_| summaries((0..30).map(|_| random.u32(50..90)).collect()));
    assert!(noise.filter(|all| !all[0].contains("no clear trend")).count() <= 3);
}

#[test]
fn a_repertoire_survives_its_export_and_loses_what_a_removal_cuts_off() {
    let pgn = "1. d4 {Mine} d5 (1... Nf6 2. c4 e6 3. Nc3 d5 4. cxd5) 2. c4 e6 3. Nc3 Nf6 4. Bg5 *";
    let mut kept = repertoire(Color::White, pgn);
    let exported = kept.to_tree().to_string();
    assert!(exported.replace('\n', " ").contains("{ Mine }") && exported.contains("( 4. cxd5 )"));
    assert_eq!(repertoire(Color::White, &exported).to_tree().to_string(), exported);
    let position = end_of("1. d4 *");
    let gone = kept.remove(&position, position.parse_move("d5").unwrap());
    assert_eq!((gone.len(), kept.size()), (5, 8));
}

#[test]
fn a_departure_names_who_left() {
    let kept = repertoire(Color::Black, "1. e4 c6 2. d4 (2. Nc3 d5) d5 *");
    let departure = |pgn| kept.departure(&read(pgn), &English).unwrap();
    let own = "You left your repertoire with 2... e6. It has d5.";
    assert_eq!(departure("1. e4 c6 2. d4 e6 3. c4 *"), (4, own.into()));
    let theirs = "Your opponent left your repertoire with 2. c4. It has d4, Nc3.";
    assert_eq!(departure("1. e4 c6 2. c4 d5 *").1, theirs);
    let transposed = "The game follows your repertoire up to 2... d5.";
    assert_eq!(departure("1. d4 c6 2. e4 d5 3. e5 *").1, transposed);
}

#[test]
fn a_drill_favours_popular_replies_and_takes_only_prepared_moves() {
    let kept = repertoire(Color::Black, "1. e4 (1. a4 e5) c6 (1... e6) 2. d4 d5 3. e5 *");
    let random = &mut Rng::with_seed(1);
    let drills = Vec::from_iter((0..40).flat_map(|_| kept.drill(&Game::default(), 1400, random)));
    let is_usual = |drill: &&GameTree| *drill.position(GameTree::ROOT) == end_of("1. e4 *");
    assert!(drills.len() == 40 && drills.iter().filter(is_usual).count() > 35);
    let drill = drills.iter().find(|drill| drill.main_line().count() == 3).unwrap();
    let (mut attempt, coach) = (Attempt::new(drill).unwrap(), &mut Coach::new().unwrap());
    assert_eq!(try_move(&mut attempt, coach, "e5"), Some("is not in your repertoire"));
    assert!(attempt.question().unwrap().to_string().contains("1... c6 ( 1... e6 ) *"));
    assert_eq!(try_move(&mut attempt, coach, "e6"), None);
    assert!(attempt.is_solved());
    let cycle = repertoire(Color::White, "1. Nf3 Nf6 2. Ng1 Ng8 *");
    assert_eq!(cycle.drill(&Game::default(), 1400, random).unwrap().main_line().count(), 3);
}

#[test]
fn an_ending_is_played_out_and_the_move_that_lets_the_win_go_is_named() {
    assert!(
        endings().all(|(_, puzzle)| Attempt::new(&puzzle).unwrap().solution().end().is_checkmate())
    );
    let (_, puzzle) = endings().find(|(title, _)| title.contains("spare move")).unwrap();
    let (mut attempt, coach) = (Attempt::new(&puzzle).unwrap(), &mut Coach::new().unwrap());
    assert_eq!(try_move(&mut attempt, coach, "Kd4"), None);
    while !attempt.is_solved() {
        let (position, mv) = attempt.solution().plies()[attempt.plies().len()];
        assert_eq!(try_move(&mut attempt, coach, &position.san(mv)), None);
    }
    assert!(attempt.position().is_checkmate());

    let (_, puzzle) = endings().find(|(title, _)| title.contains("far side")).unwrap();
    let mut attempt = Attempt::new(&puzzle).unwrap();
    assert_eq!(try_move(&mut attempt, coach, "Kd2"), Some("throws the win away"));
}

#[test]
fn each_motif_has_its_puzzles() {
    let counts = motifs::MOTIFS
        .map(|subject| motifs::puzzles(subject).flat_map(|p| Attempt::new(&p)).count());
    assert!(counts.iter().all(|&count| count >= 50) && counts.iter().sum::<usize>() >= 2000);
}
