//! Jobs that are built on the engine or the rules. They return typed results, and print nothing.

pub mod bench;
pub mod genfens;
pub mod perft;
pub mod solve;
pub mod suite;
