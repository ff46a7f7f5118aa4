//! Prepares what the program embeds: the table of sliding attacks, and the network.

use std::collections::HashMap;
use std::{env, fs, io, path::Path};

#[path = "src/chess/magic.rs"]
mod magic;
#[path = "src/nnue/format/stored.rs"]
mod stored;

fn main() -> io::Result<()> {
    write_network()?;
    write_sliding_attacks()
}

/// The variable `ROKADE_NETWORK` names another network, from the package's folder.
fn write_network() -> io::Result<()> {
    let chosen = env::var("ROKADE_NETWORK").ok().filter(|path| !path.is_empty());
    let path = chosen.as_deref().unwrap_or("networks/rokade.nnue");
    println!("cargo::rerun-if-env-changed=ROKADE_NETWORK");
    println!("cargo::rerun-if-changed={path}");
    let Ok(file) = fs::read(path) else {
        println!("cargo::error=there is no network file at {path}");
        return Ok(());
    };
    // WebAssembly is downloaded, so its size matters more than the time that it takes to start.
    let is_downloaded = env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm");
    let uncompressed = if is_downloaded { None } else { stored::uncompressed(&file) };
    write_output("network.nnue", &uncompressed.unwrap_or(file))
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
    println!("cargo::rerun-if-changed=src/chess/magic.rs");
    write_output("sliding_attacks.bin", &bytes)
}

fn write_output(name: &str, bytes: &[u8]) -> io::Result<()> {
    let folder = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join(name), bytes)
}

fn subsets(set: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(set), move |&subset| subset.checked_sub(1).map(|less| less & set))
}
