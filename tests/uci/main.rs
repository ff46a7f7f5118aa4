//! The program, seen from outside.

mod commands;
mod faults;
mod order;
mod process;
