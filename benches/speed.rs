//! Move generation, make-move and search, over the positions of `rokade bench`.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use rokade::chess::{Game, Position, perft};
use rokade::engine::{Engine, Limits, Signals};

const PERFT_DEPTH: u32 = 3;
const SEARCH_NODES: u64 = 20_000;

fn games() -> impl Iterator<Item = Game> {
    include_str!("../src/engine/bench.fens").lines().map(|fen| fen.parse().expect("it is valid"))
}

fn rules(criterion: &mut Criterion) {
    let positions: Vec<Position> = games().map(|game| *game.position()).collect();
    let moves: Vec<_> = positions
        .iter()
        .flat_map(|position| position.legal_moves().into_iter().map(move |mv| (position, mv)))
        .collect();
    let leaves = || positions.iter().map(|position| perft(black_box(position), PERFT_DEPTH)).sum();

    let mut group = criterion.benchmark_group("rules");
    group.throughput(Throughput::Elements(moves.len() as u64));
    group.bench_function("move generation", |bencher| {
        bencher.iter(|| {
            positions.iter().for_each(|position| _ = black_box(&black_box(position).legal_moves()))
        });
    });
    group.bench_function("make-move", |bencher| {
        bencher.iter(|| {
            moves.iter().for_each(|&(position, mv)| _ = black_box(black_box(position).play(mv)))
        });
    });
    group.throughput(Throughput::Elements(leaves()));
    group.bench_function("perft", |bencher| bencher.iter(leaves));
}

fn search(criterion: &mut Criterion) {
    let mut engine = Engine::new().expect("there is memory for an engine");
    let games: Vec<_> = games().collect();
    let mut limits = Limits::default();
    limits.nodes = Some(SEARCH_NODES);
    let mut nodes = || {
        engine.new_game();
        let search = |game| {
            let signals = Signals::new(&limits);
            engine.search(game, &limits, &signals, |_| {});
            signals.nodes()
        };
        games.iter().map(search).sum::<u64>()
    };

    let mut group = criterion.benchmark_group("search");
    group.sample_size(10).throughput(Throughput::Elements(nodes()));
    group.bench_function("nodes", |bencher| bencher.iter(&mut nodes));
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    rules(&mut criterion);
    search(&mut criterion);
    criterion.final_summary();
}
