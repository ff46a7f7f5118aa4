//! The losses over a run, drawn as an SVG.

use std::io;

use bytemuck::{Pod, Zeroable};
use plotters::prelude::*;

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
pub fn draw(points: &[Point]) -> io::Result<String> {
    let mut svg = String::new();
    plot(&SVGBackend::with_string(&mut svg, (800, 480)).into_drawing_area(), points)
        .map_err(io::Error::other)?;
    Ok(svg)
}

fn plot(
    area: &DrawingArea<SVGBackend, plotters::coord::Shift>,
    points: &[Point],
) -> Result<(), DrawingAreaErrorKind<io::Error>> {
    let curves = [
        ("training", RGBColor(0, 114, 178), series(points, |point| point.training)),
        ("held out", RGBColor(213, 94, 0), series(points, |point| point.held_out)),
    ];
    let losses = || curves.iter().flat_map(|(_, _, series)| series).map(|&(_, loss)| loss);
    let low = losses().reduce(f64::min).unwrap_or(1.0) / 1.05;
    let high = losses().reduce(f64::max).unwrap_or(1.0) * 1.05;
    let millions = points.last().map_or(1, |point| point.positions.max(1)) as f64 / 1e6;

    area.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(area)
        .margin(20)
        .x_label_area_size(40)
        .y_label_area_size(70)
        .build_cartesian_2d(0.0..millions, low.ln()..high.ln())?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .x_desc("million positions")
        .y_desc("loss")
        .y_label_formatter(&|height| format!("{:.5}", height.exp()))
        .draw()?;
    for (name, colour, series) in curves {
        let (style, corners) = (colour.stroke_width(2), series.into_iter());
        chart
            .draw_series(LineSeries::new(corners.map(|(x, loss)| (x, loss.ln())), style))?
            .label(name)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
    }
    chart.configure_series_labels().position(SeriesLabelPosition::UpperRight).draw()?;
    area.present()
}

/// Millions of positions and the loss, wherever there is one that has a logarithm.
fn series(points: &[Point], loss: fn(&Point) -> f32) -> Vec<(f64, f64)> {
    let pairs = points.iter().map(|point| (point.positions as f64 / 1e6, f64::from(loss(point))));
    pairs.filter(|(_, loss)| loss.ln().is_finite()).collect()
}
