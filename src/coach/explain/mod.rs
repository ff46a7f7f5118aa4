//! Gathers claims from the first plies outwards, and keeps those that the search bears out.
//! Reviews, hints, `why`, `threats` and puzzles all ask here.

mod forced;
mod observed;
mod obvious;
mod proved;
mod purpose;
mod reasons;
mod tactic;
mod threats;
mod wording;

pub use obvious::best_capture;
pub use purpose::Purposes;
pub use reasons::{Cause, Reasons};
