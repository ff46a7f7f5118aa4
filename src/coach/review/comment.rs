//! An error in plain words.

use super::draw::Draw;
use super::reason::{Aim, Count, Reason, Threat};
use super::{Choice, Error, Eval};
use crate::chess::{Color, Kind, Move};
use crate::coach::positional::pieces;
use crate::coach::tactics::{Motif, Placed, Spelling, Tactic, Trade, Variation};
use crate::engine::Pawns;

/// The plies that are shown of a line without a tactic.
const QUIET_PLIES: usize = 3;
/// The plies that are shown of the better line, unless a reason needs more.
const BETTER_PLIES: usize = 8;
/// A score of up to this many centipawns is the engine's score for a draw.
const DRAWN: i32 = 4;
/// From this many centipawns, a score is a tablebase's win.
const TABLEBASE_WIN: i32 = 19_000;
/// The subject of the sentence on a second reason.
const ALSO: &str = "It also";
/// The words for a lead, each with the centipawns from which it applies.
const LEADS: [(i32, &str); 3] =
    [(Eval::WON, "winning"), (Eval::CLEAR_LEAD, "clearly better"), (50, "slightly better")];

impl Error {
    /// Why the move is bad, what was better, and what it costs.
    pub fn explain(&self, spelling: &dyn Spelling) -> String {
        let (choice, reasons) = (&self.choice, &self.reasons.list);
        let subjects = ["This", ALSO].into_iter().zip(reasons);
        let mut sentences = Vec::from_iter(
            subjects.map(|(subject, reason)| choice.word(reason, subject, spelling)),
        );
        if let [Reason::Positional(first), Reason::Positional(second)] = &reasons[..]
            && first.line.end() == second.line.end()
        {
            sentences[1] = format!("Also, {}.", second.clause());
        }
        if reasons.is_empty() {
            let line = run(&self.refutation(), spelling);
            sentences.push("No simple reason shows on the board.".into());
            sentences.extend((!line.is_empty()).then(|| format!("The best reply is {line}.")));
        } else if !self.reasons.suffice {
            sentences.push("No simple reason shows for the rest of the loss.".into());
        }
        if !reasons.iter().any(Reason::names_the_better_move) {
            sentences.push(choice.better(reasons.first(), spelling));
        }
        if !reasons.is_empty() && reasons.iter().all(Reason::names_the_better_move) {
            sentences.extend(choice.forcing_reply(spelling));
        }
        sentences.push(choice.cost());
        sentences.extend(self.chance.map(|chance| chance.describe(&choice.best(spelling))));
        sentences.join(" ")
    }

    /// The moves that the player should have chosen.
    pub fn better_line(&self) -> Variation {
        let needed = self.reasons.list.iter().map(|reason| match reason {
            Reason::Misses(Tactic { line, .. }) | Reason::MissesDraw(Draw { line, .. }) => {
                line.len()
            }
            Reason::Material(count) => count.better.len(),
            _ => 0,
        });
        self.choice.before.line.cut(needed.fold(BETTER_PLIES, usize::max))
    }

    /// The moves that answer the error. There are none if it ends the game.
    pub fn refutation(&self) -> Variation {
        let needed = self.reasons.list.iter().filter_map(|reason| match reason {
            Reason::Allows(tactic, _) => Some(tactic.line.len() + 1),
            Reason::Material(count) => Some(count.played.len()),
            Reason::AllowsDraw(Draw { line, .. }) | Reason::Checks(line) | Reason::Ending(line) => {
                Some(line.len())
            }
            Reason::Positional(contrast) if contrast.is_allowed() => Some(contrast.line.len()),
            _ => None,
        });
        let plies = needed.max().filter(|&plies| plies > 1);
        self.choice.after.line.cut(plies.map_or(QUIET_PLIES, |plies| plies - 1))
    }
}

impl Reason {
    /// Whether it lies in the better line, and not in the move's own.
    pub fn names_the_better_move(&self) -> bool {
        match self {
            Self::Misses(_)
            | Self::MissesEnding(_)
            | Self::MissesCastling
            | Self::MissesRecapture(_)
            | Self::MissesDraw(_)
            | Self::MissesThreat(_) => true,
            Self::Material(count) => count.won.points() > 0,
            Self::Positional(contrast) => !contrast.is_allowed(),
            _ => false,
        }
    }
}

impl Choice {
    /// What follows the move. It does not give the better move away. `subject` stands for the move.
    pub fn sequel(&self, subject: &str, spelling: &dyn Spelling) -> String {
        let draw = || Draw::of(&self.game, &self.played()).map(Reason::AllowsDraw);
        match self.allowed().map(|candidate| candidate.0).or_else(draw) {
            Some(reason) => self.word(&reason, subject, spelling),
            None => {
                let (line, eval) = (self.after.line.cut(QUIET_PLIES), self.after.eval);
                format!("After {}, {} ({}).", run(&line, spelling), standing(eval), signed(eval))
            }
        }
    }

    /// A reason as sentences. `subject` stands for the move.
    fn word(&self, reason: &Reason, subject: &str, spelling: &dyn Spelling) -> String {
        let (best, mover) = (self.best(spelling), self.mover());
        let replies = |line: &Variation| spelling.run(&line.plies()[1..]).join(" ");
        let predicate = match reason {
            Reason::Allows(tactic, trade) => self.allows(tactic, *trade, spelling),
            Reason::Misses(tactic) => format!("misses {}", tactic.describe(spelling)),
            Reason::MissesRecapture(piece) => {
                format!("misses the recapture: {best} takes {piece}.")
            }
            Reason::AllowsDraw(Draw { kind, line }) if line.len() == 1 => {
                format!("ends the game in a draw by {kind}.")
            }
            Reason::AllowsDraw(Draw { kind, line }) => {
                format!("allows a draw by {kind}: {}.", replies(line))
            }
            Reason::MissesDraw(Draw { kind, line }) => {
                format!("misses a draw by {kind}: {}.", run(line, spelling))
            }
            Reason::AllowsThreat(threat) => format!("allows {}", threat.describe(spelling)),
            Reason::MissesThreat(threat) => format!("misses {}", threat.describe(spelling)),
            Reason::LongMate(side, moves) if *side == mover => {
                format!("gives up a forced mate in {moves}.")
            }
            Reason::LongMate(_, moves) => {
                format!(
                    "allows a forced mate in {moves}, which begins {}.",
                    run(&self.after.line.cut(QUIET_PLIES), spelling)
                )
            }
            Reason::Material(count) => self.material(count, spelling),
            Reason::Checks(line) => format!("exposes the king to checks: {}.", replies(line)),
            Reason::TakenWithCheck(piece) => {
                let reply = run(&self.after.line.cut(1), spelling);
                format!(
                    "lets {reply} come with check. {} falls either way.",
                    capitalised(&piece.to_string())
                )
            }
            Reason::LostTime(piece) => {
                let reply = run(&self.after.line.cut(1), spelling);
                format!("loses time: {reply} attacks {piece}, which moves away.")
            }
            Reason::Ending(line) => format!("leads to {}: {}.", trade_in(line), replies(line)),
            Reason::MissesEnding(line) => {
                format!("misses {}: {}.", trade_in(line), run(line, spelling))
            }
            Reason::MissesCastling => format!("misses the moment to castle, {best}."),
            Reason::Positional(contrast) if subject == ALSO => {
                return format!(
                    "Also, after {}, {}.",
                    run(&contrast.line, spelling),
                    contrast.clause()
                );
            }
            Reason::Positional(contrast) if contrast.is_allowed() => {
                return format!("After {}, {}.", replies(&contrast.line), contrast.clause());
            }
            Reason::Positional(contrast) => {
                format!(
                    "misses {best}: after {}, {}.",
                    run(&contrast.line, spelling),
                    contrast.clause()
                )
            }
        };
        format!("{subject} {predicate}")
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
                format!("takes the guard off {piece}, and loses {net}: {}.", tactic.moves(spelling))
            }
            (_, Some(_), Some(net)) if takes_back => format!("loses {net}: {first} takes back."),
            (_, Some(piece), Some(_)) => format!("loses {piece}: {first} takes it."),
            (_, None, Some(net)) => format!("loses {net}: {}.", tactic.moves(spelling)),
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
        let moves = |line| run(line, spelling);
        let misses = format!(
            "misses {}, which comes out ahead by {won}: {}.",
            self.best(spelling),
            moves(better)
        );
        let loses = format!("loses {lost}: {}.", moves(played));
        match (won.points() > 0, lost.points()) {
            (false, _) => loses,
            (true, 1..) => format!("{loses} It also {misses}"),
            (true, 0) => misses,
            (true, _) => {
                format!("{misses} The move played gets only {got}.")
            }
        }
    }

    /// The reply to a move that misses something, if it is a capture or a check.
    fn forcing_reply(&self, spelling: &dyn Spelling) -> Option<String> {
        let line = self.after.line.cut(1);
        let is_forcing = line.mv(0)?.is_capture() || line.end().in_check();
        is_forcing.then(|| format!("The move played is met by {}.", run(&line, spelling)))
    }

    fn best(&self, spelling: &dyn Spelling) -> String {
        let (position, mv) = &self.before.line.plies()[0];
        spelling.san(position, *mv)
    }

    /// The better move, for an error whose `reason` lies in its own line.
    fn better(&self, reason: Option<&Reason>, spelling: &dyn Spelling) -> String {
        let (best, line) = (self.best(spelling), &self.before.line);
        let loses = match reason {
            Some(Reason::Allows(_, Some(_))) => line.balance() < 0,
            Some(Reason::Material(count)) => count.won.points() < 0,
            _ => false,
        };
        match self.before.eval.mate_by(!self.mover()) {
            Some(_) => format!("{best} holds out longer, though it too ends in mate."),
            _ if loses => format!("Better was {best}, which loses less."),
            _ => format!("Better was {best}."),
        }
    }

    /// What the move costs, in the mover's expected percentage and as a score.
    fn cost(&self) -> String {
        let (mover, evals) = (self.mover(), [self.before.eval, self.after.eval]);
        let ([from, to], [before, after]) =
            (evals.map(|eval| eval.expected(mover).round()), evals.map(signed));
        if from - to < 3.0 {
            return format!("{} either way ({after}).", capitalised(&standing(self.after.eval)));
        }
        format!("{mover}'s chances fall from {from}% to {to}% ({before} to {after}).")
    }
}

impl Threat {
    /// The moves and what they threaten, to follow "allows" or "misses".
    fn describe(&self, spelling: &dyn Spelling) -> String {
        let moves = run(&self.line, spelling);
        match &self.aim {
            Aim::Trap(piece) => format!("{moves}, which leaves {piece} trapped."),
            Aim::Tactic(mate) if mate.is_mate() => {
                format!("{moves}, which threatens {} with {}.", mate.payoff, mate.san(spelling, 0))
            }
            Aim::Tactic(tactic) if let [(_, Motif::Promotion(_)), ..] = tactic.motifs[..] => {
                format!("{moves}, which threatens to promote.")
            }
            Aim::Tactic(tactic) if let Some(piece) = tactic.only_capture() => {
                format!("{moves}, which gains time by threatening to take {piece}.")
            }
            Aim::Tactic(tactic) => {
                format!("{moves}, which threatens {}", tactic.describe(spelling))
            }
        }
    }
}

/// What `line` trades down to.
fn trade_in(line: &Variation) -> &'static str {
    let has_pieces = Color::ALL.iter().any(|&side| pieces(line.end(), side) > 0);
    if has_pieces { "a trade of queens" } else { "a trade into a pawn ending" }
}

fn run(line: &Variation, spelling: &dyn Spelling) -> String {
    spelling.run(line.plies()).join(" ")
}

/// `text` with a capital letter.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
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
        Eval::Centipawns(TABLEBASE_WIN..) => "a win for White".into(),
        Eval::Centipawns(lead) if lead <= -TABLEBASE_WIN => "a win for Black".into(),
        Eval::Centipawns(lead) => format!("{:+.1}", Pawns(lead)),
        Eval::Mate(_, 0) => "mate".into(),
        Eval::Mate(_, moves) => format!("mate in {moves}"),
    }
}
