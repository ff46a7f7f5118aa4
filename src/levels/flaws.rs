//! A person's flaws: positions that are misjudged, and moves that are overlooked.
//!
//! A search at full strength has none. Each flaw is a function of a seed, so it holds throughout a
//! tree. Errors that were drawn afresh at each node would only be hunted out by the search.

use crate::chess::{Color, Kind, Move, Position, Square};
use crate::search::{Handicap, TreeMove, from_material};

/// However hard a move is to see, it is overlooked no more often than this.
const WORST_OVERSIGHT: f64 = 0.6;
/// Below this score the network may prefer to shed a piece, so only a third of the rest counts.
const LOST_SCORE: i32 = -1200;

/// The flaws of one search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flaws {
    /// How positions are judged.
    pub judgement: Judgement,
    /// How many plies ahead a plain capture begins to be overlooked often.
    pub sight: f64,
    /// Decides which moves are overlooked.
    pub sight_seed: u64,
}

/// A way to judge positions that falls short of the network's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Judgement {
    /// A blend of the network's score, a count of material, and likes and dislikes.
    Biased {
        /// The side whose judgement this is.
        player: Color,
        /// The part of the score that is a mere count of material, from 0 to 1.
        materialism: f64,
        /// The most that a liking for a pawn structure or a set-up is worth, in centipawns.
        bias: f64,
        /// Decides what is liked.
        seed: u64,
    },
    /// The rule for mating a bare king: drive it to the edge, and bring up your own.
    MatingDrill {
        /// The side with the pieces.
        attacker: Color,
    },
}

impl Judgement {
    /// The score for the mover of a position that the network gives `score`.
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
                // The network's score for extra material includes all that follows from it.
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
    /// Whether a legal move at the root is overlooked. The search leaves that to its caller.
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

/// In centipawns, how near the bare king is to a corner, and the other king to it.
fn mating_progress(position: &Position, attacker: Color) -> i32 {
    let (own, bare) = (position.king(attacker), position.king(!attacker));
    let from_centre = |line: u8| (2 * i32::from(line) - 7).abs();
    let steps = own.file().abs_diff(bare.file()) + own.rank().abs_diff(bare.rank());
    15 * (from_centre(bare.file()) + from_centre(bare.rank())) + 12 * (14 - i32::from(steps))
}

fn distance(from: Square, to: Square) -> u8 {
    from.file().abs_diff(to.file()).max(from.rank().abs_diff(to.rank()))
}

/// A number from 0 to 1 that `seed` decides.
fn chance(seed: u64) -> f64 {
    fastrand::Rng::with_seed(seed).f64()
}
