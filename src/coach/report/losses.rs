//! How a game was lost.

use serde::{Deserialize, Serialize};

use crate::chess::Color;
use crate::coach::eval::Eval;
use crate::coach::review::{Grade, Reviewed, move_times};
use crate::record::GameTree;

/// Where no tag tells, a player who is to move with fewer seconds than this has lost on time.
const LAST_SECONDS: f64 = 3.0;

/// A way to lose. A game counts under the first that fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Loss {
    OnTime,
    Abandoned,
    ResignedPlayable,
    WinLetSlip,
    OneBlunder,
    Slowly,
}

impl Loss {
    /// How `side` lost, and the index of the position that shows it: 0 is the start.
    pub fn of(Reviewed { game, review, .. }: &Reviewed, side: Color) -> (Self, usize) {
        let evals = [review.start].into_iter().chain(review.moves.iter().map(|mv| mv.eval));
        let (leads, end) = (Vec::from_iter(evals.map(|eval| eval.lead(side))), review.moves.len());
        let playable = leads.iter().rposition(|&lead| lead > -Eval::CLEAR_LEAD);
        let won = leads.iter().rposition(|&lead| lead >= Eval::WON);
        // The engine may see the fall only after the opponent's reply.
        let own_move = |index: usize| index + usize::from(review.moves[index].mover == side);
        let is_blunder = |index: usize| {
            let error = index.checked_sub(1).and_then(|ply| review.moves[ply].error.as_ref());
            error.is_some_and(|error| error.grade == Grade::Blunder)
        };
        match (won, playable) {
            _ if is_on_time(game, side) => (Self::OnTime, end),
            (_, Some(last)) if last == end && says(game, &["abandon", "forfeit", "infraction"]) => {
                (Self::Abandoned, end)
            }
            (_, Some(last)) if last == end => (Self::ResignedPlayable, end),
            (Some(last), _) => (Self::WinLetSlip, own_move(last)),
            (_, Some(last)) if is_blunder(own_move(last)) => (Self::OneBlunder, own_move(last)),
            (_, last) => (Self::Slowly, last.map_or(0, own_move)),
        }
    }

    /// Its row's name.
    pub fn words(self) -> &'static str {
        match self {
            Self::OnTime => "On time",
            Self::Abandoned => "By abandoning a playable position",
            Self::ResignedPlayable => "By resigning a playable position",
            Self::WinLetSlip => "By letting a won game slip",
            Self::OneBlunder => "By one blunder",
            Self::Slowly => "Slowly",
        }
    }
}

fn is_on_time(game: &GameTree, side: Color) -> bool {
    let end = game.position(game.main_line().last().unwrap_or(GameTree::ROOT));
    let clock = || move_times(game).iter().rev().nth(1)?.after;
    let is_short = end.side_to_move() == side
        && game.tag("Termination").is_none()
        && !says(game, &["resign"])
        && clock().is_some_and(|left| left < LAST_SECONDS);
    !end.is_checkmate() && (is_short || says(game, &["on time", "time forfeit", "timeout"]))
}

/// Whether the tag `Termination` has one of `words`, or else the comment that closes the game.
fn says(game: &GameTree, words: &[&str]) -> bool {
    let closing = || Some(game.annotations(game.main_line().last()?).comments.join(" "));
    let text = game.tag("Termination").map(String::from).or_else(closing).unwrap_or_default();
    words.iter().any(|word| text.to_lowercase().contains(word))
}
