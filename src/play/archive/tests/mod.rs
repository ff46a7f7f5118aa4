mod players;
mod resuming;
mod saving;

use std::fs;

use tempfile::TempDir;

use super::*;
use crate::chess::testing::{position, random_game};
use crate::chess::{Color, Position};
use crate::sparring::{Clocks, Ending, Odds, Start, TimeControl};

const SAVED: &str = "[Event \"Casual game\"]\n[White \"Rokade\"]\n[Black \"Bjørn\"]\n[Result \"*\"]\n\
                     [WhiteElo \"800\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O *\n";
const FINISHED: &str = "[Event \"Old\"]\n[Result \"1-0\"]\n\n1. d4 {Å!} d5 (1... f5) 1-0\n\n";

/// A file in a folder of its own.
struct Sample {
    path: PathBuf,
    folder: TempDir,
}

impl Sample {
    fn new(bytes: impl AsRef<[u8]>) -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("games.pgn");
        fs::write(&path, bytes).unwrap();
        Self { path, folder }
    }

    fn open(&self) -> (Archive, Option<CasualGame>) {
        Archive::open(&self.path, &Wanted::default()).unwrap()
    }

    fn resume(&self) -> (Archive, CasualGame) {
        let (archive, game) = self.open();
        (archive, game.unwrap())
    }

    /// Resumes the game, plays `text` and saves.
    fn play(&self, text: &str) {
        let (mut archive, mut game) = self.resume();
        game.play(game.position().parse_move(text).unwrap());
        assert_eq!(archive.save(&game).unwrap(), Saved::InPlace);
    }

    fn text(&self) -> String {
        fs::read_to_string(&self.path).unwrap()
    }
}

fn from_start(moves: &str) -> CasualGame {
    CasualGame::with_moves(Position::start(), moves)
}

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|letter| letter as u8).collect()
}
