//! The 64 squares.

use std::fmt;

use super::{Bitboard, index_by};

/// Declares the squares and a conversion from numbers that compiles to a mask, with no `unsafe`.
macro_rules! squares {
    ($($name:ident)*) => {
        /// A square of the board. Its number runs from 0 for a1 and 1 for b1 to 63 for h8.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[expect(missing_docs, reason = "the names say it all")]
        pub enum Square { $($name),* }

        impl Square {
            /// Every square, from a1 to h8.
            pub const ALL: [Self; 64] = [$(Self::$name),*];

            /// The square whose number is the low six bits of `index`.
            #[inline(always)]
            pub const fn from_index(index: u8) -> Self {
                $(const $name: u8 = Square::$name as u8;)*
                match index & 63 {
                    $($name => Self::$name,)*
                    _ => unreachable!(),
                }
            }
        }
    };
}

squares! {
    A1 B1 C1 D1 E1 F1 G1 H1
    A2 B2 C2 D2 E2 F2 G2 H2
    A3 B3 C3 D3 E3 F3 G3 H3
    A4 B4 C4 D4 E4 F4 G4 H4
    A5 B5 C5 D5 E5 F5 G5 H5
    A6 B6 C6 D6 E6 F6 G6 H6
    A7 B7 C7 D7 E7 F7 G7 H7
    A8 B8 C8 D8 E8 F8 G8 H8
}

impl Square {
    /// The square on this file and rank, each counted from 0 to 7.
    #[inline(always)]
    pub const fn new(file: u8, rank: u8) -> Self {
        Self::from_index((rank & 7) << 3 | (file & 7))
    }

    /// The square with this name, such as `e4`, in either case.
    pub fn from_name(name: &str) -> Option<Self> {
        let &[file, rank] = name.as_bytes() else { return None };
        let (file, rank) = (file.to_ascii_lowercase().wrapping_sub(b'a'), rank.wrapping_sub(b'1'));
        (file < 8 && rank < 8).then(|| Self::new(file, rank))
    }

    /// The file, from 0 for a.
    #[inline(always)]
    pub const fn file(self) -> u8 {
        self as u8 & 7
    }

    /// The rank, from 0 for White's back rank.
    #[inline(always)]
    pub const fn rank(self) -> u8 {
        self as u8 >> 3
    }

    /// A king's moves from here to `other`.
    pub(crate) fn distance(self, other: Self) -> u8 {
        self.file().abs_diff(other.file()).max(self.rank().abs_diff(other.rank()))
    }

    /// The file's small letter.
    pub const fn file_letter(self) -> char {
        (b'a' + self.file()) as char
    }

    /// The same square as the other side sees it.
    #[inline(always)]
    pub const fn flip_rank(self) -> Self {
        Self::from_index(self as u8 ^ 56)
    }

    /// The set of just this square.
    #[inline(always)]
    pub const fn bit(self) -> Bitboard {
        Bitboard(1 << self as u8)
    }

    /// The square whose number is `by` higher. The caller must know that it is on the board.
    #[inline(always)]
    pub(crate) const fn offset(self, by: i8) -> Self {
        Self::from_index((self as u8).wrapping_add_signed(by))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file_letter(), self.rank() + 1)
    }
}

index_by!(Square, 64);
