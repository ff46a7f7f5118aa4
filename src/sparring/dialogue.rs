//! Carrying out a typed command, in the same words for every front end.

use super::{CasualGame, Command, Ending, GameController, Remark, Side, Tone, sentence};
use crate::chess::{Kind, Move, Square};
use crate::coach::advice::Danger;
use crate::coach::notation::Notation;
use crate::coach::tactics::Spelling;
use crate::coach::typed::{self, Refusal};

/// The answer to a move or a command that needs a game which goes on.
pub const GAME_IS_OVER: &str = "The game is over.";

/// What has come of a command.
#[derive(Debug, PartialEq, Eq)]
pub enum Response {
    /// The game is as it was.
    Remark(Remark),
    /// The command needs a game that goes on.
    GameIsOver,
    /// The level or the style is set, with a sentence on that.
    Opponent(String),
    /// Moves or an ending are taken back, with sentences on that.
    Undone(Vec<String>),
    Ended(Ending),
    /// Lists of moves, each with its label.
    Moves(Vec<(String, Vec<String>)>),
    // The front end does these in its own way.
    Rating,
    Board,
    Flip,
    Review,
    New(Option<Side>),
    Rules(String),
    Fen,
    Help,
    Quit,
}

fn say(text: impl Into<String>) -> Response {
    Response::Remark(Remark::plain(text))
}

impl GameController {
    /// Carries out `command` with the rest of its line.
    pub fn obey(&mut self, command: Command, argument: &str, notation: Notation) -> Response {
        if let Some(name) = command.name_if_bare().filter(|_| !argument.is_empty()) {
            return say(format!("Nothing may follow \"{name}\". Type it alone."));
        }
        let game = self.game();
        let is_advice = matches!(command, Command::Hint | Command::Threats | Command::Why);
        match command {
            Command::Why if argument.is_empty() => {
                let why = self.why().map(|why| why.describe(&notation));
                say(why.unwrap_or("Rokade has not moved yet.".into()))
            }
            Command::Draw | Command::Resign if game.ending().is_some() => Response::GameIsOver,
            _ if is_advice && game.ending().is_some() => Response::GameIsOver,
            _ if is_advice && game.is_rokades_turn() => say("It is Rokade's move."),
            Command::Why => self.explain(argument, notation),
            Command::Hint => Response::Remark(Remark::of_hint(self.hint(), notation)),
            Command::Threats => Response::Remark(threats(&self.danger(), notation)),
            Command::Draw => {
                self.offer_draw().map_or_else(|reason| say(reason.to_string()), Response::Ended)
            }
            Command::Resign => Response::Ended(self.resign()),
            Command::Undo => self.take_back(argument, notation),
            Command::Level => self.change_level(argument),
            Command::Style => self.change_style(argument),
            Command::Rating => Response::Rating,
            Command::Moves => moves(game, argument, notation),
            Command::New => new_game(argument),
            Command::Rules => Response::Rules(argument.into()),
            Command::Board => Response::Board,
            Command::Flip => Response::Flip,
            Command::Review => Response::Review,
            Command::Fen => Response::Fen,
            Command::Help => Response::Help,
            Command::Quit => Response::Quit,
        }
    }

    /// Explains a move without playing it.
    fn explain(&mut self, text: &str, notation: Notation) -> Response {
        let position = *self.game().position();
        Response::Remark(match typed::read_move(&position, text) {
            Ok(mv) => {
                Remark::new(Tone::Idea, self.consider(mv).describe_idea(&notation)).about(Some(mv))
            }
            Err(Refusal::Unreadable) => {
                Remark::plain("Type \"why\" alone, or with a move such as Nf3.")
            }
            Err(refusal) => Remark::new(Tone::Bad, refusal.describe(&position, &notation)),
        })
    }

    fn take_back(&mut self, argument: &str, notation: Notation) -> Response {
        let Ok(count) = (!argument.is_empty()).then(|| argument.parse()).transpose() else {
            return say("After \"undo\" may come a number of moves, as in \"undo 3\".");
        };
        match self.undo(count) {
            Ok(undone) => Response::Undone(undone.describe(&notation)),
            Err(refusal) => say(refusal.describe()),
        }
    }

    fn change_level(&mut self, argument: &str) -> Response {
        match argument.parse().map(|choice| self.set_level(choice)) {
            Ok(()) => Response::Opponent(format!("Rokade now plays at level {}.", self.level())),
            Err(rule) => say(format!("Rokade plays at level {}. {}", self.level(), sentence(rule))),
        }
    }

    fn change_style(&mut self, argument: &str) -> Response {
        match argument.parse().map(|style| self.set_style(style)) {
            Ok(()) => Response::Opponent(format!("Rokade's style is now {}.", self.style())),
            Err(rule) => say(format!("Rokade's style is {}. {}", self.style(), sentence(rule))),
        }
    }
}

fn threats(danger: &Danger, notation: Notation) -> Remark {
    let text = danger.describe(&notation);
    match danger {
        Danger::Threat(threat) => Remark::new(Tone::Bad, text).about(threat.mv()),
        _ => Remark::plain(text),
    }
}

fn new_game(argument: &str) -> Response {
    match argument.to_lowercase().as_str() {
        "" | "game" => Response::New(None),
        "white" | "w" => Response::New(Some(Side::White)),
        "black" | "b" => Response::New(Some(Side::Black)),
        "random" => Response::New(Some(Side::Random)),
        _ => say("After \"new\" may come white, black or random."),
    }
}

/// The moves so far and the legal ones, or only those of the square or the piece in `argument`.
fn moves(game: &CasualGame, argument: &str, notation: Notation) -> Response {
    let position = game.position();
    let (square, wanted) = (Square::from_name(argument), typed::read_kind(argument));
    let mut rows = Vec::new();
    if argument.is_empty() {
        rows.push(("So far".into(), notation.run(game.plies())));
    }
    let may_move = game.ending().is_none() && !game.is_rokades_turn();
    for kind in Kind::ALL.into_iter().rev().filter(|_| may_move) {
        let is_wanted = |mv: &Move| {
            position.piece_on(mv.from()).kind() == kind
                && (argument.is_empty() || square == Some(mv.from()) || wanted == Some(kind))
        };
        let moves = position.legal_moves().into_iter().filter(is_wanted);
        let mut moves = Vec::from_iter(moves.map(|mv| notation.san(position, mv)));
        moves.sort();
        rows.push((kind.to_string(), moves));
    }
    rows.retain(|row| !row.1.is_empty());
    if rows.is_empty() { say("You have no such move.") } else { Response::Moves(rows) }
}
