//! Claims in plain words.

use super::{Cause, Purposes, Reasons};
use crate::coach::eval::Eval;
use crate::coach::facts::material::Gain;
use crate::coach::facts::{SHOWN_PLIES, Subject, Trial, capture};
use crate::coach::tactics::{PIECE, Spelling};
use crate::coach::verify::Claim;

impl Claim {
    /// The side's moves up to the one that the fact is about.
    fn moves(&self, spelling: &dyn Spelling) -> String {
        let line = self.branch.line.cut(self.ply + 1).from(self.branch.first);
        if line.len() == 1 { line.san(0, spelling) } else { line.written(spelling) }
    }

    /// The moves and what they do, to follow a verb such as "allows": `Nc7+, a fork of king and rook`.
    pub fn gist(&self, spelling: &dyn Spelling) -> String {
        let (moves, words) = (|| self.moves(spelling), self.fact.words(spelling));
        match self.fact.trial {
            Trial::Outcome => words,
            _ if self.also.is_some() => {
                format!("{}, which {words}{}", moves(), self.more(spelling))
            }
            _ => format!("{}, {}", moves(), self.fact.apposition(spelling)),
        }
    }

    /// The gist, and what it wins. The last full stop is left out.
    pub fn describe(&self, spelling: &dyn Spelling) -> String {
        self.gist(spelling) + &self.payoff()
    }

    fn more(&self, spelling: &dyn Spelling) -> String {
        let Some(words) = self.also.as_ref().map(|fact| fact.words(spelling)) else {
            return String::new();
        };
        match words
            .strip_prefix("works")
            .filter(|_| self.fact.tells_gain || self.fact.subject == Subject::TrappedPieces)
        {
            Some(because) => because.into(),
            None => format!(" and {words}"),
        }
    }

    /// What the claim wins and by which further patterns, unless its fact says it all.
    fn payoff(&self) -> String {
        let later = self.later.join(" and ");
        let says_more = matches!(self.fact.subject, Subject::PassedPawns | Subject::Endings)
            || self.also.as_ref().is_some_and(|fact| fact.tells_gain);
        // A pattern that decides the game is not about the pawn that falls first.
        let is_understated = self.fact.name.is_some()
            && self.points() == 1
            && self.branch.eval.lead(self.branch.side()) >= Eval::WON;
        let is_told = self.fact.tells_gain || says_more || is_understated;
        let gain = self.gain.filter(|gain| !is_told && !gain.trade.has_new_queen());
        match gain.map(|gain| gain.words(&self.branch)) {
            None if later.is_empty() => String::new(),
            None if self.fact.is_capture() => format!(", with {later} to follow"),
            None => format!(", using {later}"),
            Some(gain) if later.is_empty() => format!(", winning {gain}"),
            Some(gain) => format!(". With {later}, it wins {gain}"),
        }
    }

    /// How a plain capture comes about, as a predicate of the move that allows it.
    fn lost_man(&self, cause: Option<Cause>, spelling: &dyn Spelling) -> Option<String> {
        let (own, reply, gain) = (self.branch.step(0)?, self.branch.step(self.ply)?, self.gain?);
        let (piece, san) =
            (capture::victim(&reply).filter(|_| self.fact.is_capture())?, self.moves(spelling));
        let wins = match reply.exchange() {
            // After a move in between, the piece may not have stood there, or not have hung.
            _ if self.ply > 1 => cause
                .filter(|_| own.after.piece_at(piece.square) == reply.before.piece_at(piece.square))
                .map(|_| san)?,
            _ if !reply.is_taken() => format!("{san} takes it{}", self.more(spelling)),
            trade if trade.points() == piece.worth() => format!("{san} wins it"),
            trade => format!("{san} wins {trade}"),
        };
        let words = match cause {
            Some(Cause::Ignores) => format!("ignores the threat to {piece}: {wins}"),
            Some(Cause::Unguards) => format!("takes the guard off {piece}: {wins}"),
            Some(Cause::Unshields) => format!("opens the line to {piece}: {wins}"),
            None if own.mv.is_capture() && own.to == reply.to => {
                // What follows the exchange is left out, unless it wins some of the loss back.
                let gain = Gain::of_exchange(&reply)
                    .filter(|first| (PIECE..=gain.trade.points()).contains(&first.trade.points()))
                    .unwrap_or(gain);
                let line = self.branch.line.cut(gain.end.min(SHOWN_PLIES + 1)).from(1);
                let why = self.also.as_ref().filter(|_| line.len() == 1);
                let why =
                    why.map(|fact| format!(", {}", fact.apposition(spelling))).unwrap_or_default();
                format!("loses {}: {}{why}", gain.words(&self.branch), line.written(spelling))
            }
            None if capture::is_hanging(&reply) => format!("leaves {piece} hanging: {wins}"),
            None if self.fact.subject == Subject::Exchanges => {
                format!("leaves {piece} short of guards: {wins}")
            }
            None => format!("exposes {piece}: {wins}"),
        };
        Some(words + &self.payoff())
    }
}

impl Reasons {
    /// What the move allows or harms, as a predicate without its last full stop.
    pub fn harm(&self, spelling: &dyn Spelling) -> Option<String> {
        let claim = self.against.as_ref()?;
        if claim.fact.is_fault {
            let reply = self.reply.as_ref().filter(|reply| {
                // Both sides of one trade would say the same.
                !claim.fact.cites_moves()
                    && [claim, reply].iter().any(|one| one.fact.subject != Subject::Endings)
            });
            let reply = reply.map(|reply| format!(", and allows {}", reply.gist(spelling)));
            return Some(claim.fact.words(spelling) + &reply.unwrap_or_default());
        }
        let verb = match (self.cause, claim.mv()) {
            (Some(Cause::Ignores), _) => "ignores the threat of".into(),
            (Some(Cause::Unguards), Some(mv))
                if claim.ply == 1 && claim.fact.trial != Trial::Outcome =>
            {
                format!("takes the guard off {}, allowing", mv.to())
            }
            _ => "allows".into(),
        };
        let pattern = || format!("{verb} {}", claim.describe(spelling));
        Some(claim.lost_man(self.cause, spelling).unwrap_or_else(pattern))
    }
}

impl Purposes {
    /// A sentence on the move, which is its "it".
    pub fn describe(&self, spelling: &dyn Spelling) -> Option<String> {
        let first = self.0.first()?;
        if first.fact.trial == Trial::Outcome || first.ply > 0 {
            return Some(format!("The idea is {}.", first.describe(spelling)));
        }
        let words = Vec::from_iter(self.0.iter().map(|claim| claim.fact.words(spelling)));

        Some(format!("It {}{}{}.", words.join(", and "), first.more(spelling), first.payoff()))
    }
}
