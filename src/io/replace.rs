//! Replacing a file atomically: a draft is written beside it, and then renamed.

use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use tempfile::{Builder, NamedTempFile, TempPath};

const DRAFT_PREFIX: &str = ".rokade-";
const DRAFT_SUFFIX: &str = ".part";
/// As many symbolic links in a row as Linux follows.
const MAX_LINKS: usize = 40;

/// Writes `parts` to a file so that a crash at any moment leaves either the old one or the new one.
///
/// Symbolic links are followed, and the file keeps its owner and permissions. Drafts that killed
/// processes have left in the folder are removed first.
pub fn replace(path: &Path, parts: &[&[u8]]) -> io::Result<()> {
    let mut replacement = Replacement::new(path)?;
    parts.iter().try_for_each(|part| replacement.write_all(part))?;
    replacement.commit()
}

/// [`replace`] in steps, for contents that are too large to hold. Dropping it leaves the old file.
pub struct Replacement {
    /// Writing to the plain file keeps the draft's name out of error messages.
    file: BufWriter<File>,
    draft: TempPath,
    target: PathBuf,
}

impl Replacement {
    /// Starts an empty draft for the file at `path`.
    pub fn new(path: &Path) -> io::Result<Self> {
        let target = follow_links(path);
        let (file, draft) = draft_for(&target)?.into_parts();
        Ok(Self { file: BufWriter::new(file), draft, target })
    }

    /// Puts the draft in the file's place.
    pub fn commit(mut self) -> io::Result<()> {
        self.file.flush()?;
        self.file.get_ref().sync_all()?;
        Ok(self.draft.persist(self.target)?)
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Fails if [`replace`] could not start, so that the user hears of it before doing any work.
pub fn check_writable(path: &Path) -> io::Result<()> {
    Replacement::new(path).map(drop)
}

/// Makes other callers for a file in the same folder wait until the result is dropped.
///
/// The file itself cannot serve as the lock, because it gets replaced. If the folder cannot be
/// locked within two seconds, the caller goes ahead without the lock.
pub fn lock_folder(path: &Path) -> Option<File> {
    let folder = File::open(folder_of(&follow_links(path))).ok()?;
    for _ in 0..200 {
        match folder.try_lock() {
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(10)),
            _ => break,
        }
    }
    Some(folder)
}

/// Unlike `fs::canonicalize`, this also follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path = folder_of(&path).join(target);
    }
    path
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// An empty file that can take the place of `target`.
fn draft_for(target: &Path) -> io::Result<NamedTempFile> {
    let folder = folder_of(target);
    if !folder.is_dir() || target.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(io::Error::other("its folder does not exist"));
    }
    let old = writable_metadata(target)?;
    remove_stale_drafts(folder);
    let draft =
        Builder::new().prefix(DRAFT_PREFIX).suffix(DRAFT_SUFFIX).make_in(folder, create_locked)?;
    if let Some(old) = old {
        copy_owner_and_permissions(&old, draft.as_file())?;
    }
    Ok(draft)
}

/// The file's metadata, if it exists. A rename ignores the file's own permissions, so they are
/// checked here.
fn writable_metadata(path: &Path) -> io::Result<Option<Metadata>> {
    match fs::metadata(path) {
        Ok(old) if !old.is_file() => {
            Err(io::Error::other("this is a folder or a device, not a file"))
        }
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("the file is read-only")),
        Ok(old) => File::options().append(true).open(path).map(|_| Some(old)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

/// A draft stays locked while its writer lives, which tells it from a stale one.
fn create_locked(path: &Path) -> io::Result<File> {
    let file = File::create_new(path)?;
    // Another writer may have taken it for stale before it was locked. This error makes
    // `tempfile` try again with a new name.
    if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) || !path.exists() {
        return Err(ErrorKind::AlreadyExists.into());
    }
    Ok(file)
}

fn remove_stale_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().into_string().unwrap_or_default();
        if name.starts_with(DRAFT_PREFIX)
            && name.ends_with(DRAFT_SUFFIX)
            && let Ok(draft) = super::open(&entry.path())
            && draft.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn copy_owner_and_permissions(old: &Metadata, draft: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may set the owner, but any member of the file's group may set the group.
        let _ = fchown(draft, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(draft, None, Some(old.gid())));
    }
    draft.set_permissions(old.permissions())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_drafts_of_dead_writers_are_removed() {
        let folder = tempfile::tempdir().unwrap();
        let [target, stale, other] = ["net.bin", ".rokade-a1B2c3.part", ".rokade-config"]
            .map(|name| folder.path().join(name));
        let live = draft_for(&target).unwrap();
        fs::write(&stale, "half").unwrap();
        fs::write(&other, "mine").unwrap();
        replace(&target, &[b"one ", b"two"]).unwrap();
        assert_eq!(fs::read(&target).unwrap(), b"one two");
        assert!(!stale.exists() && other.exists() && live.path().exists());
    }

    #[test]
    fn writers_in_one_folder_do_not_disturb_each_other() {
        let folder = tempfile::tempdir().unwrap();
        thread::scope(|scope| {
            for writer in 0..4 {
                let path = folder.path().join(writer.to_string());
                scope.spawn(move || (0..20).for_each(|_| replace(&path, &[b"x"]).unwrap()));
            }
        });
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 4);
    }
}
