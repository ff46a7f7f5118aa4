//! Serving UCI on standard input and output, or from the command line's arguments.

use std::io::{self, BufRead, BufReader, Cursor, IsTerminal, Write};
use std::thread;

use super::inbox::Inbox;
use super::{parser, reader, words};
use crate::os::{self, OnExit};

const WELCOME: &str =
    "This is Rokade's UCI mode. For a game, type \"quit\" and run \"rokade play\".";

/// Serves standard input.
pub fn serve_input() -> io::Result<()> {
    if io::stdin().is_terminal() {
        let _ = writeln!(io::stdout(), "{WELCOME}");
    }
    serve(BufReader::new(io::stdin())).map(drop)
}

/// Carries out the commands of a [`script`], each to its end. It returns false if `genfens` could not
/// use its book.
pub fn serve_script(script: String) -> io::Result<bool> {
    serve(Cursor::new(script))
}

/// Serves a conversation until `quit`, the end of `input`, or the loss of standard output.
fn serve(input: impl BufRead + Send + 'static) -> io::Result<bool> {
    os::exit_when_output_closes()?;
    let (inbox, mut session) = Inbox::with_session(io::stdout())?;
    let listener = inbox.clone();
    // The reader thread is never joined, since it may be waiting for input that never comes.
    thread::Builder::new().name("reader".into()).spawn(move || listen(input, &listener))?;
    while let Some((ticket, command)) = inbox.queue.next() {
        session.carry_out(ticket, command);
    }
    Ok(!session.has_failed)
}

fn listen(input: impl BufRead, inbox: &Inbox) {
    let _closer = OnExit(|| inbox.queue.close());
    for line in reader::lines(input) {
        if inbox.receive(&line).is_break() {
            return;
        }
        inbox.queue.wait_for_room();
    }
}

/// Turns command-line arguments into lines of UCI, or returns `None` if the first is not a command.
/// An argument that starts with a command begins a new line, and any other continues the last one.
pub fn script(arguments: &[String]) -> Option<String> {
    let is_command = |text: &str| text.split_whitespace().next().is_some_and(parser::is_command);
    let (first, later) = arguments.split_first().filter(|(first, _)| is_command(first))?;
    let mut script = first.clone();
    // `quit` is dropped, since it would cut a search short. The end of the script exits anyway.
    for argument in later.iter().take_while(|line| !line.trim().eq_ignore_ascii_case("quit")) {
        // `perft` is a command, and a word of `go` too.
        let is_go_perft =
            script.rsplit('\n').next().is_some_and(|line| line.eq_ignore_ascii_case("go"))
                && words::after("perft", argument).is_some();
        script += if is_command(argument) && !is_go_perft { "\n" } else { " " };
        script += argument;
    }
    Some(script)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arguments_are_lines_or_the_words_of_one() {
        let read =
            |arguments: &[&str]| script(&Vec::from_iter(arguments.iter().map(|&a| a.into())));
        assert_eq!(read(&["genfens 1 seed 2", "quit"]).unwrap(), "genfens 1 seed 2");
        assert_eq!(read(&["position startpos", "d", "go"]).unwrap(), "position startpos\nd\ngo");
        assert_eq!(read(&["go", "perft", "3", "quit"]).unwrap(), "go perft 3");
        assert_eq!(read(&["uci", "isready", "go depth 1"]).unwrap(), "uci\nisready\ngo depth 1");
        assert_eq!(
            read(&["position", "startpos", "go", "mate 1"]).unwrap(),
            "position startpos\ngo mate 1"
        );
        assert_eq!(read(&["paly"]), None);
    }
}
