//! Positions and games for tests.

use super::{Game, Move, Position};

/// The position with this FEN.
pub fn position(fen: &str) -> Position {
    Position::from_fen(fen).unwrap()
}

/// The game with these moves from this FEN.
pub fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(position(fen));
    for text in moves.split_whitespace() {
        game.play(game.position().parse_move(text).unwrap());
    }
    game
}

/// Each position of a random game with the move played there: double Chess960 for an odd seed.
pub fn random_game(seed: u64) -> Vec<(Position, Move)> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut game = match seed % 2 {
        0 => Game::default(),
        _ => Game::new(Position::chess960(random.u32(..960), random.u32(..960))),
    };
    let mut plies = Vec::new();
    while game.outcome().is_none() && plies.len() < 200 {
        let moves = game.position().legal_moves();
        // A random choice would seldom castle or take en passant, so favour those moves.
        let rare = moves.iter().find(|mv| mv.is_castling() || mv.is_en_passant());
        let mv = *rare.filter(|_| random.bool()).unwrap_or(&moves[random.usize(..moves.len())]);
        plies.push((*game.position(), mv));
        game.play(mv);
    }
    plies
}

/// A rated game between two people.
pub struct PeoplesGame {
    pub ratings: [usize; 2],
    pub is_blitz: bool,
    pub moves: Vec<Move>,
}

/// The games of ../shared that nothing has learnt from. It needs xz.
pub fn peoples_games() -> Vec<PeoplesGame> {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/humans/test.txt.xz");
    let text = std::process::Command::new("xzcat").arg(file).output().unwrap().stdout;
    let read = |row: &str| {
        let words = Vec::from_iter(row.split(' '));
        let [white, black, base, increment] = [0, 1, 2, 3].map(|at| words[at].parse().unwrap());
        let moves = words[5..].iter().scan(Position::start(), |position, word| {
            let mv = position.parse_move(word).unwrap();
            *position = position.play(mv);
            Some(mv)
        });
        let is_blitz = base + 40 * increment < 480;
        PeoplesGame { ratings: [white, black], is_blitz, moves: moves.collect() }
    };
    String::from_utf8(text).unwrap().lines().map(read).collect()
}
