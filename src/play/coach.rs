//! Advice during a game: `hint`, `why` and `threats`.

use std::io;

use super::casual::CasualGame;
use super::notation::Notation;
use super::words::in_words;
use crate::chess::{Game, Move, Position};
use crate::coach::review::{Analysis, Analyst, Choice, Grade, Purpose, signed, standing};
use crate::coach::tactics::{Motif, Payoff, Placed, Spelling, Tactic};

/// The nodes for each search that a piece of advice needs.
const NODES: u64 = 150_000;
/// The plies that are shown of the line that Rokade expects.
const EXPECTED_PLIES: usize = 4;

/// The engine at full strength, on the player's side. It shares nothing with the opponent.
pub struct Coach {
    /// Its engine.
    pub analyst: Analyst,
    notation: Notation,
    /// The position that a hint was last given for, and the steps that are left. The last one stays.
    hints: Option<(Position, Vec<String>)>,
}

impl Coach {
    /// Starts the engine.
    pub fn new(notation: Notation) -> io::Result<Self> {
        Ok(Self { analyst: Analyst::new()?, notation, hints: None })
    }

    /// The player's lead in centipawns.
    pub fn lead(&mut self, game: &CasualGame) -> i32 {
        self.analyst.analyse(game.history(), NODES).eval.centipawns(game.player)
    }

    /// The next step towards `solution`, or towards the best move: the idea, the piece, the move.
    pub fn hint(&mut self, game: &CasualGame, solution: Option<Move>) -> String {
        let position = *game.position();
        let known = self.hints.take().filter(|hints| hints.0 == position);
        let mut steps = known.map_or_else(|| self.steps(game, solution), |hints| hints.1);
        let step = if steps.len() > 1 { steps.remove(0) } else { steps.concat() };
        self.hints = Some((position, steps));
        step
    }

    fn steps(&mut self, game: &CasualGame, solution: Option<Move>) -> Vec<String> {
        let analysis = match solution {
            Some(mv) => self.reply_to(game.history(), mv).with_move(game.position(), mv),
            None => self.analyst.analyse_fully(game.history(), NODES),
        };
        let purposes = self.analyst.purposes(game.history(), game.last_move(), &analysis, NODES);
        let (position, mv) = analysis.line.plies()[0];
        let piece = Placed::at(&position, mv.from());
        let (san, reason) = (self.notation.san(&position, mv), self.reason(&purposes, &analysis));
        vec![
            format!("{} Type \"hint\" again for the piece.", self.idea(purposes.first())),
            format!(
                "Move your {} on {}. Type \"hint\" again for the move.",
                piece.kind, piece.square
            ),
            format!("Try {san} ({}). {reason}", in_words(&position, mv)),
        ]
    }

    /// What Rokade's last move does. At a limited level that may be an error.
    pub fn why(&mut self, game: &CasualGame) -> String {
        let Some(ply) = game.plies().iter().rposition(|ply| ply.0.side_to_move() != game.player)
        else {
            return "Rokade has not moved yet.".into();
        };
        let (earlier, (position, mv)) = (game.after(ply), game.plies()[ply]);
        let (choice, name) = (self.weigh(&earlier, mv), self.notation.numbered(&position, mv));
        let analysis = choice.after.with_move(&position, mv);
        if let Some(error) = choice.judge().filter(|error| error.grade >= Grade::Mistake) {
            let grade = error.grade.to_string().to_lowercase();
            return format!("{name} was a {grade}. {}", error.explain(&self.notation));
        }
        let purposes =
            self.analyst.purposes(earlier.history(), earlier.last_move(), &analysis, NODES);
        format!("Rokade played {name}. {}", self.reason(&purposes, &analysis))
    }

    /// What Rokade would win if it could move again.
    pub fn threats(&mut self, game: &CasualGame) -> String {
        let position = game.position();
        if let Some(checker) = position.checkers().first() {
            return format!(
                "You are in check from {}: meet that first.",
                Placed::at(position, checker)
            );
        }
        let eval = self.analyst.analyse(game.history(), NODES).eval;
        match self.analyst.threat(game.history(), eval, NODES) {
            Some(threat) => format!("Rokade threatens {}", threat.describe(&self.notation)),
            None => "Rokade sees no threat of its own to mate or to win material.".into(),
        }
    }

    /// The move `mv` in `game`, with the analyses that judge it.
    pub fn weigh(&mut self, game: &CasualGame, mv: Move) -> Choice {
        let after = self.reply_to(game.history(), mv);
        let before = self.analyst.analyse_fully(game.history(), NODES);
        Choice { mv, previous: game.last_move(), before, after }
    }

    fn reply_to(&mut self, game: &Game, mv: Move) -> Analysis {
        let mut after = game.clone();
        after.play(mv);
        Analysis::of_ending(&after).unwrap_or_else(|| self.analyst.analyse_fully(&after, NODES))
    }

    /// What to look for. It names neither the piece nor its move.
    fn idea(&self, purpose: Option<&Purpose>) -> String {
        match purpose {
            Some(Purpose::Wins(tactic)) => tactical_idea(tactic),
            Some(Purpose::Recaptures(_)) => "You can take back.".into(),
            Some(Purpose::Captures(_)) => "Look at your captures.".into(),
            Some(Purpose::Evades) => "Find the safest way out of check.".into(),
            Some(Purpose::Parries(threat)) => {
                format!("Meet the threat of {}.", threat.san(&self.notation, 0))
            }
            Some(Purpose::Threatens(_)) => "Look for a move that makes a threat.".into(),
            Some(Purpose::Castles) => "Think of your king's safety.".into(),
            Some(Purpose::Develops(_)) => "Bring a new piece into play.".into(),
            None => "Nothing can be won at once, so look for a quiet move.".into(),
        }
    }

    /// Sentences on what a move does, or else on what is expected to follow it.
    fn reason(&self, purposes: &[Purpose], analysis: &Analysis) -> String {
        let sentence = |purpose: &Purpose| match purpose {
            Purpose::Wins(tactic) => format!("The idea is {}", tactic.describe(&self.notation)),
            Purpose::Recaptures(piece) => format!("It takes back on {}.", piece.square),
            Purpose::Captures(piece) => format!("It takes {piece}."),
            Purpose::Evades => "It gets out of check.".into(),
            Purpose::Parries(threat) => {
                format!("It meets the threat of {}", threat.describe(&self.notation))
            }
            Purpose::Threatens(threat) => {
                format!("It threatens {}", threat.describe(&self.notation))
            }
            Purpose::Castles => "Castling moves the king aside and brings the rook out.".into(),
            Purpose::Develops(kind) => format!("It develops the {kind}."),
        };
        let mut sentences = Vec::from_iter(purposes.iter().map(sentence));
        if !matches!(purposes, [Purpose::Wins(_)]) {
            let line = self.notation.run(analysis.line.cut(EXPECTED_PLIES).plies()).join(" ");
            let (standing, score) = (standing(analysis.eval), signed(analysis.eval));
            sentences.push(format!("After {line}, {standing} ({score})."));
        }
        sentences.join(" ")
    }
}

fn tactical_idea(tactic: &Tactic) -> String {
    let words = match (tactic.payoff, tactic.motifs.first().map(|motif| motif.1)) {
        (mate @ Payoff::Mate { .. }, _) => return format!("You have {mate}."),
        (_, None) => "You can win material.",
        (_, Some(Motif::Hanging(_))) => "Something of your opponent's can be had for nothing.",
        (_, Some(Motif::Fork(..))) => "Look for a fork.",
        (_, Some(Motif::Pin(..) | Motif::UsesPin(..))) => "Look for a pin.",
        (_, Some(Motif::Skewer(..))) => "Look for a skewer.",
        (_, Some(Motif::DiscoveredAttack(..))) => "Look for a discovered attack.",
        (_, Some(Motif::Deflection(..))) => "Lure a piece out of the way.",
        (_, Some(Motif::Trap(_))) => "You can trap a piece.",
        (_, Some(Motif::Promotion(_))) => "You can promote a pawn.",
    };
    words.into()
}
