//! Waiting for another thread.

use std::sync::{Condvar, Mutex};
use std::time::Duration;

use crate::os::lock;

/// Sleeps until `changed` is notified and `condition` no longer holds.
pub fn sleep_while<T>(changed: &Condvar, state: &Mutex<T>, condition: impl FnMut(&mut T) -> bool) {
    drop(changed.wait_while(lock(state), condition));
}

/// As [`sleep_while`], but for no longer than `time`.
pub fn sleep_while_at_most<T>(
    time: Duration,
    changed: &Condvar,
    state: &Mutex<T>,
    condition: impl FnMut(&mut T) -> bool,
) {
    drop(changed.wait_timeout_while(lock(state), time, condition));
}
