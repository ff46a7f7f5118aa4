//! Reading a file whole, and replacing it in one step.

use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use tempfile::{Builder, NamedTempFile};

/// The whole file is read and written for each move, which sets a limit on its size.
const MOST_MEBIBYTES: usize = 16;
const MOST_BYTES: usize = MOST_MEBIBYTES << 20;
/// As many symbolic links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// The file's bytes, or none if there is no file yet.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if existing(path)?.is_some() {
        File::open(path)?.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    }
    check_size(&bytes)?;
    Ok(bytes)
}

/// Fails if [`replace`] would, so that the player hears of it before the game.
pub fn check_writable(path: &Path) -> io::Result<()> {
    draft_beside(&follow_links(path)).map(drop)
}

/// Replaces the file, or the one that it links to. A crash leaves either the old or the new.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    check_size(bytes)?;
    let target = follow_links(path);
    let mut draft = draft_beside(&target)?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(target)?;
    Ok(())
}

/// Keeps another Rokade from saving in the same folder until the result is dropped.
///
/// The file itself is no use as a lock, since it is replaced. Where a folder cannot be locked, or
/// stays locked for seconds, the save goes ahead without.
pub fn lock(path: &Path) -> Option<File> {
    let folder = File::open(folder_of(&follow_links(path))).ok()?;
    for _ in 0..200 {
        match folder.try_lock() {
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(10)),
            _ => break,
        }
    }
    Some(folder)
}

fn check_size(bytes: &[u8]) -> io::Result<()> {
    if bytes.len() > MOST_BYTES {
        let cause =
            format!("games are saved only in files of up to {MOST_MEBIBYTES} MiB; choose another");
        return Err(io::Error::other(cause));
    }
    Ok(())
}

fn existing(path: &Path) -> io::Result<Option<Metadata>> {
    match fs::metadata(path) {
        Ok(metadata) if metadata.is_file() => Ok(Some(metadata)),
        Ok(_) => Err(io::Error::other("this is a folder or a device, not a file")),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

/// Unlike `fs::canonicalize`, this also follows a link to a file that is yet to be made.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path = folder_of(&path).join(target);
    }
    path
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// An empty file that can take the place of `target`, with its owner and permissions.
fn draft_beside(target: &Path) -> io::Result<NamedTempFile> {
    let folder = folder_of(target);
    if !folder.is_dir() || target.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(io::Error::other("its folder does not exist"));
    }
    let old = existing(target)?;
    if let Some(old) = &old {
        // A rename asks only the folder's leave, so the file's own is asked here.
        if old.permissions().readonly() {
            return Err(io::Error::other("the file is read-only"));
        }
        File::options().append(true).open(target)?;
    }
    let draft = Builder::new().prefix(".rokade-").make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, but a member of its group may keep that.
            let _ = fchown(draft.as_file(), Some(old.uid()), Some(old.gid()))
                .or_else(|_| fchown(draft.as_file(), None, Some(old.gid())));
        }
        draft.as_file().set_permissions(old.permissions())?;
    }
    Ok(draft)
}
