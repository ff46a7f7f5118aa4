//! Threats, which a search finds after a pass.

use super::{Branch, Fact, Step, Subject, capture, centre, tempo};
use crate::chess::Kind;
use crate::coach::facts::mate;
use crate::coach::tactics::board::prey;
use crate::coach::tactics::{PIECE, Trade};

const HINT: &str = "Look for a move that makes a threat.";

/// The move threatens the mate that is the line of `threat`.
pub fn of_mate(threat: &Branch) -> Option<Fact> {
    let words = match threat.eval.mate_by(threat.side())? {
        1 => "threatens mate with %".into(),
        moves => format!("threatens {} with %", mate::name(moves, threat.line.end())),
    };
    Some(
        Fact::forcing(Subject::KingSafety, "You can threaten mate.", words)
            .citing(threat.line.cut(1)),
    )
}

/// The move threatens the first move of `threat`, which has the pattern `fact`.
pub fn of_pattern(threat: &Branch, fact: &Fact) -> Option<Fact> {
    let words = match (fact.name?, fact.words.split_once(' ')?) {
        (_, ("is", pattern)) => format!("threatens %, {pattern}"),
        (_, ("traps", piece)) => format!("threatens to trap {piece} with %"),
        (name, ("takes", _)) => format!("threatens %, {name}"),
        (name, _) => format!("threatens %, using {name}"),
    };
    Some(Fact::forcing(Subject::Threats, HINT, words).citing(threat.line.cut(1)))
}

/// The move threatens to win `trade` by the line of `threat`, which may begin with a `pattern`.
pub fn of_gain(step: &Step, threat: &Branch, trade: Trade, pattern: Option<&Fact>) -> Option<Fact> {
    // The capture of a piece says more.
    let first = threat
        .step(0)
        .filter(|_| capture::victim(step).is_none_or(|man| man.kind == Kind::Pawn))?;
    let plain = capture::victim(&first).filter(|_| first.before.see(first.mv, 1));
    let fact = |subject, words: String| {
        let hint = if subject == Subject::WeakPawns { "Look for a weak pawn." } else { HINT };
        Fact::forcing(subject, hint, words).citing(threat.line.cut(1))
    };
    let wins = |gain: &str| {
        fact(Subject::Threats, format!("threatens to win {gain} with %")).telling_gain()
    };
    Some(match (plain, pattern.and_then(|fact| fact.name)) {
        (Some(piece), None) if centre::struck(step) == Some(piece.square) => centre::strikes(step)?,
        (Some(piece), None) if step.offers_a_trade(piece) => return None,
        (Some(piece), None | Some("a double attack")) => {
            let subject =
                if piece.kind == Kind::Pawn { Subject::WeakPawns } else { Subject::Tempo };
            match step.new_prey().contains(&piece) {
                true => fact(subject, step.attack_on(piece)).against(&[piece]),
                false if prey(step.before).contains(piece.square) => return None,
                false => fact(Subject::Threats, format!("threatens to take {piece}")),
            }
        }
        (_, Some(_)) => of_pattern(threat, pattern?)?,
        _ if trade.has_new_queen() => fact(Subject::PassedPawns, "threatens to promote".into()),
        _ if step.mv.is_capture() => return None,
        _ if trade.points() < PIECE => {
            tempo::attacks_a_pawn(step).unwrap_or_else(|| wins(&trade.to_string()))
        }
        _ => wins("material"),
    })
}
