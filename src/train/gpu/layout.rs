//! Where the kernels find each parameter. The GPU holds a model's cells just as Rust does, and
//! takes their order from these tables.

use bytemuck::{Pod, Zeroable};

use crate::nnue::Shape;
use crate::train::fit::adam::Cell;
use crate::train::fit::dense::Layer;
use crate::train::fit::model::Parameter;
use crate::train::fit::relations::FAMILY_SIZES;

/// How many floats a cell has.
pub const CELL_FLOATS: usize = size_of::<Cell>() / size_of::<f32>();

/// A column of the accumulator.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Column {
    /// The place of its parameter in the first row. Each further row is a cell further on.
    place: u32,
    column: u32,
}

/// A parameter of the first output bucket.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct DenseParameter {
    place: u32,
    /// What it is rounded by, or 0 if it is not.
    scale: f32,
    limit: f32,
}

/// How many floats come before `parameter` in its part of a model.
fn place(parameter: Parameter, shape: &Shape) -> u32 {
    let (cell, lane) = parameter.place(shape);
    (cell * CELL_FLOATS + lane) as u32
}

/// The columns that have a `parameter`, in the order in which they are stored.
fn columns(shape: &Shape, parameter: impl Fn(usize) -> Option<Parameter>) -> Vec<Column> {
    let column =
        |column| Some(Column { place: place(parameter(column)?, shape), column: column as u32 });
    let mut columns: Vec<_> = (0..shape.width).filter_map(column).collect();
    columns.sort_by_key(|column| column.place);
    columns
}

/// The columns of the piece rows.
pub fn piece_columns(shape: &Shape) -> Vec<Column> {
    columns(shape, |column| Some(Parameter::Sparse { row: 0, column }))
}

/// The columns of the relation rows.
pub fn relation_columns(shape: &Shape) -> Vec<Column> {
    columns(shape, |column| {
        Some(Parameter::Relation { row: 0, column: shape.relation_column(column)? })
    })
}

/// The first relation row of each family, and then the number of rows.
pub fn first_rows() -> Vec<u32> {
    let mut rows = vec![0];
    for &size in FAMILY_SIZES.iter() {
        rows.push(rows[rows.len() - 1] + size as u32);
    }
    rows
}

/// The parameters of the first output bucket.
pub fn dense_parameters(shape: &Shape) -> Vec<DenseParameter> {
    let layers = Layer::all(shape.width);
    let describe = |parameter| {
        let (layer, scale) = match parameter {
            Parameter::Weight { layer, .. } => (layer, parameter.scale(shape)),
            Parameter::Bias { layer, .. } => (layer, 0.0),
            _ => unreachable!("an output bucket has only weights and biases"),
        };
        DenseParameter { place: place(parameter, shape), scale, limit: layers[layer].limit }
    };
    Parameter::dense(*shape, 0).map(describe).collect()
}
