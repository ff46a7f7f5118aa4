//! The positions of `rokade bench`. Their node count identifies a version of the search, and their
//! speed measures the machine.

use crate::chess::{Game, Position};
use crate::cpu::Processor;

/// The depth at which the whole set takes a few seconds.
pub const DEPTH: u32 = 15;

/// Openings, middle games, endings, and two of Chess960.
const POSITIONS: [&str; 30] = [
    "rnbqkbnr/pp3ppp/8/2P1p3/2Pp4/4P3/PP3PPP/RNBQKBNR w KQkq - 0 5",
    "rnbqk2r/ppbp1ppp/4pn2/2pP4/4P3/2NB1N2/PPP2PPP/R1BQK2R b KQkq - 6 6",
    "rnb1k2r/1pq1bppp/p3pn2/2pp4/3P4/4PN2/PPPNBPPP/R1BQ1RK1 w kq - 4 8",
    "r1b1k2r/pp3ppp/1qn1p3/2bp4/4n3/2B1PN1P/PPPN1PP1/R2QKB1R b KQkq - 3 9",
    "r1b1r1k1/1p3ppp/n3pq2/p1bp4/2P5/P1N1PN2/1P3PPP/R2QKB1R w KQ - 1 11",
    "r2q1rk1/pp3pb1/4bnpp/4p3/3n4/P1NP1NP1/1P1BPPBP/R2Q1RK1 b - - 2 12",
    "r3k2r/pq2bppp/1p2pn2/2pPN3/3P4/1PN1P2P/PB3PP1/R2Q1bK1 w kq - 0 14",
    "r4rk1/1ppqn1b1/2np2pp/4p3/p1P2PbP/P2P1NP1/1P1BNPB1/1R1QR1K1 b - - 4 15",
    "r3k2r/1pqn1p2/p1pb2p1/3p1p1p/PP1P2n1/B2BPN1P/2P1QPP1/R4RK1 w kq - 0 17",
    "2rq1rk1/pp3pbp/2npp1p1/n1p2P2/P3P3/2PP2PP/1PQNbRB1/R1B1N1K1 b - - 2 18",
    "r4k1r/pB3ppp/3p1q2/4B3/1P6/8/P3bPPP/R4RK1 w - - 0 20",
    "2b1r3/1p3pkp/2pb1np1/B1n1p3/4P3/3B3P/N1PN1PP1/R5K1 b - - 7 21",
    "r3k2r/1pp1b1p1/8/P3p3/1p1qNP1p/8/1P1QpNP1/R1B3K1 w - - 0 23",
    "1r4k1/p1Q2pb1/B2nqnp1/1p1p3p/3Pp3/P3P1PP/NP3P2/2B1K2R b K - 1 25",
    "6r1/3rnp1k/3p2qp/1p1P1p2/4pP2/1R2N2P/PP4P1/3QR1K1 w - - 0 28",
    "3r1Bk1/p2r1p2/2q4p/1p2P2p/2p2P2/6P1/PP2Q3/2RR2K1 b - - 0 30",
    "1r3b2/8/6kp/p5pN/N1PnPpP1/8/P2P2KP/5R2 w - - 0 33",
    "3b4/1p4p1/7p/1k3p2/1P1N1P2/P5P1/7P/5K2 b - - 1 35",
    "2b1r3/r2n1k1q/p1p1p1pp/PpPpPp2/1P1P1P2/3R2N1/2Q1B2K/4B3 w - - 4 38",
    "8/5pk1/4p3/3pP2Q/3q3P/1p5K/rP3P2/6R1 b - - 1 41",
    "6k1/4pp2/2R3p1/7p/3N4/4P2P/r4KP1/8 w - - 6 45",
    "8/p2q4/kpp5/8/2P5/1PQ5/PK6/8 b - - 10 48",
    "8/6bB/1p1k4/5p1P/3n1Pp1/p5P1/6K1/2N5 w - - 2 52",
    "8/p7/6k1/8/2P4K/P5R1/8/6q1 b - - 1 55",
    "6k1/6p1/1r6/3R1B1P/8/3K4/8/8 w - - 19 60",
    "8/8/1p6/2k4n/7N/8/2K5/8 b - - 1 64",
    "8/5p2/4k1p1/p2p3p/P2K1P1P/2P3P1/8/8 w - - 0 42",
    "8/4R3/k6r/P7/1K6/8/8/8 b - - 14 73",
    "1brk3q/p1pppp1p/1p3nn1/8/1P6/4NN2/P1PPPP1P/1BRK3Q w Cc - 0 7",
    "rq1nkbbr/1pp1n1p1/p4p1p/4p2P/8/2PBNP2/PP1PN1P1/RQ2K1BR b HAha - 1 9",
];

/// The positions to search.
pub fn games() -> impl Iterator<Item = Game> {
    POSITIONS
        .iter()
        .map(|fen| Game::new(Position::from_fen(fen).expect("the bench's FENs are valid")))
}

/// The name of the processor tier in use.
pub fn tier() -> &'static str {
    Processor::best().name()
}
