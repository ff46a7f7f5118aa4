//! A network laid out for inference.

use std::io;
use std::path::Path;
use std::sync::Arc;

use bytemuck::{cast_slice_mut, pod_collect_to_vec};
use once_cell::sync::OnceCell;

use super::NetworkError;
use super::head::Head;
use super::rows::Tile;
use super::weights::{HEADS, ROWS_PER_BUCKET, Shape, WIDTH_STEP, Weights};
use crate::cpu::HugeSlice;

/// The weights that every search thread shares.
pub struct Network {
    pub(super) shape: Shape,
    /// Within a bucket these go by `128·kind + 64·enemy + square`, so that one exclusive or turns
    /// a piece on the board into its row for either side.
    pub(super) rows: HugeSlice<Tile>,
    pub(super) biases: Vec<Tile>,
    pub(super) heads: [Head; HEADS],
}

impl Network {
    /// Lays out `weights`, whose shape must be supported. It fails only for want of memory.
    pub fn new(weights: &Weights) -> io::Result<Self> {
        let shape = weights.shape;
        assert!(shape.is_supported(), "{shape:?} is not supported");
        let mut rows = HugeSlice::new(weights.rows.len() / WIDTH_STEP)?;
        let plane = 64 * shape.width;
        let buckets = cast_slice_mut::<Tile, i16>(&mut rows)
            .chunks_mut(ROWS_PER_BUCKET * shape.width)
            .zip(weights.rows.chunks(ROWS_PER_BUCKET * shape.width));
        for (target, source) in buckets {
            for (index, target) in target.chunks_mut(plane).enumerate() {
                let (kind, enemy) = (index / 2, index % 2);
                target.copy_from_slice(&source[(6 * enemy + kind) * plane..][..plane]);
            }
        }
        let heads = weights.heads.each_ref().map(Head::new);
        Ok(Self { shape, rows, biases: pod_collect_to_vec(&weights.biases), heads })
    }

    /// The network in the file at `path`.
    pub fn load(path: &Path) -> Result<Self, NetworkError> {
        Ok(Self::new(&Weights::load(path)?)?)
    }

    /// The network inside the program, decoded on first use. The build may have been given any file.
    pub fn embedded() -> io::Result<Arc<Self>> {
        static EMBEDDED: OnceCell<Arc<Network>> = OnceCell::new();
        let decode = || {
            let weights = Weights::from_bytes(include_bytes!(env!("ROKADE_NETWORK")))
                .map_err(|cause| io::Error::other(format!("the embedded network: {cause}")))?;
            Self::new(&weights).map(Arc::new)
        };
        EMBEDDED.get_or_try_init(decode).cloned()
    }
}
