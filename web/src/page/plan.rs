//! Splits a file into the games to review, which the page then hands to its workers one by one.

use rokade::chess::Color;
use rokade::coach::review::batch::{self, Outcome};
use rokade::coach::review::{Player, Roster};
use rokade::record::pgn::{Note, Parts};
use serde::Serialize;
use tsify::Tsify;

use super::cause;
use super::files::{self, unreadable};

#[derive(Default, Serialize, Tsify)]
pub struct Plan {
    parts: Vec<Part>,
    /// What is wrong with the file.
    notes: Vec<String>,
}

#[derive(Serialize, Tsify)]
#[serde(untagged)]
enum Part {
    /// Text that belongs in the annotated file as it is.
    Copied(String),
    Game(PlannedGame),
}

#[derive(Serialize, Tsify)]
struct PlannedGame {
    /// Its place in the file, from 1.
    number: usize,
    pgn: String,
    players: [String; 2],
    plies: usize,
    /// Whether White and Black are the chosen player.
    own: [bool; 2],
}

/// Without a player's `name`, both sides count as the user's own.
pub fn of(file: &[u8], name: Option<&str>) -> Result<Plan, String> {
    let player = name.map(|name| picked(file, name)).transpose()?;
    let (mut plan, mut number) = (Plan::default(), 0);
    for part in Parts::new(file) {
        match batch::game_to_review(part.map_err(unreadable)?) {
            Ok(game) => {
                number += 1;
                let sides = player.as_ref().map_or(Color::ALL.into(), |one| one.sides(&game.tree));
                plan.warn(&game.blemishes, number, "reviewed all the same");
                plan.warn(&game.stop, number, "reviewed up to there");
                plan.parts.push(Part::Game(PlannedGame {
                    number,
                    players: files::players(&game.tree),
                    plies: game.tree.main_line().count(),
                    own: Color::ALL.map(|side| sides.contains(&side)),
                    pgn: game.text,
                }));
            }
            Err(Outcome::PassedOver(note, text)) => {
                number += 1;
                plan.warn([&note], number, "passed over");
                plan.parts.push(Part::Copied(text));
            }
            Err(Outcome::Text(text)) => plan.parts.push(Part::Copied(text)),
            Err(Outcome::CodePage(page)) => plan.notes.push(cause(page)),
            Err(Outcome::Reviewed { .. } | Outcome::Failed(_)) => {}
        }
    }
    Ok(plan)
}

impl Plan {
    fn warn<'a>(&mut self, notes: impl IntoIterator<Item = &'a Note>, number: usize, fate: &str) {
        let sentence = |note| format!("{} Game {number} is {fate}.", cause(note));
        self.notes.extend(notes.into_iter().map(sentence));
    }
}

/// The player whose `name` has been picked from the list of the file's people.
fn picked(file: &[u8], name: &str) -> Result<Player, String> {
    let mut roster = Roster::fitting(name);
    for game in Parts::new(file).flatten().flat_map(batch::game_to_review) {
        roster.add(&game.tree);
    }
    roster.exact_player().map_err(cause)
}
