//! The program, seen from outside.

mod analysis;
mod commands;
mod faults;
mod levels;
mod openbench;
mod order;
mod process;
