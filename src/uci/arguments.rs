//! UCI commands on the command line.

use super::{parser, words};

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
