//! Turns a line of input into a [`Command`].
//!
//! `vampirc-uci` parses the standard commands, once the normaliser has repaired their text. It
//! loses parameters of a combined `go`, so it gets one at a time. It knows only the plainest FENs
//! and moves, so `chess` reads those instead.

use std::time::Duration;

use vampirc_uci::{UciMessage, UciTimeControl};

use super::command::{Command, Go, Subject};
use super::normaliser::{self, BYTE, TWELVE_DIGITS};
use super::openbench::Genfens;
use super::reader::{InputLine, LINE_LIMIT};
use super::words::{after, split_at_word};

const COMMANDS: &str = "uci debug isready setoption register ucinewgame position go stop ponderhit quit perft bench genfens spsa d eval help";

/// Reads one line. As the protocol asks, unknown words before the command are skipped.
pub fn parse(line: &InputLine) -> Command {
    if line.text.trim_start().starts_with('#') {
        return Command::Nothing;
    }
    let found = split_at_word(&line.text, is_command);
    let (name, rest) =
        found.map_or((String::new(), ""), |(_, name, rest)| (name.to_ascii_lowercase(), rest));
    let subject = match name.as_str() {
        "position" => Subject::Position,
        "go" => Subject::Go,
        _ => Subject::Other,
    };
    if line.too_long {
        return Command::Refused {
            subject,
            cause: format!("the line is longer than {} MiB", LINE_LIMIT >> 20),
        };
    }
    let command = match name.as_str() {
        "" => Err(format!("unknown command \"{}\"; \"help\" lists the commands", line.text.trim())),
        "position" => super::position::parse(rest),
        "go" => Ok(go(rest)),
        "setoption" => set_option(rest),
        "perft" => Ok(perft(rest)),
        "bench" if rest.trim().is_empty() => Ok(Command::Bench { depth: None }),
        "bench" => depth("bench", rest).map(|depth| Command::Bench { depth: Some(depth) }),
        "genfens" => Genfens::parse(rest).map(Command::Genfens),
        "spsa" => Ok(Command::Spsa),
        "d" => Ok(Command::Diagram),
        "eval" => Ok(Command::Evaluate),
        "help" => Ok(Command::Help),
        _ => Ok(without_parameters(&name)),
    };
    command.unwrap_or_else(|cause| Command::Refused { subject, cause })
}

/// Whether `word` names a command.
pub fn is_command(word: &str) -> bool {
    COMMANDS.split(' ').any(|name| name.eq_ignore_ascii_case(word))
}

/// The only call of the crate's parser. Its other entry points panic, or drop text silently.
fn message(normal: &str) -> Option<UciMessage> {
    vampirc_uci::parse_strict(normal).ok()?.pop()
}

fn without_parameters(name: &str) -> Command {
    match message(name) {
        Some(UciMessage::Uci) => Command::Uci,
        Some(UciMessage::IsReady) => Command::IsReady,
        Some(UciMessage::UciNewGame) => Command::NewGame,
        Some(UciMessage::Stop) => Command::Stop,
        Some(UciMessage::PonderHit) => Command::PonderHit,
        Some(UciMessage::Quit) => Command::Quit,
        _ => Command::Nothing,
    }
}

fn set_option(text: &str) -> Result<Command, String> {
    let text = after("name", text).unwrap_or(text);
    let (name, _, value) =
        split_at_word(text, |word| word.eq_ignore_ascii_case("value")).unwrap_or((text, "", ""));
    match message(&normaliser::set_option(name, value)) {
        Some(UciMessage::SetOption { name, value }) => Ok(Command::SetOption {
            name: normaliser::unmark(&name),
            value: value.unwrap_or_default(),
        }),
        _ => Err("setoption needs the name of an option".into()),
    }
}

fn perft(text: &str) -> Command {
    depth("perft", text).map_or_else(
        |cause| Command::Refused { subject: Subject::Other, cause },
        |depth| Command::Perft { depth },
    )
}

fn depth(command: &str, text: &str) -> Result<u32, String> {
    let word = after("depth", text).unwrap_or(text).split_whitespace().next();
    let mut go = Go::default();
    merge(&mut go, message(&format!("go depth {}", normaliser::number(command, word, BYTE)?)));
    Ok(go.depth.unwrap_or_default())
}

/// What follows one of `go`'s keywords.
enum Parameter {
    Flag,
    Number { largest: &'static str },
    Moves,
}

fn parameter(word: &str) -> Option<Parameter> {
    match word.to_ascii_lowercase().as_str() {
        "infinite" | "ponder" => Some(Parameter::Flag),
        "depth" | "mate" | "movestogo" => Some(Parameter::Number { largest: BYTE }),
        "wtime" | "btime" | "winc" | "binc" | "movetime" | "nodes" => {
            Some(Parameter::Number { largest: TWELVE_DIGITS })
        }
        "searchmoves" => Some(Parameter::Moves),
        _ => None,
    }
}

fn go(text: &str) -> Command {
    if let Some((_, _, rest)) = split_at_word(text, |word| word.eq_ignore_ascii_case("perft")) {
        return perft(rest);
    }
    let mut go = Go::default();
    let mut words = text.split_whitespace().peekable();
    while let Some(keyword) = words.next() {
        let mut values = std::iter::from_fn(|| words.next_if(|word| parameter(word).is_none()));
        let normal = match parameter(keyword) {
            Some(Parameter::Flag) => Ok(format!("go {keyword}")),
            Some(Parameter::Number { largest }) => {
                normaliser::number(keyword, values.next(), largest)
                    .map(|number| format!("go {keyword} {number}"))
            }
            Some(Parameter::Moves) => {
                go.search_moves.extend(values.map(String::from));
                continue;
            }
            None => Err(format!("go has no parameter \"{keyword}\"")),
        };
        match normal {
            Ok(normal) => merge(&mut go, message(&normal)),
            Err(fault) => go.fault = go.fault.or(Some(fault)),
        }
    }
    Command::Go(Box::new(go))
}

/// Adds the one parameter in `message` to those before it.
fn merge(go: &mut Go, message: Option<UciMessage>) {
    let Some(UciMessage::Go { time_control, search_control }) = message else { return };
    if let Some(control) = search_control {
        go.depth = control.depth.map(u32::from).or(go.depth);
        go.mate = control.mate.map(u32::from).or(go.mate);
        go.nodes = control.nodes.or(go.nodes);
    }
    let duration =
        |time: Option<vampirc_uci::Duration>| -> Option<Duration> { time?.to_std().ok() };
    match time_control {
        Some(UciTimeControl::Infinite) => go.infinite = true,
        Some(UciTimeControl::Ponder) => go.ponder = true,
        Some(UciTimeControl::MoveTime(time)) => go.move_time = duration(Some(time)),
        Some(UciTimeControl::TimeLeft {
            white_time,
            black_time,
            white_increment,
            black_increment,
            moves_to_go,
        }) => {
            let sides = [
                (&mut go.white, white_time, white_increment),
                (&mut go.black, black_time, black_increment),
            ];
            for (clock, remaining, increment) in sides {
                clock.remaining = duration(remaining).or(clock.remaining);
                clock.increment = duration(increment).unwrap_or(clock.increment);
            }
            go.moves_to_go =
                moves_to_go.filter(|&moves| moves > 0).map(u32::from).or(go.moves_to_go);
        }
        None => {}
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::super::command::SideClock;
    use super::*;

    fn read(text: &str) -> Command {
        parse(&InputLine { text: text.into(), too_long: false })
    }

    fn read_go(text: &str) -> Go {
        match read(text) {
            Command::Go(go) => *go,
            other => panic!("{text} was read as {other:?}"),
        }
    }

    fn option(name: &str, value: &str) -> Command {
        Command::SetOption { name: name.into(), value: value.into() }
    }

    fn milliseconds(count: u64) -> Option<Duration> {
        Some(Duration::from_millis(count))
    }

    #[test]
    fn trailing_space_and_any_case() {
        assert_eq!(read("uci "), Command::Uci);
        assert_eq!(read("\tUciNewGame \t"), Command::NewGame);
        assert_eq!(read_go("go "), Go::default());
        assert_eq!(read_go("GO  Depth\t3 ").depth, Some(3));
    }

    #[test]
    fn unknown_words_before_a_command_are_skipped_but_a_comment_is_not() {
        assert_eq!(read("joho isready"), Command::IsReady);
        assert_eq!(read("# now quit"), Command::Nothing);
        assert_eq!(read("debug on"), Command::Nothing);
        assert!(
            matches!(read("protover 2"), Command::Refused { cause, .. } if cause.contains("protover 2"))
        );
    }

    #[test]
    fn numbers_past_a_byte_are_clamped() {
        let go = read_go(
            "go depth 300 mate 256 movestogo 99999999999999999999 nodes 18446744073709551615",
        );
        assert_eq!((go.depth, go.mate, go.moves_to_go), (Some(255), Some(255), Some(255)));
        assert_eq!(go.nodes, Some(999_999_999_999));
    }

    #[test]
    fn negative_and_fractional_numbers() {
        let go = read_go("go wtime -90000 btime 1500.7 movestogo -5 nodes 1e6");
        assert_eq!((go.white.remaining, go.black.remaining), (milliseconds(0), milliseconds(1500)));
        assert_eq!((go.moves_to_go, go.nodes), (None, Some(1_000_000)));
    }

    #[test]
    fn ponder_and_every_limit_survive_together() {
        let text = "go ponder wtime 1 btime 2 searchmoves O-O a7a8Q winc 3 binc 4 movestogo 5 depth 6 nodes 7 \
                    movetime 8 mate 9 infinite";
        let expected = Go {
            white: SideClock { remaining: milliseconds(1), increment: Duration::from_millis(3) },
            black: SideClock { remaining: milliseconds(2), increment: Duration::from_millis(4) },
            moves_to_go: Some(5),
            depth: Some(6),
            nodes: Some(7),
            move_time: milliseconds(8),
            mate: Some(9),
            search_moves: vec!["O-O".into(), "a7a8Q".into()],
            infinite: true,
            ponder: true,
            fault: None,
        };
        assert_eq!(read_go(text), expected);
    }

    #[test]
    fn a_bad_parameter_is_named_and_the_others_stay() {
        let go = read_go("go depth movetime 5 nodes many");
        assert_eq!((go.depth, go.move_time, go.nodes), (None, milliseconds(5), None));
        assert_eq!(go.fault.as_deref(), Some("depth needs a number"));
        assert_eq!(
            read_go("go nodes NaN").fault.as_deref(),
            Some("nodes needs a number, not \"NaN\"")
        );
    }

    #[test]
    fn an_option_name_may_contain_value() {
        assert_eq!(read("setoption name Piece Values _x value 3"), option("Piece Values _x", "3"));
        assert_eq!(read("setoption name ValueScale"), option("ValueScale", ""));
    }

    #[test]
    fn a_value_keeps_its_inner_spaces_and_may_be_empty() {
        assert_eq!(
            read("setoption  NAME Debug  Log File VALUE a  value b "),
            option("Debug Log File", "a  value b")
        );
        assert_eq!(read("setoption name EvalFile value "), option("EvalFile", ""));
        assert!(matches!(
            read("setoption name value 3"),
            Command::Refused { subject: Subject::Other, .. }
        ));
    }

    #[test]
    fn perft_and_bench() {
        assert_eq!(read("go perft 5"), Command::Perft { depth: 5 });
        assert_eq!(read("perft depth 2"), Command::Perft { depth: 2 });
        assert!(matches!(read("go perft"), Command::Refused { subject: Subject::Other, .. }));
        assert_eq!(read("bench"), Command::Bench { depth: None });
        assert_eq!(read("bench 7"), Command::Bench { depth: Some(7) });
    }

    #[test]
    fn a_line_that_is_too_long_is_refused_for_what_it_was() {
        for (text, expected) in [
            ("position startpos", Subject::Position),
            ("go", Subject::Go),
            ("quit", Subject::Other),
        ] {
            let command = parse(&InputLine { text: text.into(), too_long: true });
            assert!(matches!(command, Command::Refused { subject, .. } if subject == expected));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_words_leave_a_command_what_it_is(
            words in prop::collection::vec("depth|mate|nodes|wtime|searchmoves|name|value|fen|moves|-?[0-9]{1,30}|\\PC{0,6}", 0..9),
        ) {
            let words = words.join(" ");
            let commands = ["go", "setoption", "position"].map(|name| read(&format!("{name} {words}")));
            let as_named = matches!(commands, [
                Command::Go(_),
                Command::SetOption { .. } | Command::Refused { subject: Subject::Other, .. },
                Command::Position { .. } | Command::Refused { subject: Subject::Position, .. },
            ]);
            prop_assert!(as_named, "{commands:?}");
        }
    }
}
