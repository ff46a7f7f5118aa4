//! Locks and owners of files.

use std::fs::{File, Metadata, TryLockError};
use std::io;
use std::path::Path;

/// Locks `folder` against other callers until the result is dropped.
#[cfg(not(windows))]
pub fn try_lock_folder(folder: &Path) -> Result<File, TryLockError> {
    let folder = File::open(folder).map_err(TryLockError::Error)?;
    folder.try_lock().map(|()| folder)
}

/// Windows cannot lock a folder. The lock is a file in it that only one program can have open, and
/// that the system removes when it is closed, even after a crash.
#[cfg(windows)]
pub fn try_lock_folder(folder: &Path) -> Result<File, TryLockError> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
    const ERROR_ACCESS_DENIED: i32 = 5;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    options.open(folder.join(".rokade.lock")).map_err(|error| match error.raw_os_error() {
        // Access is denied while the last holder's file is being removed.
        Some(ERROR_SHARING_VIOLATION | ERROR_ACCESS_DENIED) => TryLockError::WouldBlock,
        _ => TryLockError::Error(error),
    })
}

/// Gives `draft` the permissions of the `old` file, and its owner where that is allowed.
pub fn copy_owner_and_permissions(old: &Metadata, draft: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may set the owner, but any member of the file's group may set the group.
        let _ = fchown(draft, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(draft, None, Some(old.gid())));
    }
    draft.set_permissions(old.permissions())
}
