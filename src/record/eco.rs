//! The names of openings, from Lichess's list (lichess-org/chess-openings, CC0).

use std::collections::HashMap;

use once_cell::sync::Lazy;

use crate::chess::{Move, Position};

/// Each line has an ECO code, a name and the moves, with tabs between them.
const LIST: &str = include_str!("eco.tsv");
/// These words are in so many names that people leave them out.
const COMMON_WORDS: [&str; 5] = ["defense", "game", "opening", "system", "variation"];
/// How many names a refusal offers.
const OFFERED: usize = 4;

/// An opening in the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedOpening {
    /// Its code in the Encyclopaedia of Chess Openings (ECO).
    pub eco: &'static str,
    /// Such as `Sicilian Defense: Najdorf Variation`.
    pub name: &'static str,
    moves: &'static str,
}

/// Why a name stands for no one opening. It holds the nearest names.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum UnknownOpening {
    /// No name has all of its words.
    #[error("no opening has that name. The nearest are:\n  {}", .0.join("\n  "))]
    Unlisted(Vec<&'static str>),
    /// It fits several names equally well.
    #[error("several openings have that name, such as:\n  {}", .0.join("\n  "))]
    Ambiguous(Vec<&'static str>),
}

impl NamedOpening {
    fn all() -> impl Iterator<Item = Self> {
        LIST.lines().filter_map(|line| {
            let mut fields = line.split('\t');
            Some(Self { eco: fields.next()?, name: fields.next()?, moves: fields.next()? })
        })
    }

    /// The opening that ends in `position`, by any order of moves.
    pub fn at(position: &Position) -> Option<Self> {
        static BY_KEY: Lazy<HashMap<u64, NamedOpening>> = Lazy::new(|| {
            NamedOpening::all().map(|opening| (opening.play().1.key(), opening)).collect()
        });
        BY_KEY.get(&position.key()).copied()
    }

    /// The shortest line of the opening that has this ECO code, or whose name has these words and
    /// the fewest others.
    pub fn find(text: &str) -> Result<Self, UnknownOpening> {
        let mut openings = Vec::from_iter(Self::all());
        openings.sort_by_cached_key(|opening| opening.moves.split(' ').count());
        if let Some(&coded) = openings.iter().find(|one| one.eco.eq_ignore_ascii_case(text.trim()))
        {
            return Ok(coded);
        }
        let mut seen = std::collections::HashSet::new();
        openings.retain(|opening| seen.insert(opening.name));
        let wanted = words(text);
        let mut ranked = Vec::from_iter(
            openings.into_iter().map(|opening| (distance(&wanted, opening.name), opening)),
        );
        ranked.sort_by_key(|entry| entry.0);
        let (least, nearest) = ranked[0];
        let ties = ranked.iter().take_while(|entry| entry.0 == least).count();
        let names = |count: usize| ranked.iter().take(count).map(|entry| entry.1.name).collect();
        match ties {
            _ if least.typos > 0 || wanted.is_empty() => {
                Err(UnknownOpening::Unlisted(names(OFFERED)))
            }
            1 => Ok(nearest),
            _ => Err(UnknownOpening::Ambiguous(names(ties.min(OFFERED)))),
        }
    }

    /// Its moves, from the usual starting position.
    pub fn moves(&self) -> Vec<Move> {
        self.play().0
    }

    fn play(&self) -> (Vec<Move>, Position) {
        let mut position = Position::start();
        let moves = self.moves.split(' ').map(|san| {
            let mv = position.parse_move(san).expect("a test checks the list");
            position = position.play(mv);
            mv
        });
        (moves.collect(), position)
    }
}

/// How far a name is from what was typed. The earlier fields count first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    /// The edits that make each typed word one of the name's.
    typos: usize,
    /// The name's other words, without the common ones.
    other_words: usize,
    is_inexact: bool,
}

fn distance(wanted: &[String], name: &str) -> Distance {
    let own = words(name);
    let typos = |word| own.iter().map(|own| strsim::osa_distance(word, own)).min().unwrap_or(0);
    let is_other = |word: &&String| !wanted.contains(word) && !COMMON_WORDS.contains(&&***word);
    Distance {
        typos: wanted.iter().map(|word| typos(word)).sum(),
        other_words: own.iter().filter(is_other).count(),
        is_inexact: own != wanted,
    }
}

/// The words of a name, without case, accents and punctuation, and in the list's American spelling.
fn words(name: &str) -> Vec<String> {
    let plain = deunicode::deunicode(name).to_lowercase().replace('\'', "");
    let plain = plain.replace("defence", "defense").replace("centre", "center");
    let words = plain.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_is_legal_and_names_its_own_position() {
        assert_eq!(NamedOpening::all().count(), LIST.lines().count());
        for opening in NamedOpening::all() {
            assert_eq!(NamedOpening::at(&opening.play().1), Some(opening));
        }
    }

    #[test]
    fn a_name_is_found_as_people_type_it() {
        for (typed, name) in [
            ("sicilian", "Sicilian Defense"),
            ("Najdorf", "Sicilian Defense: Najdorf Variation"),
            ("b90", "Sicilian Defense: Najdorf Variation"),
            ("kings gambit", "King's Gambit"),
            ("Queen’s Gambit Declined", "Queen's Gambit Declined"),
            ("GRUNFELD defence", "Grünfeld Defense"),
            ("caro kann advance", "Caro-Kann Defense: Advance Variation"),
            ("english opening", "English Opening"),
        ] {
            assert_eq!(NamedOpening::find(typed).map(|opening| opening.name), Ok(name));
        }
        assert_eq!(NamedOpening::find("sicilian").unwrap().moves().len(), 2);
    }

    #[test]
    fn another_name_gets_the_nearest_ones() {
        let refusal = |typed| NamedOpening::find(typed).unwrap_err().to_string();
        assert!(refusal("sicillian").contains("The nearest are:\n  Sicilian Defense\n"));
        assert!(refusal("english").ends_with("such as:\n  English Opening\n  English Defense"));
        assert!(refusal("").starts_with("no opening has that name"));
    }
}
