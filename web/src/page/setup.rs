//! Beginning a game: a new one from the form, or a stored one.

use std::time::Duration;

use fastrand::Rng;
use rokade::chess::{Color, Position};
use rokade::sparring::record::{restore, tree_of};
use rokade::sparring::{
    CasualGame, Clocks, Odds, Start, TimeControl, USUAL_ARRAY, read_chess960_number, read_level,
    sentence,
};
use serde::Deserialize;
use tsify::Tsify;

use super::game::Table;
use super::{cause, files};

/// The form's fields, as they were typed. An empty one asks for nothing.
#[derive(Deserialize, Tsify)]
pub struct Setup {
    side: String,
    level: String,
    clock: String,
    odds: String,
    start: Arrangement,
    number: String,
    fen: String,
    date: String,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
enum Arrangement {
    Usual,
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
        let control = typed(&self.clock).map(TimeControl::from_minutes).transpose();
        game.clocks = control.map_err(cause)?.map(Clocks::new);
        Table::new(game, self.date.clone(), repairs, true)
    }

    /// How the board is set up, and what was mended in a FEN.
    fn start(&self) -> Result<(Start, Vec<String>), String> {
        let number = match self.start {
            Arrangement::Usual => Some(USUAL_ARRAY),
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
        Ok((Start { array, odds: Odds::ALL.into_iter().find(is_named), opening: None }, Vec::new()))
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
