//! The policy network's inputs: facts about the board and about each move, from the mover's side.
//!
//! A change here changes what the rows mean, so it needs a new version of the file.

mod memory;
mod placement;
mod worths;

use self::memory::Memory;
use super::category::{Features, UpTo};
use super::glance::{Glance, Worths};
use super::tactics::{Tactics, safety};
use crate::chess::{Bitboard, Color, Game, Kind, Move, MoveList, Piece, Position, Square, attacks};

/// Each of these ratings that the mover has reached is an input, so near ratings share most inputs.
const RATING_STEPS: [usize; 15] =
    [900, 1000, 1100, 1200, 1300, 1400, 1500, 1600, 1700, 1800, 1900, 2000, 2100, 2200, 2300];

/// The person whose move is predicted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mover {
    pub rating: usize,
    /// Whether the game is faster than rapid chess.
    pub is_blitz: bool,
}

/// The inputs for one move.
pub struct MoveFeatures {
    /// These rows are added to the board's, and make the hidden layer.
    pub hidden: Features,
    /// These rows add up to the move's output weights.
    pub output: Features,
}

/// A position, with what all of its moves' features need.
pub struct Scene<'a> {
    pub board: Features,
    pub legal: MoveList,
    /// The mover's last turn, if it is known.
    memory: Option<Memory<'a>>,
    game: &'a Game,
    us: Color,
    /// What the mover can do now, and what the opponent threatens.
    ours: Tactics,
    theirs: Tactics,
    /// The mover's lead in material.
    lead: UpTo<6>,
    glance: &'a Glance,
    /// The highest of each worth.
    best: Worths,
    class: UpTo<3>,
}

/// A move, with what its features share.
struct Step {
    mv: Move,
    /// The kind of piece that moves.
    kind: Kind,
    /// Where it lands. In castling that is the king's square.
    to: Square,
    after: Position,
    /// The squares that the piece attacks before and after the move.
    old_reach: Bitboard,
    reach: Bitboard,
}

impl<'a> Scene<'a> {
    /// `earlier` is the glance at the position two plies ago.
    pub fn new(
        game: &'a Game,
        mover: Mover,
        glance: &'a Glance,
        earlier: Option<&'a Glance>,
    ) -> Self {
        let (position, us) = (game.position(), game.position().side_to_move());
        let lead = position.material(us) - position.material(!us);
        let most =
            |worth: fn(&Worths) -> i16| glance.moves.iter().map(worth).max().unwrap_or_default();
        let best = Worths {
            standing: most(|worths| worths.standing),
            settled: most(|worths| worths.settled),
            hoped: most(|worths| worths.hoped),
        };
        let mut scene = Self {
            board: Features::default(),
            legal: position.legal_moves(),
            memory: earlier.and_then(|earlier| Memory::new(game, earlier)),
            game,
            us,
            ours: Tactics::of(position),
            theirs: Tactics::threatened_in(position),
            lead: UpTo::steps(lead, [-700, -250, -50, 50, 250, 700]),
            glance,
            best,
            class: UpTo::steps(mover.rating as i32, [1200, 1600, 2000]),
        };
        scene.board = scene.describe_board(mover);
        scene
    }

    fn describe_board(&self, mover: Mover) -> Features {
        let (position, mut features) = (self.game.position(), Features::default());
        features.add_all(position.occupied().into_iter().map(|square| {
            let piece = position.piece_on(square);
            let is_attacked = safety(position, square, piece.color()).0.is_some();
            (piece.color() == self.us, piece.kind(), is_attacked, self.seen(square))
        }));
        let reached = (0..).zip(RATING_STEPS).take_while(|&(_, step)| step <= mover.rating);
        features.add_all(reached.map(|(place, _)| UpTo::<14>(place)));
        features.add(mover.is_blitz);
        features.add(UpTo::<15>(position.occupied().count() / 2 - 1));
        features.add(UpTo::<5>(position.halfmove_clock() / 4));
        features.add((self.lead, position.in_check()));
        features.add((self.ours.gain(), self.ours.can_mate, self.ours.safe_checks()));
        features.add((self.theirs.gain(), self.theirs.can_mate, self.theirs.safe_checks()));
        let may_castle = |side| (position.castling_rooks() & position.by_color(side)).any();
        features.add((may_castle(self.us), may_castle(!self.us)));
        for mv in self.game.recent_moves().into_iter().take(2) {
            features.add(mv.map(|mv| self.seen(mv.from())));
            features.add(mv.map(|mv| (self.seen(landing(mv)), mv.is_capture())));
        }
        let [last, ..] = self.game.recent_moves();
        features.add(last.map(|mv| (self.last_mover(mv).kind(), self.seen(landing(mv)))));
        let best = self.best.settled;
        features.add(UpTo::steps(best, [0, 150, 300, 400, 470, 530, 600, 700, 850, 1000]));
        features.add(UpTo::steps(best - self.glance.pass, [20, 40, 70, 110, 170, 250, 400]));
        let good = self.glance.moves.iter().filter(|entry| entry.settled > best - 60).count();
        features.add(UpTo::steps(good as i32, [2, 3, 5, 8, 13]));
        self.add_course(&mut features);
        features
    }

    /// The features of the legal move with this `index`.
    pub fn describe(&self, index: usize) -> MoveFeatures {
        let (position, mv, worths) =
            (self.game.position(), self.legal[index], self.glance.moves[index]);
        let (piece, to, after) = (position.piece_on(mv.from()), landing(mv), position.play(mv));
        let step = Step {
            mv,
            kind: piece.kind(),
            to,
            after,
            old_reach: attacks::of(piece, mv.from(), position.occupied()),
            reach: attacks::of(after.piece_on(to), to, after.occupied()),
        };
        let mut hidden = self.board.successor();
        self.add_geometry(&step, &mut hidden);
        self.add_material(&step, &mut hidden);
        self.add_contacts(&step, &mut hidden);
        self.add_consequences(&step, &mut hidden);
        self.add_recency(&step, &mut hidden);
        self.add_memory(&step, worths, &mut hidden);
        self.add_rivals(&step, worths, &mut hidden);
        self.add_lines(&step, &mut hidden);
        self.add_surroundings(&step, &mut hidden);
        let loss = self.add_worths(&step, worths, &mut hidden);
        let mut output = hidden.successor();
        output.add(loss);
        output.add(mv.is_capture());
        output.add((step.kind, self.seen(mv.from())));
        output.add((step.kind, self.seen(to)));
        MoveFeatures { hidden, output }
    }

    /// The opponent's piece that has just made the move `last`.
    fn last_mover(&self, last: Move) -> Piece {
        self.game.position().piece_on(landing(last))
    }

    /// The square as the mover sees it, from its own first rank.
    fn seen(&self, square: Square) -> Square {
        Square::new(square.file(), self.us.relative_rank(square.rank()))
    }
}

fn landing(mv: Move) -> Square {
    if mv.is_castling() { mv.castling_targets().0 } else { mv.to() }
}

fn distance(from: Square, to: Square) -> UpTo<7> {
    UpTo(from.distance(to).into())
}
