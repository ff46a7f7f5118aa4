//! What a move changes on the board.

use super::{Features, Scene, Step, Tactics, UpTo, distance, landing};
use crate::chess::{Bitboard, Kind, Piece, attacks};
use crate::levels::policy::tactics::{is_passed, safety};

impl Scene<'_> {
    /// Where the piece comes from and goes to.
    pub(super) fn add_geometry(&self, step: &Step, features: &mut Features) {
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
    pub(super) fn add_material(&self, step: &Step, features: &mut Features) {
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
    pub(super) fn add_contacts(&self, step: &Step, features: &mut Features) {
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
    pub(super) fn add_consequences(&self, step: &Step, features: &mut Features) {
        let after = &step.after;
        let (allowed, threatened) = (Tactics::of(after), Tactics::threatened_in(after));
        features.add((self.theirs.gain(), allowed.gain(), self.game.position().victim(step.mv)));
        features.add((self.theirs.can_mate, allowed.can_mate));
        features.add_all(allowed.capture.map(|reply| {
            let is_backward = self.seen(reply.to()).rank() > self.seen(reply.from()).rank();
            (
                after.piece_on(reply.from()).kind(),
                distance(reply.from(), reply.to()),
                is_backward,
                reply.to() == step.to,
            )
        }));
        features.add_all(allowed.capture.map(|reply| {
            let last = self.game.recent_moves()[0].map(landing);
            (
                after.victim(reply),
                (reply.to() == step.to, Some(reply) == self.theirs.capture),
                last == Some(reply.from()),
                self.class,
            )
        }));
        features.add_all(threatened.capture.map(|next| {
            (
                after.piece_at(next.to()).map(Piece::kind),
                next.from() == step.to,
                Some(next) == self.ours.capture,
                step.kind,
            )
        }));
        features.add((self.theirs.safe_checks(), allowed.safe_checks()));
        features.add((self.ours.gain(), threatened.gain(), allowed.gain()));
        features.add((threatened.can_mate, self.ours.safe_checks(), threatened.safe_checks()));
        let is_discovered = (after.checkers() & !step.to.bit()).any();
        let replies = UpTo::<4>(allowed.moves as u32);
        features.add((step.kind, after.in_check(), is_discovered, replies));
        features.add_all(self.game.earlier_keys().contains(&after.key()).then_some(self.lead));
    }

    /// What the piece leaves behind, and the lines that it opens and closes.
    pub(super) fn add_lines(&self, step: &Step, features: &mut Features) {
        let (position, &Step { mv, kind, to, ref after, old_reach, reach }) =
            (self.game.position(), step);
        let left = old_reach & !reach & after.occupied() & !to.bit();
        features.add_all(left.into_iter().map(|square| {
            let other = after.piece_on(square);
            let (attacker, _, defenders) = safety(after, square, other.color());
            (kind, other.kind(), other.color() == self.us, (attacker.is_some(), defenders.0 == 0))
        }));
        let sliders = position.by_kind(Kind::Bishop)
            | position.by_kind(Kind::Rook)
            | position.by_kind(Kind::Queen);
        let sliders = sliders
            & after.occupied()
            & !to.bit()
            & (position.attackers(mv.from(), position.occupied())
                | after.attackers(to, after.occupied()));
        features.add_all(sliders.into_iter().map(|square| {
            let piece = after.piece_on(square);
            let [had, has] = [position, after].map(|at| attacks::of(piece, square, at.occupied()));
            let change = UpTo::steps(has.count() as i32 - had.count() as i32, [-2, 0, 1, 3]);
            let target = ((had ^ has) & after.by_color(!piece.color()) & !to.bit()).first();
            (
                piece.kind(),
                piece.color() == self.us,
                change,
                target.map(|at| after.piece_on(at).kind()),
            )
        }));
    }

    /// The men beside the piece's new square.
    pub(super) fn add_surroundings(&self, step: &Step, features: &mut Features) {
        let to = self.seen(step.to);
        let near = attacks::king(step.to)
            .into_iter()
            .fold(Bitboard::EMPTY, |all, at| all | attacks::king(at));
        let men = (attacks::king(step.to) & step.after.occupied())
            | (near & step.after.by_kind(Kind::Pawn));
        features.add_all((men & !step.to.bit()).into_iter().map(|square| {
            let (piece, at) = (step.after.piece_on(square), self.seen(square));
            // Files count towards the nearer edge, so that both wings share their rows.
            let file =
                if to.file() < 4 { 2 + to.file() - at.file() } else { 2 + at.file() - to.file() };
            (
                step.kind,
                (UpTo::<4>(file.into()), UpTo::<4>((2 + at.rank() - to.rank()).into())),
                piece.color() == self.us,
                piece.kind() == Kind::Pawn,
            )
        }));
    }
}
