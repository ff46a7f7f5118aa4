//! Ranking the root's moves by the tablebases, with the game's halfmove clock and repetitions.

use super::prospect::{Prospect, Ranking};
use super::{AmbiguousWdl, Policy, Probe, Tablebases};
use crate::chess::{Game, Move, Outcome};

/// If the halfmove clock will be reset before it passes this, the search may choose freely among
/// the wins, or among the losses. The rest of the hundred plies is a margin for rounded distances.
const COMFORTABLE_CLOCK: u32 = 80;

impl Tablebases {
    /// Ranks the legal moves of `game`, if the tables know the result of each.
    pub fn rank_moves(&self, game: &Game) -> Option<Ranking> {
        if self.may_hold(game.position()) { rank_moves(self, self.policy, game) } else { None }
    }
}

/// Ranks by DTZ if that is known for every move, and otherwise by WDL alone.
pub(super) fn rank_moves(tables: &impl Probe, policy: Policy, game: &Game) -> Option<Ranking> {
    [true, false].into_iter().find_map(|has_distances| {
        let rank = |mv| Some((mv, prospect(tables, policy, game, mv, has_distances)?));
        let moves = game.position().legal_moves().into_iter().map(rank).collect::<Option<_>>()?;
        Some(Ranking { moves, has_distances })
    })
}

fn prospect(
    tables: &impl Probe,
    policy: Policy,
    game: &Game,
    mv: Move,
    with_distance: bool,
) -> Option<Prospect> {
    let next = after(game, mv);
    let (mut wdl, mut distance) = (result_of_last_move(tables, policy, &next)?, 0);
    let is_decisive = |wdl| matches!(wdl, AmbiguousWdl::Win | AmbiguousWdl::Loss);
    if !with_distance || !is_decisive(wdl) || outcome(policy, &next).is_some() {
        return Some(Prospect { wdl, urgent_plies: None });
    }
    if let clock @ 1.. = next.position().halfmove_clock() {
        let dtz = tables.dtz(next.position())?;
        // A rounded distance that ends on the hundredth ply makes this only a "maybe".
        wdl = policy.judge(-AmbiguousWdl::from_dtz_and_halfmoves(dtz, clock));
        distance = dtz.ignore_rounding().0.unsigned_abs();
    }
    let last_clock = game.position().halfmove_clock() + 1 + distance;
    // A repetition shows a lack of progress.
    let has_repeated = !game.repeated_keys().is_empty();
    let is_urgent = is_decisive(wdl) && (last_clock > COMFORTABLE_CLOCK || has_repeated);
    Some(Prospect { wdl, urgent_plies: is_urgent.then_some(1 + distance) })
}

/// The result for the side that has just moved, if it has fifty moves to win in.
fn result_of_last_move(tables: &impl Probe, policy: Policy, game: &Game) -> Option<AmbiguousWdl> {
    let wdl = match outcome(policy, game) {
        Some(Outcome::Checkmate { .. }) => return Some(AmbiguousWdl::Win),
        Some(_) => return Some(AmbiguousWdl::Draw),
        None => -tables.wdl(game.position())?,
    };
    let repeats = |reply| after(game, reply).outcome() == Some(Outcome::Repetition);
    let escapes =
        wdl == AmbiguousWdl::Win && game.position().legal_moves().into_iter().any(repeats);
    Some(if escapes { AmbiguousWdl::Draw } else { wdl })
}

fn outcome(policy: Policy, game: &Game) -> Option<Outcome> {
    game.outcome().filter(|&outcome| policy.fifty_move_rule || outcome != Outcome::FiftyMoves)
}

fn after(game: &Game, mv: Move) -> Game {
    let mut next = game.clone();
    next.play(mv);
    next
}
