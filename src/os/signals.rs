//! The signals that only some systems have.

use std::ffi::c_int;

use signal_hook::consts;

/// The signals that ask a program to end.
pub const ENDING_SIGNALS: &[c_int] = &[
    consts::SIGINT,
    consts::SIGTERM,
    #[cfg(unix)]
    consts::SIGHUP,
];

/// A write past `ulimit -f` kills the process unless its signal has a handler. With one, the write
/// fails with an error that can be reported.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(consts::SIGXFSZ, std::sync::Arc::default());
}
