//! What checks win by force, by a search of the material alone. The engine's line may not show
//! that, since in a won game it often prefers an attack.

use super::obvious::capture_value;
use crate::chess::{Kind, Move, Position};
use crate::coach::tactics::Variation;

/// The most checks before the capture.
const CHECKS: usize = 2;
/// A mate is worth more than any capture.
const MATE: i32 = 10_000;

/// A line, with the material that it wins.
type Win = (i32, Vec<Move>);

/// The line with the fewest checks that wins more than a pawn, against the replies that lose least.
pub fn win_by_checks(position: &Position) -> Option<Variation> {
    let mut wins = (1..=CHECKS).filter_map(|checks| best_check(position, checks));
    let (_, moves) = wins.find(|&(gain, _)| gain > Kind::Pawn.value())?;
    Some(Variation::new(position, moves))
}

fn best_check(position: &Position, checks: usize) -> Option<Win> {
    let moves = position.legal_moves().into_iter();
    let wins = moves.filter(|&mv| position.play(mv).in_check()).map(|check| {
        let (gain, rest) = best_reply(&position.play(check), checks - 1);
        (gain + position.gain(check), [vec![check], rest].concat())
    });
    wins.max_by_key(|win| win.0)
}

fn best_reply(position: &Position, checks: usize) -> Win {
    let wins = position.legal_moves().into_iter().map(|reply| {
        let (gain, rest) = best_continuation(&position.play(reply), checks);
        (gain - position.gain(reply), [vec![reply], rest].concat())
    });
    wins.min_by_key(|win| win.0).unwrap_or((MATE, Vec::new()))
}

/// A capture is preferred to another check that wins no more.
fn best_continuation(position: &Position, checks: usize) -> Win {
    let check = (checks > 0).then(|| best_check(position, checks)).flatten();
    let moves = position.legal_moves().into_iter().filter(|mv| mv.is_capture());
    let captures = moves.map(|mv| (capture_value(position, mv), vec![mv]));
    let wins = check.into_iter().chain(captures).filter(|win| win.0 > 0);
    wins.max_by_key(|win| win.0).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::position;
    use crate::coach::tactics::testing::line;

    fn moves(line: Variation) -> Vec<Move> {
        line.moves().collect()
    }

    #[test]
    fn a_skewer_wins_at_once_and_a_second_check_may_be_needed() {
        for (fen, expected) in [
            ("Nn1r4/pb3k1p/4p3/3n4/6Q1/8/PBP2PPP/R3KB1R w KQ", "Qg7+ Ke8 Qxb7"),
            ("3r2nr/Bpk2Bp1/1Nqp1b1p/2p5/4P3/5Q1P/P1P2PP1/1R1R2K1 w", "Nd5+ Kc8 Be6+ Rd7 Bxd7+"),
        ] {
            let expected = line(fen, expected);
            assert_eq!(win_by_checks(expected.position(0)).map(moves), Some(moves(expected)));
        }
    }

    #[test]
    fn a_fork_wins_nothing_if_the_knight_can_be_taken() {
        let wins = |fen| win_by_checks(&position(fen)).is_some();
        assert!(wins("r3k3/8/8/3N4/8/8/8/4K3 w"));
        assert!(!wins("r2bk3/8/8/3N4/8/8/8/4K3 w"));
    }
}
