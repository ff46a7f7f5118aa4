//! The policy network's inputs: facts about the board and about each move, from the mover's side.
//!
//! A change here changes what the rows mean, so it needs a new version of the file.

use super::category::{Features, UpTo};
use super::glance::{Glance, Worths};
use super::tactics::{Tactics, is_passed, safety};
use crate::chess::{Bitboard, Color, Game, Kind, Move, Piece, Position, Square, attacks};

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
    pub fn new(game: &'a Game, mover: Mover, glance: &'a Glance) -> Self {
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
        for mv in self.game.recent_moves() {
            features.add(mv.map(|mv| self.seen(mv.from())));
            features.add(mv.map(|mv| (self.seen(landing(mv)), mv.is_capture())));
        }
        let [last, _] = self.game.recent_moves();
        features.add(last.map(|mv| (self.last_mover(mv).kind(), self.seen(landing(mv)))));
        let best = self.best.settled;
        features.add(UpTo::steps(best, [0, 150, 300, 400, 470, 530, 600, 700, 850, 1000]));
        features.add(UpTo::steps(best - self.glance.pass, [20, 40, 70, 110, 170, 250, 400]));
        let good = self.glance.moves.iter().filter(|entry| entry.settled > best - 60).count();
        features.add(UpTo::steps(good as i32, [2, 3, 5, 8, 13]));
        features
    }

    /// The features of each legal move, in their order.
    pub fn moves(&self) -> impl Iterator<Item = MoveFeatures> {
        let moves = self.game.position().legal_moves().into_iter().zip(&self.glance.moves);
        moves.map(|(mv, worths)| self.describe(mv, *worths))
    }

    fn describe(&self, mv: Move, worths: Worths) -> MoveFeatures {
        let position = self.game.position();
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
        let loss = self.add_worths(&step, worths, &mut hidden);
        let mut output = hidden.successor();
        output.add(loss);
        output.add(mv.is_capture());
        output.add((step.kind, self.seen(mv.from())));
        output.add((step.kind, self.seen(to)));
        MoveFeatures { hidden, output }
    }

    /// How good the move looks at a glance. It returns what the move loses against the best.
    fn add_worths(&self, step: &Step, own: Worths, features: &mut Features) -> UpTo<6> {
        let (all, best) = (&self.glance.moves, self.best);
        let coarse = |loss| UpTo::steps(loss, [1, 15, 35, 70, 140, 280]);
        let fine = |loss| {
            UpTo::steps(
                loss,
                [1, 5, 10, 16, 23, 31, 40, 52, 66, 85, 110, 140, 180, 230, 300, 400, 550],
            )
        };
        let (settled, standing) = (best.settled - own.settled, best.standing - own.standing);
        let rank = |worth: fn(&Worths) -> i16| {
            let better = all.iter().filter(|other| worth(other) > worth(&own)).count();
            UpTo::steps(better as i32, [1, 2, 3, 4, 6, 9, 13, 20])
        };
        let worse = all.iter().map(|other| other.settled).filter(|&other| other < own.settled);
        features.add(fine(settled));
        features.add(fine(standing));
        features.add(fine(best.hoped - own.hoped));
        features.add(fine(own.hoped - own.settled));
        features.add(fine(worse.max().map_or(0, |next| own.settled - next)));
        features.add((rank(|worths| worths.settled), rank(|worths| worths.hoped)));
        features.add((coarse(settled), coarse(standing), self.class));
        features.add((step.kind, coarse(settled), step.mv.is_capture()));
        let gains = [-200, -80, -30, -10, 0, 10, 20, 35, 60, 100, 200];
        features.add(UpTo::steps(own.settled - self.glance.pass, gains));
        coarse(settled)
    }

    /// Where the piece comes from and goes to.
    fn add_geometry(&self, step: &Step, features: &mut Features) {
        let Step { mv, kind, to, ref after, .. } = *step;
        let (from, target) = (self.seen(mv.from()), self.seen(to));
        features.add((kind, from));
        features.add((kind, target));
        let files = UpTo::<7>(from.file().abs_diff(target.file()).into());
        features.add((kind, files, UpTo::<14>((7 + target.rank() - from.rank()).into())));
        for side in [self.us, !self.us] {
            let king = self.game.position().king(side);
            let [before, now] = [mv.from(), to].map(|square| distance(square, king));
            features.add((kind, now, now.0 < before.0, now.0 > before.0));
        }
        let has_pawn = |side| (after.pieces(side, Kind::Pawn) & Bitboard::file(to.file())).any();
        features.add((kind, has_pawn(self.us), has_pawn(!self.us)));
        let is_passer = kind == Kind::Pawn && is_passed(after, to, self.us);
        features.add_all(is_passer.then_some(UpTo::<7>(target.rank().into())));
        let mobility = |reach: Bitboard| UpTo::<4>((reach & !after.by_color(self.us)).count() / 2);
        features.add((kind, mobility(step.old_reach), mobility(step.reach)));
    }

    /// What the piece takes, and how safe it is before and after.
    fn add_material(&self, step: &Step, features: &mut Features) {
        let (position, &Step { mv, kind, .. }) = (self.game.position(), step);
        let gains = [-700, -400, -150, -50, 50, 150, 280, 450, 700];
        let exchange = UpTo::<9>(gains.partition_point(|&gain| position.see(mv, gain)) as u32);
        features.add((kind, position.victim(mv), mv.promotion()));
        features.add((kind, exchange, mv.is_capture()));
        features.add((exchange, self.ours.gain(), self.lead));
        features.add((kind, safety(position, mv.from(), self.us)));
        features.add((kind, safety(&step.after, step.to, self.us)));
    }

    /// What the piece attacks, defends and pins from its new square.
    fn add_contacts(&self, step: &Step, features: &mut Features) {
        let Step { kind, to, ref after, old_reach, reach, .. } = *step;
        features.add_all((reach & after.occupied()).into_iter().map(|square| {
            let other = after.piece_on(square);
            let (attacker, _, defenders) = safety(after, square, other.color());
            let is_own = other.color() == self.us;
            let is_in_danger = if is_own { attacker.is_some() } else { defenders.0 == 0 };
            (kind, other.kind(), is_own, (is_in_danger, old_reach.contains(square)))
        }));
        let kind_on = |square| after.piece_on(square).kind();
        features.add_all(after.x_rays(to).map(|(front, back)| (kind_on(front), kind_on(back))));
        let king_zone = attacks::king(after.king(!self.us));
        let pressure = |reach: Bitboard| UpTo::<2>((reach & king_zone).count());
        features.add((kind, pressure(old_reach), pressure(reach)));
    }

    /// What the move allows, and what it threatens.
    fn add_consequences(&self, step: &Step, features: &mut Features) {
        let after = &step.after;
        let (allowed, threatened) = (Tactics::of(after), Tactics::threatened_in(after));
        features.add((self.theirs.gain(), allowed.gain(), self.game.position().victim(step.mv)));
        features.add((self.theirs.can_mate, allowed.can_mate));
        features.add((self.theirs.safe_checks(), allowed.safe_checks()));
        features.add((self.ours.gain(), threatened.gain(), allowed.gain()));
        features.add((threatened.can_mate, self.ours.safe_checks(), threatened.safe_checks()));
        let is_discovered = (after.checkers() & !step.to.bit()).any();
        let replies = UpTo::<4>(allowed.moves as u32);
        features.add((step.kind, after.in_check(), is_discovered, replies));
        features.add_all(self.game.earlier_keys().contains(&after.key()).then_some(self.lead));
    }

    /// How the move relates to the last two, which hold a person's attention.
    fn add_recency(&self, step: &Step, features: &mut Features) {
        let (&Step { mv, kind, to, .. }, [last, own]) = (step, self.game.recent_moves());
        features.add_all(
            last.map(|last| (distance(to, landing(last)), last.is_capture(), mv.is_capture())),
        );
        features.add_all(last.map(|last| {
            let (square, occupied) = (landing(last), self.game.position().occupied());
            let reach = attacks::of(self.last_mover(last), square, occupied);
            let defends_its_target = (reach & step.reach & step.after.by_color(self.us)).any();
            (kind, reach.contains(mv.from()), step.reach.contains(square), defends_its_target)
        }));
        features.add_all(own.map(|own| {
            (kind, distance(mv.from(), landing(own)), to == own.from(), mv.is_capture())
        }));
        features.add_all(own.map(|own| {
            let (position, square) = (self.game.position(), landing(own));
            let is_prepared = position.attackers(to, position.occupied()).contains(square);
            let is_unblocked = attacks::between(mv.from(), to).contains(own.from());
            (distance(to, square), is_prepared, is_unblocked, mv.is_capture())
        }));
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

/// The king moves between two squares.
fn distance(from: Square, to: Square) -> UpTo<7> {
    UpTo(from.file().abs_diff(to.file()).max(from.rank().abs_diff(to.rank())).into())
}
