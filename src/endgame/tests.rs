use std::cmp::Reverse;

use fastrand::Rng;

use super::mate_table::successors;
use super::verdicts::LONGEST_MATE;
use super::{Ending, MateTable, MateTables, Metric, Question, Verdict, Verdicts, adjust, kpk};
use crate::chess::testing::{game, position};
use crate::chess::{Color, Game, Outcome, Piece, Position, Square};

/// The table of the wins of `winner` with these `men`, and the moves of the longest.
fn complete_table(men: &str, winner: Color, metric: Metric) -> (MateTable, usize) {
    let (ending, _) = Ending::of(&scatter(men, &mut Rng::with_seed(1)), winner).unwrap();
    let (mut table, mut rounds) = (MateTable::new(ending, metric), 0);
    while !table.is_complete() {
        table.extend();
        rounds += 1;
    }
    // The last round finds no win.
    (table, rounds - 1)
}

fn complete<'a>(tables: impl IntoIterator<Item = &'a MateTable>) -> MateTables<'a> {
    MateTables { tables: tables.into_iter().collect(), are_complete: true }
}

/// The best move's verdict, after checking that its line ends as the verdict says.
fn best_verdict(tables: &[MateTable], game: &Game, effort: usize) -> Verdict {
    solve(tables, game, effort, None)
}

fn solve(tables: &[MateTable], game: &Game, effort: usize, mate_within: Option<usize>) -> Verdict {
    let moves = &game.position().legal_moves();
    let question = Question { game, moves, wanted: 1, mate_within, effort, has_time: &|| true };
    let verdicts = Verdicts::new(complete(tables), &question);
    let (best, mut end) = (&verdicts.best().unwrap()[0], game.clone());
    for &mv in [best.mv].iter().chain(&best.sequel) {
        end.try_play(mv).unwrap();
    }
    match best.verdict {
        Verdict::Mate(Reverse(plies)) | Verdict::Mated(plies) => {
            assert!(end.position().is_checkmate() && best.sequel.len() + 1 == plies, "{game:?}");
        }
        Verdict::CursedWin(_) | Verdict::BlessedLoss(_) => {
            assert_eq!(end.outcome(), Some(Outcome::FiftyMoves), "{game:?}");
        }
        _ => {}
    }
    best.verdict
}

/// Whether `winner` mates within `plies`, by the rules and the lower bound of `tables` alone.
fn mates(tables: &MateTables, game: &Game, winner: Color, plies: usize) -> bool {
    if let Some(outcome) = game.outcome() {
        return outcome == Outcome::Checkmate { winner };
    }
    let mut moves = game.position().legal_moves().into_iter();
    let wins = |mv| {
        let mut next = game.clone();
        next.play(mv);
        mates(tables, &next, winner, plies - 1)
    };
    tables.plies(game.position(), winner, Metric::MATE).is_some_and(|least| least <= plies)
        && if game.position().side_to_move() == winner { moves.any(wins) } else { moves.all(wins) }
}

fn scatter(men: &str, random: &mut Rng) -> Position {
    loop {
        let mut board = [None; 64];
        men.chars().for_each(|letter| board[random.usize(..64)] = Piece::from_letter(letter));
        match Position::from_board(&board, random.choice(Color::ALL).unwrap()) {
            Ok(position) if position.occupied().count() as usize == men.len() => return position,
            _ => {}
        }
    }
}

#[test]
fn the_bitbase_has_the_published_number_of_wins() {
    let wins = |mover| {
        let all = (8 * 4096..56 * 4096).map(|n: usize| [n / 4096, n / 64 % 64, n % 64]);
        let all = all.map(|squares| squares.map(|square| Square::ALL[square]));
        all.filter(|&[pawn, king, defender]| kpk::is_won(pawn, king, defender, mover)).count()
    };
    assert_eq!(Color::ALL.map(wins), [124_960, 97_604]);
}

#[test]
fn every_distance_follows_from_those_after_the_legal_moves() {
    let mut random = Rng::with_seed(1);
    // The longest wins are the published ones.
    for (men, winner, metric, longest) in [
        ("KQk", Color::White, Metric::MATE, 10),
        ("KRk", Color::White, Metric::MATE, 16),
        ("KBNk", Color::White, Metric::MATE, 33),
        ("Kkbb", Color::Black, Metric::MATE, 19),
        ("KRkq", Color::Black, Metric::MATE, 35),
        ("KRkq", Color::Black, Metric::ZEROING, 31),
        ("KRkn", Color::White, Metric::MATE, LONGEST_MATE / 2),
        ("KRkn", Color::White, Metric::ZEROING, 27),
    ] {
        let (table, moves) = complete_table(men, winner, metric);
        assert_eq!(moves, longest, "{men} {metric:?}");
        let (tables, mut losses) = (complete([&table]), 0);
        let positions = (0..3000).map(|_| scatter(men, &mut random));
        for position in positions.filter(|position| position.side_to_move() != winner) {
            let after = successors(&position).map(|next| tables.plies(&next, winner, metric));
            let slowest = after.reduce(|one, other| Some(one?.max(other?)));
            let expected = match slowest {
                Some(slowest) => slowest.map(|plies| plies + 1),
                None => position.in_check().then_some(0),
            };
            assert_eq!(tables.plies(&position, winner, metric), expected, "{position:?}");
            losses += usize::from(expected.is_some());
        }
        assert!(losses > 100, "{men}");
    }
}

#[test]
fn a_lone_knight_or_bishop_needs_no_table() {
    let longest = |men| complete_table(men, Color::White, Metric::MATE).1;
    assert_eq!(["KNkr", "KBkr", "KNkq", "KBkq"].map(longest), [1, 0, 0, 0]);
    let verdict = best_verdict(&[], &game("kr6/8/K7/3N4/8/8/8/8 w", ""), 0);
    assert_eq!(verdict, Verdict::Mate(Reverse(1)));
}

#[test]
fn a_mate_under_a_running_count_is_the_shortest_that_the_rules_allow() {
    let tables = [Metric::MATE, Metric::ZEROING]
        .map(|metric| Color::ALL.map(|winner| complete_table("KQkr", winner, metric).0));
    let (tables, mut random, mut delayed) = (tables.as_flattened(), Rng::with_seed(2), 0);
    let all = complete(tables);
    while delayed < 3 {
        let start = scatter("KQkr", &mut random);
        let plies = |metric| all.plies(&start, Color::White, metric);
        let (Some(least @ ..=13), Some(zeroing @ (3 | 5))) =
            (plies(Metric::MATE), plies(Metric::ZEROING))
        else {
            continue;
        };
        let at = |clock| game(&start.fen().replace(" 0 1", &format!(" {clock} 90")), "");
        let (last_chance, too_late) = (at(100 - zeroing), at(101 - zeroing));
        assert_eq!(best_verdict(tables, &too_late, 1000), Verdict::CursedWin(Reverse(zeroing)));
        let Verdict::Mate(Reverse(plies)) = best_verdict(tables, &last_chance, 1000) else {
            panic!("{last_chance:?}")
        };
        assert!(!mates(&all, &last_chance, Color::White, plies - 2), "{last_chance:?}");
        if plies > least {
            delayed += 1;
            assert_eq!(best_verdict(tables, &last_chance, 0), Verdict::Win(Reverse(zeroing)));
            // `go mate` finds it by further tables, with no search.
            assert_eq!(solve(tables, &last_chance, 0, Some(99)), Verdict::Mate(Reverse(plies)));
        }
    }
}

#[test]
fn no_mate_leads_through_a_third_repetition() {
    let tables = [complete_table("KRk", Color::White, Metric::MATE).0];
    // Only Kb6 mates in two, until its position has stood twice.
    let (fen, circle) = ("k7/7R/1K6/8/8/8/8/8 b", "Kb8 Kc6 Ka8");
    let verdict = |moves: &str| best_verdict(&tables, &game(fen, moves), 1000);
    let twice = format!("{circle} Kb6 {circle}");
    assert_eq!(verdict(circle), Verdict::Mate(Reverse(3)));
    assert_eq!(verdict(&format!("{circle} Kb6 Kb8")), Verdict::Mate(Reverse(1)));
    let Verdict::Mate(Reverse(plies)) = verdict(&twice) else { panic!("the rook still wins") };
    let mates_in = |plies| mates(&complete(&tables), &game(fen, &twice), Color::White, plies);
    assert_eq!([3, plies - 2, plies].map(mates_in), [false, false, true]);
    // Where the search gives up, the table's line must avoid the repetition.
    let unproved = best_verdict(&tables, &game(fen, &twice), 0);
    assert!(matches!(unproved, Verdict::Mate(Reverse(4..))), "{unproved:?}");
    // The loser takes a repetition that is offered.
    let offer = game("8/8/8/3k4/8/8/8/R3K3 w", "Ra2 Kd4 Ra1 Kd5 Ra2 Kd4 Ra1");
    assert_eq!(best_verdict(&tables, &offer, 1000), Verdict::Draw);
}

#[test]
fn known_wins_and_draws_do_not_depend_on_the_network() {
    let (win, loss, draw, unknown) = (1600..=9999, -9999..=-1600, 0..=0, 200..=200);
    for (fen, expected) in [
        ("8/8/8/3k4/8/8/8/KBN5 w", &win),
        ("8/8/8/3k4/8/8/8/KBN5 b", &loss),
        ("8/8/8/3K4/8/8/8/kbb5 b", &win),
        ("8/8/8/3k4/8/8/8/KNNN4 w", &win),
        ("7k/8/8/8/8/PPPPPPPP/8/RNBQKBNR w", &win),
        ("8/8/8/3k4/8/2r5/8/KQ6 w", &win),
        ("8/8/8/3k4/8/8/8/KNN5 w", &draw),
        ("k7/2Q5/8/8/8/8/8/K7 b", &draw),
        ("4k3/8/8/4K3/4P3/8/8/8 w", &win),
        ("8/4k3/8/4K3/4P3/8/8/8 w", &draw),
        ("8/8/8/4p3/4k3/8/4K3/8 w", &loss),
        ("7k/8/8/7P/7P/8/8/KB6 w", &draw),
        ("kb6/8/8/p7/8/8/8/1K6 b", &unknown),
        ("k1b5/8/8/p7/8/8/8/1K6 b", &draw),
        ("7k/8/8/p6P/8/8/8/KB6 w", &draw),
        ("7k/8/8/6p1/8/7P/8/KB6 w", &unknown),
    ] {
        let score = adjust(&position(fen), 200);
        assert!(expected.contains(&score), "{fen}: {score}");
    }
}

#[test]
fn a_decisive_lead_counts_for_more_as_the_board_empties() {
    let fens = ["4k3/pppp4/8/8/8/8/PPPPP3/R3K3 w", "4k3/pp6/8/8/8/8/PPP5/R3K3 w"];
    let [fuller, emptier] = fens.map(position);
    assert_eq!([adjust(&fuller, 900), adjust(&emptier, 400)], [900, 400]);
    assert!(adjust(&emptier, 900) > 1200);
    assert_eq!(adjust(&emptier, -900), -adjust(&emptier, 900));
}
