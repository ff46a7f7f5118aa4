//! One reason in plain words.

use super::comment::QUIET_PLIES;
use super::draw::{Draw, DrawKind};
use super::reason::{Count, Reason};
use super::threat::{Aim, Threat};
use super::{Choice, capitalised};
use crate::chess::{Kind, Move};
use crate::coach::positional::{Contrast, Idea};
use crate::coach::tactics::{Motif, Placed, Spelling, Tactic, Trade, Variation};

/// The subject of the sentence on a second reason.
pub const ALSO: &str = "It also";

impl Choice {
    /// A reason as sentences. `subject` stands for the move.
    pub(super) fn word(&self, reason: &Reason, subject: &str, spelling: &dyn Spelling) -> String {
        let (best, reply) = (self.best(spelling), self.after.line.cut(1).written(spelling));
        let replies = |line: &Variation| line.rest().written(spelling);
        let predicate = match reason {
            Reason::Allows(tactic, trade) => self.allows(tactic, *trade, spelling),
            Reason::Misses(tactic) => format!("misses {}", tactic.describe(spelling)),
            Reason::MissesRecapture(piece) => {
                format!("misses the recapture: {best} takes {piece}.")
            }
            Reason::AllowsDraw(Draw { kind, line }) if line.len() == 1 => {
                format!("ends the game in a draw by {kind}.")
            }
            Reason::AllowsDraw(Draw { kind: kind @ DrawKind::FiftyMoves, line })
                if line.end().halfmove_clock() < 100 =>
            {
                format!("allows a draw by {kind}: the count runs out before a win can be forced.")
            }
            Reason::AllowsDraw(Draw { kind, line }) => {
                format!("allows a draw by {kind}: {}.", replies(line))
            }
            Reason::MissesDraw(Draw { kind, line }) => {
                format!("misses a draw by {kind}: {}.", line.written(spelling))
            }
            Reason::AllowsThreat(threat) => format!("allows {}", threat.describe(spelling)),
            Reason::MissesThreat(threat) => format!("misses {}", threat.describe(spelling)),
            Reason::LongMate(side, moves) if *side == self.mover() => {
                format!("gives up a forced mate in {moves}.")
            }
            Reason::LongMate(_, moves) => {
                let start = self.after.line.cut(QUIET_PLIES).written(spelling);
                format!("allows a forced mate in {moves}, which begins {start}.")
            }
            Reason::Material(count) => self.material(count, spelling),
            Reason::Checks(line) => format!("exposes the king to checks: {}.", replies(line)),
            Reason::TakenWithCheck(piece) => {
                let piece = capitalised(&piece.to_string());
                format!("lets {reply} come with check. {piece} falls either way.")
            }
            Reason::AllowsEnding(ending) => {
                format!("leads to {ending}: {}.", replies(&ending.line))
            }
            Reason::MissesEnding(ending) => {
                format!("misses {ending}: {}.", ending.line.written(spelling))
            }
            Reason::MissesInBetween(line) => {
                format!("takes too soon, since {best} can come first: {}.", line.written(spelling))
            }
            Reason::TooSoon(line) => {
                format!("comes too soon, since {best} should be first: {}.", line.written(spelling))
            }
            Reason::AllowsInBetween(line) => {
                format!("allows a check before the recapture: {}.", replies(line))
            }
            Reason::AllowsReply => format!("allows {reply}, which the better move prevents."),
            Reason::AllowsIdeas(line, ideas) => {
                format!("allows {}", with_ideas(line, ideas, spelling))
            }
            Reason::MissesIdeas(line, ideas) => {
                format!("misses {}", with_ideas(line, ideas, spelling))
            }
            Reason::Slip(slip) => format!("{}.", slip.predicate(spelling)),
            Reason::Positional(contrast) => return self.contrast(contrast, subject, spelling),
        };
        format!("{subject} {predicate}")
    }

    fn contrast(&self, contrast: &Contrast, subject: &str, spelling: &dyn Spelling) -> String {
        let is_allowed = contrast.is_allowed();
        let rival = if is_allowed { "in the better line" } else { "after the move played" };
        let from = |ply| contrast.describe(ply, rival, spelling);
        match subject {
            ALSO if is_allowed => format!("Also, {}.", from(0)),
            _ if is_allowed => format!("{}.", capitalised(&from(1))),
            _ => format!("{subject} misses {}: {}.", self.best(spelling), from(0)),
        }
    }

    /// A sentence without its subject.
    fn allows(&self, tactic: &Tactic, net: Option<Trade>, spelling: &dyn Spelling) -> String {
        let first = tactic.san(spelling, 0);
        let plain = net.filter(|net| !tactic.has_pattern() && !net.has_new_queen());
        let takes_back =
            self.mv.is_capture() && tactic.line.mv(0).map(Move::to) == Some(self.mv.to());
        let free = tactic.line.free_piece().filter(|_| !takes_back);
        // A hanging pawn is not the point of a line that wins more.
        let free = free
            .filter(|piece| piece.kind != Kind::Pawn || plain.is_none_or(|net| net.points() < 2));
        match (free, tactic.only_capture(), plain) {
            (Some(piece), ..) if tactic.hanging().is_some() && self.was_guard_of(piece) => {
                format!("takes the guard off {piece}, and leaves it hanging: {first} takes it.")
            }
            (Some(piece), ..) if tactic.hanging().is_some() => {
                format!("leaves {piece} hanging: {first} takes it.")
            }
            (Some(piece), None, _) if tactic.is_mate() && piece.kind != Kind::Pawn => {
                format!("leaves {piece} hanging, and allows {}", tactic.describe(spelling))
            }
            (Some(piece), None, Some(net)) if self.was_guard_of(piece) => {
                format!(
                    "takes the guard off {piece}, and loses {net}: {}.",
                    tactic.line.written(spelling)
                )
            }
            (_, Some(_), Some(net)) if takes_back => format!("loses {net}: {first} takes back."),
            (_, Some(piece), Some(_)) => format!("loses {piece}: {first} takes it."),
            (_, None, Some(net)) => format!("loses {net}: {}.", tactic.line.written(spelling)),
            (.., None) => format!("allows {}", tactic.describe_as(spelling, net)),
        }
    }

    /// Whether the piece that moves was defending `piece`.
    fn was_guard_of(&self, piece: Placed) -> bool {
        let position = self.position();
        piece.square != self.mv.to()
            && !self.mv.is_castling()
            && position.attackers(piece.square, position.occupied()).contains(self.mv.from())
    }

    /// The material at the ends of the move's line and the better line, without a subject.
    fn material(&self, count: &Count, spelling: &dyn Spelling) -> String {
        let Count { played, better, lost, got, won } = count;
        let patterns = |line: Variation| Tactic::along(line).patterns(spelling);
        let misses = format!(
            "misses {}, which comes out ahead by {won}: {}.{}",
            self.best(spelling),
            better.written(spelling),
            patterns(better.clone())
        );
        let loses =
            format!("loses {lost}: {}.{}", played.written(spelling), patterns(played.rest()));
        match (won.points() > 0, lost.points()) {
            (false, _) => loses,
            (true, 1..) => format!("{loses} The move also {misses}"),
            (true, 0) => misses,
            (true, _) => {
                format!("{misses} The move played gets only {got}.")
            }
        }
    }
}

/// The moves, and what the last of them does.
fn with_ideas(line: &Variation, ideas: &[Idea], spelling: &dyn Spelling) -> String {
    let moves = match line.plies() {
        [(position, mv)] => spelling.san(position, *mv),
        _ => line.written(spelling),
    };
    format!("{moves}, which {}.", Idea::list(ideas))
}

impl Threat {
    /// The moves and what they threaten, to follow "allows" or "misses".
    fn describe(&self, spelling: &dyn Spelling) -> String {
        let moves = self.line.written(spelling);
        match &self.aim {
            Aim::Trap(piece) => format!("{moves}, which leaves {piece} trapped."),
            Aim::Tactic(mate) if mate.is_mate() => {
                format!("{moves}, which threatens {} with {}.", mate.payoff, mate.san(spelling, 0))
            }
            Aim::Tactic(tactic) if let [(_, Motif::Promotion(_)), ..] = tactic.motifs[..] => {
                format!("{moves}, which threatens to promote.")
            }
            Aim::Tactic(tactic) => format!("{moves}, which threatens {}.", tactic.gist(spelling)),
        }
    }
}
