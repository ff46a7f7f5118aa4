//! What a move does to harm its own side.

use super::ideas;
use super::measures::{
    self, CENTRE, SCOPE, centre_pawns, holds_a_piece, is_behind, is_opening, room,
};
use crate::chess::{Bitboard, Kind, Move, Square};
use crate::coach::tactics::{Placed, Variation, pins};

/// One way in which a move harms its own side.
#[derive(Clone, Debug)]
pub enum Slip {
    /// In this start of its line, the piece goes back to where it came from.
    Returns(Variation),
    /// In this start of its line, the piece takes two moves for what it could do in one.
    Detour(Variation),
    /// In this start of its line, the better move follows anyway.
    PutsOff(Variation),
    /// It moves a wing pawn, while so many knights and bishops are at home.
    WingPawn(u32),
    /// It gives this piece the first number of safe squares, where the better move gives the same
    /// piece the second.
    PoorSquare([Placed; 2], [u32; 2]),
    /// The first piece is now pinned to the second.
    SelfPin(Placed, Placed),
    /// It stands in the way of this bishop, or this unmoved centre pawn, of its own.
    Blocks(Placed),
    /// It opens a line for this bishop of the opponent's.
    Opens(Placed),
    /// It leaves this piece, which had the first number of safe squares, the second.
    Sidelines(Kind, u32, u32),
    /// It puts a knight on the edge of the board.
    KnightOnTheEdge,
    /// It moves the f-pawn away from a king that has yet to castle.
    BaresKing,
    /// It takes with a centre pawn, and leaves the centre to the opponent.
    GivesUpCentre,
    /// It trades the first piece for the second, which has fewer squares.
    PoorTrade(Placed, Placed),
    /// It makes a trade which gives this piece of the opponent's more squares, as it takes back.
    HelpsByTrade(Placed),
    /// It makes a trade after which the opponent's rook has the file of this square.
    CedesFile(Square),
    /// It trades pieces, although its side has less material.
    TradesWhenBehind,
}

/// A slip, and the largest loss that it can account for in centipawns.
type Found = (Slip, i32);

/// The slips of the first move of `played` that the first move of `better` does not share.
pub fn slips(played: &Variation, better: &Variation) -> Vec<Found> {
    let finders = [
        detour,
        helps_by_trade,
        self_pin,
        blocks,
        blocks_pawn,
        opens,
        sidelines,
        bares_king,
        gives_up_centre,
        trades_when_behind,
        poor_trade,
        cedes_file,
    ];
    // Castling is written as a move to the rook's square, which the finders would misread.
    let find = |finder: fn(&Variation) -> Option<Found>, line: &Variation| {
        line.mv(0).filter(|mv| !mv.is_castling()).and_then(|_| finder(line))
    };
    let only = |finder| find(finder, played).filter(|_| find(finder, better).is_none());
    // Where the better move is a check, the point lies in that.
    if better.position(1).in_check() {
        return Vec::new();
    }
    let compared =
        [puts_off(played, better), wing_pawn(played, better), poor_square(played, better)];
    finders.into_iter().map(only).chain(compared).flatten().collect()
}

/// Whether the first `plies` of `line` have no capture and no check.
fn starts_quietly(line: &Variation, plies: usize) -> bool {
    (0..plies).all(|ply| !line.changes_material(ply) && !line.position(ply + 1).in_check())
}

/// Whether the move forces nothing, and the better line does without it.
fn is_idle(played: &Variation, better: &Variation) -> bool {
    starts_quietly(played, 1)
        && ideas(played, 0).iter().all(|found| found.0.is_modest())
        && better.moves().step_by(2).take(4).all(|mv| Some(mv) != played.mv(0))
}

fn puts_off(played: &Variation, better: &Variation) -> Option<Found> {
    let is_put_off = played.mv(2)? == better.mv(0)? && !played.mv(0)?.is_castling();
    (is_put_off && is_idle(played, better) && starts_quietly(played, 2))
        .then(|| (Slip::PutsOff(played.cut(3)), 150))
}

fn wing_pawn(played: &Variation, better: &Variation) -> Option<Found> {
    let (start, side) = (played.position(0), played.attacker());
    let is_of_one = |mv: Move| {
        start.pieces(side, Kind::Pawn).contains(mv.from()) && !(2..=5).contains(&mv.from().file())
    };
    // A pawn that makes room for a bishop serves development too.
    let frees = bishops(played, true).any(|(bishop, had, has)| {
        has > had && played.moves().step_by(2).take(3).any(|mv| mv.from() == bishop.square)
    });
    let at_home = measures::undeveloped(start, side).count();
    let is_slow = is_of_one(played.mv(0)?) && !is_of_one(better.mv(0)?) && !frees;
    (is_slow && at_home > 1 && is_opening(start) && is_idle(played, better))
        .then_some((Slip::WingPawn(at_home), 120))
}

fn poor_square(played: &Variation, better: &Variation) -> Option<Found> {
    let (mv, best, lines) = (played.mv(0)?, better.mv(0)?, [played, better]);
    let kind = played.position(0).piece_on(mv.from()).kind();
    let is_a_choice = mv.from() == best.from()
        && !matches!(kind, Kind::Pawn | Kind::King)
        && lines.iter().all(|line| starts_quietly(line, 2))
        && better.mv(2)?.from() != best.to();
    is_a_choice.then_some(())?;
    let pieces = [mv, best].map(|mv| Placed { kind, square: mv.to() });
    let [has, could] = [0, 1].map(|at| room(lines[at].position(1), pieces[at].square));
    let least = if kind == Kind::Queen { 2 * SCOPE } else { SCOPE };
    (could >= has + least && could >= 2 * has)
        .then_some((Slip::PoorSquare(pieces, [has, could]), if has <= 2 { 200 } else { 150 }))
}

/// The piece moves again at once, back or to a square that it could have reached in one move.
fn detour(line: &Variation) -> Option<Found> {
    let (first, next) = (line.mv(0)?, line.mv(2)?);
    let moves_again = next.from() == first.to()
        && line.position(0).piece_on(first.from()).kind() != Kind::Pawn
        && line.moves().take(3).all(|mv| !mv.is_capture() && !mv.is_castling())
        && !line.position(2).in_check();
    // If the opponent goes back too, nobody has lost time.
    let is_mutual =
        line.mv(1).zip(line.mv(3)).is_some_and(|(reply, next)| next.to() == reply.from());
    (moves_again && !is_mutual).then_some(())?;
    if next.to() == first.from() {
        return Some((Slip::Returns(line.cut(3)), 230));
    }
    let is_direct = |mv: &Move| (mv.from(), mv.to()) == (first.from(), next.to());
    // A check or an attack that makes the opponent answer has cost no time.
    let is_free =
        !line.position(1).in_check() && ideas(line, 0).iter().all(|found| found.0.is_modest());
    (is_free && line.position(0).legal_moves().iter().any(is_direct))
        .then(|| (Slip::Detour(line.cut(3)), 185))
}

fn self_pin(line: &Variation) -> Option<Found> {
    let enemy = !line.attacker();
    let is_pinned = |plies, piece| pins(line.position(plies), enemy).any(|pin| pin.front == piece);
    let mut pins = pins(line.position(1), enemy).filter(holds_a_piece);
    let pin = pins.find(|pin| !is_pinned(0, pin.front) && is_pinned(2, pin.front))?;
    Some((Slip::SelfPin(pin.front, pin.back), 200))
}

/// The bishops that stand still for two plies, each with its safe squares before the first and after it.
fn bishops(line: &Variation, own: bool) -> impl Iterator<Item = (Placed, u32, u32)> {
    let side = if own { line.attacker() } else { !line.attacker() };
    let [before, after, later] = [0, 1, 2].map(|plies| line.position(plies));
    let squares = before.pieces(side, Kind::Bishop) & later.pieces(side, Kind::Bishop);
    squares.into_iter().map(move |at| (Placed::at(before, at), room(before, at), room(after, at)))
}

fn blocks(line: &Variation) -> Option<Found> {
    let is_blocked = |&(bishop, had, has): &(Placed, u32, u32)| {
        let is_at_home = bishop.square.rank() == line.attacker().relative_rank(0);
        is_at_home && had >= has + SCOPE && has <= 2 && room(line.position(2), bishop.square) <= 2
    };
    bishops(line, true).find(is_blocked).map(|(bishop, ..)| (Slip::Blocks(bishop), 150))
}

fn opens(line: &Variation) -> Option<Found> {
    let is_pawn = line.position(0).piece_on(line.mv(0)?.from()).kind() == Kind::Pawn;
    let is_freed = |&(bishop, had, has): &(Placed, u32, u32)| {
        is_pawn && has.min(room(line.position(2), bishop.square)) >= had + SCOPE
    };
    bishops(line, false).find(is_freed).map(|(bishop, ..)| (Slip::Opens(bishop), 140))
}

fn sidelines(line: &Variation) -> Option<Found> {
    let mv = line.mv(0).filter(|mv| !mv.is_capture())?;
    let kind = line.position(0).piece_on(mv.from()).kind();
    let (had, has) = (room(line.position(0), mv.from()), room(line.position(1), mv.to()));
    let is_on_edge = |at: Square| [0, 7].contains(&at.file());
    match kind {
        Kind::Pawn | Kind::Queen | Kind::King => None,
        Kind::Knight if is_on_edge(mv.to()) && has <= had.min(4) && line.mv(1)?.to() != mv.to() => {
            Some((Slip::KnightOnTheEdge, 140))
        }
        _ => {
            (had >= has + SCOPE && had >= 2 * has).then_some((Slip::Sidelines(kind, had, has), 115))
        }
    }
}

fn blocks_pawn(line: &Variation) -> Option<Found> {
    let (side, to, after) = (line.attacker(), line.mv(0)?.to(), line.position(1));
    let home = Square::new(to.file(), side.relative_rank(1));
    let is_blocked = (3..=4).contains(&to.file())
        && to.rank() == side.relative_rank(2)
        && after.pieces(side, Kind::Pawn).contains(home)
        && after.pieces(side, Kind::Bishop).contains(to);
    (is_blocked && is_opening(after)).then(|| (Slip::Blocks(Placed::at(after, home)), 130))
}

fn bares_king(line: &Variation) -> Option<Found> {
    let (side, mv, start) = (line.attacker(), line.mv(0)?, line.position(0));
    let on = |file, rank| Square::new(file, side.relative_rank(rank));
    let is_bared = (mv.from(), mv.to()) == (on(5, 1), on(5, 2))
        && !mv.is_capture()
        && start.pieces(side, Kind::Pawn).contains(mv.from())
        && start.king(side) == on(4, 0)
        && !start.pieces(side, Kind::Pawn).contains(on(4, 1));
    (is_bared && measures::faces_attack(start, side)).then_some((Slip::BaresKing, 200))
}

fn gives_up_centre(line: &Variation) -> Option<Found> {
    let (side, mv, end) = (line.attacker(), line.mv(0)?, line.settled(2)?);
    let is_given_up = line.position(0).victim(mv) == Some(Kind::Pawn)
        && centre_pawns(line.position(0), side) == 1
        && CENTRE.contains(&mv.from())
        && line.position(0).pieces(side, Kind::Pawn).contains(mv.from())
        && end.gain_at(end.len()) == 0
        && (centre_pawns(end.end(), side), centre_pawns(end.end(), !side)) == (0, 2);
    is_given_up.then_some((Slip::GivesUpCentre, 170))
}

/// The man that moves and the one that it takes, if the reply makes that an even exchange.
fn exchange(line: &Variation) -> Option<[Placed; 2]> {
    let mv = line.mv(0).filter(|mv| mv.is_capture() && !mv.is_en_passant())?;
    let men = [mv.from(), mv.to()].map(|at| Placed::at(line.position(0), at));
    (line.mv(1)?.to() == mv.to() && line.gain_at(2) == 0).then_some(men)
}

/// The same, unless they are pawns.
fn trade(line: &Variation) -> Option<[Placed; 2]> {
    exchange(line).filter(|men| men[1].kind != Kind::Pawn)
}

fn trades_when_behind(line: &Variation) -> Option<Found> {
    let side = line.attacker();
    let stays_behind = is_behind(line.position(0), side) && is_behind(line.settled(2)?.end(), side);
    trade(line).filter(|_| stays_behind).map(|_| (Slip::TradesWhenBehind, 190))
}

fn poor_trade(line: &Variation) -> Option<Found> {
    let [own, other] = trade(line).filter(|pieces| pieces[0].worth() == 3)?;
    let [had, has] = [own, other].map(|piece| room(line.position(0), piece.square));
    (had >= has + SCOPE).then_some((Slip::PoorTrade(own, other), 150))
}

fn helps_by_trade(line: &Variation) -> Option<Found> {
    let reply = exchange(line).and(line.mv(1))?;
    let piece = Placed::at(line.position(2), reply.to());
    let gains = room(line.position(2), reply.to()) >= room(line.position(0), reply.from()) + SCOPE;
    let stays = line.mv(2)?.to() != reply.to() && !matches!(piece.kind, Kind::Pawn | Kind::King);
    (gains && stays).then_some((Slip::HelpsByTrade(piece), 125))
}

fn cedes_file(line: &Variation) -> Option<Found> {
    let (side, to) = (line.attacker(), line.mv(0)?.to());
    let [own, _] = trade(line)?;
    let (after, file) = (line.position(2), Bitboard::file(to.file()));
    let is_ceded = own.kind == Kind::Rook
        && own.square.file() == to.file()
        && after.pieces(!side, Kind::Rook).contains(to)
        && after.pieces(side, Kind::Rook).any()
        && ((after.by_kind(Kind::Pawn) | after.by_color(side)) & file).is_empty();
    is_ceded.then_some((Slip::CedesFile(to), 170))
}
