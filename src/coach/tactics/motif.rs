//! The named patterns by which a variation wins.
//!
//! A pattern on the board is not enough. Each finder also checks that the rest of the variation
//! makes use of it.

use super::board::{Placed, threatened};
use super::{Variation, lines};
use crate::chess::{Bitboard, Kind, Move, Position, Square, attacks};

/// Motifs are looked for in the attacker's moves up to this ply.
const LAST_PLY: usize = 4;

/// What one move of the attacker's does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motif {
    /// It takes a piece that cannot be taken back.
    Hanging(Placed),
    /// It attacks two pieces at once. The more valuable one is first.
    Fork(Placed, Placed),
    /// It attacks the first piece, which cannot move away without exposing the second.
    Pin(Placed, Placed),
    /// It works because the first piece is already pinned to the second.
    UsesPin(Placed, Placed),
    /// It drives the first piece away, and the second, behind it, falls.
    Skewer(Placed, Placed),
    /// It opens a line from the first piece to the second.
    DiscoveredAttack(Placed, Placed),
    /// It lures the first piece away from the second, which it shields.
    Deflection(Placed, Placed),
    /// It attacks a piece that has no safe square.
    Trap(Placed),
    /// It threatens to mate on this square.
    MateThreat(Square),
    /// It promotes a pawn.
    Promotion(Kind),
}

/// The motifs of a variation that wins material, each with its ply.
pub fn of_gain(line: &Variation) -> Vec<(usize, Motif)> {
    let finders =
        [lines::discovered_attack, fork, lines::skewer, lines::pin, lines::deflection, trap];
    let mut motifs = find(line, &finders);
    // Once material is won, a second motif only distracts from the first.
    let first = motifs.first().map(|motif| motif.0);
    motifs.retain(|&(ply, _)| Some(ply) == first || line.gain_at(ply) <= 0);
    if motifs.is_empty() {
        motifs.extend(hanging(line).map(|motif| (0, motif)).or_else(|| promotion(line)));
    }
    if motifs.is_empty() {
        motifs = find(line, &[mate_threat]);
    }
    motifs
}

/// The motifs of a variation that mates, each with its ply.
pub fn of_mate(line: &Variation) -> Vec<(usize, Motif)> {
    find(line, &[lines::pinned_defender, lines::discovered_attack])
}

/// The first find of each finder, in the order of play.
fn find(
    line: &Variation,
    finders: &[fn(&Variation, usize) -> Option<Motif>],
) -> Vec<(usize, Motif)> {
    let plies = (0..=LAST_PLY).step_by(2);
    let plies = plies.filter(|&ply| line.mv(ply).is_some_and(|mv| !mv.is_castling()));
    let first = |finder: &fn(&Variation, usize) -> Option<Motif>| {
        plies.clone().find_map(|ply| Some((ply, finder(line, ply)?)))
    };
    let mut motifs = Vec::from_iter(finders.iter().filter_map(first));
    motifs.sort_by_key(|motif| motif.0);
    motifs
}

/// The first move takes a piece for nothing, and that is about all that the variation wins.
fn hanging(line: &Variation) -> Option<Motif> {
    let (piece, gain) = (line.free_piece()?, line.gain_at(line.len()));
    let is_the_point = gain >= piece.worth() - 1 && (piece.kind != Kind::Pawn || gain <= 2);
    let is_taken_back = line.mv(1).map(Move::to) == Some(line.mv(0)?.to());
    (is_the_point && !is_taken_back && line.mv(0)?.promotion().is_none())
        .then_some(Motif::Hanging(piece))
}

fn fork(line: &Variation, ply: usize) -> Option<Motif> {
    let (square, position) = (line.mv(ply)?.to(), line.position(ply + 1));
    let mut prongs = threatened(position, square);
    prongs.sort_by_key(|prong| -prong.worth());
    let victim = *prongs.iter().find(|prong| line.wins(ply, prong.square))?;
    let other = *prongs.iter().find(|&&prong| prong != victim)?;
    // If the piece is simply taken, the move was a sacrifice or a trade, whatever it attacked.
    let is_sound = line.mv(ply + 1)?.to() != square
        || line.takes(ply + 1, victim.square, square)
            && victim.worth() > Placed::at(position, square).worth();
    let (first, second) =
        if other.worth() >= victim.worth() { (other, victim) } else { (victim, other) };
    is_sound.then_some(Motif::Fork(first, second))
}

/// The first piece that the attacker traps and takes, with the ply of the move that traps it.
pub fn trapped(line: &Variation) -> Option<(usize, Placed)> {
    match find(line, &[trap])[..] {
        [(ply, Motif::Trap(piece))] => Some((ply, piece)),
        _ => None,
    }
}

fn trap(line: &Variation, ply: usize) -> Option<Motif> {
    let (square, position) = (line.mv(ply)?.to(), line.position(ply + 1));
    let moves = position.legal_moves();
    if position.in_check() || moves.iter().any(|&mv| mv.to() == square && position.see(mv, 0)) {
        return None;
    }
    let is_trapped = |piece: &Placed| {
        let mut escapes = moves.iter().filter(|mv| mv.from() == piece.square);
        !lines::is_pinned(position, piece.square)
            && escapes.all(|&mv| !position.see(mv, -Kind::Pawn.value()))
            && line.wins(ply, piece.square)
    };
    threatened(position, square).into_iter().find(is_trapped).map(Motif::Trap)
}

/// The move threatens a mate in one that was not there before, and nothing has been won yet.
fn mate_threat(line: &Variation, ply: usize) -> Option<Motif> {
    let passed = line.position(ply + 1).pass().filter(|_| ply + 2 < line.len())?;
    let mate = passed.legal_moves().into_iter().find(|&mv| passed.play(mv).is_checkmate())?;
    (line.gain_at(ply) <= 0 && !mate.is_castling()).then_some(Motif::MateThreat(mate.to()))
}

fn promotion(line: &Variation) -> Option<(usize, Motif)> {
    line.moves()
        .enumerate()
        .step_by(2)
        .find_map(|(ply, mv)| mv.promotion().map(|kind| (ply, Motif::Promotion(kind))))
}

/// Whether the king is mated from afar along its first rank, behind its own pawns.
pub fn is_back_rank_mate(position: &Position) -> bool {
    let side = position.side_to_move();
    let (king, rank) = (position.king(side), Bitboard::rank(side.relative_rank(0)));
    let exits = attacks::king(king) & !rank & !position.pieces(side, Kind::Pawn);
    let checkers = position.checkers() & rank & !attacks::king(king);
    rank.contains(king) && checkers.any() && exits.is_empty()
}
