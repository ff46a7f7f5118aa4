//! What a game's tags say about it, and its opening.

use serde::Serialize;

use crate::record::{GameTree, NamedOpening};

/// No opening in the list is named later than this.
const OPENING_PLIES: usize = 40;

/// A tag's value, unless it only says that it is unknown.
pub fn known<'a>(game: &'a GameTree, name: &str) -> Option<&'a str> {
    game.tag(name).filter(|value| !value.trim_matches(['?', '.', ' ']).is_empty())
}

/// A named opening.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Opening {
    /// Its code in the Encyclopaedia of Chess Openings (ECO).
    pub eco: Option<String>,
    /// Such as `Sicilian Defense: Najdorf Variation`.
    pub name: String,
}

impl From<NamedOpening> for Opening {
    fn from(listed: NamedOpening) -> Self {
        Self { eco: Some(listed.eco.into()), name: listed.name.into() }
    }
}

impl Opening {
    /// The opening that the tags name, or else the last of the game's positions in Lichess's list.
    pub fn of(game: &GameTree) -> Option<Self> {
        let eco = known(game, "ECO").map(String::from);
        if let Some(name) = known(game, "Opening") {
            let variation = known(game, "Variation").map(|variation| format!(": {variation}"));
            return Some(Self { eco, name: format!("{name}{}", variation.unwrap_or_default()) });
        }
        let reached = Self::reached(game)?;
        Some(Self { eco: eco.or(reached.eco), ..reached })
    }

    /// The last of the game's positions that is in Lichess's list, whatever the tags say.
    pub fn reached(game: &GameTree) -> Option<Self> {
        let nodes = std::iter::once(GameTree::ROOT).chain(game.main_line().take(OPENING_PLIES));
        let listed = nodes.filter_map(|node| NamedOpening::at(game.position(node)));
        listed.last().map(Self::from)
    }

    /// Its name without the variation.
    pub fn family(&self) -> &str {
        self.name.split([':', ',']).next().unwrap_or_default().trim()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::PgnReader;

    fn read(pgn: &str) -> GameTree {
        PgnReader::new(pgn.as_bytes()).next().unwrap().unwrap()
    }

    #[test]
    fn an_opening_is_named_by_the_tags_or_by_the_position() {
        let opening = Opening::of(&read("1. Nf3 c5 2. e4 d6 3. h3 h6 4. a3 a6 *")).unwrap();
        assert_eq!((opening.family(), opening.eco.as_deref()), ("Sicilian Defense", Some("B50")));
        let tagged = Opening::of(&read("[Opening \"Mine\"]\n[Variation \"Own\"]\n1. e4 *"));
        assert_eq!(tagged, Some(Opening { eco: None, name: "Mine: Own".into() }));
        assert_eq!(Opening::of(&read("[FEN \"k7/8/8/8/8/8/8/KR6 w\"]\n1. Rc1 *")), None);
        // Only the position that this game starts from is in the list.
        let french =
            "[FEN \"rnbqkbnr/pppp1ppp/4p3/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2\"] 2. Na3 *";
        assert_eq!(Opening::of(&read(french)).unwrap().family(), "French Defense");
    }
}
