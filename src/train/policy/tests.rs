use std::collections::BTreeMap;
use std::fs;

use tempfile::TempDir;

use super::games::{read_file, read_lines, read_pgn};
use super::*;
use crate::levels::policy::Mover;

const LINE: &str = "1210 1800 180 2 1-0 e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1\n";
const PGN: &str = "[WhiteElo \"1210\"]\r\n[BlackElo \"1800\"]\r\n[TimeControl \"180+2\"]\r\n\r\n\
                   1. e4 { [%clk 0:03:00] } e5 2. Nf3 (2. f4) Nc6 3. Bc4 Bc5 4. O-O 1-0\r\n";

#[test]
fn every_format_gives_the_same_game() {
    let expected = read_lines(LINE.as_bytes()).unwrap();
    let game = expected[0].as_ref().unwrap();
    assert_eq!((game.movers[1], game.moves.len()), (Mover { rating: 1800, is_blitz: true }, 7));
    let (folder, mut xz) = (TempDir::new().unwrap(), Vec::new());
    lzma_rs::xz_compress(&mut LINE.as_bytes(), &mut xz).unwrap();
    let zst = zstd::encode_all(PGN.as_bytes(), 1).unwrap();
    for (name, bytes) in [("a.PGN", PGN.as_bytes()), ("a.pgn.zst", &zst), ("a.txt.xz", &xz)] {
        let path = folder.path().join(name);
        fs::write(&path, bytes).unwrap();
        assert_eq!(read_file(&path).unwrap(), expected, "{name}");
    }
}

#[test]
fn a_bad_game_is_named_and_the_others_are_kept() {
    let lines = read_lines(format!("\n1500 1500 600 0 * e2e5\n{LINE}{PGN}").as_bytes()).unwrap();
    assert!(lines[0].as_ref().unwrap_err().starts_with("line 2: ") && lines[1].is_ok());
    assert!(lines[2].as_ref().unwrap_err().contains("must end in .pgn"));
    let games = read_pgn(format!("[WhiteElo \"?\"]\n\n1. e4 *\n\n{PGN}").as_bytes()).unwrap();
    assert_eq!(games[0], Err("line 1: the game has no rating in a tag WhiteElo".into()));
    assert!(games[1].is_ok());
}

#[test]
fn a_label_weighs_legal_moves_and_shares_the_target_with_the_move_played() {
    let read = |moves| read_lines(format!("900 900 600 0 * {moves}").as_bytes()).unwrap().remove(0);
    let game = read("e2e4/e2e4:10,d2d4:30 e7e5").unwrap();
    let legal = game.start.legal_moves();
    let wanted = |label| {
        let all = legal.iter().map(Move::to_string).zip(target(&legal, game.moves[0], label, 0.5));
        BTreeMap::from_iter(all.filter(|entry| entry.1 > 0.0))
    };
    assert_eq!(wanted(&game.labels[0]), [("e2e4".into(), 0.625), ("d2d4".into(), 0.375)].into());
    assert_eq!(wanted(&game.labels[1]), [("e2e4".into(), 1.0)].into());
    for bad in ["e2e4/e2e5:10", "e2e4/e2e4", "e2e4/e2e4:0", "e2e4/e2e4:256", "e2e4/e2e4:1,"] {
        assert!(read(bad).unwrap_err().starts_with("line 1: the label "), "{bad}");
    }
}

/// Trains on a hundred copies of `lines`, and returns the network with the run's options.
fn trained(folder: &TempDir, lines: &str) -> (Policy, Options) {
    let [games, out] = ["games.txt", "policy.bin"].map(|name| folder.path().join(name));
    fs::write(&games, lines.repeat(100)).unwrap();
    let epochs = NonZero::new(3).unwrap();
    // Every step here moves the same rows, so the usual rate would overshoot.
    let options = Options { games: vec![games], out, epochs, learning_rate: 0.02, seed: 1 };
    run(&options).unwrap();
    (Policy::from_bytes(&fs::read(&options.out).unwrap()).unwrap(), options)
}

#[test]
fn a_move_that_only_the_teacher_plays_is_learnt_too() {
    let (policy, _) = trained(&TempDir::new().unwrap(), "900 900 600 0 * a2a4/h2h3:255\n");
    let mut chances = policy.chances(&Game::default(), Mover { rating: 900, is_blitz: false });
    chances.sort_by(|left, right| right.1.total_cmp(&left.1));
    assert_eq!([0, 1].map(|place| chances[place].0.to_string()), ["a2a4", "h2h3"]);
    assert!(chances[1].1 > 0.15);
}

#[test]
fn the_written_network_has_learnt_what_each_rating_plays() {
    let folder = TempDir::new().unwrap();
    let (policy, options) = trained(&folder, "900 900 600 0 * a2a4\n2200 2200 600 0 * g1f3\n");
    for (rating, usual) in [(900, "a2a4"), (2200, "g1f3")] {
        let chances = policy.chances(&Game::default(), Mover { rating, is_blitz: false });
        assert!(chances.iter().any(|(mv, chance)| mv.to_string() == usual && *chance > 0.8));
    }
    let onto_games = Options { out: options.games[0].clone(), ..options };
    assert!(run(&onto_games).unwrap_err().to_string().contains("cannot be the output"));
}
