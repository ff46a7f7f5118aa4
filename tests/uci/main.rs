//! The program, seen from outside.

mod analysis;
mod commands;
mod faults;
mod order;
mod process;
