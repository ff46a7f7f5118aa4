//! Carrying a network's weights over to another shape, or to another order of its neurons.

use std::io;

use crate::nnue::weights::{RELATION_ROWS, ROWS_PER_BUCKET, Shape, Weights};

/// A network of `shape` whose pairs of columns are the given `pairs` of `old`, in that order.
///
/// Each king bucket starts as the old bucket of its first square, and relation rows that `old`
/// lacks start at zero. So more buckets and new rows leave the scores as they were.
pub fn reshape(old: &Weights, shape: Shape, pairs: &[usize]) -> io::Result<Weights> {
    let mut new = Weights::zeroed(shape)?;
    let (old_half, length) = (old.shape.width / 2, ROWS_PER_BUCKET * old.shape.width);
    for (bucket, rows) in (0..).zip(new.piece_rows.chunks_mut(ROWS_PER_BUCKET * shape.width)) {
        let square = shape.king_map.iter().position(|&other| other == bucket);
        let source = square.map_or(bucket, |square| old.shape.king_map[square]);
        let source = usize::from(source).min(old.shape.king_buckets() - 1);
        select(rows, &old.piece_rows[source * length..], old_half, pairs);
    }
    select_relations(&mut new, old, pairs);
    select(&mut new.biases, &old.biases, old_half, pairs);
    for (new, old) in new.output_buckets.iter_mut().zip(&old.output_buckets) {
        let mut first_weights = std::mem::take(&mut new.first_weights);
        select(&mut first_weights, &old.first_weights, old_half, pairs);
        *new = old.clone();
        new.first_weights = first_weights;
    }
    Ok(new)
}

/// Fills each half of a row in `new` with some columns of the same half in `old`.
fn select<T: Copy>(new: &mut [T], old: &[T], old_half: usize, pairs: &[usize]) {
    for (new, old) in new.chunks_mut(pairs.len()).zip(old.chunks(old_half)) {
        for (weight, &pair) in new.iter_mut().zip(pairs) {
            *weight = old[pair];
        }
    }
}

/// Fills the relation rows of `new`, in each column for which `old` has weights too.
fn select_relations(new: &mut Weights, old: &Weights, pairs: &[usize]) {
    let old_columns =
        [0, old.shape.width / 2].map(|start| pairs.iter().map(move |pair| start + pair));
    let columns: Vec<_> = (old_columns.into_iter().flatten().enumerate())
        .filter_map(|(to, from)| new.shape.relation_column(to).zip(old.shape.relation_column(from)))
        .collect();
    for row in 0..RELATION_ROWS {
        for &(to, from) in &columns {
            new.relation_rows[row * new.shape.relation_width + to] =
                old.relation_rows[row * old.shape.relation_width + from];
        }
    }
}
