//! What each move of a game is worth, with its fifty-move count and its repetitions.

use super::{Standing, Tablebases};
use crate::chess::{Game, Move, Outcome};

/// While the count ends below this, the search may choose among the wins, or among the losses.
/// The rest of the hundred plies is a margin for the tables' rounding.
const COMFORTABLE_COUNT: u32 = 80;

/// What a move leads to, for the side that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prospect {
    pub standing: Standing,
    /// The plies until the count starts again, where a win must hurry and a loss should delay.
    pub urgent_plies: Option<u32>,
}

/// The prospects of all legal moves.
pub struct Ranking {
    pub moves: Vec<(Move, Prospect)>,
    /// Whether the distances were known, without which the best moves may make no progress.
    pub has_distances: bool,
}

impl Tablebases {
    /// The prospects in `game`, if the tables know them all.
    pub fn rank_moves(&self, game: &Game) -> Option<Ranking> {
        if !self.may_hold(game.position()) {
            return None;
        }
        [true, false].into_iter().find_map(|has_distances| {
            let rank = |mv| Some((mv, self.prospect(game, mv, has_distances)?));
            let moves =
                game.position().legal_moves().into_iter().map(rank).collect::<Option<_>>()?;
            Some(Ranking { moves, has_distances })
        })
    }

    fn prospect(&self, game: &Game, mv: Move, with_distance: bool) -> Option<Prospect> {
        let next = after(game, mv);
        let (position, count) = (next.position(), next.position().halfmove_clock());
        let plain = |standing| Some(Prospect { standing, urgent_plies: None });
        let standing = match next.outcome() {
            Some(Outcome::Checkmate { .. }) => return plain(Standing::Win),
            Some(_) => return plain(Standing::Draw),
            None => -self.standing(position)?,
        };
        let repeats = |reply| after(&next, reply).outcome() == Some(Outcome::Repetition);
        if standing == Standing::Win && position.legal_moves().into_iter().any(repeats) {
            return plain(Standing::Draw);
        }
        if !with_distance || !matches!(standing, Standing::Win | Standing::Loss) {
            return plain(standing);
        }
        let distance = if count == 0 { 0 } else { self.distance(position)? };
        if count + distance > 100 {
            return plain(if standing == Standing::Win {
                Standing::SlowWin
            } else {
                Standing::SlowLoss
            });
        }
        let last_count = game.position().halfmove_clock() + 1 + distance;
        let is_urgent = last_count > COMFORTABLE_COUNT || has_repeated(game);
        Some(Prospect { standing, urgent_plies: is_urgent.then_some(1 + distance) })
    }
}

fn after(game: &Game, mv: Move) -> Game {
    let mut next = game.clone();
    next.play(mv);
    next
}

/// Whether any position has stood twice since the count began, which shows a lack of progress.
fn has_repeated(game: &Game) -> bool {
    let keys = game.earlier_keys();
    game.occurrences() > 1 || (1..keys.len()).any(|index| keys[..index].contains(&keys[index]))
}
