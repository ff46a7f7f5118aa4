//! An error in plain words.

use super::Eval;
use super::verdict::{Cause, Choice, Error};
use crate::chess::{Color, Game, Kind, Move, Outcome, Position};
use crate::coach::tactics::{Placed, Spelling, Tactic, Trade, Variation, threatened};
use crate::engine::Pawns;

/// The plies that are shown of a line without a tactic.
const QUIET_PLIES: usize = 3;
/// The plies that are shown of the better line, unless its tactic needs more.
const BETTER_PLIES: usize = 6;
/// A score of up to this many centipawns is the engine's score for a draw.
const DRAWN: i32 = 4;
/// A line of this many plies is long enough to show a series of checks.
const PERPETUAL_PLIES: usize = 5;
/// The words for a lead, each with the centipawns from which it applies.
const LEADS: [(i32, &str); 3] =
    [(350, "winning"), (150, "clearly better"), (50, "slightly better")];

impl Error {
    /// Why the move is bad, how it is refuted, and what was better.
    pub fn explain(&self, spelling: &dyn Spelling) -> String {
        let choice = &self.choice;
        let sentences = match &self.cause {
            Cause::Allows(tactic) => {
                [format!("This {}", choice.allows(tactic, spelling)), choice.better(spelling)]
            }
            Cause::Misses(tactic) => [
                format!("This misses {}", tactic.describe(spelling)),
                choice.sequel("It also", spelling),
            ],
            Cause::MissesRecapture(piece) => [
                format!("This misses the recapture: {} takes {piece}.", choice.best(spelling)),
                choice.sequel("It also", spelling),
            ],
            Cause::Positional => [
                choice.drawback(spelling).unwrap_or_default(),
                format!("{} {}", choice.sequel("This", spelling), choice.keeps(spelling)),
            ],
        };
        sentences.join(" ").trim().into()
    }

    /// The moves that the player should have chosen.
    pub fn better_line(&self) -> Variation {
        let before = &self.choice.before;
        before.line.cut(before.tactic().map_or(0, |tactic| tactic.line.len()).max(BETTER_PLIES))
    }

    /// The moves that answer the error. There are none if it ends the game.
    pub fn refutation(&self) -> Variation {
        let after = &self.choice.after;
        self.choice.allowed().map_or_else(|| after.line.cut(QUIET_PLIES), |tactic| tactic.line)
    }
}

impl Choice {
    /// What follows the move. It does not give the better move away. `subject` stands for the move.
    pub fn sequel(&self, subject: &str, spelling: &dyn Spelling) -> String {
        if let Some(tactic) = self.allowed() {
            return format!("{subject} {}", self.allows(&tactic, spelling));
        }
        let line = self.after.line.cut(QUIET_PLIES);
        let moves = spelling.run(line.plies()).join(" ");
        match Game::new(*line.end()).outcome() {
            Some(Outcome::Stalemate) if line.len() == 0 => "It is stalemate, a draw.".into(),
            _ if line.len() == 0 => "It ends the game in a draw.".into(),
            Some(draw @ (Outcome::Stalemate | Outcome::InsufficientMaterial)) => {
                format!("After {moves} it is a {draw}.")
            }
            _ if self.is_perpetual() => {
                format!("After {moves} the checks go on, and {}.", self.standing_after())
            }
            _ => format!("After {moves}, {}.", self.standing_after()),
        }
    }

    /// Whether the opponent holds a draw by giving check with every move of the line.
    fn is_perpetual(&self) -> bool {
        let line = &self.after.line;
        self.after.eval.centipawns(self.mover()).abs() <= DRAWN
            && line.len() >= PERPETUAL_PLIES
            && (1..=line.len()).step_by(2).all(|plies| line.position(plies).in_check())
    }

    /// What the board itself shows to be wrong with a move that loses no material.
    fn drawback(&self, spelling: &dyn Spelling) -> Option<String> {
        let (line, mover) = (&self.after.line, self.mover());
        let can_castle =
            |position: &Position| (position.castling_rooks() & position.by_color(mover)).any();
        let keeps_castling = can_castle(self.before.line.position(1));
        if keeps_castling && !can_castle(line.position(0)) && !self.mv.is_castling() {
            return Some("This gives up the right to castle.".into());
        }
        let reply = line.mv(0).filter(|reply| !reply.is_capture() && !reply.is_castling())?;
        let flees = |piece: &Placed| line.mv(1).is_some_and(|mv| mv.from() == piece.square);
        let piece = threatened(line.position(1), reply.to()).into_iter().find(flees)?;
        let reply = spelling.san(line.position(0), reply);
        Some(format!("This lets {reply} chase {piece}."))
    }

    /// A sentence without its subject.
    fn allows(&self, tactic: &Tactic, spelling: &dyn Spelling) -> String {
        let net = Some(self.net_loss(tactic)).filter(|net| net.points() > 0);
        let first = tactic.san(spelling, 0);
        let plain =
            net.filter(|net| !tactic.is_mate() && !tactic.has_pattern() && !net.has_new_queen());
        let takes_back =
            self.mv.is_capture() && tactic.line.mv(0).map(Move::to) == Some(self.mv.to());
        let free = tactic.line.free_piece().filter(|_| !takes_back);
        let words = match (free, tactic.only_capture(), plain) {
            (Some(piece), ..) if tactic.hanging().is_some() => {
                format!("leaves {piece} hanging: {first} takes it.")
            }
            (Some(piece), None, _) if tactic.is_mate() && piece.kind != Kind::Pawn => {
                format!("leaves {piece} hanging, and allows {}", tactic.describe(spelling))
            }
            (_, Some(_), Some(net)) if takes_back => format!("loses {net}: {first} takes back."),
            (_, Some(piece), Some(_)) => format!("loses {piece}: {first} takes it."),
            (_, None, Some(net)) => format!("loses {net}: {}.", tactic.moves(spelling)),
            (.., None) => format!("allows {}", tactic.describe_as(spelling, net)),
        };
        if tactic.is_mate() || self.is_explained_by(net.map_or(0, Trade::points)) {
            return words;
        }
        format!("{words} Then {}.", self.standing_after())
    }

    /// A pawn or two do not explain a score that has fallen much further.
    fn is_explained_by(&self, points: i32) -> bool {
        points > 2 || self.drop() < 150 * (points + 1)
    }

    fn best(&self, spelling: &dyn Spelling) -> String {
        let (position, mv) = &self.before.line.plies()[0];
        spelling.san(position, *mv)
    }

    /// The better move, for an error that allows a tactic.
    fn better(&self, spelling: &dyn Spelling) -> String {
        let best = self.best(spelling);
        match (self.before.eval.mate_by(!self.mover()), self.missed()) {
            (Some(_), _) => format!("{best} holds out longer, though it too ends in mate."),
            (_, Some(mate)) if mate.is_mate() => {
                format!("It also misses {}", mate.describe(spelling))
            }
            _ => format!("Better was {best}."),
        }
    }

    /// The better move, for an error without a tactic.
    fn keeps(&self, spelling: &dyn Spelling) -> String {
        let (best, score) = (self.best(spelling), signed(self.before.eval));
        match standing(self.before.eval) {
            same if same == standing(self.after.eval) => format!("Better was {best} ({score})."),
            other => format!("Better was {best}, when {other} ({score})."),
        }
    }

    fn standing_after(&self) -> String {
        let (before, after) = (standing(self.before.eval), standing(self.after.eval));
        let is_kept = before == after && self.after.eval.centipawns(self.mover()) > 0;
        let words = if is_kept { after.replacen(" is ", " is still ", 1) } else { after };
        format!("{words} ({})", signed(self.after.eval))
    }
}

/// Who stands better: `White is clearly better`.
pub fn standing(eval: Eval) -> String {
    let leader = if eval.centipawns(Color::White) > 0 { Color::White } else { Color::Black };
    match LEADS.iter().find(|lead| eval.centipawns(leader) >= lead.0) {
        Some((_, words)) => format!("{leader} is {words}"),
        None => "the game is level".into(),
    }
}

/// The score as books print it, from White's side: `+1.2` or `mate in 3`.
pub fn signed(eval: Eval) -> String {
    match eval {
        Eval::Centipawns(lead) if lead.abs() <= DRAWN => "0.0".into(),
        Eval::Centipawns(lead) => format!("{:+.1}", Pawns(lead)),
        Eval::Mate(_, 0) => "mate".into(),
        Eval::Mate(_, moves) => format!("mate in {moves}"),
    }
}
