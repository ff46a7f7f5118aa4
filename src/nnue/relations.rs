//! The relation features: threats and pawn pairs.
//!
//! Two pieces are related if one attacks or defends the other, which the field calls a threat, or
//! if they are pawns on the same or neighbouring files. Kings take no part. Two pieces have one
//! relation at most: where each attacks the other, one attack implies the other.

use once_cell::sync::Lazy;

use super::board::Board;
use super::features::{Feature, Orientation};
use super::weights::RELATION_ROWS;
use crate::chess::Kind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Color, Kind, Piece, Square, attacks};
use crate::os::HugeSlice;

/// More relations than any board has. A piece attacks 8 others at most, and a pawn attacks 2 and
/// shares 17 pairs at most, so 48 pawns and 14 other pieces make 616 at most.
pub const MAX_RELATIONS: usize = 640;

/// For each kind but the king, the kinds that it has rows for attacking. The other attacks, such as
/// a rook's on a queen, use the row of the reverse attack.
pub const TARGETS: [&[Kind]; 5] = [
    &[Pawn, Knight, Rook],
    &[Pawn, Knight, Bishop, Rook, Queen],
    &[Pawn, Knight, Bishop, Rook],
    &[Pawn, Knight, Bishop, Rook],
    &[Pawn, Knight, Bishop, Rook, Queen],
];

/// A [`Feature`] fits in so many bits.
const FEATURE_BITS: u32 = 10;

/// Every [`Relation`] is a number below this.
const PAIRS: usize = 1 << (2 * FEATURE_BITS);

/// The features of two related pieces, in either order.
#[derive(Clone, Copy)]
pub struct Relation(u32);

/// Something that takes the relations that are found on a board.
pub trait RelationList {
    /// Takes one more.
    fn push(&mut self, relation: Relation);
}

/// The relations of a board.
#[cfg(feature = "train")]
pub type Relations = arrayvec::ArrayVec<Relation, MAX_RELATIONS>;

#[cfg(feature = "train")]
impl RelationList for Relations {
    #[inline(always)]
    fn push(&mut self, relation: Relation) {
        self.push(relation);
    }
}

impl Relation {
    #[inline(always)]
    fn new(one: Feature, other: Feature) -> Self {
        Self(u32::from(one.0) << FEATURE_BITS | u32::from(other.0))
    }
}

/// The rows that differ only in the square of the source. They follow one another.
#[derive(Clone, Copy)]
pub struct Family {
    /// The piece that attacks. White stands for the side whose perspective it is.
    pub source: Piece,
    /// The piece that is attacked.
    pub target: Piece,
    /// The target's square.
    pub to: Square,
    /// The squares that the source can be on, each with a row.
    pub origins: Bitboard,
}

impl Family {
    /// Every family, in the order of the rows.
    pub fn all() -> impl Iterator<Item = Self> {
        let pieces = |kinds: &'static [Kind]| {
            kinds.iter().flat_map(|&kind| Color::ALL.map(|color| Piece::new(color, kind)))
        };
        pieces(&[Pawn, Knight, Bishop, Rook, Queen]).flat_map(move |source| {
            pieces(TARGETS[source.kind() as usize]).flat_map(move |target| {
                homes(target).into_iter().map(move |to| Self::new(source, target, to))
            })
        })
    }

    fn new(source: Piece, target: Piece, to: Square) -> Self {
        let mut origins = match (source.kind(), target.kind()) {
            (Pawn, Pawn) => near_files(to),
            (kind, _) => attacks::of(Piece::new(!source.color(), kind), to, Bitboard::EMPTY),
        };
        if source.kind() == target.kind() {
            origins &= above(to);
        }
        Self { source, target, to, origins: origins & homes(source) }
    }
}

/// The squares that `piece` can stand on.
fn homes(piece: Piece) -> Bitboard {
    if piece.kind() == Pawn { !(Bitboard::rank(0) | Bitboard::rank(7)) } else { Bitboard::FULL }
}

/// The squares with a higher number than `square`.
#[inline(always)]
fn above(square: Square) -> Bitboard {
    Bitboard(!1 << square as u8)
}

/// The file of `square`, and those beside it.
#[inline(always)]
fn near_files(square: Square) -> Bitboard {
    let file = Bitboard::file(square.file());
    file | file.west() | file.east()
}

/// The number of each relation's row. Look-ups go all over the table, so it fills one huge page.
#[derive(Clone, Copy)]
pub struct RelationIndex(&'static [u16; PAIRS]);

impl RelationIndex {
    /// The table, which is built on first use.
    #[inline(always)]
    pub fn get() -> Self {
        static TABLE: Lazy<HugeSlice<[u16; PAIRS]>> = Lazy::new(RelationIndex::build);
        Self(&TABLE[0])
    }

    fn build() -> HugeSlice<[u16; PAIRS]> {
        let mut table = HugeSlice::<[u16; PAIRS]>::new(1).expect("two mebibytes are free");
        let mut row = 0;
        for Family { source, target, to, origins } in Family::all() {
            for from in origins {
                let (one, other) = (Feature::new(source, from), Feature::new(target, to));
                table[0][Relation::new(one, other).0 as usize] = row;
                table[0][Relation::new(other, one).0 as usize] = row;
                row += 1;
            }
        }
        assert_eq!(usize::from(row), RELATION_ROWS);
        table
    }

    /// The row of `relation` for a side that turns the board by `orientation`.
    #[inline(always)]
    pub fn row(self, orientation: Orientation, relation: Relation) -> u16 {
        let flip = u32::from(orientation.0) << FEATURE_BITS | u32::from(orientation.0);
        self.0[(relation.0 ^ flip) as usize % PAIRS]
    }
}

impl Board {
    /// Lists all relations of the board.
    #[cfg(feature = "train")]
    #[inline(always)]
    pub fn all_relations(&self, list: &mut impl RelationList) {
        self.relations_lost_by(self.occupied(), list);
    }

    /// Lists the relations that the board has and that another, which differs from it on just the
    /// squares `changed`, does not have.
    #[inline(always)]
    pub fn relations_lost_by(&self, changed: Bitboard, list: &mut impl RelationList) {
        for square in changed & self.occupied() & !self.kinds[King] {
            let feature = self.feature(square);
            // A relation between two changed squares is listed with the higher one only.
            for other in self.related_to(square) & !(changed & above(square)) {
                list.push(Relation::new(feature, self.feature(other)));
            }
        }
        for square in changed & !self.occupied() {
            self.relations_across(square, changed, list);
        }
    }

    /// The pieces that are related to the one on `square`, which is no king.
    #[inline(always)]
    fn related_to(&self, square: Square) -> Bitboard {
        let (piece, kinds) = (self.piece_on(square), &self.kinds);
        let diagonal = attacks::bishop(square, self.occupied());
        let straight = attacks::rook(square, self.occupied());
        let pawn = attacks::pawn(piece.color(), square) | near_files(square) & kinds[Pawn];
        let knight = attacks::knight(square);
        // A look-up is faster here than a branch, which the processor would often mispredict.
        let reach = [pawn, knight, diagonal, straight, diagonal | straight, Bitboard::EMPTY];
        let attackers = self.sliders(diagonal, straight)
            | knight & kinds[Knight]
            | attacks::pawn(Color::White, square) & self.pawns(Color::Black)
            | attacks::pawn(Color::Black, square) & self.pawns(Color::White);
        (reach[piece.kind()] & self.occupied() | attackers) & !kinds[King] & !square.bit()
    }

    /// The pieces on a square's `diagonal` and `straight` rays that slide along them.
    #[inline(always)]
    fn sliders(&self, diagonal: Bitboard, straight: Bitboard) -> Bitboard {
        let kinds = &self.kinds;
        diagonal & (kinds[Bishop] | kinds[Queen]) | straight & (kinds[Rook] | kinds[Queen])
    }

    /// Lists the threats between unchanged pieces that pass over the empty `square`.
    #[inline(always)]
    fn relations_across(&self, square: Square, changed: Bitboard, list: &mut impl RelationList) {
        let diagonal = attacks::bishop(square, self.occupied());
        let straight = attacks::rook(square, self.occupied());
        let ends = (diagonal | straight) & self.occupied() & !self.kinds[King] & !changed;
        let sliders = self.sliders(diagonal, straight) & ends;
        for from in sliders {
            // Two sliders that face each other are listed with the higher one only, and a line over
            // several changed squares with the square nearest to the slider.
            let target = attacks::ray(from, square) & ends & !(sliders & above(from));
            if target.any() & (attacks::between(from, square) & changed).is_empty() {
                list.push(Relation::new(self.feature(from), self.feature(target.lowest())));
            }
        }
    }
}
