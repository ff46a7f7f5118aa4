//! The opponents that a front end can offer by name. Each is a level and a style.

use super::LevelChoice::{self, Auto, Fixed};
use crate::engine::Style::{self, Attacking, Endgame, Gambit, Normal, Solid};

/// A computer player.
pub struct Character {
    pub name: &'static str,
    pub level: LevelChoice,
    pub style: Style,
    /// A sentence on how it plays.
    pub about: &'static str,
}

const fn character(
    name: &'static str,
    level: LevelChoice,
    style: Style,
    about: &'static str,
) -> Character {
    Character { name, level, style, about }
}

/// They are named after things, so that nobody takes one for a person.
pub const CAST: [Character; 8] = [
    character("Tin Pawn", Fixed(600), Normal, "It knows the moves, and leaves pieces hanging."),
    character("Firecracker", Fixed(900), Attacking, "It goes for your king, ready or not."),
    character("Sandbag", Fixed(1200), Solid, "It castles, guards its pieces and waits."),
    character("Mousetrap", Fixed(1450), Gambit, "It gives a pawn to get its pieces out first."),
    character("Grindstone", Fixed(1700), Endgame, "It trades the queens and plays for the ending."),
    character("Battering Ram", Fixed(2000), Attacking, "Its attacks are mostly sound."),
    character("Bastion", Fixed(2300), Solid, "It gives little away, and takes what you do."),
    character("Mirror", Auto, Normal, "Its level follows your rating."),
];
