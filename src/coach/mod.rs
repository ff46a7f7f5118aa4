//! All that explains chess to a person. It returns typed results and text, and prints nothing.

pub mod advice;
pub mod attempt;
mod illegal;
pub mod lessons;
pub mod notation;
mod positional;
pub mod report;
pub mod review;
pub mod rule;
pub mod tactics;
pub mod typed;
pub mod words;
