//! A run's files in the output folder.
//!
//! A run first claims a number by creating `run-N.txt`, which notes its command. Its shards carry
//! that number, so no run replaces another's, and each gets its name only once it is whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use fastrand::Rng;

use super::DataError;
use crate::train::fit::Record;

/// Collects records from all threads, and writes them out shuffled.
pub struct Output {
    folder: PathBuf,
    run: u32,
    seed: u64,
    wanted: u64,
    shard_records: u64,
    state: Mutex<State>,
}

struct State {
    /// The training records of all shards so far.
    kept: u64,
    open: Shard,
}

#[derive(Default)]
struct Shard {
    number: u32,
    train: Vec<Record>,
    held_out: Vec<Record>,
}

impl Shard {
    /// Takes the records, and leaves the next shard in their place.
    fn take(&mut self) -> Self {
        std::mem::replace(self, Self { number: self.number + 1, ..Self::default() })
    }
}

impl Output {
    /// Starts a run of `wanted` training records in `folder`, which is created if need be.
    pub fn new(
        folder: &Path,
        wanted: u64,
        shard_records: u64,
        seed: u64,
    ) -> Result<Self, DataError> {
        let run = claim(folder, seed).map_err(|cause| DataError::file(folder, cause))?;
        let state = Mutex::new(State { kept: 0, open: Shard::default() });
        Ok(Self { folder: folder.to_owned(), run, seed, wanted, shard_records, state })
    }

    /// A number that no other run in the folder has.
    pub fn run(&self) -> u32 {
        self.run
    }

    /// Whether the run needs more training records.
    pub fn wants_more(&self) -> bool {
        self.kept() < self.wanted
    }

    /// How many training records the run has made.
    pub fn kept(&self) -> u64 {
        self.lock().kept
    }

    /// Keeps a round's records for measuring the loss.
    pub fn hold_out(&self, records: &[Record]) {
        self.lock().open.held_out.extend(records);
    }

    /// Keeps as many of a round's records as are still wanted. Names the shard if they filled one.
    pub fn add(&self, records: &[Record]) -> Result<Option<PathBuf>, DataError> {
        let mut state = self.lock();
        let kept = (self.wanted - state.kept).min(records.len() as u64);
        state.kept += kept;
        state.open.train.extend(&records[..kept as usize]);
        if (state.open.train.len() as u64) < self.shard_records {
            return Ok(None);
        }
        let full = state.open.take();
        // The other threads play on meanwhile.
        drop(state);
        self.write(full)
    }

    /// Writes what is left, and names the shard if there was one.
    pub fn close(&self) -> Result<Option<PathBuf>, DataError> {
        self.write(self.lock().open.take())
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no thread panics while it holds the records")
    }

    fn write(&self, mut shard: Shard) -> Result<Option<PathBuf>, DataError> {
        let mut written = None;
        for (prefix, records) in [("held-out", &mut shard.held_out), ("train", &mut shard.train)] {
            if !records.is_empty() {
                Rng::with_seed(self.seed ^ u64::from(shard.number)).shuffle(records);
                let path =
                    self.folder.join(format!("{prefix}-{:03}-{:04}.bin", self.run, shard.number));
                crate::io::replace(&path, &[records.as_flattened()])
                    .map_err(|cause| DataError::file(&path, cause))?;
                written = Some(path);
            }
        }
        Ok(written)
    }
}

/// Takes the lowest number that no file in `folder` carries.
fn claim(folder: &Path, seed: u64) -> io::Result<u32> {
    if folder.is_file() {
        return Err(io::ErrorKind::NotADirectory.into());
    }
    fs::create_dir_all(folder)?;
    let mut taken = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name();
        taken.extend(name.to_string_lossy().split('-').find_map(|word| word.parse::<u32>().ok()));
    }
    let command: Vec<_> = std::env::args_os().map(|word| word.display().to_string()).collect();
    for run in (1..=u32::MAX).filter(|run| !taken.contains(run)) {
        match File::create_new(folder.join(format!("run-{run:03}.txt"))) {
            Ok(mut note) => {
                return writeln!(note, "{}\nseed {seed}", command.join(" ")).map(|()| run);
            }
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error),
        }
    }
    Err(io::ErrorKind::StorageFull.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
        let mut names: Vec<_> = entries.map(|name| name.into_string().unwrap()).collect();
        names.sort();
        names
    }

    #[test]
    fn shards_are_shuffled_and_hold_just_what_was_wanted() {
        let folder = tempfile::tempdir().unwrap();
        let output = Output::new(folder.path(), 70, 50, 1).unwrap();
        let game: Vec<Record> = (0..60).map(|number| [number; 32]).collect();
        output.hold_out(&game[..3]);
        let first = fs::read(output.add(&game).unwrap().unwrap()).unwrap();
        assert_eq!(output.add(&game).unwrap(), None);
        assert!(!output.wants_more());
        assert_eq!(fs::read(output.close().unwrap().unwrap()).unwrap().len(), 10 * 32);
        let mut records = first.as_chunks().0.to_vec();
        assert_ne!(records, game);
        records.sort();
        assert_eq!(records, game);
        let expected =
            ["held-out-001-0000.bin", "run-001.txt", "train-001-0000.bin", "train-001-0001.bin"];
        assert_eq!(names(folder.path()), expected);
    }

    #[test]
    fn no_run_takes_the_number_of_another() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("train-001-0007.bin"), "kept").unwrap();
        let run = || Output::new(folder.path(), 1, 1, 1).unwrap().run();
        assert_eq!([run(), run()], [2, 3]);
    }
}
