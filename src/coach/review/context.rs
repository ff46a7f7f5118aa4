//! What a game's tags and comments say about it: who plays, the opening, and the clocks.

use serde::Serialize;

use super::people::time_control;
use crate::chess::{Color, Position};
use crate::record::{GameTree, NodeId};

/// No opening in the list is named later than this.
const OPENING_PLIES: usize = 40;

/// A tag's value, unless it only says that it is unknown.
pub fn known<'a>(game: &'a GameTree, name: &str) -> Option<&'a str> {
    game.tag(name).filter(|value| !value.trim_matches(['?', '.', ' ']).is_empty())
}

/// The sides that `name` plays. The whole name is preferred, then some of its words, and then a
/// colour. Case, accents and the order of the words do not count.
pub fn sides_of(name: &str, game: &GameTree) -> Vec<Color> {
    let wanted = words(name);
    let player = |side: Color| words(game.tag(&side.to_string()).unwrap_or_default());
    let tests: [&dyn Fn(&Color) -> bool; 3] = [
        &|&side| player(side) == wanted,
        &|&side| !wanted.is_empty() && wanted.iter().all(|word| player(side).contains(word)),
        &|&side| words(&side.to_string()) == wanted,
    ];
    let mut found =
        tests.into_iter().map(|test| Vec::from_iter(Color::ALL.into_iter().filter(test)));
    found.find(|sides| !sides.is_empty()).unwrap_or_default()
}

fn words(name: &str) -> Vec<String> {
    // Beyond the European alphabets, many letters would share one spelling.
    let plain = |letter: char| match (letter, deunicode::deunicode_char(letter)) {
        (..='\u{52f}' | '\u{1e00}'..='\u{206f}', Some(plain)) => plain.to_lowercase(),
        _ => letter.to_lowercase().collect(),
    };
    let name = String::from_iter(name.chars().map(plain));
    let words = name.split([' ', ',', '.']).filter(|word| !word.is_empty());
    let mut words = Vec::from_iter(words.map(String::from));
    words.sort();
    words
}

/// A named opening.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Opening {
    /// Its code in the Encyclopaedia of Chess Openings (ECO).
    pub eco: Option<String>,
    /// Such as `Sicilian Defense: Najdorf Variation`.
    pub name: String,
}

impl Opening {
    /// The opening that the tags name, or else the last of the game's positions in Lichess's list.
    pub fn of(game: &GameTree) -> Option<Self> {
        let eco = known(game, "ECO").map(String::from);
        if let Some(name) = known(game, "Opening") {
            let variation = known(game, "Variation").map(|variation| format!(": {variation}"));
            return Some(Self { eco, name: format!("{name}{}", variation.unwrap_or_default()) });
        }
        (*game.position(GameTree::ROOT) == Position::start()).then_some(())?;
        let listed = game.main_line().take(OPENING_PLIES).filter_map(|node| {
            esca::openings::lookup(&esca::Position::from_fen(&game.position(node).fen()).ok()?)
        });
        let listed = listed.last()?;
        Some(Self { eco: eco.or(Some(listed.eco.into())), name: listed.name.into() })
    }

    /// Its name without the variation.
    pub fn family(&self) -> &str {
        self.name.split([':', ',']).next().unwrap_or_default().trim()
    }
}

/// The seconds that the mover had left after the move of `node`.
pub fn clock(game: &GameTree, node: NodeId) -> Option<f64> {
    seconds(game, node, "[%clk")
}

/// The seconds that the move of `node` took.
pub fn time_taken(game: &GameTree, node: NodeId) -> Option<f64> {
    seconds(game, node, "[%emt").or_else(|| {
        let before = clock(game, game.parent(game.parent(node)?)?)?;
        let increment = time_control(game).map_or(0.0, |control| control.1);
        // A clock that has risen has begun a new period.
        Some(before + increment - clock(game, node)?).filter(|&taken| taken > -1.0)
    })
}

/// The time of a command such as `[%clk 0:04:59.5]`.
fn seconds(game: &GameTree, node: NodeId, command: &str) -> Option<f64> {
    let mut comments = game.annotations(node).comments.iter();
    let time = comments.find_map(|comment| comment.split_once(command)?.1.split_once(']'))?.0;
    let add = |total: f64, part: &str| Some(60.0 * total + part.trim().parse::<f64>().ok()?);
    time.split(':').try_fold(0.0, add).filter(|total| (0.0..1e9).contains(total))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::PgnReader;

    fn read(pgn: &str) -> GameTree {
        PgnReader::new(pgn.as_bytes()).next().unwrap().unwrap()
    }

    #[test]
    fn a_player_is_found_by_name_or_by_colour() {
        let mut game = GameTree::new(Position::start());
        game.set_tag("White", "Polgár, Judit");
        game.set_tag("Black", "Polgár");
        for (name, sides) in [
            ("judit POLGÁR", &[Color::White][..]),
            ("Judit Polga\u{301}r", &[Color::White]),
            ("polgar", &[Color::Black]),
            ("black", &[Color::Black]),
            ("Jud", &[]),
        ] {
            assert_eq!(sides_of(name, &game), sides, "{name}");
        }
        assert_eq!(words("Łukasz Søren"), words("soren lukasz"));
        assert_ne!(words("王"), words("汪"));
    }

    #[test]
    fn an_opening_is_named_by_the_tags_or_by_the_position() {
        let opening = Opening::of(&read("1. Nf3 c5 2. e4 d6 3. h3 h6 4. a3 a6 *")).unwrap();
        assert_eq!((opening.family(), opening.eco.as_deref()), ("Sicilian Defense", Some("B50")));
        let tagged = Opening::of(&read("[Opening \"Mine\"]\n[Variation \"Own\"]\n1. e4 *"));
        assert_eq!(tagged, Some(Opening { eco: None, name: "Mine: Own".into() }));
        assert_eq!(Opening::of(&read("[FEN \"k7/8/8/8/8/8/8/KR6 w\"]\n1. Rc1 *")), None);
    }

    #[test]
    fn the_time_taken_counts_the_increment() {
        let game = read(
            "[TimeControl \"3600+5\"]\n1. e4 {[%clk 1:00:00]} e5 {[%clk nan]} \
             2. Nf3 {so [%clk 0:59:30.5]} Nc6 {[%emt 0:00:07]} *",
        );
        let times = game.main_line().map(|node| (clock(&game, node), time_taken(&game, node)));
        let expected =
            [(Some(3600.0), None), (None, None), (Some(3570.5), Some(34.5)), (None, Some(7.0))];
        assert_eq!(Vec::from_iter(times), expected);
    }
}
