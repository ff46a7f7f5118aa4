//! Holds the GPU's labels, gradients and steps to Rust's, before a run relies on them.

use std::iter::zip;

use super::GpuError;
use super::cuda::Device;
use super::student::Student;
use crate::chess::{Color, Position};
use crate::cpu::{Processor, Tier, Work};
use crate::nnue::Shape;
use crate::nnue::weights::OUTPUT_BUCKETS;
use crate::train::fit::adam::{CELL, Cell};
use crate::train::fit::batch::Batch;
use crate::train::fit::model::{Model, Parameter};
use crate::train::fit::sample::{Sample, Targets, is_position, score};
use crate::train::fit::trainer::{Rates, Trainer};
use crate::train::fit::{FitError, Record};
use crate::train::teacher::{Labeller, Teacher};

/// The steps are so short that few weights round differently afterwards, and every term shows.
const RATES: Rates = Rates { all: 2e-5, coarse: 1e-5, sparsity: 0.01, decay: 1.0 };
/// The second step has the common one of the piece rows, which lags.
const STEPS: u64 = 2;
/// The largest relative error of the loss and of each kind of moment. Both sides keep the
/// accumulators' gradients in 16 bits, and round them differently.
const TOLERANCE: f64 = 0.05;
/// The same for the steps, which are as long for a gradient that is mere noise as for any other.
const STEP_TOLERANCE: f64 = 0.2;

/// The position in a record, if it is a legal one.
pub fn position(record: &Record) -> Option<Position> {
    let shape = Shape { width: 0, king_map: [0; 32], relation_width: 0 };
    let (board, _) = is_position(record).then(|| Sample::new(record, &shape).board())?;
    let mut squares = [None; 64];
    for square in board.occupied() {
        squares[square] = Some(board.piece_on(square));
    }
    Position::from_board(&squares, Color::White).ok()
}

/// Whether `records` are legal positions with exactly the `teacher`'s labels.
pub fn labels(teacher: &Teacher, records: &[Record]) -> Result<(), GpuError> {
    let positions: Option<Vec<_>> = records.iter().map(position).collect();
    let positions = positions.ok_or(GpuError::Check("a varied position is illegal".into()))?;
    let labels = Processor::best().run(Label(teacher, &positions));
    for ((record, position), wanted) in zip(zip(records, &positions), labels) {
        let found = i32::from(score(record));
        if found != wanted.clamp((-i16::MAX).into(), i16::MAX.into()) {
            let fen = position.fen();
            return Err(GpuError::Check(format!("the label of {fen} is {found}, not {wanted}")));
        }
    }
    Ok(())
}

struct Label<'a>(&'a Teacher, &'a [Position]);

impl Work for Label<'_> {
    type Output = Vec<i32>;

    fn run<T: Tier>(self, tier: T) -> Vec<i32> {
        Labeller::new(self.0).label(tier, self.1)
    }
}

/// Whether steps from `model` on `records` go as they do on the processor. The GPU gets the records
/// as often as they fit into a `batch`, so that it is checked at its full size. Returns the largest
/// relative error of a gradient.
pub fn steps(
    device: Device,
    model: &Model,
    records: &[Record],
    batch: usize,
) -> Result<f64, GpuError> {
    let repeated = device.upload(&records.repeat(batch / records.len()))?;
    let (mut student, mut loss) = (Student::new(device, model, batch)?, 0.0);
    for step in model.steps..model.steps + STEPS {
        let strides = RATES.strides(step, records.len());
        loss += student.step((&repeated, repeated.len()), strides, RATES.sparsity)?;
    }
    let mut found = Model::zeroed(model.shape).map_err(FitError::Memory)?;
    student.optimiser.download(&mut found)?;
    let loss = loss * records.len() as f64 / repeated.len() as f64;
    Processor::best().run(Compare { before: model, records, found: &found, loss })
}

/// Takes the same steps on the processor, and compares.
struct Compare<'a> {
    before: &'a Model,
    records: &'a [Record],
    found: &'a Model,
    loss: f64,
}

impl Work for Compare<'_> {
    type Output = Result<f64, GpuError>;

    fn run<T: Tier>(self, tier: T) -> Self::Output {
        let Self { before, records, found, loss } = self;
        let trainer = before.copy().and_then(|model| Trainer::new(tier, model));
        let mut trainer = trainer.map_err(FitError::Memory)?;
        let batch = Batch::new(records, &before.shape, Targets { result_weight: 0.0 });
        let wanted: f64 = (0..STEPS).map(|_| trainer.step(&batch, RATES)).sum();
        let loss = Deviation { error: (loss - wanted).powi(2), size: wanted.powi(2) };
        let (mut faults, mut largest) =
            (Vec::from_iter(loss.fault(TOLERANCE, "the loss")), 0.0_f64);
        for (part, [steps, means, squares]) in deviations([before, trainer.model(), found]) {
            largest = largest.max(means.relative());
            faults.extend(means.fault(TOLERANCE, &format!("the gradient of {part}")));
            faults.extend(squares.fault(TOLERANCE, &format!("the squared gradient of {part}")));
            faults.extend(steps.fault(STEP_TOLERANCE, &format!("the step of {part}")));
        }
        if faults.is_empty() { Ok(largest) } else { Err(GpuError::Check(faults.join("; "))) }
    }
}

/// The summed squares of some errors, and of the right values.
#[derive(Clone, Copy, Default)]
struct Deviation {
    error: f64,
    size: f64,
}

impl Deviation {
    fn relative(self) -> f64 {
        (self.error / (self.size + f64::MIN_POSITIVE)).sqrt()
    }

    /// Says so if `what` is beyond the `tolerance`.
    fn fault(self, tolerance: f64, what: &str) -> Option<String> {
        let error = self.relative();
        (error > tolerance || error.is_nan())
            .then(|| format!("{what} is off by {:.1}%", 100.0 * error))
    }
}

/// For each part of the models before, as wanted and as found: how far the changes in its values
/// and in their two moments are off.
fn deviations(models: [&Model; 3]) -> Vec<(String, [Deviation; 3])> {
    let shape = models[0].shape;
    let whole = |cells: [&[Cell]; 3]| {
        let at = |index: usize| (0..CELL).map(move |lane| (cells.map(|cells| &cells[index]), lane));
        deviation((0..cells[0].len()).flat_map(at))
    };
    let of = |parameters: &[Parameter]| {
        deviation(
            parameters
                .iter()
                .map(|&one| (models.map(|model| model.cell(one).0), one.place(&shape).1)),
        )
    };
    let biases = (0..shape.width).map(|column| Parameter::Sparse { row: shape.bias_row(), column });
    let mut parts = vec![
        ("the piece rows".into(), whole(models.map(|model| &*model.sparse))),
        ("the relation rows".into(), whole(models.map(|model| &*model.relations))),
        ("the accumulators' biases".into(), of(&Vec::from_iter(biases))),
    ];
    let dense =
        Vec::from_iter((0..OUTPUT_BUCKETS).flat_map(|bucket| Parameter::dense(shape, bucket)));
    for (number, name) in ["first", "second", "last"].into_iter().enumerate() {
        let is_own = |one: &_| match *one {
            Parameter::Weight { layer, .. } | Parameter::Bias { layer, .. } => layer == number,
            _ => false,
        };
        let (weights, biases): (Vec<_>, Vec<_>) = dense
            .iter()
            .copied()
            .filter(is_own)
            .partition(|one| matches!(one, Parameter::Weight { .. }));
        parts.push((format!("the {name} layer's weights"), of(&weights)));
        parts.push((format!("the {name} layer's biases"), of(&biases)));
    }
    parts
}

fn deviation<'a>(parameters: impl Iterator<Item = ([&'a Cell; 3], usize)>) -> [Deviation; 3] {
    let mut sums = [Deviation::default(); 3];
    parameters.for_each(|(cells, lane)| {
        let [before, wanted, found] =
            cells.map(|cell| [cell.values[lane], cell.means[lane], cell.squares[lane]]);
        for (field, sum) in sums.iter_mut().enumerate() {
            sum.error += f64::from(found[field] - wanted[field]).powi(2);
            sum.size += f64::from(wanted[field] - before[field]).powi(2);
        }
    });
    sums
}
