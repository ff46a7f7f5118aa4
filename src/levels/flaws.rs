//! A person's flaws: misjudging positions, and overlooking moves.
//!
//! Each flaw is a function of a seed, so the same error is made throughout a tree. If errors were
//! drawn afresh at each node, the search would see through them.

use crate::chess::{Color, Kind, Move, Position, Square};
use crate::search::{Handicap, TreeMove, from_material};

/// The highest probability of overlooking a move, however hard it is to see.
const WORST_OVERSIGHT: f64 = 0.6;
/// In a position worse than this, the network may prefer to give pieces away. So only a third of
/// any further deficit counts.
const LOST_SCORE: i32 = -1200;

/// The flaws of one search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flaws {
    /// How positions are judged.
    pub judgement: Judgement,
    /// The number of plies ahead at which a plain capture starts to be overlooked often.
    pub sight: f64,
    /// Decides which moves are overlooked.
    pub sight_seed: u64,
}

/// An evaluation that is weaker than the network's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Judgement {
    /// A blend of the network's score, a material count, and random preferences.
    Biased {
        /// The side whose judgement this is.
        player: Color,
        /// The weight of the material count, from 0 to 1.
        materialism: f64,
        /// The largest preference for a pawn structure or a placement of pieces, in centipawns.
        bias: f64,
        /// Decides which structures and placements are preferred.
        seed: u64,
    },
    /// The textbook method for mating a bare king: drive it to the edge, and bring your own king
    /// close.
    MatingDrill {
        /// The side with the pieces.
        attacker: Color,
    },
}

impl Judgement {
    /// The score that this judgement gives the side to move, where the network gives `score`.
    fn apply(self, position: &Position, score: i32) -> i32 {
        let mover = position.side_to_move();
        let material = position.material(mover) - position.material(!mover);
        let worth_to = |side, worth: i32| if side == mover { worth } else { -worth };
        match self {
            Self::Biased { player, materialism, bias, seed } => {
                let excess = (LOST_SCORE - worth_to(player, score)).max(0);
                let score = score + worth_to(player, excess * 2 / 3);
                let keys = position.keys();
                let aspects = [keys.pawns, keys.non_pawn[0], keys.non_pawn[1]];
                let liking: f64 = aspects.iter().map(|key| 2.0 * chance(seed ^ key) - 1.0).sum();
                // The network values extra material at about one and a half times its face value,
                // so the count is scaled to match.
                let naive = from_material(material * 3 / 2);
                score
                    + (f64::from(naive - score) * materialism) as i32
                    + from_material(worth_to(Color::White, (liking * bias) as i32))
            }
            Self::MatingDrill { attacker } => {
                from_material(material + worth_to(attacker, mating_progress(position, attacker)))
            }
        }
    }
}

impl Flaws {
    /// Whether a legal move at the root is overlooked. The search asks only about deeper moves.
    pub fn overlooks_at_root(&self, position: &Position, mv: Move) -> bool {
        !position.in_check() && self.misses(mv, difficulty(mv, &position.play(mv)))
    }

    fn misses(&self, mv: Move, difficulty: f64) -> bool {
        let odds = (difficulty - self.sight).exp();
        chance(self.sight_seed ^ u64::from(mv.bits())) < WORST_OVERSIGHT * odds / (1.0 + odds)
    }
}

impl Handicap for Flaws {
    fn evaluate(&self, position: &Position, score: i32) -> i32 {
        self.judgement.apply(position, score)
    }

    fn overlooks(&self, TreeMove { mv, previous, ply, after, root }: TreeMove) -> bool {
        let queens = |board: &Position| board.pieces(after.side_to_move(), Kind::Queen).count();
        let takes_queen = mv.is_capture() && queens(after) < queens(root);
        let takes_mover = previous.is_some_and(|previous| previous.to() == mv.to());
        // People watch their queen, and the piece that has just moved, more than the rest.
        let attention = sum([(takes_queen, 3.0), (takes_mover, 2.0)]);
        self.misses(mv, ply as f64 + difficulty(mv, after) - attention)
    }
}

/// How much harder than a plain capture `mv` is to see, in plies. A king's move is always seen.
fn difficulty(mv: Move, after: &Position) -> f64 {
    let mover = !after.side_to_move();
    if after.king(mover) == mv.to() || mv.is_castling() {
        return f64::NEG_INFINITY;
    }
    let is_quiet = !mv.is_noisy() && !after.in_check();
    let is_backward = mover.relative_rank(mv.to().rank()) < mover.relative_rank(mv.from().rank());
    let is_long = distance(mv.from(), mv.to()) > 2;
    sum([(is_quiet, 1.5), (is_backward, 1.5), (is_long, 1.0)])
}

/// The total of the terms that apply.
fn sum<const N: usize>(terms: [(bool, f64); N]) -> f64 {
    terms.into_iter().filter_map(|(applies, term)| applies.then_some(term)).sum()
}

/// A bonus in centipawns for having the bare king near a corner, and the kings near each other.
fn mating_progress(position: &Position, attacker: Color) -> i32 {
    let (own, bare) = (position.king(attacker), position.king(!attacker));
    let from_centre = |line: u8| (2 * i32::from(line) - 7).abs();
    let steps = own.file().abs_diff(bare.file()) + own.rank().abs_diff(bare.rank());
    15 * (from_centre(bare.file()) + from_centre(bare.rank())) + 12 * (14 - i32::from(steps))
}

fn distance(from: Square, to: Square) -> u8 {
    from.file().abs_diff(to.file()).max(from.rank().abs_diff(to.rank()))
}

/// A pseudo-random number from 0 to 1 that depends only on `seed`.
fn chance(seed: u64) -> f64 {
    fastrand::Rng::with_seed(seed).f64()
}
