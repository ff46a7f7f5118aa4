//! Which moves a player is drawn to, before it calculates.

use fastrand::Rng;

use super::policy::Policy;
use super::{Level, Style};
use crate::chess::{Game, Kind, Move, Position};

/// From this rating, no free piece and no mate in one goes unnoticed.
const ALERT_RATING: f64 = 1200.0;
/// A player that has noticed a free piece prefers to take it by at least this much. No other move
/// is then plausible, however it lures.
const TEMPTATION: f64 = 4.0;
/// What a move that is typical of the player's style gains in liking.
const STYLE_WEIGHT: f64 = 2.0;
/// Up to this move, with this many pieces on the board, a player varies its moves as people do.
const OPENING_MOVES: u32 = 4;
const OPENING_PIECES: u32 = 28;

/// A move, and how much the player likes it.
#[derive(Clone, Copy, Debug)]
pub struct Preference {
    pub mv: Move,
    /// The logarithm of the chance that a person plays it, plus its appeal and noise.
    pub liking: f64,
}

/// The player's preference for each of `moves`, the favourite first.
pub fn preferences(
    level: &Level,
    style: Style,
    game: &Game,
    moves: &[Move],
    random: &mut Rng,
) -> Vec<Preference> {
    let position = game.position();
    let temperature = if is_opening(position) { 1.0 } else { level.temperature };
    let mut preferences = Vec::new();
    for (mv, chance) in Policy::embedded().chances(game, level.mover()) {
        // Gumbel-max trick: with this noise, the favourite is a sample from the chances.
        let noise = -(-random.f64().max(f64::MIN_POSITIVE).ln()).ln();
        let liking = f64::from(chance.max(f32::MIN_POSITIVE)).ln()
            + temperature * noise
            + STYLE_WEIGHT * style.appeal(position, mv);
        preferences.extend(moves.contains(&mv).then_some(Preference { mv, liking }));
    }
    if random.f64() < level.rating as f64 / ALERT_RATING {
        favour_the_obvious(position, &mut preferences);
    }
    preferences.sort_by(|left, right| right.liking.total_cmp(&left.liking));
    preferences
}

/// Whether the game has only just begun.
pub fn is_opening(position: &Position) -> bool {
    position.fullmove_number() <= OPENING_MOVES && position.occupied().count() >= OPENING_PIECES
}

/// Puts a mate in one first. If there is a free piece, it puts a winning capture or a check first.
fn favour_the_obvious(position: &Position, preferences: &mut [Preference]) {
    let mates = |mv| position.play(mv).is_checkmate();
    if preferences.iter().any(|preference| mates(preference.mv)) {
        favour(preferences, mates);
    } else if preferences.iter().any(|preference| position.see(preference.mv, Kind::Knight.value()))
    {
        favour(preferences, |mv| position.see(mv, 1) || position.play(mv).in_check());
    }
}

/// Lowers all other moves alike, until the best `is_favoured` move leads them by `TEMPTATION`.
fn favour(preferences: &mut [Preference], is_favoured: impl Fn(Move) -> bool) {
    let best = |side: bool| {
        let members = preferences.iter().filter(|preference| is_favoured(preference.mv) == side);
        members.map(|preference| preference.liking).fold(f64::NEG_INFINITY, f64::max)
    };
    let shortfall = (best(false) + TEMPTATION - best(true)).max(0.0);
    for other in preferences.iter_mut().filter(|preference| !is_favoured(preference.mv)) {
        other.liking -= shortfall;
    }
}
