//! What a line of input asks for.

use std::time::Duration;

use super::openbench::Genfens;

/// One parsed line.
#[derive(Debug, PartialEq, Eq)]
pub enum Command {
    Uci,
    IsReady,
    NewGame,
    SetOption {
        name: String,
        value: String,
    },
    /// No FEN means the start position.
    Position {
        fen: Option<String>,
        moves: Vec<String>,
    },
    Go(Box<Go>),
    Stop,
    PonderHit,
    Quit,
    Perft {
        depth: u32,
    },
    Bench {
        depth: Option<u32>,
    },
    Genfens(Genfens),
    Spsa,
    Diagram,
    Evaluate,
    Help,
    /// A valid line that needs no action, such as `debug on`.
    Nothing,
    Refused {
        subject: Subject,
        cause: String,
    },
}

impl Command {
    /// A `setoption`. The spaces within a name do not count, and those within a value do.
    pub fn set_option(name: &str, value: &str) -> Self {
        let name = Vec::from_iter(name.split_whitespace()).join(" ");
        Self::SetOption { name, value: value.trim().into() }
    }

    /// Whether it may take long, and so can be stopped.
    pub fn is_job(&self) -> bool {
        matches!(self, Self::Go(_) | Self::Perft { .. } | Self::Bench { .. } | Self::Genfens(_))
    }
}

/// What a refused line was about, which decides what must follow the refusal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The earlier position must be forgotten.
    Position,
    /// The GUI still expects a `bestmove`.
    Go,
    Other,
}

/// The parameters of a `go`, not yet checked against the position.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Go {
    pub white: SideClock,
    pub black: SideClock,
    pub moves_to_go: Option<u32>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub move_time: Option<Duration>,
    pub mate: Option<u32>,
    pub search_moves: Vec<String>,
    pub infinite: bool,
    pub ponder: bool,
    /// The first thing on the line that made no sense.
    pub fault: Option<String>,
}

/// What `go` said about one side's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SideClock {
    pub remaining: Option<Duration>,
    pub increment: Duration,
}
