//! Prepares what the program embeds: the table of sliding attacks, and the network.

use std::collections::HashMap;
use std::{env, fs, io, path::Path};

#[path = "src/chess/magic.rs"]
mod magic;

fn main() -> io::Result<()> {
    choose_network();
    write_sliding_attacks()
}

/// The variable `ROKADE_NETWORK` names another network, from the package's folder.
fn choose_network() {
    let chosen = env::var("ROKADE_NETWORK").ok().filter(|path| !path.is_empty());
    let path = Path::new(chosen.as_deref().unwrap_or("networks/rokade.nnue"));
    // Cargo keeps this script's output for a copy of the package, so a full path would embed the
    // original's network. This one leads from `src/nnue`, where the file is included.
    let included = Path::new("../..").join(path);
    println!("cargo::rerun-if-env-changed=ROKADE_NETWORK");
    println!("cargo::rustc-env=EMBEDDED_NETWORK={}", included.display());
    if !path.is_file() {
        println!("cargo::error=there is no network file at {}", path.display());
    }
}

fn write_sliding_attacks() -> io::Result<()> {
    let mut numbers = vec![0_u16; magic::TABLE_SIZE];
    let mut sets = vec![0_u64];
    for (magics, steps) in [(&magic::BISHOPS, magic::DIAGONALS), (&magic::ROOKS, magic::STRAIGHTS)]
    {
        for (square, entry) in magics.iter().enumerate() {
            let mut known = HashMap::new();
            for occupied in subsets(entry.blockers) {
                let attacks = magic::slide(square, &steps, occupied);
                let number = *known.entry(attacks).or_insert_with(|| {
                    sets.push(attacks);
                    sets.len() as u16 - 1
                });
                let slot = &mut numbers[entry.index(occupied)];
                assert!(*slot == 0 || *slot == number, "the factor of square {square} collides");
                *slot = number;
            }
        }
    }
    sets.resize(magic::SETS, 0);
    let numbers = numbers.into_iter().flat_map(u16::to_le_bytes);
    let bytes: Vec<u8> = sets.into_iter().flat_map(u64::to_le_bytes).chain(numbers).collect();
    let folder = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    println!("cargo::rerun-if-changed=src/chess/magic.rs");
    fs::write(Path::new(&folder).join("sliding_attacks.bin"), bytes)
}

fn subsets(set: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(set), move |&subset| subset.checked_sub(1).map(|less| less & set))
}
