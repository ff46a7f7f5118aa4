//! Records of games and positions: PGN and EPD, in both directions.
