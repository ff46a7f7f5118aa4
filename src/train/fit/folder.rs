//! A run's output folder: where it starts from, and what it leaves.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::checkpoint::{self, History};
use super::model::Model;
use super::reshape::reshape;
use super::{FitError, Plan, curve};
use crate::io::replace;
use crate::nnue::Weights;

/// The checkpoint's name in the folder.
pub const CHECKPOINT: &str = "checkpoint.bin";
/// The network's name in the folder.
pub const NETWORK: &str = "network.nnue";
const CURVE: &str = "loss.svg";

/// An output folder that no other run is using.
pub struct Folder {
    path: PathBuf,
    _lock: File,
}

impl Folder {
    /// Makes the folder if need be, and claims it until the process ends.
    pub fn claim(path: &Path) -> Result<Self, FitError> {
        let lock = fs::create_dir_all(path).and_then(|()| File::create(path.join("lock")));
        let lock = lock.map_err(|cause| FitError::Write(path.into(), cause))?;
        // Where the file system has no locks, the run goes on without one.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(FitError::Busy(path.into()));
        }
        Ok(Self { path: path.into(), _lock: lock })
    }

    /// The run in the folder, or else a new one.
    pub fn start(&self, plan: &Plan) -> Result<(Model, History), FitError> {
        let path = self.path.join(CHECKPOINT);
        if path.exists() {
            let (model, history) = checkpoint::load(&path)
                .map_err(|cause| FitError::Checkpoint(path.clone(), cause))?;
            if plan.shape(Some(model.shape))? != model.shape {
                return Err(FitError::Shape(path, model.shape));
            }
            return Ok((model, history));
        }
        let model = if let Some(path) = &plan.from {
            let weights =
                Weights::load(path).map_err(|cause| FitError::Network(path.clone(), cause))?;
            let shape = plan.shape(Some(weights.shape))?;
            // A network has its most active neurons last, so a narrower one keeps those.
            let Some(dropped) = weights.shape.width.checked_sub(shape.width) else {
                return Err(FitError::Shape(path.clone(), weights.shape));
            };
            let pairs: Vec<_> = (dropped / 2..weights.shape.width / 2).collect();
            reshape(&weights, shape, &pairs).and_then(Model::from_weights)
        } else {
            Model::random(plan.shape(None)?, plan.seed)
        };
        Ok((model.map_err(FitError::Memory)?, History::default()))
    }

    /// Writes the checkpoint, the network and the loss curve, each atomically.
    pub fn save(&self, model: &Model, history: &History, activity: &[f32]) -> Result<(), FitError> {
        self.write(CHECKPOINT, |path| checkpoint::save(path, model, history))?;
        self.write(NETWORK, |path| {
            replace(path, &[&model.to_sorted_weights(activity)?.to_bytes()?])
        })?;
        self.write(CURVE, |path| replace(path, &[curve::draw(&history.curve)?.as_bytes()]))
    }

    fn write(&self, name: &str, write: impl Fn(&Path) -> io::Result<()>) -> Result<(), FitError> {
        let path = self.path.join(name);
        write(&path).map_err(|cause| FitError::Write(path, cause))
    }
}
