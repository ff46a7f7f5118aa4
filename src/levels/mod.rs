//! Play below full strength: the ordinary search, with few nodes and a person's flaws.

mod flaws;
mod level;
mod player;
mod strength;

pub use level::{Approach, RATINGS};
pub use player::LimitedPlayer;
pub use strength::{DEFAULT_RATING, FULL_SKILL, Strength};
