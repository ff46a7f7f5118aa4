//! Moves that defend.

use super::{Branch, Fact, Step, Subject, capture};
use crate::chess::{Kind, Move, attacks};
use crate::coach::tactics::board::{bearing_on, from_centre, prey};
use crate::coach::tactics::{Placed, Variation};

const HINT: &str = "Your opponent has a threat: meet it.";

/// The move meets the threat that is the line of `threat`.
pub fn parries(step: &Step, threat: &Branch) -> Option<Fact> {
    let (position, mv) = threat.line.plies().first()?;
    let piece =
        (mv.is_capture() && position.see(*mv, 1)).then(|| Placed::at(position, mv.victim_square()));
    let mate = threat.eval.mate_by(threat.side());
    let words = match piece {
        _ if mate == Some(1) => "stops the threat of mate by %".into(),
        Some(piece) if piece.square == step.from => match capture::victim(step) {
            _ if step.is_taken() => format!("trades off the attacked {}", piece.kind),
            Some(man) => format!("saves the attacked {} by taking {man}", piece.kind),
            None => format!("saves the attacked {}", piece.kind),
        },
        _ if mate.is_some() => "stops the mating attack that starts with %".into(),
        Some(piece) if step.to == mv.from() => {
            format!("takes the {} that attacks {piece}", Placed::at(position, step.to).kind)
        }
        Some(piece) if adds_a_guard(step, piece) && !step.is_taken() => format!("guards {piece}"),
        Some(piece) => format!("meets the threat to {piece}"),
        None => "meets the threat of %".into(),
    };
    Some(Fact::forcing(Subject::Threats, HINT, words).citing(threat.line.cut(1)))
}

/// The side is mated whatever it plays.
pub fn holds_out(step: &Step) -> Option<Fact> {
    let hint = "Mate cannot be stopped, so hold out for as long as you can.";
    let fact = Fact::forcing(Subject::Mates, hint, "holds out, though mate cannot be stopped");
    step.branch.eval.mate_by(!step.side).map(|_| fact)
}

fn adds_a_guard(step: &Step, piece: Placed) -> bool {
    let guards = |position| bearing_on(position, piece.square, step.side).count();
    piece.square != step.from && guards(step.after) > guards(step.before)
}

/// A man that could have been won no longer can, as it still could after the rival move.
pub fn saves(step: &Step) -> Option<Fact> {
    let rival = step.branch.rival.as_ref().filter(|_| step.ply == 0);
    let left = rival.map_or(step.endangered(), |rival| prey(rival.position(1)));
    let saved = (step.endangered() & left & !prey(step.after)).into_iter();
    let piece = saved.map(|at| Placed::at(step.before, at)).max_by_key(|piece| piece.worth())?;
    let words = match piece.square == step.from {
        true if !step.is_taken() => format!("saves the attacked {}", piece.kind),
        false if adds_a_guard(step, piece) => format!("guards {piece}"),
        _ => return None,
    };
    step.is_quiet().then(|| Fact::merit(Subject::Threats, "One of your men is attacked.", words))
}

/// The move adds a guard to a man that is under attack.
pub fn guards(step: &Step) -> Option<Fact> {
    let own = step.before.by_color(step.side) & !step.before.by_kind(Kind::King);
    let piece = own.into_iter().map(|at| Placed::at(step.before, at)).find(|&piece| {
        let [guards, attackers] =
            [step.side, !step.side].map(|side| bearing_on(step.before, piece.square, side).count());
        attackers > 0 && attackers >= guards && adds_a_guard(step, piece)
    })?;
    let words = format!("adds a guard to {piece}");
    step.is_quiet().then(|| Fact::merit(Subject::Threats, "One of your men needs support.", words))
}

/// The reply to the rival move would lose material after this one.
pub fn prevents(step: &Step) -> Option<Fact> {
    let rival = step.branch.rival.as_ref().filter(|_| step.ply == 0)?;
    let reply = rival.mv(1).filter(|&reply| rival.position(1).see(reply, 0))?;
    let was_possible =
        step.before.pass().is_some_and(|passed| passed.is_legal(reply) && passed.see(reply, 0));
    let is_stopped = step.next(1) != Some(reply)
        && (!step.after.is_legal(reply) || !step.after.see(reply, -Kind::Pawn.value() / 2));
    let fact = Fact::merit(Subject::Threats, "Ask what your opponent wants.", "prevents %");
    (was_possible && is_stopped && step.is_quiet() && reply.to() != step.from)
        .then(|| fact.citing(rival.from(1).cut(1)))
}

/// A pawn takes a square in its own half from a knight or a bishop.
pub fn keeps_out(step: &Step) -> Option<Fact> {
    let (enemy, passed) = (!step.side, step.before.pass()?);
    let is_lost = |mv: &Move| {
        matches!(passed.piece_on(mv.from()).kind(), Kind::Knight | Kind::Bishop)
            && attacks::pawn(step.side, step.to).contains(mv.to())
            && step.side.relative_rank(mv.to().rank()) == 3
            && !mv.is_capture()
            && passed.see(*mv, 0)
    };
    let square = passed.legal_moves().into_iter().find(is_lost)?.to();
    let words = format!("keeps {enemy}'s pieces off {square}");
    (step.kind == Kind::Pawn && step.is_quiet())
        .then(|| Fact::merit(Subject::Threats, "Take a square from your opponent's pieces.", words))
}

/// A piece leaves before a pawn can come forward and attack it.
pub fn steps_away(step: &Step) -> Option<Fact> {
    let passed = step.before.pass().filter(|_| step.kind != Kind::Pawn && step.is_quiet())?;
    let kicks = |mv: &Move| {
        passed.piece_on(mv.from()).kind() == Kind::Pawn
            && attacks::pawn(!step.side, mv.to()).contains(step.from)
            && passed.see(*mv, 0)
    };
    let kick =
        passed.legal_moves().into_iter().filter(kicks).min_by_key(|mv| from_centre(mv.to()))?;
    let kick = Variation::new(&passed, [kick]);
    let words = format!("moves the {} before % attacks it", step.kind);
    Some(Fact::merit(Subject::Threats, "Ask what your opponent wants.", words).citing(kick))
}
