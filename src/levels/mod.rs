//! Play below full strength. A level chooses at the root, from the moves that people of its rating
//! like and the scores of a short search.

mod evidence;
mod level;
mod pace;
mod player;
pub mod policy;
mod preference;
mod repetition;
mod strength;
mod style;
mod worth;

pub use evidence::Evidence;
pub use level::{Level, RATINGS};
pub use pace::thinking_time;
pub use player::LimitedPlayer;
pub use strength::{DEFAULT_RATING, FULL_SKILL, Strength};
pub use style::Style;
