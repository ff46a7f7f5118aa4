//! A person's flaws: positions that are misjudged, and moves that are overlooked.
//!
//! A search at full strength has none. Each flaw is a function of a seed, so it holds throughout a
//! tree. Errors that were drawn afresh at each node would only be hunted out by the search.

use super::Score;
use super::pruning::from_material;
use super::searcher::Searcher;
use crate::chess::{Color, Kind, Move, Position, Square};
use crate::cpu::Tier;

/// How bad an overlooked move seems: too bad to be chosen, but no proof of a mate.
const OVERLOOKED_LOSS: i32 = 2000;
/// However hard a move is to see, it is overlooked no more often than this.
const WORST_OVERSIGHT: f64 = 0.6;

/// The flaws of one search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flaws {
    /// How positions are judged.
    pub judgement: Judgement,
    /// The difficulty of a move, in plies, that is about as often overlooked as seen.
    pub sight: f64,
    /// Decides which moves those are.
    pub sight_seed: u64,
}

/// A way to judge positions that falls short of the network's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Judgement {
    /// A blend of the network's score, a count of material, and likes and dislikes.
    Biased {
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
    #[cold]
    pub(super) fn apply(self, position: &Position, score: i32) -> i32 {
        let mover = position.side_to_move();
        let material = material(position, mover) - material(position, !mover);
        let worth_to = |side, worth: i32| if side == mover { worth } else { -worth };
        match self {
            Self::Biased { materialism, bias, seed } => {
                let keys = position.keys();
                let aspects = [keys.pawns, keys.officers[0], keys.officers[1]];
                let liking: f64 = aspects.iter().map(|key| 2.0 * chance(seed ^ key) - 1.0).sum();
                let naive = material * 3 / 2;
                (f64::from(score) * (1.0 - materialism)
                    + f64::from(from_material(naive)) * materialism) as i32
                    + from_material(worth_to(Color::White, (liking * bias) as i32))
            }
            Self::MatingDrill { attacker } => {
                from_material(material + worth_to(attacker, mating_progress(position, attacker)))
            }
        }
    }
}

impl Flaws {
    /// Whether `mv` is overlooked `ply` plies from the root. It is given the position `after` it,
    /// and the move before it if that is in the tree.
    pub fn overlooks(
        &self,
        mv: Move,
        after: &Position,
        previous: Option<Move>,
        ply: usize,
    ) -> bool {
        self.misses(mv, ply as f64 + difficulty(mv, after, previous))
    }

    fn misses(&self, mv: Move, difficulty: f64) -> bool {
        let odds = (difficulty - self.sight).exp();
        chance(self.sight_seed ^ u64::from(mv.bits())) < WORST_OVERSIGHT * odds / (1.0 + odds)
    }
}

impl<T: Tier> Searcher<'_, T> {
    /// The score of a node below the root, if the move that leads to it is overlooked.
    #[cold]
    pub(super) fn oversight(
        &self,
        flaws: &Flaws,
        position: &Position,
        ply: usize,
    ) -> Option<Score> {
        // From here on it is the ply of the move, not of the node.
        let ply = ply - 1;
        let parent = &self.path[ply];
        // In check there is no static score, and anyone looks at all the ways out.
        let (mv, eval) = parent.played.zip(parent.eval)?;
        let queens = |board: &Position| board.pieces(position.side_to_move(), Kind::Queen).count();
        let takes_queen = mv.is_capture() && queens(position) < queens(self.task.game.position());
        let previous = self.path.before(ply, 1).played;
        // Everyone watches the queen.
        let difficulty =
            ply as f64 + difficulty(mv, position, previous) - if takes_queen { 3.0 } else { 0.0 };
        // The root's moves are the caller's to choose.
        (ply > 0 && flaws.misses(mv, difficulty))
            .then(|| Score::estimate(from_material(OVERLOOKED_LOSS) - eval.units()))
    }
}

/// How much harder than a plain capture `mv` is to see, in plies.
fn difficulty(mv: Move, after: &Position, previous: Option<Move>) -> f64 {
    let mover = !after.side_to_move();
    if after.king(mover) == mv.to() || mv.is_castling() {
        return f64::NEG_INFINITY;
    }
    let features = [
        (!mv.is_noisy() && !after.in_check(), 1.5),
        (mover.relative_rank(mv.to().rank()) < mover.relative_rank(mv.from().rank()), 1.5),
        (distance(mv.from(), mv.to()) > 2, 1.0),
        // The eye is on the piece that has just moved.
        (previous.is_some_and(|previous| previous.to() == mv.to()), -2.0),
    ];
    features.iter().filter(|feature| feature.0).map(|feature| feature.1).sum()
}

fn material(position: &Position, side: Color) -> i32 {
    Kind::ALL.iter().map(|&kind| position.pieces(side, kind).count() as i32 * kind.value()).sum()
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
