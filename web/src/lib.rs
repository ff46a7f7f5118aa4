//! Rokade's bindings for WebAssembly. The rules of chess and the coach's wording stay in the core.

mod job;
mod page;
mod review;
mod uci;

use std::time::Duration;

use wasm_bindgen::prelude::*;

#[link(wasm_import_module = "../engine/jobs.ts")]
unsafe extern "C" {
    /// Suspends the running job if the host is due a turn, and returns whether it is cancelled.
    safe fn pause(milliseconds: f64) -> bool;
}

#[wasm_bindgen(start)]
fn start() {
    // Left alone, every run would have the same random numbers.
    fastrand::seed(js_sys::Math::random().to_bits());
    rokade::share_thread(|time: Duration| pause(time.as_secs_f64() * 1000.0));
    // A panic would trap without its message. This throws what a trap does, which hosts take as fatal.
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_val(js_sys::WebAssembly::RuntimeError::new(&panic.to_string()).into())
    }));
}
