//! Replacing a file atomically: a draft is written beside it, and then renamed.

use std::env;
use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use tempfile::{Builder, NamedTempFile, TempPath};

use crate::os::{copy_owner_and_permissions, try_lock_folder};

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

    /// The file that is to be replaced, with symbolic links followed.
    pub fn target(&self) -> &Path {
        &self.target
    }

    /// Brings all of the draft to the disk. A full disk shows here at the latest.
    pub fn finish(&mut self) -> io::Result<()> {
        self.file.flush()?;
        self.file.get_ref().sync_all()
    }

    /// Puts the draft in the file's place.
    pub fn commit(mut self) -> io::Result<()> {
        self.finish()?;
        // Unlike `TempPath::persist`, this succeeds on Windows while a reader has the file open.
        fs::rename(&self.draft, &self.target)
    }

    /// Puts all of these finished drafts in their files' places, or none. An error comes with the
    /// index of the draft that failed.
    pub fn commit_all(drafts: &[&Self]) -> Result<(), (usize, io::Error)> {
        let mut backups = Vec::new();
        for (index, draft) in drafts.iter().enumerate() {
            // No failure can come after the last draft, so its file needs no backup.
            let backup = if index + 1 < drafts.len() { back_up(&draft.target) } else { Ok(None) };
            match backup.and_then(|old| fs::rename(&draft.draft, &draft.target).map(|()| old)) {
                Ok(backup) => backups.push(backup),
                Err(error) => {
                    drafts.iter().zip(backups).for_each(|(draft, backup)| draft.revert(backup));
                    return Err((index, error));
                }
            }
        }
        Ok(())
    }

    /// Takes the draft out of the file's place again.
    fn revert(&self, backup: Option<TempPath>) {
        let _ = fs::rename(&self.target, &self.draft);
        if let Some(backup) = backup
            && fs::rename(&backup, &self.target).is_err()
        {
            let _ = backup.keep();
        }
    }

    /// Keeps a finished draft under a new name, such as `games-x7Kq.pgn` for `games.pgn`. It goes
    /// beside the file, or else to the system's temporary folder.
    pub fn keep_aside(self) -> io::Result<PathBuf> {
        let stem = format!("{}-", self.target.file_stem().unwrap_or_default().display());
        let extension = self.target.extension().map(|end| format!(".{}", end.display()));
        let extension = extension.unwrap_or_default();
        let create =
            |folder| Builder::new().prefix(&stem).suffix(&extension).tempfile_in::<&Path>(folder);
        let moved = create(folder_of(&self.target)).and_then(|name| {
            let name = name.into_temp_path();
            fs::rename(&self.draft, &name)?;
            Ok(name.keep()?)
        });
        let elsewhere = env::temp_dir();
        moved.or_else(|_| {
            let (mut draft, mut copy) = (self.file.get_ref(), create(&elsewhere)?);
            draft.rewind()?;
            io::copy(&mut draft, &mut copy)?;
            Ok(copy.keep()?.1)
        })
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
    let target = follow_links(path);
    for _ in 0..200 {
        match try_lock_folder(folder_of(&target)) {
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(10)),
            lock => return lock.ok(),
        }
    }
    None
}

/// A second name for the file, or a copy where the file system has no hard links.
fn back_up(path: &Path) -> io::Result<Option<TempPath>> {
    if !path.exists() {
        return Ok(None);
    }
    let link = |name: &Path| match fs::hard_link(path, name) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => fs::copy(path, name).map(drop),
        linked => linked,
    };
    let backup = Builder::new().prefix(DRAFT_PREFIX).suffix(".old").make_in(folder_of(path), link);
    Ok(Some(backup?.into_temp_path()))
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

    #[test]
    fn writers_that_lock_the_folder_lose_no_update() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.pgn");
        let append = || {
            let _lock = lock_folder(&path).unwrap();
            replace(&path, &[&fs::read(&path).unwrap_or_default(), b"x"]).unwrap();
        };
        thread::scope(|scope| {
            (0..3).for_each(|_| drop(scope.spawn(|| (0..4).for_each(|_| append()))));
        });
        assert_eq!(fs::read(&path).unwrap().len(), 12);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    fn finished(path: &Path) -> Replacement {
        let mut draft = Replacement::new(path).unwrap();
        draft.write_all(b"new").unwrap();
        draft.finish().unwrap();
        draft
    }

    #[test]
    fn if_one_file_cannot_be_replaced_none_is_and_the_drafts_can_be_kept() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["old.pgn", "absent.pgn", "blocked.html"].map(|name| folder.path().join(name));
        fs::write(&paths[0], "old").unwrap();
        let drafts = paths.each_ref().map(|path| finished(path));
        fs::create_dir_all(paths[2].join("in the way")).unwrap();
        assert_eq!(Replacement::commit_all(&drafts.each_ref()).unwrap_err().0, 2);
        assert!(fs::read(&paths[0]).unwrap() == b"old" && !paths[1].exists());
        for (draft, path) in drafts.into_iter().zip(&paths) {
            let kept = draft.keep_aside().unwrap();
            assert_eq!((kept.parent(), kept.extension()), (path.parent(), path.extension()));
            assert_eq!(fs::read(kept).unwrap(), b"new");
        }
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 5);
    }

    #[cfg(unix)]
    #[test]
    fn a_draft_outlives_its_folder() {
        let folder = tempfile::tempdir().unwrap();
        let draft = finished(&folder.path().join("games.pgn"));
        folder.close().unwrap();
        let kept = draft.keep_aside().unwrap();
        assert_eq!(fs::read(&kept).unwrap(), b"new");
        fs::remove_file(kept).unwrap();
    }
}
