//! All that explains chess to a person. It returns typed results and text, and prints nothing.

pub mod review;
pub mod tactics;
