//! The tags that say who played which side of a saved game.

use crate::chess::Color;
use crate::record::GameTree;
use crate::record::pgn::{Entry, TagChange};
use crate::sparring::CasualGame;

const ROKADE: &str = "Rokade";
/// The name that the player is saved under.
const PLAYER: &str = "Player";

/// The side that the tags give to Rokade, if it is just one.
pub fn rokade_side(entry: Entry) -> Option<Color> {
    rokade_side_by(|name| entry.tag(name))
}

pub fn rokade_side_by<'a>(tag: impl Fn(&str) -> Option<&'a str>) -> Option<Color> {
    match Color::ALL.map(|color| tag(&color.to_string()).is_some_and(is_rokade)) {
        [true, false] => Some(Color::White),
        [false, true] => Some(Color::Black),
        _ => None,
    }
}

/// The name of the tag with a side's rating.
pub fn elo_tag(side: Color) -> String {
    format!("{side}Elo")
}

/// Names both players and Rokade's level in a new game.
pub fn set_names(tree: &mut GameTree, game: &CasualGame) {
    tree.set_tag(&game.player.to_string(), PLAYER);
    tree.set_tag(&(!game.player).to_string(), ROKADE);
    tree.set_tag(&elo_tag(!game.player), &game.elo.to_string());
}

/// The changes that make the tags of a stored game true of `game`. It is `None` if moves would come
/// to stand under another player's name, so that the game must go on in a copy.
pub fn tag_changes(entry: Entry, game: &CasualGame) -> Option<Vec<TagChange>> {
    let (player, rokade) = (game.player, !game.player);
    let level = (elo_tag(rokade), Some(game.elo.to_string()));
    match (name(entry, player).is_some_and(is_rokade), name(entry, rokade)) {
        (false, None) => Some(Vec::new()),
        (false, Some(name)) if is_rokade(name) => {
            Some(Vec::from_iter(entry.tag(&level.0).is_some().then_some(level)))
        }
        // The player has taken over Rokade's side.
        (true, None | Some(PLAYER)) => Some(vec![
            (player.to_string(), Some(PLAYER.into())),
            (rokade.to_string(), Some(ROKADE.into())),
            (elo_tag(player), entry.tag(&level.0).map(String::from)),
            level,
        ]),
        _ => None,
    }
}

/// The name of a side's player, if it is known.
fn name(entry: Entry<'_>, side: Color) -> Option<&str> {
    entry.tag(&side.to_string()).filter(|name| !matches!(*name, "" | "?"))
}

fn is_rokade(name: &str) -> bool {
    name.eq_ignore_ascii_case(ROKADE)
}
