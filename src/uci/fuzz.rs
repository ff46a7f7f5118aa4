//! The fuzzer's entry point into the UCI parser.

use std::time::Duration;

use super::command::Command;
use super::options::UciSetting;
use super::{output, parser, reader, request};
use crate::chess::Game;

/// Parses each line without carrying it out, and checks that any error message is one printable
/// line.
pub fn conversation(bytes: &[u8]) {
    let mut game = Game::default();
    for line in reader::lines(bytes) {
        let complaint = match parser::parse(&line) {
            Command::Position { fen, moves } => {
                request::game(fen.as_deref(), &moves).map(|(new, _)| game = new).err()
            }
            Command::Go(go) => request::limits(&go, Some(game.position()), Duration::ZERO).1,
            Command::SetOption { name, value } => {
                UciSetting::parse(&name, &value).err().map(|error| error.to_string())
            }
            Command::Refused { cause, .. } => Some(cause),
            _ => None,
        };
        let notice = output::notice(&complaint.unwrap_or_default()).to_string();
        assert!(!notice.contains(char::is_control));
    }
}
