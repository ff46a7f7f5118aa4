//! Making a signal that ends the program wait until a save is complete.

use std::ffi::c_int;
use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use signal_hook::{consts, flag, low_level};

use crate::os::signals::ENDING_SIGNALS;

/// Lets signals end the program as usual, except during [`SignalGuard::protect`].
#[derive(Clone)]
pub struct SignalGuard {
    is_idle: Arc<AtomicBool>,
    /// The signal that has arrived, or 0.
    pending: Arc<AtomicUsize>,
}

impl SignalGuard {
    /// Installs the handlers. Ctrl-C is left alone if the console handles it.
    pub fn install(is_ctrl_c_handled: bool) -> io::Result<Self> {
        let guard = Self { is_idle: Arc::new(AtomicBool::new(true)), pending: Arc::default() };
        for &signal in ENDING_SIGNALS {
            if signal != consts::SIGINT || !is_ctrl_c_handled {
                flag::register_usize(signal, Arc::clone(&guard.pending), signal as usize)?;
                flag::register_conditional_default(signal, Arc::clone(&guard.is_idle))?;
            }
        }
        Ok(guard)
    }

    /// Runs `work` to its end, and only then obeys a signal that arrived meanwhile.
    pub fn protect<T>(&self, work: impl FnOnce() -> T) -> T {
        let was_idle = self.is_idle.swap(false, SeqCst);
        let result = work();
        if was_idle {
            self.is_idle.store(true, SeqCst);
            self.obey();
        }
        result
    }

    /// Whether a signal is waiting for protected work to end.
    pub fn is_pending(&self) -> bool {
        self.pending.load(SeqCst) != 0
    }

    /// Ends the program if a signal is waiting.
    pub fn obey(&self) {
        if let signal @ 1.. = self.pending.load(SeqCst) {
            let _ = low_level::emulate_default_handler(signal as c_int);
        }
    }
}
