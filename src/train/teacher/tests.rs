use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;

use super::file::TeacherError;
use super::*;
use crate::chess::testing::random_game;
use crate::cpu::{Processor, Work};

impl Teacher {
    /// A teacher that gives every position the same `score`.
    pub fn constant(score: i32) -> Self {
        let head = |_| Head {
            first: SparseLayer::new(&[0; 16 * WIDTH], [0; 16]),
            second_weights: [[Block::ZERO; 2]; _],
            second_biases: [Block::ZERO; 2],
            output_weights: [0; _],
            output_bias: 16 * score,
        };
        Self {
            biases: [Block::ZERO; _],
            rows: HugeSlice::new(ROWS * ROW_BLOCKS).unwrap(),
            material: HugeSlice::new(ROWS).unwrap(),
            heads: (0..HEADS).map(head).collect(),
        }
    }
}

struct Label<'a>(&'a Teacher, &'a [Position]);

impl Work for Label<'_> {
    type Output = Vec<i32>;

    fn run<T: Tier>(self, tier: T) -> Vec<i32> {
        let mut labeller = Labeller::new(self.0);
        self.1.iter().map(|position| labeller.label(tier, position)).collect()
    }
}

/// What Stockfish prints for `commands`. `STOCKFISH` may name the program.
fn stockfish(commands: &str) -> String {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(commands.as_bytes()).and_then(|()| input.rewind()).unwrap();
    let program = std::env::var_os("STOCKFISH").unwrap_or("/usr/games/stockfish".into());
    String::from_utf8(Command::new(program).stdin(input).output().unwrap().stdout).unwrap()
}

#[test]
#[ignore = "needs Stockfish 15.1"]
fn labels_agree_with_stockfish_on_every_tier() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("teacher.nnue");
    let plies = (0..24).step_by(2).flat_map(random_game);
    let positions: Vec<_> =
        plies.map(|ply| ply.0).filter(|position| !position.in_check()).collect();
    let mut commands = format!("export_net {}\n", path.display());
    commands.extend(
        positions.iter().map(|position| format!("position fen {}\neval\n", position.fen())),
    );
    let pawns: Vec<f64> = stockfish(&commands)
        .lines()
        .filter_map(|line| {
            line.strip_prefix("NNUE evaluation")?.split_whitespace().next()?.parse().ok()
        })
        .collect();
    assert_eq!(pawns.len(), positions.len());
    let teacher = Teacher::load(&path).unwrap();
    for processor in Processor::available() {
        let labels = processor.run(Label(&teacher, &positions));
        for ((position, label), pawns) in positions.iter().zip(labels).zip(&pawns) {
            let for_white = f64::from([label, -label][position.side_to_move()]) / 256.0;
            assert!((for_white - pawns).abs() < 0.015, "{position:?}: {for_white}, not {pawns}");
        }
    }
}

#[test]
fn a_wrong_file_is_refused_with_its_cause() {
    let cause = |result: Result<Teacher, TeacherError>| result.err().unwrap().to_string();
    let load = |name| Teacher::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join(name));
    assert_eq!(cause(load("absent.nnue")), "there is no such file");
    assert!(cause(load("networks/rokade.nnue")).contains("not a network of Stockfish 15.1"));
    let mut bytes = file::SIGNATURE.map(u32::to_le_bytes).concat();
    bytes.resize(1000, 0);
    assert_eq!(cause(Teacher::from_bytes(&bytes)), "it is cut short");
    bytes.resize(48_000_000, 0);
    assert!(cause(Teacher::from_bytes(&bytes)).contains("its length does not fit"));
}
