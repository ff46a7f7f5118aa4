//! Writes the JavaScript and the types for a module: `bindgen MODULE FOLDER`.
//!
//! The program `wasm-bindgen` does the same, but takes minutes longer to install, and must be of
//! exactly the library's version.

use std::env;
use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &Vec::from_iter(env::args_os())[..] else {
        return Err("usage: bindgen MODULE FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("rokade").typescript(true).omit_default_module_path(true);
    Ok(bindgen.web(true)?.generate(folder)?)
}
