//! The `rokade` program.

fn main() {}
