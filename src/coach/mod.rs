//! All that explains chess to a person. It returns typed results and text, and prints nothing.

pub mod advice;
pub mod analyst;
pub mod attempt;
pub mod crew;
pub mod delivery;
pub mod eval;
mod explain;
mod facts;
mod illegal;
pub mod lessons;
pub mod notation;
mod phase;
pub mod report;
pub mod review;
pub mod rule;
pub mod tactics;
pub mod training;
pub mod typed;
mod verify;
pub mod words;
