//! The search: iterative deepening of an alpha-beta tree.
//!
//! Start at `node.rs`, which lists the steps of a node in order. A step is either
//! `#[inline(always)]` or goes through `Tier::enter`, so that it is compiled for the processor's
//! tier. Long steps with several callers take the second way, to spare the instruction cache.

mod branches;
mod chances;
mod correction;
mod deepening;
mod draws;
mod endgame;
mod extension;
mod flaws;
mod history;
mod learning;
mod limits;
mod line;
mod mate;
mod node;
pub mod parameters;
mod path;
mod picker;
mod pruning;
mod quiescence;
mod ranking;
mod reduction;
mod root;
mod score;
mod searcher;
mod signals;
mod table;
#[cfg(test)]
mod tests;
mod time;
mod worker;

pub use chances::Chances;
pub use flaws::{Flaws, Judgement};
pub use limits::{Clock, Limits};
pub use line::{Line, Progress, Statistics};
pub use score::{Bound, Score};
pub use signals::Signals;
pub use table::Table;
pub use worker::{Task, Worker};

/// No line is searched further than this many plies from the root.
pub const MAX_PLY: usize = 240;
/// The stack that a thread needs for so deep a line, whose every ply holds a list of moves.
pub const STACK_MEBIBYTES: usize = 16;
