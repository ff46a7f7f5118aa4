//! Prepares the network that the program embeds.

use std::{env, fs, io, path::Path};

#[path = "src/nnue/format/stored.rs"]
mod stored;

/// The variable `ROKADE_NETWORK` names another network, from the package's folder.
fn main() -> io::Result<()> {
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
    let folder = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join("network.nnue"), uncompressed.unwrap_or(file))
}
