//! The options that a GUI sees: the engine's, and those that act on the conversation itself.

use std::path::PathBuf;

use crate::engine::{EngineOption, OptionError, OptionKind, Setting, spelling};
use crate::os;

/// A value for one option.
#[derive(Debug, PartialEq, Eq)]
pub enum UciSetting {
    Engine(Setting),
    /// It only tells the GUI that it may send `go ponder`.
    Ponder,
    /// Write castling as the king taking its rook.
    Chess960(bool),
    /// Write Chess960 castling as `O-O` and `O-O-O`.
    CastlingLetters(bool),
    /// Show the chances of a win, a draw and a loss beside each score.
    ShowWdl(bool),
    /// Where to log the conversation.
    LogFile(Option<PathBuf>),
}

#[derive(Clone, Copy)]
enum Control {
    Check(fn(bool) -> UciSetting),
    Path(fn(Option<PathBuf>) -> UciSetting),
}

/// Each option's name, and the engine's option that it is listed after.
const OPTIONS: [(&str, &str, Control); 5] = [
    ("Ponder", "Load Hash", Control::Check(|_| UciSetting::Ponder)),
    ("UCI_Chess960", "UCI_AnalyseMode", Control::Check(UciSetting::Chess960)),
    ("O-O Castling", "UCI_AnalyseMode", Control::Check(UciSetting::CastlingLetters)),
    ("UCI_ShowWDL", "UCI_AnalyseMode", Control::Check(UciSetting::ShowWdl)),
    ("Debug Log File", "EvalFile", Control::Path(UciSetting::LogFile)),
];

/// Every option's name and kind, in the order that a GUI should show them.
pub fn all() -> impl Iterator<Item = (&'static str, OptionKind)> {
    // Without hash files it has no place above, and without a host no `ponderhit` could arrive.
    let ponder = os::host().map(|_| ("Ponder", OptionKind::Check { default: false }));
    let options = EngineOption::all().flat_map(|option| {
        let following = OPTIONS.into_iter().filter(move |own| own.1 == option.name());
        let following = following.map(|(name, _, control)| match control {
            Control::Check(_) => (name, OptionKind::Check { default: false }),
            Control::Path(_) => (name, OptionKind::Text),
        });
        std::iter::once((option.name(), option.kind())).chain(following)
    });
    options.chain(ponder)
}

impl UciSetting {
    /// Reads an option as a person or a GUI spells it.
    pub fn parse(name: &str, value: &str) -> Result<Self, OptionError> {
        let plain = spelling::unquoted(value);
        match OPTIONS.into_iter().find(|own| spelling::is_same_name(own.0, name)) {
            Some((name, _, Control::Check(setting))) => spelling::switch(name, plain).map(setting),
            Some((_, _, Control::Path(setting))) => Ok(setting(spelling::path(plain))),
            None => Setting::parse(name, value).map(Self::Engine),
        }
    }
}

#[cfg(all(test, feature = "native"))]
mod tests {
    use super::*;

    #[test]
    fn the_conversations_options_are_spelled_as_freely_as_the_engines() {
        let parse = |name, value| UciSetting::parse(name, value).map_err(|error| error.to_string());
        assert_eq!(parse("uci_chess960", "True"), Ok(UciSetting::Chess960(true)));
        assert_eq!(parse("UCI_ShowWDL", "on"), Ok(UciSetting::ShowWdl(true)));
        assert_eq!(parse("debuglogfile", "\"a b\""), Ok(UciSetting::LogFile(Some("a b".into()))));
        assert_eq!(parse("hash", "2"), Ok(UciSetting::Engine(Setting::Hash(2))));
        assert_eq!(parse("ponder", "2").unwrap_err(), "Ponder takes true or false, not \"2\"");
    }

    #[test]
    fn the_manual_lists_exactly_these_options() {
        let manual = include_str!("../../docs/uci.md");
        let section = manual.split("\n## ").find(|section| section.starts_with("Options")).unwrap();
        let rows: Vec<_> = section.lines().filter(|line| line.starts_with("| `")).collect();
        // A build for tuning lists its numbers after the last option.
        let last = all().position(|option| option.0 == "Debug Log File").unwrap();
        assert_eq!(rows.len(), last + 1);
        assert!(cfg!(feature = "tune") || all().count() == rows.len());
        for (row, (name, kind)) in rows.iter().zip(all()) {
            let cells = match kind {
                OptionKind::Check { default } => format!("true, false | {default}"),
                OptionKind::Spin { default, min, max } => format!("{min} to {max} | {default}"),
                OptionKind::Combo { values } => format!("{} | {}", values.join(", "), values[0]),
                OptionKind::Text => "text | empty".into(),
                OptionKind::Button => "button | none".into(),
            };
            let start = format!("| `{name}` | {cells} |");
            assert!(row.starts_with(&start), "docs/uci.md should have the row {start}");
        }
    }
}
