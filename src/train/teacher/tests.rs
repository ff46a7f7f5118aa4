use std::io::{BufRead, BufReader, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use bytemuck::cast_slice_mut;

use super::file::TeacherError;
use super::*;
use crate::chess::Position;
use crate::chess::testing::random_game;
use crate::cpu::{Processor, Tier, Work};

impl Teacher {
    /// A teacher that gives every position the same `score`.
    pub fn constant(score: i32) -> Self {
        let mut bytes = blank::stockfish15();
        // An output bucket ends in the bias and the weights of its last layer.
        for bucket in bytes.rchunks_mut(blank::BUCKET_BYTES_15).take(OUTPUT_BUCKETS) {
            bucket[blank::BUCKET_BYTES_15 - 36..][..4].copy_from_slice(&(16 * score).to_le_bytes());
        }
        Self::from_bytes(&bytes).unwrap()
    }

    /// A network of Stockfish 19 in which every number matters, and which favours material.
    pub fn random() -> Self {
        let (mut bytes, mut random) = (blank::stockfish19(), fastrand::Rng::with_seed(1));
        let buckets = bytes.len() - OUTPUT_BUCKETS * blank::BUCKET_BYTES_19;
        for bucket in bytes[buckets..].chunks_mut(blank::BUCKET_BYTES_19) {
            let mut layers = Vec::new();
            for (inputs, outputs, size) in [(WIDTH, 32, 6), (64, 32, 20), (128, 1, 8)] {
                layers.extend((0..outputs).flat_map(|_| random.i32(-2000..2000).to_le_bytes()));
                layers.extend((0..inputs * outputs).map(|_| random.i8(-size..=size) as u8));
            }
            bucket[4..].copy_from_slice(&layers);
        }
        let mut teacher = Self::from_bytes(&bytes).unwrap();
        cast_slice_mut(&mut teacher.biases).fill_with(|| random.i16(0..100));
        let noise: Vec<i16> = (0..100_003).map(|_| random.i16(-20..=20)).collect();
        for part in cast_slice_mut::<_, i16>(&mut teacher.piece_rows).chunks_mut(noise.len()) {
            part.copy_from_slice(&noise[..part.len()]);
        }
        let noise: Vec<i8> = noise.iter().map(|&weight| weight as i8).collect();
        for part in cast_slice_mut::<_, i8>(&mut teacher.relation_rows).chunks_mut(noise.len()) {
            part.copy_from_slice(&noise[..part.len()]);
        }
        teacher.relation_material.as_flattened_mut().fill_with(|| random.i32(-100..100));
        for (row, material) in teacher.piece_material.iter_mut().enumerate() {
            let own = [5000, -5000][row % ROWS_PER_KING / 64 % 2];
            material.fill_with(|| own + random.i32(-100..100));
        }
        teacher
    }
}

struct Score<'a>(&'a Teacher, &'a [Position]);

impl Work for Score<'_> {
    type Output = Vec<i64>;

    fn run<T: Tier>(self, tier: T) -> Vec<i64> {
        Labeller::new(self.0).score(tier, self.1)
    }
}

/// What `program` prints for `commands`.
fn output(program: &mut Command, commands: &str) -> String {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(commands.as_bytes()).and_then(|()| input.rewind()).unwrap();
    String::from_utf8(program.stdin(input).output().unwrap().stdout).unwrap()
}

/// Holds that, on every tier, the teacher is within `tolerance` of Stockfish's `eval`. `read` turns
/// what follows "NNUE evaluation" in a line into the mover's score in internal units.
fn assert_agreement(
    (teacher, stockfish): (&Path, &mut Command),
    tolerance: f64,
    read: impl Fn(&str, &Position) -> Option<f64>,
) {
    let plies = (0..24).step_by(2).flat_map(random_game);
    let positions: Vec<_> =
        plies.map(|ply| ply.0).filter(|position| !position.in_check()).collect();
    // The input stays open, since Stockfish in node drops the commands still waiting at its end.
    let mut stockfish = stockfish.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(stockfish.stdout.take().unwrap()).lines().map(Result::unwrap);
    let ask = |position: &Position| {
        let commands = format!("position fen {}\neval\n", position.fen());
        stockfish.stdin.as_ref().unwrap().write_all(commands.as_bytes()).unwrap();
        lines.find_map(|line| read(line.strip_prefix("NNUE evaluation")?, position)).unwrap()
    };
    let wanted: Vec<_> = positions.iter().map(ask).collect();
    stockfish.wait().unwrap();
    let teacher = Teacher::load(teacher).unwrap();
    for processor in Processor::available() {
        let scores = processor.run(Score(&teacher, &positions));
        for ((position, score), wanted) in positions.iter().zip(scores).zip(&wanted) {
            assert!((score as f64 - wanted).abs() <= tolerance, "{position:?}: {score}, {wanted}");
        }
    }
}

fn first_number(text: &str) -> Option<f64> {
    text.split_whitespace().next()?.parse().ok()
}

#[test]
#[ignore = "needs Stockfish 15.1, which STOCKFISH may name"]
fn scores_agree_with_stockfish_15_on_every_tier() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("teacher.nnue");
    let program = std::env::var_os("STOCKFISH").unwrap_or("/usr/games/stockfish".into());
    let stockfish = &mut Command::new(program);
    output(stockfish, &format!("export_net {}\n", path.display()));
    // It prints hundredths of a pawn, for White.
    assert_agreement((&path, stockfish), 4.0, |line, position| {
        Some(first_number(line)? * [361.0, -361.0][position.side_to_move()])
    });
}

#[test]
#[ignore = "needs ../shared, npm and node"]
fn shared_scores_agree_with_stockfish_19_on_every_tier() {
    let folder = tempfile::tempdir().unwrap();
    let getter = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/tools/get-teacher");
    let printed = output(Command::new(getter).arg(folder.path()), "");
    let path = printed.lines().last().expect("the teacher was fetched");
    let stockfish = &mut Command::new("node");
    stockfish.arg(folder.path().join("stockfish-19-single.js"));
    assert_agreement((Path::new(path), stockfish), 2.0, |line, _| {
        first_number(line).filter(|_| line.contains("internal units"))
    });
}

#[test]
fn a_wrong_file_is_refused_with_its_cause() {
    let cause = |result: Result<Teacher, TeacherError>| result.err().unwrap().to_string();
    let load = |name| Teacher::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join(name));
    assert_eq!(cause(load("absent.nnue")), "there is no such file");
    assert!(cause(load("networks/rokade.nnue")).contains("not a network of Stockfish 15.1 or 19"));
    for mut bytes in [blank::stockfish15(), blank::stockfish19()] {
        for length in [10, 1000, bytes.len() - 1] {
            assert_eq!(cause(Teacher::from_bytes(&bytes[..length])), "it is cut short");
        }
        bytes.push(0);
        assert!(cause(Teacher::from_bytes(&bytes)).contains("its length does not fit"));
    }
}
