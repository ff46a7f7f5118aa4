//! The motifs of bishops, rooks and queens: pins, skewers, deflections and discovered attacks.

use super::board::{Placed, XRay, is_threatened, targets, x_rays};
use super::{Motif, Variation};
use crate::chess::{Color, Kind, Position, Square, attacks};

/// The pins of `side`: the X-rays in which the piece behind is a king or a queen, and outranks the
/// other two.
pub fn pins(position: &Position, side: Color) -> impl Iterator<Item = XRay> {
    let all = position.by_color(side).into_iter().flat_map(|square| x_rays(position, square));
    all.filter(|XRay { slider, front, back }| {
        back.kind >= Kind::Queen && back.worth() > front.worth().max(slider.worth())
    })
}

/// Whether the piece on `square` is pinned to its king or queen.
pub fn is_pinned(position: &Position, square: Square) -> bool {
    pins(position, !position.piece_on(square).color()).any(|pin| pin.front.square == square)
}

/// A pin that wins the pinned piece, or that keeps it from defending.
pub fn pin(line: &Variation, ply: usize) -> Option<Motif> {
    pinned_victim(line, ply).or_else(|| pinned_defender(line, ply))
}

/// The move attacks a pinned piece, which cannot run and is lost.
fn pinned_victim(line: &Variation, ply: usize) -> Option<Motif> {
    let (square, position) = (line.mv(ply)?.to(), line.position(ply + 1));
    let pin = pins(position, line.attacker()).find(|&XRay { slider, front, .. }| {
        let Some(capture) = line.capture_of(front.square, ply + 1) else { return false };
        let ray = attacks::ray(slider.square, front.square) | slider.square.bit();
        let stays_on_line = line.mv(capture).is_some_and(|mv| ray.contains(mv.to()));
        let is_traded = line.mv(ply + 1).is_some_and(|reply| reply.to() == square)
            && front.worth() <= Placed::at(position, square).worth();
        targets(position, square).contains(front.square)
            && front.kind != Kind::Pawn
            && line.wins(ply, front.square)
            && stays_on_line
            && !is_traded
    })?;
    let motif = if pin.slider.square == square { Motif::Pin } else { Motif::UsesPin };
    Some(motif(pin.front, pin.back))
}

/// Only a pin to the king keeps a defender from taking the moved piece at a profit, or from
/// blocking its mate.
pub fn pinned_defender(line: &Variation, ply: usize) -> Option<Motif> {
    let (square, position) = (line.mv(ply)?.to(), line.position(ply + 1));
    let taker = line.mv(ply + 1).filter(|reply| reply.to() == square);
    let taker = taker.map(|reply| Placed::at(position, reply.from()));
    let pin = pins(position, line.attacker()).find(|XRay { slider, front, back }| {
        let reach = attacks::of(position.piece_on(front.square), front.square, position.occupied());
        let could_take = reach.contains(square)
            && is_threatened(position, square, front.square)
            && taker.is_none_or(|taker| taker.worth() > front.worth());
        let could_block = position.is_checkmate()
            && position.checkers() == square.bit()
            && front.kind != Kind::Pawn
            && (reach & attacks::between(square, back.square)).any();
        back.kind == Kind::King && slider.square != square && (could_take || could_block)
    })?;
    Some(Motif::UsesPin(pin.front, pin.back))
}

/// The piece that takes the moved one opens a line by that, and a dearer piece behind it falls.
pub fn deflection(line: &Variation, ply: usize) -> Option<Motif> {
    let (square, position) = (line.mv(ply)?.to(), line.position(ply + 1));
    let slider = line.mv(ply + 2)?.from();
    position.piece_at(slider).filter(|_| slider != square)?;
    let x_ray = x_rays(position, slider).find(|XRay { front, back, .. }| {
        back.worth() > front.worth()
            && line.takes(ply + 1, front.square, square)
            && line.takes(ply + 2, slider, back.square)
            && line.gain_at(ply + 4) > line.gain_at(ply) + 1
    })?;
    Some(Motif::Deflection(x_ray.front, x_ray.back))
}

/// The move attacks a piece that has to step aside, and then takes the one behind it.
pub fn skewer(line: &Variation, ply: usize) -> Option<Motif> {
    let (square, position) = (line.mv(ply)?.to(), line.position(ply + 1));
    let skewer = x_rays(position, square).find(|XRay { front, back, .. }| {
        front.worth() > back.worth()
            && back.kind != Kind::Pawn
            && line.mv(ply + 1).is_some_and(|reply| reply.from() == front.square)
            && line.takes(ply + 2, square, back.square)
            && line.wins(ply, back.square)
    })?;
    Some(Motif::Skewer(skewer.front, skewer.back))
}

/// Each piece whose line the move at `ply` opens, with the enemy at the end of that line.
fn discoveries(line: &Variation, ply: usize) -> Vec<(Placed, Placed)> {
    let (Some(mv), position) = (line.mv(ply), line.position(ply + 1)) else { return Vec::new() };
    let others = position.by_color(line.attacker()) & !mv.to().bit();
    let attacks = others.into_iter().flat_map(|square| {
        targets(position, square).into_iter().map(move |target| (square, target))
    });
    attacks
        .filter(|&(square, target)| attacks::between(square, target).contains(mv.from()))
        .map(|(square, target)| (Placed::at(position, square), Placed::at(position, target)))
        .collect()
}

/// The move uncovers a check, or an attack on a piece which then falls or has to leave another to
/// its fate.
pub fn discovered_attack(line: &Variation, ply: usize) -> Option<Motif> {
    let (mv, position) = (line.mv(ply)?, line.position(ply + 1));
    let works = |&(slider, target): &(Placed, Placed)| {
        let falls = line.takes(ply + 2, slider.square, target.square);
        let flees = is_threatened(position, target.square, slider.square)
            && line.mv(ply + 1).is_some_and(|reply| reply.from() == target.square)
            && line.mv(ply + 2).is_some_and(|next| {
                next.is_capture() && next.from() == mv.to() && next.to() != slider.square
            });
        match target.kind {
            // A check that comes with the last capture adds nothing to it.
            Kind::King => ply == 0 || ply + 2 < line.len(),
            Kind::Pawn => falls && line.position(ply + 3).is_checkmate(),
            _ => falls || flees,
        }
    };
    let (slider, target) = discoveries(line, ply).into_iter().find(works)?;
    Some(Motif::DiscoveredAttack(slider, target))
}
