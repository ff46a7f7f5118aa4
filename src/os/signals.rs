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

/// The signal of a closed terminal, unless the program was started to outlive that, as by `nohup`.
#[cfg(unix)]
#[allow(unsafe_code)]
pub fn hangup() -> Option<c_int> {
    // SAFETY: Zeroes are a valid `sigaction`, and without a new action the call only fills it in.
    let action = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(consts::SIGHUP, std::ptr::null(), &mut action);
        action
    };
    (action.sa_sigaction != libc::SIG_IGN).then_some(consts::SIGHUP)
}

/// Other systems have no signal for a closed terminal.
#[cfg(not(unix))]
pub fn hangup() -> Option<c_int> {
    None
}
