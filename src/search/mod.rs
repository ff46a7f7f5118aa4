//! The search: iterative deepening of an alpha-beta tree.
//!
//! Start at `node.rs`, which lists the steps of a node in order. Each step must be compiled for the
//! processor's tier, so it is either `#[inline(always)]` or called through `Tier::enter`. Long
//! steps with several callers use `Tier::enter`, which keeps them out of line and saves instruction
//! cache.

mod bias;
mod correction;
mod deepening;
mod difficulty;
mod draws;
mod extension;
mod history;
mod limits;
mod line;
mod mate_table;
mod move_loop;
mod node;
mod ordering;
pub mod parameters;
mod picker;
mod pruning;
mod quiescence;
mod reduction;
mod root;
mod score;
mod searcher;
mod signals;
mod stack;
mod tablebases;
mod task;
#[cfg(test)]
mod tests;
mod time;
mod transposition;
mod update;
mod voting;
mod worker;

pub use correction::SharedCorrections;
#[cfg(feature = "train")]
pub use difficulty::Pass;
pub use limits::{Clock, Limits};
pub use line::{Line, Progress, Statistics};
pub use root::playable_moves;
use score::from_material;
pub use score::{Bound, Score};
pub use signals::Signals;
pub use task::Task;
pub use time::{TimeBudget, nodes_as_time};
pub use transposition::{BucketBytes, Loan, TranspositionTable};
pub use voting::Ballot;
pub use worker::{PollCallback, SearchResult, Worker};

/// One term of a margin, a reduction or a score: `amount` if `condition` holds, and otherwise nothing.
#[inline(always)]
fn when(condition: bool, amount: i32) -> i32 {
    amount * i32::from(condition)
}

/// No line is searched further than this many plies from the root.
pub const MAX_PLY: usize = 240;
/// The stack size that a search thread needs to reach `MAX_PLY`. Every ply holds a move list.
pub const STACK_MEBIBYTES: usize = 16;
