//! Finding the table files, and checking each as far as is possible without a probe.

use std::collections::HashSet;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use shakmaty::Chess;
use shakmaty_syzygy::{Syzygy, TableType, Tablebase};

/// Returns the usable table files in a list of folders, and a message for each fault. If several
/// folders have the same table, the first is used.
pub fn find(folders: &Path) -> (Vec<PathBuf>, Vec<String>) {
    let (mut files, mut faults, mut names) = (Vec::new(), Vec::new(), HashSet::new());
    for folder in split(folders) {
        let listing = list(&folder).unwrap_or_else(|error| {
            faults.push(format!("the Syzygy folder {} cannot be read: {error}", folder.display()));
            Vec::new()
        });
        for file in listing {
            let mut kinds = [Chess::TBW, Chess::TBZ].into_iter();
            let Some(kind) = kinds.find(|kind| is_of_kind(&file, kind)) else { continue };
            match check(&file, &kind) {
                Err(cause) => faults.push(fault(&file, cause)),
                Ok(()) if names.insert(file.file_name().map(ToOwned::to_owned)) => files.push(file),
                Ok(()) => {}
            }
        }
    }
    (files, faults)
}

/// The notice for a file that is not used.
pub fn fault(file: &Path, cause: impl Display) -> String {
    format!("the Syzygy table {} is left out: {cause}", file.display())
}

/// The notice of how many tables there are.
pub fn summary(files: &[PathBuf], most_pieces: usize) -> String {
    let [results, distances] = [Chess::TBW, Chess::TBZ]
        .map(|kind| files.iter().filter(|file| is_of_kind(file, &kind)).count());
    match most_pieces {
        0 => "found no Syzygy tables".into(),
        _ => format!(
            "found {results} WDL and {distances} DTZ Syzygy tables, for up to {most_pieces} pieces"
        ),
    }
}

/// An empty set of tables that will map its files into memory, which saves system calls and file
/// handles.
#[cfg(target_pointer_width = "64")]
#[allow(unsafe_code)]
pub fn no_tables() -> Tablebase<Chess> {
    // SAFETY: the crate requires that an open table file never changes, and warns that a read error
    // raises a signal. We never write to the files. docs/analysis.md asks the same of users, and
    // says that a read error, or a file that shrinks while it is open, ends the process.
    unsafe { Tablebase::with_mmap_filesystem() }
}

/// An empty set of tables that will read its files. Mapping them would not fit in a 32-bit address
/// space.
#[cfg(not(target_pointer_width = "64"))]
pub fn no_tables() -> Tablebase<Chess> {
    Tablebase::new()
}

/// Splits a list of folders. Spaces around a name are trimmed, unless a folder exists with them.
fn split(folders: &Path) -> Vec<PathBuf> {
    if folders.is_dir() {
        return vec![folders.into()];
    }
    let trim = |folder: PathBuf| match folder.to_str() {
        Some(text) if !folder.exists() => text.trim().into(),
        _ => folder,
    };
    std::env::split_paths(folders).map(trim).filter(|folder| folder != Path::new("")).collect()
}

/// The sorted entries of `folder`. Hidden ones are left out, since macOS may put one beside each
/// file.
fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(fs::DirEntry::file_name);
    Ok(entries.iter().map(fs::DirEntry::path).collect())
}

fn is_of_kind(file: &Path, kind: &TableType) -> bool {
    file.extension().is_some_and(|extension| extension == kind.ext)
}

/// Checks a table's size and magic number. A table consists of blocks of 64 bytes, and a checksum
/// of 16.
fn check(file: &Path, kind: &TableType) -> io::Result<()> {
    let size = file.metadata()?.len();
    if size % 64 != 16 {
        return Err(io::Error::other(format!(
            "it is cut or damaged, as no table has {size} bytes"
        )));
    }
    let mut mark = [0; 4];
    File::open(file)?.read_exact(&mut mark)?;
    if mark != kind.magic {
        return Err(io::Error::other("it is damaged, as it does not begin as a table does"));
    }
    Ok(())
}
