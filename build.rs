//! Writes the table of sliding attacks that the move generator embeds.

use std::{env, fs, io, path::Path};

#[path = "src/chess/magic.rs"]
mod magic;

fn main() -> io::Result<()> {
    let mut table = vec![0_u64; magic::TABLE_SIZE];
    for (magics, steps) in [(&magic::BISHOPS, magic::DIAGONALS), (&magic::ROOKS, magic::STRAIGHTS)]
    {
        for (square, entry) in magics.iter().enumerate() {
            for occupied in subsets(entry.blockers) {
                let attacks = magic::slide(square, &steps, occupied);
                let slot = &mut table[entry.index(occupied)];
                assert!(*slot == 0 || *slot == attacks, "the factor of square {square} collides");
                *slot = attacks;
            }
        }
    }
    let bytes: Vec<u8> = table.into_iter().flat_map(u64::to_le_bytes).collect();
    let folder = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    println!("cargo::rerun-if-changed=src/chess/magic.rs");
    fs::write(Path::new(&folder).join("sliding_attacks.bin"), bytes)
}

fn subsets(set: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(set), move |&subset| subset.checked_sub(1).map(|less| less & set))
}
