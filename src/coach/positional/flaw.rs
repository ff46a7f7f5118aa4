//! What can be wrong with one side's position, as measured on the board.

use crate::chess::{Bitboard, Color, Kind, Position, Square, attacks};

/// What an enemy's passed pawn can account for on each rank, in centipawns.
const PASSED: [i32; 7] = [0, 90, 100, 140, 240, 450, 800];
/// With this much in pieces at most, in pawns, a side cannot harm a king that comes out.
const ENDING_PIECES: u32 = 8;
/// Development and the centre are counted up to this move.
const OPENING_MOVES: u32 = 18;
const CENTRE: [Square; 4] = [Square::D4, Square::E4, Square::D5, Square::E5];

/// A kind of flaw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    /// The king stays in the middle, without the right to castle.
    LostCastling,
    /// The king is in the middle, and may still castle.
    Uncastled,
    /// A file at the king has no pawn to cover it.
    Shelter,
    /// The king has left its first two ranks while there is a queen to attack it.
    ExposedKing,
    /// A queen and other pieces attack the squares round the king.
    KingAttack,
    /// Knights and bishops are still at home.
    Development,
    /// The opponent has pawns in the centre.
    Centre,
    /// The opponent has a passed pawn.
    PassedPawn,
    /// A pawn has no neighbour.
    IsolatedPawn,
    /// Two pawns share a file.
    DoubledPawns,
    /// A piece has no safe move.
    ShutIn,
    /// A piece is pinned to its king or queen.
    Pinned,
    /// The opponent's rook has an open file to itself.
    OpenFile,
    /// The opponent's rook is on the seventh rank.
    SeventhRank,
    /// The opponent's knight is backed by a pawn, and no pawn can drive it off.
    Outpost,
    /// The opponent alone has both bishops.
    BishopPair,
    /// The king is far from the centre in an ending.
    PassiveKing,
    /// The pieces reach few squares.
    Activity,
}

/// One thing that is wrong with a side's position.
#[derive(Clone, Copy, Debug)]
pub struct Flaw {
    /// Its kind.
    pub theme: Theme,
    /// The side that suffers from it.
    pub side: Color,
    /// The square that it is about, or else the king's.
    pub square: Square,
    /// The piece on that square, if there is one.
    pub kind: Option<Kind>,
    /// What was counted.
    pub count: i32,
    /// The largest loss that it can account for, in centipawns.
    pub size: i32,
}

impl Flaw {
    /// The same flaw in another position, if that has it in any degree.
    pub fn counterpart(&self, position: &Position) -> Option<Self> {
        use Theme::{DoubledPawns, IsolatedPawn, OpenFile, PassedPawn, Shelter};
        let is_of_a_file =
            matches!(self.theme, Shelter | PassedPawn | IsolatedPawn | DoubledPawns | OpenFile);
        let flaws = self.theme.flaws(position, self.side).into_iter();
        let alike =
            flaws.filter(|other| !is_of_a_file || self.square.file() == other.square.file());
        alike.max_by_key(|other| other.size)
    }

    /// How much worse it is than its counterpart in `position`.
    pub fn excess(&self, position: &Position) -> i32 {
        self.size - self.counterpart(position).map_or(0, |other| other.size)
    }
}

/// A flaw's square, count and size.
type Measure = (Square, i32, i32);

impl Theme {
    /// Every theme.
    pub const ALL: [Self; 18] = [
        Self::LostCastling,
        Self::Uncastled,
        Self::Shelter,
        Self::ExposedKing,
        Self::KingAttack,
        Self::Development,
        Self::Centre,
        Self::PassedPawn,
        Self::IsolatedPawn,
        Self::DoubledPawns,
        Self::ShutIn,
        Self::Pinned,
        Self::OpenFile,
        Self::SeventhRank,
        Self::Outpost,
        Self::BishopPair,
        Self::PassiveKing,
        Self::Activity,
    ];

    /// Whether standing still is a flaw, so that it need not be new.
    pub fn is_a_race(self) -> bool {
        matches!(self, Self::Uncastled | Self::Development | Self::PassiveKing | Self::Activity)
    }

    /// The flaws of this kind that `side` has.
    pub fn flaws(self, position: &Position, side: Color) -> Vec<Flaw> {
        let each = |squares: Bitboard, size| squares.into_iter().map(|at| (at, 1, size)).collect();
        let measures: Vec<Measure> = match self {
            Self::Shelter => each(missing_shelter(position, side), 170),
            Self::PassedPawn => passed_pawns(position, !side),
            Self::IsolatedPawn => each(isolated_pawns(position, side), 110),
            Self::DoubledPawns => each(doubled_pawns(position, side), 110),
            Self::ShutIn => each(shut_in(position, side), 140),
            Self::Pinned => each(pinned(position, side), 150),
            Self::OpenFile => each(rooks_on_open_files(position, !side), 110),
            Self::SeventhRank => each(rooks_on_the_seventh(position, !side), 160),
            Self::Outpost => each(outposts(position, !side), 130),
            _ => {
                let (count, size) = self.count(position, side);
                Vec::from_iter((size > 0).then_some((position.king(side), count, size)))
            }
        };
        let flaw = |(square, count, size)| {
            let kind = position.piece_at(square).map(|piece| piece.kind());
            Flaw { theme: self, side, square, kind, count, size }
        };
        measures.into_iter().map(flaw).collect()
    }

    /// The count and the size of a flaw that a side has once at most.
    fn count(self, position: &Position, side: Color) -> (i32, i32) {
        let (king, is_opening) = (position.king(side), position.fullmove_number() <= OPENING_MOVES);
        let may_castle = (position.castling_rooks() & position.by_color(side)).any();
        let is_in_the_middle = faces_attack(position, side) && (3..=5).contains(&king.file());
        let bishops = |side| position.pieces(side, Kind::Bishop);
        let has_pair = |side| {
            (bishops(side) & Bitboard::DARK).any() && (bishops(side) & !Bitboard::DARK).any()
        };
        let times = |count: i32, size: i32| (count, count * size);
        match self {
            Self::LostCastling => times((is_in_the_middle && !may_castle).into(), 240),
            Self::Uncastled => times(is_in_the_middle.into(), 110 * i32::from(may_castle)),
            Self::ExposedKing if faces_attack(position, side) => {
                times((i32::from(side.relative_rank(king.rank())) - 1).clamp(0, 2), 350)
            }
            Self::KingAttack => {
                let count = king_attackers(position, side);
                (count, if count > 2 { 160 * (count - 1) } else { 0 })
            }
            Self::Development if is_opening => {
                let home = minor_pieces(position, side) & Bitboard::rank(side.relative_rank(0));
                times(home.count() as i32, 115)
            }
            Self::Centre if is_opening => {
                let pawns = position.pieces(!side, Kind::Pawn);
                times(CENTRE.into_iter().filter(|&at| pawns.contains(at)).count() as i32, 100)
            }
            Self::BishopPair => times((has_pair(!side) && !has_pair(side)).into(), 110),
            Self::PassiveKing
                if Color::ALL.iter().all(|&side| pieces(position, side) <= ENDING_PIECES) =>
            {
                let steps = |at: Square| {
                    at.file().abs_diff(king.file()).max(at.rank().abs_diff(king.rank()))
                };
                let steps = CENTRE.into_iter().map(steps).min().map_or(0, i32::from);
                (steps, 120 * steps + 1)
            }
            Self::Activity => {
                let count = movers(position, side)
                    .map(|at| safe_squares(position, at).count() as i32)
                    .sum();
                (count, 16 * (300 - count))
            }
            _ => (0, 0),
        }
    }
}

/// The worth of a side's pieces without its pawns.
pub fn pieces(position: &Position, side: Color) -> u32 {
    position.points(side) - position.pieces(side, Kind::Pawn).count()
}

/// Whether the opponent has a queen, and enough to help it.
fn faces_attack(position: &Position, side: Color) -> bool {
    position.pieces(!side, Kind::Queen).any() && pieces(position, !side) >= 14
}

fn minor_pieces(position: &Position, side: Color) -> Bitboard {
    position.pieces(side, Kind::Knight) | position.pieces(side, Kind::Bishop)
}

/// The squares of a side's knights, bishops, rooks and queens.
fn movers(position: &Position, side: Color) -> impl Iterator<Item = Square> {
    (position.by_color(side) & !position.by_kind(Kind::Pawn) & !position.by_kind(Kind::King))
        .into_iter()
}

fn reach(position: &Position, square: Square) -> Bitboard {
    attacks::of(position.piece_on(square), square, position.occupied())
}

/// Where a piece can go without being taken by a pawn.
fn safe_squares(position: &Position, square: Square) -> Bitboard {
    let side = position.piece_on(square).color();
    let guarded = attacks::pawns(!side, position.pieces(!side, Kind::Pawn));
    reach(position, square) & !position.by_color(side) & !guarded
}

fn select(squares: Bitboard, is_wanted: impl Fn(Square) -> bool) -> Bitboard {
    squares.into_iter().filter(|&at| is_wanted(at)).fold(Bitboard::EMPTY, |all, at| all | at.bit())
}

fn neighbours(square: Square) -> Bitboard {
    let file = Bitboard::file(square.file());
    file.west() | file.east()
}

/// The ranks in front of `square`, as `side` sees it.
fn ahead(side: Color, square: Square) -> Bitboard {
    let ranks = side.relative_rank(square.rank()) + 1..8;
    ranks.fold(Bitboard::EMPTY, |all, rank| all | Bitboard::rank(side.relative_rank(rank)))
}

/// A square for each file at a king on the wing that has no pawn on its second or third rank.
fn missing_shelter(position: &Position, side: Color) -> Bitboard {
    let (king, [second, third]) =
        (position.king(side), [1, 2].map(|rank| Bitboard::rank(side.relative_rank(rank))));
    let is_sheltering = side.relative_rank(king.rank()) < 2 && !(3..=4).contains(&king.file());
    let cover = position.pieces(side, Kind::Pawn) & (second | third);
    select((neighbours(king) | Bitboard::file(king.file())) & second, |at| {
        let is_wing = !(3..=4).contains(&at.file());
        is_sheltering
            && is_wing
            && faces_attack(position, side)
            && (cover & Bitboard::file(at.file())).is_empty()
    })
}

/// The enemy pieces that attack a square next to the king, if a queen is among them.
fn king_attackers(position: &Position, side: Color) -> i32 {
    let zone = attacks::king(position.king(side));
    let attackers =
        Vec::from_iter(movers(position, !side).filter(|&at| (reach(position, at) & zone).any()));
    let has_queen = attackers.iter().any(|&at| position.by_kind(Kind::Queen).contains(at));
    if has_queen { attackers.len() as i32 } else { 0 }
}

fn passed_pawns(position: &Position, owner: Color) -> Vec<Measure> {
    let passed = select(position.pieces(owner, Kind::Pawn), |at| {
        let file = Bitboard::file(at.file());
        let blockers = position.pieces(!owner, Kind::Pawn) & neighbours(at)
            | position.by_kind(Kind::Pawn) & file;
        (blockers & ahead(owner, at)).is_empty()
    });
    let weight = if pieces(position, !owner) <= ENDING_PIECES { 3 } else { 2 };
    let measure =
        |at: Square| (at, 1, PASSED[usize::from(owner.relative_rank(at.rank()))] * weight / 2);
    passed.into_iter().map(measure).collect()
}

/// A pawn that has no enemy pawn in its way is more of an asset, and is left out.
fn isolated_pawns(position: &Position, side: Color) -> Bitboard {
    let (pawns, passed) = (position.pieces(side, Kind::Pawn), passed_pawns(position, side));
    select(pawns, |at| {
        pawns.count() > 3
            && (pawns & neighbours(at)).is_empty()
            && passed.iter().all(|pawn| pawn.0 != at)
    })
}

fn doubled_pawns(position: &Position, side: Color) -> Bitboard {
    let pawns = position.pieces(side, Kind::Pawn);
    select(pawns, |at| (pawns & Bitboard::file(at.file()) & ahead(side, at)).any())
}

/// Knights and bishops that have come out and have nowhere to go, and a rook behind its king.
fn shut_in(position: &Position, side: Color) -> Bitboard {
    let home = Bitboard::rank(side.relative_rank(0));
    let is_stuck = |at| safe_squares(position, at).is_empty();
    let is_cornered = |at: Square| {
        let king = position.king(side);
        let is_outside =
            if king.file() < 4 { at.file() < king.file() } else { at.file() > king.file() };
        home.contains(king)
            && !(3..=4).contains(&king.file())
            && is_outside
            && (safe_squares(position, at) & !home).is_empty()
    };
    select(minor_pieces(position, side) & !home, is_stuck)
        | select(position.pieces(side, Kind::Rook) & home & !position.castling_rooks(), is_cornered)
}

/// Knights and bishops that a bishop or a rook holds in front of their king or queen.
fn pinned(position: &Position, side: Color) -> Bitboard {
    let sliders = position.pieces(!side, Kind::Bishop) | position.pieces(!side, Kind::Rook);
    let kind = |at| position.piece_on(at).kind();
    select(minor_pieces(position, side), |at| {
        sliders.into_iter().filter(|&slider| kind(slider) != kind(at)).any(|slider| {
            position.x_rays(slider).any(|(front, back)| front == at && kind(back) >= Kind::Queen)
        })
    })
}

fn rooks_on_open_files(position: &Position, owner: Color) -> Bitboard {
    let rivals = position.pieces(!owner, Kind::Rook) | position.pieces(!owner, Kind::Queen);
    select(position.pieces(owner, Kind::Rook), |at| {
        pieces(position, !owner) > ENDING_PIECES
            && ((position.by_kind(Kind::Pawn) | rivals) & Bitboard::file(at.file())).is_empty()
    })
}

/// Only rooks that find pawns there, or cut the king off.
fn rooks_on_the_seventh(position: &Position, owner: Color) -> Bitboard {
    let seventh = Bitboard::rank(owner.relative_rank(6));
    let has_targets = (position.pieces(!owner, Kind::Pawn) & seventh).any()
        || position.king(!owner).rank() == owner.relative_rank(7);
    select(position.pieces(owner, Kind::Rook) & seventh, |_| has_targets)
}

fn outposts(position: &Position, owner: Color) -> Bitboard {
    let backed = attacks::pawns(owner, position.pieces(owner, Kind::Pawn));
    select(position.pieces(owner, Kind::Knight) & backed, |at| {
        (4..=5).contains(&owner.relative_rank(at.rank()))
            && (1..=6).contains(&at.file())
            && (position.pieces(!owner, Kind::Pawn) & neighbours(at) & ahead(owner, at)).is_empty()
    })
}
