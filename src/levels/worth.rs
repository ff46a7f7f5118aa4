//! What a lead in the network's units is worth to a person, in points.

/// A lead of this many units multiplies a person's odds of winning by e.
const ODDS_SCALE: f64 = 540.0;
/// The worth of each unit by itself. It keeps a player trying when the result hardly seems in doubt.
const UNIT_WORTH: f64 = 0.00005;

/// The expected result of the game.
pub fn expected(lead: f64) -> f64 {
    1.0 / (1.0 + (-lead / ODDS_SCALE).exp())
}

/// Mainly that, and a little for the lead itself.
pub fn worth(lead: f64) -> f64 {
    expected(lead) + UNIT_WORTH * lead
}
