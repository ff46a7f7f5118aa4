//! The move generator against published counts.

use std::fs;

use rayon::prelude::*;
use rokade::chess::{Position, perft};

fn check(file: &str) {
    let text = fs::read_to_string(format!("../shared/perft/{file}")).unwrap();
    assert!(text.lines().count() > 500);
    text.par_lines().for_each(|line| {
        let position = Position::from_fen(line).unwrap();
        for depth in 1..=4 {
            let (_, rest) = line.split_once(&format!(";D{depth} ")).unwrap();
            let expected: u64 = rest.split([' ', ';']).next().unwrap().parse().unwrap();
            assert_eq!(perft(&position, depth), expected, "depth {depth} of {line}");
        }
    });
}

#[test]
#[ignore = "reads ../shared"]
fn shared_standard_chess_is_exact_to_depth_4() {
    check("standard.epd");
}

#[test]
#[ignore = "reads ../shared"]
fn shared_chess960_is_exact_to_depth_4() {
    check("chess960.epd");
}
