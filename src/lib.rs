//! Rokade, a UCI chess engine.

mod cpu;
