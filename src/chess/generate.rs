//! The legal move generator.

use super::{Bitboard, Kind, Move, MoveList, Position, Square, attacks};

/// Captures, and promotions to a queen.
pub const NOISY: u8 = 1;
/// Every other move.
pub const QUIET: u8 = 2;
/// Both.
pub const ALL: u8 = NOISY | QUIET;

/// A receiver of generated moves. They are passed as sets where possible, so that counting them is
/// quick.
pub trait MoveSink {
    /// Takes one move.
    fn push(&mut self, mv: Move);

    /// Takes the moves of one piece, which capture where they land on `enemies`.
    #[inline(always)]
    fn push_piece(&mut self, from: Square, targets: Bitboard, enemies: Bitboard) {
        for to in targets {
            self.push(Move::new(
                from,
                to,
                if enemies.contains(to) { Move::CAPTURE } else { Move::PLAIN },
            ));
        }
    }

    /// Takes moves of several pawns that all make the same `step`.
    #[inline(always)]
    fn push_pawns(&mut self, targets: Bitboard, step: i8, flags: u16) {
        for to in targets {
            self.push(Move::new(to.offset(-step), to, flags));
        }
    }
}

impl MoveSink for MoveList {
    #[inline(always)]
    fn push(&mut self, mv: Move) {
        MoveList::push(self, mv);
    }
}

struct Counter(u32);

impl MoveSink for Counter {
    #[inline(always)]
    fn push(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn push_piece(&mut self, _: Square, targets: Bitboard, _: Bitboard) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn push_pawns(&mut self, targets: Bitboard, _: i8, _: u16) {
        self.0 += targets.count();
    }
}

impl Position {
    /// Every legal move.
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.generate::<ALL>(&mut moves);
        moves
    }

    /// The number of legal moves.
    #[inline(always)]
    pub(crate) fn count_legal_moves(&self) -> u32 {
        let mut counter = Counter(0);
        self.generate::<ALL>(&mut counter);
        counter.0
    }

    /// Gives `sink` the legal moves of the classes in `WHICH`.
    #[inline(always)]
    pub(crate) fn generate<const WHICH: u8>(&self, sink: &mut impl MoveSink) {
        let (ours, enemies, king) =
            (self.colors[self.side], self.colors[!self.side], self.king(self.side));
        let wanted = match WHICH {
            NOISY => enemies,
            QUIET => !self.occupied(),
            _ => !ours,
        };
        let allowed = self.check_mask();
        let pawns = self.kinds[Kind::Pawn] & ours;
        self.pawn_moves::<WHICH>(sink, pawns & !self.pinned, allowed);
        for pawn in pawns & self.pinned {
            self.pawn_moves::<WHICH>(sink, pawn.bit(), allowed & attacks::ray(king, pawn));
        }
        self.piece_moves(sink, wanted & allowed);
        sink.push_piece(king, attacks::king(king) & wanted & !self.threats.all, enemies);
        if WHICH & NOISY != 0
            && let Some(to) = self.en_passant
        {
            for from in self.en_passant_capturers(to) {
                sink.push(Move::new(from, to, Move::EN_PASSANT));
            }
        }
        if WHICH & QUIET != 0 {
            for rook in self.castling_rooks & ours {
                if self.may_castle(rook) {
                    sink.push(Move::new(king, rook, Move::CASTLING));
                }
            }
        }
    }

    /// The moves of knights, bishops, rooks and queens to `targets`.
    #[inline(always)]
    fn piece_moves(&self, sink: &mut impl MoveSink, targets: Bitboard) {
        let (enemies, occupied, king) =
            (self.colors[!self.side], self.occupied(), self.king(self.side));
        let free = self.colors[self.side] & !self.pinned;
        for from in self.kinds[Kind::Knight] & free {
            sink.push_piece(from, attacks::knight(from) & targets, enemies);
        }
        for from in self.diagonal_sliders() & free {
            sink.push_piece(from, attacks::bishop(from, occupied) & targets, enemies);
        }
        for from in self.straight_sliders() & free {
            sink.push_piece(from, attacks::rook(from, occupied) & targets, enemies);
        }
        for from in (self.diagonal_sliders() | self.straight_sliders()) & self.pinned {
            let reach = attacks::of(self.piece_on(from), from, occupied);
            sink.push_piece(from, reach & attacks::ray(king, from) & targets, enemies);
        }
    }

    /// The moves of `pawns` to `allowed`, other than en passant.
    #[inline(always)]
    fn pawn_moves<const WHICH: u8>(
        &self,
        sink: &mut impl MoveSink,
        pawns: Bitboard,
        allowed: Bitboard,
    ) {
        let (us, step, empty) = (self.side, self.side.forward(), !self.occupied());
        let last_rank = Bitboard::rank(0) | Bitboard::rank(7);
        let (ahead, victims) = (pawns.forward(us), self.colors[!us] & allowed);
        let (west, east, pushed) =
            (ahead.west() & victims, ahead.east() & victims, ahead & empty & allowed);
        if WHICH & NOISY != 0 {
            sink.push_pawns(west & !last_rank, step - 1, Move::CAPTURE);
            sink.push_pawns(east & !last_rank, step + 1, Move::CAPTURE);
        }
        if WHICH & QUIET != 0 {
            let third_rank = ahead & empty & Bitboard::rank(us.relative_rank(2));
            sink.push_pawns(pushed & !last_rank, step, Move::PLAIN);
            sink.push_pawns(third_rank.forward(us) & empty & allowed, 2 * step, Move::PLAIN);
        }
        if (ahead & last_rank).any() {
            promotions::<WHICH>(
                sink,
                step,
                [west, east, pushed].map(|targets| targets & last_rank),
            );
        }
    }
}

/// The promotions on the squares that pawns reach by capturing west, capturing east, and pushing.
#[inline(never)]
fn promotions<const WHICH: u8>(
    sink: &mut impl MoveSink,
    step: i8,
    [west, east, pushed]: [Bitboard; 3],
) {
    for kind in [Kind::Queen, Kind::Knight, Kind::Rook, Kind::Bishop] {
        let flags = Move::promoting(kind);
        if WHICH & NOISY != 0 {
            sink.push_pawns(west, step - 1, flags | Move::CAPTURE);
            sink.push_pawns(east, step + 1, flags | Move::CAPTURE);
        }
        if WHICH & if kind == Kind::Queen { NOISY } else { QUIET } != 0 {
            sink.push_pawns(pushed, step, flags);
        }
    }
}
