//! The AdamW optimiser, applied to a few parameters at a time.

use bytemuck::{Pod, Zeroable};

/// How many parameters a [`Cell`] holds.
pub const CELL: usize = 32;
/// Adam's β₁: the share of the gradient's running mean that is kept at each step.
pub const MEAN_MEMORY: f32 = 0.9;
/// Adam's β₂: the same for the running mean of its square.
pub const SQUARE_MEMORY: f32 = 0.999;
const EPSILON: f32 = 1e-8;
/// Keeps the moments of idle parameters from fading into denormal numbers, which are slow.
pub const FLOOR: f32 = 1e-25;

/// How far parameters move in one step.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Stride {
    /// The factor on their direction.
    length: f32,
    /// What weight decay leaves of them.
    keep: f32,
    /// Gradients much smaller than this take shorter steps.
    epsilon: f32,
}

impl Stride {
    /// The stride at a learning `rate`, which also makes up for the moments starting at zero.
    pub fn new(rate: f32, decay: f32, steps_taken: u64) -> Self {
        let step = (steps_taken + 1) as f32;
        let length =
            rate * (1.0 - SQUARE_MEMORY.powf(step)).sqrt() / (1.0 - MEAN_MEMORY.powf(step));
        Self { length, keep: 1.0 - rate * decay, epsilon: EPSILON }
    }

    /// The same stride, but shorter for gradients that are much smaller than `epsilon`.
    pub fn damped(self, epsilon: f32) -> Self {
        Self { epsilon, ..self }
    }
}

/// Parameters with their optimiser state beside them, so that a step streams through memory once.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Cell {
    /// The parameters.
    pub values: [f32; CELL],
    /// The running mean of each one's gradient.
    pub means: [f32; CELL],
    /// The running mean of its square.
    pub squares: [f32; CELL],
}

impl Cell {
    /// Folds a gradient into the moments.
    #[inline(always)]
    pub fn observe(&mut self, gradient: &[f32; CELL]) {
        for (lane, &gradient) in gradient.iter().enumerate() {
            self.means[lane] =
                self.means[lane] * MEAN_MEMORY + (gradient * (1.0 - MEAN_MEMORY) + FLOOR);
            self.squares[lane] = self.squares[lane] * SQUARE_MEMORY
                + (gradient * gradient * (1.0 - SQUARE_MEMORY) + FLOOR);
        }
    }

    /// The direction in which the loss rises. It is about one unit long if the gradient is steady.
    #[inline(always)]
    pub fn direction(&self, stride: Stride) -> [f32; CELL] {
        let mut direction = self.means;
        for (lane, mean) in direction.iter_mut().enumerate() {
            *mean /= self.squares[lane].sqrt() + stride.epsilon;
        }
        direction
    }

    /// Steps against the cell's own direction plus a `shared` one, staying within ±`limit`.
    #[inline(always)]
    pub fn descend(&mut self, shared: &[f32; CELL], stride: Stride, limit: f32) {
        let mut direction = self.direction(stride);
        add(&mut direction, shared);
        self.step(&direction, stride, limit);
    }

    /// Steps against `direction`, staying within ±`limit`.
    #[inline(always)]
    pub fn step(&mut self, direction: &[f32; CELL], stride: Stride, limit: f32) {
        for (lane, value) in self.values.iter_mut().enumerate() {
            *value = (*value * stride.keep - stride.length * direction[lane]).clamp(-limit, limit);
        }
    }
}

/// Adds `addend` to `sum`, lane by lane.
#[inline(always)]
pub fn add(sum: &mut [f32], addend: &[f32]) {
    for (sum, addend) in sum.iter_mut().zip(addend) {
        *sum += addend;
    }
}

/// The nearest integer to a number below 2²² in size. Unlike a cast, this vectorises.
#[inline(always)]
pub fn nearest(number: f32) -> i32 {
    const SHIFT: f32 = (3 << 22) as f32;
    (number + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()) as i32
}
