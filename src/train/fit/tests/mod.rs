//! Tests of `fit`, on positions from random games that are labelled by material.

mod files;
mod learning;
mod stored;

use bulletformat::{BulletFormat, ChessBoard};
use clap::Parser;

use super::Options;
use super::sample::Record;
use crate::chess::Position;
use crate::chess::testing::random_game;

/// The positions of some random games, a few from each.
fn positions(seeds: std::ops::Range<u64>) -> Vec<Position> {
    seeds
        .flat_map(|seed| random_game(seed).into_iter().step_by(5))
        .map(|(position, _)| position)
        .collect()
}

fn record(position: &Position) -> Record {
    let mut board: ChessBoard = format!("{} | 0 | 0.5", position.fen()).parse().unwrap();
    let value = |piece: u8| {
        [80, 240, 250, 400, 700, 0][usize::from(piece % 8)] * if piece < 8 { 1 } else { -1 }
    };
    board.score = board.into_iter().map(|(piece, _)| value(piece)).sum();
    ChessBoard::as_bytes_slice(&[board]).try_into().unwrap()
}

fn records(seeds: std::ops::Range<u64>) -> Vec<Record> {
    positions(seeds).iter().map(record).collect()
}

fn parse<'a>(words: impl IntoIterator<Item = &'a str>) -> Result<Options, clap::Error> {
    #[derive(Parser)]
    struct Line {
        #[command(flatten)]
        options: Options,
    }
    Line::try_parse_from(["fit"].into_iter().chain(words)).map(|line| line.options)
}

#[test]
fn counts_take_suffixes_and_nonsense_is_refused() {
    let positions = |text| {
        parse(["data", "-o", "out", "--positions", text]).map(|options| options.plan.positions)
    };
    for (text, count) in
        [("1200", 1200), ("20M", 20_000_000), (" 1.5g", 1_500_000_000), ("2e3", 2000)]
    {
        assert_eq!(positions(text).unwrap(), Some(count));
    }
    for text in ["0", "", "M", "many", "inf", "NaN"] {
        assert!(positions(text).is_err(), "{text}");
    }
    for option in
        ["--width=100", "--batch=40000", "--threads=0", "--result-weight=2", "--king-buckets=32"]
    {
        assert!(parse(["data", "-o", "out", "--minutes=1", option]).is_err(), "{option}");
    }
}

#[test]
fn the_rate_warms_up_and_falls_to_a_hundredth() {
    let options = parse(["data", "-o", "out", "--minutes=1", "--learning-rate=1"]).unwrap();
    for (steps, progress, rate) in
        [(0, 0.0, 0.005), (199, 0.0, 1.0), (5000, 0.5, 0.505), (9999, 1.0, 0.01)]
    {
        assert!((options.plan.rates(steps, progress).all - rate).abs() < 1e-6, "{steps}");
    }
}
