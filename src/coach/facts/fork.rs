//! Forks and other double attacks.

use super::{Fact, Step, Subject};
use crate::chess::Kind;
use crate::coach::tactics::Placed;
use crate::coach::tactics::board::{is_threatened, prey, targets};

/// The piece attacks two pieces that are undefended, worth more or soon won.
pub fn find(step: &Step) -> Option<Fact> {
    let pieces = (targets(step.after, step.to) & !step.after.by_kind(Kind::Pawn)).into_iter();
    let falls = |at| step.wins(at) && step.line().takes(2, step.to, at);
    let pieces = pieces.filter(|&at| is_threatened(step.after, at, step.to) || falls(at));
    let mut prongs = Vec::from_iter(pieces.map(|at| Placed::at(step.after, at)));
    prongs.sort_by_key(|prong| (prong.kind != Kind::King, !step.wins(prong.square)));
    let [mut first, mut second, ..] = prongs[..] else { return None };
    if first.worth() < second.worth() {
        (first, second) = (second, first);
    }
    let words = fork_of(first, second);
    let fact = Fact::forcing(Subject::Forks, "Look for a fork.", words).named("a fork");
    if_sound(step, fact, &[prongs, step.new_prey()].concat())
}

fn fork_of(first: Placed, second: Placed) -> String {
    match first.kind == second.kind {
        true => format!("is a fork of two {}s", first.kind),
        false => format!("is a fork of {} and {}", first.kind, second.kind),
    }
}

/// The move makes two threats, of which one may be a check, be uncovered or be to a pawn.
pub fn double_attack(step: &Step) -> Option<Fact> {
    let king = step.after.in_check().then(|| Placed::at(step.after, step.after.king(!step.side)));
    // A piece that can take the attacker is only offered a trade, and a check is seldom about a pawn.
    let is_aimed_at = |piece: &Placed| match piece.kind {
        Kind::Pawn => {
            king.is_none()
                || step.wins(piece.square) && is_threatened(step.after, piece.square, step.to)
        }
        _ => !step.offers_a_trade(*piece),
    };
    let prongs =
        Vec::from_iter(king.into_iter().chain(step.new_prey().into_iter().filter(is_aimed_at)));
    let [first, second, ..] = prongs[..] else { return None };
    let forks = |piece: Placed| targets(step.after, step.to).contains(piece.square);
    let name = if second.kind != Kind::Pawn && forks(first) && forks(second) {
        "a fork"
    } else {
        "a double attack"
    };
    let words = match (first.kind, second.kind) {
        (Kind::Pawn, _) => format!("is {name} on {} and {}", first.square, second.square),
        (kind, Kind::Pawn) => format!("is {name} on the {kind} and {}", second.square),
        _ if name == "a fork" => fork_of(first, second),
        (kind, _) => format!("is {name} on the {kind} and {second}"),
    };
    let fact = Fact::forcing(Subject::Forks, "Look for a double attack.", words);
    if_sound(step, fact.named(name), &prongs).filter(|_| find(step).is_none())
}

/// The move attacks a piece while another is still attacked, and one of the two falls.
pub fn second_threat(step: &Step) -> Option<Fact> {
    let new = *step.new_prey().first().filter(|piece| piece.kind != Kind::Pawn)?;
    let still = prey(step.before) & prey(&step.after.pass()?) & !step.after.by_kind(Kind::Pawn);
    let old = Placed::at(step.after, still.first()?);
    let words = format!("attacks {new} while {old} hangs");
    let fact = Fact::forcing(Subject::Forks, "You can make a second threat.", words);
    (!step.is_taken()).then(|| fact.against(&[new, old]))
}

/// `fact`, unless the piece is simply taken: then the move was a sacrifice or a trade, whatever it
/// attacked. A dearer piece that has to take it is one more victim.
fn if_sound(step: &Step, fact: Fact, prongs: &[Placed]) -> Option<Fact> {
    let taker =
        step.next(1).filter(|_| step.is_taken()).map(|mv| Placed::at(step.after, mv.from()));
    let is_dear = |taker: Placed| {
        taker.kind != Kind::King && taker.worth() > step.piece().worth() && step.wins(taker.square)
    };
    taker.is_none_or(is_dear).then(|| fact.against(&[prongs, taker.as_slice()].concat()))
}
