//! What threads need to survive one another's panics.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks despite poison: no lock here guards data that a panic could leave half changed.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs its function when it is dropped, so that a thread which panics leaves no other waiting.
pub struct OnExit<F: FnMut()>(pub F);

impl<F: FnMut()> Drop for OnExit<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}
