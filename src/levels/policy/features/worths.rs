//! How a move looks beside the others at a glance.

use super::{Features, Scene, Step, UpTo, Worths};
use crate::chess::Move;

/// A loss of worth, in a few steps.
pub(super) fn coarse(loss: i16) -> UpTo<6> {
    UpTo::steps(loss, [1, 15, 35, 70, 140, 280])
}

impl Scene<'_> {
    /// How good the move looks at a glance. It returns what the move loses against the best.
    pub(super) fn add_worths(&self, step: &Step, own: Worths, features: &mut Features) -> UpTo<6> {
        let (all, best) = (&self.glance.moves, self.best);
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

    /// How the move compares with the piece's other moves, and with others to the same square.
    pub(super) fn add_rivals(&self, step: &Step, own: Worths, features: &mut Features) {
        let Step { mv, kind, .. } = *step;
        let coarse = |loss| UpTo::<5>(coarse(loss).0);
        let [by_piece, by_square] = [Move::from, Move::to].map(|square| {
            let all = self.legal.iter().zip(&self.glance.moves);
            let rivals = all.filter(|rival| square(*rival.0) == square(mv));
            rivals.fold((own.settled, 0), |(best, good), (_, other)| {
                (best.max(other.settled), good + u32::from(other.settled > self.best.settled - 70))
            })
        });
        features.add((
            coarse(by_piece.0 - own.settled),
            coarse(self.best.settled - by_piece.0),
            UpTo::<4>(by_piece.1),
        ));
        features.add((
            kind,
            coarse(by_square.0 - own.settled),
            UpTo::<2>(by_square.1),
            mv.is_capture(),
        ));
    }
}
