//! Moves and games at the levels.

use fastrand::Rng;

use super::{engine, level, reply, search};
use crate::chess::testing::{game, random_game};
use crate::chess::{Color, Game, Kind, Move, Outcome, Position, Square};
use crate::engine::{Engine, Limits, Setting};

/// The first moves of a game that `engine` plays against itself.
fn opening(engine: &mut Engine) -> Vec<Move> {
    let mut game = Game::default();
    let mut play = |_| {
        let mv = search(engine, &game, &Limits::default()).0[0].moves[0];
        game.play(mv);
        game.outcome().is_none().then_some(mv)
    };
    (0..10).map_while(&mut play).collect()
}

fn lead(position: &Position) -> i32 {
    let mover = position.side_to_move();
    position.material(mover) - position.material(!mover)
}

/// The moves that check, or win material by force.
fn forcing_moves(position: &Position) -> impl Iterator<Item = Move> {
    position
        .legal_moves()
        .into_iter()
        .filter(|&mv| position.see(mv, 1) || position.play(mv).in_check())
}

/// Whether taking on `target` wins its piece for nothing, with no other tactics on the board.
fn is_free(position: &Position, target: Square) -> bool {
    let wins_it = |mv: Move| {
        position.see(mv, position.gain(mv)) && forcing_moves(&position.play(mv)).next().is_none()
    };
    let is_trapped = |passed: Position| passed.legal_moves().iter().all(|mv| mv.from() != target);
    forcing_moves(position).all(|mv| mv.to() == target)
        && forcing_moves(position).any(|mv| mv.is_capture() && wins_it(mv))
        // A piece that cannot run may as well be taken later.
        && !position.pass().is_some_and(is_trapped)
}

/// Positions from random games, each after a move that `is_wanted` and that leaves the moved piece
/// free to take.
fn free_pieces(
    count: usize,
    is_wanted: impl Fn(&Position, Move) -> bool,
) -> Vec<(Position, Square)> {
    let in_position = |before: Position| {
        let moves = before.legal_moves().into_iter().filter(|&mv| is_wanted(&before, mv));
        moves.map(|mv| (before.play(mv), mv.to())).find(|(after, target)| is_free(after, *target))
    };
    let in_game = |seed| {
        let positions = random_game(seed).into_iter().map(|(position, _)| position).skip(8);
        positions.filter(|position| lead(position).abs() <= 100).find_map(in_position)
    };
    (0..).filter_map(in_game).take(count).collect()
}

/// The FENs in which a player of one of `ratings` does not take on the square.
fn missed(cases: &[(Position, Square)], ratings: &[usize]) -> Vec<String> {
    let mut engine = engine([]);
    let trials = cases.iter().zip(ratings.iter().cycle()).zip(1..);
    trials
        .filter(|&((&(position, target), &rating), seed)| {
            reply(&mut engine, &Game::new(position), rating, seed).to() != target
        })
        .map(|(((position, _), rating), _)| format!("{rating}: {}", position.fen()))
        .collect()
}

#[test]
fn plain_recaptures_are_made_from_1200() {
    let trades = free_pieces(200, |position, mv| {
        position.gain(mv) >= Kind::Knight.value()
            && position.piece_on(mv.from()).kind() != Kind::Pawn
    });
    assert_eq!(missed(&trades, &[1200, 1200, 1400, 1700, 2000]), [""; 0]);
}

#[test]
fn a_free_queen_is_taken_from_1600_but_not_always_at_600() {
    let gifts = free_pieces(200, |position, mv| position.piece_on(mv.from()).kind() == Kind::Queen);
    assert_eq!(missed(&gifts, &[1600, 1600, 1800, 2000]), [""; 0]);
    assert!((1..50).contains(&missed(&gifts, &[600]).len()));
}

#[test]
fn mates_in_one_are_made_from_1200() {
    let can_mate = |position: &Position| {
        position.legal_moves().iter().any(|&mv| position.play(mv).is_checkmate())
    };
    let in_game = |seed| random_game(seed).into_iter().map(|(position, _)| position).find(can_mate);
    let mut engine = engine([]);
    for (position, seed) in (0..).filter_map(in_game).zip(0..200) {
        let mv = reply(&mut engine, &Game::new(position), 1200 + seed as usize % 4 * 200, seed);
        assert!(position.play(mv).is_checkmate(), "{}", position.fen());
    }
}

#[test]
fn a_level_that_walks_into_mate_announces_none() {
    let (game, mut blunders) = (game(&Position::start().fen(), "e4 e5 Bc4 Nc6 Qh5"), 0);
    let mut engine = engine([]);
    for seed in 0..100 {
        level(600, seed).into_iter().for_each(|setting| engine.set(setting).unwrap());
        let line = search(&mut engine, &game, &Limits::default()).0.remove(0);
        assert_eq!(line.score.mate_in_moves(), None, "{:?}", line.moves);
        blunders += usize::from(line.score.units() < -5000);
    }
    assert!(blunders > 0);
}

#[test]
fn a_rook_or_a_queen_mates_in_time_from_1600() {
    let (mut engine, mut random) = (engine([]), Rng::with_seed(1));
    let mut scatter = |piece| {
        let mut ranks = [piece, 'K', 'k', '1', '1', '1', '1', '1'].map(|letter| match letter {
            '1' => "8".into(),
            _ => {
                let file = random.usize(..8);
                format!("{file}{letter}{}", 7 - file).replace('0', "")
            }
        });
        random.shuffle(&mut ranks);
        Position::from_fen(&format!("{} w", ranks.join("/"))).ok()
    };
    let starts = ['R', 'R', 'Q'].into_iter().cycle().filter_map(&mut scatter);
    for (start, seed) in starts.zip(0..24) {
        let mut game = Game::new(start);
        while game.outcome().is_none() {
            let rating = if game.position().side_to_move() == Color::White { 1600 } else { 1400 };
            game.play(reply(&mut engine, &game, rating, seed));
        }
        let mate = Outcome::Checkmate { winner: Color::White };
        assert_eq!(game.outcome(), Some(mate), "{}", start.fen());
    }
}

#[test]
fn a_lost_game_is_no_reason_to_drop_pieces() {
    let start = game("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NB1KBNR w Kkq", "e4 e5 Nf3 Nc6");
    let mut engine = engine([]);
    let mut drops = |&seed: &u64| {
        let after = start.position().play(reply(&mut engine, &start, 1400, seed));
        after.legal_moves().iter().any(|&mv| after.see(mv, Kind::Knight.value()))
    };
    assert!((0..100).filter(&mut drops).count() <= 10);
}

#[test]
fn games_vary_unless_a_seed_is_set() {
    for rating in [600, 1400, 2000] {
        let mut openings: Vec<_> =
            (0..12).map(|seed| opening(&mut engine(level(rating, seed)))).collect();
        let unseeded = &mut engine([Setting::LimitStrength(true), Setting::Elo(rating)]);
        openings.extend((0..4).map(|_| opening(unseeded)));
        let is_new = |&index: &usize| !openings[..index].contains(&openings[index]);
        assert!((0..12).filter(is_new).count() >= 9, "{rating}");
        assert!(openings[13..].iter().any(|other| *other != openings[12]), "{rating}");
        assert_eq!(opening(&mut engine(level(rating, 5))), openings[5]);
    }
}

#[test]
fn a_beginner_opens_as_beginners_do() {
    let (game, mut engine) = (Game::default(), engine([]));
    let mut moves =
        Vec::from_iter((1..=200).map(|seed| reply(&mut engine, &game, 1000, seed).to_string()));
    assert!(moves.iter().filter(|mv| ["e2e4", "d2d4"].contains(&mv.as_str())).count() >= 140);
    moves.sort();
    moves.dedup();
    assert!(moves.len() >= 4);
}

#[test]
fn a_level_is_the_same_whatever_the_threads_hash_or_option() {
    let expected = opening(&mut engine(level(1800, 7)));
    let others =
        [Setting::SkillLevel(10), Setting::Seed(Some(7)), Setting::Threads(3), Setting::Hash(1)];
    assert_eq!(opening(&mut engine(others)), expected);
}

#[test]
fn a_level_leaves_no_mark_on_full_strength() {
    let (game, limits) = (Game::default(), Limits { depth: Some(6), ..Limits::default() });
    let mut used = engine(level(1400, 1));
    opening(&mut used);
    used.set(Setting::LimitStrength(false)).unwrap();
    assert_eq!(search(&mut used, &game, &limits), search(&mut engine([]), &game, &limits));
}

#[test]
fn a_level_steers_clear_of_a_draw_only_when_it_is_ahead() {
    let queen_up = "6k1/pp4p1/7p/7Q/8/2N5/PP3PPP/r4BK1 w - - 0 30";
    let mut engine = engine([]);
    for (game, draws) in [
        (game(queen_up, "Qe8+ Kh7 Qe4+ Kg8 Qe8+ Kh7 Qe4+ Kg8"), "Qe8+"),
        // Here the opponent would make the third repetition.
        (game("6k1/pp4p1/7p/8/4Q3/2N5/PP3PPP/r4BK1 w", "Qe8+ Kh7 Qe4+ Kg8 Qe8+ Kh7"), "Qe4+"),
        (game(&queen_up.replace(" 0 30", " 98 80"), ""), "Qe8+"),
    ] {
        let draws = game.position().parse_move(draws).unwrap();
        for (rating, seed) in (600..=1800).step_by(300).flat_map(|it| (0..8).map(move |n| (it, n)))
        {
            assert_ne!(reply(&mut engine, &game, rating, seed), draws, "{rating} {seed}");
        }
    }
    let far_behind = "6k1/6p1/8/7Q/8/8/rrq3PP/7K w - - 0 30";
    let game = game(far_behind, "Qe8+ Kh7 Qh5+ Kg8 Qe8+ Kh7 Qh5+ Kg8");
    assert_eq!(game.position().san(reply(&mut engine, &game, 2400, 1)), "Qe8+");
}

#[test]
fn a_levels_lines_are_all_there_and_have_one_depth() {
    let mut engine = engine([Setting::MultiPv(3)]);
    for (index, (position, _)) in random_game(1).into_iter().take(40).enumerate() {
        level(600 + 60 * index, 1).into_iter().for_each(|setting| engine.set(setting).unwrap());
        let lines = search(&mut engine, &Game::new(position), &Limits::default()).0;
        assert_eq!(lines.len(), position.legal_moves().len().min(3));
        assert!(lines.iter().all(|line| line.depth == lines[0].depth), "{lines:?}");
    }
}

#[test]
fn a_mate_is_solved_whatever_the_level() {
    let game = game("kbK5/pp6/1P6/8/8/8/8/R7 w", "");
    let limits = Limits { mate: Some(2), ..Limits::default() };
    let line = &search(&mut engine(level(600, 1)), &game, &limits).0[0];
    assert_eq!((game.position().san(line.moves[0]), line.moves.len()), ("Ra6".into(), 3));
}

#[test]
fn a_level_keeps_to_every_limit() {
    let (game, none) = (Game::default(), Limits::default);
    let mut engine = engine(level(3000, 1));
    assert!(
        (250..=500).contains(&search(&mut engine, &game, &Limits { nodes: Some(500), ..none() }).1)
    );
    assert_eq!(search(&mut engine, &game, &Limits { depth: Some(2), ..none() }).0[0].depth, 2);
    let no_time = Limits { clock: Some(Default::default()), ..none() };
    assert_eq!(search(&mut engine, &game, &no_time).0[0].depth, 1);

    engine.set(Setting::Elo(600)).unwrap();
    for mv in game.position().legal_moves() {
        let only = Limits { search_moves: vec![mv], ..none() };
        assert_eq!(search(&mut engine, &game, &only).0[0].moves[0], mv);
    }
    engine.set(Setting::MultiPv(20)).unwrap();
    assert_eq!(search(&mut engine, &game, &none()).0.len(), 20);
}
