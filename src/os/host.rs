//! Lending the only thread to the program that the engine runs in, such as a browser.

use std::sync::OnceLock;
use std::time::Duration;

use super::IS_NATIVE;

/// Lets the host do its own work, and returns whether it wants every search to end.
///
/// With a time other than zero the engine is waiting, and the host may keep the thread for that
/// long, or until it has passed on a command.
pub type Pause = fn(Duration) -> bool;

static PAUSE: OnceLock<Pause> = OnceLock::new();

/// Has all long work call `pause` every millisecond or so. Only the first call has an effect, and
/// a build with threads needs none.
pub fn share_thread(pause: Pause) {
    let _ = PAUSE.set(pause);
}

/// The host's [`Pause`], if it shares its thread.
#[inline]
pub fn host() -> Option<Pause> {
    if IS_NATIVE { None } else { PAUSE.get().copied() }
}

/// Gives the host a turn, and returns whether it wants every search to end. No lock that a command
/// needs may be held.
#[inline]
pub fn yield_to_host() -> bool {
    host().is_some_and(|pause| pause(Duration::ZERO))
}
