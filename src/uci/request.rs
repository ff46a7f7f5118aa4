//! Turns a `position` command into a game, and a `go` command into limits.

use std::time::Duration;

use super::command::Go;
use crate::chess::{Color, Game, Position, Repair};
use crate::engine::{Clock, Limits};

/// The ways that GUIs write a null move.
const NULL_MOVES: [&str; 5] = ["0000", "null", "--", "@@@@", "Z0"];

/// The game after `moves`, with what had to be mended in the FEN.
pub fn game(fen: Option<&str>, moves: &[String]) -> Result<(Game, Vec<Repair>), String> {
    let (mut game, repairs) = match fen {
        Some(fen) => Game::from_fen_repaired(fen).map_err(|error| error.to_string())?,
        None => (Game::default(), Vec::new()),
    };
    for (index, text) in moves.iter().enumerate() {
        let played = if NULL_MOVES.iter().any(|null| null.eq_ignore_ascii_case(text)) {
            game.pass()
        } else {
            game.position().parse_move(text).map(|mv| game.play(mv))
        };
        played.map_err(|error| format!("move {} of the list: {error}", index + 1))?;
    }
    Ok((game, repairs))
}

/// The limits of a `go` that has been in the queue for `waited`. Also returns a message about the
/// first part that had to be ignored.
pub fn limits(go: &Go, position: Option<&Position>, waited: Duration) -> (Limits, Option<String>) {
    let mut fault = go.fault.clone();
    let mut limits = Limits {
        depth: go.depth,
        nodes: go.nodes,
        move_time: go.move_time,
        mate: go.mate,
        infinite: go.infinite,
        ponder: go.ponder,
        ..Limits::default()
    };
    if let Some(position) = position {
        limits.clock = clock(go, position.side_to_move(), waited);
        for text in &go.search_moves {
            match position.parse_move(text) {
                Ok(mv) if limits.search_moves.contains(&mv) => {}
                Ok(mv) => limits.search_moves.push(mv),
                Err(error) => fault = fault.or_else(|| Some(format!("searchmoves: {error}"))),
            }
        }
    }
    // A mistyped limit must not leave a script waiting for ever.
    if go.fault.is_some() && !is_limited(&limits) && !limits.infinite && !limits.ponder {
        limits.depth = Some(1);
    }
    (limits, fault)
}

/// Whether anything but `stop` would end the search.
pub fn is_limited(limits: &Limits) -> bool {
    let Limits { depth, nodes, move_time, mate, clock, .. } = limits;
    depth.is_some() || nodes.is_some() || move_time.is_some() || mate.is_some() || clock.is_some()
}

/// The mover's clock. If only the opponent's is given, that is the best guess at it.
fn clock(go: &Go, mover: Color, waited: Duration) -> Option<Clock> {
    let (own, other) =
        if mover == Color::White { (go.white, go.black) } else { (go.black, go.white) };
    let remaining = own.remaining.or(other.remaining)?.saturating_sub(waited);
    Some(Clock { remaining, increment: own.increment, moves_to_go: go.moves_to_go })
}

#[cfg(test)]
mod tests {
    use super::super::command::SideClock;
    use super::*;

    #[test]
    fn the_clock_is_the_movers_less_the_wait() {
        let seconds = |count| SideClock {
            remaining: Some(Duration::from_secs(count)),
            ..SideClock::default()
        };
        let remaining = |go: &Go, mover| {
            clock(go, mover, Duration::from_secs(2)).map(|clock| clock.remaining.as_secs())
        };
        let both = Go { white: seconds(10), black: seconds(1), ..Go::default() };
        assert_eq!(
            (remaining(&both, Color::White), remaining(&both, Color::Black)),
            (Some(8), Some(0))
        );
        assert_eq!(remaining(&Go { white: seconds(10), ..Go::default() }, Color::Black), Some(8));
        assert_eq!(remaining(&Go::default(), Color::White), None);
    }
}
