//! Reading a file whole, and replacing it in one step.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

pub use crate::io::{check_writable, lock_folder as lock};

/// The whole file is read and written for each move, which sets a limit on its size.
const MOST_MEBIBYTES: usize = 16;
const MOST_BYTES: usize = MOST_MEBIBYTES << 20;

/// The file's bytes, or none if there is no file yet.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if existing(path)?.is_some() {
        File::open(path)?.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    }
    check_size(&bytes)?;
    Ok(bytes)
}

/// Replaces the file, unless it would grow too large.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    check_size(bytes)?;
    crate::io::replace(path, &[bytes])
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
