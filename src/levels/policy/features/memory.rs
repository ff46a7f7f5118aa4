//! The last moves. They hold a person's attention, and what was overlooked then is seldom seen now.

use super::worths::coarse;
use super::{Features, Glance, Scene, Step, Tactics, UpTo, Worths, distance, landing};
use crate::chess::{Bitboard, Game, Move, MoveList, Position, attacks};

/// The position two plies ago, as the player saw it.
pub struct Memory<'a> {
    position: &'a Position,
    glance: &'a Glance,
    legal: MoveList,
    /// The settled worths of the best move, and of the one that was played.
    best: i16,
    played: i16,
    /// The player's men that could be won then.
    endangered: Bitboard,
}

impl<'a> Memory<'a> {
    /// `glance` is of that position. There is none if `game` does not go back so far.
    pub fn new(game: &'a Game, glance: &'a Glance) -> Option<Self> {
        let position = game.recent_positions()[1].as_ref()?;
        let (legal, endangered) = (position.legal_moves(), Tactics::threatened_in(position).prey);
        let best = glance.moves.iter().map(|worths| worths.settled).max()?;
        let memory = Self { position, glance, legal, best, played: 0, endangered };
        Some(Self { played: memory.worths(game.recent_moves()[1]?)?.settled, ..memory })
    }

    /// The worths that `mv` had, if it could be played then.
    fn worths(&self, mv: Move) -> Option<Worths> {
        Some(self.glance.moves[self.legal.iter().position(|&other| other == mv)?])
    }
}

impl Scene<'_> {
    /// How the game has gone since the player's last turn.
    pub(super) fn add_course(&self, features: &mut Features) {
        let (memory, best) = (self.memory.as_ref(), self.best.settled);
        let (position, [last, ..]) = (self.game.position(), self.game.recent_moves());
        features.add(memory.map(|then| coarse(then.best - then.played)));
        features
            .add(memory.map(|then| {
                UpTo::steps(best - then.played, [-200, -70, -25, 0, 25, 70, 140, 280])
            }));
        let threat = |loss: i16| UpTo::steps(loss, [40, 90, 170, 300]);
        features.add(
            memory.map(|then| {
                (threat(then.best - then.glance.pass), threat(best - self.glance.pass))
            }),
        );
        features.add(UpTo::steps(
            position.fullmove_number() as i32,
            [4, 6, 8, 10, 13, 16, 20, 25, 32, 40, 55],
        ));
        features.add(last.zip(self.game.recent_positions()[0]).map(|(mv, at)| at.victim(mv)));
        for mv in self.game.recent_moves().into_iter().skip(2) {
            features.add(mv.map(|mv| self.seen(landing(mv))));
        }
    }

    /// What the player made of the same move on its last turn, and how it relates to older moves.
    pub(super) fn add_memory(&self, step: &Step, own: Worths, features: &mut Features) {
        let (memory, &Step { mv, kind, to, ref after, .. }) = (self.memory.as_ref(), step);
        let then = memory.map(|memory| memory.worths(mv));
        let loss_then = memory
            .zip(then)
            .map(|(memory, then)| then.map(|then| coarse(memory.best - then.settled)));
        features.add((loss_then, coarse(self.best.settled - own.settled), mv.is_capture()));
        let declined = memory.zip(then).map(|(memory, then)| {
            then.map(|then| {
                UpTo::steps(then.settled - memory.played, [-200, -70, -25, 0, 25, 70, 200])
            })
        });
        features.add((declined, self.class, mv.is_capture()));
        features.add((then.map(|then| then.is_some()), kind, mv.is_capture(), after.in_check()));
        let hung = memory.map(|memory| memory.endangered.contains(mv.from()));
        features.add((hung, kind, self.theirs.prey.contains(mv.from())));
        let [_, _, theirs, older] = self.game.recent_moves();
        features.add_all(
            older.map(|older| (kind, distance(mv.from(), landing(older)), to == older.from())),
        );
        features.add_all(older.map(|older| (distance(to, landing(older)), mv.is_capture())));
        features.add_all(theirs.map(|theirs| {
            (distance(to, landing(theirs)), mv.is_capture(), step.reach.contains(landing(theirs)))
        }));
        let own_last = self.game.recent_moves()[1];
        features.add_all(own_last.zip(memory).map(|(last, memory)| {
            (
                memory.position.piece_on(last.from()).kind(),
                kind,
                last.is_capture(),
                landing(last) == mv.from(),
            )
        }));
    }

    /// How the move relates to the last two.
    pub(super) fn add_recency(&self, step: &Step, features: &mut Features) {
        let (&Step { mv, kind, to, .. }, [last, own, ..]) = (step, self.game.recent_moves());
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
}
