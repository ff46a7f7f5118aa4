//! The commands, and the texts that explain them and the game.

use crate::chess::Kind;
use crate::coach::advice::{Hint, Step};
use crate::coach::lessons;
use crate::coach::notation::Notation;
use crate::io::wrap;

/// What a player can type in place of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Hint,
    Why,
    Threats,
    Undo,
    Moves,
    Board,
    Flip,
    Level,
    Draw,
    Resign,
    Review,
    New,
    Rules,
    Fen,
    Help,
    Quit,
}

/// Each command with its names, its argument and what it does. The help shows the first name.
const COMMANDS: [(Command, &[&str], &str, &str); 16] = [
    (Command::Hint, &["hint"], "", "gives the idea; again, the piece; again, the move"),
    (Command::Why, &["why"], "[MOVE]", "explains Rokade's last move, or one that you have in mind"),
    (Command::Threats, &["threats", "threat"], "", "says what Rokade threatens"),
    (
        Command::Undo,
        &["undo", "back", "takeback"],
        "[N]",
        "takes back your last move, or your last N",
    ),
    (Command::Moves, &["moves"], "[SQUARE]", "lists the moves so far and your legal ones"),
    (Command::Board, &["board"], "", "shows the board again"),
    (Command::Flip, &["flip"], "", "turns the board round"),
    (Command::Level, &["level", "elo"], "[ELO]", "shows or sets Rokade's strength"),
    (Command::Draw, &["draw"], "", "offers a draw"),
    (Command::Resign, &["resign"], "", "gives up the game"),
    (Command::Review, &["review"], "", "charts the game and explains your errors"),
    (Command::New, &["new"], "[SIDE]", "starts a new game, as white, black or random"),
    (
        Command::Rules,
        &["rules"],
        "[TOPIC]",
        "explains the rules, the opening and the first tactics",
    ),
    (Command::Fen, &["fen"], "", "prints the position for other programs"),
    (Command::Help, &["help", "?"], "", "shows this list"),
    (Command::Quit, &["quit", "exit", "q"], "", "leaves"),
];

impl Command {
    /// The command that `line` starts with, and the rest of the line.
    pub fn parse(line: &str) -> Option<(Self, &str)> {
        let (word, argument) = line.split_once(' ').unwrap_or((line, ""));
        let word = word.to_lowercase();
        let (command, _, takes, _) =
            COMMANDS.iter().find(|entry| entry.1.contains(&word.as_str()))?;
        // `Q h5` is a queen's move with a stray space, not `q` for quit.
        (argument.is_empty() || !takes.is_empty() || word.len() > 1)
            .then(|| (*command, argument.trim()))
    }

    /// The command's name, if nothing may follow it.
    pub fn name_if_bare(self) -> Option<&'static str> {
        COMMANDS.iter().find(|entry| entry.0 == self && entry.2.is_empty()).map(|entry| entry.1[0])
    }
}

/// How to type a move, and the list of commands.
pub fn help(notation: Notation) -> String {
    let [_, knight, bishop, rook, queen, king] = Kind::ALL.map(|kind| notation.letter(kind));
    let mut text = format!(
        "Type a move by its two squares (g1f3), or by its piece and its goal ({knight}f3).\n\
         {king} is the king, {queen} the queen, {rook} a rook, {bishop} a bishop and {knight} a knight. \
         A pawn has no\nletter: e4, exd5, e8={queen}. Castle with O-O (short) or O-O-O (long).\n"
    );
    for (_, names, argument, purpose) in COMMANDS {
        text += &format!("\n  {:16}{purpose}", format!("{} {argument}", names[0]));
    }
    text
}

/// A hint, and how to get the next.
pub fn hint(hint: &Hint, notation: Notation) -> String {
    hint.describe(&notation)
        + match hint.step {
            Step::Idea => " Type \"hint\" again for the piece.",
            Step::Piece => " Type \"hint\" again for the move.",
            Step::Move => "",
        }
}

/// The rules on `topic`, or all of them if it is empty.
pub fn rules(topic: &str) -> String {
    let found = lessons::paragraphs(topic);
    if found.is_empty() {
        let topics = lessons::topics().join(", ");
        return wrap(
            format!("Type \"rules knight\", or another of these topics: {topics}.").split(' '),
            "",
        );
    }
    found.join("\n\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_are_told_from_moves() {
        assert_eq!(Command::parse("LEVEL   1400"), Some((Command::Level, "1400")));
        assert_eq!(Command::parse("q"), Some((Command::Quit, "")));
        assert_eq!(Command::parse("Q h5"), None);
    }

    #[test]
    fn every_piece_and_special_rule_has_a_topic() {
        let special = ["castle", "Check", "promote", "en passant", "draws"].map(String::from);
        for topic in Kind::ALL.map(|kind| kind.to_string()).into_iter().chain(special) {
            let text = rules(&topic).to_lowercase();
            assert!(text.starts_with(&topic.to_lowercase()[..4]), "{topic}: {text}");
        }
        assert!(
            rules("pins").starts_with("Tactics, the pin") && rules("tactics").contains("skewer")
        );
        assert!(rules("offside").contains("rules knight"));
    }

    #[test]
    fn the_manual_lists_every_command() {
        for (_, names, argument, _) in COMMANDS {
            let cell = format!("| `{}`", format!("{} {argument}", names[0]).trim_end());
            assert!(include_str!("../../docs/play.md").contains(&cell), "{cell}");
        }
    }
}
