//! The conversation with the player.

use std::cmp::Reverse;
use std::io;

use clap::ValueEnum;

use super::board::View;
use super::command::{self, Command};
use super::console::{Console, wrap};
use super::notation::in_words;
use super::pgn::{Archive, Saved};
use super::record::{Ending, Record};
use super::thinker::Thinker;
use super::typed::{self, Refusal};
use super::{DEFAULT_LEVEL, Error, Options, Side, listing, read_level, review};
use crate::chess::{CastlingStyle, Kind, Move, Position};

/// The search behind a hint, or the answer to an offer of a draw.
const ADVICE_NODES: u64 = 200_000;
/// Rokade takes a draw whenever the player leads by this many centipawns.
const CLEAR_LEAD: i32 = 100;
/// From this move on, or with this few pieces, Rokade also takes a draw in a level game.
const LATE_MOVE: u32 = 30;
const FEW_PIECES: u32 = 10;
/// A lead of fewer centipawns than this counts as level.
const LEVEL: i32 = 40;

/// One sitting, of any number of games.
pub struct Session {
    console: Console,
    thinker: Thinker,
    view: View,
    record: Record,
    archive: Option<Archive>,
    /// Where a new game starts.
    start: Position,
    side: Option<Side>,
    /// The promotions that the player has been asked to choose from.
    promotions: Vec<Move>,
}

impl Session {
    /// Sets up a new game, or the one that the file has left unfinished.
    pub fn open(options: &Options) -> Result<Self, Error> {
        let console = Console::open()?;
        let mut fen = None;
        if !options.fen.is_empty() {
            let (position, repairs) = Position::from_fen_repaired(&options.fen.join(" "))?;
            repairs.iter().try_for_each(|repair| console.say(&sentence(repair)))?;
            fen = Some(position);
        }
        let opened = options.pgn.as_deref().map(|path| Archive::open(path, fen.as_ref()));
        let (archive, resumed) = opened.transpose()?.unzip();
        let start = fen.unwrap_or_else(Position::start);
        let resumed = resumed.flatten();
        // Drawing lots again would hand the player the other side of a game in progress.
        let side = options.side.filter(|&side| side != Side::Random || resumed.is_none());
        let mut record = resumed.unwrap_or(Record::new(start, start.side_to_move(), DEFAULT_LEVEL));
        record.player = side.map_or(record.player, Side::color);
        record.elo = options.elo.unwrap_or(record.elo);
        Ok(Self {
            view: View { look: console.look(), notation: options.notation, flipped: false },
            console,
            thinker: Thinker::new()?,
            record,
            archive,
            start,
            side: options.side,
            promotions: Vec::new(),
        })
    }

    /// Answers line after line until the player leaves.
    pub fn run(mut self) -> Result<(), Error> {
        self.begin()?;
        while let Some(line) = self.console.read(self.prompt())? {
            let promotions = std::mem::take(&mut self.promotions);
            let kind = if line.is_empty() { Some(Kind::Queen) } else { typed::read_kind(&line) };
            if let Some(&mv) = promotions.iter().find(|mv| mv.promotion() == kind) {
                self.play(mv)?;
                continue;
            }
            match Command::parse(&line) {
                Some((Command::Quit, _)) => break,
                Some((command, argument)) => self.obey(command, argument)?,
                None if line.is_empty() => {}
                None => self.try_move(&line)?,
            }
        }
        self.leave()
    }

    fn prompt(&self) -> &'static str {
        match self.record.ending() {
            Some(_) => "Game over> ",
            None if self.promotions.is_empty() => "Your move> ",
            None => "Promote to> ",
        }
    }

    fn obey(&mut self, command: Command, argument: &str) -> io::Result<()> {
        let is_over = self.record.ending().is_some();
        match command {
            Command::Hint | Command::Draw | Command::Resign if is_over => self.say_game_is_over(),
            Command::Hint => self.hint(),
            Command::Draw => self.offer_draw(),
            Command::Resign => self.decide(Ending::Resignation(self.record.player)),
            Command::Undo => self.undo(),
            Command::Moves => {
                self.console.show(&listing::moves(&self.record, self.view.notation, argument))
            }
            Command::Board => self.show_board(),
            Command::Flip => {
                self.view.flipped ^= true;
                self.show_board()
            }
            Command::Level => self.set_level(argument),
            Command::Review => {
                review::review(&self.record, &mut self.thinker, &self.console, self.view)
            }
            Command::New => self.new_game(argument),
            Command::Rules => self.console.show(&command::rules(argument)),
            Command::Fen => self.console.show(&self.record.position().fen()),
            Command::Help => self.console.show(&command::help(self.view.notation)),
            Command::Quit => Ok(()),
        }
    }

    fn begin(&mut self) -> io::Result<()> {
        let Record { player, elo, .. } = self.record;
        self.thinker.new_game();
        if let Some((position, mv)) = self.record.plies().last() {
            let last = self.view.notation.numbered(position, *mv);
            self.console.say(&format!(
                "The unfinished game goes on after {last}. Type \"new\" for another."
            ))?;
        }
        self.console.say(&format!("You play {player} against Rokade at level {elo}."))?;

        self.go_on()?;
        let moves = self.record.position().legal_moves();
        // A pawn's step in the centre makes the most familiar example.
        let example = moves.iter().min_by_key(|mv| {
            let is_pawn = self.record.position().piece_on(mv.from()).kind() == Kind::Pawn;
            (
                !is_pawn,
                mv.from().file().abs_diff(4),
                Reverse(mv.from().rank().abs_diff(mv.to().rank())),
            )
        });
        let Some(example) = example.filter(|_| self.record.ending().is_none()) else {
            return Ok(());
        };
        let example = example.uci(CastlingStyle::Letters);
        self.console.say(&format!(
            "Type a move such as {example}, or \"help\". New to chess? Type \"rules\"."
        ))
    }

    fn try_move(&mut self, text: &str) -> io::Result<()> {
        let position = *self.record.position();
        match typed::read_move(&position, text) {
            Err(Refusal::Unreadable) => {
                let shown: String = text.chars().take(20).collect();
                self.console
                    .say(&format!("\"{shown}\" is no move or command. Type \"help\" to see them."))
            }
            _ if self.record.ending().is_some() => self.say_game_is_over(),
            Ok(mv) => self.play(mv),
            Err(Refusal::Illegal(rule)) => self.console.say(&format!("Illegal move: {rule}.")),
            Err(Refusal::Ambiguous(moves))
                if moves.iter().all(|mv| mv.from() == moves[0].from()) =>
            {
                self.promotions = moves;
                self.console.say("Choose queen, rook, bishop or knight. Enter alone takes a queen.")
            }
            Err(Refusal::Ambiguous(moves)) => {
                let candidates = Vec::from_iter(moves.iter().map(|&mv| self.explained(mv)));
                self.console.say(&format!("That could be {}.", candidates.join(" or ")))
            }
        }
    }

    fn play(&mut self, mv: Move) -> io::Result<()> {
        self.make("You play", mv)?;
        self.go_on()
    }

    /// Lets Rokade move if it is its turn, and shows how things stand.
    fn go_on(&mut self) -> io::Result<()> {
        let is_our_turn = self.record.position().side_to_move() != self.record.player;
        if is_our_turn && self.record.ending().is_none() {
            self.console.progress("Rokade is thinking...")?;
            let reply = self.thinker.reply(self.record.game(), self.record.elo);
            self.console.progress("")?;
            if let Some(mv) = reply {
                self.make("Rokade plays", mv)?;
            }
        }
        self.show_board()
    }

    /// Saves before it prints, so that a closed output loses no move.
    fn make(&mut self, who: &str, mv: Move) -> io::Result<()> {
        let position = *self.record.position();
        self.record.play(mv);
        self.save()?;
        let numbered = self.view.notation.numbered(&position, mv);
        self.console.say(&format!("{who} {numbered} ({}).", in_words(&position, mv)))
    }

    fn show_board(&self) -> io::Result<()> {
        self.console.show(&format!("\n{}\n", self.view.draw(&self.record)))?;
        match self.record.ending() {
            Some(ending) => self.announce(ending),
            None if self.record.position().in_check() => self.console.say("You are in check."),
            None => Ok(()),
        }
    }

    fn announce(&self, ending: Ending) -> io::Result<()> {
        let verdict = match ending.winner() {
            Some(winner) if winner == self.record.player => " You win!",
            Some(_) => " Rokade wins.",
            None => "",
        };
        self.console.say(&format!("{}{verdict} {}", sentence(ending), self.record.result()))?;
        self.console.say("Type \"review\", \"undo\", \"new\" or \"quit\".")
    }

    fn say_game_is_over(&self) -> io::Result<()> {
        self.console.say("The game is over. Type \"review\", \"undo\", \"new\" or \"quit\".")
    }

    fn explained(&self, mv: Move) -> String {
        let position = self.record.position();
        format!("{} ({})", self.view.notation.san(position, mv), in_words(position, mv))
    }

    fn hint(&mut self) -> io::Result<()> {
        let advice = self.thinker.advise(self.record.game(), ADVICE_NODES);
        advice.map_or(Ok(()), |advice| {
            self.console.say(&format!("Try {}.", self.explained(advice.best)))
        })
    }

    fn offer_draw(&mut self) -> io::Result<()> {
        let advice = self.thinker.advise(self.record.game(), ADVICE_NODES);
        let lead = advice.map_or(0, |advice| advice.score.centipawns(self.record.position()));
        let position = self.record.position();
        let is_late =
            position.fullmove_number() >= LATE_MOVE || position.occupied().count() <= FEW_PIECES;
        if lead >= CLEAR_LEAD || is_late && lead > -LEVEL {
            return self.decide(Ending::Agreement);
        }
        let reason = if lead > -LEVEL { "it is too early" } else { "it likes its position" };
        self.console.say(&format!("Rokade declines the draw: {reason}."))
    }

    fn decide(&mut self, ending: Ending) -> io::Result<()> {
        self.record.decision = Some(ending);
        self.save()?;
        self.announce(ending)
    }

    fn undo(&mut self) -> io::Result<()> {
        let message = if self.record.decision.take().is_some() {
            "The game goes on.".into()
        } else if let Some((position, mv)) = self.record.take_back() {
            format!("You take back {}.", self.view.notation.numbered(&position, mv))
        } else {
            return self.console.say("You have no move to take back.");
        };
        self.save()?;
        self.console.say(&message)?;
        self.show_board()
    }

    fn set_level(&mut self, argument: &str) -> io::Result<()> {
        match read_level(argument) {
            Ok(elo) => {
                self.record.elo = elo;
                // A finished game keeps the level that it was played at.
                if self.record.ending().is_none() {
                    self.save()?;
                }
                self.console.say(&format!("Rokade now plays at level {elo}."))?;
            }
            Err(rule) => {
                let now = format!("Rokade plays at level {}.", self.record.elo);
                self.console.say(&format!("{now} {}", sentence(rule)))?;
            }
        }
        Ok(())
    }

    fn new_game(&mut self, argument: &str) -> io::Result<()> {
        match Side::from_str(argument, true) {
            Ok(side) => self.side = Some(side),
            Err(_) if argument.is_empty() || argument.eq_ignore_ascii_case("game") => {}
            Err(_) => return self.console.say("After \"new\" may come white, black or random."),
        }
        if let Some(Err(error)) =
            self.archive.as_mut().map(|archive| archive.close_game(&self.record))
        {
            self.console.say(&format!("The last game was not saved: {error}."))?;
        }
        let player = self.side.map_or(self.record.player, Side::color);
        self.record = Record::new(self.start, player, self.record.elo);
        self.view.flipped = false;
        self.begin()
    }

    /// A failure does not end the game: the next save tries again.
    fn save(&mut self) -> io::Result<()> {
        match self.archive.as_mut().map(|archive| archive.save(&self.record)) {
            None | Some(Ok(Saved::InPlace)) => Ok(()),
            Some(Ok(Saved::AsCopy)) => self.console.say(
                "The file's game has notes or changes that would be lost, so it stays as it is. \
                 This game goes on as a new one at the end of the file.",
            ),
            Some(Err(error)) => self.console.say(&format!("The game was not saved: {error}.")),
        }
    }

    fn leave(mut self) -> Result<(), Error> {
        if self.record.plies().is_empty() {
            return Ok(());
        }
        let moves = wrap(self.view.notation.run(self.record.plies()), "");
        let Some(archive) = &mut self.archive else {
            self.console.show(&moves)?;
            return Ok(self.console.say("To save and resume games, start with --pgn FILE.")?);
        };
        if let Err(error) = archive.catch_up(&self.record) {
            self.console.show(&moves)?;
            return Err(Error::Unsaved(error));
        }
        Ok(self.console.say(&format!("The game is saved in {}.", archive.path().display()))?)
    }
}

/// `words` with a capital and a full stop.
fn sentence(words: impl ToString) -> String {
    let words = words.to_string();
    let mut letters = words.chars();
    format!("{}{}.", letters.next().unwrap_or(' ').to_uppercase(), letters.as_str())
}
