//! Threats, which a search finds after a pass.

use super::{Branch, Fact, Step, Subject, capture, tempo};
use crate::chess::Kind;
use crate::coach::facts::mate;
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
    let using = format!("using {}", fact.name?);
    let words = format!("threatens %, {}", fact.words.strip_prefix("is ").unwrap_or(&using));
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
    Some(match (plain, pattern.and_then(|fact| fact.name)) {
        (Some(piece), None | Some("a double attack")) => {
            let subject =
                if piece.kind == Kind::Pawn { Subject::WeakPawns } else { Subject::Tempo };
            match step.new_prey().contains(&piece) {
                true if step.wins(piece.square) && step.line().balance() >= piece.worth() => {
                    fact(subject, format!("attacks and wins {piece}")).telling_gain()
                }
                true => fact(subject, format!("attacks {piece}")),
                false => fact(Subject::Threats, format!("threatens to take {piece}")),
            }
        }
        (_, Some(_)) => of_pattern(threat, pattern?)?,
        _ if trade.has_new_queen() => fact(Subject::PassedPawns, "threatens to promote".into()),
        _ if step.mv.is_capture() => return None,
        _ if trade.points() < PIECE => tempo::attacks_a_pawn(step)
            .unwrap_or_else(|| fact(Subject::Threats, format!("threatens to win {trade} with %"))),
        _ => fact(Subject::Threats, "threatens to win material with %".into()),
    })
}
