//! Testing a claim by search: it must be forced, different and large enough.

use super::analyst::{Analysis, Analyst};
use super::eval::Eval;
use super::facts::material::{Gain, margin};
use super::facts::{
    Branch, CONCESSIONS, FAULTS, FORCING, Fact, MERITS, Subject, Trial, UPKEEP, sacrifice,
};
use super::tactics::board::bearing_on;
use super::tactics::{PIECE, Variation};
use crate::chess::{Bitboard, Color, Game, Kind, Move, Piece, Position};

/// A trial gets this fraction of the nodes that judged the move.
const TRIAL_SHARE: u64 = 5;
/// A defence that scores within this many centipawns of the best is as good.
const AS_GOOD: i32 = 30;
/// A useful move is worth about this many centipawns more than a pass.
const TEMPO: i32 = 30;
/// The size of what accounts for any loss.
const DECISIVE: i32 = 10_000;

/// That a fact about one move of a line explains its score.
#[derive(Clone, Debug)]
pub struct Claim {
    /// The line, and the side that the claim is about.
    pub branch: Branch,
    /// The ply of the move that the fact is about.
    pub ply: usize,
    pub fact: Fact,
    /// The material that the line wins by it.
    pub gain: Option<Gain>,
    /// What else the move does, where its fact alone is too small.
    pub also: Option<Fact>,
    /// The names of further patterns in the line.
    pub later: Vec<&'static str>,
}

impl Claim {
    pub fn new(branch: &Branch, ply: usize, fact: Fact) -> Self {
        Self { branch: branch.clone(), ply, fact, gain: None, also: None, later: Vec::new() }
    }

    /// The side's first move.
    pub fn mv(&self) -> Option<Move> {
        self.branch.line.mv(self.branch.first)
    }

    /// Whether it neither wins anything nor has a name.
    pub fn is_slight(&self) -> bool {
        self.points() == 0 && self.fact.name.is_none()
    }

    /// Whether it is an attack on a piece that comes to nothing.
    pub fn is_parried_attack(&self) -> bool {
        self.is_slight() && self.fact.subject == Subject::Tempo
    }

    /// What it wins, in pawns. The end of the game outweighs any material.
    pub fn points(&self) -> i32 {
        let material = self.gain.map_or(0, |gain| gain.trade.points());
        if self.fact.trial == Trial::Outcome { DECISIVE } else { material }
    }
}

/// Puts claims about the position of one game to the engine.
pub struct Verifier<'a> {
    pub analyst: &'a mut Analyst,
    pub game: &'a Game,
    /// The nodes for each trial.
    pub nodes: u64,
}

impl<'a> Verifier<'a> {
    /// For lines that took `nodes` to find.
    pub fn new(analyst: &'a mut Analyst, game: &'a Game, nodes: u64) -> Self {
        Self { analyst, game, nodes: nodes.div_ceil(TRIAL_SHARE) }
    }

    /// The centipawns that `claim` accounts for, if it is forced and the rival line lacks it. `loss`
    /// is the difference between the two lines.
    pub fn measure(&mut self, claim: &Claim, loss: i32) -> Option<i32> {
        if let Some(gain) = claim.gain {
            let holds = gain_differs(claim, gain, loss)
                && self.falls_anyway(claim, loss) != Some(true)
                && self.is_forced(&claim.branch, gain);
            return holds.then(|| self.put_back(&claim.branch, gain));
        }
        differs(claim).then_some(())?;
        match claim.fact.trial {
            Trial::Outcome => Some(DECISIVE),
            Trial::ForbidMove | Trial::ForbidKind => Some(self.forbid(claim)),
            Trial::Require => Some(loss - self.require(claim)?),
            Trial::Pass => self.pass(&claim.branch),
            Trial::PutBack(plies) => self.undo_capture(&claim.branch, claim.ply + plies),
        }
    }

    /// The engine's view if the side to move passed after so many `plies` of `line`.
    pub fn after_pass(&mut self, line: &Variation, plies: usize) -> Option<(Game, Analysis)> {
        let mut game = line.played_in(self.game, plies);
        game.pass().ok().filter(|()| game.outcome().is_none())?;
        let analysis = self.analyst.analyse_fully(&game, self.nodes);
        Some((game, analysis))
    }

    /// Whether the defender has no move that is as good and keeps the material, at its first two
    /// turns.
    fn is_forced(&mut self, branch: &Branch, gain: Gain) -> bool {
        let (line, side) = (&branch.line, branch.side());
        // Between two lost positions, the scores do not tell which defence is as good.
        let allowance = AS_GOOD.max(branch.eval.lead(side) / 10);
        let could_take_back = branch
            .step(gain.end - 1)
            .is_some_and(|last| last.side == side && !sacrifice::declined(&last).is_empty());
        (branch.first + 1..gain.end + usize::from(could_take_back)).step_by(2).take(2).all(|ply| {
            let game = line.played_in(self.game, ply);
            let other =
                self.analyst.analyse_among(&game, self.nodes, |mv| Some(mv) != line.mv(ply));
            let other =
                other.filter(|other| other.eval.lead(side) < branch.eval.lead(side) + allowance);
            other.filter(|other| other.eval.lead(side) < 2 * Eval::WON).is_none_or(|other| {
                let moves = self.analyst.lengthen(&game, other, self.nodes).line;
                let other = branch.along(line.continued(ply, moves.moves()));
                Gain::soon(&other).or_else(|| Gain::in_the_end(&other)).is_some()
            })
        })
    }

    /// Whether the pawn that the reply takes could as well be taken after the rival move.
    pub fn falls_anyway(&mut self, claim: &Claim, loss: i32) -> Option<bool> {
        (claim.ply == 1 && claim.points() == 1 && claim.fact.is_capture()).then_some(())?;
        let (branch, mv) = (&claim.branch, claim.mv()?);
        let rival = branch.along(branch.rival.clone()?);
        rival.step(0).filter(|step| step.leaves_on(mv))?;
        let game = rival.line.played_in(self.game, 1);
        let there = self.analyst.analyse_among(&game, self.nodes, |other| other == mv)?;
        Some(there.eval.lead(branch.side()) + AS_GOOD >= branch.eval.lead(branch.side()) - loss)
    }

    /// What a single pawn is worth here, by a search with it put back. More accounts for any loss.
    fn put_back(&mut self, branch: &Branch, gain: Gain) -> i32 {
        let side = branch.side();
        let restored = gain.is_a_pawn().then(|| with_pawn_back(branch, gain)).flatten();
        let lead = restored.and_then(|position| self.lead_in(position, side));
        lead.map_or(DECISIVE, |lead| branch.eval.lead(side) - lead)
    }

    /// What the side loses without the moves that have the fact. A line that only puts them off
    /// shows that they are the point, though a merit that can wait is worth only a tempo.
    fn forbid(&mut self, claim: &Claim) -> i32 {
        let Claim { branch, ply, fact, .. } = claim;
        let (game, side) = (branch.line.played_in(self.game, *ply), branch.side());
        let Some(other) = self.analyst.analyse_among(&game, self.nodes, |mv| !has_fact(claim, mv))
        else {
            return DECISIVE;
        };
        let line = branch.along(branch.line.continued(*ply, other.line.moves()));
        let is_put_off =
            line.line.mv(ply + 2) == branch.line.mv(*ply) || shows(&line, ply + 2, fact);
        let fall = branch.eval.lead(side) - other.eval.lead(side);
        match is_put_off {
            true if fact.is_forcing() => DECISIVE,
            true => fall.max(TEMPO),
            false => fall,
        }
    }

    /// How much better than the move the best one with the same fault is.
    fn require(&mut self, claim: &Claim) -> Option<i32> {
        let (side, played) = (claim.branch.side(), claim.mv());
        let is_other = |mv| Some(mv) != played && has_fact(claim, mv);
        let other = self.analyst.analyse_among(self.game, self.nodes, is_other);
        Some(other.map_or(0, |other| other.eval.lead(side) - claim.branch.eval.lead(side)).max(0))
    }

    /// How much worse than a useful pass the move is.
    fn pass(&mut self, branch: &Branch) -> Option<i32> {
        let passed = self.after_pass(&branch.line, 0)?.1.eval;
        Some(passed.lead(branch.side()) + TEMPO - branch.eval.lead(branch.side()))
    }

    /// What the side that captures with a pawn at `ply` would gain if the pawn had kept its square.
    /// That may leave a pawn more, so no more than a tempo is believed.
    fn undo_capture(&mut self, branch: &Branch, ply: usize) -> Option<i32> {
        let step = branch.step(ply)?;
        let pawn = Some(Piece::new(step.side, Kind::Pawn));
        let restored = step.after.with(step.to, None).ok()?.with(step.from, pawn).ok()?;
        Some((self.lead_in(restored, step.side)? - branch.eval.lead(step.side)).min(TEMPO))
    }

    /// The lead of `side` in a position that has been changed, unless that ends the game.
    fn lead_in(&mut self, position: Position, side: Color) -> Option<i32> {
        let game = Some(Game::new(position)).filter(|game| game.outcome().is_none())?;
        Some(self.analyst.analyse(&game, self.nodes).eval.lead(side))
    }
}

/// Whether the move at `ply` of `branch` has a fact like `fact`.
fn shows(branch: &Branch, ply: usize, fact: &Fact) -> bool {
    let lists = if fact.is_fault { &[FAULTS][..] } else { &[FORCING, CONCESSIONS, MERITS, UPKEEP] };
    lists.iter().any(|list| branch.facts(ply, list).iter().any(|other| fact.is_like(other)))
}

/// Whether `mv` would have the claim's fact, in the place of the claim's own move.
fn has_fact(Claim { branch, ply, fact, .. }: &Claim, mv: Move) -> bool {
    let is_safe = branch.line.position(*ply).see(mv, 0);
    branch.line.mv(*ply) == Some(mv)
        || is_safe && shows(&branch.along(branch.line.continued(*ply, [mv])), *ply, fact)
}

/// Whether the rival line lacks the fact: in its first move, or in the opponent's first two. A pattern
/// that comes later there is a different one.
pub fn differs(Claim { branch, fact, ply, .. }: &Claim) -> bool {
    let Some(rival) = branch.rival.clone() else { return true };
    let rival = Branch { rival: Some(branch.line.clone()), ..branch.along(rival) };
    let last = if branch.first == 0 || fact.name.is_some() { *ply } else { 3 };
    (branch.first..=last).step_by(2).all(|ply| !shows(&rival, ply, fact))
}

/// Whether the rival line ends with other material, and the scores bear the gain out.
fn gain_differs(claim: &Claim, gain: Gain, loss: i32) -> bool {
    let Branch { line, first, rival: Some(rival), eval, .. } = &claim.branch else { return true };
    let points = gain.trade.points();
    let victim = |line: &Variation| {
        let (position, mv) = line.plies().get(*first)?;
        Some((position.victim(*mv)?, mv.to()))
    };
    let (margin, is_shared) = match first {
        0 => (margin(line, rival), victim(rival).is_some() && rival.balance() >= points),
        _ => {
            let takes_the_same = victim(line).is_some() && victim(line) == victim(rival);
            let is_plain = claim.ply == 1 && claim.fact.tells_gain && !rival.changes_material(0);
            // A piece that simply hangs is lost, whatever becomes of the rest.
            let hangs = if is_plain && gain.end == 2 && rival.gain_at(2) == 0 && points > PIECE {
                points
            } else {
                0
            };
            (margin(rival, line).max(hangs), takes_the_same && (is_plain || gain.end <= 2))
        }
    };
    // A piece that costs less than a pawn should is won back later, or is a sound sacrifice.
    let is_borne_out = gain.end <= first + 2
        || loss >= 50 * points.min(3)
        || eval.lead(claim.branch.side()) >= Eval::WON;
    margin >= points.min(PIECE) && 3 * margin >= points && !is_shared && is_borne_out
}

/// The position after the gain, with the last pawn that was taken on a safe square of its file.
fn with_pawn_back(branch: &Branch, gain: Gain) -> Option<Position> {
    let (side, end) = (branch.side(), branch.line.position(gain.end));
    let mut plies = branch.line.plies()[..gain.end].iter();
    let (_, capture) =
        plies.rfind(|(at, mv)| at.side_to_move() == side && at.victim(*mv) == Some(Kind::Pawn))?;
    let square = capture.victim_square();
    let free =
        Bitboard::file(square.file()) & !end.occupied() & !Bitboard::rank(0) & !Bitboard::rank(7);
    let is_loose = |at| bearing_on(end, at, side).count() > bearing_on(end, at, !side).count();
    let home = free
        .into_iter()
        .filter(|at| side.relative_rank(at.rank()) >= side.relative_rank(square.rank()));
    let at = home.min_by_key(|&at| (is_loose(at), at.rank().abs_diff(square.rank())))?;
    end.with(at, Some(Piece::new(!side, Kind::Pawn))).ok()
}
