//! Prints the best move in a position: `cargo run --release --example best_move -- "FEN"`.

use std::error::Error;

use rokade::chess::Game;
use rokade::engine::{Engine, Limits};

fn main() -> Result<(), Box<dyn Error>> {
    let game = match std::env::args().nth(1) {
        Some(fen) => fen.parse().map_err(|error| format!("the FEN is refused: {error}"))?,
        None => Game::default(),
    };
    let mut limits = Limits::default();
    limits.depth = Some(12);
    let line = Engine::new()?.best_line(&game, &limits).ok_or("there is no legal move")?;

    let position = game.position();
    println!("best move: {}", position.san(line.moves[0]));
    match line.score.mate_in_moves() {
        Some(moves) => println!("mate in {moves}"),
        None => println!("centipawns: {}", line.score.centipawns(position)),
    }
    println!("win, draw and loss in thousandths: {}", line.score.wdl(position));
    Ok(())
}
