//! Finds the data files and draws well-mixed batches of records from them.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::FitError;
use super::sample::{RECORD_BYTES, Record, is_position};

/// How many neighbouring records are read at once.
const RUN: u64 = 128;
/// At how many places a new file is checked, besides its start.
const PROBES: u64 = 8;

/// One data file. It is opened for each read, since systems limit the number of open files.
struct Shard {
    path: PathBuf,
    records: u64,
}

impl Shard {
    /// Accepts a file, unless it is cut or holds something else than positions.
    fn check(path: &Path) -> io::Result<Self> {
        let bytes = fs::metadata(path)?.len();
        if bytes == 0 {
            return Err(io::Error::other("it is empty"));
        }
        if !bytes.is_multiple_of(RECORD_BYTES as u64) {
            return Err(io::Error::other(format!(
                "it is cut or foreign: {bytes} bytes are no whole number of {RECORD_BYTES}-byte records"
            )));
        }
        let shard = Self { path: path.into(), records: bytes / RECORD_BYTES as u64 };
        let mut records = Vec::new();
        for probe in 0..=PROBES {
            shard.read((shard.runs() - 1) * probe / PROBES, &mut records)?;
        }
        Ok(shard)
    }

    fn runs(&self) -> u64 {
        self.records.div_ceil(RUN)
    }

    /// Appends one run to `records`, or nothing if any of it is not a position.
    fn read(&self, run: u64, records: &mut Vec<Record>) -> io::Result<()> {
        let first = run * RUN;
        let mut buffer = [[0; RECORD_BYTES]; RUN as usize];
        let buffer = &mut buffer[..RUN.min(self.records - first) as usize];
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(first * RECORD_BYTES as u64))?;
        file.read_exact(buffer.as_flattened_mut())?;
        if let Some(offset) = buffer.iter().position(|record| !is_position(record)) {
            let number = first + offset as u64 + 1;
            return Err(io::Error::other(format!("record {number} is no bulletformat position")));
        }
        records.extend_from_slice(buffer);
        Ok(())
    }
}

/// A growing set of data files, read in an order that each epoch shuffles anew.
pub struct Shards {
    places: Vec<PathBuf>,
    prefix: &'static str,
    seed: u64,
    usable: BTreeMap<PathBuf, Shard>,
    /// Files with the size at which they were refused: one that grows gets another chance.
    refused: HashSet<(PathBuf, u64)>,
    /// Every run, as its shard's rank and its place there, in the order of `epoch`.
    order: Vec<(u32, u32)>,
    epoch: Option<u64>,
    complaints: Vec<String>,
}

impl Shards {
    /// The files among `places`, and those named `PREFIX*.bin` in the folders among them.
    pub fn open(places: Vec<PathBuf>, prefix: &'static str, seed: u64) -> Result<Self, FitError> {
        if let Some(missing) = places.iter().find(|place| !place.exists()) {
            return Err(FitError::Missing(missing.clone()));
        }
        let (usable, refused, order, complaints) = Default::default();
        let mut shards =
            Self { places, prefix, seed, usable, refused, order, epoch: None, complaints };
        shards.look_for_files();
        Ok(shards)
    }

    /// Takes in the files that have appeared or changed size since the last look.
    pub fn look_for_files(&mut self) {
        for path in self.paths() {
            let bytes = size(&path);
            let known = self.usable.get(&path).map(|shard| shard.records * RECORD_BYTES as u64);
            if known == Some(bytes) || self.refused.contains(&(path.clone(), bytes)) {
                continue;
            }
            match Shard::check(&path) {
                Ok(shard) => {
                    self.usable.insert(path, shard);
                    self.epoch = None;
                }
                Err(cause) => self.refuse(path, &cause),
            }
        }
    }

    /// How many records the usable files hold.
    pub fn records(&self) -> u64 {
        self.usable.values().map(|shard| shard.records).sum()
    }

    /// How many batches of `size` it takes to read every record once.
    pub fn batches_in_epoch(&self, size: usize) -> u64 {
        self.runs().div_ceil((size as u64).div_ceil(RUN))
    }

    /// Hands over a line for each file refused since the last call.
    pub fn take_complaints(&mut self) -> Vec<String> {
        std::mem::take(&mut self.complaints)
    }

    /// The records of batch `number`: about `size` of them, and none only if no file is left.
    pub fn draw(&mut self, number: u64, size: usize) -> Vec<Record> {
        let mut records = Vec::with_capacity(size);
        while records.is_empty() && !self.usable.is_empty() {
            if let Err((path, cause)) = self.read_batch(number, size, &mut records) {
                self.refuse(path, &cause);
                records.clear();
            }
        }
        records
    }

    fn read_batch(
        &mut self,
        number: u64,
        size: usize,
        records: &mut Vec<Record>,
    ) -> Result<(), (PathBuf, io::Error)> {
        let batches = self.batches_in_epoch(size);
        self.shuffle(number / batches);
        let shards: Vec<_> = self.usable.values().collect();
        let bound = |batch: u64| (self.order.len() as u64 * batch / batches) as usize;
        for &(rank, run) in &self.order[bound(number % batches)..bound(number % batches + 1)] {
            let shard = shards[rank as usize];
            shard.read(run.into(), records).map_err(|cause| (shard.path.clone(), cause))?;
        }
        Ok(())
    }

    fn runs(&self) -> u64 {
        self.usable.values().map(Shard::runs).sum()
    }

    fn shuffle(&mut self, epoch: u64) {
        if self.epoch.replace(epoch) == Some(epoch) {
            return;
        }
        self.order.clear();
        for (rank, shard) in self.usable.values().enumerate() {
            self.order.extend((0..shard.runs()).map(|run| (rank as u32, run as u32)));
        }
        fastrand::Rng::with_seed(self.seed ^ epoch.rotate_left(32)).shuffle(&mut self.order);
    }

    fn refuse(&mut self, path: PathBuf, cause: &io::Error) {
        self.complaints.push(format!("leaving out {}: {cause}", path.display()));
        if self.usable.remove(&path).is_some() {
            self.epoch = None;
        }
        let bytes = size(&path);
        self.refused.insert((path, bytes));
    }

    fn paths(&self) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for place in &self.places {
            let Ok(entries) = fs::read_dir(place) else {
                paths.push(place.clone());
                continue;
            };
            let wanted = |name: &str| name.starts_with(self.prefix) && name.ends_with(".bin");
            let entries =
                entries.flatten().filter(|entry| wanted(&entry.file_name().to_string_lossy()));
            paths.extend(entries.map(|entry| entry.path()));
        }
        paths
    }
}

fn size(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |metadata| metadata.len())
}
