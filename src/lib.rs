//! Rokade, a UCI chess engine.
