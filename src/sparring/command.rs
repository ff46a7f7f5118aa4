//! What a player can type during a game, and the help on that.

use crate::chess::Kind;
use crate::coach::notation::Notation;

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
    Style,
    Rating,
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
const COMMANDS: [(Command, &[&str], &str, &str); 18] = [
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
    (Command::Style, &["style"], "[STYLE]", "shows or sets Rokade's style"),
    (Command::Rating, &["rating"], "", "shows your rating against Rokade's levels"),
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
    pub(super) fn name_if_bare(self) -> Option<&'static str> {
        COMMANDS.iter().find(|entry| entry.0 == self && entry.2.is_empty()).map(|entry| entry.1[0])
    }

    /// Each command, how it is typed, and what it does.
    pub fn usages() -> impl Iterator<Item = (Self, String, &'static str)> {
        COMMANDS.into_iter().map(|(command, names, argument, purpose)| {
            (command, format!("{} {argument}", names[0]).trim_end().into(), purpose)
        })
    }
}

/// How to type a move.
pub fn how_to_move(notation: Notation) -> String {
    let [_, knight, bishop, rook, queen, king] = Kind::ALL.map(|kind| notation.letter(kind));
    format!(
        "Type a move by its two squares (g1f3), or by its piece and its goal ({knight}f3). \
         {king} is the king, {queen} the queen, {rook} a rook, {bishop} a bishop and {knight} a knight. \
         A pawn has no letter: e4, exd5, e8={queen}. Castle with O-O (short) or O-O-O (long)."
    )
}

/// The answer to a `line` that cannot be read.
pub fn not_understood(line: &str) -> String {
    let shown = String::from_iter(line.chars().take(20));
    format!("\"{shown}\" is no move or command. Type \"help\" to see them.")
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
    fn the_manual_lists_every_command() {
        for (_, usage, _) in Command::usages() {
            let cell = format!("| `{usage}`");
            assert!(include_str!("../../docs/play.md").contains(&cell), "{cell}");
        }
    }
}
