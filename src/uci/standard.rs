//! The lines that `vampirc-uci` reads rightly as they stand.

use vampirc_uci::{UciMessage, UciTimeControl};

use super::command::{Command, Go, SideClock};

/// The command of a `line` that starts with the command's name, unless the crate cannot read it.
///
/// `position` and `searchmoves` are never its own. It knows only the plainest FENs and moves, and
/// `chess` needs their text.
pub fn parse(line: &str) -> Option<Command> {
    // The crate panics on a trailing space. Its other entry points panic more, or drop text.
    let line = Some(line.trim()).filter(|line| is_safe(line))?;
    Some(match vampirc_uci::parse_strict(line).ok()?.pop()? {
        UciMessage::Uci => Command::Uci,
        UciMessage::IsReady => Command::IsReady,
        UciMessage::UciNewGame => Command::NewGame,
        UciMessage::Stop => Command::Stop,
        UciMessage::PonderHit => Command::PonderHit,
        UciMessage::Quit => Command::Quit,
        UciMessage::Debug(_) | UciMessage::Register { .. } => Command::Nothing,
        UciMessage::SetOption { name, value } => {
            Command::set_option(&name, &value.unwrap_or_default())
        }
        UciMessage::Go { time_control, search_control } => {
            let mut go = time_control.map(timed).unwrap_or_default();
            if let Some(control) = search_control {
                go.depth = control.depth.map(u32::from);
                go.mate = control.mate.map(u32::from);
                go.nodes = control.nodes;
            }
            Command::Go(Box::new(go))
        }
        _ => return None,
    })
}

/// Whether the crate would neither panic on the line nor lose a part of it. It panics if a depth or
/// a count of moves is over a byte, and it keeps only one kind of time control.
fn is_safe(line: &str) -> bool {
    let lower = line.to_ascii_lowercase();
    let words = Vec::from_iter(lower.split_whitespace());
    let has = |names: &[&str]| names.iter().any(|name| lower.contains(name));
    let controls: [&[&str]; 4] =
        [&["ponder"], &["infinite"], &["movetime"], &["wtime", "btime", "inc", "movestogo"]];
    let overflows = words.windows(2).any(|pair| {
        ["depth", "mate", "movestogo"].iter().any(|name| pair[0].ends_with(name))
            && pair[1].parse::<u8>().is_err()
    });
    let is_safe = match words.first() {
        Some(&"go") => {
            !overflows && !has(&["searchmoves"]) && controls.iter().filter(|it| has(it)).count() < 2
        }
        first => first != Some(&"position"),
    };
    is_safe && !line.contains(|letter: char| letter.is_whitespace() && !" \t".contains(letter))
}

fn timed(control: UciTimeControl) -> Go {
    // A negative time counts as none left.
    let duration = |time: vampirc_uci::Duration| time.to_std().unwrap_or_default();
    let clock = |remaining: Option<_>, increment: Option<_>| SideClock {
        remaining: remaining.map(duration),
        increment: increment.map(duration).unwrap_or_default(),
    };
    match control {
        UciTimeControl::Infinite => Go { infinite: true, ..Go::default() },
        UciTimeControl::Ponder => Go { ponder: true, ..Go::default() },
        UciTimeControl::MoveTime(time) => Go { move_time: Some(duration(time)), ..Go::default() },
        UciTimeControl::TimeLeft {
            white_time,
            black_time,
            white_increment,
            black_increment,
            moves_to_go,
        } => Go {
            white: clock(white_time, white_increment),
            black: clock(black_time, black_increment),
            moves_to_go: moves_to_go.filter(|&moves| moves > 0).map(u32::from),
            ..Go::default()
        },
    }
}
