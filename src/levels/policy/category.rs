//! One-hot encoding: each value of each fact gets a row of weights of its own.

use arrayvec::ArrayVec;

use crate::chess::{Kind, Square};

/// A type with a few values, which are numbered from 0.
pub trait Category {
    const COUNT: usize;

    fn index(self) -> usize;
}

/// A count from 0 to `MOST`. A larger one is taken as `MOST`.
#[derive(Clone, Copy)]
pub struct UpTo<const MOST: usize>(pub u32);

impl<const MOST: usize> UpTo<MOST> {
    /// How many of the rising `steps` are reached by `value`.
    pub fn steps(value: impl Into<i32>, steps: [i32; MOST]) -> Self {
        let value = value.into();
        Self(steps.partition_point(|&step| step <= value) as u32)
    }
}

impl<const MOST: usize> Category for UpTo<MOST> {
    const COUNT: usize = MOST + 1;

    fn index(self) -> usize {
        MOST.min(self.0 as usize)
    }
}

macro_rules! numbered {
    ($($type:ty: $count:literal),*) => {$(
        impl Category for $type {
            const COUNT: usize = $count;

            fn index(self) -> usize {
                self as usize
            }
        }
    )*};
}

numbered!(bool: 2, Kind: 6, Square: 64);

impl<T: Category> Category for Option<T> {
    const COUNT: usize = T::COUNT + 1;

    fn index(self) -> usize {
        self.map_or(T::COUNT, T::index)
    }
}

macro_rules! combined {
    ($($part:ident $place:tt),*) => {
        impl<$($part: Category),*> Category for ($($part,)*) {
            const COUNT: usize = 1 $(* $part::COUNT)*;

            fn index(self) -> usize {
                let mut index = 0;
                $(index = index * $part::COUNT + self.$place.index();)*
                index
            }
        }
    };
}

combined!(A 0, B 1);
combined!(A 0, B 1, C 2);
combined!(A 0, B 1, C 2, D 3);

/// The rows that some facts select. Each fact takes the next block of rows, so the same facts must
/// always be added in the same order.
#[derive(Default)]
pub struct Features {
    /// There is room for a board with a piece on every square.
    rows: ArrayVec<u16, 160>,
    end: usize,
}

impl Features {
    /// An empty list, whose rows come after all that `self` could have.
    pub fn successor(&self) -> Self {
        Self { rows: ArrayVec::new(), end: self.end }
    }

    /// Adds a fact that has one value.
    pub fn add(&mut self, value: impl Category) {
        self.add_all([value]);
    }

    /// Adds a fact that has any number of values at once.
    pub fn add_all<T: Category>(&mut self, values: impl IntoIterator<Item = T>) {
        self.rows.extend(values.into_iter().map(|value| (self.end + value.index()) as u16));
        self.end += T::COUNT;
    }

    pub fn rows(&self) -> impl Iterator<Item = usize> {
        self.rows.iter().map(|&row| row.into())
    }

    /// The first row that none of these facts can select.
    pub fn end(&self) -> usize {
        self.end
    }
}
