//! A network laid out for inference.

use std::io;
use std::path::Path;
use std::sync::Arc;

use bytemuck::pod_collect_to_vec;
use once_cell::sync::OnceCell;

use super::NetworkError;
use super::accumulator::{Table, Tile};
use super::output::OutputBucket;
use super::weights::{OUTPUT_BUCKETS, Shape, WIDTH_STEP, Weights};
use crate::cpu::{Block, HalfBlock};
use crate::os::release_embedded;

/// The file that `build.rs` has prepared.
pub static EMBEDDED_FILE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/network.nnue"));

/// The weights that every search thread shares.
pub struct Network {
    pub(super) shape: Shape,
    pub(super) pieces: Table<Block>,
    /// Its rows are empty if the network does not see relations.
    pub(super) relations: Table<HalfBlock>,
    pub(super) biases: Vec<Tile>,
    pub(super) output_buckets: [OutputBucket; OUTPUT_BUCKETS],
}

impl Network {
    /// Lays out `weights`, whose shape must be supported. The rows stay where they are in memory.
    pub fn new(weights: Weights) -> Self {
        let shape = weights.shape;
        assert!(shape.is_supported(), "{shape:?} is not supported");
        let tiles = 0..shape.width / WIDTH_STEP;
        let related =
            tiles.clone().filter(|tile| shape.relation_column(tile * WIDTH_STEP).is_some());
        Self {
            shape,
            pieces: Table { tiles: weights.piece_rows.cast(), targets: tiles.collect() },
            relations: Table { tiles: weights.relation_rows.cast(), targets: related.collect() },
            biases: pod_collect_to_vec(&weights.biases),
            output_buckets: weights.output_buckets.each_ref().map(OutputBucket::new),
        }
    }

    /// The network in the file at `path`.
    pub fn load(path: &Path) -> Result<Self, NetworkError> {
        Weights::load(path).map(Self::new)
    }

    /// The network inside the program, decoded on first use. This can fail, because the build may
    /// have been given any file.
    pub fn embedded() -> io::Result<Arc<Self>> {
        static EMBEDDED: OnceCell<Arc<Network>> = OnceCell::new();
        let decode = || {
            let weights = Weights::from_bytes(EMBEDDED_FILE);
            #[allow(unsafe_code)]
            // SAFETY: the file comes from `include_bytes!`.
            unsafe {
                release_embedded(EMBEDDED_FILE);
            }
            weights
                .map(|weights| Arc::new(Self::new(weights)))
                .map_err(|cause| io::Error::other(format!("the embedded network: {cause}")))
        };
        EMBEDDED.get_or_try_init(decode).cloned()
    }
}
