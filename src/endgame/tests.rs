use fastrand::Rng;

use super::{MateTable, adjust, kpk};
use crate::chess::testing::position;
use crate::chess::{Color, Piece, Position, Square};

fn complete_table(position: &Position) -> MateTable {
    let mut table = MateTable::new(position).unwrap();
    while table.extend() {}
    table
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
    for (men, stronger) in [
        ("KRk", Color::White),
        ("KBNk", Color::White),
        ("Kkbb", Color::Black),
        ("KRkq", Color::Black),
        ("KRkn", Color::White),
    ] {
        let (table, mut mates) = (complete_table(&scatter(men, &mut random)), 0);
        for position in (0..3000).map(|_| scatter(men, &mut random)) {
            let moves = position.legal_moves();
            let after = moves.iter().map(|&mv| position.play(mv));
            let after = after.map(|next| table.plies_to_mate(&next).map(|plies| plies + 1));
            let expected = if position.side_to_move() == stronger {
                after.flatten().min()
            } else if moves.is_empty() {
                position.in_check().then_some(0)
            } else {
                after.reduce(|one, other| Some(one?.max(other?))).flatten()
            };
            assert_eq!(table.plies_to_mate(&position), expected, "{position:?}");
            mates += usize::from(expected.is_some());
        }
        assert!(mates > 500, "{men}");
    }
}

#[test]
fn the_longest_mates_are_the_published_ones() {
    for (men, longest) in [("KQk", 10), ("KRk", 16), ("KBNk", 33), ("KQkr", 35)] {
        let mut table = MateTable::new(&scatter(men, &mut Rng::with_seed(1))).unwrap();
        // The first round finds the mates themselves, and the last one finds no win.
        let rounds = std::iter::from_fn(|| table.extend().then_some(())).count();
        assert_eq!(rounds - 1, longest, "{men}");
    }
}

#[test]
fn a_line_ends_in_mate_after_as_many_plies_as_the_table_says() {
    let start = position("8/8/8/3k4/8/2r5/8/KQ6 w");
    let table = complete_table(&start);
    assert_eq!(Some(table.line(start).count()), table.plies_to_mate(&start));
    assert!(table.line(start).last().unwrap().1.is_checkmate());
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
