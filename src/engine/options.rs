//! The engine's options, declared once.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use super::contempt::MAX_CONTEMPT;
use super::spelling;
use crate::levels::{DEFAULT_RATING, FULL_SKILL, RATINGS, Style};
use crate::os::IS_NATIVE;
#[cfg(feature = "tune")]
use crate::search::parameters;
use crate::tablebase::MAX_PIECES;

pub(super) const DEFAULT_HASH: usize = 16;
/// With 32-bit addresses, no allocation can reach 2 GiB.
const MAX_HASH: usize = if usize::BITS > 32 { 1 << 25 } else { 2047 };
/// Match runners and sites set `Threads` whatever the engine, so it stays where only 1 will do.
const MAX_THREADS: usize = if IS_NATIVE { 1024 } else { 1 };
pub(super) const DEFAULT_MOVE_OVERHEAD: usize = 10;

const OPTIONS: &[EngineOption] = &[
    spin("Hash", DEFAULT_HASH, 1, MAX_HASH, Setting::Hash),
    spin("Threads", 1, 1, MAX_THREADS, Setting::Threads),
    button("Clear Hash", || Setting::ClearHash),
    path("Hash File", Setting::HashFile),
    button("Save Hash", || Setting::SaveHash),
    button("Load Hash", || Setting::LoadHash),
    spin("MultiPV", 1, 1, 256, Setting::MultiPv),
    spin("Move Overhead", DEFAULT_MOVE_OVERHEAD, 0, 10_000, |milliseconds| {
        Setting::MoveOverhead(Duration::from_millis(milliseconds as u64))
    }),
    spin("nodestime", 0, 0, 10_000, |nodes| Setting::NodesTime(NonZeroU32::new(nodes as u32))),
    EngineOption {
        name: "Contempt",
        control: Control::Signed { limit: MAX_CONTEMPT, setting: Setting::Contempt },
    },
    check("UCI_LimitStrength", Setting::LimitStrength),
    spin("UCI_Elo", DEFAULT_RATING, *RATINGS.start(), *RATINGS.end(), Setting::Elo),
    spin("Skill Level", FULL_SKILL, 0, FULL_SKILL, Setting::SkillLevel),
    EngineOption {
        name: "Style",
        control: Control::Combo {
            values: &Style::NAMES,
            setting: |index| Setting::Style(Style::ALL[index]),
        },
    },
    check("Human Pace", Setting::HumanPace),
    spin("Seed", 0, 0, i32::MAX as usize, |seed| Setting::Seed((seed > 0).then_some(seed as u64))),
    check("OwnBook", Setting::OwnBook),
    path("BookFile", Setting::BookFile),
    check("UCI_AnalyseMode", Setting::AnalyseMode),
    path("SyzygyPath", Setting::SyzygyPath),
    spin("SyzygyProbeLimit", MAX_PIECES as usize, 0, MAX_PIECES as usize, |pieces| {
        Setting::SyzygyProbeLimit(pieces as u32)
    }),
    spin("SyzygyProbeDepth", 1, 1, 100, |depth| Setting::SyzygyProbeDepth(depth as u32)),
    EngineOption {
        name: "Syzygy50MoveRule",
        control: Control::Check { default: true, setting: Setting::Syzygy50MoveRule },
    },
    path("EvalFile", Setting::NetworkFile),
];

/// A value for one option, for [`Engine::set`](super::Engine::set).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// The size of the transposition table, in MiB.
    Hash(usize),
    /// How many threads search.
    Threads(usize),
    /// Forgets all that earlier searches learnt.
    ClearHash,
    /// The file for [`Setting::SaveHash`] and [`Setting::LoadHash`].
    HashFile(Option<PathBuf>),
    /// Writes the transposition table to its file.
    SaveHash,
    /// Fills the transposition table from its file.
    LoadHash,
    /// How many of the best moves get a line each.
    MultiPv(usize),
    /// The time that each move takes to reach the GUI's clock.
    MoveOverhead(Duration),
    /// The nodes that count as a millisecond in every time limit, or `None` to use real time.
    NodesTime(Option<NonZeroU32>),
    /// The centipawns by which the engine overrates its own side on a full board, from -100 to 100.
    /// Above 0 it avoids trades and draws. Analysis and the levels ignore it.
    Contempt(i32),
    /// Whether to play at the rating of [`Setting::Elo`].
    LimitStrength(bool),
    /// The rating to play at when strength is limited, from 600 to 3000.
    Elo(usize),
    /// A level from 0 to 19, or 20 for full strength. It is ignored while
    /// [`Setting::LimitStrength`] is on.
    SkillLevel(usize),
    /// The openings and the kind of move to prefer, at a level or at full strength. Analysis
    /// ignores it.
    Style(Style),
    /// Whether a level takes as long over a move as a person would.
    HumanPace(bool),
    /// The seed of the random numbers for the levels and the book, or `None` for a new one in each
    /// game.
    Seed(Option<u64>),
    /// Whether to play from the opening book.
    OwnBook(bool),
    /// The opening book, in the Polyglot format.
    BookFile(Option<PathBuf>),
    /// Whether searches are for analysis, which ignores the book and contempt.
    AnalyseMode(bool),
    /// The folders of Syzygy tablebases, joined as the platform's `PATH` is.
    SyzygyPath(Option<PathBuf>),
    /// The most pieces in a position that is looked up in the tablebases.
    SyzygyProbeLimit(u32),
    /// The least depth left at which the search looks up a position in the largest tables in use.
    SyzygyProbeDepth(u32),
    /// Whether the tablebases' results respect the fifty-move rule.
    Syzygy50MoveRule(bool),
    /// A network to evaluate with, or `None` for the built-in one.
    NetworkFile(Option<PathBuf>),
    /// The name and value of a tunable search parameter. All engines in the process share these.
    #[cfg(feature = "tune")]
    Parameter(&'static str, i32),
}

/// An option as a GUI shows it.
#[derive(Clone, Copy, Debug)]
pub struct EngineOption {
    name: &'static str,
    control: Control,
}

/// The values that an option takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionKind {
    /// On or off.
    Check {
        /// The value at the start.
        default: bool,
    },
    /// A whole number.
    Spin {
        /// The value at the start.
        default: i64,
        /// The least value.
        min: i64,
        /// The greatest value.
        max: i64,
    },
    /// One of several words.
    Combo {
        /// The words. The first is the value at the start.
        values: &'static [&'static str],
    },
    /// Text, empty at the start.
    Text,
    /// An action, without a value.
    Button,
}

/// Why an option was not set. Its old value still holds, unless the variant says otherwise.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OptionError {
    /// No option has this name.
    #[error("there is no option \"{0}\"")]
    Unknown(String),
    /// The value is not one that the option takes.
    #[error("{name} takes {expected}, not \"{value}\"")]
    Invalid {
        /// The option.
        name: &'static str,
        /// What it takes.
        expected: String,
        /// What it was given.
        value: String,
    },
    /// The value is valid, but needs more memory than there is, or a file that cannot be used.
    #[error("{name} stays as it was: {cause}")]
    Refused {
        /// The option.
        name: &'static str,
        /// What stood in the way.
        cause: String,
    },
    /// The book cannot be used. The earlier book is closed too, so there is none.
    #[error("there is no book, so every move is searched: {}: {cause}", path.display())]
    NoBook {
        /// The book's file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// The transposition table was not saved, for this cause.
    #[error("the hash table is not saved: {0}")]
    HashNotSaved(String),
    /// The transposition table was not loaded, for this cause.
    #[error("the hash table is not loaded: {0}")]
    HashNotLoaded(String),
}

/// An option's kind, with the function that makes a setting of its value.
#[derive(Clone, Copy, Debug)]
enum Control {
    Check {
        default: bool,
        setting: fn(bool) -> Setting,
    },
    Spin {
        default: usize,
        min: usize,
        max: usize,
        setting: fn(usize) -> Setting,
    },
    /// A number from `-limit` to `limit`, which starts at 0.
    Signed {
        limit: i32,
        setting: fn(i32) -> Setting,
    },
    /// One of `values`, which starts as the first. `setting` takes its index.
    Combo {
        values: &'static [&'static str],
        setting: fn(usize) -> Setting,
    },
    Path(fn(Option<PathBuf>) -> Setting),
    Button(fn() -> Setting),
    #[cfg(feature = "tune")]
    Parameter(&'static parameters::Parameter),
}

const fn check(name: &'static str, setting: fn(bool) -> Setting) -> EngineOption {
    EngineOption { name, control: Control::Check { default: false, setting } }
}

const fn button(name: &'static str, setting: fn() -> Setting) -> EngineOption {
    EngineOption { name, control: Control::Button(setting) }
}

const fn spin(
    name: &'static str,
    default: usize,
    min: usize,
    max: usize,
    setting: fn(usize) -> Setting,
) -> EngineOption {
    EngineOption { name, control: Control::Spin { default, min, max, setting } }
}

const fn path(name: &'static str, setting: fn(Option<PathBuf>) -> Setting) -> EngineOption {
    EngineOption { name, control: Control::Path(setting) }
}

impl EngineOption {
    /// Every option, in the order that a GUI should show them.
    pub fn all() -> impl Iterator<Item = Self> {
        let options = OPTIONS.iter().copied().filter(|option| IS_NATIVE || !option.needs_files());
        #[cfg(feature = "tune")]
        let options = options.chain(parameters::ALL.iter().map(|parameter| Self {
            name: parameter.name,
            control: Control::Parameter(parameter),
        }));
        options
    }

    /// The name that a GUI shows.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The values that it takes.
    pub fn kind(&self) -> OptionKind {
        match self.control {
            Control::Check { default, .. } => OptionKind::Check { default },
            Control::Spin { default, min, max, .. } => {
                OptionKind::Spin { default: default as i64, min: min as i64, max: max as i64 }
            }
            Control::Signed { limit, .. } => {
                OptionKind::Spin { default: 0, min: (-limit).into(), max: limit.into() }
            }
            Control::Combo { values, .. } => OptionKind::Combo { values },
            Control::Path(_) => OptionKind::Text,
            Control::Button(_) => OptionKind::Button,
            #[cfg(feature = "tune")]
            Control::Parameter(parameters::Parameter { default, range, .. }) => {
                let [default, min, max] =
                    [default, range.start(), range.end()].map(|&number| number.into());
                OptionKind::Spin { default, min, max }
            }
        }
    }

    /// Whether it is of use only with files.
    fn needs_files(&self) -> bool {
        let others = ["Hash File", "Save Hash", "Load Hash", "OwnBook", "BookFile", "EvalFile"];
        self.name.starts_with("Syzygy") || others.contains(&self.name)
    }

    fn read(&self, value: &str) -> Result<Setting, OptionError> {
        let invalid = |expected: String| OptionError::Invalid {
            name: self.name,
            expected,
            value: value.into(),
        };
        let whole_number = |min: f64, max: f64| match value.parse::<f64>() {
            Ok(number) if number.fract() == 0.0 && (min..=max).contains(&number) => Ok(number),
            _ => Err(invalid(format!("a whole number from {min} to {max}"))),
        };
        match self.control {
            Control::Check { setting, .. } => spelling::switch(self.name, value).map(setting),
            Control::Spin { min, max, setting, .. } => {
                Ok(setting(whole_number(min as f64, max as f64)? as usize))
            }
            Control::Signed { limit, setting } => {
                Ok(setting(whole_number((-limit).into(), limit.into())? as i32))
            }
            Control::Combo { values, setting } => {
                let index = values.iter().position(|known| known.eq_ignore_ascii_case(value));
                index.map(setting).ok_or_else(|| invalid(format!("one of {}", values.join(", "))))
            }
            Control::Path(setting) => Ok(setting(spelling::path(value))),
            Control::Button(setting) => Ok(setting()),
            #[cfg(feature = "tune")]
            Control::Parameter(parameters::Parameter { name, range, .. }) => {
                let number = whole_number((*range.start()).into(), (*range.end()).into())?;
                Ok(Setting::Parameter(name, number as i32))
            }
        }
    }
}

impl Setting {
    /// Reads an option as a person or a GUI spells it. Case, spaces and punctuation in the name are
    /// ignored.
    pub fn parse(name: &str, value: &str) -> Result<Self, OptionError> {
        let option = EngineOption::all().find(|option| spelling::is_same_name(option.name, name));
        option.ok_or_else(|| OptionError::Unknown(name.into()))?.read(spelling::unquoted(value))
    }
}

#[cfg(all(test, feature = "native"))]
mod tests {
    use super::*;

    #[test]
    fn names_and_values_in_any_spelling() {
        let overhead = Setting::MoveOverhead(Duration::from_millis(100));
        assert_eq!(Setting::parse("move_OVERHEAD", " +100.0 ").unwrap(), overhead);
        assert_eq!(Setting::parse("own book", "True").unwrap(), Setting::OwnBook(true));
        assert_eq!(Setting::parse("EvalFile", "<empty>").unwrap(), Setting::NetworkFile(None));
        assert_eq!(
            Setting::parse("EvalFile", "\"a b\"").unwrap(),
            Setting::NetworkFile(Some("a b".into()))
        );
    }

    #[test]
    fn a_bad_value_is_named_with_what_would_do() {
        for value in ["0", "1025", "-1", "2.5", "lots", "inf", "NaN", ""] {
            let expected = format!("Threads takes a whole number from 1 to 1024, not \"{value}\"");
            assert_eq!(Setting::parse("Threads", value).unwrap_err().to_string(), expected);
        }
        assert_eq!(
            Setting::parse("Foo", "1").unwrap_err().to_string(),
            "there is no option \"Foo\""
        );
    }
}
