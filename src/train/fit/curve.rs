//! The losses over a run, drawn as an SVG.

use bytemuck::{Pod, Zeroable};

/// The plot's edges within the picture.
const LEFT: f64 = 80.0;
const RIGHT: f64 = 770.0;
const TOP: f64 = 40.0;
const BOTTOM: f64 = 430.0;
const GRID_STEPS: u32 = 5;

/// The losses at one moment of a run.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Point {
    /// How many positions had been trained on.
    pub positions: u64,
    /// The mean loss of the batches since the point before.
    pub training: f32,
    /// The loss on held-out games; NaN if there were none.
    pub held_out: f32,
}

/// Draws both losses against the positions seen, on a logarithmic scale.
pub fn draw(points: &[Point]) -> String {
    let training = series(points, |point| point.training);
    let held_out = series(points, |point| point.held_out);
    let heights = || training.iter().chain(&held_out).map(|&(_, height)| height);
    let low = heights().reduce(f64::min).unwrap_or(0.0) - 0.05;
    let high = heights().reduce(f64::max).unwrap_or(0.0) + 0.05;
    let last = points.last().map_or(1, |point| point.positions) as f64;

    let mut svg = String::from(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 800 480' font-family='sans-serif' \
         font-size='13'>\n<rect width='800' height='480' fill='white'/>\n\
         <text x='425' y='472' text-anchor='middle'>million positions</text>\n",
    );
    for step in 0..=GRID_STEPS {
        let share = f64::from(step) / f64::from(GRID_STEPS);
        let (x, y) = place(share, share);
        let (loss, millions) = ((low + share * (high - low)).exp(), share * last / 1e6);
        svg += &format!(
            "<path d='M{LEFT} {y}H{RIGHT}M{x} {TOP}V{BOTTOM}' stroke='#ddd'/>\n\
             <text x='72' y='{y}' dy='4' text-anchor='end'>{loss:.6}</text>\n\
             <text x='{x}' y='450' text-anchor='middle'>{millions:.1}</text>\n"
        );
    }
    for (name, colour, label_x, series) in
        [("training", "#0072b2", 560, &training), ("held-out", "#d55e00", 670, &held_out)]
    {
        let corners: String = series
            .iter()
            .map(|&(positions, height)| place(positions / last, (height - low) / (high - low)))
            .map(|(x, y)| format!("{x:.1},{y:.1} "))
            .collect();
        svg += &format!(
            "<polyline points='{corners}' fill='none' stroke='{colour}' stroke-width='2'/>\n\
             <text x='{label_x}' y='28' fill='{colour}'>{name} loss</text>\n"
        );
    }
    svg + "</svg>\n"
}

/// The positions and the logarithm of the loss, wherever there is one.
fn series(points: &[Point], loss: fn(&Point) -> f32) -> Vec<(f64, f64)> {
    let pairs = points.iter().map(|point| (point.positions as f64, f64::from(loss(point)).ln()));
    pairs.filter(|(_, height)| height.is_finite()).collect()
}

/// The picture's coordinates for shares of the two axes.
fn place(across: f64, up: f64) -> (f64, f64) {
    (LEFT + across * (RIGHT - LEFT), BOTTOM - up * (BOTTOM - TOP))
}
