//! The tags that say who played which side of a saved game, and how.

use super::rated::{UNRATED, is_unrated};
use crate::chess::Color;
use crate::engine::Style;
use crate::record::GameTree;
use crate::record::pgn::{Entry, TagChange};
use crate::sparring::CasualGame;

const ROKADE: &str = "Rokade";
/// The name that the player is saved under.
const PLAYER: &str = "Player";
/// The tag with Rokade's style, unless that is the normal one.
const STYLE: &str = "RokadeStyle";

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

/// Names both players and the conditions in a new game.
pub fn set_names(tree: &mut GameTree, game: &CasualGame) {
    tree.set_tag(&game.player.to_string(), PLAYER);
    tree.set_tag(&(!game.player).to_string(), ROKADE);
    tree.set_tag(&elo_tag(!game.player), &game.elo.to_string());
    for (name, value) in conditions(game) {
        value.inspect(|value| tree.set_tag(&name, value));
    }
}

/// The tags for Rokade's style and for an unrated game, which the usual game lacks.
fn conditions(game: &CasualGame) -> [TagChange; 2] {
    [
        (STYLE.into(), (game.style != Style::Normal).then(|| game.style.to_string())),
        (UNRATED.0.into(), game.is_unrated.then(|| UNRATED.1.into())),
    ]
}

/// The changes that make the tags of a stored game true of `game`. It is `None` if moves would come
/// to stand under another player's name, so that the game must go on in a copy.
pub fn tag_changes(entry: Entry, game: &CasualGame) -> Option<Vec<TagChange>> {
    let (player, rokade) = (game.player, !game.player);
    let level = (elo_tag(rokade), Some(game.elo.to_string()));
    let mut changes = match (name(entry, player).is_some_and(is_rokade), name(entry, rokade)) {
        (false, None) => return Some(Vec::new()),
        (false, Some(name)) if is_rokade(name) => {
            Vec::from_iter(entry.tag(&level.0).is_some().then_some(level))
        }
        // The player has taken over Rokade's side.
        (true, None | Some(PLAYER)) => vec![
            (player.to_string(), Some(PLAYER.into())),
            (rokade.to_string(), Some(ROKADE.into())),
            (elo_tag(player), entry.tag(&level.0).map(String::from)),
            level,
        ],
        _ => return None,
    };
    // A tag that says the same in other words stays as it is.
    let (mut stored, wanted) = (game.clone(), conditions(game));
    read_conditions(&mut stored, |name| entry.tag(name));
    let pairs = wanted.into_iter().zip(conditions(&stored));
    changes.extend(pairs.filter(|(wanted, stored)| wanted != stored).map(|pair| pair.0));
    Some(changes)
}

/// Gives `game` the style of its tags, and makes it unrated if they say so.
pub(super) fn read_conditions<'a>(game: &mut CasualGame, tag: impl Fn(&str) -> Option<&'a str>) {
    game.style = tag(STYLE).and_then(|style| style.parse().ok()).unwrap_or_default();
    game.is_unrated = is_unrated(tag);
}

/// The name of a side's player, if it is known.
fn name(entry: Entry<'_>, side: Color) -> Option<&str> {
    entry.tag(&side.to_string()).filter(|name| !matches!(*name, "" | "?"))
}

fn is_rokade(name: &str) -> bool {
    name.eq_ignore_ascii_case(ROKADE)
}
