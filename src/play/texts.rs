//! The help, the rules and lists of moves, laid out for a terminal.

use crate::coach::lessons;
use crate::coach::notation::Notation;
use crate::io::wrap;
use crate::sparring::{Command, how_to_move};

/// How to type a move, and the list of commands.
pub fn help(notation: Notation) -> String {
    let rows = Command::usages().map(|(_, usage, purpose)| format!("\n  {usage:16}{purpose}"));
    wrap(how_to_move(notation).split(' '), "") + "\n" + &String::from_iter(rows)
}

/// Lists of moves, each after its label.
pub fn moves(rows: Vec<(String, Vec<String>)>) -> String {
    let row = |(label, moves): (String, Vec<String>)| {
        wrap([format!("{:7}", label + ":")].into_iter().chain(moves), &" ".repeat(8))
    };
    Vec::from_iter(rows.into_iter().map(row)).join("\n")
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
    use crate::chess::Kind;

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
}
