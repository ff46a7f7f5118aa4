//! Beginning a game: a new one from the form, or a stored one.

use std::time::Duration;

use fastrand::Rng;
use rokade::chess::{Color, Move, Position};
use rokade::engine::Style;
use rokade::sparring::record::{restore, tree_of};
use rokade::sparring::{
    CAST, Character, Clocks, DEFAULT_LEVEL, LEVELS, LevelChoice, Odds, Start, TimeControl,
    USUAL_ARRAY, read_chess960_number, read_level, sentence,
};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::game::Table;
use super::openings::named_moves;
use super::{cause, files};

/// What the form offers: the lowest and the highest level, that of a first game, the styles and the cast.
#[derive(Serialize, Tsify)]
pub struct LevelRange {
    levels: [usize; 2],
    level: usize,
    styles: Vec<String>,
    cast: Vec<Opponent>,
}

#[derive(Serialize, Tsify)]
struct Opponent {
    name: String,
    /// None stands for `auto`.
    level: Option<usize>,
    style: String,
    about: String,
}

/// The form's fields, as they were typed. An empty one asks for nothing.
#[derive(Deserialize, Tsify)]
pub struct Setup {
    side: String,
    level: String,
    style: String,
    clock: String,
    odds: String,
    start: Arrangement,
    number: String,
    fen: String,
    /// A name, an ECO code or moves.
    opening: String,
    date: String,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
enum Arrangement {
    Usual,
    Opening,
    Chess960,
    Fen,
}

#[derive(Deserialize, Tsify)]
pub struct Saved {
    pgn: String,
    /// Each side's milliseconds, which are later and more exact than the tags.
    clocks: Option<[u32; 2]>,
    offers_draw: bool,
    /// Today, for a game without a date.
    date: String,
}

impl LevelRange {
    pub fn new() -> Self {
        let opponent = |Character { name, level, style, about }| Opponent {
            name: name.into(),
            level: if let LevelChoice::Fixed(level) = level { Some(level) } else { None },
            style: style.to_string(),
            about: about.into(),
        };
        Self {
            levels: [*LEVELS.start(), *LEVELS.end()],
            level: DEFAULT_LEVEL,
            styles: Style::NAMES.map(String::from).into(),
            cast: CAST.map(opponent).into(),
        }
    }
}

impl Setup {
    pub fn table(&self) -> Result<Table, String> {
        let player = match self.side.as_str() {
            "white" => Color::White,
            "black" => Color::Black,
            _ => Color::ALL[usize::from(fastrand::bool())],
        };
        let (start, repairs) = self.start()?;
        let level = read_level(&self.level).map_err(cause)?;
        let mut game = start.game(player, level, &mut Rng::new());
        game.style = self.style.parse().map_err(cause)?;
        if matches!(self.start, Arrangement::Opening) {
            game.open_with(self.opening_moves()?);
        }
        let control = typed(&self.clock).map(TimeControl::from_minutes).transpose();
        game.clocks = control.map_err(cause)?.map(Clocks::new);
        Table::new(game, self.date.clone(), repairs, true)
    }

    fn opening_moves(&self) -> Result<Vec<Move>, String> {
        if !self.opening.trim().starts_with("1.") {
            return named_moves(&self.opening);
        }
        let tree = files::first_game(self.opening.as_bytes())?;
        Ok(tree.main_line().map_while(|node| tree.last_move(node)).collect())
    }

    /// How the board is set up, and what was mended in a FEN.
    fn start(&self) -> Result<(Start, Vec<String>), String> {
        let number = match self.start {
            Arrangement::Usual | Arrangement::Opening => Some(USUAL_ARRAY),
            Arrangement::Chess960 => {
                typed(&self.number).map(read_chess960_number).transpose().map_err(cause)?
            }
            Arrangement::Fen => {
                let (position, repairs) = read_fen(&self.fen)?;
                return Ok((position.into(), repairs));
            }
        };
        let is_named = |odds: &Odds| format!("{odds:?}").eq_ignore_ascii_case(&self.odds);
        let array = number.map(|number| Position::chess960(number, number));
        let odds = Odds::ALL.into_iter().find(is_named);
        let odds = odds.filter(|_| !matches!(self.start, Arrangement::Opening));
        Ok((Start { array, odds, opening: None }, Vec::new()))
    }
}

impl Saved {
    pub fn table(&self) -> Result<Table, String> {
        let tree = files::first_game(self.pgn.as_bytes())?;
        let mut game = restore(&tree).ok_or("A game in which a side passes cannot go on.")?;
        let date = tree.tag("Date").unwrap_or(&self.date);
        let is_whole = tree_of(&game, date).to_string() == tree.to_string();
        if let Some((clocks, left)) = game.clocks.as_mut().zip(self.clocks) {
            clocks.remaining = left.map(|time| Duration::from_millis(time.into()));
        }
        let mut table = Table::new(game, date.into(), Vec::new(), is_whole)?;
        if self.offers_draw {
            table.controller.renew_offer();
        }
        Ok(table)
    }
}

/// The position, and a sentence on each thing that was mended in it.
pub fn read_fen(text: &str) -> Result<(Position, Vec<String>), String> {
    let (position, repairs) = Position::from_fen_repaired(text)
        .map_err(|error| format!("That FEN cannot be used: {error}."))?;
    Ok((position, repairs.into_iter().map(sentence).collect()))
}

fn typed(field: &str) -> Option<&str> {
    Some(field.trim()).filter(|text| !text.is_empty())
}
