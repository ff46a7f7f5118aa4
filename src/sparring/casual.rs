//! The game that is being played, with all its moves so that they can be taken back and saved.

use std::fmt;
use std::time::Duration;

use super::clock::Clocks;
use crate::chess::{Color, Game, Move, Outcome, Position};
use crate::engine::Style;
use crate::record::GameResult;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The rules ended it.
    OnBoard(Outcome),
    /// This side gave up.
    Resignation(Color),
    /// The players agreed to a draw.
    Agreement,
    /// A side ran out of time. That is a draw if the other side could never mate.
    FlagFall { side: Color, is_drawn: bool },
}

impl Ending {
    /// The side that won, unless it is a draw.
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::OnBoard(Outcome::Checkmate { winner }) => Some(winner),
            Self::Resignation(loser) => Some(!loser),
            Self::FlagFall { side, is_drawn } => (!is_drawn).then_some(!side),
            Self::OnBoard(_) | Self::Agreement => None,
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OnBoard(Outcome::Checkmate { .. }) => write!(f, "checkmate"),
            Self::OnBoard(outcome) => outcome.fmt(f),
            Self::Resignation(loser) => write!(f, "{loser} resigns"),
            Self::Agreement => write!(f, "draw by agreement"),
            Self::FlagFall { side, is_drawn: false } => write!(f, "{side} has run out of time"),
            Self::FlagFall { side, is_drawn: true } => {
                write!(f, "draw: {side} has run out of time, but {} could never mate", !*side)
            }
        }
    }
}

/// A game between the player and Rokade.
#[derive(Clone, Debug)]
pub struct CasualGame {
    /// The player's side.
    pub player: Color,
    /// Rokade's level.
    pub elo: usize,
    /// Rokade's style.
    pub style: Style,
    /// Whether it cannot count for the player's rating, since the player has had help or the
    /// conditions have changed on the way.
    pub is_unrated: bool,
    /// A resignation, an agreed draw or a fallen flag.
    pub decision: Option<Ending>,
    /// The clocks, in a timed game.
    pub clocks: Option<Clocks>,
    start: Position,
    /// Each move, with the position that it was played in.
    plies: Vec<(Position, Move)>,
    history: Game,
}

impl CasualGame {
    /// A game that has yet to begin.
    pub fn new(start: Position, player: Color, elo: usize) -> Self {
        Self {
            player,
            elo,
            style: Style::Normal,
            is_unrated: false,
            decision: None,
            clocks: None,
            start,
            plies: Vec::new(),
            history: Game::new(start),
        }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Each move, with the position that it was played in.
    pub fn plies(&self) -> &[(Position, Move)] {
        &self.plies
    }

    /// The position with the history that the engine needs to see repetitions.
    pub fn history(&self) -> &Game {
        &self.history
    }

    /// The present position.
    pub fn position(&self) -> &Position {
        self.history.position()
    }

    /// Whether Rokade is to move, in a game that goes on.
    pub fn is_rokades_turn(&self) -> bool {
        self.position().side_to_move() != self.player && self.ending().is_none()
    }

    /// Takes `time` from the clock of the side to move. Returns the ending if its flag falls.
    pub fn spend(&mut self, time: Duration) -> Option<Ending> {
        let side = self.position().side_to_move();
        let has_fallen = self.ending().is_none() && self.clocks.as_mut()?.spend(side, time);
        has_fallen.then(|| Ending::FlagFall { side, is_drawn: !self.position().could_mate(!side) })
    }

    /// Plays a legal move, and presses the clock.
    pub fn play(&mut self, mv: Move) {
        if let Some(clocks) = &mut self.clocks {
            clocks.press(self.history.position().side_to_move());
        }
        self.plies.push((*self.position(), mv));
        self.history.play(mv);
    }

    /// Plays the moves of a chosen opening. They may decide the game, so it is then unrated.
    pub fn open_with(&mut self, moves: Vec<Move>) {
        self.is_unrated |= !moves.is_empty();
        moves.into_iter().for_each(|mv| self.play(mv));
    }

    /// Gives the player this side, and Rokade this level. Once both have moved, a change makes
    /// the game unrated.
    pub fn reseat(&mut self, player: Color, elo: usize) {
        let has_begun = self.plies.len() >= 2;
        self.is_unrated |= has_begun && (player, elo) != (self.player, self.elo);
        (self.player, self.elo) = (player, elo);
    }

    /// The last move, if one has been played.
    pub fn last_move(&self) -> Option<Move> {
        self.plies.last().map(|ply| ply.1)
    }

    /// The pawns' worth of material by which `side` is ahead, or 0.
    pub fn material_lead(&self, side: Color) -> u32 {
        self.position().points(side).saturating_sub(self.position().points(!side))
    }

    /// The game as it stood after this many plies.
    pub fn after(&self, plies: usize) -> Self {
        let mut game = Self::new(self.start, self.player, self.elo);
        (game.style, game.is_unrated) = (self.style, self.is_unrated);
        self.plies[..plies].iter().for_each(|&(_, mv)| game.play(mv));
        game
    }

    /// The plies at which the player has moved.
    pub fn own_plies(&self) -> Vec<usize> {
        let plies = 0..self.plies.len();
        plies.filter(|&ply| self.plies[ply].0.side_to_move() == self.player).collect()
    }

    /// Takes back the player's last move and the reply to it, with their increments, and returns the
    /// player's move.
    pub fn take_back(&mut self) -> Option<(Position, Move)> {
        let index = self.own_plies().pop()?;
        let ply = self.plies[index];
        if let Some(clocks) = &mut self.clocks {
            self.plies[index..].iter().for_each(|ply| clocks.take_back(ply.0.side_to_move()));
        }
        *self = Self { decision: self.decision, clocks: self.clocks, ..self.after(index) };
        Some(ply)
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        self.decision.or_else(|| self.history.outcome().map(Ending::OnBoard))
    }

    /// The result so far.
    pub fn result(&self) -> GameResult {
        match self.ending().map(Ending::winner) {
            None => GameResult::Unknown,
            Some(None) => GameResult::Draw,
            Some(Some(winner)) => GameResult::Win(winner),
        }
    }
}

#[cfg(test)]
impl CasualGame {
    /// The player's game as White with these moves from this position.
    pub fn with_moves(start: Position, moves: &str) -> Self {
        let mut game = Self::new(start, Color::White, 1400);
        for text in moves.split_whitespace() {
            game.play(game.position().parse_move(text).unwrap());
        }
        game
    }
}
