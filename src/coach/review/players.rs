//! Who plays in a file, and which of them a typed name means.

use std::collections::BTreeMap;

use super::context::known;
use crate::chess::Color;
use crate::record::GameTree;

/// A refusal lists this many people at most.
const MOST_LISTED: usize = 20;

/// A name's words, sorted and without case or accents, so that its spellings are equal.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name(Vec<String>);

impl Name {
    fn new(text: &str) -> Self {
        // Beyond the European alphabets, many letters would share one spelling.
        let plain = |letter: char| match (letter, deunicode::deunicode_char(letter)) {
            (..='\u{52f}' | '\u{1e00}'..='\u{206f}', Some(plain)) => plain.to_lowercase(),
            _ => letter.to_lowercase().collect(),
        };
        let text = String::from_iter(text.chars().map(plain));
        let words = text.split(|letter: char| letter.is_whitespace() || ",.-".contains(letter));
        let mut words = Vec::from_iter(words.filter(|word| !word.is_empty()).map(String::from));
        words.sort();
        Self(words)
    }

    /// Whether this is `full`, perhaps with initials for some of its words.
    fn abbreviates(&self, full: &Self) -> bool {
        let ours = Vec::from_iter(self.0.iter().filter(|word| !full.0.contains(word)));
        let theirs = Vec::from_iter(full.0.iter().filter(|word| !self.0.contains(word)));
        let is_initial = |(short, long): (&&String, &&String)| {
            matches!(short.as_bytes(), [b'a'..=b'z']) && long.starts_with(*short)
        };
        ours.len() == theirs.len() && ours.iter().zip(&theirs).all(is_initial)
    }
}

/// The player of a report.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Player {
    /// One person, with each form of the name that the file has.
    Named(Vec<Name>),
    /// Whoever has this colour.
    Side(Color),
}

impl Player {
    /// The sides that this player has in `game`.
    pub fn sides(&self, game: &GameTree) -> Vec<Color> {
        let plays = |&side: &Color| match self {
            Self::Named(names) => {
                known(game, &side.to_string()).is_some_and(|name| names.contains(&Name::new(name)))
            }
            Self::Side(own) => *own == side,
        };
        Color::ALL.into_iter().filter(plays).collect()
    }
}

/// Why a name does not choose a player.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlayerError {
    /// It fits nobody.
    #[error("no game has a player named {0:?}")]
    Unknown(String),
    /// It fits all the people of the list.
    #[error("{0:?} fits several players: {1}. Give one of these names")]
    Ambiguous(String, String),
}

/// A person in a file.
#[derive(Clone, Debug)]
pub struct Person {
    /// The first spelling of the name.
    pub name: String,
    /// The games under any spelling.
    pub games: usize,
}

/// The people in a file whose names have all the words of a typed name. The default has everybody.
#[derive(Default)]
pub struct Roster {
    typed: String,
    wanted: Name,
    people: BTreeMap<Name, Person>,
}

impl Roster {
    /// An empty roster for those whom `typed` fits.
    pub fn fitting(typed: &str) -> Self {
        Self { typed: typed.into(), wanted: Name::new(typed), people: BTreeMap::new() }
    }

    /// Adds the players of `game`.
    pub fn add(&mut self, game: &GameTree) {
        for tag in Color::ALL.map(|side| side.to_string()) {
            // Programs write `[White "White"]` for a player without a name.
            let Some(text) = known(game, &tag).filter(|text| !text.eq_ignore_ascii_case(&tag))
            else {
                continue;
            };
            let name = Name::new(text);
            if !name.0.is_empty() && self.wanted.0.iter().all(|word| name.0.contains(word)) {
                self.people.entry(name).or_insert(Person { name: text.into(), games: 0 }).games +=
                    1;
            }
        }
    }

    /// The people, those with most games first.
    pub fn people(&self) -> Vec<&Person> {
        let mut people = Vec::from_iter(self.people.values());
        people.sort_by_key(|person| std::cmp::Reverse(person.games));
        people
    }

    /// Whether somebody has just the typed name, so that no further game can change the choice.
    pub fn has_exact_name(&self) -> bool {
        self.people.contains_key(&self.wanted)
    }

    /// The person with just the typed name, or else the colour of that name.
    pub fn exact_player(&self) -> Result<Player, PlayerError> {
        if self.has_exact_name() {
            return Ok(Player::Named(vec![self.wanted.clone()]));
        }
        let side = Color::ALL.into_iter().find(|side| Name::new(&side.to_string()) == self.wanted);
        side.map(Player::Side).ok_or_else(|| PlayerError::Unknown(self.typed.clone()))
    }

    /// The person with just the typed name, or else the only one whom it fits, or else a colour.
    pub fn player(&self) -> Result<Player, PlayerError> {
        let names = Vec::from_iter(self.people.keys().cloned());
        let fullest = names.iter().max_by_key(|name| name.0.concat().len());
        match fullest.filter(|_| !self.has_exact_name() && !self.wanted.0.is_empty()) {
            None => self.exact_player(),
            Some(full) if names.iter().all(|name| name.abbreviates(full)) => {
                Ok(Player::Named(names))
            }
            Some(_) => Err(PlayerError::Ambiguous(self.typed.clone(), self.list())),
        }
    }

    fn list(&self) -> String {
        let listed = self.people().into_iter().take(MOST_LISTED);
        let mut listed = Vec::from_iter(
            listed.map(|person| format!("\"{}\"", person.name.replace(char::is_control, " "))),
        );
        let others = self.people.len() - listed.len();
        listed.extend((others > 0).then(|| format!("and {others} more")));
        listed.join(", ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;

    /// The names among `whites` that `typed` chooses. Each of them has White in one game.
    fn chosen<'a>(typed: &str, whites: &[&'a str]) -> Result<Vec<&'a str>, String> {
        let game = |name: &str| {
            let mut game = GameTree::new(Position::start());
            game.set_tag("White", name);
            game
        };
        let mut roster = Roster::fitting(typed);
        whites.iter().for_each(|name| roster.add(&game(name)));
        let player = roster.player().map_err(|error| error.to_string())?;
        Ok(whites
            .iter()
            .copied()
            .filter(|name| player.sides(&game(name)) == [Color::White])
            .collect())
    }

    #[test]
    fn an_exact_name_wins_wherever_it_stands() {
        assert_eq!(chosen("ann", &["Lee, Ann", "Ann Smith", "Ann"]), Ok(vec!["Ann"]));
        assert_eq!(
            chosen("Ann Lee", &["Mary Ann Lee", "Lee, A.", "Lee, Ann"]),
            Ok(vec!["Lee, Ann"])
        );
    }

    #[test]
    fn spellings_of_one_name_are_one_person() {
        let names = ["Polgár, Judit", "JUDIT POLGAR", "Judit\u{a0}Polga\u{301}r", "Polgar,J."];
        assert_eq!(chosen("polgar", &names), Ok(names.into()));
        assert_eq!(chosen("judit POLGÁR", &names), Ok(names[..3].into()));
        assert_eq!(Name::new("Łukasz Søren-Berg"), Name::new("soren berg lukasz"));
        assert_ne!(Name::new("王"), Name::new("汪"));
    }

    #[test]
    fn a_name_that_fits_several_people_is_refused_with_their_list() {
        assert_eq!(
            chosen("Polgar", &["Polgar, Judit", "Polgar, Susan", "Susan Polgár", "Bo"])
                .unwrap_err(),
            "\"Polgar\" fits several players: \"Polgar, Susan\", \"Polgar, Judit\". Give one of these names"
        );
        for names in [["Lee, A.", "Lee, B."], ["Lee, Ann", "Lee, Anna"], ["Lee 1", "Lee 12"]] {
            assert!(chosen("Lee", &names).unwrap_err().contains("several"), "{names:?}");
        }
        let many = Vec::from_iter((0..25).map(|number| format!("Lee {number}")));
        let many = Vec::from_iter(many.iter().map(String::as_str));
        assert!(chosen("Lee", &many).unwrap_err().contains("and 5 more"));
    }

    #[test]
    fn a_colour_stands_for_a_name_that_nobody_has() {
        assert_eq!(chosen("white", &["Ann", "White", "?"]), Ok(vec!["Ann", "White", "?"]));
        assert_eq!(chosen("white", &["Ann", "White, Jo"]), Ok(vec!["White, Jo"]));
        for typed in ["An", "", "?"] {
            assert!(chosen(typed, &["Ann", "?"]).unwrap_err().starts_with("no game has"));
        }
    }
}
