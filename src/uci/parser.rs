//! Turns a line of input into a [`Command`].
//!
//! `vampirc-uci` reads each line that it can. The lenient reading here takes the rest: our own
//! commands, and what is spelled or combined beyond the crate's grammar.

use std::time::Duration;

use super::command::{Command, Go, Subject};
use super::openbench::Genfens;
use super::reader::{InputLine, LINE_LIMIT};
use super::standard;
use super::words::{after, split_at_word};

/// The largest depth or count of moves, and the largest time or count of nodes, as in the crate.
const MOST_MOVES: u64 = 255;
const MOST_COUNTED: u64 = 999_999_999_999;
const GO_KEYWORDS: &str =
    "searchmoves ponder wtime btime winc binc movestogo depth nodes mate movetime infinite";
const COMMANDS: &str = "uci debug isready setoption register ucinewgame position go stop ponderhit quit perft bench genfens spsa d eval help";

/// Reads one line. As the protocol asks, unknown words before the command are skipped.
pub fn parse(line: &InputLine) -> Command {
    if line.text.trim_start().starts_with('#') {
        return Command::Nothing;
    }
    let (skipped, name, rest) =
        split_at_word(&line.text, is_command).unwrap_or((&line.text, "", ""));
    let name = name.to_ascii_lowercase();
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
    let command = match standard::parse(&line.text[skipped.len()..]) {
        Some(command) => Ok(command),
        None if name.is_empty() => {
            Err(format!("unknown command \"{}\"; \"help\" lists the commands", line.text.trim()))
        }
        None => lenient(&name, rest),
    };
    command.unwrap_or_else(|cause| Command::Refused { subject, cause })
}

/// Whether `word` names a command.
pub fn is_command(word: &str) -> bool {
    is_one_of(COMMANDS, word)
}

fn is_one_of(names: &str, word: &str) -> bool {
    names.split(' ').any(|name| name.eq_ignore_ascii_case(word))
}

/// The command `name`, with the `rest` of its line. One without parameters ignores that rest.
fn lenient(name: &str, rest: &str) -> Result<Command, String> {
    match name {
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
        _ => Ok(standard::parse(name).unwrap_or(Command::Nothing)),
    }
}

fn set_option(text: &str) -> Result<Command, String> {
    let text = after("name", text).unwrap_or(text);
    let (name, _, value) =
        split_at_word(text, |word| word.eq_ignore_ascii_case("value")).unwrap_or((text, "", ""));
    if name.trim().is_empty() {
        return Err("setoption needs the name of an option".into());
    }
    Ok(Command::set_option(name, value))
}

fn perft(text: &str) -> Command {
    depth("perft", text).map_or_else(
        |cause| Command::Refused { subject: Subject::Other, cause },
        |depth| Command::Perft { depth },
    )
}

fn depth(command: &str, text: &str) -> Result<u32, String> {
    let word = after("depth", text).unwrap_or(text).split_whitespace().next();
    Ok(number(command, word)?.min(MOST_MOVES) as u32)
}

/// The whole part of a number in any spelling, such as `1.5e3`. A negative one counts as 0.
fn number(parameter: &str, word: Option<&str>) -> Result<u64, String> {
    let word = word.ok_or_else(|| format!("{parameter} needs a number"))?;
    match word.parse::<f64>() {
        Ok(number) if !number.is_nan() => Ok((number as u64).min(MOST_COUNTED)),
        _ => Err(format!("{parameter} needs a number, not \"{word}\"")),
    }
}

fn go(text: &str) -> Command {
    if let Some((_, _, rest)) = split_at_word(text, |word| word.eq_ignore_ascii_case("perft")) {
        return perft(rest);
    }
    let mut go = Go::default();
    let mut words = text.split_whitespace().peekable();
    while let Some(keyword) = words.next() {
        let values = std::iter::from_fn(|| words.next_if(|word| !is_one_of(GO_KEYWORDS, word)));
        if let Err(fault) = add_parameter(&mut go, keyword, values) {
            go.fault.get_or_insert(fault);
        }
    }
    Command::Go(Box::new(go))
}

/// Sets the parameter `keyword` from the words that follow it.
fn add_parameter<'a>(
    go: &mut Go,
    keyword: &str,
    mut values: impl Iterator<Item = &'a str>,
) -> Result<(), String> {
    let mut count = || number(keyword, values.next());
    let (moves, time) = (|count: u64| count.min(MOST_MOVES) as u32, Duration::from_millis);
    match keyword.to_ascii_lowercase().as_str() {
        "infinite" => go.infinite = true,
        "ponder" => go.ponder = true,
        "depth" => go.depth = Some(moves(count()?)),
        "mate" => go.mate = Some(moves(count()?)),
        "movestogo" => go.moves_to_go = Some(moves(count()?)).filter(|&moves| moves > 0),
        "nodes" => go.nodes = Some(count()?),
        "movetime" => go.move_time = Some(time(count()?)),
        "wtime" => go.white.remaining = Some(time(count()?)),
        "btime" => go.black.remaining = Some(time(count()?)),
        "winc" => go.white.increment = time(count()?),
        "binc" => go.black.increment = time(count()?),
        "searchmoves" => go.search_moves.extend(values.map(String::from)),
        _ => return Err(format!("go has no parameter \"{keyword}\"")),
    }
    Ok(())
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
    fn any_spelling_of_a_number_is_read() {
        for (value, words) in [
            (0, &["0", "000", "-7", "-inf", ".9", "5e-1", "0e999999999"][..]),
            (25, &["25", "+25", "0025", "25.", "25.9", "2.5E1", "2500e-2", ".025e+3"]),
            (255, &["255", "256", "999", "1000", "1e999999999", "Infinity"]),
        ] {
            for word in words {
                assert_eq!(read_go(&format!("go depth {word}")).depth, Some(value), "{word}");
            }
        }
        for word in ["", "-", ".", "--1", "e5", "1e", "1.2.3", "0x10", "NaN", "٣"] {
            assert!(number("depth", Some(word)).is_err(), "{word}");
        }
    }

    #[test]
    fn the_crate_reads_what_a_gui_usually_sends() {
        for line in [
            "isready",
            "setoption name Move Overhead value 30",
            "go wtime 60000 btime -1 winc 600 binc 600 movestogo 40",
            "go movetime 100 depth 9 nodes 5000 ",
            "go infinite",
        ] {
            assert_eq!(standard::parse(line), Some(read(line)), "{line}");
        }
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
        fn the_crate_and_the_lenient_reading_agree(
            line in "go( (ponder|infinite|(depth|mate|nodes|movetime|movestogo|[wb]time|[wb]inc) -?[0-9]{1,3})){0,4} ?\
                |setoption name( {1,2}(value|Values|a|\\PC)){1,5} ?",
        ) {
            let (name, rest) = line.split_once(' ').unwrap_or((&line, ""));
            prop_assert!(standard::parse(&line).is_none_or(|read| Ok(read) == lenient(name, rest)));
        }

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
