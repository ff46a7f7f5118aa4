//! Positional reasons: what one move does on the board, and what the end of one line shows that the
//! end of another does not.
//!
//! Nothing here searches.

mod contrast;
mod flaw;
mod idea;
mod measures;
mod slip;
mod step;
#[cfg(test)]
mod tests;
mod trade;
mod wording;

pub use contrast::{Contrast, contrasts};
pub use flaw::{Flaw, Theme};
pub use idea::Idea;
pub use measures::{is_ending, is_pawn_ending};
pub use slip::{Slip, slips};
pub use step::ideas;
pub use trade::Ending;
